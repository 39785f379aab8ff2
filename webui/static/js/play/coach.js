// The coach's words and marks: a block, then its catalyst, then the jump; why a game is lost; and
// the review of one that was played unaided. *Stars* mark bold text.

import { plural } from "../dom.js";

/** Each level of help, and the button that leads to the next. */
export const COACH_STEPS = {
  none: ["Help me", "block"],
  block: ["How?", "catalyst"],
  catalyst: ["Which jump?", "guide"],
};
export const COACHED = ["block", "catalyst", "guide"];

const TASKS = {
  two: "Clear these two",
  three: "Clear these three",
  "corner four": "Clear these four",
  "T four": "Clear these four",
  six: "Clear these six",
  L: "Clear this L",
  nine: "Clear these nine",
};
const REASONS = {
  no_jumps: () => "No piece can jump.",
  too_few: () => "Too few pieces are left for the pattern.",
  stranded: ({ cells }) =>
    cells.length === 1
      ? "Nothing can ever reach the marked piece."
      : "Nothing can ever reach the marked pieces.",
  position_class: () => "A last piece could only end on a shaded cell.",
  landing: ({ have, need }) =>
    need === 1
      ? "Only a piece on a shaded cell can ever land on the goal. None is left."
      : `No piece can enter the shaded cells. The pattern needs ${need} there, and has ${have}.`,
  unreachable: () => "However you jump, no piece can get to where it is shaded.",
  region: ({ have, need }) =>
    need
      ? `However you jump, at least ${have} pieces stay on the shaded cells.`
      : "However you jump, you can never clear all the shaded cells.",
};

const words = (tone, symbol, title, ...lines) => ({ tone, symbol, title, lines });
const marked = (cells, kind) => Object.fromEntries(cells.map((cell) => [cell, kind]));

/** Which advice a level of help needs: the end of its route, or null for none at all. */
export function adviceFor(level, keepPar) {
  if (level === "none") return null;
  if (level === "review") return "";
  if (COACHED.includes(level) || level === "why") return "?coach=true";
  return keepPar ? "?fewest_moves=true" : "";
}

/** Whether there is no block to clear, and nothing better to do than see how far the game can get. */
export function hasOnlyItsBestTry(advice, level) {
  if (!advice?.jump || advice.winnable) return false;
  if (level === "why") return !(advice.reason?.visible && advice.way_back);
  return COACHED.includes(level) && !advice.way_back;
}

/** All that is said to someone who plays unaided. */
export function task({ goal, goal_cell: cell, pattern, title }) {
  if (pattern) return words("", "board", title, "Jump until only the pattern is left.");
  const where = {
    centre: "Leave one piece, in the centre.",
    anywhere: "Leave just one piece.",
  };
  return words("", "board", title, where[goal] ?? `Leave one piece, on *${cell}*.`);
}

export function coaching({ stage, jump }, level) {
  const [from, to] = jump.split("-");
  const theJump = `Jump *${from}* to *${to}*.`;
  const count = stage.count > 1 && `Step ${stage.number} of ${stage.count}.`;
  const spoken = stage.block && `The block is ${stage.cells.join(", ")}.`;
  const lines = stage.block
    ? { block: count || "The others stay where they are.", catalyst: borrowing(stage) }
    : { block: count || "No block fits here.", catalyst: "Move the ringed piece." };
  const title = stage.block ? TASKS[stage.block] : "Make a single jump";
  return { ...words("good", "bulb", title, lines[level] ?? theJump), spoken };
}

/** One line each, so that the board below stays where it is. */
function borrowing({ catalyst, comes_back: comesBack }) {
  if (comesBack) return `*${catalyst.full[0]}* goes out and comes back.`;
  return "Borrow the ringed cells to do it.";
}

export function coachScene({ stage, jump }, level) {
  const path = jump.split("-");
  const shaded = { cells: stage.cells, kind: "block" };
  if (level === "block") return { shaded };
  const { full, empty } = stage.catalyst ?? { full: [path[0]], empty: [] };
  const marks = { ...marked(full, "catalyst"), ...marked(empty, "catalyst-gap") };
  return { shaded, marks, arrows: level === "guide" ? [{ path }] : [] };
}

export function whyLost({ reason, pieces_left: left }) {
  const best = `Even the best try ends wrong, with ${plural(left, "piece")} left.`;
  const why = reason.visible ? REASONS[reason.code]?.(reason) : best;
  const spoken = reason.visible && reason.cells.length > 0 && reason.message;
  return { ...words("bad", "bulb", "Why it is lost", why ?? reason.message), spoken };
}

export function whyScene({ reason }) {
  if (reason.code === "stranded") return { marks: marked(reason.cells, "stranded") };
  return { shaded: { cells: reason.cells, kind: "trouble" } };
}

/** The game's turning point, where one jump can be blamed for it. */
export function review({ scan }, { mistake, way_back: wayBack }) {
  const { move_number: number, jump, better } = mistake;
  const line = `Not *${jump}*, but *${better}*.`;
  return words("warn", "bulb", `Move ${number} lost it`, line, scan && wayBack.message);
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
