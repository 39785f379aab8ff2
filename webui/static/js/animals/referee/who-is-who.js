// The first picture, with a label on each toy for the player to put right and confirm.

import { byId } from "../../dom.js";
import { msg } from "../../words.js";
import { Board } from "../board.js";
import { match } from "../match.js";
import { animalLabel, animalsOf } from "../pictures.js";
import { Question } from "./question.js";

export class WhoIsWho extends Question {
  #board;
  #report;
  #placing; // for each animal's square in the game, the square that its label is on
  #unsure;
  #selected = null;

  constructor({ confirm, turn }) {
    super("who");
    byId("who-yes").addEventListener("click", () => confirm(this.#placing));
    byId("who-turn").addEventListener("click", turn);
  }

  draw(report, picture) {
    const [element, flipped] = [byId("who-board"), match.game.computer === "red"];
    this.#board ??= new Board(element, (square) => this.#tap(square), { flipped });
    element.classList.toggle("flipped", flipped);
    element.style.setProperty("--photo", `url("${picture}")`);
    this.#report = report;
    this.#placing = { ...report.line_up.placing };
    this.#unsure = report.squares;
    this.#selected = null;
    this.#render();
  }

  get #labels() {
    const animals = animalsOf(match.game);
    return Object.fromEntries(Object.entries(this.#placing).map(([at, on]) => [on, animals[at]]));
  }

  #tap(square) {
    const first = this.#selected;
    if (first && this.#report.line_up.free) {
      const swapped = { [first]: square, [square]: first };
      for (const [at, on] of Object.entries(this.#placing)) this.#placing[at] = swapped[on] ?? on;
      this.#unsure = this.#unsure.filter((each) => !(each in swapped));
      this.#selected = null;
    } else {
      this.#selected = square !== first && square in this.#labels ? square : null;
    }
    this.#render();
  }

  #render() {
    const labels = this.#labels;
    this.#board.show(labels, { selected: [this.#selected], unsure: this.#unsure });
    byId("who-message").textContent = this.#advice(labels[this.#selected]).join(" ");
  }

  #advice(chosen) {
    const { message, line_up } = this.#report;
    const label = chosen && msg("This label says: {animal}.", { animal: animalLabel(chosen) });
    if (!line_up.free) return [label ?? message, msg("If not, move the toy and show me again.")];
    if (label) return [label, msg("Tap the toy that it belongs on.")];
    return [message, msg("If not, tap the label and then its toy.")];
  }
}
