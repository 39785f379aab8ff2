// "Is this fair?": the server plays on for as long as this keeps asking.

import { api } from "../api.js";
import { byId, html, whenChanged } from "../dom.js";
import { msg } from "../words.js";
import { animalPicture, animalsOf } from "./pictures.js";

let asking;

/** `animals` are those that `fields` line up. `onPlay` is given a changed position and its toys. */
export async function studyFairness(fields, animals, onPlay) {
  asking?.abort();
  asking = new AbortController();
  const { signal } = asking;
  let study = { done: false, progress: 0, games: 0 };
  render(study, animals, onPlay);
  byId("fairness").showModal();
  try {
    while (!study.done) {
      study = await api("/api/animals/fairness", fields, { signal });
      render(study, animals, onPlay);
    }
  } catch (error) {
    if (!signal.aborted) render({ ...study, done: true, failure: error.message }, animals, onPlay);
  }
}

function render(
  { done, progress, games, verdict, remedy, handicap, advice, failure },
  animals,
  onPlay,
) {
  byId("fairness-close").textContent = done ? msg("Close") : msg("Cancel");
  byId("fairness-progress").value = progress;
  byId("fairness-games").textContent = done
    ? msg("The computer played both sides. People play differently, so try it too.")
    : msg("The computer is playing both sides. Games so far: {games}.", { games });
  const change = remedy ?? handicap;
  whenChanged(byId("findings"), [verdict, change, advice, failure], () =>
    [
      verdict && html("h3", { class: `notice ${verdict.even ? "good" : "warn"}` }, verdict.title),
      verdict && html("p", { class: "muted" }, verdict.message),
      change && suggestion(change, animals, onPlay),
      advice && html("p", {}, advice),
      failure && html("p", { class: "notice bad" }, failure),
    ].filter(Boolean),
  );
}

function suggestion(change, before, onPlay) {
  const { title, changes, message, position, toys } = change;
  const animals = { ...before, ...animalsOf(change) };
  const line = ([square, text]) =>
    html("p", { class: "notice" }, animalPicture(animals[square]), text);
  const play = { type: "button", class: "primary", onclick: () => onPlay({ position, toys }) };
  return html(
    "div",
    { class: "advice" },
    html("h3", {}, title),
    Object.entries(changes).map(line),
    html("p", { class: "muted" }, message),
    html("button", play, msg("Play with this change")),
  );
}

byId("fairness-close").addEventListener("click", () => byId("fairness").close());
byId("fairness").addEventListener("close", () => asking.abort());
