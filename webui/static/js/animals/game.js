// Playing a game of Animals. The server is the referee: this only shows what it says.

import { api, pause } from "../api.js";
import { byId, copyText, html, icon, plural, toast, wantsMotion } from "../dom.js";
import { animalPicture, Board, capitalised, SQUARES, species } from "./board.js";

const REPLY_PAUSE_MS = 700; // lets a child see their own move land before the computer's
const COUNT_WARNING_TURNS = 10;

const route = `/api/animals/games/${byId("game").dataset.id}`;

let game;
let board;
let selected = null;
let hint = null;
let busy = false;

function tap(square) {
  if (busy) return;
  const option = game.options[selected]?.[square];
  if (option?.allowed) {
    send("steps", { turn: option.turn }, option.steps);
  } else if (option) {
    toast(`${capitalised(unbroken(option.sums))}.`);
  } else if (game.computer_to_play) {
    reply();
  } else {
    selected = square !== selected && square in game.options ? square : null;
    if (game.animals[square] && !(square in game.options)) toast(introduction(square));
    render();
  }
}

/** For an animal that cannot be chosen now. */
function introduction(square) {
  const { side, strength } = game.animals[square];
  return `That is ${side}’s ${species(strength)}. ${danger(square) ?? ""}`;
}

function danger(square) {
  const sums = game.threatened[square];
  return sums && `It is in danger: ${unbroken(sums)}.`;
}

const unbroken = (sums) => sums.replace(/ (?=[\d+=])/g, "\u00a0");

/** Run a request with the board locked. After a failure, show the game as the server has it. */
async function attempt(request) {
  busy = true;
  render();
  let failure = null;
  try {
    await request();
  } catch (error) {
    failure = error;
    toast(error.message);
    selected = hint = null;
    game = await api(route).catch(() => game);
  }
  busy = false;
  render();
  return !failure;
}

async function send(action, fields = {}, steps = []) {
  if (busy) return;
  const sent = await attempt(async () => {
    game = await api(`${route}/${action}`, { ...fields, revision: game.revision });
    hint = game.begun ? restOfHint(steps) : null;
    selected = null;
  });
  if (!sent) return;
  board.slide(steps);
  if (game.computer_to_play) reply();
}

/** What is left of the hint, if these steps followed it. */
function restOfHint(steps) {
  const followed = steps.length && String(hint?.steps.slice(0, steps.length)) === String(steps);
  if (!followed) return null;
  const rest = hint.steps.slice(steps.length);
  return { steps: rest, message: rest.length ? "Follow the arrow." : "End the turn here." };
}

async function reply() {
  const replied = await attempt(async () => {
    const answer = api(`${route}/reply`, { revision: game.revision });
    [game] = await Promise.all([answer, pause(wantsMotion() ? REPLY_PAUSE_MS : 0)]);
  });
  if (replied) board.slide(game.last.steps);
}

function askForHint() {
  if (busy) return;
  selected = null;
  hint = { steps: [], message: "Thinking…" };
  attempt(async () => {
    hint = await api(`${route}/hint`);
    if (hint.revision !== game.revision) game = await api(route);
  });
}

async function playAgain() {
  const { start: position, level, computer, steps, quiet_turns } = game;
  await attempt(async () => {
    const next = await api("/api/animals/games", { position, level, computer, steps, quiet_turns });
    location.assign(`/animals/${next.id}`);
  });
}

function render() {
  const options = Object.entries(game.options[selected] ?? {});
  const where = (test) => options.filter(([, option]) => test(option)).map(([square]) => square);
  const winner = game.outcome?.winner;
  const marks = {
    selected: [selected],
    near: where(({ sums, steps }) => !sums && steps.length === 1),
    far: where(({ sums, steps }) => !sums && steps.length > 1),
    take: where(({ sums, allowed }) => sums && allowed),
    guarded: where(({ allowed }) => !allowed),
    threatened: Object.keys(game.threatened),
    winner: SQUARES.filter((square) => winner && game.animals[square]?.side === winner),
  };
  board.show(game.animals, marks, arrows());
  setText(byId("status"), status());
  byId("status").dataset.side = game.outcome ? (winner ?? "") : game.to_play;
  byId("strengths").replaceChildren(
    ...["red", "blue"].map((side) =>
      html("span", { "data-side": side }, `${capitalised(side)} ${game.strength[side]}`),
    ),
  );
  const notes = advice(options).filter(Boolean);
  if (byId("advice").textContent !== notes.map((note) => note.textContent).join("")) {
    byId("advice").replaceChildren(...notes);
  }
  renderControls();
}

