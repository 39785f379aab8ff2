// The diagram of a solitaire board, which a finger, the keyboard and a screen reader can all play.
//
// It draws a scene: { board: { name, cells: [{ name, x, y }] }, pieces: [cell], goals: [cell],
// shaded: { cells, kind }, marks: { cell: kind }, arrows: [{ path: [from, to], kind }] },
// where a cell is its name.

import { html, svg, wantsMotion } from "./dom.js";
import { drawMarks } from "./marks.js";
import { msg, msgIn } from "./words.js";

const MARGIN = 0.64;
const PIECE_RADIUS = 0.37;
const JUMP_MS = 260;
const DIRECTIONS = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};
const SPOKEN_MARKS = {
  unsure: msg("doubtful"),
  add: msg("add a piece"),
  remove: msg("take it off"),
  selected: msg("selected"),
  target: msg("can land here"),
  mover: msg("move this one"),
  stranded: msg("out of reach"),
  catalyst: msg("ringed"),
  "catalyst-gap": msg("ringed"),
};

const flat = (x, y) => [x, y];

export class BoardDiagram {
  #container;
  #onTap;
  #board;
  #cells = new Map();
  #overlay;

  /** Without `onTap(cell)` the diagram is a picture. */
  constructor(container, { onTap } = {}) {
    this.#container = container;
    this.#onTap = onTap;
  }

