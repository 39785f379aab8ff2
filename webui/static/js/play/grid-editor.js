// Placing the grid by hand: four handles on the photo, and a key that shows their cells.

import { thumbnail } from "../board.js";
import { byId, html, svg } from "../dom.js";
import { ring } from "../marks.js";
import { boardPerspective } from "../perspective.js";
import { msg } from "../words.js";
import { placePhoto } from "./photo-view.js";

const NUMBERS = "1234";
const FIRST_GUESS_SHARE = 0.7; // of the photo's shorter side
const KEY_STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export class GridEditor {
  board = null;
  #points = []; // where the handles are, in the photo's pixels
  #photo;
  #container = byId("rescue-photo");
  #image = svg("image");
  #grid = svg("g", { class: "overlay" });
  #root = svg("svg", { role: "img", "aria-label": msg("Your photo") }, this.#image, this.#grid);
  #handles = [...NUMBERS].map((number, index) => this.#handle(number, index));

  constructor() {
    this.#container.append(this.#root, ...this.#handles);
    new ResizeObserver(() => this.#draw()).observe(this.#container);
  }

  /** Show a photo, with no grid yet. */
  showPhoto(photo) {
    this.#photo = photo;
    this.board = null;
    placePhoto(this.#image, photo);
    this.#root.setAttribute("viewBox", `0 0 ${photo.size.join(" ")}`);
    this.#draw();
  }

  /** Start from a grid's `corners`, or else from the middle of the photo. */
  placeGrid(board, corners) {
    const { diagram, corner_cells } = board;
    const project = corners
      ? boardPerspective(diagram, corner_cells, corners)
      : firstGuess(diagram, this.#photo.size);
    this.board = board;
    this.#points = pointsOf(handleCells(board), diagram, project);
    byId("grid-key").replaceChildren(key(board));
    this.#draw();
  }

  /** The grid as the server takes it. */
  get corners() {
    return pointsOf(this.board.corner_cells, this.board.diagram, this.#perspective());
  }

  #perspective() {
    return boardPerspective(this.board.diagram, handleCells(this.board), this.#points);
  }

  #handle(number, index) {
    let grip;
    const onPhoto = ({ clientX, clientY }) =>
      new DOMPoint(clientX, clientY).matrixTransform(this.#root.getScreenCTM().inverse());
    const handle = html(
      "button",
      {
        type: "button",
        class: "handle",
        "aria-label": msg("Handle {number}. Arrow keys move it.", { number }),
        // The handle keeps its distance from the finger, so the finger need not hide the cell.
        onpointerdown: (event) => {
          const { x, y } = onPhoto(event);
          grip = [this.#points[index][0] - x, this.#points[index][1] - y];
          handle.setPointerCapture(event.pointerId);
        },
        onpointermove: (event) => {
          if (!handle.hasPointerCapture(event.pointerId)) return;
          const { x, y } = onPhoto(event);
          this.#move(index, x + grip[0], y + grip[1]);
        },
        onkeydown: (event) => {
          if (!(event.key in KEY_STEPS)) return;
          event.preventDefault();
          const stride = Math.max(...this.#photo.size) / (event.shiftKey ? 40 : 200);
          const [[x, y], [dx, dy]] = [this.#points[index], KEY_STEPS[event.key]];
          this.#move(index, x + dx * stride, y + dy * stride);
        },
      },
      html("span", {}, number),
    );
    return handle;
  }

  #move(index, ...point) {
    const { size } = this.#photo;
    this.#points[index] = point.map((value, axis) => Math.min(size[axis], Math.max(0, value)));
    this.#draw();
  }

  #draw() {
    for (const handle of this.#handles) handle.hidden = !this.board;
    this.#grid.replaceChildren();
    const toScreen = this.#root.getScreenCTM();
    if (!this.board || !toScreen) return;
    const project = this.#perspective();
    for (const cell of this.board.diagram.cells) {
      if (!project(cell.x, cell.y).every(Number.isFinite)) continue;
      this.#grid.append(ring(cell, 0.2, project, "shade"), ring(cell, 0.2, project, "seen-piece"));
    }
    const frame = this.#container.getBoundingClientRect();
    this.#handles.forEach(({ style }, index) => {
      const { x, y } = new DOMPoint(...this.#points[index]).matrixTransform(toScreen);
      style.left = `${x - frame.left}px`;
      style.top = `${y - frame.top}px`;
    });
  }
}

/** One on each arm of a square board: fingers have room, and a slip moves no cell far. */
function handleCells({ name, diagram: { cells }, corner_cells }) {
  if (name === "triangle") return corner_cells;
  const [first, last] = [cells[0].x, cells.at(-1).y];
  const spots = [
    [first, 0],
    [last, first],
    [last - first, last],
    [0, last - first],
  ];
  return spots.map(([x, y]) => cells.findIndex((cell) => cell.x === x && cell.y === y));
}

const pointsOf = (indices, { cells }, project) =>
  indices.map((index) => project(cells[index].x, cells[index].y));

function firstGuess({ cells }, [width, height]) {
  const [xs, ys] = [cells.map(({ x }) => x), cells.map(({ y }) => y)];
  const middle = (values) => (Math.min(...values) + Math.max(...values)) / 2;
  const scale = (FIRST_GUESS_SHARE * Math.min(width, height)) / (Math.max(...xs) - Math.min(...xs));
  return (x, y) => [width / 2 + scale * (x - middle(xs)), height / 2 + scale * (y - middle(ys))];
}

function key(board) {
  const { diagram } = board;
  const picture = thumbnail({ board: diagram, pieces: [] });
  handleCells(board).forEach((cellIndex, index) => {
    const { x, y } = diagram.cells[cellIndex];
    picture.firstChild.append(
      svg("circle", { class: "corner", cx: x, cy: y, r: 0.5 }),
      svg("text", { transform: `translate(${x} ${y}) scale(0.01)`, y: 25 }, NUMBERS[index]),
    );
  });
  return picture;
}
