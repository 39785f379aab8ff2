// Moving along a game's line by button, key, swipe or timer.

import { byId, icon } from "../dom.js";

const PAUSE_BETWEEN_MOVES_MS = 1100;
const SWIPE_PIXELS = 48;

export class Stepper {
  #screen;
  #timer = null;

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
    onSwipe(byId("boards"), (direction) => this.#active && this.step(direction));
  }

  /** A solution steps by whole moves; undo and redo by single jumps. */
  step(direction) {
    this.pause();
    this.#step(direction);
  }

  goTo(at) {
    this.pause();
    this.#goTo(at);
  }

  pause() {
    clearTimeout(this.#timer);
    this.#timer = null;
    this.#label("play", "Play");
  }

  get #active() {
    return this.#screen.session && ["play", "solution"].includes(this.#screen.mode);
  }

  #step(direction) {
    const { at, moves, shown } = this.#screen.session.game;
    const stops = [0, ...moves.map(({ end }) => end)];
    const next = direction > 0 ? stops.find((end) => end > at) : stops.findLast((end) => end < at);
    return next === undefined ? 0 : this.#goTo(shown ? next : at + direction);
  }

  /** Returns how long the animation takes. */
  #goTo(at) {
    const { session, diagram } = this.#screen;
    const { line, at: from } = session.game;
    if (at === from) return 0;
    session.goTo(at);
    const jumps = line.slice(Math.min(from, at), Math.max(from, at));
    const oneRun = jumps.every((jump, index) => !index || jump[0] === jumps[index - 1][2]);
    return diagram.animate(oneRun ? jumps : [], { backwards: at < from });
  }

  #togglePlaying() {
    if (this.#timer) return this.pause();
    const tick = () => {
      const duration = this.#step(1);
      const { at, line } = this.#screen.session.game;
      if (at < line.length) this.#timer = setTimeout(tick, duration + PAUSE_BETWEEN_MOVES_MS);
      else this.pause();
    };
    this.#label("pause", "Pause");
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
    const { line, shown } = this.#screen.session.game;
    const shortcuts = { z: () => this.step(shiftKey ? 1 : -1), y: () => this.step(1) };
    const keys = {
      arrowleft: () => this.step(-1),
      arrowright: () => this.step(1),
      home: () => this.goTo(0),
      end: () => this.goTo(line.length),
      " ": shown && !target.closest("button, a") ? () => this.#togglePlaying() : null,
    };
    const action = (event.ctrlKey || event.metaKey ? shortcuts : keys)[key.toLowerCase()];
    if (!action) return;
    event.preventDefault();
    action();
  }
}

/** Calls back with 1 for a swipe to the left, as when turning a page, and -1 to the right. */
function onSwipe(element, callback) {
  let start;
  element.addEventListener("pointerdown", (event) => {
    start = event.pointerType === "mouse" || !event.isPrimary ? null : event;
  });
  element.addEventListener("pointerup", ({ clientX, clientY }) => {
    if (!start) return;
    const [across, down] = [start.clientX - clientX, start.clientY - clientY];
    if (Math.abs(across) > Math.max(SWIPE_PIXELS, 2 * Math.abs(down))) callback(Math.sign(across));
  });
}
