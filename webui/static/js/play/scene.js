// What the diagram and the photo show, given the game, the advice and the help wanted.

import { coachScene, marked, reviewScene, whyScene } from "./coach.js";

const MOST_CELLS_TO_MEND = 6;

export const HINTS = ["piece", "jump", "all"];

/** Which job the player is in the middle of. */
export function modeOf(game, correcting) {
  const scan = game.scan?.current ? game.scan : null;
  if (correcting || scan?.unsure.length) return "correct";
  if (scan?.difference) return "differs";
  if (game.implausible) return "correct";
  return game.shown ? "solution" : "play";
}

/** The pieces to draw: those in the latest photo, until the game moves on from it. */
export const piecesShown = (game) => (game.scan?.current ? game.scan.pieces : game.pieces);

export const lastPlace = ({ course }) => course.at(-1)?.place ?? 0;

/** A longer list is harder to follow than to play on, or to begin again. */
export const isFar = ({ add, remove }) => add.length + remove.length > MOST_CELLS_TO_MEND;

/** The cells that the reader doubts, and those that the rules do. */
export function cellsToCheck({ scan, suspects = [] }) {
  const unsure = scan?.current ? scan.unsure : [];
  return unsure.length && scan.difference ? unsure : [...new Set([...unsure, ...suspects])];
}

/** The rest of the move that lies ahead, as jumps. */
export function moveAhead({ moves, line, at }) {
  return line.slice(at, moves.find(({ end }) => end > at)?.end ?? at);
}

export function sceneOf(state) {
  const { game, mode, selected } = state;
  const goals = game.pattern ?? [game.goal_cell];
  const scene = { board: game.diagram, pieces: piecesShown(game), goals };
  if (mode === "correct") return { ...scene, marks: marked(cellsToCheck(game), "unsure") };
  if (mode === "differs") {
    const { difference } = game.scan;
    const asks = game.implausible && isFar(difference);
    return { ...scene, marks: asks ? marked(game.suspects, "unsure") : repairMarks(difference) };
  }
  const shown = mode === "solution" ? nextMove(game) : help(state);
  return { ...scene, ...shown, marks: { ...shown.marks, ...selection(game, selected) } };
}

function nextMove(game) {
  return { arrows: moveAhead(game).map(([from, , to]) => ({ path: [from, to] })) };
}

function help({ game, advice, level }) {
  if (level === "none") return {};
  if (advice?.stage) return coachScene(advice, level);
  if (level === "why" && advice?.reason) return whyScene(advice);
  if (level === "review" && advice?.mistake) return reviewScene(game, advice);
  if (advice?.mistake) return { marks: repairMarks(advice.way_back) };
  const marks = advice?.reason?.code === "stranded" ? marked(advice.reason.cells, "stranded") : {};
  if (!advice?.jump || !HINTS.includes(level)) return { marks };
  const path = advice.jump.split("-");
  if (level === "piece") return { marks: { ...marks, [path[0]]: "mover" } };
  if (level === "all" && advice.unjudged) {
    const others = advice.unjudged.filter((jump) => jump !== advice.jump);
    const plain = others.map((jump) => ({ path: jump.split("-"), kind: "unknown" }));
    return { marks, arrows: [...plain, { path }] };
  }
  if (level === "jump" || !advice.jumps || advice.winnable === false) {
    return { marks, arrows: [{ path }] };
  }
  const arrows = Object.entries(advice.jumps).map(([jump, keepsWin]) => ({
    path: jump.split("-"),
    kind: { true: "good", false: "bad", null: "unknown" }[keepsWin],
  }));
  return { marks, arrows };
}

function selection(game, selected) {
  if (!selected) return {};
  const targets = game.legal.filter(([from]) => from === selected).map(([, , to]) => to);
  return { [selected]: "selected", ...marked(targets, "target") };
}

const repairMarks = ({ add, remove }) => ({ ...marked(add, "add"), ...marked(remove, "remove") });
