// A dialog about one picture. It opens by itself once, and stays shut if the player shuts it.

import { byId } from "../../dom.js";

export class Question {
  #dialog;
  #look;

  constructor(id) {
    this.#dialog = byId(id);
    byId(`${id}-close`).addEventListener("click", () => this.close());
  }

  /** A subclass has `draw(report, picture)`. */
  offer(report, picture) {
    if (report.look === this.#look) return;
    this.#look = report.look;
    this.draw(report, picture);
    this.open();
  }

  open() {
    if (!this.#dialog.open) this.#dialog.showModal();
  }

  close() {
    this.#dialog.close();
  }
}
