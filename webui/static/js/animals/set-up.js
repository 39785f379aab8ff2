// Starting a game of Animals: from a line-up, the editor or a photo.
// An edited position lives in the address, so it survives a reload, and Back leaves the editor.

import { api } from "../api.js";
import { byId, html, preference } from "../dom.js";
import { photoForm, pickPhotos } from "../photo-picker.js";
import { listed, msg } from "../words.js";
import { armyTitle, lastChoice } from "./army-choice.js";
import { SQUARES } from "./board.js";
import { Editor } from "./editor.js";
import { studyFairness } from "./fairness.js";
import { animalPicture, animalsOf, SIDES } from "./pictures.js";
import { listGames } from "./saved-games.js";
import { startGame } from "./starting.js";

const SETTINGS = ["steps", "quiet_turns", "level", "computer"];
const POSITION = "/api/animals/position";

const fields = byId("form").elements;
const opponent = preference("animals-level", "easy");
const editor = new Editor(edited);

let editing = false;
let hasArmies = false;

const values = (...names) => Object.fromEntries(names.map((name) => [name, fields[name].value]));
const rules = () => ({ steps: +fields.steps.value, quiet_turns: +fields.quiet_turns.value });

function armies() {
  if (fields.game.value === "big") return values("red_army", "blue_army");
  if (fields.game.value === "quick") return { preset: "quick" };
  const saved = Object.entries(values("red_saved", "blue_saved")).filter(([, id]) => id);
  return saved.length ? Object.fromEntries(saved) : { preset: "quick" };
}

/** Read from the form at this moment, so that no edit is a tap behind. */
function start() {
  if (!editing) return armies();
  const { animals, unsure } = editor.draft;
  if (unsure.length) {
    const squares = listed(unsure);
    throw new Error(msg("First check {squares}: the photo was not clear there.", { squares }));
  }
  if (new Set(Object.values(animals).map(({ side }) => side)).size < 2) {
    throw new Error(msg("Each side needs at least one animal."));
  }
  return editor.fields(fields.to_play.value);
}

function play(from) {
  const computer = fields.level.value !== "friend" && values("level", "computer");
  return startGame({ ...rules(), ...from, ...computer });
}

async function askIfFair() {
  const from = start();
  const animals = animalsOf(await api(POSITION, from));
  await studyFairness({ ...rules(), ...from }, animals, (changed) => {
    byId("fairness").close();
    attempt(() => play(changed));
  });
}

function edited() {
  const { unsure, photo, turns } = editor.draft;
  const { position, toys } = editor.fields(fields.to_play.value);
  const query = new URLSearchParams({ ...values(...SETTINGS), position });
  if (Object.keys(toys).length) query.set("toys", JSON.stringify(toys));
  if (unsure.length) query.set("unsure", unsure.join(" "));
  if (photo) query.set("photo", photo);
  if (photo && turns) query.set("turns", turns);
  history[editing ? "replaceState" : "pushState"](null, "", `?${query}`);
  editing = true;
  byId("problem").hidden = true;
  render();
}

function render() {
  const own = !editing && fields.game.value === "own";
  const lacksArmy = own && !hasArmies;
  byId("set-up").classList.toggle("editing", editing);
  byId("tools").hidden = byId("to_play-field").hidden = !editing;
  byId("edit").hidden = byId("armies").hidden = byId("strengths").hidden = editing;
  byId("computer-field").hidden = fields.level.value === "friend";
  byId("own").hidden = !own || lacksArmy;
  byId("play").hidden = lacksArmy;
  byId("make-army").hidden = !lacksArmy;
  byId("fair").hidden = lacksArmy || (!editing && fields.game.value === "quick");
}

/** Run `action`, and show a failure under the Play button. */
async function attempt(action) {
  byId("problem").hidden = true;
  try {
    await action();
  } catch (error) {
    byId("problem").textContent = error.message;
    byId("problem").hidden = false;
    byId("problem").scrollIntoView({ block: "nearest" });
  }
}

async function preview() {
  const asked = JSON.stringify(armies());
  const animals = animalsOf(await api(POSITION, armies()));
  if (editing || asked !== JSON.stringify(armies())) return;
  editor.load({ animals });
  const strongestFirst = Object.values(animals).sort((one, other) => other.strength - one.strength);
  const rank = (side) => strongestFirst.filter((each) => each.side === side).map(animalPicture);
  byId("parade").replaceChildren(...SIDES.map((side) => html("div", {}, rank(side))));
}

async function readPhoto(file) {
  const status = byId("photo-status");
  byId("own-board").open = true;
  status.className = "muted";
  status.textContent = msg("Reading the photo…");
  try {
    const { animals, unsure, photo } = await api("/api/animals/read", await photoForm(file));
    editor.replace({ animals, unsure, photo });
    status.textContent = "";
    scrollTo(0, 0);
  } catch (error) {
    status.className = "notice bad";
    status.textContent = error.message;
  }
}

async function offerArmies() {
  const saved = (await api("/api/animals/armies")).armies.filter(({ toys }) => toys.length);
  hasArmies = saved.length > 0;
  for (const name of ["red_saved", "blue_saved"]) {
    const chosen = lastChoice.get()[name];
    fields[name].replaceChildren(
      ...saved.map((army) => new Option(armyTitle(army), army.id)),
      new Option(msg("Pegsight’s animals"), ""),
    );
    if (saved.some(({ id }) => id === chosen)) fields[name].value = chosen;
    else if (name === "blue_saved" || (chosen === "" && lastChoice.get().blue_saved))
      fields[name].value = "";
  }
}

async function restore() {
  const query = new URLSearchParams(location.search);
  for (const name of SETTINGS) {
    if (query.has(name)) fields[name].value = query.get(name);
  }
  editing = query.has("position");
  await offerArmies();
  render();
  if (!editing) return preview();
  editor.load({});
  if (!query.get("position")) return;
  const toys = JSON.parse(query.get("toys") ?? "{}");
  const scene = await api(POSITION, { position: query.get("position"), toys });
  const unsure = query.get("unsure")?.split(" ") ?? [];
  fields.to_play.value = scene.to_play;
  editor.load({
    animals: animalsOf(scene),
    unsure: SQUARES.filter((square) => unsure.includes(square)),
    photo: query.get("photo"),
    turns: Number(query.get("turns")),
  });
}

byId("form").addEventListener("submit", (event) => {
  event.preventDefault();
  attempt(() => play(start()));
});
byId("strengths").addEventListener("input", () => {
  fields.game.value = "big";
});
byId("form").addEventListener("change", ({ target }) => {
  if (target.name === "level") opponent.set(target.value);
  if (editing) return edited();
  render();
  if (SETTINGS.includes(target.name)) return;
  lastChoice.set({ ...lastChoice.get(), [target.name]: target.value });
  attempt(preview);
});
// A browser cannot point at a wrong field inside a closed fold.
byId("settings").addEventListener("invalid", () => byId("settings").setAttribute("open", ""), true);
byId("edit").addEventListener("click", () => {
  edited();
  byId("palette").querySelector(":checked").focus({ preventScroll: true });
  scrollTo(0, 0);
});
byId("line-up").addEventListener("click", () =>
  attempt(async () => editor.replace({ animals: animalsOf(await api(POSITION, armies())) })),
);
byId("fair").addEventListener("click", () => attempt(askIfFair));
pickPhotos(readPhoto);
addEventListener("popstate", () => attempt(restore));
addEventListener("pageshow", listGames);

fields.level.value = opponent.get();
fields.game.value = lastChoice.get().game ?? "quick";
render();
attempt(restore);
