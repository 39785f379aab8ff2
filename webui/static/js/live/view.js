// What the Camera page says and draws: { verdict, spoken, scene, accept }.

import { sceneOf } from "../play/scene.js";
import { verdictOf } from "../play/verdict.js";

const TROUBLES = {
  offline: ["bad", "warning", "No connection"],
  no_camera: ["bad", "video", "Waiting for the camera"],
  looking: ["", "spinner", "Looking for the board…"],
  unreadable: ["warn", "question", "Cannot see the board"],
  in_hand: ["", "forward", "Move in progress"],
  half_done: ["", "forward", "Move in progress"],
  illegal: ["bad", "warning", "Illegal move"],
  mismatch: ["warn", "warning", "Not what was expected"],
  unsure: ["warn", "question", "Check the board"],
};
const OUT_OF_SIGHT = ["offline", "no_camera", "looking", "unreadable"];
const UNDER_WAY = ["in_hand", "half_done"];

export function viewOf(status, advice, choices) {
  return status.state === "following" ? following(status, advice, choices) : troubled(status);
}

function troubled({ state, message, game, seen }) {
  const [tone, symbol, title] = TROUBLES[state];
  const verdict = { tone, symbol, title, lines: [message?.replaceAll("`", "*")] };
  const view = { verdict, spoken: tone ? sentences(title, message) : null };
  if (!game) return view;
  if (!seen || OUT_OF_SIGHT.includes(state)) {
    return { ...view, scene: sceneOf({ game, mode: "play" }) };
  }
  const scan = { ...seen, current: true };
  if (UNDER_WAY.includes(state)) {
    return { ...view, inSight: true, scene: sceneOf({ game: { ...game, scan }, mode: "play" }) };
  }
  const scene = sceneOf({ game: { ...game, scan }, mode: "differs" });
  return { ...view, inSight: true, scene, accept: "Play on" };
}

function following({ game, seen }, told, { level, warn }) {
  if (seen?.unsure.length) {
    const state = { game: { ...game, scan: { ...seen, current: true } }, mode: "correct" };
    const [verdict, scene] = [verdictOf(state), sceneOf(state)];
    return { verdict, scene, spoken: verdict.title, inSight: true, accept: "Looks right" };
  }
  const advice = warn ? told : withoutVerdict(told);
  const state = { game, advice, level, mode: "play" };
  const view = { verdict: verdictOf(state), scene: sceneOf(state), inSight: Boolean(seen) };
  if (!view.verdict || view.verdict.symbol === "spinner") return view;
  const { title, lines } = view.verdict;
  if (game.finish.state !== "unfinished" || !advice.winnable) {
    return { ...view, spoken: sentences(title, ...lines) };
  }
  const verdict = warn ? view.verdict : { tone: "", symbol: "board", title: "Your move", lines };
  return { ...view, verdict, spoken: level === "verdict" ? null : sentences(...lines) };
}

/** With the warning off, a lost game must look and sound just like one that can be won. */
function withoutVerdict(advice) {
  return advice?.jump ? { winnable: true, jump: advice.jump } : advice?.working ? advice : null;
}

function sentences(...parts) {
  const ended = parts.filter(Boolean).map((part) => (/[.!…]$/.test(part) ? part : `${part}.`));
  return ended.join(" ").replaceAll(/[*`]/g, "");
}
