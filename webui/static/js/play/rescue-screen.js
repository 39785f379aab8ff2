// When a photo was not read, or was read askew: why, and the ways on from there.

import { byId, checkRadio, icon } from "../dom.js";
import { msg } from "../words.js";
import { oneTapAtATime } from "./one-tap.js";

export class RescueScreen {
  #loading;
  #boards;
  #photo;

  /** `onPlace()` asks for the grid, and `onGrid(fields, onRefusal)` reads the photo again. */
  constructor(boards, { onPlace, onGrid }) {
    this.#boards = boards;
    byId("place-grid").addEventListener("click", onPlace);
    byId("grid-board").addEventListener("change", ({ target }) => this.#place(target.value));
    for (const id of ["leave-rescue", "cancel-grid"]) {
      oneTapAtATime(byId(id), () => history.back());
    }
    oneTapAtATime(byId("read-grid"), async () => {
      const { board, corners } = await this.#editor;
      const grid = { photo: this.#photo.id, board: board.name, corners };
      return onGrid(grid, (why) => this.#refuse(why));
    });
  }

  /** Fetched on first need, which for most players never comes. */
  get #editor() {
    this.#loading ??= import("./grid-editor.js").then(({ GridEditor }) => new GridEditor());
    return this.#loading;
  }

  explain({ photo, message }) {
    this.#photo = photo;
    if (photo) this.#editor.then((editor) => editor.showPhoto(photo));
    this.#say("bad", "warning", msg("That photo did not work"), message);
    this.#layOut({ placing: false });
  }

  placeGrid({ photo, board = "english", corners }) {
    this.#photo = photo;
    this.#editor.then((editor) => editor.showPhoto(photo));
    this.#place(board, corners);
  }

  async #place(name, corners) {
    const board = (await this.#boards()).find((board) => board.name === name);
    const editor = await this.#editor;
    checkRadio(byId("grid-board"), name);
    this.#say(
      "",
      "grid",
      msg("Place the grid"),
      msg("Drag each handle onto the middle of its cell."),
    );
    this.#layOut({ placing: true });
    editor.placeGrid(board, corners);
  }

  #refuse({ code, message }) {
    const tangled = ["bad_corners", "bad_request"].includes(code);
    const advice = msg("Those handles outline no board. Place them as in the small picture.");
    this.#say("warn", "warning", msg("That grid did not work"), tangled ? advice : message);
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
