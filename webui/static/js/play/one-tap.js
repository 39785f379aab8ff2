// A button in the bar often gives its place to another. The second half of a double tap must not
// press that one, so the bar takes no taps for a moment.

import { pause } from "../api.js";

const DOUBLE_TAP_MS = 450;
const LONGEST_WAIT_MS = 1500;

/** `action()` may return a promise, for the time when its result is on the screen. */
export function oneTapAtATime(button, action) {
  button.addEventListener("click", async () => {
    const { classList } = document.body;
    classList.add("just-tapped");
    const done = Promise.race([Promise.allSettled([action()]), pause(LONGEST_WAIT_MS)]);
    await Promise.all([done, pause(DOUBLE_TAP_MS)]);
    classList.remove("just-tapped");
  });
}
