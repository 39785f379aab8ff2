// The card that asks to be talked through setting up a puzzle on the real board.

import { byId } from "../dom.js";

const all = [...byId("puzzle").options];
let shownFor;

export function offerPuzzles(send) {
  byId("puzzle-card").addEventListener("submit", async (event) => {
    event.preventDefault();
    if (await send("puzzle", { name: byId("puzzle").value })) scrollTo(0, 0);
  });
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
