// The calibration card: making, choosing and forgetting profiles.

import { api } from "../api.js";
import { byId, html, toast, whenChanged } from "../dom.js";
import { msg } from "../words.js";
import { poll } from "./poll.js";

const LIST_MS = 2000;

/** `send(route, body, options)` changes the live game, and tells whether that worked. */
export function offerProfiles(send, inUse, complain) {
  const choice = byId("profile");
  let drawn;

  /** Another device, or the command line, may change the list and the choice at any time. */
  async function list(signal) {
    const { profiles } = await api("/api/live/profiles", null, { signal });
    whenChanged(choice, profiles, () => [
      html("option", { value: "" }, msg("No remembered board")),
      ...profiles.map((name) => html("option", { value: name }, name)),
    ]);
    byId("profile-choice").hidden = !profiles.length;
    const key = JSON.stringify([profiles, inUse()]);
    if (key !== drawn) select(inUse());
    drawn = key;
  }

  function select(name) {
    choice.value = name ?? "";
    byId("forget").disabled = !choice.value;
    if (choice.value) byId("profile-name").value = choice.value;
  }

  const refresh = () => list().catch(() => {}); // the verdict says when the server is gone

  async function calibrate(name) {
    const onRefusal = (error) => {
      if (error.code !== "other_set_up") return complain(error);
      const question = `${error.message} ${msg("Replace it? To keep both, cancel and choose another name.")}`;
      return confirm(question) && send("profiles", { name, replace: true });
    };
    if (await send("profiles", { name }, { onRefusal }))
      toast(msg("Remembered as “{name}”.", { name: inUse() }));
    await refresh();
  }

  poll(LIST_MS, (signal) => byId("calibration").open && list(signal));
  byId("calibration").addEventListener("toggle", refresh);
  byId("calibrate").addEventListener("submit", async (event) => {
    event.preventDefault();
    const button = event.target.querySelector("button");
    button.disabled = true;
    await calibrate(byId("profile-name").value);
    button.disabled = false;
  });
  choice.addEventListener("change", async () => {
    const name = choice.value || null;
    await send("profile", { name }, { method: "PUT" });
    select(name); // a damaged one stays chosen, so that it can be forgotten
  });
  byId("forget").addEventListener("click", async () => {
    if (!confirm(msg("Forget “{name}”?", { name: choice.value }))) return;
    await send("profiles", { name: choice.value }, { method: "DELETE" });
    await refresh();
  });
}
