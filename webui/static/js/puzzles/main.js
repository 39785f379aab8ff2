// The Puzzles page: the path of six, then the rest. Back returns to the same place in it, and so
// does the address /puzzles#back.

import "../players.js";
import { api } from "../api.js";
import { byId, preference, toast } from "../dom.js";
import { msg } from "../words.js";
import { showCourse } from "./course.js";
import { Gallery } from "./gallery.js";
import { showRecords } from "./records.js";
import { tile } from "./tile.js";

const gallery = new Gallery();
const lastPlace = preference("gallery-place", null);

async function showPath() {
  const { diagram, puzzles } = await api("/api/classics");
  const tiles = puzzles.map((puzzle) => tile(puzzle, diagram));
  tiles[puzzles.findIndex(({ solved }) => !solved)]?.setAttribute("aria-current", "step");
  byId("classics").replaceChildren(...tiles);
  const counts = { done: puzzles.filter(({ solved }) => solved).length, all: tiles.length };
  byId("path-progress").textContent = msg("{done} of {all} solved", counts);
}

async function showAll(pages = gallery.pages) {
  const others = pages && gallery.show(pages, { afresh: true });
  await Promise.all([showPath(), showCourse(), showRecords(() => showAll()), others]).catch(
    (error) => error.name === "AbortError" || toast(error.message),
  );
}

function notePlace() {
  const open = [...document.querySelectorAll("details[open]")].map(({ id }) => id);
  lastPlace.set({ open, pages: gallery.pages, scrolled: scrollY });
  history.replaceState(lastPlace.get(), "");
}

async function returnToPlace() {
  const place = history.state ?? (location.hash === "#back" && lastPlace.get());
  const { open = [], pages = 0, scrolled } = place || {};
  const shown = showAll(pages);
  for (const id of open) byId(id).open = true;
  await shown;
  if (scrolled) scrollTo(0, scrolled);
}

history.scrollRestoration = "manual"; // the browser would try before the tiles are there
addEventListener("click", ({ target }) => target.closest("a") && notePlace());
addEventListener("pageshow", returnToPlace);
