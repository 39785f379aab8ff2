// The position editor: a board, a palette, and the squares that a photo left in doubt.

import { byId, html } from "../dom.js";
import { listed, msg } from "../words.js";
import { Board, SQUARES } from "./board.js";
import { animalLabel, animalPicture, isSameAnimal, SIDES } from "./pictures.js";

const STRENGTHS = [1, 2, 3, 4, 5, 6, 7, 8, 9];
/** `turns` counts the quarter turns since the photo was read. */
const BLANK = { animals: {}, unsure: [], photo: null, turns: 0 };

/** The square that a quarter turn of the board, clockwise, takes this one to. */
function turned(square) {
  const index = SQUARES.indexOf(square);
  return SQUARES[(index % 8) * 8 + 7 - Math.floor(index / 8)];
}

export class Editor {
  draft = BLANK;
  #earlier = [];
  #kinds = SIDES.flatMap((side) => STRENGTHS.map((strength) => ({ side, strength })));
  #held = this.#kinds[0];
  #board = new Board(byId("board"), (square) => this.#tap(square));
  #onChange;

  constructor(onChange) {
    this.#onChange = onChange;
    const on = (id, action) => byId(id).addEventListener("click", action);
    on("clear", () => this.replace({}));
    on("confirm", () => this.#change({ unsure: [] }));
    on("turn", () => this.#turn());
    on("undo", () => this.#undo());
    on("chooser-cancel", () => byId("chooser").close());
    byId("photo").addEventListener("error", () => {
      this.#show({ ...this.draft, photo: null }); // it has made room for newer ones
    });
  }

  /** Show a draft as the first, with nothing to undo. */
  load(draft) {
    this.#earlier = [];
    this.#show({ ...BLANK, ...draft });
  }

  replace(draft) {
    this.#change({ ...BLANK, ...draft });
  }

  /** The draft as the routes take it. */
  fields(toPlay) {
    const placed = SQUARES.filter((square) => this.draft.animals[square]).map((square) => ({
      square,
      ...this.draft.animals[square],
    }));
    const army = (side) =>
      placed
        .filter((each) => each.side === side)
        .map(({ strength, square }) => ` ${strength}${square}`)
        .join("");
    const toys = placed
      .filter(({ name, picture }) => name || picture)
      .map(({ square, name, picture }) => [square, { name, picture }]);
    return {
      position: placed.length ? `blue${army("blue")}; red${army("red")}; ${toPlay} to play` : "",
      toys: Object.fromEntries(toys),
    };
  }

  #change(changes) {
    this.#earlier.push(this.draft);
    this.#show({ ...this.draft, ...changes });
    this.#onChange();
  }

  #undo() {
    if (!this.#earlier.length) return;
    this.#show(this.#earlier.pop());
    this.#onChange();
  }

  #turn() {
    const { animals, unsure, turns } = this.draft;
    const entries = Object.entries(animals).map(([square, each]) => [turned(square), each]);
    this.#change({
      animals: Object.fromEntries(entries),
      unsure: unsure.map(turned),
      turns: (turns + 1) % 4,
    });
  }

  #show(draft) {
    this.draft = draft;
    const { animals, unsure, photo, turns } = draft;
    this.#board.show(animals, { unsure });
    this.#offer(Object.values(animals));
    byId("reading").hidden = !photo && !unsure.length;
    byId("photo").hidden = !photo;
    byId("photo").style.rotate = `${turns * 90}deg`;
    const source = photo && `/api/photos/${encodeURIComponent(photo)}`;
    if (source && byId("photo").getAttribute("src") !== source) byId("photo").src = source;
    byId("doubts").classList.toggle("warn", unsure.length > 0);
    byId("doubts").textContent = unsure.length
      ? msg("I am not sure of {squares}. Tap each “?”.", { squares: listed(unsure) })
      : msg("Compare the board with your photo.");
    byId("confirm").setAttribute("aria-disabled", !unsure.length);
    byId("undo").setAttribute("aria-disabled", !this.#earlier.length);
  }

  /** The palette only grows, so a toy that was lifted can be put down again. */
  #offer(animals) {
    for (const animal of animals) {
      if (!this.#kinds.some((kind) => isSameAnimal(kind, animal))) this.#kinds.push(animal);
    }
    const offered = byId("palette").elements.length;
    byId("palette").append(...this.#kinds.slice(offered).map((animal) => this.#swatch(animal)));
  }

  #tap(square) {
    if (this.draft.unsure.includes(square)) this.#askWhoIsOn(square);
    else
      this.#put(square, isSameAnimal(this.draft.animals[square], this.#held) ? null : this.#held);
  }

  #put(square, animal) {
    const { [square]: _, ...others } = this.draft.animals;
    this.#change({
      animals: animal ? { ...others, [square]: animal } : others,
      unsure: this.draft.unsure.filter((each) => each !== square),
    });
  }

  #askWhoIsOn(square) {
    const choose = (animal) => () => {
      byId("chooser").close();
      this.#put(square, animal);
    };
    const candidate = (animal) => {
      const attributes = { type: "button", "aria-label": animalLabel(animal) };
      return html("button", { ...attributes, onclick: choose(animal) }, animalPicture(animal));
    };
    byId("chooser-title").textContent = msg("Who stands on {square}?", { square });
    byId("close-up").replaceChildren(this.draft.photo ? closeUp(square) : "");
    byId("candidates").replaceChildren(...this.#kinds.map(candidate));
    byId("nobody").onclick = choose(null);
    byId("chooser").showModal();
  }

  #swatch(animal) {
    const radio = html("input", {
      type: "radio",
      name: "held",
      "aria-label": animalLabel(animal),
      checked: animal === this.#held && "",
      onchange: () => {
        this.#held = animal;
      },
    });
    return html("label", {}, radio, animalPicture(animal));
  }
}

/** The photo, placed so that its frame shows one square. */
function closeUp(square) {
  const [picture, index] = [byId("photo").cloneNode(), SQUARES.indexOf(square)];
  picture.removeAttribute("id");
  picture.style.translate = `${(index % 8) * -12.5}% ${Math.floor(index / 8) * -12.5}%`;
  return picture;
}
