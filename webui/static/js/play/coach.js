// The coach's words and marks: a block, then its catalyst, then the jump; why a game is lost; and
// the review of one that was played unaided.

import { msg } from "../words.js";

const MOST_PIECES_OF_A_SMALL_PUZZLE = 16;

/** Each level of help, and the button that leads to the next. */
export const COACH_STEPS = {
  block: [msg("How?"), "catalyst"],
  catalyst: [msg("Which jump?"), "guide"],
};
export const COACHED = ["block", "catalyst", "guide"];

export const words = (tone, symbol, title, ...lines) => ({ tone, symbol, title, lines });
export const marked = (cells, kind) => Object.fromEntries(cells.map((cell) => [cell, kind]));

/** Which advice a level of help needs: the end of its route, or null for none at all. */
export function adviceFor(level, keepPar) {
  if (level === "none") return null;
  if (level === "review") return "";
  if (COACHED.includes(level) || level === "why") return "?coach=true";
  return keepPar ? "?fewest_moves=true" : "";
}

/** Blocks are for a crowded board. In a small puzzle it helps more to be shown a piece. */
export const firstHelp = ({ lesson, classic, start }) =>
  !lesson && (classic || start.length <= MOST_PIECES_OF_A_SMALL_PUZZLE) ? "piece" : "block";

/** A single jump has no block to shade, so its first step of help already rings the piece. */
export const stepShown = (level, advice) =>
  level === "block" && advice?.stage && !advice.stage.block ? "catalyst" : level;

/** Whether there is no block to clear, and nothing better to do than see how far the game can get. */
export function hasOnlyItsBestTry(advice, level) {
  if (!advice?.jump || advice.winnable) return false;
  if (level === "why") return !advice.way_back;
  return COACHED.includes(level) && !advice.way_back;
}

export function coaching({ stage, jump }, level) {
  const [start, end] = jump.split("-");
  const lines = {
    block:
      stage.count > 1
        ? msg("Step {number} of {all}.", { number: stage.number, all: stage.count })
        : msg("The others stay where they are."),
    catalyst: stage.block ? borrowing(stage) : msg("Move the piece on {cell}.", { cell: start }),
    guide: msg("Jump {start} to {end}.", { start, end }),
  };
  const spoken =
    stage.block && msg("The shaded cells: {cells}.", { cells: stage.cells.join(", ") });
  const title = stage.block ? stage.task : msg("Make a single jump");
  return { ...words("good", "bulb", title, lines[stepShown(level, { stage })]), spoken };
}

function borrowing({ catalyst, comes_back: comesBack }) {
  if (!comesBack) return msg("Borrow the cells in the purple rings to do it.");
  return msg("The piece on {cell} goes out and comes back.", { cell: catalyst.full[0] });
}

export function coachScene({ stage, jump }, level) {
  const path = jump.split("-");
  const shaded = { cells: stage.cells, kind: "block" };
  if (stepShown(level, { stage }) === "block") return { shaded };
  const { full, empty } = stage.catalyst ?? { full: [path[0]], empty: [] };
  const marks = { ...marked(full, "catalyst"), ...marked(empty, "catalyst-gap") };
  return { shaded, marks, arrows: level === "guide" ? [{ path }] : [] };
}

/** Where no reason can be seen on the board, the best try and the losing move have to do. */
export function whyLost({ reason, best_finish: bestFinish, mistake }) {
  const lines = reason.visible
    ? [reason.on_board ?? reason.message]
    : [bestFinish, mistake?.message];
  const spoken = reason.on_board && reason.message;
  return { ...words("bad", "bulb", msg("Why it is lost"), ...lines), spoken };
}

export function whyScene({ reason }) {
  if (reason.code === "stranded") return { marks: marked(reason.cells, "stranded") };
  return { shaded: { cells: reason.cells, kind: "trouble" } };
}

/** The game's turning point, where one jump can be blamed for it. */
export function review({ scan }, { mistake, way_back: wayBack }) {
  return words("warn", "bulb", msg("It went wrong here"), mistake.message, scan && wayBack.message);
}

export function reviewScene({ pieces }, { mistake }) {
  return {
    pieces: [...pieces.filter((cell) => !mistake.remove.includes(cell)), ...mistake.add],
    arrows: [
      { path: mistake.jump.split("-"), kind: "bad" },
      { path: mistake.better.split("-"), kind: "good" },
    ],
  };
}
