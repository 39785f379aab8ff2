// Each board's other puzzles, a page at a time.

import { api } from "../api.js";
import { byId, checkRadio, preference, toast } from "../dom.js";
import { tile } from "./tile.js";

const chosenBoard = preference("gallery-board", "english");

export class Gallery {
  /** How many are on show, all of the chosen board. */
  pages = 0;
  #loading;

  constructor() {
    const complain = (error) => error.name === "AbortError" || toast(error.message);
    const more = () => this.show(this.pages + 1).catch(complain);
    checkRadio(byId("board"), chosenBoard.get());
    byId("board").addEventListener("change", ({ target }) => {
      chosenBoard.set(target.value);
      this.pages = 0;
      byId("generated").replaceChildren();
      byId("harder").hidden = true;
      more();
    });
    byId("more-puzzles").addEventListener("click", more);
    byId("gallery").addEventListener("toggle", ({ target }) => {
      if (target.open && !this.pages && !this.#loading) more();
    });
  }

  /** Up to that page. With `afresh`, those on show are fetched again, for their ticks. */
  async show(pages, { afresh = false } = {}) {
    this.#loading?.abort();
    const loading = new AbortController();
    this.#loading = loading;
    const board = chosenBoard.get();
    const tilesOf = async (route) => {
      const { diagram, puzzles } = await api(route, null, { signal: loading.signal });
      const offThePath = puzzles.filter(({ traditional }) => !traditional);
      return offThePath.map((puzzle) => tile(puzzle, diagram));
    };
    byId("more-puzzles").setAttribute("aria-disabled", true);
    try {
      const kept = afresh ? 0 : this.pages;
      const tiles = [];
      for (let page = kept + 1; page <= pages; page++) {
        tiles.push(...(await tilesOf(`/api/puzzles?board=${board}&page=${page}`)));
      }
      if (!kept) {
        byId("catalogue").replaceChildren(...(await tilesOf(`/api/catalogue?board=${board}`)));
        byId("harder").hidden = !byId("catalogue").childElementCount;
        byId("generated").replaceChildren();
      }
      byId("generated").append(...tiles);
      this.pages = pages;
    } finally {
      if (this.#loading === loading) {
        this.#loading = null;
        byId("more-puzzles").removeAttribute("aria-disabled");
      }
    }
  }
}
