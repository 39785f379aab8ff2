// The buttons that ask to be talked through setting up a puzzle on the real board.

import { byId } from "../dom.js";
import { showMore } from "../play/frame.js";
import { msg } from "../words.js";

const all = [...byId("puzzle").options];
let shownFor;

export function offerPuzzles(send) {
  byId("puzzle-card").addEventListener("submit", async (event) => {
    event.preventDefault();
    if (await send("puzzle", { name: byId("puzzle").value })) showMore(false);
  });
  byId("next-puzzle").addEventListener("click", ({ target }) =>
    send("puzzle", { name: target.value }),
  );
}

/** After one of the classics. */
export function offerNext(next) {
  byId("next-puzzle").hidden = !next;
  if (!next) return;
  byId("next-puzzle").value = next.name;
  byId("next-puzzle").textContent = msg("Next: {title}", next);
}

/** Those for the board in view. */
export function showPuzzlesFor(game) {
  if (game?.board === shownFor) return;
  shownFor = game?.board;
  const suitable = all.filter(({ dataset }) => dataset.board === shownFor);
  byId("puzzle").replaceChildren(...suitable);
  byId("puzzle").selectedIndex = 0;
  byId("puzzle-card").hidden = !suitable.length;
}
