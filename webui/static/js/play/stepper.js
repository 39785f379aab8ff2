// Moving along a game's course by button, key or timer.

import { byId, icon } from "../dom.js";
import { msg, msgIn } from "../words.js";
import { lastPlace } from "./scene.js";

const PAUSE_BETWEEN_MOVES_MS = 1100;

export class Stepper {
  #screen;
  #playing = null;

  /** `screen` has the `session`, the `diagram` and the `mode`. */
  constructor(screen) {
    this.#screen = screen;
    const actions = {
      first: () => this.goTo(0),
      back: () => this.step(-1),
      undo: () => this.step(-1),
      forward: () => this.step(1),
      redo: () => this.step(1),
      autoplay: () => this.#togglePlaying(),
    };
    for (const [id, action] of Object.entries(actions)) byId(id).addEventListener("click", action);
    document.addEventListener("keydown", (event) => this.#onKey(event));
  }

  /** A solution steps by whole moves; undo and redo by single jumps. */
  step(direction) {
    this.pause();
    this.#step(direction);
  }

  goTo(place) {
    this.pause();
    return this.#goTo(() => place);
  }

  pause() {
    clearTimeout(this.#playing?.timer);
    this.#playing = null;
    this.#label("play", msgIn("like a film", "Play"));
  }

  get #active() {
    return this.#screen.session && ["play", "solution"].includes(this.#screen.mode);
  }

  #step(direction) {
    return this.#goTo(({ place, course, shown }) => {
      const stops = [0, ...course.map((entry) => entry.place)];
      const ahead = stops.filter((stop) => Math.sign(stop - place) === direction);
      if (!ahead.length) return place;
      return shown ? ahead.at(direction > 0 ? 0 : -1) : place + direction;
    });
  }

  /** `choose(game)` gives the place when this step's turn comes. Returns the animation's time. */
  async #goTo(choose) {
    const { session, diagram } = this.#screen;
    let duration = 0;
    await session.enqueue(async () => {
      const before = session.game;
      const place = choose(before);
      if (place === before.place) return;
      await session.send({ place });
      const backwards = place < before.place;
      duration = diagram.animate(runBetween(before, session.game), { backwards });
    });
    return duration;
  }

  #togglePlaying() {
    if (this.#playing) return this.pause();
    const playing = {};
    this.#playing = playing;
    const tick = async () => {
      const duration = await this.#step(1);
      if (playing !== this.#playing) return;
      const { game } = this.#screen.session;
      if (game.place === lastPlace(game)) return this.pause();
      playing.timer = setTimeout(tick, duration + PAUSE_BETWEEN_MOVES_MS);
    };
    this.#label("pause", msg("Pause"));
    tick();
  }

  #label(symbol, label) {
    const button = byId("autoplay");
    if (button.title === label) return;
    button.replaceChildren(icon(symbol));
    button.title = label;
    button.setAttribute("aria-label", label);
  }

  #onKey(event) {
    const { key, target, shiftKey } = event;
    if (!this.#active || event.altKey || target.closest("input, select, textarea, dialog")) return;
    const { game } = this.#screen.session;
    const shortcuts = { z: () => this.step(shiftKey ? 1 : -1), y: () => this.step(1) };
    const keys = {
      arrowleft: () => this.step(-1),
      arrowright: () => this.step(1),
      home: () => this.goTo(0),
      end: () => this.goTo(lastPlace(game)),
      " ": game.shown && !target.closest("button, a") ? () => this.#togglePlaying() : null,
    };
    const action = (event.ctrlKey || event.metaKey ? shortcuts : keys)[key.toLowerCase()];
    if (!action) return;
    event.preventDefault();
    action();
  }
}

/** The jumps between two places, if they are those of one piece. */
function runBetween(before, after) {
  if (before.place - before.at !== after.place - after.at) return [];
  const jumps = after.line.slice(Math.min(before.at, after.at), Math.max(before.at, after.at));
  return jumps.every((jump, index) => !index || jump[0] === jumps[index - 1][2]) ? jumps : [];
}
