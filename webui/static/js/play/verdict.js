// The words above the board: { tone, symbol, title, lines, spoken, progress }.
// *Stars* mark bold text. `spoken` tells a screen reader what the arrows show.

import { plural } from "../dom.js";
import { moveAhead } from "./scene.js";

const STAGES = {
  waiting: ["Thinking…", "Waiting for another search to end."],
  table: ["Getting ready…", "Working out every position, just this once."],
  search: ["Thinking…", "You can keep playing meanwhile."],
};
const MOST_NAMED_CELLS = 6; // a longer list is harder to follow than the marks
const FINISHES = {
  solved: ["good", "star", "Solved!"],
  elsewhere: ["warn", "check", "So close"],
  stuck: ["bad", "cross", "Stuck"],
  empty: ["", "board", "No pieces"],
};
// For finishes whose message would repeat the title.
const SHORTER_MESSAGES = {
  solved: ({ goal, pieces }) =>
    `One piece, ${goal === "centre" ? "in the centre" : `on ${pieces[0]}`}.`,
  stuck: ({ pieces }) => `${bold(plural(pieces.length, "piece"))} are left, and none can jump.`,
};

/** Null while an answer is only a moment away: the old words are then better than a flicker. */
export function verdictOf(state) {
  const { game, mode, searching } = state;
  if (mode === "correct") return correcting(game);
  if (mode === "differs") return differing(game.scan);
  if (searching) return working(searching);
  const verdict = playing(state);
  const news = game.scan?.news?.replace(/\d+(-\d+)+/g, bold);
  return verdict && { ...verdict, lines: [news, ...verdict.lines].filter(Boolean) };
}

function playing({ game, mode, advice, level }) {
  if (mode === "solution" && game.at < game.line.length) return stepping(game);
  if (!game.finish) return null;
  if (game.finish.state in FINISHES) return finished(game, advice);
  if (!advice) return null;
  if (advice.failure) return words("bad", "warning", "No answer", advice.failure);
  if (advice.winnable) return winnable(game, advice, level);
  if (advice.working && advice.winnable === false) {
    const seeking = words("bad", "cross", "Lost", "Looking for the best finish that is left…");
    return { ...seeking, progress: advice.working.fraction };
  }
  if (advice.working) return working(advice.working);
  const best = bestFinish(advice);
  const next = advice.mistake ? null : hintAt(level, game, advice);
  const hint = next && `To get there: ${next}`;
  if (advice.winnable === null) {
    return words("warn", "question", "Too hard to call", "The search ran out of time.", best, hint);
  }
  const lines = [advice.reason?.message, best, ...blame(game, advice, level), hint];
  return words("bad", "cross", "Lost", ...lines);
}

const words = (tone, symbol, title, ...lines) => ({ tone, symbol, title, lines });

function correcting({ scan }) {
  const unsure = scan?.current ? scan.unsure : [];
  const how = "Tap a cell to add or remove its piece.";
  if (!unsure.length) return words("", "edit", "Set the pieces", how);
  const title = `Check ${unsure.length === 1 ? "this cell" : `these ${unsure.length} cells`}`;
  const which = unsure.length === 1 ? "it if it is" : "any that is";
  return words("warn", "question", title, `Look at ${listed(unsure)}. Tap ${which} wrong.`);
}

function differing(scan) {
  const title = scan.set_up ? "Not set up yet" : "Not what was expected";
  const lead = scan.set_up ? "For this puzzle" : "To match the game";
  return words("warn", "warning", title, `${lead}, ${repair(scan)}.`);
}

function working({ stage, fraction }) {
  return { ...words("", "spinner", ...STAGES[stage]), progress: fraction };
}

function stepping(game) {
  const jumps = moveAhead(game);
  const number = game.moves.findIndex(({ end }) => end > game.at) + 1;
  const path = [jumps[0][0], ...jumps.map(([, , to]) => to)];
  const title = `Move ${number} of ${game.moves.length}`;
  const line = jumps.length > 1 ? `Jump ${path.map(bold).join(" → ")}.` : jumpSentence(jumps[0]);
  return words("good", game.shown === "shortest" ? "star" : "list", title, line);
}

function finished(game, advice) {
  const { state, message } = game.finish;
  const fewest = game.fewest_moves ?? advice?.fewest_moves;
  const used = game.moves_played;
  const lines = [SHORTER_MESSAGES[state]?.(game) ?? message];
  if (state === "solved" && used) {
    const moves = `${game.guessed ? "About " : ""}${plural(used, "move")}`;
    if (!fewest) lines.push(`${moves}.`);
    else if (used === fewest) lines.push(`${moves}: the fewest possible.`);
    else lines.push(`${moves}; the fewest possible is ${fewest}.`);
  }
  const verdict = words(...FINISHES[state], ...lines, ...blame(game, advice, "verdict"));
  if (!advice?.working || !used) return verdict;
  const seeking = "Looking for the move that lost it…";
  return { ...verdict, lines: [...lines, seeking], progress: advice.working.fraction };
}

function winnable(game, advice, level) {
  const standing = `Not finished yet: ${plural(game.pieces.length, "piece")} left.`;
  const verdict = words("good", "check", "Still winnable", hintAt(level, game, advice) ?? standing);
  if (level !== "all") return verdict;
  const spoken = advice.jumps && `Good jumps: ${goodJumps(advice.jumps).join(", ")}.`;
  return { ...verdict, spoken, progress: advice.working?.fraction };
}

function hintAt(level, game, { jump, jumps, winnable }) {
  if (!jump || level === "verdict") return null;
  const hinted = game.legal.find(([from, , to]) => `${from}-${to}` === jump);
  if (level === "piece") return `Move the piece on ${bold(hinted[0])}.`;
  if (level === "jump" || !jumps || !winnable) return jumpSentence(hinted);
  const all = Object.keys(jumps);
  const good = goodJumps(jumps);
  if (all.length > 1 && good.length === all.length) return `All ${all.length} jumps keep the win.`;
  const keep = good.length === 1 ? "keeps" : "keep";
  return `${good.length} of ${plural(all.length, "jump")} ${keep} the win.`;
}

const goodJumps = (jumps) => Object.keys(jumps).filter((name) => jumps[name]);

function bestFinish({ pieces_left, last_pieces, proved }) {
  const finish = pieces_left === 1 ? `one piece, on ${last_pieces[0]}` : `${pieces_left} pieces`;
  return `The best finish ${proved ? "left" : "found"} is ${bold(finish)}.`;
}

function blame(game, advice, level) {
  if (!advice?.mistake) return [];
  const { move_number, jump, better } = advice.mistake;
  const lost = game.guessed ? "probably lost it" : "lost it";
  const instead = level === "verdict" ? "" : `; ${bold(better)} would have won`;
  return [
    `Move ${move_number}, ${bold(jump)}, ${lost}${instead}. To go back, ${repair(advice.mistake)}.`,
  ];
}

function repair({ add, remove }) {
  const named = (cells, sign) =>
    cells.length > MOST_NAMED_CELLS ? `the ${cells.length} marked ${bold(sign)}` : listed(cells);
  const steps = [
    add.length && `put ${add.length > 1 ? "pieces" : "a piece"} on ${named(add, "+")}`,
    remove.length && `take off ${named(remove, "×")}`,
  ];
  return steps.filter(Boolean).join(", then ");
}

const jumpSentence = ([from, over, to]) => `Jump ${bold(from)} over ${over} to ${bold(to)}.`;

const bold = (text) => `*${text}*`;

const listed = (names) => new Intl.ListFormat("en-GB").format(names.map(bold));
