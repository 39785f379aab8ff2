// The words above the board: { tone, symbol, title, lines, spoken, progress }.
// *Stars* mark bold text. `spoken` tells a screen reader what the arrows show.

import { plural } from "../dom.js";
import { coaching, review, task, whyLost } from "./coach.js";
import { cellsToCheck, HINTS, isFar, moveAhead } from "./scene.js";

const STAGES = {
  waiting: ["Thinking…", "Waiting for another search to end."],
  table: ["Getting ready…", "Working out every position, just this once."],
  search: ["Thinking…", "You can keep playing meanwhile."],
};
export const DIFFERENCES = {
  half_done: ["", "forward", "Move in progress"],
  in_hand: ["", "forward", "Move in progress"],
  going_back: ["", "undo", "Going back"],
  mending: ["", "undo", "Putting it right"],
  setting_up: ["", "board", "Setting up"],
  illegal: ["bad", "warning", "Illegal move"],
  mismatch: ["warn", "warning", "Not what was expected"],
  unsure: ["warn", "question", "Check the board"],
};
const HOW_TO_SET = "Tap a cell to add or remove its piece.";
const NO_COUNT = {
  guessed: "Some moves were not seen, so they are not counted.",
  edited: "The board was changed on the way, so the moves are not counted.",
};
const IMPLAUSIBLE = "A cell is misread, or a move went wrong.";
const UNAIDED = "You did it all by yourself!";
const starFor = ({ lesson }) =>
  (!lesson || lesson.help === "none") && "Do it with no help to earn the star.";
const FINISHES = {
  solved: ["good", "star", "Solved!"],
  elsewhere: ["warn", "check", "So close"],
  stuck: ["bad", "cross", "Stuck"],
  empty: ["", "board", "No pieces"],
};
// For finishes whose message would repeat the title.
const SHORTER_MESSAGES = {
  solved: ({ goal, pieces, pattern }) =>
    pattern
      ? "That is the pattern."
      : `One piece, ${goal === "centre" ? "in the centre" : `on ${pieces[0]}`}.`,
  stuck: ({ pieces }) => `${bold(plural(pieces.length, "piece"))} are left, and none can jump.`,
};

/** Null while an answer is only a moment away: the old words are then better than a flicker. */
export function verdictOf(state) {
  const { game, mode, searching } = state;
  if (mode === "correct") return correcting(game);
  if (mode === "differs") return differing(game);
  if (searching) return working(searching);
  const verdict = playing(state);
  const news = game.scan?.news && withBoldCells(game.scan.news);
  return verdict && { ...verdict, lines: [news, ...verdict.lines].filter(Boolean) };
}

function playing({ game, mode, advice, level }) {
  if (mode === "solution" && game.at < game.line.length) return stepping(game);
  if (level === "review" && advice?.mistake) return review(game, advice);
  if (level === "why" && advice?.reason) return whyLost(advice);
  if (game.finish.state in FINISHES) return finished(game, advice);
  if (level === "none") return task(game);
  if (!advice) return null;
  if (advice.failure) return words("bad", "warning", "No answer", advice.failure);
  if (advice.stage) return coaching(advice, level);
  if (advice.winnable) return winnable(game, advice, level);
  if (advice.working && advice.winnable === false) {
    const seeking = words("bad", "cross", "Lost", "Looking for the best finish that is left…");
    return { ...seeking, progress: advice.working.fraction };
  }
  if (advice.working) return working(advice.working);
  const best = bestFinish(advice);
  const next = advice.mistake || game.pattern ? null : hintAt(level, game, advice);
  const hint = next && `To get there: ${next}`;
  if (advice.winnable === null) {
    return words("warn", "question", "Too hard to call", "The search ran out of time.", best, hint);
  }
  const why = advice.way_back ? null : advice.reason?.message;
  const lines = [why, !game.pattern && best, ...blame(game, advice, level), hint];
  return words("bad", "cross", "Lost", ...lines);
}

const words = (tone, symbol, title, ...lines) => ({ tone, symbol, title, lines });

function correcting(game) {
  const cells = cellsToCheck(game);
  if (!cells.length) return words("", "edit", "Set the pieces", HOW_TO_SET);
  const title = cells.length === 1 ? "Check this cell" : `Check these ${cells.length} cells`;
  const lost = game.scan?.current && game.scan.photo === null && "The photo is no longer kept.";
  const why = game.implausible && !game.scan?.difference && IMPLAUSIBLE;
  return words("warn", "question", title, why, lost, lookAt(cells));
}

