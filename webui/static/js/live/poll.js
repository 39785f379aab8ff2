// Asking again and again. Short requests hold none of the server's threads, and each answer is the
// whole truth, so a page that slept has nothing to replay.

import { pause } from "../api.js";

const GIVE_UP_MS = 5000;

/** Run `step(signal)` for ever, `ms` apart, while the page can be seen. */
export async function poll(ms, step, onFailure = () => {}) {
  for (;;) {
    while (document.hidden) {
      await new Promise((wake) => {
        document.addEventListener("visibilitychange", wake, { once: true });
      });
    }
    // A request that began before the phone slept may never end.
    const giveUp = new AbortController();
    const timer = setTimeout(() => giveUp.abort(), GIVE_UP_MS);
    let rest = ms;
    try {
      await step(giveUp.signal);
    } catch (error) {
      onFailure(error);
      rest = Math.max(ms, 1000);
    }
    clearTimeout(timer);
    await pause(rest);
  }
}
