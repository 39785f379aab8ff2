// The start: saved games to carry on, and the dialog for entering a position by hand.

import { api } from "../api.js";
import { BoardDiagram, thumbnail } from "../board.js";
import { byId, html, icon, plural, toast } from "../dom.js";

const GAMES_AT_FIRST = 3;
const EXAMPLE = "34 35 44 45 46 55 43 53 64 24 23 42 56 63".split(" ");
const ENDINGS = { solved: "Solved", elsewhere: "One piece left", stuck: "Stuck" };

export class HomeScreen {
  #boards;
  #listed = GAMES_AT_FIRST;

  /** `onPosition(fields, { correcting })` starts a game. */
  constructor(boards, { onPosition }) {
    this.#boards = boards;
    const dialog = byId("by-hand");
    const begin = async (position, options) => {
      try {
        await onPosition({ position }, options);
        dialog.close();
      } catch (error) {
        byId("typed-error").textContent = error.message;
        byId("typed-error").hidden = false;
      }
    };
    const offer = (choices) => {
      const tiles = choices.map((board) =>
        boardTile(board, () => begin(board.empty, { correcting: true })),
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
      begin(byId("typed-position").value);
    });
    byId("all-games").addEventListener("click", () => {
      this.#listed = Number.POSITIVE_INFINITY;
      this.show();
    });
  }

  async show() {
    try {
      const [{ games }, [english]] = await Promise.all([api("/api/games"), this.#boards()]);
      const scene = { board: english.diagram, pieces: EXAMPLE, arrows: [{ path: ["34", "54"] }] };
      new BoardDiagram(byId("hero-board")).show(scene);
      // A puzzle or link that was only looked at is nothing to carry on.
      const begun = games.filter(({ revision, from_photo }) => revision > 1 || from_photo);
      const items = begun.slice(0, this.#listed).map((game) => this.#item(game));
      byId("recent-games").replaceChildren(...items);
      byId("recent").hidden = !begun.length;
      byId("all-games").hidden = begun.length <= this.#listed;
    } catch (error) {
      toast(error.message);
    }
  }

  #item({ id, title, diagram, pieces, finish, updated }) {
    const when = new Date(updated * 1000).toLocaleString([], {
      dateStyle: "medium",
      timeStyle: "short",
    });
    const standing = ENDINGS[finish.state] ?? plural(pieces.length, "piece");
    const forget = async () => {
      if (!confirm(`Delete this game (${title}, ${when})?`)) return;
      await api(`/api/games/${id}`, null, { method: "DELETE" }).catch(({ message }) =>
        toast(message),
      );
      this.show();
    };
    return html(
      "li",
      { class: "card" },
      html(
        "a",
        { href: `/games/${id}` },
        thumbnail({ board: diagram, pieces }),
        html("b", {}, `${title} · ${standing}`),
        html("span", { class: "muted" }, when),
      ),
      html(
        "button",
        {
          type: "button",
          class: "icon-only quiet",
          "aria-label": `Delete ${title}`,
          onclick: forget,
        },
        icon("trash"),
      ),
    );
  }
}

function boardTile({ name, diagram }, onclick) {
  const picture = thumbnail({ board: diagram, pieces: [] });
  const title = name[0].toUpperCase() + name.slice(1);
  return html("button", { type: "button", class: "tile", onclick }, picture, title);
}