function lookAt(cells) {
  if (cells.length === 1) return `Look at ${listed(cells)}. Tap it if it is wrong.`;
  return `Look at ${listed(cells)}. Tap any that is wrong.`;
}

function differing({ scan, implausible, suspects }) {
  const { kind, message } = scan.difference;
  if (scan.set_up) return words("warn", "warning", "Not set up yet", withBoldCells(message));
  if (implausible && isFar(scan.difference)) {
    return words("warn", "question", "Is this right?", IMPLAUSIBLE, lookAt(suspects));
  }
  return words(...DIFFERENCES[kind], withBoldCells(message), "If a cell is misread, tap it.");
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
  if (game.shown_wins === false) {
    return words("bad", "cross", title, "The game is lost. This is its best finish.", line);
  }
  if (!game.shown_wins) {
    return words("warn", "question", title, "No win was found. This is the best finish.", line);
  }
  return words("good", game.shown === "shortest" ? "star" : "list", title, line);
}

function finished(game, advice) {
  const { state, message } = game.finish;
  const fewest = game.par ?? advice?.fewest_moves;
  const used = game.moves_played;
  const lines = [SHORTER_MESSAGES[state]?.(game) ?? message];
  if (state === "solved" && (game.guessed || game.edited)) {
    lines.push(game.edited ? NO_COUNT.edited : NO_COUNT.guessed);
  } else if (state === "solved" && used) {
    const moves = plural(used, "move");
    if (!fewest) lines.push(`${moves}.`);
    else if (used === fewest) lines.push(`${moves}: the fewest possible.`);
    else lines.push(`${moves}; the fewest possible is ${fewest}.`);
  }
  if (typeof game.unaided === "boolean") lines.push(game.unaided ? UNAIDED : starFor(game));
  const verdict = words(...FINISHES[state], ...lines, ...blame(game, advice, "verdict"));
  if (!advice?.working || !used) return verdict;
  const seeking = "Looking for the move that lost it…";
  return { ...verdict, lines: [...lines, seeking], progress: advice.working.fraction };
}

function winnable(game, advice, level) {
  const standing = `Not finished yet: ${plural(game.pieces.length, "piece")} left.`;
  const verdict = words("good", "check", "Still winnable", hintAt(level, game, advice) ?? standing);
  if (advice.best_total) verdict.lines.push(parLine(game, advice));
  if (level !== "all") return verdict;
  const spoken = advice.jumps && `Good jumps: ${goodJumps(advice.jumps).join(", ")}.`;
  return { ...verdict, spoken, progress: advice.working?.fraction };
}

function parLine({ par }, { best_total: total }) {
  return total === par ? "Par is still in reach." : `The best total now is ${total} moves.`;
}

function hintAt(level, game, { jump, jumps, winnable, unjudged }) {
  if (!jump || !HINTS.includes(level)) return null;
  const hinted = game.legal.find(([from, , to]) => `${from}-${to}` === jump);
  if (level === "piece") return `Move the piece on ${bold(hinted[0])}.`;
  if (level === "all" && unjudged?.length > 1) {
    return `There are ${unjudged.length} jumps. ${jumpSentence(hinted)}`;
  }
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
  if (!advice?.way_back) return [];
  if (!advice.mistake) return [lostUnseen(game, advice.way_back)];
  const { move_number: number, jump, better } = advice.mistake;
  const lost =
    level === "verdict"
      ? `Move ${number}, ${bold(jump)}, lost it.`
      : `Move ${number}, ${bold(jump)}, lost it; ${bold(better)} would have won.`;
  return [lost, `To go back: ${withBoldCells(advice.way_back.message)}`];
}

/** No single move is blamed where some were not seen. */
function lostUnseen({ course }, { place }) {
  const next = course.find((entry) => entry.place > place);
  if (next.step === "edit") return "It could be won until the board was changed.";
  if (next.step === "gap" || next.guessed) return "It was lost in moves that I did not see.";
  return `It could be won until ${bold(next.move)}.`;
}

export const withBoldCells = (text) =>
  text.replace(/(?<![\d-])\d+(-\d+)*(?![\d-]| marked| jumps)|[+×]/g, bold);

const jumpSentence = ([from, over, to]) => `Jump ${bold(from)} over ${over} to ${bold(to)}.`;

const bold = (text) => `*${text}*`;

const listed = (names) => new Intl.ListFormat("en-GB").format(names.map(bold));
