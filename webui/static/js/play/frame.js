// What a game on the screen and a game under the camera share: the heading above the board, the
// words below it, and the buttons that bring out the rest.

import { byId, html, icon, whenChanged } from "../dom.js";
import { counted, msg } from "../words.js";

const LONGEST_UNBROKEN = 20; // characters, which fit on any phone
const CELLS_AND_SIGNS = /(\d+(?:-\d+)*|[+×])/;

export function offerMore() {
  byId("more").addEventListener("click", () => {
    showMore(byId("panels").hidden);
    if (!byId("panels").hidden)
      byId("panels").querySelector(":scope > :not([hidden])").scrollIntoView({ block: "nearest" });
  });
  byId("swap").addEventListener("click", () => {
    byId("swap").setAttribute("aria-pressed", byId("boards").classList.toggle("drawn"));
  });
}

export function showMore(shown) {
  byId("panels").hidden = !shown;
  byId("more").setAttribute("aria-expanded", shown);
}

export function showHeading(game) {
  const { title, classic, par, moves_played: moves, guessed, edited, lesson } = game;
  byId("game-title").textContent = title;
  byId("game-number").textContent = classic
    ? msg("{number} of {all}", { number: classic.number, all: classic.count })
    : "";
  byId("task").textContent = taskOf(game);
  byId("par").hidden = !par || !moves || guessed || edited || Boolean(lesson);
  byId("par").replaceChildren(
    html("b", {}, counted("{count} move", "{count} moves", moves)),
    msg("Fewest: {par}", { par }),
  );
}

function taskOf({ goal, goal_cell: cell, pattern }) {
  if (pattern) return msg("Leave only the pattern.");
  if (goal === "centre") return msg("Leave one piece, in the centre.");
  if (goal === "anywhere") return msg("Leave just one piece.");
  return msg("Leave one piece, on {cell}.", { cell });
}

export function showVerdict({ tone, symbol, title, lines, spoken, progress }) {
  byId("verdict").className = `verdict ${tone}`.trim();
  byId("verdict").dataset.symbol = symbol;
  byId("progress").hidden = progress === undefined;
  byId("progress").value = progress ?? 0;
  // A screen reader repeats whatever is replaced, even by the same words.
  whenChanged(byId("verdict-text"), [symbol, title, lines, spoken], () => {
    const spinner = html("span", { class: "spinner" });
    byId("verdict-icon").replaceChildren(symbol === "spinner" ? spinner : icon(symbol));
    byId("verdict-title").textContent = title;
    const unseen = spoken ? [html("p", { class: "visually-hidden" }, spoken)] : [];
    return [...lines.filter(Boolean).map((line) => html("p", {}, emphasised(line))), ...unseen];
  });
}

/** Numbers and signs are bold, and what stands between backticks is a command. */
export function emphasised(text) {
  const bold = (part) => html("b", { class: part.length <= LONGEST_UNBROKEN && "unbroken" }, part);
  const plain = (part) =>
    part.split(CELLS_AND_SIGNS).map((bit, index) => (index % 2 ? bold(bit) : bit));
  return text
    .split("`")
    .flatMap((part, index) => (index % 2 ? html("code", {}, part) : plain(part)));
}

export const cellNews = (cell, occupied) =>
  occupied ? msg("{cell} has a piece now.", { cell }) : msg("{cell} is empty now.", { cell });
