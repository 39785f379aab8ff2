// One game as the server has it. Changes go out one at a time, each naming the revision it saw.

import { ApiError, api, pause } from "../api.js";
import { toast } from "../dom.js";
import { msg } from "../words.js";

const FIRST_POLL_MS = 40;
const SLOWEST_POLL_MS = 300;
const PATIENCE_MS = 400;

export class Session {
  /** The advice for this very position: null until it comes, then perhaps still `working`. */
  advice = null;
  /** The progress of a search for a solution. */
  searching = null;
  game;
  #overdue = new Set(); // requests that should have been answered by now
  #queue = Promise.resolve();
  #polling = new AbortController();
  #changing = new AbortController();
  #asked = false;
  #query = "";
  #onChange;

  constructor(game, onChange) {
    this.#onChange = onChange;
    this.game = game;
  }

  get path() {
    return `/api/games/${this.game.id}`;
  }

  /** Whether what is on the screen may be out of date, because an answer is late. */
  get waiting() {
    return this.#overdue.size > 0;
  }

  /** Run `task` after those before it. If it is refused, say why and catch up. */
  enqueue(task) {
    this.#queue = this.#queue.then(task).catch(async (error) => {
      if (error.name === "AbortError") return;
      if (!(error instanceof ApiError)) return reportError(error);
      toast(error.message);
      this.accept(await this.#latest());
    });
    return this.#queue;
  }

  /** Only for use inside a queued task. */
  async send(change, { method = "PATCH", route = "" } = {}) {
    const body = { ...change, revision: this.game.revision };
    this.accept(await this.#ask(route, body, { method, signal: this.#changing.signal }));
  }

  change(change, options) {
    return this.enqueue(() => this.send(change, options));
  }

  /** Catch up with another device. */
  refresh({ always = false } = {}) {
    return this.enqueue(async () => {
      const latest = await this.#latest();
      const isNews = latest.revision !== this.game.revision || this.advice?.failure;
      if (always || isNews) this.accept(latest);
    });
  }

  accept(game) {
    this.game = game;
    this.#forgetAdvice();
    this.#onChange();
  }

  /** Which advice is wanted: the query of its route, or null for none. */
  prefer(query) {
    if (query !== this.#query && !this.searching) this.#forgetAdvice();
    this.#query = query;
  }

  /** Fetch advice, unless that is under way. For a solved game that is its fewest moves. */
  async wantAdvice() {
    if (this.#asked) return;
    this.#asked = true;
    const { signal } = this.#polling;
    const { finish, par, at, guessed, edited } = this.game;
    const show = (advice) => {
      this.advice = advice;
      this.#onChange();
    };
    try {
      if (finish.solved) {
        if (par || !at || guessed || edited) return;
        show(await this.#poll("/fewest-moves", null, signal, () => {}));
      } else if (this.#query !== null) {
        show(await this.#poll(`/advice${this.#query}`, null, signal, show));
      }
    } catch (error) {
      if (!signal.aborted) show({ failure: error.message });
    }
  }

  /** The search does not hold up the queue: any other change simply ends it. */
  async showSolution(shortest) {
    await this.#queue;
    this.#restartPolling();
    const { signal } = this.#polling;
    this.#asked = true;
    try {
      const body = { shortest, traditional: !shortest, revision: this.game.revision };
      const game = await this.#poll("/solution", body, signal, ({ working }) => {
        this.searching = working;
        this.#onChange();
      });
      if (shortest && game.shown !== "shortest") toast(msg("This is the shortest found in time."));
      this.accept(game);
    } catch (error) {
      if (!signal.aborted) this.enqueue(() => Promise.reject(error));
    }
  }

  stopSearching() {
    this.accept(this.game);
  }

  stopWaiting() {
    this.#changing.abort();
    this.#changing = new AbortController();
    this.#forgetAdvice();
    this.#asked = true;
    this.advice = { failure: msg("You stopped waiting.") };
    this.#onChange();
  }

  close() {
    this.#onChange = () => {};
    this.#polling.abort();
  }

  #latest() {
    return this.#ask("", null, { signal: this.#changing.signal }).catch(() => this.game);
  }

  async #ask(route, body, options) {
    const timer = setTimeout(() => {
      this.#overdue.add(timer);
      this.#onChange();
    }, PATIENCE_MS);
    try {
      return await api(this.path + route, body, options);
    } finally {
      clearTimeout(timer);
      if (this.#overdue.delete(timer)) setTimeout(() => this.#onChange());
    }
  }

  async #poll(route, body, signal, onProgress) {
    for (let delay = FIRST_POLL_MS; ; delay = Math.min(SLOWEST_POLL_MS, delay * 1.3)) {
      const answer = await this.#ask(route, body, { signal });
      signal.throwIfAborted();
      if (!body && answer.revision > this.game.revision) {
        await this.refresh(); // the answer is about a position that another device made
        signal.throwIfAborted();
      }
      if (!answer.working) return answer;
      onProgress(answer);
      await pause(delay);
    }
  }

  #forgetAdvice() {
    this.advice = null;
    this.searching = null;
    this.#restartPolling();
  }

  #restartPolling() {
    this.#polling.abort();
    this.#polling = new AbortController();
    this.#asked = false;
  }
}
