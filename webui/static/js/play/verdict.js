// The words under the board: { tone, symbol, title, lines, spoken, progress }.
// `spoken` tells a screen reader what the arrows show. What the server words is shown as it comes.

import { counted, listed, msg, msgIn } from "../words.js";
import { coaching, review, whyLost, words } from "./coach.js";
import { dare, praise } from "./ending.js";
import { cellsToCheck, HINTS, isFar, moveAhead } from "./scene.js";

const STAGES = {
  waiting: [msg("Thinking…"), msg("Waiting for another search to end.")],
  table: [msg("Getting ready…"), msg("Working out every position, just this once.")],
  search: [msg("Thinking…"), msg("You can keep playing meanwhile.")],
};
export const DIFFERENCES = {
  half_done: ["", "forward", msg("Move in progress")],
  in_hand: ["", "forward", msg("Move in progress")],
  going_back: ["", "undo", msg("Going back")],
  mending: ["", "undo", msg("Putting it right")],
  setting_up: ["", "board", msg("Setting up")],
  illegal: ["bad", "warning", msg("That move is not allowed")],
  mismatch: ["warn", "warning", msg("Not what was expected")],
  unsure: ["warn", "question", msg("Check the board")],
};
const FINISHES = {
  solved: ["good", "check"],
  elsewhere: ["warn", "check"],
  stuck: ["bad", "cross"],
  empty: ["", "board"],
};
const IMPLAUSIBLE = msg("A cell is misread, or a move went wrong.");
const RULE = msg("Jump over a neighbour into an empty cell. The neighbour comes off.");
const LOST = msgIn("the game", "Lost");

/** Null while an answer is only a moment away: the old words are then better than a flicker. */
export function verdictOf(state) {
  const { game, mode, searching } = state;
  if (mode === "correct") return correcting(game);
  if (mode === "differs") return differing(game);
  if (mode === "offer") {
    const title = msg("That’s the {title}.", game);
    return words("good", "puzzle", title, msg("Try it yourself?"));
  }
  if (searching) return working(searching);
  const verdict = playing(state);
  const news = !state.advice?.mistake && game.scan?.news; // a losing move is news enough
  return verdict && { ...verdict, lines: [news, ...verdict.lines].filter(Boolean) };
}

function playing({ game, mode, advice, level }) {
  if (mode === "solution" && game.at < game.line.length) return stepping(game);
  if (level === "review" && advice?.mistake) return review(game, advice);
  if (level === "why" && advice?.reason) return whyLost(advice);
  if (game.finish.state in FINISHES) return finished(game, advice);
  if (level === "none") return words("", "rules", msg("Your move"), !game.scan?.news && RULE);
  if (!advice) return null;
  if (advice.failure) return words("bad", "warning", msg("No answer"), advice.failure);
  if (advice.stage) return coaching(advice, level);
  if (advice.winnable) return winnable(game, advice, level);
  if (advice.working && advice.winnable === false) {
    const seeking = words("bad", "cross", LOST, msg("Looking for the best finish that is left…"));
    return { ...seeking, progress: advice.working.fraction };
  }
  return advice.working ? working(advice.working) : notWinnable(game, advice, level);
}

function correcting(game) {
  const cells = cellsToCheck(game);
  if (!cells.length) {
    return words("", "edit", msg("Set the pieces"), msg("Tap a cell to add or remove its piece."));
  }
  const title =
    cells.length === 1
      ? msg("Check this cell")
      : counted("Check {count} cell", "Check these {count} cells", cells.length);
  const gone = game.scan?.current && game.scan.photo === null;
  const why = game.implausible && !game.scan?.difference && IMPLAUSIBLE;
  const lines = [why, gone && msg("The photo is no longer kept."), lookAt(cells)];
  return words("warn", "question", title, ...lines);
}

function lookAt(cells) {
  if (cells.length === 1) return msg("Look at {cell}. Tap it if it is wrong.", { cell: cells[0] });
  return msg("Look at {cells}. Tap any that is wrong.", { cells: listed(cells) });
}

function differing({ scan, implausible, suspects }) {
  const { kind, message } = scan.difference;
  if (scan.set_up) return words("warn", "warning", msg("Not set up yet"), message);
  if (implausible && isFar(scan.difference)) {
    return words("warn", "question", msg("Is this right?"), IMPLAUSIBLE, lookAt(suspects));
  }
  return words(...DIFFERENCES[kind], message, msg("If I got a cell wrong, tap it."));
}

function working({ stage, fraction }) {
  return { ...words("", "spinner", ...STAGES[stage]), progress: fraction };
}

