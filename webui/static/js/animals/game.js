// Playing a game of Animals. The server is the referee: this only shows what it says.

import { api } from "../api.js";
import { byId, copyText, html, preference, toast, whenChanged } from "../dom.js";
import { hush, speak } from "../live/voice.js";
import { counted, msg } from "../words.js";
import { aboutAnimal, aboutOption, canTake, news, status } from "./advice.js";
import { Board, SQUARES } from "./board.js";
import { match } from "./match.js";
import { animalPicture, animalsOf, SIDE_NAMES, SIDES } from "./pictures.js";
import { solvedPuzzles, startGame } from "./starting.js";

const DOUBLE_TAP_MS = 500;

const aloud = preference("animals-aloud", false);

let board;
let revision;
let selected = null;
let asking = false; // taps only ask "can this take that?"
let answer = null; // a note in place of the others, with the `steps` that it speaks of
let hint = null;

function tap(square) {
  const { game } = match;
  if (match.busy) return;
  const option = !asking && game.options[selected]?.[square];
  const [chosen, tapped] = [game.animals[selected], game.animals[square]];
  if (option) return follow(square, option);
  if (game.computer_to_play) return match.reply();
  if (chosen && tapped && chosen.side !== tapped.side) return askIfItTakes(selected, square);
  selected = tapped ? square : null;
  answer = null;
  render();
}

/** A step that would take something unasked is shown first, and made by a second tap. */
function follow(square, option) {
  const { steps, turn, sums, on_the_way } = option;
  const confirmed = answer?.turn === turn && performance.now() > answer.shown + DOUBLE_TAP_MS;
  if (sums ? canTake(option) : !on_the_way.length || confirmed) {
    return match.send("steps", { turn }, steps);
  }
  answer = sums
    ? { ...aboutOption(animalsOf(match.game), square, option), steps: [] }
    : {
        title: option.message,
        text: msg("Tap it again to go."),
        steps,
        turn,
        shown: performance.now(),
      };
  render();
}

async function askIfItTakes(attacker, target) {
  const told = await match.ask(`can-take?${new URLSearchParams({ attacker, target })}`);
  if (!told) return;
  answer = { text: told.message, tone: told.can_take ? "good" : "", steps: told.steps };
  // A tap on one's own animal also chooses it, whatever was tapped before.
  if (asking) selected = null;
  else if (target in match.game.options) selected = target;
  render();
}

async function askForHint() {
  selected = answer = null;
  asking = false;
  hint = { steps: [], message: msg("Thinking…") };
  hint = await match.ask("hint");
  render();
}

/** What is left of the hint, if these steps followed it. */
function restOfHint(steps) {
  const followed = steps.length && String(hint?.steps.slice(0, steps.length)) === String(steps);
  if (!followed || !match.game.begun) return null;
  const rest = hint.steps.slice(steps.length);
  return {
    steps: rest,
    message: rest.length ? msg("Follow the arrow.") : msg("End the turn here."),
  };
}

function onChange({ detail: { steps } }) {
  const { game } = match;
  board ??= new Board(byId("board"), tap, { flipped: game.computer === "red" });
  if (game.revision !== revision) {
    revision = game.revision;
    selected = answer = null;
    asking = false;
    hint = restOfHint(steps);
    if (game.puzzle?.solved) {
      solvedPuzzles.set([...new Set([...solvedPuzzles.get(), game.puzzle.name])]);
    }
  }
  render();
  board.slide(steps);
}

function render() {
  const { game } = match;
  board.show(animalsOf(game), { ...marks(game), ...match.marks }, arrows(game));
  const headline = status(game, match.busy);
  whenChanged(byId("status"), headline, () => [headline]);
  byId("status").dataset.side = game.over ? (game.outcome?.winner ?? "") : game.to_play;
  byId("strengths").replaceChildren(
    ...SIDES.map((side) => {
      const name = html("span", { class: "visually-hidden" }, `${SIDE_NAMES[side]} `);
      return html("span", { "data-side": side }, name, String(game.strength[side]));
    }),
  );
  const shown = notes(game).filter(Boolean);
  whenChanged(byId("advice"), [shown, game.over], () => {
    const [first, ...others] = shown.map(paragraph);
    return game.over ? [first, whatNext(game), ...others] : [first, ...others];
  });
  if (aloud.get() && !match.busy) say(shown[0]);
  renderControls(game);
}

const say = ({ title, text, topic }) => speak([title, text].join(" ").trim(), topic);

