// Pasting moves from a book: what they do, and then seeing them on the board.

import { api } from "../api.js";
import { byId, html } from "../dom.js";
import { msg } from "../words.js";

const MOVES_NAMED = 3;

export class Pasting {
  #screen;

  /** `screen` has the `session`. */
  constructor(screen) {
    this.#screen = screen;
    byId("pasting-close").addEventListener("click", () => byId("pasting").close());
    byId("pasted").addEventListener("input", () => this.#show([]));
    byId("pasting-form").addEventListener("submit", (event) => {
      event.preventDefault();
      this.#check();
    });
  }

  open() {
    this.#show([]);
    byId("pasting").showModal();
  }

  async #check(numbering) {
    const moves = byId("pasted").value;
    let parts;
    try {
      const answer = await api(`${this.#screen.session.path}/check`, { moves, numbering });
      parts = answer.readings ? this.#question(answer.readings) : this.#outcome(answer);
    } catch ({ message }) {
      parts = [html("p", { class: "notice bad" }, message)];
    }
    if (moves === byId("pasted").value) this.#show(parts);
  }

  #question(readings) {
    const choice = ({ numbering, moves }) =>
      button(moves.slice(0, MOVES_NAMED).join(", "), () => this.#check(numbering), false);
    const question = msg("These moves can be read in two ways. How do they begin?");
    return [html("p", { class: "notice warn" }, question), ...readings.map(choice)];
  }

  #outcome({ solved, message, assumed, moves, mended, place }) {
    const field = solved || mended ? "show" : "moves";
    const list = mended ?? moves;
    const run = () => {
      byId("pasting").close();
      this.#screen.session.change({ place });
      this.#screen.session.change({ [field]: list.join(", ") });
      scrollTo(0, 0);
    };
    const label = mended
      ? msg("Show the mended moves")
      : solved
        ? msg("Show them")
        : msg("Play the legal moves");
    return [
      html("p", { class: `notice ${solved ? "good" : "warn"}` }, message),
      assumed && html("p", { class: "muted" }, assumed),
      list.length > 0 && button(label, run, true),
    ];
  }

  #show(parts) {
    byId("pasting-outcome").replaceChildren(...parts.filter(Boolean));
    byId("pasting-check").hidden = parts.length > 0;
  }
}

const button = (label, onclick, primary) =>
  html("button", { type: "button", class: primary && "primary", onclick }, label);
