// The Animals board: 64 buttons, with arrows drawn over them.

import { html, svg, wantsMotion } from "../dom.js";
import { msg } from "../words.js";
import { animalLabel, animalPicture, isSameAnimal } from "./pictures.js";

const COLUMNS = "abcdefgh";
const SLIDE_MS = 260;
const KEYS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const MARK_WORDS = {
  selected: msg("chosen"),
  near: msg("one step away"),
  far: msg("within reach"),
  through: msg("takes an animal on the way"),
  take: msg("can be taken"),
  guarded: msg("cannot be taken yet"),
  threatened: msg("in danger"),
  quarry: msg("catch this one"),
  unsure: msg("please check"),
  winner: msg("a winner"),
};

/** The squares' names in reading order, a8 first. */
export const SQUARES = [..."87654321"].flatMap((row) => [...COLUMNS].map((file) => file + row));

export class Board {
  #order;
  #squares = new Map();
  #shown = {};
  #arrows = svg("svg", { class: "arrows", viewBox: "0 0 8 8", "aria-hidden": "true" });

  /** `flipped` puts blue's side at the bottom. */
  constructor(element, onTap, { flipped = false } = {}) {
    this.#order = flipped ? [...SQUARES].reverse() : SQUARES;
    for (const name of this.#order) {
      const [x, y] = this.#place(name);
      const square = html("button", {
        type: "button",
        class: (x + y) % 2 ? "square dark" : "square",
        tabindex: x === 0 && y === 7 ? 0 : -1,
        "data-square": name,
        onclick: () => onTap(name),
        onfocus: () => this.#makeTabStop(square),
        onkeydown: (event) => this.#steer(event, x, y),
      });
      this.#squares.set(name, square);
    }
    const label = msg("Board. The arrow keys move between squares.");
    const edge = (kind, labels) =>
      html(
        "div",
        { class: kind, "aria-hidden": "true" },
        labels.map((each) => html("span", {}, each)),
      );
    element.replaceChildren(
      edge(
        "rows",
        this.#order.filter((name) => name[0] === "a").map((name) => name[1]),
      ),
      html(
        "div",
        { class: "chequer", role: "group", "aria-label": label },
        ...this.#squares.values(),
        this.#arrows,
      ),
      edge(
        "columns",
        this.#order.slice(0, 8).map((name) => name[0]),
      ),
    );
  }

  /** `marks` gives the squares of each mark; an arrow is `{step: [from, to], kind}`. */
  show(animals, marks = {}, arrows = []) {
    for (const [name, square] of this.#squares) {
      const animal = animals[name];
      const own = Object.keys(marks).filter((mark) => marks[mark].includes(name));
      if (!square.lastChild || !isSameAnimal(animal, this.#shown[name])) {
        const label = html("span", { class: "visually-hidden" });
        square.replaceChildren(animal ? animalPicture(animal) : "", label);
      }
      const occupant = animal ? animalLabel(animal) : msg("empty");
      square.dataset.marks = own.join(" ");
      const words = [name, occupant, ...own.map((mark) => MARK_WORDS[mark])];
      square.lastChild.textContent = words.join(", ");
    }
    this.#shown = animals;
    this.#arrows.replaceChildren(
      ...arrows.map(({ step, kind }) => arrow(...step.map((name) => this.#place(name)), kind)),
    );
  }

  /** Slide in the animals that these steps brought to where they now stand. */
  slide(steps) {
    if (!wantsMotion()) return;
    const journeys = new Map();
    for (const [from, to] of steps) {
      journeys.set(to, [...(journeys.get(from) ?? [from]), to]);
      journeys.delete(from);
    }
    for (const [end, squares] of journeys) {
      const [endX, endY] = this.#place(end);
      const frames = squares
        .map((name) => this.#place(name))
        .map(([x, y]) => ({ translate: `${(x - endX) * 100}% ${(y - endY) * 100}%`, zIndex: 2 }));
      const timing = { duration: SLIDE_MS * (squares.length - 1), easing: "ease-in-out" };
      this.#squares.get(end).firstElementChild?.animate(frames, timing);
    }
  }

  #place(name) {
    const index = this.#order.indexOf(name);
    return [index % 8, Math.floor(index / 8)];
  }

  #makeTabStop(chosen) {
    for (const square of this.#squares.values()) square.tabIndex = square === chosen ? 0 : -1;
  }

  #steer(event, x, y) {
    if (!(event.key in KEYS)) return;
    event.preventDefault();
    const [across, down] = KEYS[event.key];
    const within = (value) => Math.min(7, Math.max(0, value));
    this.#squares.get(this.#order[within(y + down) * 8 + within(x + across)]).focus();
  }
}

/** Between two places on the screen's board, each `[column, row]`. */
export function arrow([x, y], [toX, toY], kind) {
  const degrees = (Math.atan2(toY - y, toX - x) * 180) / Math.PI;
  const neck = Math.hypot(toX - x, toY - y) - 0.48;
  return svg("path", {
    class: kind,
    d: `M0.22 -0.07H${neck}v-0.13l0.3 0.2l-0.3 0.2v-0.13H0.22Z`,
    transform: `translate(${x + 0.5} ${y + 0.5}) rotate(${degrees})`,
  });
}
