// "Who is playing?": choosing, adding, renaming and removing a player.

import { api } from "./api.js";
import { byId, html, icon, toast } from "./dom.js";
import { counted, msg } from "./words.js";

let renamed = false;

async function open() {
  try {
    show(await api("/api/players"));
    byId("players").showModal();
  } catch ({ message }) {
    toast(message);
  }
}

/** Whatever is on the page belongs to the player, so another one gets it afresh. */
async function change(route, method, body) {
  try {
    const answer = await api(`/api/players${route}`, body, { method });
    renamed ||= method === "PATCH";
    const chosen = method === "PUT" || method === "POST";
    if (chosen || answer.current !== document.body.dataset.player) location.reload();
    else show(answer);
  } catch ({ message }) {
    Object.assign(byId("player-error"), { textContent: message, hidden: false });
  }
}

function show({ players, current }) {
  byId("player-error").hidden = true;
  const items = players.map((player, index) => item(player, player.id === current, index > 0));
  byId("player-list").replaceChildren(...items);
}

function item({ id, name: given, stars }, isCurrent, canBeRemoved) {
  const name = given ?? msg("Guest");
  const choose = () => change("/current", "PUT", { id });
  const rename = () => {
    const typed = prompt(msg("New name:"), given ?? "");
    if (typed !== null) change("", "PATCH", { id, name: typed });
  };
  const remove = () =>
    confirm(msg("Remove this player, with all their stars? {name}", { name })) &&
    change("", "DELETE", { id });
  return html(
    "li",
    {},
    html(
      "button",
      { type: "button", "aria-pressed": `${isCurrent}`, onclick: choose },
      html("bdi", {}, name),
      " ",
      html("small", {}, counted("{count} star", "{count} stars", stars)),
    ),
    tool("edit", msg("Rename: {name}", { name }), rename),
    canBeRemoved && tool("trash", msg("Remove: {name}", { name }), remove),
  );
}

function tool(symbol, label, onclick) {
  const named = { class: "icon-only quiet", "aria-label": label, title: label };
  return html("button", { type: "button", ...named, onclick }, icon(symbol));
}

for (const button of document.querySelectorAll("[data-players]")) button.onclick = open;
byId("players-close").addEventListener("click", () => byId("players").close());
byId("players").addEventListener("close", () => renamed && location.reload());
byId("new-player").addEventListener("submit", (event) => {
  event.preventDefault();
  change("", "POST", { name: byId("player-name").value });
});
