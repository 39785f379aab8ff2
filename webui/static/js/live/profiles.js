// The calibration card: making, choosing and forgetting profiles.

import { api } from "../api.js";
import { byId, html, toast } from "../dom.js";

/** `send(route, body, method)` changes the live game, and tells whether that worked. */
export function offerProfiles(send, inUse) {
  const choice = byId("profile");

  async function list(selected = inUse()) {
    const { profiles } = await api("/api/live/profiles").catch(() => ({ profiles: [] }));
    const options = profiles.map((name) => html("option", { value: name }, name));
    choice.replaceChildren(html("option", { value: "" }, "No profile"), ...options);
    choice.value = selected ?? "";
    byId("profile-choice").hidden = !profiles.length;
    byId("forget").disabled = !choice.value;
    if (choice.value) byId("profile-name").value = choice.value;
  }

  byId("calibration").addEventListener("toggle", () => list());
  byId("calibrate").addEventListener("submit", async (event) => {
    event.preventDefault();
    if (!(await send("profiles", { name: byId("profile-name").value }))) return;
    toast(`Remembered as “${inUse()}”.`);
    await list();
  });
  choice.addEventListener("change", async () => {
    const name = choice.value || null;
    await send("profile", { name }, "PUT");
    await list(name); // a damaged one stays chosen, so that it can be forgotten
  });
  byId("forget").addEventListener("click", async () => {
    if (!confirm(`Forget “${choice.value}”?`)) return;
    await send("profiles", { name: choice.value }, "DELETE");
    await list();
  });
}