// A screen reader repeats a live region whenever it is rewritten.
function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

function arrows() {
  if (hint) return hint.steps.map((step) => ({ step, kind: "hint" }));
  const recent = game.last && !game.begun && !selected ? game.last.steps : [];
  return recent.map((step) => ({ step, kind: "last" }));
}

function status() {
  const { outcome, computer, steps_left } = game;
  if (outcome?.winner && computer && outcome.winner !== computer) return "You win!";
  if (outcome) return outcome.winner ? `${capitalised(outcome.winner)} wins` : "A draw";
  if (game.computer_to_play) return busy ? "Thinking…" : "Tap the board to go on";
  const who = computer ? "Your" : `${capitalised(game.to_play)}’s`;
  return `${who} turn: ${plural(steps_left, game.begun ? "more step" : "step")}`;
}

function advice(options) {
  if (game.outcome) return [html("p", { class: "notice good" }, game.outcome.message)];
  const left = game.quiet_turns_left;
  const count = `The stronger army wins if nothing is taken in ${plural(left, "more turn")} each.`;
  const peril = danger(selected);
  const legend = !peril && Object.keys(game.threatened).length > 0;
  return [
    hint && html("p", { class: "notice good" }, icon("bulb"), hint.message),
    peril && warning("notice warn", peril),
    ...(selected ? sums(options) : [!hint && html("p", {}, news())]),
    legend && warning("muted", "marks animals in danger. Tap one to see why."),
    left <= COUNT_WARNING_TURNS && html("p", { class: "notice warn" }, count),
  ];
}

function warning(tone, text) {
  return html("p", { class: tone }, html("span", { class: "danger" }), text);
}

function news() {
  if (game.begun) return "Make another step, or end the turn.";
  if (!game.last) return "Tap an animal to see where it can go.";
  return `${game.to_play === "red" ? "Blue" : "Red"}: ${game.last.message}`;
}

function sums(options) {
  const fights = options.filter(([, option]) => option.sums);
  fights.sort(([, one], [, other]) => other.allowed - one.allowed);
  if (!fights.length) {
    const name = species(game.animals[selected].strength);
    const text = options.length ? `Tap a dot to move the ${name}.` : `The ${name} cannot move.`;
    return [html("p", {}, text)];
  }
  return fights.map(([square, { allowed, sums }]) => {
    const verdict = html("strong", {}, `${allowed ? "Can" : "Cannot"} take ${square}: `);
    const tone = allowed ? "notice good" : "notice";
    return html(
      "p",
      { class: tone },
      animalPicture(game.animals[square]),
      html("span", {}, verdict, unbroken(sums)),
    );
  });
}

function renderControls() {
  const over = Boolean(game.outcome);
  const enabled = { undo: game.can_undo, hint: !over && !game.computer_to_play, end: game.begun };
  // Not `disabled`, which would throw the keyboard's focus away at every request.
  for (const [id, on] of Object.entries(enabled)) {
    byId(id).setAttribute("aria-disabled", !on || busy);
  }
  byId("end").hidden = over || game.steps === 1;
  byId("again").hidden = !over;
  byId("turns-title").textContent = plural(game.turns.length, "turn");
  byId("turns").replaceChildren(...game.turns.map((turn) => html("li", {}, turn)));
  const { position, steps, quiet_turns } = game;
  byId("edit").search = new URLSearchParams({ position, steps, quiet_turns });
}

function onPress(id, action) {
  const button = byId(id);
  button.addEventListener("click", () => {
    if (button.getAttribute("aria-disabled") !== "true") action();
  });
}

async function start() {
  game = await api(route);
  board = new Board(byId("board"), tap, { flipped: game.computer === "red" });
  onPress("undo", () => send("undo"));
  onPress("end", () => send("steps", { end: true }));
  onPress("hint", askForHint);
  onPress("again", playAgain);
  onPress("copy", () => copyText(game.position, "Copied the position."));
  render();
  if (game.computer_to_play) reply();
}

start().catch((error) => setText(byId("status"), error.message));
