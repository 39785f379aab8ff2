// The gallery of puzzles.

import { api } from "./api.js";
import { thumbnail } from "./board.js";
import { linkTo, showCourse } from "./course.js";
import { byId, checkRadio, html, icon, plural, preference, toast } from "./dom.js";

const chosenBoard = preference("gallery-board", "english");
let page = 0;
let loading;

async function load(nextPage) {
  loading?.abort();
  loading = new AbortController();
  if (nextPage === 1) for (const show of [showCourse, loadCatalogue]) show();
  const query = new URLSearchParams({ board: chosenBoard.get(), page: nextPage });
  try {
    const { diagram, puzzles } = await api(`/api/puzzles?${query}`, null, loading);
    page = nextPage;
    if (page === 1) for (const id of ["classics", "generated"]) byId(id).replaceChildren();
    for (const puzzle of puzzles) {
      byId(puzzle.generated ? "generated" : "classics").append(tile(puzzle, diagram));
    }
    byId("classics").parentElement.hidden = !byId("classics").childElementCount;
  } catch (error) {
    if (error.name !== "AbortError") toast(error.message);
  }
}

async function loadCatalogue() {
  const board = chosenBoard.get();
  try {
    const { diagram, puzzles } = await api(`/api/catalogue?board=${board}`);
    if (board !== chosenBoard.get()) return;
    byId("harder").hidden = !puzzles.length;
    byId("catalogue").replaceChildren(...puzzles.map((puzzle) => tile(puzzle, diagram)));
  } catch (error) {
    toast(error.message);
  }
}

/** A figure is pictured as it must end, and any other puzzle as it begins. */
function tile(puzzle, board) {
  const { name, title, target, unaided, best_moves: best, fewest_moves: fewest } = puzzle;
  const isFigure = target?.length > 1;
  const [pieces, goal] = isFigure ? [target] : [puzzle.pieces, target?.[0]];
  const facts = best
    ? [`Solved in ${plural(best, "move")}`, fewest && best > fewest && `${fewest} will do`]
    : [
        isFigure ? "Make this pattern" : plural(pieces.length, "piece"),
        fewest && plural(fewest, "move"),
      ];
  return html(
    "a",
    { class: "button tile", href: linkTo(name) },
    thumbnail({ board, pieces, goal }),
    title,
    html("span", { class: "muted" }, facts.filter(Boolean).join(" · ")),
    best && html("span", { class: "solved" }, icon(unaided ? "star" : "check")),
  );
}

/** Show the records, after clearing one of them, or all, if a `route` to clear is given. */
async function showRecords(route) {
  try {
    const { records } = await api(route ?? "/api/records", null, route && { method: "DELETE" });
    byId("records").hidden = !records.length;
    byId("record-list").replaceChildren(...records.map(recordItem));
    if (route) load(1);
  } catch (error) {
    toast(error.message);
  }
}

function recordItem({ name, title, best_moves: best }) {
  const label = `Clear the record for ${title}`;
  const onclick = () => confirm(`${label}?`) && showRecords(`/api/records/${name}`);
  const button = { type: "button", class: "icon-only quiet", "aria-label": label, onclick };
  const text = html("span", {}, `${title}: ${plural(best, "move")}`);
  return html("li", { class: "heading-row" }, text, html("button", button, icon("trash")));
}

byId("clear-records").addEventListener("click", () => {
  if (confirm("Clear all your records?")) showRecords("/api/records");
});
addEventListener("pageshow", () => showRecords());
checkRadio(byId("board"), chosenBoard.get());
byId("board").addEventListener("change", ({ target }) => {
  chosenBoard.set(target.value);
  load(1);
});
byId("more").addEventListener("click", () => load(page + 1));
addEventListener("pageshow", () => load(1)); // also on coming back from a puzzle, now solved