function marks(game) {
  const options = Object.entries((!asking && game.options[selected]) || {});
  const where = (test) => options.filter(([, option]) => test(option)).map(([square]) => square);
  const winner = game.puzzle?.solved ? "red" : game.outcome?.winner;
  return {
    selected: [selected],
    near: where(({ sums, steps }) => !sums && steps.length === 1),
    far: where(({ sums, steps }) => !sums && steps.length > 1),
    through: where(({ sums, on_the_way }) => !sums && on_the_way.length),
    take: where(canTake),
    guarded: where((option) => option.sums && !canTake(option)),
    threatened: game.puzzle ? [] : Object.keys(game.threatened),
    quarry: game.puzzle?.quarry ?? [],
    winner: SQUARES.filter((square) => winner && game.animals[square]?.side === winner),
  };
}

function arrows(game) {
  const pointed = (answer ?? hint)?.steps.map((step) => ({ step, kind: "hint" }));
  const recent = game.last && !game.begun && !selected && !match.note ? game.last.steps : [];
  return [...(pointed ?? recent.map((step) => ({ step, kind: "last" }))), ...match.arrows];
}

function notes(game) {
  if (answer) return [answer];
  if (asking && selected) return [{ text: msg("Now tap the one it should take."), tone: "warn" }];
  if (asking) return [{ text: msg("Can this take that? Tap the attacker first."), tone: "warn" }];
  const tip = hint && { text: hint.message, tone: "good" };
  if (selected) return [...aboutAnimal(game, selected), tip];
  return tip || match.note ? [tip || match.note] : news(game);
}

function paragraph({ text, tone = "", animal, title }) {
  const words = html("span", {}, title && html("strong", {}, `${title} `), text);
  return html("p", { class: `notice ${tone}` }, animal && animalPicture(animal), words);
}

function whatNext({ puzzle, start, start_toys, level, computer, steps, quiet_turns }) {
  const offer = (label, fields) => {
    const onclick = () =>
      startGame(fields, { replace: true }).catch((error) => toast(error.message));
    return html("button", { type: "button", class: "primary", onclick }, label);
  };
  const again = { position: start, toys: start_toys, level, computer, steps, quiet_turns };
  if (!puzzle) return offer(msg("Play again"), again);
  if (!puzzle.solved) return offer(msg("Try again"), { puzzle: puzzle.name });
  if (puzzle.next) return offer(msg("Next puzzle"), { puzzle: puzzle.next });
  return html("a", { class: "button primary", href: "/animals" }, msg("Now play a game"));
}

function renderControls(game) {
  const playing = !game.over && !game.computer_to_play;
  const enabled = {
    undo: game.can_undo,
    redo: game.can_redo,
    hint: playing,
    ask: playing,
    end: playing && game.begun,
  };
  // Not `disabled`, which would throw the keyboard's focus away at every request.
  for (const [id, on] of Object.entries(enabled)) {
    byId(id).setAttribute("aria-disabled", !on || match.busy);
  }
  byId("ask").setAttribute("aria-pressed", asking);
  byId("end").hidden = game.steps === 1;
  byId("turns-title").textContent = counted("{count} turn", "{count} turns", game.turns.length);
  whenChanged(byId("turns"), game.turns, () => game.turns.map((turn) => html("li", {}, turn)));
  const { position, steps, quiet_turns } = game;
  byId("edit").search = new URLSearchParams({
    position,
    toys: JSON.stringify(game.toys),
    steps,
    quiet_turns,
    level: game.level ?? "friend",
    computer: game.computer ?? "blue",
  });
}

function onPress(id, action) {
  const button = byId(id);
  button.addEventListener("click", () => {
    if (match.game && button.getAttribute("aria-disabled") !== "true") action();
  });
}

onPress("undo", () => match.send("undo", { step: true }));
onPress("redo", () => match.send("redo"));
onPress("end", () => match.send("steps", { end: true }));
onPress("hint", askForHint);
onPress("ask", () => {
  asking = !asking;
  answer = hint = null;
  render();
});
onPress("copy", () => copyText(match.game.position, msg("Copied the position.")));
onPress("aloud", () => {
  aloud.set(byId("aloud").checked);
  hush();
  render();
});
byId("aloud").checked = aloud.get();

match.addEventListener("change", onChange);
// Also after Back, which may bring the page out of a cache.
addEventListener("pageshow", () =>
  api(match.route).then(
    (game) => match.show(game),
    (error) => byId("status").replaceChildren(error.message),
  ),
);
