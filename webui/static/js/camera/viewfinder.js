// A viewfinder that takes the photo by itself, once the board is whole and steady.

import { api, pause } from "../api.js";
import { html, icon, svg } from "../dom.js";
import { msg } from "../words.js";
import { aimingAdvice } from "./aiming.js";
import { DeviceCamera } from "./device.js";

const PHOTO_SIDE = 1280;
const PHOTO_QUALITY = 0.88;
const FRAME_MS = 300;
const RETRY_MS = 1000;
const STEADY_CELLS = 0.4; // that the board may drift between two frames
const FEWEST_FRAMES = 2;
const MOST_FRAMES = 4; // while a doubt lasts

/**
 * Resolves with the frames, the best first; or with none if the player closed it.
 * `usePicker()` opens the file picker, and is called straight from a tap, as browsers require.
 */
export function findBoard(usePicker) {
  if (document.querySelector(".viewfinder")) return Promise.resolve([]);
  return new Promise((resolve) => new Viewfinder(resolve, usePicker).open());
}

class Viewfinder {
  #camera = new DeviceCamera();
  #marks = svg("svg", { class: "overlay", "aria-hidden": "true" });
  #advice = html("p", { class: "aim", role: "status" }, msg("Starting the camera…"));
  #shutter = button("camera", msg("Take it now"), () => this.#shoot(), { disabled: "" });
  #picture = html("div", { class: "picture" }, this.#camera.video, this.#marks);
  #closing = new AbortController();
  #dialog;
  #frames = [];

  constructor(resolve, usePicker) {
    const choose = () => {
      this.#dialog.close();
      usePicker();
    };
    const onclose = () => {
      this.#closing.abort();
      this.#camera.close();
      this.#dialog.remove();
      resolve(this.#frames);
    };
    this.#dialog = html(
      "dialog",
      { class: "viewfinder", "aria-label": msg("Viewfinder"), onclose },
      this.#picture,
      this.#advice,
      html(
        "div",
        { class: "row fill" },
        this.#shutter,
        button("image", msg("Use a file"), choose),
        button("cross", msg("Cancel"), () => this.#dialog.close()),
      ),
    );
  }

  async open() {
    document.body.append(this.#dialog);
    this.#dialog.showModal();
    addEventListener("popstate", () => this.#dialog.close(), { signal: this.#closing.signal });
    try {
      await this.#camera.open();
      this.#shutter.disabled = false;
      this.#say(aimingAdvice("no_board"));
      await this.#watch();
    } catch (error) {
      this.#picture.hidden = this.#shutter.hidden = true;
      this.#dialog.classList.add("without-picture");
      this.#say(error.message);
    }
  }

  async #watch() {
    let steady = [];
    while (this.#dialog.open) {
      const rest = pause(FRAME_MS);
      await this.#camera.wake();
      const look = this.#camera.showing && !document.hidden ? await this.#look() : null;
      if (!look?.board || look.aim) steady = [];
      else steady = steady.length && holds(steady.at(-1), look) ? [...steady, look] : [look];
      if (isEnough(steady)) {
        steady.sort((one, other) => one.unsure.length - other.unsure.length);
        return this.#finish(steady.map(({ frame }) => frame));
      }
      await rest;
    }
  }

  async #look() {
    const frame = this.#camera.grab(PHOTO_SIDE, PHOTO_QUALITY);
    const form = new FormData();
    form.set("photo", frame, "frame.jpg");
    try {
      const look = await api("/api/aim", form, { signal: this.#closing.signal, retries: 0 });
      this.#say(look.aim ? aimingAdvice(look.aim) : msg("Hold still…"));
      this.#mark(look);
      return { ...look, frame };
    } catch (error) {
      this.#say(error.message);
      await pause(RETRY_MS);
      return null;
    }
  }

  #mark({ board, size, pitch, centres, pieces }) {
    if (!board) return this.#marks.replaceChildren();
    const dot = ([cx, cy], cell) =>
      svg("circle", { cx, cy, r: pitch * (pieces.includes(cell) ? 0.3 : 0.08) });
    this.#marks.setAttribute("viewBox", `-0.5 -0.5 ${size.join(" ")}`);
    this.#marks.replaceChildren(...centres.map(dot));
  }

  #say(advice) {
    if (this.#advice.textContent !== advice) this.#advice.textContent = advice;
  }

  #shoot() {
    if (this.#camera.showing) this.#finish([this.#camera.grab(PHOTO_SIDE, PHOTO_QUALITY)]);
  }

  #finish(frames) {
    if (!this.#dialog.open) return;
    this.#frames = frames;
    this.#dialog.close();
  }
}

function holds(before, now) {
  const drift = ([x, y], cell) =>
    Math.hypot(x - before.centres[cell][0], y - before.centres[cell][1]);
  return (
    now.board === before.board &&
    now.centres.every((centre, cell) => drift(centre, cell) < STEADY_CELLS * now.pitch)
  );
}

/** Frames that agree without a doubt; or else enough of them to weigh the doubts with. */
function isEnough(steady) {
  const clear = ({ unsure, pieces }) => !unsure.length && `${pieces}` === `${steady[0].pieces}`;
  return steady.length >= (steady.every(clear) ? FEWEST_FRAMES : MOST_FRAMES);
}

function button(symbol, label, onclick, attributes = {}) {
  return html("button", { type: "button", onclick, ...attributes }, icon(symbol), label);
}
