// The list of capture puzzles, with a star on those solved in this browser.

import { toast } from "../dom.js";
import { animalPicture } from "./pictures.js";
import { solvedPuzzles, startGame } from "./starting.js";

for (const button of document.querySelectorAll("[data-puzzle]")) {
  const { puzzle, quarry } = button.dataset;
  button.prepend(animalPicture({ side: "blue", strength: quarry }));
  button.querySelector(".tick").hidden = !solvedPuzzles.get().includes(puzzle);
  button.addEventListener("click", () =>
    startGame({ puzzle }).catch((error) => toast(error.message)),
  );
}

// Back may bring the page out of a cache, with the stars that it had.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
