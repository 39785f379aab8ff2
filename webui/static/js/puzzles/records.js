// The player's best counts, and clearing them.

import { api } from "../api.js";
import { byId, html, icon, toast } from "../dom.js";
import { counted, msg } from "../words.js";

export async function showRecords(onCleared) {
  const clearing = (route, question) => () =>
    confirm(question) &&
    api(route, null, { method: "DELETE" }).then(onCleared, ({ message }) => toast(message));
  const item = ({ name, title, best_moves: best }) => {
    const label = msg("Clear this record: {title}", { title });
    const onclick = clearing(`/api/records/${name}`, msg("Clear this record? {title}", { title }));
    const button = { type: "button", class: "icon-only quiet", "aria-label": label, onclick };
    const text = counted("{title}: {count} move", "{title}: {count} moves", best, { title });
    return html("li", { class: "heading-row" }, text, html("button", button, icon("trash")));
  };
  const { records } = await api("/api/records");
  byId("records").hidden = !records.length;
  byId("record-list").replaceChildren(...records.map(item));
  byId("clear-records").onclick = clearing("/api/records", msg("Clear all your records?"));
}
