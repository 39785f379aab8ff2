// Starting a game of Animals: from the line-up, the editor, a photo or a saved game.
// An edited position lives in the address, so it survives a reload and can be shared.

import { api } from "../api.js";
import { byId, html, icon, plural, preference, toast } from "../dom.js";
import { photoForm, pickPhotos } from "../photo-picker.js";
import { capitalised, SQUARES } from "./board.js";
import { Editor } from "./editor.js";

const fields = byId("form").elements;
const opponent = preference("animals-level", "easy");
const editor = new Editor(edited);

let editing = false;
let photo = null;

const armies = () => ({ red_army: fields.red_army.value, blue_army: fields.blue_army.value });
const rules = () => ({ steps: +fields.steps.value, quiet_turns: +fields.quiet_turns.value });

function edited() {
  editing = true;
  const query = new URLSearchParams(rules());
  query.set(
    "position",
    Object.keys(editor.animals).length ? editor.text(fields.to_play.value) : "",
  );
  if (editor.unsure.length) query.set("unsure", editor.unsure.join(" "));
  if (photo) query.set("photo", photo);
  if (photo && editor.turns) query.set("turns", editor.turns);
  history.replaceState(null, "", `?${query}`);
  byId("problem").hidden = true;
  render();
}

function render() {
  byId("set-up").classList.toggle("editing", editing);
  byId("tools").hidden = byId("to_play-field").hidden = !editing;
  byId("edit").hidden = editing;
  byId("computer-field").hidden = fields.level.value === "friend";
  const picture = byId("photo");
  picture.hidden = !photo;
  picture.style.rotate = `${editor.turns * 90}deg`;
  if (photo) picture.src = `/api/photos/${encodeURIComponent(photo)}`;
}

/** Run `action`, and show a failure above the form. */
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

async function lineUp() {
  editor.load((await api("/api/animals/position", armies())).animals);
  photo = null;
  if (editing) edited();
}

async function play() {
  if (editor.unsure.length) {
    throw new Error(`First check ${editor.unsure.join(", ")}: the photo was not clear there.`);
  }
  if (editing && new Set(Object.values(editor.animals).map(({ side }) => side)).size < 2) {
    throw new Error("Each side needs at least one animal.");
  }
  const level = fields.level.value;
  const game = await api("/api/animals/games", {
    ...rules(),
    ...(editing ? { position: editor.text(fields.to_play.value) } : armies()),
    ...(level !== "friend" && { level, computer: fields.computer.value }),
  });
  location.assign(`/animals/${game.id}`);
}

async function readPhoto(file) {
  const status = byId("photo-status");
  status.className = "muted";
  status.textContent = "Reading the photo…";
  try {
    const reading = await api("/api/animals/read", await photoForm(file));
    editor.load(reading.animals, reading.unsure);
    editor.turns = 0;
    photo = reading.photo;
    status.textContent = `Found ${plural(Object.keys(reading.animals).length, "animal")}.`;
    edited();
    scrollTo(0, 0);
  } catch (error) {
    status.className = "notice bad";
    status.textContent = error.message;
  }
}

async function listGames() {
  const { games } = await api("/api/animals/games");
  byId("saved").hidden = !games.length;
  byId("games").replaceChildren(...games.map(gameItem));
}

function gameItem({ id, level, outcome, turns, to_play, updated }) {
  const title = level ? `${capitalised(level)} computer` : "Two players";
  const result = outcome?.winner ? `${outcome.winner} won` : "drawn";
  const day = new Date(updated * 1000).toLocaleDateString([], { month: "short", day: "numeric" });
  const details = [day, plural(turns.length, "turn"), outcome ? result : `${to_play} to play`];
  const forget = async () => {
    if (!confirm("Delete this game?")) return;
    await api(`/api/animals/games/${id}`, null, { method: "DELETE" });
    toast("Deleted the game.");
    await listGames();
  };
  const remove = {
    type: "button",
    class: "icon-only quiet",
    "aria-label": `Delete: ${title}, ${details.join(", ")}`,
    onclick: () => attempt(forget),
  };
  const summary = html("span", { class: "muted" }, details.join(" · "));
  return html(
    "li",
    {},
    html("a", { href: `/animals/${id}` }, html("strong", {}, title), summary),
    html("button", remove, icon("trash")),
  );
}

async function restore(query) {
  for (const name of ["steps", "quiet_turns"]) {
    if (query.has(name)) fields[name].value = query.get(name);
  }
  editing = query.has("position");
  photo = query.get("photo");
  editor.turns = Number(query.get("turns"));
  editor.load({});
  render();
  if (!editing) return lineUp();
  if (!query.get("position")) return;
  const { animals, to_play } = await api("/api/animals/position", {
    position: query.get("position"),
  });
  const unsure = query.get("unsure")?.split(" ") ?? [];
  fields.to_play.value = to_play;
  editor.load(
    animals,
    SQUARES.filter((square) => unsure.includes(square)),
  );
}

byId("form").addEventListener("submit", (event) => {
  event.preventDefault();
  attempt(play);
});
byId("form").addEventListener("change", ({ target }) => {
  if (target.name === "level") opponent.set(target.value);
  if (target.name.endsWith("_army")) attempt(lineUp);
  else if (editing) edited();
  else render();
});
// A browser cannot point at a wrong field inside a closed fold.
byId("settings").addEventListener("invalid", () => byId("settings").setAttribute("open", ""), true);
byId("edit").addEventListener("click", () => {
  edited();
  byId("palette").querySelector(":checked").focus({ preventScroll: true });
  scrollTo(0, 0);
});
byId("line-up").addEventListener("click", () => attempt(lineUp));
byId("photo").addEventListener("error", () => {
  photo = null; // it has made room for newer ones
  render();
});
pickPhotos(readPhoto);
addEventListener("pageshow", () => listGames().catch((error) => toast(error.message)));

fields.level.value = opponent.get();
attempt(() => restore(new URLSearchParams(location.search)));
