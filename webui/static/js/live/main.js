// The Camera page. The server follows the game; this page only shows and speaks what it says.

import "../players.js";
import { ApiError, api, fetchPhoto, OFFLINE } from "../api.js";
import { BoardDiagram } from "../board.js";
import { byId, checkRadio, ownPreference, preference, toast, whenChanged } from "../dom.js";
import { celebrate } from "../play/celebration.js";
import { adviceFor } from "../play/coach.js";
import { isOwnWin } from "../play/ending.js";
import { cellNews, emphasised, offerMore, showHeading, showVerdict } from "../play/frame.js";
import { GoalChooser } from "../play/goals.js";
import { chipOf, losingEntry } from "../play/history.js";
import { oneTapAtATime } from "../play/one-tap.js";
import { msg } from "../words.js";
import { stayAwake } from "./awake.js";
import { Lending } from "./lending.js";
import { poll } from "./poll.js";
import { Preview } from "./preview.js";
import { offerProfiles } from "./profiles.js";
import { offerNext, offerPuzzles, showPuzzlesFor } from "./puzzles.js";
import { viewOf } from "./view.js";
import { hush, speak, speakFirst } from "./voice.js";

const STATUS_MS = 100;

const gameHelp = ownPreference("live-help", "jump");
const puzzleHelp = ownPreference("live-puzzle-help", "none");
const switches = { speak: preference("live-speak", true), warn: preference("live-warn", true) };
// A hand that steadies the phone touches its picture, so that takes taps only during a question.
const preview = new Preview(byId("preview"), (cell) => byId("accept").hidden || correct(cell));
const lending = new Lending(onCameraChange);
const diagram = new BoardDiagram(byId("diagram"), { onTap: correct });
const goals = new GoalChooser((goal) => send("goal", { goal }));

let status = { state: "looking" };
let advice = null;
let drawn;
let started = false;
let changesSent = 0;

/** One of the classics would be spoilt by a hint that nobody asked for. */
const helpFor = (game) => (game?.classic ? puzzleHelp : gameHelp);

/** Someone who plays unaided is told nothing until the end. */
const queryFor = (game) =>
  adviceFor(game?.finish.state === "unfinished" ? helpFor(game).get() : "review");

const isAbout = (answer, game) =>
  answer?.id === game?.id &&
  answer?.revision === game?.revision &&
  answer?.query === queryFor(game);

function draw() {
  const told = lending.take(status);
  const { blocked, ...lasting } = told;
  const { game, seen, warning } = status;
  const current = isAbout(advice, game) ? advice : null;
  const choices = { level: helpFor(game).get(), warn: switches.warn.get() };
  const view = viewOf(told, current, choices);
  preview.blocked = Boolean(blocked);
  if (started && switches.speak.get() && view.verdict) speak(view.spoken, view.topic);

  const key = JSON.stringify([lasting, current, choices]);
  if (key === drawn) return;
  drawn = key;
  if (view.verdict) showVerdict(view.verdict);
  if (view.scene) diagram.show(view.scene);
  preview.mark(view.inSight && view.scene, seen);
  byId("diagram").hidden = byId("move-card").hidden = byId("swap").hidden = !game;
  checkRadio(byId("help"), choices.level);
  celebrate(Boolean(game && isOwnWin(game)) && told.state === "following");
  showPuzzlesFor(game);
  offerNext(view.next);
  byId("accept").hidden = !view.accept;
  byId("accept").textContent = view.accept ?? "";
  byId("warning").hidden = !warning;
  whenChanged(byId("warning"), warning, () => emphasised(warning ?? ""));
  if (!game) return;
  drawMoves(game, choices.warn ? current?.way_back : null);
  goals.show(game);
  showHeading(game);
}

function drawMoves({ course, place }, wayBack) {
  const played = course.filter((entry) => entry.place - (entry.jumps?.length ?? 1) < place);
  const lost = losingEntry(course, wayBack);
  const items = played.map((entry) => {
    const item = chipOf("li", entry, place);
    item.classList.toggle("mistake", entry === lost);
    return item;
  });
  byId("moves").replaceChildren(...items);
}

