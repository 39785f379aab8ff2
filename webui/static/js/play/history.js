// The game's history: the course on show as a row of chips, and the other tries below it.

import { byId, html, whenChanged } from "../dom.js";
import { counted, msg } from "../words.js";

const LEAPS = { gap: msg("moves not seen"), edit: msg("board changed") };
const MOVES_NAMED = 3;

export function showHistory({ course, place, shown, branches }, wayBack, { onPlace, onNode }) {
  const list = byId("moves");
  whenChanged(list, course, () =>
    course.map((entry) => {
      const chip = chipOf("button", entry);
      Object.assign(chip, { type: "button", onclick: () => onPlace(entry.place) });
      return html("li", {}, chip);
    }),
  );
  const current = place ? course.findIndex((entry) => entry.place >= place) : -1;
  const upcoming = shown ? course.findIndex((entry) => entry.place > place) : -1;
  list.querySelectorAll("button").forEach((button, index) => {
    button.classList.toggle("ahead", index > current);
    button.classList.toggle("upcoming", index === upcoming);
    button.classList.toggle("mistake", course[index] === losingEntry(course, wayBack));
    if (index === current) button.setAttribute("aria-current", "step");
    else button.removeAttribute("aria-current");
  });

  byId("branches").hidden = !branches.length;
  byId("branches").firstElementChild.textContent = msg("Other tries ({number})", {
    number: branches.length,
  });
  whenChanged(byId("branch-list"), branches, () =>
    branches.map((branch) => branchItem(branch, () => onNode(branch.node))),
  );
}

/** With `upTo`, a run is told only as far as that place. */
export function chipOf(tag, entry, upTo = entry.place) {
  if (entry.step in LEAPS) return html(tag, { class: "unseen" }, LEAPS[entry.step]);
  const cells = entry.move.split("-");
  const move = cells.slice(0, cells.length - Math.max(0, entry.place - upTo)).join("-");
  const guess = entry.guessed && {
    class: "unseen",
    title: msg("The order of these moves is a guess"),
  };
  const number = html("small", {}, `${entry.number}. `);
  return html(tag, { ...guess }, number, entry.guessed ? `${move}?` : move);
}

/** The move, or the stretch that was not seen, in which the game was lost. */
export const losingEntry = (course, wayBack) =>
  wayBack && course.find(({ place }) => place > wayBack.place);

export const standing = ({ state, pieces_left: left }) =>
  state === "solved" ? msg("Solved") : counted("{count} piece left", "{count} pieces left", left);

function branchItem({ course, state, pieces_left }, onclick) {
  const names = course.map((entry) => chipOf("span", entry).textContent);
  const first = names.slice(0, MOVES_NAMED).join(", ") + (names.length > MOVES_NAMED ? " …" : "");
  const ending = standing({ state, pieces_left });
  return html(
    "li",
    {},
    html("button", { type: "button", onclick }, first, html("small", {}, ending)),
  );
}
