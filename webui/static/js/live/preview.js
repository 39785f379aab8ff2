// The camera's picture, with the reading and the advice drawn over it in its perspective.

import { svg, whenChanged } from "../dom.js";
import { drawMarks, ring, targets } from "../marks.js";
import { throughCentres } from "../perspective.js";
import { poll } from "./poll.js";

const FRAME_MS = 150;

export class Preview {
  #container;
  #canvas;
  #onTap;
  #targets = svg("g");
  #drawing = svg("g", { class: "overlay" });
  #marks = svg("svg", { "aria-hidden": "true" }, this.#targets, this.#drawing);
  #video = null;
  #shown = "";

  constructor(container, onTap) {
    this.#onTap = onTap;
    this.#container = container;
    this.#canvas = container.querySelector("canvas");
    container.append(this.#marks);
    const freeze = () => container.classList.add("frozen");
    poll(FRAME_MS, (signal) => this.#refresh(signal), freeze);
  }

  /** This device's own picture, in place of the server's; or null. */
  set video(video) {
    if (video === this.#video) return;
    this.#video?.remove();
    this.#video = video;
    this.#canvas.hidden = Boolean(video);
    if (video) this.#marks.before(video);
  }

  /** Without a scene, the bare picture. */
  mark(scene, seen) {
    const project = scene && throughCentres(scene.board, seen);
    whenChanged(this.#targets, scene ? [scene.board, seen.centres] : null, () =>
      scene ? targets(scene.board, project, this.#onTap) : [],
    );
    if (!scene) return this.#drawing.replaceChildren();
    const pieces = scene.board.cells.filter(({ name }) => scene.pieces.includes(name));
    this.#marks.setAttribute("viewBox", `-0.5 -0.5 ${seen.size.join(" ")}`);
    this.#drawing.replaceChildren(
      ...pieces.map((cell) => ring(cell, 0.36, project, "seen-piece")),
      ...drawMarks(scene, project),
    );
  }

  set blocked(blocked) {
    this.#container.classList.toggle("blocked", blocked);
  }

  async #refresh(signal) {
    if (this.#video || this.#container.closest("[hidden]")) return;
    const headers = { "If-None-Match": this.#shown };
    const answer = await fetch("/api/camera/preview.jpg", { signal, headers });
    if (answer.status !== 304) {
      const frame = await createImageBitmap(await answer.blob()); // throws on a refusal
      Object.assign(this.#canvas, { width: frame.width, height: frame.height });
      this.#canvas.getContext("2d").drawImage(frame, 0, 0);
      frame.close();
      this.#shown = answer.headers.get("ETag");
    }
    this.#container.classList.remove("frozen");
  }
}
