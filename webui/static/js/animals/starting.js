// Opening a new game or puzzle, once however often it is asked for.

import { api } from "../api.js";
import { preference } from "../dom.js";

export const solvedPuzzles = preference("animals-puzzles", []);

let leaving = false;
addEventListener("pageshow", () => {
  leaving = false;
});

/** With `replace`, Back leads to the page before this one. */
export async function startGame(fields, { replace = false } = {}) {
  if (leaving) return;
  leaving = true;
  try {
    const { id } = await api("/api/animals/games", fields);
    location[replace ? "replace" : "assign"](`/animals/${id}`);
  } catch (error) {
    leaving = false;
    throw error;
  }
}
