// Filling the game's panels from its state.

import { byId, html, icon, plural, whenChanged } from "../dom.js";
import { isFar, lastPlace } from "./scene.js";

const LONGEST_UNBROKEN = 20; // characters, which fit on any phone

export function showVerdict({ tone, symbol, title, lines, spoken, progress }) {
  byId("verdict").className = `verdict ${tone}`;
  byId("progress").hidden = progress === undefined;
  byId("progress").value = progress ?? 0;
  // A screen reader repeats whatever is replaced, even by the same words.
  whenChanged(byId("verdict-text"), [title, lines, spoken], () => {
    const spinner = html("span", { class: "spinner" });
    byId("verdict-icon").replaceChildren(symbol === "spinner" ? spinner : icon(symbol));
    byId("verdict-title").textContent = title;
    const unseen = spoken ? [html("p", { class: "visually-hidden" }, spoken)] : [];
    return [...lines.filter(Boolean).map(paragraph), ...unseen];
  });
}

function paragraph(line) {
  const bold = (text) => html("b", { class: text.length <= LONGEST_UNBROKEN && "unbroken" }, text);
  const parts = line.split("*").map((part, index) => (index % 2 ? bold(part) : part));
  return html("p", {}, parts);
}

export function showControls({ game, mode, advice, waiting, level }, next) {
  for (const element of byId("game").querySelectorAll("[data-modes], [data-needs-reader]")) {
    const { modes } = element.dataset;
    element.hidden = modes ? !modes.split(" ").includes(mode) : !game.readable;
  }
  const scan = game.scan?.current ? game.scan : null;
  const hopeless = advice?.winnable === false || game.shown_wins === false;
  const far = Boolean(scan?.difference && isFar(scan.difference));
  const visible = {
    clear: !scan,
    fill: !scan,
    "move-grid": scan?.photo,
    retake: scan,
    "retake-differing": !scan?.set_up,
    "play-on": !scan?.set_up,
    "put-right": scan?.set_up || !far,
    adopt: far && !scan.set_up,
    "new-game": scan && mode !== "correct" && !far && game.course.length,
    "copy-game": game.course.length,
    "check-again": scan?.set_up,
    "copy-moves": game.moves.length,
    why: mode === "play" && hasReason(game, advice, level),
    solutions: (game.finish?.state ?? "unfinished") === "unfinished",
    "shortest-solution": !hopeless,
    "set-up": mode !== "correct" && offersSetUpCheck(game),
  };
  for (const [id, shown] of Object.entries(visible)) byId(id).hidden = !shown;

  // Not `disabled`, which would drop the keyboard's focus at the end of the line.
  const [atStart, atEnd] = [game.place === 0, game.place === lastPlace(game)];
  const idle = { undo: atStart, back: atStart, first: atStart, redo: atEnd, forward: atEnd };
  for (const [id, off] of Object.entries({ ...idle, autoplay: atEnd, next: !next })) {
    byId(id).setAttribute("aria-disabled", off);
  }
  byId("play-on").classList.toggle("primary", far);
  byId("next").classList.toggle("primary", !next?.quiet);
  if (next || advice || waiting) byId("next").textContent = next?.label ?? "Thinking…";
  byId("confirm").textContent = scan?.unsure.length || game.implausible ? "Looks right" : "Done";
  byId("any-solution").lastChild.textContent = hopeless ? "Best finish" : "Solution";
  byId("any-solution").setAttribute("aria-pressed", game.shown === "any");
  byId("shortest-solution").setAttribute("aria-pressed", game.shown === "shortest");
  byId("game-title").textContent = game.title;
  showPar(game);
}

/** The moves so far, against the fewest possible. */
export function showPar({ par, moves_played: moves, guessed, edited, lesson }) {
  byId("par").hidden = !par || guessed || edited || Boolean(lesson);
  byId("par").replaceChildren(html("b", {}, plural(moves, "move")), `Par ${par}`);
}

/** A game with no jump left speaks for itself, unless its losing jump is under review. */
function hasReason({ finish }, advice, level) {
  const open = finish.state === "unfinished" || level === "review";
  return open && level !== "why" && Boolean(advice?.reason);
}

function offersSetUpCheck({ puzzle, readable, place, scan }) {
  return puzzle && readable && place === 0 && (!scan || (scan.set_up && !scan.news));
}
