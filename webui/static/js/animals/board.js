// The Animals board: 64 buttons, with arrows drawn over them.

import { byId, html, svg, wantsMotion } from "../dom.js";

const COLUMNS = "abcdefgh";
const SLIDE_MS = 260;
const KEYS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const MARK_WORDS = {
  selected: "chosen",
  near: "one step away",
  far: "within reach",
  take: "can be taken",
  guarded: "too well defended",
  threatened: "in danger",
  unsure: "please check",
  winner: "a winner",
};

/** The squares' names in reading order, a8 first. */
export const SQUARES = [..."87654321"].flatMap((row) => [...COLUMNS].map((file) => file + row));

export const species = (strength) => byId(`face-${strength}`).dataset.species;

export const capitalised = (text) => text[0].toUpperCase() + text.slice(1);

export const animalName = ({ side, strength }) => `${side} ${species(strength)} ${strength}`;

export function animalPicture({ side, strength }) {
  return svg(
    "svg",
    { class: "animal", viewBox: "-60 -60 120 120", "aria-hidden": "true" },
    svg("use", { href: `#base-${side}` }),
    svg("use", { href: `#face-${strength}`, transform: "translate(-3 -4) scale(0.95)" }),
    svg("circle", { cx: 37, cy: 37, r: 22 }),
    svg("text", { x: 37, y: 50 }, String(strength)),
  );
}

export class Board {
  #order;
  #squares = new Map();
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
        "data-label": (y === 7 ? name[0] : "") + (x === 0 ? name[1] : ""),
        onclick: () => onTap(name),
        onfocus: () => this.#makeTabStop(square),
        onkeydown: (event) => this.#steer(event, x, y),
      });
      this.#squares.set(name, square);
    }
    element.className = "chequer";
    element.setAttribute("role", "group");
    element.setAttribute("aria-label", "Board. The arrow keys move between squares.");
    element.replaceChildren(...this.#squares.values(), this.#arrows);
  }

  /** `marks` gives the squares of each mark; an arrow is `{step: [from, to], kind}`. */
  show(animals, marks = {}, arrows = []) {
    for (const [name, square] of this.#squares) {
      const animal = animals[name];
      const own = Object.keys(marks).filter((mark) => marks[mark].includes(name));
      const occupant = animal ? animalName(animal) : "empty";
      if (square.dataset.occupant !== occupant) {
        square.dataset.occupant = occupant;
        square.replaceChildren(animal ? animalPicture(animal) : "");
      }
      square.dataset.marks = own.join(" ");
      const words = [name, occupant, ...own.map((mark) => MARK_WORDS[mark])];
      square.setAttribute("aria-label", words.join(", "));
    }
    this.#arrows.replaceChildren(...arrows.map((arrow) => this.#arrow(arrow)));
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

  #arrow({ step, kind }) {
    const [[x, y], [toX, toY]] = step.map((name) => this.#place(name));
    const degrees = (Math.atan2(toY - y, toX - x) * 180) / Math.PI;
    const neck = Math.hypot(toX - x, toY - y) - 0.48;
    return svg("path", {
      class: kind,
      d: `M0.22 -0.07H${neck}v-0.13l0.3 0.2l-0.3 0.2v-0.13H0.22Z`,
      transform: `translate(${x + 0.5} ${y + 0.5}) rotate(${degrees})`,
    });
  }
}
