// The game on this page, as the server last gave it. Whoever draws it listens for "change".

import { api, pause } from "../api.js";
import { byId, toast, wantsMotion } from "../dom.js";

const REPLY_PAUSE_MS = 900; // lets a child see their own move land before the computer's

class Match extends EventTarget {
  route = `/api/animals/games/${byId("game").dataset.id}`;
  game = null;
  busy = false;
  /** Shown on the board beside the page's own. */
  marks = {};
  arrows = [];
  /** Said in place of the game's own news: `{text, tone, topic}`, or null. */
  note = null;

  /** Take a newer state of the game, which `steps` led to. The computer then replies. */
  show(game, steps = []) {
    this.game = game;
    this.#announce(steps);
    if (game.computer_to_play) this.reply();
  }

  /** `marks` gives the squares of each mark; an arrow is `{step: [from, to], kind}`. */
  mark(marks = {}, arrows = []) {
    Object.assign(this, { marks, arrows });
    this.#announce();
  }

  async send(action, fields = {}, steps = []) {
    const { revision } = this.game;
    const game = await this.attempt(() => api(`${this.route}/${action}`, { ...fields, revision }));
    if (game) this.show(game, steps);
  }

  async reply() {
    const game = await this.attempt(async () => {
      const answer = api(`${this.route}/reply`, { revision: this.game.revision });
      const [replied] = await Promise.all([answer, pause(wantsMotion() ? REPLY_PAUSE_MS : 0)]);
      return replied;
    });
    if (game) this.show(game, game.last.steps);
  }

  /** The answer to a question that changes nothing, unless the game has moved on meanwhile. */
  async ask(question) {
    const answer = await this.attempt(() => api(`${this.route}/${question}`));
    if (!answer || answer.revision === this.game.revision) return answer;
    const game = await this.attempt(() => api(this.route));
    if (game) this.show(game);
    return null;
  }

  /** One request at a time. A failure gives null, and the game as the server has it. */
  async attempt(request) {
    if (this.busy) return null;
    this.busy = true;
    this.#announce();
    let answer = null;
    try {
      answer = await request();
    } catch (error) {
      toast(error.message);
      this.game = await api(this.route).catch(() => this.game);
    }
    this.busy = false;
    this.#announce();
    return answer;
  }

  #announce(steps = []) {
    if (this.game) this.dispatchEvent(new CustomEvent("change", { detail: { steps } }));
  }
}

export const match = new Match();