  show(scene) {
    if (JSON.stringify(scene.board) !== JSON.stringify(this.#board)) this.#build(scene.board);
    for (const [name, { element }] of this.#cells) {
      const occupied = scene.pieces.includes(name);
      element.classList.toggle("occupied", occupied);
      const isShaded = Boolean(scene.shaded?.cells.includes(name));
      element.classList.toggle("in-block", isShaded && scene.shaded.kind === "block");
      const isGoal = Boolean(scene.goals?.includes(name));
      element.classList.toggle("goal", isGoal);
      if (this.#onTap) {
        const spoken = [
          name,
          occupied ? msgIn("on a cell", "piece") : msgIn("a cell", "empty"),
          isGoal && msgIn("a cell", "goal"),
          isShaded && msg("shaded"),
          SPOKEN_MARKS[scene.marks?.[name]],
        ];
        element.setAttribute("aria-label", spoken.filter(Boolean).join(", "));
      }
    }
    if (!this.#onTap) {
      const label = msg("Board. Pieces: {cells}", { cells: scene.pieces.join(", ") });
      this.#container.firstChild.setAttribute("aria-label", label);
    }
    this.#overlay.replaceChildren(...drawMarks(scene, flat));
  }

  /** After `show`: let a piece be seen to travel along `jumps`, each [from, over, to]. */
  animate(jumps, { backwards = false } = {}) {
    const root = this.#container.firstChild;
    for (const running of root.getAnimations({ subtree: true })) {
      if (!(running instanceof CSSAnimation)) running.finish();
    }
    if (!wantsMotion() || !jumps.length) return 0;
    const duration = JUMP_MS * jumps.length;
    const timing = { duration, direction: backwards ? "reverse" : "normal" };
    const path = [jumps[0][0], ...jumps.map((jump) => jump[2])];
    const ghost = (name, frames) => {
      const { x, y } = this.#cells.get(name);
      const piece = svg("circle", { class: "ghost", cx: x, cy: y, r: PIECE_RADIUS });
      root.append(piece);
      piece.animate(frames, timing).onfinish = () => piece.remove();
    };
    const hide = (element) => element.animate({ opacity: [0, 0] }, timing);

    jumps.forEach(([, over], index) => {
      const offset = [0, (index + 0.5) / jumps.length, (index + 1) / jumps.length, 1];
      ghost(over, { opacity: [1, 1, 0, 0], offset });
      hide(this.#cells.get(over).element.querySelector(".piece"));
    });
    const origin = this.#cells.get(path[0]);
    const stops = path.map((name) => this.#cells.get(name));
    const shift = ({ x, y }) => `translate(${x - origin.x}px, ${y - origin.y}px)`;
    ghost(
      path[0],
      stops.map((stop) => ({ transform: shift(stop), easing: "ease-in-out" })),
    );
    hide(stops.at(backwards ? 0 : -1).element.querySelector(".piece"));
    hide(this.#overlay);
    return duration;
  }

  #build(board) {
    this.#board = board;
    this.#cells = new Map(
      board.cells.map((cell) => [cell.name, { ...cell, element: this.#cellElement(cell) }]),
    );
    this.#overlay = svg("g", { class: "overlay", "aria-hidden": "true" });
    const elements = [...this.#cells.values()].map(({ element }) => element);
    const root = svg(
      "svg",
      {
        class: "diagram",
        viewBox: viewBox(board),
        role: this.#onTap ? "group" : "img",
        "aria-label": msg("Board. Arrow keys move between cells, Enter picks one."),
      },
      plate(board),
      elements,
      this.#overlay,
      svg("g", { class: "in-hand" }, svg("circle", { r: PIECE_RADIUS })),
    );
    if (this.#onTap) elements[Math.floor(elements.length / 2)].setAttribute("tabindex", 0);
    this.#container.replaceChildren(root);
  }

  #cellElement(cell) {
    const control = this.#onTap && {
      role: "button",
      tabindex: -1,
      onclick: () => this.#onTap(cell.name),
      onkeydown: (event) => this.#onKey(event, cell),
    };
    return svg(
      "g",
      {
        class: "cell",
        "data-cell": cell.name,
        transform: `translate(${cell.x} ${cell.y})`,
        ...control,
      },
      svg("rect", { class: "reach", x: -0.5, y: -0.5, width: 1, height: 1, rx: 0.2 }),
      svg("circle", { class: "goal-ring", r: 0.46 }),
      svg("circle", { class: "hole", r: 0.29 }),
      svg("circle", { class: "piece", r: PIECE_RADIUS }),
      // Drawn large and scaled down, because browsers round tiny font sizes up.
      svg("text", { transform: "scale(0.01)", y: 9.5, "aria-hidden": "true" }, cell.name),
    );
  }

  #onKey(event, cell) {
    if (event.key === "Enter" || event.key === " ") this.#onTap(cell.name);
    else if (event.key in DIRECTIONS) this.#focusNext(cell, DIRECTIONS[event.key]);
    else return;
    event.preventDefault();
    event.stopPropagation();
  }

  /** Focus the nearest cell that way, keeping to the row or column where there is one. */
  #focusNext(from, [dx, dy]) {
    const ahead = ({ x, y }) => (x - from.x) * dx + (y - from.y) * dy;
    const aside = ({ x, y }) => Math.abs((x - from.x) * dy - (y - from.y) * dx);
    const distance = (cell) => ahead(cell) + 3 * aside(cell);
    const [next] = [...this.#cells.values()]
      .filter((cell) => ahead(cell) > 0.1)
      .sort((one, other) => distance(one) - distance(other));
    if (!next) return;
    for (const cell of this.#cells.values()) {
      cell.element.setAttribute("tabindex", cell === next ? 0 : -1);
    }
    next.element.focus();
  }
}

/** A small picture of a position, for galleries. */
export function thumbnail({ board, pieces, goal }) {
  const dots = board.cells.map(({ name, x, y }) => {
    const occupied = pieces.includes(name);
    return svg("circle", {
      class: `${occupied ? "ghost" : "hole"}${name === goal ? " goal" : ""}`,
      cx: x,
      cy: y,
      r: occupied ? 0.38 : 0.2,
    });
  });
  const picture = svg("svg", { class: "diagram", viewBox: viewBox(board) }, plate(board), dots);
  return html("span", { class: "thumbnail", "aria-hidden": "true" }, picture);
}

function viewBox({ cells }) {
  const [xs, ys] = [cells.map(({ x }) => x), cells.map(({ y }) => y)];
  const [left, top] = [Math.min(...xs) - MARGIN, Math.min(...ys) - MARGIN];
  return [left, top, Math.max(...xs) + MARGIN - left, Math.max(...ys) + MARGIN - top].join(" ");
}

/** The board itself: a fat, round stroke between all neighbours gives any shape its outline. */
function plate({ cells }) {
  const links = cells.flatMap((one, index) =>
    cells
      .slice(index)
      .filter((other) => Math.hypot(one.x - other.x, one.y - other.y) < 1.01)
      .map((other) => `M${one.x} ${one.y}L${other.x} ${other.y}`),
  );
  const d = links.join("");
  return ["edge", "plate", "ruling"].map((name) => svg("path", { class: name, d }));
}
