// The list of saved games: the latest few, and all the others on request.

import { api } from "../api.js";
import { byId, html, icon, toast } from "../dom.js";
import { counted, LANGUAGE, msg } from "../words.js";

const AT_FIRST = 3;
const AT_A_TIME = 12;
const OPPONENTS = {
  easy: msg("Easy computer"),
  medium: msg("Medium computer"),
  hard: msg("Hard computer"),
};
const WON = { red: msg("Red wins"), blue: msg("Blue wins") };
const TO_PLAY = { red: msg("Red to play"), blue: msg("Blue to play") };

let wanted = AT_FIRST;

export async function listGames() {
  try {
    const games = [];
    let more = true;
    for (let page = 1; more && games.length < wanted; page++) {
      const answer = await api(`/api/animals/games?page=${page}`);
      games.push(...answer.games);
      more = answer.more;
    }
    byId("saved").hidden = !games.length;
    byId("older").hidden = !more && games.length <= wanted;
    byId("games").replaceChildren(...games.slice(0, wanted).map(gameItem));
  } catch (error) {
    toast(error.message);
  }
}

async function forget(id) {
  if (!confirm(msg("Delete this game?"))) return;
  await api(`/api/animals/games/${id}`, null, { method: "DELETE" });
  toast(msg("Deleted the game."));
  await listGames();
}

function gameItem({ id, level, outcome, turns, to_play, updated }) {
  const title = OPPONENTS[level] ?? msg("Two players");
  const details = [
    new Date(updated * 1000).toLocaleDateString(LANGUAGE, { month: "short", day: "numeric" }),
    counted("{count} turn", "{count} turns", turns.length),
    outcome ? (WON[outcome.winner] ?? msg("A draw")) : TO_PLAY[to_play],
  ].join(" · ");
  const remove = {
    type: "button",
    class: "icon-only quiet",
    "aria-label": msg("Delete: {title}, {details}", { title, details }),
    onclick: () => forget(id).catch((error) => toast(error.message)),
  };
  const summary = html("span", { class: "muted" }, details);
  return html(
    "li",
    {},
    html("a", { href: `/animals/${id}` }, html("strong", {}, title), summary),
    html("button", remove, icon("trash")),
  );
}

byId("older").addEventListener("click", () => {
  wanted += AT_A_TIME;
  listGames();
});
