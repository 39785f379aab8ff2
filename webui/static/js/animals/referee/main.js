// The camera as referee of real toys. The server judges each picture: this shows what it says.

import { api } from "../../api.js";
import { byId, preference, toast } from "../../dom.js";
import { photoForm, pickPhotos } from "../../photo-picker.js";
import { msg } from "../../words.js";
import { match } from "../match.js";
import { HandsFree } from "./hands-free.js";
import { Which } from "./which.js";
import { WhoIsWho } from "./who-is-who.js";

const TONES = {
  played: "good",
  move: "good",
  too_weak: "warn",
  out_of_turn: "warn",
  differs: "warn",
  asking: "warn",
};
const DISPUTABLE = ["move", "too_weak", "out_of_turn", "differs", "asking"];

const route = `${match.route}/referee`;
// A game's route. It is remembered, because a phone's camera app may reload the page.
const inUseFor = preference("animals-camera", null);

let report = null;
let aside = null; // said in the report's place, until there is another
let working = false;
let asked = 0; // requests so far, so that a slow answer never replaces a newer one
let revision;

const handsFree = new HandsFree(refresh, render);
const questions = {
  who_is_who: new WhoIsWho({
    confirm: (placing) => act("confirm", { look: report.look, placing }),
    turn: () => act("who-is-who", { look: report.look, quarters: 1 }),
  }),
  asking: new Which({
    choose: (choice) => act("choice", { look: report.look, choice }),
    reject: () => say(msg("Then tap the turn on the screen, or stand the toys as they were.")),
  }),
};

async function refresh(signal) {
  const number = ++asked;
  const answer = await api(`${route}?revision=${match.game.revision}`, null, { signal });
  if (number === asked && !working) take(answer);
}

async function act(action, body, method = "POST") {
  if (working) return;
  working = true;
  asked++;
  try {
    const answer = await api(`${route}/${action}`, await body, { method });
    aside = null;
    take(answer);
  } catch (error) {
    for (const question of Object.values(questions)) question.close();
    say(error.message);
  }
  working = false;
  asked++;
}

function take(answer) {
  if (answer.topic !== report?.topic) aside = null;
  const isNews = JSON.stringify({ ...answer, game: null }) !== JSON.stringify(report);
  report = { ...answer, game: null };
  if (answer.game?.revision > match.game.revision) {
    revision = answer.game.revision;
    match.show(answer.game);
  }
  if (isNews || working) render();
}

function say(text, tone = "warn") {
  aside = { text, tone };
  render();
}

function render() {
  if (!report) return;
  const { state, look, squares, arrows, hands_free: watching } = report;
  const on = Boolean(watching) || inUseFor.get() === match.route;
  const picture = `${route}/looks/${look}.jpg`;
  for (const [name, question] of Object.entries(questions)) {
    if (on && state === name) question.offer(report, picture);
    else question.close();
  }
  handsFree.take(watching);
  const unanswered = on && state in questions && !aside;
  const shown = {
    "referee-on": !on,
    referee: on,
    "referee-photo": on && !watching && !unanswered,
    "referee-answer": unanswered,
    "referee-choose": !watching,
    "who-photo": !watching,
    "referee-watch": !watching,
    "referee-vouch": look && DISPUTABLE.includes(state),
  };
  for (const [id, visible] of Object.entries(shown)) byId(id).hidden = !visible;
  match.note = on ? note() : null;
  match.mark(
    on ? { unsure: squares } : {},
    on ? arrows.map((step) => ({ step, kind: state === "played" ? "last" : "hint" })) : [],
  );
}

function note() {
  const { state, message, topic, hands_free: watching } = report;
  const trouble = handsFree.trouble(watching);
  if (aside || trouble) return aside ?? { text: trouble, tone: "warn" };
  const prompts = {
    new: watching
      ? msg("Prop this device up so that it sees the whole board, and let go.")
      : msg("Then take a photo of the whole board, from above."),
    ready: !watching && !match.game.over && msg("Take a photo after each turn."),
  };
  return { text: [message, prompts[state]].filter(Boolean).join(" "), tone: TONES[state], topic };
}

function use(on) {
  inUseFor.set(on ? match.route : null);
  aside = null;
  render();
}

async function watch() {
  const hasCamera = byId("referee-watch").dataset.hasCamera === "true";
  if (!hasCamera && !(await handsFree.lend())) return;
  if (!byId("aloud").checked) byId("aloud").click(); // their eyes will be on the board
  await act("hands-free", null, "PUT");
}

pickPhotos((file) => {
  if (!report) return;
  use(true);
  say(msg("Looking…"), "");
  act("photo", photoForm(file));
});
const ACTIONS = {
  "referee-on": () => use(true),
  "referee-off": async () => {
    handsFree.stop();
    if (report.hands_free) await act("hands-free", null, "DELETE");
    use(false);
  },
  "referee-watch": watch,
  "referee-answer": () => questions[report.state].open(),
  "referee-vouch": () => act("who-is-who", { look: report.look }),
};
for (const [id, action] of Object.entries(ACTIONS)) byId(id).addEventListener("click", action);

function onChange() {
  if (match.game.revision === revision) return;
  revision = match.game.revision;
  refresh().catch((error) => toast(error.message));
}

match.addEventListener("change", onChange);
if (match.game) onChange();
