// How much help is on show: what the player has chosen, and what was asked for just now.

import { byId, checkRadio, ownPreference } from "../dom.js";
import { adviceFor, COACHED } from "./coach.js";
import { HINTS } from "./scene.js";

const PAR_BOARDS = ["english", "triangle"]; // where the fewest moves can be proved

// A photo asks for a hint. A puzzle would be spoilt by one.
const photoHelp = ownPreference("help", "jump");
const puzzleHelp = ownPreference("puzzle-help", "none");
const oneGamesHelp = ownPreference("game-help", {});
const keepPar = ownPreference("keep-par", false);

export class Help {
  #game;
  #forNow = null;
  #blockEndsAt = null; // the number of pieces that the block on show leaves

  constructor(onChange) {
    byId("help").addEventListener("change", ({ target }) => {
      if (!this.#game.lesson) this.#preference.set(target.value); // a lesson brings its own level
      this.#chooseForGame(target.value);
      onChange();
    });
    byId("keep-par").checked = keepPar.get();
    byId("keep-par").addEventListener("change", ({ target }) => {
      keepPar.set(target.checked);
      onChange();
    });
  }

  get level() {
    return this.isOnOffer ? "none" : (this.#forNow ?? this.chosen);
  }

  get chosen() {
    return this.#chosenForGame ?? this.#game.lesson?.help ?? this.#preference.get();
  }

  /** Whether a photo shows one of the classics, and the player has yet to say if they want hints. */
  get isOnOffer() {
    const { classic, from_photo: fromPhoto, course } = this.#game;
    return Boolean(classic) && fromPhoto && !course.length && !this.#chosenForGame;
  }

  get query() {
    return adviceFor(this.level, keepPar.get() && this.#canKeepPar);
  }

  get #canKeepPar() {
    return HINTS.includes(this.level) && PAR_BOARDS.includes(this.#game.board);
  }

  get #preference() {
    const { puzzle, classic, from_photo: fromPhoto } = this.#game;
    return classic || (puzzle && !fromPhoto) ? puzzleHelp : photoHelp;
  }

  get #chosenForGame() {
    const { id, level } = oneGamesHelp.get();
    return id === this.#game.id ? level : null;
  }

  answerOffer(wantsHints) {
    const hints = HINTS.includes(photoHelp.get()) ? photoHelp.get() : "jump";
    this.#chooseForGame(wantsHints ? hints : "none");
  }

  ask(level) {
    this.#forNow = level;
  }

  /** Help that was asked for ends with the position, but a block stays until it is cleared. */
  follow(game, advice) {
    const before = this.#game;
    this.#game = game;
    const count = game.pieces.length;
    if (game.id !== before?.id) this.#forNow = null;
    else if (game.pieces.join() !== before.pieces.join()) {
      const inBlock = count < before.pieces.length && count > (this.#blockEndsAt ?? count);
      const stays = inBlock && COACHED.includes(this.#forNow);
      this.#forNow = stays ? (this.#forNow === "block" ? "block" : "catalyst") : null;
    }
    if (advice?.stage) this.#blockEndsAt = advice.stage.block && count - advice.stage.jumps_left;
    checkRadio(byId("help"), COACHED.includes(this.chosen) ? "block" : this.chosen);
    byId("par-choice").hidden = !this.#canKeepPar;
  }

  #chooseForGame(level) {
    oneGamesHelp.set({ id: this.#game.id, level });
    this.#forNow = null;
  }
}
