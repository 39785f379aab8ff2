// The camera's picture, with the reading and the advice drawn over it in its perspective.

import { fetchPhoto } from "../api.js";
import { html, svg } from "../dom.js";
import { drawMarks, ring } from "../marks.js";
import { throughCentres } from "../perspective.js";
import { poll } from "./poll.js";

const FRAME_MS = 150;

export class Preview {
  #container;
  #canvas = html("canvas");
  #marks = svg("svg", { class: "overlay" });

  constructor(container) {
    this.#container = container;
    container.append(this.#canvas, this.#marks);
    const freeze = () => container.classList.add("frozen");
    poll(FRAME_MS, (signal) => this.#refresh(signal), freeze);
  }

  /** Without a scene, the bare picture. */
  mark(scene, seen) {
    if (!scene) return this.#marks.replaceChildren();
    const project = throughCentres(scene.board, seen);
    const pieces = scene.board.cells.filter(({ name }) => scene.pieces.includes(name));
    this.#marks.setAttribute("viewBox", `-0.5 -0.5 ${seen.size.join(" ")}`);
    this.#marks.replaceChildren(
      ...pieces.map((cell) => ring(cell, 0.36, project, "seen-piece")),
      ...drawMarks(scene, project),
    );
  }

  set blocked(blocked) {
    this.#container.classList.toggle("blocked", blocked);
  }

  async #refresh(signal) {
    const frame = await createImageBitmap(await fetchPhoto("/api/camera/preview.jpg", { signal }));
    Object.assign(this.#canvas, { width: frame.width, height: frame.height });
    this.#canvas.getContext("2d").drawImage(frame, 0, 0);
    frame.close();
    this.#container.classList.remove("frozen");
  }
}
