// How much help is on show: what the player has chosen, and what was asked for just now.

import { byId, checkRadio, preference } from "../dom.js";
import { adviceFor, COACHED } from "./coach.js";
import { HINTS } from "./scene.js";

const PAR_BOARDS = ["english", "triangle"]; // where the fewest moves can be proved

// A photo asks for a hint. A puzzle on the screen would be spoilt by one.
const photoHelp = preference("help", "jump");
const puzzleHelp = preference("puzzle-help", "none");
const keepPar = preference("keep-par", false);

export class Help {
  #game;
  #inLesson = null; // a lesson brings its own level, and a change to that is not remembered
  #forNow = null;
  #blockEndsAt = null; // the number of pieces that the block on show leaves

  constructor(onChange) {
    byId("help").addEventListener("change", ({ target }) => {
      if (this.#game.lesson) this.#inLesson = target.value;
      else this.#preference.set(target.value);
      this.#forNow = null;
      onChange();
    });
    byId("keep-par").checked = keepPar.get();
    byId("keep-par").addEventListener("change", ({ target }) => {
      keepPar.set(target.checked);
      onChange();
    });
  }

  get level() {
    return this.#forNow ?? this.chosen;
  }

  get chosen() {
    return this.#inLesson ?? this.#game.lesson?.help ?? this.#preference.get();
  }

  get query() {
    return adviceFor(this.level, keepPar.get() && this.#canKeepPar);
  }

  get #canKeepPar() {
    return HINTS.includes(this.level) && PAR_BOARDS.includes(this.#game.board);
  }

  get #preference() {
    return this.#game.puzzle && !this.#game.from_photo ? puzzleHelp : photoHelp;
  }

  ask(level) {
    this.#forNow = level;
  }

  /** Help that was asked for ends with the position, but a block stays until it is cleared. */
  follow(game, advice) {
    const before = this.#game;
    this.#game = game;
    const count = game.pieces.length;
    if (game.id !== before?.id) this.#inLesson = this.#forNow = null;
    else if (game.pieces.join() !== before.pieces.join()) {
      const inBlock = count < before.pieces.length && count > (this.#blockEndsAt ?? count);
      const stays = inBlock && COACHED.includes(this.#forNow);
      this.#forNow = stays ? (this.#forNow === "block" ? "block" : "catalyst") : null;
    }
    if (advice?.stage) this.#blockEndsAt = advice.stage.block && count - advice.stage.jumps_left;
    checkRadio(byId("help"), COACHED.includes(this.chosen) ? "block" : this.chosen);
    byId("help-chosen").textContent = byId("help").querySelector(":checked").parentNode.textContent;
    byId("par-choice").hidden = !this.#canKeepPar;
  }
}