function stepping(game) {
  const jumps = moveAhead(game);
  const number = game.moves.findIndex(({ end }) => end > game.at) + 1;
  const path = [jumps[0][0], ...jumps.map(([, , to]) => to)].join(" → ");
  const title = msg("Move {number} of {all}", { number, all: game.moves.length });
  const line = jumps.length > 1 ? msg("Jump {path}.", { path }) : jumpSentence(jumps[0]);
  if (game.shown_wins === false) {
    return words("bad", "cross", title, line, msg("The game is lost. This is its best finish."));
  }
  if (!game.shown_wins) {
    return words(
      "warn",
      "question",
      title,
      line,
      msg("No win was found. This is the best finish."),
    );
  }
  return words("good", game.shown === "shortest" ? "star" : "list", title, line, tradition(game));
}

function tradition({ classic, moves, par }) {
  if (!classic?.is_traditional) return null;
  if (moves.length === par) return msg("This is the traditional solution. None is shorter.");
  return `${msg("This is the traditional solution.")} ${dare(par)}`;
}

function finished(game, advice) {
  const { state, title, detail } = game.finish;
  if (state === "solved") {
    const lines = game.place ? praise(game, advice) : [detail];
    return words("good", game.unaided ? "star" : "check", title, ...lines);
  }
  const hasWayBack = advice?.mistake && isOnATable(game); // which needs the room
  const verdict = words(...FINISHES[state], title, !hasWayBack && detail, ...blame(game, advice));
  if (!advice?.working || !game.moves_played) return verdict;
  const lines = [detail, msg("Looking for the move that lost it…")];
  return { ...verdict, lines, progress: advice.working.fraction };
}

function winnable(game, advice, level) {
  const standing = counted(
    "{count} piece is left.",
    "{count} pieces are left.",
    game.pieces.length,
  );
  const lines = [
    hintAt(level, game, advice) ?? standing,
    advice.best_total && parLine(game, advice),
  ];
  const verdict = words("good", "check", msg("Still winnable"), ...lines);
  if (level !== "all") return verdict;
  const spoken =
    advice.jumps && msg("Good jumps: {jumps}.", { jumps: goodJumps(advice.jumps).join(", ") });
  return { ...verdict, spoken, progress: advice.working?.fraction };
}

function notWinnable(game, advice, level) {
  const best = !game.pattern && advice.best_finish;
  const hint = advice.mistake || game.pattern ? null : hintAt(level, game, advice);
  if (advice.winnable === null) {
    const why = msg("The search ran out of time.");
    return words("warn", "question", msg("Too hard to tell"), why, best, hint);
  }
  if (advice.mistake) return words("bad", "cross", LOST, ...blame(game, advice, level));
  const why = !advice.way_back && advice.reason?.visible && advice.reason.message;
  return words("bad", "cross", LOST, why, ...blame(game, advice), best, hint);
}

function parLine({ par }, { best_total: total }) {
  if (total === par) return msg("You can still do it in the fewest moves.");
  return counted(
    "The best total now is {count} move.",
    "The best total now is {count} moves.",
    total,
  );
}

function hintAt(level, game, { jump, jumps, winnable, unjudged }) {
  if (!jump || !HINTS.includes(level)) return null;
  const hinted = game.legal.find(([from, , to]) => `${from}-${to}` === jump);
  if (level === "piece") return msg("Move the piece on {cell}.", { cell: hinted[0] });
  if (level === "all" && unjudged?.length > 1) {
    const choice = counted("There is {count} jump.", "There are {count} jumps.", unjudged.length);
    return `${choice} ${jumpSentence(hinted)}`;
  }
  if (level === "jump" || !jumps || !winnable) return jumpSentence(hinted);
  const [all, good] = [Object.keys(jumps).length, goodJumps(jumps).length];
  if (all > 1 && good === all) return msg("Every jump keeps the win.");
  return counted(
    "{count} jump of {all} keeps the win.",
    "{count} jumps of {all} keep the win.",
    good,
    { all },
  );
}

const goodJumps = (jumps) => Object.keys(jumps).filter((name) => jumps[name]);

/** There the pieces must be put back by hand. On the screen one button does it. */
const isOnATable = (game) => game.scan || game.underCamera;

/** Someone who only wants the verdict is not told the better jump. */
function blame(game, advice, level) {
  if (!advice?.way_back) return [];
  if (!advice.mistake) return [lostUnseen(game, advice.way_back)];
  const wayBack =
    isOnATable(game) && msg("To go back: {orders}", { orders: advice.way_back.message });
  return [
    level === "verdict" ? msg("This game can no longer be won.") : advice.mistake.message,
    wayBack,
  ];
}

/** No single move is blamed where some were not seen. */
function lostUnseen({ course }, { place }) {
  const next = course.find((entry) => entry.place > place);
  if (next.step === "edit") return msg("It could be won until the board was changed.");
  if (next.step === "gap" || next.guessed) return msg("It was lost in moves that I did not see.");
  return msg("It could be won until {move}.", next);
}

const jumpSentence = ([start, over, end]) =>
  msg("Jump {start} over {over} to {end}.", { start, over, end });
