// Which of a game's buttons and panels there are just now, and what they say.

import { byId } from "../dom.js";
import { msg } from "../words.js";
import { isFar, lastPlace } from "./scene.js";

export function showControls({ game, mode, advice, waiting, level }, next) {
  for (const element of byId("game").querySelectorAll("[data-modes], [data-needs-reader]")) {
    const { modes } = element.dataset;
    element.hidden = modes ? !modes.split(" ").includes(mode) : !game.readable;
  }
  const scan = game.scan?.current ? game.scan : null;
  const hopeless = advice?.winnable === false || game.shown_wins === false;
  const far = Boolean(scan?.difference && isFar(scan.difference));
  const goesOn = game.finish.state === "unfinished";
  const visible = {
    clear: !scan,
    fill: !scan,
    "move-grid": scan?.photo,
    retake: scan,
    "retake-differing": !scan?.set_up,
    "first-photo": game.readable && !game.scan,
    "next-photo": game.scan,
    "solution-photo": game.scan,
    "play-on": !scan?.set_up,
    "put-right": scan?.set_up || !far,
    adopt: far && !scan.set_up,
    "new-game": scan && mode !== "correct" && !far && game.course.length,
    "copy-game": game.course.length,
    "check-again": scan?.set_up,
    "copy-moves": game.moves.length,
    history: game.course.length && ["play", "solution"].includes(mode),
    why: mode === "play" && hasReason(game, advice, level),
    "any-solution": goesOn,
    "shortest-solution": goesOn && !hopeless,
    "start-again": game.puzzle && game.course.length && next?.deed !== "startAgain",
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
  byId("next-photo").classList.toggle("primary", Boolean(next?.quiet));
  if (next || advice || waiting) byId("next").textContent = next?.label ?? msg("Thinking…");
  const asked = scan?.unsure.length || game.implausible;
  byId("confirm").textContent = asked ? msg("Looks right") : msg("Done");
  byId("any-solution").lastChild.textContent = hopeless ? msg("Best finish") : msg("Solution");
  byId("any-solution").setAttribute("aria-pressed", game.shown === "any");
  byId("shortest-solution").setAttribute("aria-pressed", game.shown === "shortest");
}

/** A game with no jump left speaks for itself, unless its losing jump is under review. */
function hasReason({ finish }, advice, level) {
  const open = finish.state === "unfinished" || level === "review";
  return open && level !== "why" && Boolean(advice?.reason);
}

function offersSetUpCheck({ puzzle, readable, place, scan }) {
  return puzzle && readable && place === 0 && (!scan || (scan.set_up && !scan.news));
}
