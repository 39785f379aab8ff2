// The position editor: a board, a palette, and the squares that a photo left in doubt.

import { byId, html } from "../dom.js";
import { animalName, animalPicture, Board, SQUARES } from "./board.js";

const STRENGTHS = [1, 2, 3, 4, 5, 6, 7, 8, 9];

/** The square that a quarter turn of the board, clockwise, takes this one to. */
function turned(square) {
  const index = SQUARES.indexOf(square);
  return SQUARES[(index % 8) * 8 + 7 - Math.floor(index / 8)];
}

export class Editor {
  animals = {};
  unsure = [];
  /** Quarter turns since the position was loaded. */
  turns = 0;
  #held = { side: "red", strength: 1 };
  #board = new Board(byId("board"), (square) => this.#tap(square));
  #onChange;

  constructor(onChange) {
    this.#onChange = onChange;
    const kinds = ["blue", "red"].flatMap((side) =>
      STRENGTHS.map((strength) => ({ side, strength })),
    );
    byId("palette").append(...kinds.map((animal) => this.#swatch(animal)));
    byId("clear").addEventListener("click", () => this.#change({}, []));
    byId("confirm").addEventListener("click", () => this.#change(this.animals, []));
    byId("turn").addEventListener("click", () => {
      const entries = Object.entries(this.animals).map(([square, each]) => [turned(square), each]);
      this.turns = (this.turns + 1) % 4;
      this.#change(Object.fromEntries(entries), this.unsure.map(turned));
    });
  }

  load(animals, unsure = []) {
    this.animals = animals;
    this.unsure = unsure;
    this.#board.show(animals, { unsure });
    byId("doubts").hidden = !unsure.length;
    byId("doubts-text").textContent = `Check ${unsure.join(", ")} against your board.`;
  }

  /** The position in its text form. */
  text(toPlay) {
    const army = (side) =>
      SQUARES.filter((square) => this.animals[square]?.side === side)
        .map((square) => ` ${this.animals[square].strength}${square}`)
        .join("");
    return `blue${army("blue")}; red${army("red")}; ${toPlay} to play`;
  }

  #change(animals, unsure) {
    this.load(animals, unsure);
    this.#onChange();
  }

  #tap(square) {
    const { [square]: there, ...animals } = this.animals;
    const same = there && animalName(there) === animalName(this.#held);
    // On a doubtful square, the same animal is an answer and not a wish to lift it.
    if (!same || this.unsure.includes(square)) animals[square] = this.#held;
    this.#change(
      animals,
      this.unsure.filter((each) => each !== square),
    );
  }

  #swatch(animal) {
    const radio = html("input", {
      type: "radio",
      name: "held",
      "aria-label": animalName(animal),
      checked: animalName(animal) === animalName(this.#held) && "",
      onchange: () => {
        this.#held = animal;
      },
    });
    return html("label", {}, radio, animalPicture(animal));
  }
}
