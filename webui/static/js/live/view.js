// What the Camera page says and draws: { verdict, spoken, topic, scene, accept, next }.
// Nothing is spoken again while the `topic` stays the same.

import { COACHED } from "../play/coach.js";
import { sceneOf } from "../play/scene.js";
import { DIFFERENCES, verdictOf } from "../play/verdict.js";
import { msg } from "../words.js";

const TROUBLES = {
  offline: ["bad", "warning", msg("No connection")],
  no_camera: ["bad", "video", msg("Waiting for the camera")],
  looking: ["", "spinner", msg("Looking for the board…")],
  unreadable: ["warn", "question", msg("Cannot see the board")],
};
const SPOKEN_DIFFERENCES = ["illegal", "mismatch", "unsure"];
const IN_SIGHT = ["looking", "half_done", "in_hand", ...SPOKEN_DIFFERENCES];

export function viewOf(status, advice, choices) {
  if (status.state === "following") return following(status, advice, choices);
  return status.seen?.difference && IN_SIGHT.includes(status.state)
    ? differing(status)
    : troubled(status);
}

function troubled({ state, message, game }) {
  const [tone, symbol, title] = TROUBLES[state] ?? TROUBLES.looking;
  const verdict = { tone, symbol, title, lines: [message] };
  const scene = game && sceneOf({ game, mode: "play" });
  return { verdict, scene, spoken: tone ? sentences(title, message) : null };
}

/** Only a new kind of trouble is spoken of, and never tidying, nor a set-up unless asked for. */
function differing({ game, seen, setting_up }) {
  const { kind, rule, message } = seen.difference;
  const [tone, symbol, title] = DIFFERENCES[kind];
  const mode = kind === "in_hand" ? "play" : "differs";
  return {
    verdict: { tone, symbol, title, lines: [message] },
    spoken: SPOKEN_DIFFERENCES.includes(kind) ? sentences(title, message) : null,
    topic: `${kind} ${rule}`,
    ...(setting_up && { spoken: message, topic: message }),
    scene: sceneOf({ game: { ...game, scan: { ...seen, current: true } }, mode }),
    inSight: true,
    accept: ["in_hand", "half_done"].includes(kind) ? null : msg("Play on"),
  };
}

function following({ game, seen }, told, { level, warn }) {
  if (seen?.unsure.length || seen?.suspects.length) {
    const { suspects } = seen;
    const scan = { ...seen, current: true };
    const asked = { ...game, scan, suspects, implausible: suspects.length > 0 };
    const state = { game: asked, mode: "correct" };
    const [verdict, scene] = [verdictOf(state), sceneOf(state)];
    const isSpoken = game.place > 0 || !suspects.length; // else it may be half set up
    const spoken = isSpoken ? verdict.title : null;
    return { verdict, scene, spoken, inSight: true, accept: msg("Looks right") };
  }
  const coached = COACHED.includes(level); // which cannot but show that a game is lost
  const advice = warn || coached ? told : withoutVerdict(told, game);
  const state = { game: { ...game, underCamera: true }, advice, level, mode: "play" };
  const view = { verdict: verdictOf(state), scene: sceneOf(state), inSight: Boolean(seen) };
  if (game.finish.solved && game.classic) view.next = game.classic.next;
  if (!view.verdict || view.verdict.symbol === "spinner") return view;
  const { title, lines } = view.verdict;
  if (level === "none" && game.finish.state === "unfinished") return view;
  if (advice?.stage) return { ...view, spoken: sentences(title, ...lines, view.verdict.spoken) };
  if (game.finish.state !== "unfinished" || !advice.winnable) {
    // Before the first jump, a board that cannot be won is probably still being set up.
    return { ...view, spoken: game.place ? sentences(title, ...lines) : null };
  }
  const verdict = warn
    ? view.verdict
    : { tone: "", symbol: "board", title: msg("Your move"), lines };
  return { ...view, verdict, spoken: level === "verdict" ? null : sentences(...lines) };
}

/** With the warning off, a lost game must look and sound just like one that can be won. */
function withoutVerdict(advice, { legal }) {
  if (!advice?.jump) return advice?.working ? advice : null;
  const unjudged = legal.map(([from, , to]) => `${from}-${to}`);
  return { winnable: true, jump: advice.jump, unjudged };
}

function sentences(...parts) {
  const ended = parts.filter(Boolean).map((part) => (/[.!?…]$/.test(part) ? part : `${part}.`));
  return ended.join(" ").replaceAll("`", "");
}
