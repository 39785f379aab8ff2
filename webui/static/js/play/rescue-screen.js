// When a photo was not read, or was read askew: why, and the ways on from there.

import { byId, checkRadio, icon } from "../dom.js";
import { GridEditor } from "./grid-editor.js";

export class RescueScreen {
  #editor = new GridEditor();
  #boards;
  #photo;
  #failure;

  /** `onGrid(fields, onRefusal)` reads the photo again; `onLeave()` goes back. */
  constructor(boards, { onGrid, onLeave }) {
    this.#boards = boards;
    byId("place-grid").addEventListener("click", () => this.#place("english"));
    byId("grid-board").addEventListener("change", ({ target }) => this.#place(target.value));
    byId("leave-rescue").addEventListener("click", onLeave);
    byId("cancel-grid").addEventListener("click", () =>
      this.#failure ? this.explain(this.#failure) : onLeave(),
    );
    byId("read-grid").addEventListener("click", () => {
      const { board, corners } = this.#editor;
      onGrid({ photo: this.#photo.id, board: board.name, corners }, (why) => this.#refuse(why));
    });
  }

  explain(failure) {
    const { photo } = failure.answer;
    this.#failure = failure;
    this.#photo = photo;
    if (photo) this.#editor.showPhoto(photo);
    this.#say("bad", "warning", "That photo did not work", failure.message);
    this.#layOut({ placing: false });
  }

  adjust({ scan, board }) {
    this.#failure = null;
    this.#photo = scan.photo;
    this.#editor.showPhoto(scan.photo);
    this.#place(board, scan.corners);
  }

  async #place(name, corners) {
    const board = (await this.#boards()).find((board) => board.name === name);
    checkRadio(byId("grid-board"), name);
    this.#say("", "grid", "Place the grid", "Drag each handle onto the middle of its cell.");
    this.#layOut({ placing: true });
    this.#editor.placeGrid(board, corners);
  }

  #refuse({ code, message }) {
    const tangled = ["bad_corners", "bad_request"].includes(code);
    const advice = "Those handles outline no board. Place them as in the small picture.";
    this.#say("warn", "warning", "That grid did not work", tangled ? advice : message);
  }

  #say(tone, symbol, title, text) {
    byId("rescue-verdict").className = `verdict ${tone}`;
    byId("rescue-icon").replaceChildren(icon(symbol));
    byId("rescue-title").textContent = title;
    byId("rescue-text").textContent = text;
  }

  #layOut({ placing }) {
    byId("placing").hidden = byId("placing-bar").hidden = !placing;
    byId("ways-out").hidden = placing;
    byId("rescue-boards").hidden = byId("place-grid").hidden = !this.#photo;
    if (document.activeElement.closest("[hidden]")) byId("rescue-title").focus();
  }
}
