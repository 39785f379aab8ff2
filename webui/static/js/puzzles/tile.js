// A puzzle's tile.

import { thumbnail } from "../board.js";
import { html, icon } from "../dom.js";
import { counted, msg } from "../words.js";

export const linkTo = (name) => `/?${new URLSearchParams({ position: name })}`;

/** A figure is pictured as it must end, and any other puzzle as it begins. */
export function tile(puzzle, board) {
  const { name, title, target, unaided, solved } = puzzle;
  const isFigure = target?.length > 1;
  const [pieces, goal] = isFigure ? [target] : [puzzle.pieces, target?.[0]];
  const badge = unaided
    ? { class: "solved starred", "aria-label": msg("Solved with no help") }
    : { class: "solved", "aria-label": msg("Solved") };
  return html(
    "a",
    { class: "button tile", href: linkTo(name) },
    thumbnail({ board, pieces, goal }),
    title,
    factsOf(puzzle, isFigure).map((fact) => html("span", { class: "muted" }, fact)),
    solved && html("span", { role: "img", ...badge }, icon(unaided ? "star" : "check")),
  );
}

function factsOf({ pieces, solved, best_moves: best, fewest_moves: fewest }, isFigure) {
  if (solved && !best) return [msg("Solved")];
  if (!best && isFigure) return [msg("Make this pattern")];
  if (!best) return [counted("{count} piece", "{count} pieces", pieces.length)];
  const record = counted("Solved in {count} move", "Solved in {count} moves", best);
  return fewest && best > fewest ? [record, msg("Can you do {fewest}?", { fewest })] : [record];
}
