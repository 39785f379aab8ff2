// One game as the server has it. Changes go out one at a time, each naming the revision it saw.

import { ApiError, api, pause } from "../api.js";
import { toast } from "../dom.js";

const FIRST_POLL_MS = 40;
const SLOWEST_POLL_MS = 300;

export class Session {
  /** The advice for this very position: null until it comes, then perhaps still `working`. */
  advice = null;
  /** The progress of a search for a solution. */
  searching = null;
  #saved;
  #wantedAt = null;
  #queue = Promise.resolve();
  #polling = new AbortController();
  #asked = false;
  #onChange;

  constructor(game, onChange) {
    this.#onChange = onChange;
    this.#saved = game;
  }

  /** The game, with any step that is still on its way already taken. */
  get game() {
    return this.#wantedAt === null ? this.#saved : preview(this.#saved, this.#wantedAt);
  }

  get path() {
    return `/api/games/${this.#saved.id}`;
  }

  /** Run `task` after those before it. If it is refused, say why and catch up. */
  enqueue(task) {
    this.#queue = this.#queue.then(task).catch(async (error) => {
      if (!(error instanceof ApiError)) return reportError(error);
      toast(error.message);
      const latest = await api(this.path).catch(() => this.#saved);
      this.#wantedAt = null;
      this.accept(latest);
    });
    return this.#queue;
  }

  /** Only for use inside a queued task. */
  async send(change, { method = "PATCH", route = "" } = {}) {
    const body = { ...change, revision: this.#saved.revision };
    this.accept(await api(this.path + route, body, { method }));
  }

  change(change, options) {
    return this.enqueue(() => this.send(change, options));
  }

  goTo(at) {
    this.#wantedAt = at;
    this.#forgetAdvice();
    this.#onChange();
    return this.enqueue(() => this.#wantedAt === at && this.send({ at }));
  }

  /** Catch up with another device. */
  refresh() {
    return this.enqueue(async () => {
      const latest = await api(this.path).catch(() => this.#saved);
      if (latest.revision !== this.#saved.revision || this.advice?.failure) this.accept(latest);
    });
  }

  accept(game) {
    this.#saved = game;
    if (game.at === this.#wantedAt) this.#wantedAt = null;
    this.#forgetAdvice();
    this.#onChange();
  }

  /** Fetch advice, unless that is under way. For a solved game that is its fewest moves. */
  async wantAdvice() {
    if (this.#asked || this.#wantedAt !== null) return;
    this.#asked = true;
    const { signal } = this.#polling;
    const { finish, fewest_moves, at } = this.#saved;
    const show = (advice) => {
      this.advice = advice;
      this.#onChange();
    };
    try {
      if (finish.solved) {
        if (fewest_moves || !at) return;
        show(await this.#poll("/fewest-moves", null, signal, () => {}));
      } else {
        show(await this.#poll("/advice", null, signal, show));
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
      const body = { shortest, revision: this.#saved.revision };
      const game = await this.#poll("/solution", body, signal, ({ working }) => {
        this.searching = working;
        this.#onChange();
      });
      if (shortest && game.shown !== "shortest") toast("This is the shortest found in time.");
      this.accept(game);
    } catch (error) {
      if (!signal.aborted) this.enqueue(() => Promise.reject(error));
    }
  }

  stopSearching() {
    this.accept(this.#saved);
  }

  close() {
    this.#onChange = () => {};
    this.#polling.abort();
  }

  async #poll(route, body, signal, onProgress) {
    for (let delay = FIRST_POLL_MS; ; delay = Math.min(SLOWEST_POLL_MS, delay * 1.3)) {
      const answer = await api(this.path + route, body, { signal });
      signal.throwIfAborted();
      if (!body && answer.revision > this.#saved.revision) {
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

function preview(game, at) {
  const pieces = new Set(game.start);
  for (const [from, over, to] of game.line.slice(0, at)) {
    pieces.delete(from);
    pieces.delete(over);
    pieces.add(to);
  }
  const scan = game.scan && { ...game.scan, current: false, news: null };
  return { ...game, at, scan, pieces: [...pieces], legal: [], finish: null };
}
