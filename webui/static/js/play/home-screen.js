// The start: saved games to carry on, and the dialog for entering a position by hand.

import { api } from "../api.js";
import { thumbnail } from "../board.js";
import { byId, html, icon, toast } from "../dom.js";
import { LANGUAGE, msg } from "../words.js";
import { standing } from "./history.js";

const GAMES_AT_FIRST = 3;
const WHOLE_GAME = /start\s*:|[?]game=/i;

export class HomeScreen {
  #pages = 0; // of the server's, once the first few are not enough

  /** `onPosition(fields, { correcting })` starts a game. */
  constructor(boards, { onPosition }) {
    const dialog = byId("by-hand");
    const begin = async (fields, options) => {
      try {
        await onPosition(fields, options);
        dialog.close();
      } catch (error) {
        byId("typed-error").textContent = error.message;
        byId("typed-error").hidden = false;
      }
    };
    const offer = (choices) => {
      const tiles = choices.map((board) =>
        boardTile(board, () => begin({ position: board.empty }, { correcting: true })),
      );
      byId("by-hand-boards").replaceChildren(...tiles);
      byId("typed-error").hidden = true;
      dialog.showModal();
    };
    for (const button of document.querySelectorAll("[data-by-hand]")) {
      button.addEventListener("click", () => boards().then(offer, ({ message }) => toast(message)));
    }
    byId("by-hand-close").addEventListener("click", () => dialog.close());
    byId("typed").addEventListener("submit", (event) => {
      event.preventDefault();
      const text = byId("typed-position").value;
      begin(WHOLE_GAME.test(text) ? { game: text } : { position: text });
    });
    byId("all-games").addEventListener("click", () => {
      this.#pages++;
      this.show();
    });
  }

  async show() {
    try {
      const asked = Array.from({ length: Math.max(1, this.#pages) }, (_, index) =>
        api(`/api/games?begun=true&page=${index + 1}`),
      );
      const [{ puzzles }, ...pages] = await Promise.all([api("/api/classics"), ...asked]);
      showNextClassic(puzzles);
      const items = pages.flatMap(({ games, unreadable }) => [
        ...games.map((game) => this.#item(game)),
        ...unreadable.map((id) => this.#unreadable(id)),
      ]);
      const shown = this.#pages ? items : items.slice(0, GAMES_AT_FIRST);
      byId("recent-games").replaceChildren(...shown);
      byId("recent").hidden = !items.length && !pages.at(-1).more;
      byId("all-games").hidden = shown.length === items.length && !pages.at(-1).more;
    } catch (error) {
      toast(error.message);
    }
  }

  #item({ id, title, diagram, pieces, finish, updated }) {
    const when = new Date(updated * 1000).toLocaleString(LANGUAGE, {
      dateStyle: "medium",
      timeStyle: "short",
    });
    return html(
      "li",
      { class: "card" },
      html(
        "a",
        { href: `/games/${id}` },
        thumbnail({ board: diagram, pieces }),
        html("b", {}, `${title} · ${standing(finish)}`),
        html("span", { class: "muted" }, when),
      ),
      this.#deleteButton(id, title, msg("Delete this game? {title}, {when}", { title, when })),
    );
  }

  #unreadable(id) {
    const title = msg("A game that cannot be opened");
    const button = this.#deleteButton(id, title, msg("Delete this game?"));
    return html("li", { class: "card" }, html("span", { class: "muted" }, title), button);
  }

  #deleteButton(id, title, question) {
    const onclick = async () => {
      if (!confirm(question)) return;
      await api(`/api/games/${id}`, null, { method: "DELETE" }).catch(({ message }) =>
        toast(message),
      );
      this.show();
    };
    const named = { class: "icon-only quiet", "aria-label": msg("Delete: {title}", { title }) };
    return html("button", { type: "button", ...named, onclick }, icon("trash"));
  }
}

function showNextClassic(classics) {
  const index = classics.findIndex(({ solved }) => !solved);
  const next = classics[index];
  byId("play-on-screen").href = next ? `/?position=${next.name}` : "/puzzles";
  if (index === 0) return;
  byId("next-classic").textContent = next
    ? msg("Puzzle {number} of {all}", { number: index + 1, all: classics.length })
    : msg("More puzzles");
}

function boardTile({ title, diagram }, onclick) {
  const picture = thumbnail({ board: diagram, pieces: [] });
  return html("button", { type: "button", class: "tile", onclick }, picture, title);
}