async function catchUp(signal) {
  if (!advice?.working) await lending.lull();
  const before = changesSent;
  const latest = await api("/api/live?waiting", null, { signal });
  if (before !== changesSent) return; // the answer to that change is newer
  if (status.setting_up && !latest.setting_up && latest.game?.puzzle) {
    announceSetUp(latest.game.title);
  }
  status = latest;
  draw();
  const { game } = status;
  const query = queryFor(game);
  const wanted = game && query !== null && !byId("game").hidden;
  if (wanted && (!isAbout(advice, game) || advice.working || advice.failure)) {
    const answer = await api(`/api/live/advice${query}`, null, { signal }).catch((error) => {
      if (error.code === "offline" || !(error instanceof ApiError)) throw error;
      return { id: game.id, revision: game.revision, failure: error.message };
    });
    advice = { ...answer, query };
    draw();
  }
}

function announceSetUp(title) {
  const news = msg("The puzzle is set up: {title}. Your move.", { title });
  toast(news);
  if (started && switches.speak.get()) speakFirst(news);
}

function loseTouch(error) {
  if (!(error instanceof ApiError || error.name === "AbortError")) return reportError(error);
  status = {
    ...status,
    state: "offline",
    message: error.name === "AbortError" ? OFFLINE.message : error.message,
  };
  draw();
}

/** Tells whether that worked. `onRefusal(error)` may deal with a refusal in its own way. */
async function send(route, body = {}, { method = "POST", onRefusal = complain } = {}) {
  try {
    status = await api(`/api/live/${route}`, body, { method });
    changesSent++;
    draw();
    return true;
  } catch (error) {
    return onRefusal(error);
  }
}

function complain({ message }) {
  toast(message);
  return false;
}

async function correct(cell) {
  const occupied = !(status.seen ?? status.game).pieces.includes(cell);
  if (await send("correct", { cell, occupied })) {
    toast(cellNews(cell, occupied));
  }
}

/** Browsers allow speech and video only from a tap, so both begin here. */
function setStarted(on) {
  started = on;
  byId("start").textContent = started ? msg("Stop") : msg("Start");
  byId("start").classList.toggle("primary", !started);
  stayAwake(started);
  hush();
  if (started) speak(switches.speak.get() ? msg("Ready.") : " ");
  if (started) claimTheGame();
  draw();
}

/** A puzzle solved under the camera counts for whoever was chosen last. */
function claimTheGame() {
  const id = document.body.dataset.player;
  api("/api/players/current", { id }, { method: "PUT" }).catch(complain);
}

async function lend() {
  if (!started) setStarted(true);
  if (!(await lending.start())) setStarted(false);
}

function onCameraChange() {
  preview.video = lending.video;
  draw();
}

/** A focused photo, opened as a game of its own, where solutions can be stepped through. */
async function capture() {
  byId("capture").disabled = true;
  try {
    const form = new FormData();
    if (status.game) form.append("like", status.game.id);
    form.append("photo", await fetchPhoto("/api/camera/photo", { method: "POST" }));
    location.assign(`/games/${(await api("/api/games", form)).id}`);
  } catch (error) {
    toast(error.message);
  }
  byId("capture").disabled = false;
}

byId("start").addEventListener("click", () => {
  setStarted(!started);
  lending.stop();
});
for (const id of ["lend", "lend-instead"]) oneTapAtATime(byId(id), lend);
byId("capture").addEventListener("click", capture);
oneTapAtATime(byId("accept"), () => send("accept"));
for (const id of ["new", "turn"]) byId(id).addEventListener("click", () => send(id));
byId("help").addEventListener("change", ({ target }) => {
  helpFor(status.game).set(target.value);
  draw();
});
for (const [id, choice] of Object.entries(switches)) {
  byId(id).checked = choice.get();
  byId(id).addEventListener("change", ({ target }) => {
    choice.set(target.checked);
    hush();
    draw();
  });
}
offerProfiles(send, () => status.profile, complain);
byId("lend").disabled = false; // a tap before now would have done nothing
offerPuzzles(send);
offerMore();
poll(STATUS_MS, catchUp, loseTouch);
