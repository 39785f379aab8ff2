// What the diagram and the photo show, given the game, the advice and the help wanted.

/** Which job the player is in the middle of. */
export function modeOf(game, correcting) {
  const scan = game.scan?.current ? game.scan : null;
  if (correcting || scan?.unsure.length) return "correct";
  if (scan?.add.length || scan?.remove.length) return "differs";
  return game.shown ? "solution" : "play";
}

/** The pieces to draw: those in the latest photo, until the game moves on from it. */
export const piecesShown = (game) => (game.scan?.current ? game.scan.pieces : game.pieces);

/** The rest of the move that lies ahead, as jumps. */
export function moveAhead({ moves, line, at }) {
  return line.slice(at, moves.find(({ end }) => end > at)?.end ?? at);
}

export function sceneOf(state) {
  const { game, mode, selected } = state;
  const scene = { board: game.diagram, pieces: piecesShown(game), goal: game.goal_cell };
  if (mode === "correct") {
    return { ...scene, marks: marked(game.scan?.current ? game.scan.unsure : [], "unsure") };
  }
  if (mode === "differs") return { ...scene, marks: repairMarks(game.scan) };
  const { marks, arrows } = mode === "solution" ? nextMove(game) : help(state);
  return { ...scene, arrows, marks: { ...marks, ...selection(game, selected) } };
}

function nextMove(game) {
  return { arrows: moveAhead(game).map(([from, , to]) => ({ path: [from, to] })) };
}

function help({ advice, level }) {
  if (advice?.mistake) return { marks: repairMarks(advice.mistake) };
  const marks = advice?.reason?.code === "stranded" ? marked(advice.reason.cells, "stranded") : {};
  if (!advice?.jump || level === "verdict") return { marks };
  const path = advice.jump.split("-");
  if (level === "piece") return { marks: { ...marks, [path[0]]: "mover" } };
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

const marked = (cells, kind) => Object.fromEntries(cells.map((cell) => [cell, kind]));
