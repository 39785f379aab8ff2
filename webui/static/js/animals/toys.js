// Making an army of the family's own toys. Every change is saved as it is made.

import { api } from "../api.js";
import { byId, html, icon, toast } from "../dom.js";
import { photoForm, pickPhotos } from "../photo-picker.js";
import { msg } from "../words.js";
import { armyTitle, lastChoice } from "./army-choice.js";
import { animalPicture, called } from "./pictures.js";

const ARMIES = "/api/animals/armies";
const MOST = JSON.parse(byId("toys-page").dataset.most);

const blank = () => ({ name: "", toys: [] });
const retaking = new WeakMap(); // the toy of each picture button

let armies = [];
let unreadable = []; // their ids
let army = blank();
let saving = Promise.resolve();

/** Saves go one after another, because each needs the revision that the last one made. */
function save(changed = army) {
  saving = saving.then(async () => {
    try {
      const { id, revision } = changed.id
        ? await api(`${ARMIES}/${changed.id}`, changed, { method: "PUT" })
        : await api(ARMIES, changed);
      Object.assign(changed, { id, revision });
      if (!armies.includes(changed)) armies.push(changed);
      renderArmy();
    } catch (error) {
      toast(error.message);
      if (["conflict", "not_found"].includes(error.code)) await load();
    }
  });
}

async function load() {
  try {
    ({ armies, unreadable } = await api(ARMIES));
    const id = new URLSearchParams(location.search).get("army");
    open(armies.find((each) => each.id === id) ?? (id === null ? armies[0] : null) ?? blank());
  } catch (error) {
    toast(error.message);
  }
}

function open(chosen) {
  army = chosen;
  renderArmy();
  renderToys();
}

function renderArmy() {
  history.replaceState(null, "", `?army=${army.id ?? ""}`);
  const tab = (each, ...label) => {
    const attributes = { type: "button", "aria-pressed": String(each === army) };
    return html("button", { ...attributes, onclick: () => open(each) }, ...label);
  };
  byId("army-tabs").replaceChildren(
    ...armies.map((each) => tab(each, armyTitle(each))),
    tab(army.id ? blank() : army, icon("plus"), msg("New army")),
    ...unreadable.map((id) =>
      html(
        "button",
        { type: "button", onclick: () => forget(id) },
        icon("trash"),
        msg("A damaged army"),
      ),
    ),
  );
  byId("army").hidden = !army.id;
  byId("play").hidden = !army.toys.length;
  if (document.activeElement !== byId("army-name")) byId("army-name").value = army.name;
  byId("army-name").placeholder = armyTitle({ ...army, name: "" });
}

function renderToys() {
  byId("toys").replaceChildren(...army.toys.map(toyItem));
}

function toyItem(toy) {
  const button = (label, onclick, content) =>
    html("button", { type: "button", class: "icon-only", "aria-label": label, onclick }, content);
  const picture = html("button", { type: "button", class: "portrait", "data-photo": "take" });
  const retake = html("span", { class: "visually-hidden" }, msg("Take a new photo"));
  const strength = html("output", { "aria-label": msg("Strength") });
  const name = html("input", {
    value: toy.name,
    maxlength: MOST.name,
    "aria-label": msg("Name"),
    placeholder: msg("Its name"),
    autocomplete: "off",
    autocapitalize: "none",
    oninput: () => change({ name: name.value }),
  });
  const by = (points) => () =>
    change({ strength: Math.min(MOST.strength, Math.max(1, toy.strength + points)) });

  function draw() {
    picture.replaceChildren(animalPicture({ ...toy, name: toy.name.trim(), side: "red" }), retake);
    strength.value = toy.strength;
  }

  function change(changes) {
    Object.assign(toy, changes);
    draw();
    save();
  }

  retaking.set(picture, toy);
  draw();
  return html(
    "li",
    {},
    picture,
    name,
    html(
      "div",
      { class: "stepper" },
      button(msg("Weaker"), by(-1), "−"),
      strength,
      button(msg("Stronger"), by(1), "+"),
      button(msg("Take out of the army"), () => remove(toy), icon("trash")),
    ),
  );
}

function hasRoom() {
  if (army.toys.length < MOST.toys) return true;
  toast(msg("An army has 1 to {most} animals.", { most: MOST.toys }));
  return false;
}

/** The newest comes first, right under the button. */
function add(picture, to = army) {
  to.toys.unshift({ strength: 1, name: "", picture });
  byId("news").textContent = msg("Give it a name, and make it stronger with +.");
  renderToys();
  save(to);
}

function remove(toy) {
  if (!confirm(msg("Take “{name}” out of the army?", { name: called(toy) }))) return;
  army.toys = army.toys.filter((each) => each !== toy);
  renderToys();
  save();
}

async function keepPhoto(file, button) {
  const [toy, to] = [retaking.get(button), army];
  if (!toy && !hasRoom()) return;
  byId("news").textContent = msg("Sending the photo…");
  try {
    const { picture } = await api("/api/animals/pictures", await photoForm(file));
    if (!toy) return add(picture, to);
    toy.picture = picture;
    byId("news").textContent = msg("The toy has its new picture.");
    renderToys();
    save(to);
  } catch (error) {
    byId("news").textContent = error.message;
  }
}

async function forget(id) {
  if (!confirm(msg("Delete this army and its pictures?"))) return;
  await saving;
  await api(`${ARMIES}/${id}`, null, { method: "DELETE" }).catch((error) => toast(error.message));
  history.replaceState(null, "", location.pathname);
  await load();
}

async function play() {
  await saving;
  const other = armies.findLast((each) => each !== army && each.toys.length);
  lastChoice.set({ game: "own", red_saved: army.id, blue_saved: other?.id });
  location.assign("/animals");
}

byId("add-plain").addEventListener("click", () => hasRoom() && add(null));
byId("army-name").addEventListener("input", ({ target }) => {
  army.name = target.value;
  save();
});
byId("delete").addEventListener("click", () => forget(army.id));
byId("play").addEventListener("click", play);
pickPhotos(keepPhoto);
load();
