// The Camera page's part in lending this device's camera: the buttons, and what they lead to.

import { pause } from "../api.js";
import { aimingAdvice } from "../camera/aiming.js";
import { cameraIsOffered } from "../camera/device.js";
import { Sender } from "../camera/sender.js";
import { byId, toast } from "../dom.js";
import { msg } from "../words.js";

const MARGIN_CELLS = 1;
// How long after a frame the server may still change its mind, and how often to ask meanwhile.
const PACES = [
  { until: 1500, every: 0 },
  { until: 6000, every: 300 },
  { until: Infinity, every: 2000 },
];
const IDLE_MS = 400; // while there is no camera at all
const NEWS = {
  taken: msg("Another device is the camera now. This page goes on showing the game."),
  lost: msg("The camera has stopped. The game is kept: turn the camera on again to go on."),
  resumed: msg("The camera was paused, and is on again. The game is kept."),
  turned: msg(
    "The picture has turned. The game is kept, and goes on once the board is found again.",
  ),
};

export function tellNewsOf(sender) {
  let before = sender.state;
  sender.addEventListener("change", () => {
    if (sender.state in NEWS) toast(NEWS[sender.state]);
    if (sender.state === "on" && before === "paused") toast(NEWS.resumed);
    before = sender.state;
  });
  sender.addEventListener("turned", () => toast(NEWS.turned));
}

export class Lending {
  #sender = new Sender();
  #lastFrame = 0;
  #anotherSends = false;

  /** `onChange()` is called when the camera goes on or off, or its state changes. */
  constructor(onChange) {
    const sender = this.#sender;
    tellNewsOf(sender);
    sender.addEventListener("change", onChange);
    sender.addEventListener("frame", () => {
      this.#lastFrame = performance.now();
    });
    byId("other-camera").addEventListener("click", () => this.#switchCamera());
  }

  /** The live picture, while this device is the camera. */
  get video() {
    return this.#sender.lending ? this.#sender.camera.video : null;
  }

  /** Tells whether the camera is now on. */
  async start() {
    byId("lend-trouble").hidden = true;
    if (!cameraIsOffered()) {
      byId("secure-help").showModal();
      return false;
    }
    try {
      await this.#sender.start({ takeOver: this.#anotherSends });
      byId("other-camera").hidden = !(await this.#sender.camera.others()).length;
    } catch ({ message }) {
      Object.assign(byId("lend-trouble"), { textContent: message, hidden: false });
      byId("lend-trouble").scrollIntoView({ block: "nearest" });
    }
    return this.#sender.lending;
  }

  stop() {
    this.#sender.stop();
  }

  /** Shows the buttons that suit this status, and returns it as this device should tell it. */
  take(status) {
    const { camera, seen, state } = status;
    if (!camera) return status; // the server has yet to answer
    const lending = this.#sender.lending;
    this.#anotherSends = Boolean(camera.lent) && !camera.problem;
    this.#sender.region = seen && state !== "unreadable" ? regionOf(seen) : null;
    const noCamera = !lending && camera.problem === "camera_off";
    byId("offer").hidden = !noCamera;
    byId("game").hidden = noCamera;
    byId("lend-instead").hidden = lending;
    if (!lending) byId("other-camera").hidden = true;
    byId("camera-on").hidden = !lending;
    byId("calibration").hidden = Boolean(camera.lent);
    const advice = camera.aim && aimingAdvice(camera.aim);
    byId("aim").hidden = !advice || state === "unreadable";
    byId("aim").textContent = advice || "";

    if (lending && this.#sender.state === "paused") {
      const message = msg("Another app may be using it. The game goes on when it is back.");
      return { ...status, state: "no_camera", message };
    }
    if (lending && ["no_camera", "looking"].includes(state) && !seen?.difference) {
      const message = msg("Prop this device up so that it sees the whole board, and let go.");
      return { ...status, state: "looking", message };
    }
    return state === "unreadable" && advice ? { ...status, message: advice } : status;
  }

  /** Waits while nothing can have changed, which only the device with the camera can know. */
  async lull() {
    if (!this.#sender.lending) return byId("offer").hidden || pause(IDLE_MS);
    const since = performance.now() - this.#lastFrame;
    const waiting = new AbortController();
    const news = new Promise((wake) => {
      for (const type of ["frame", "change"]) {
        this.#sender.addEventListener(type, wake, { signal: waiting.signal });
      }
    });
    await Promise.race([news, pause(PACES.find(({ until }) => since < until).every)]);
    waiting.abort();
  }

  async #switchCamera() {
    await this.#sender.camera.openNext().catch(({ message }) => {
      this.stop();
      toast(message);
    });
  }
}

/** The board and a margin, so that whoever moves beside it costs no traffic. */
function regionOf({ centres, size: [width, height] }) {
  const [xs, ys] = [0, 1].map((axis) => centres.map((centre) => centre[axis]));
  const [left, right, top, bottom] = [xs, ys].flatMap((all) => [
    Math.min(...all),
    Math.max(...all),
  ]);
  const margin = (MARGIN_CELLS * Math.max(right - left, bottom - top)) / 6;
  const edges = [left - margin, top - margin, right + margin, bottom + margin];
  return edges.map((edge, index) => Math.min(1, Math.max(0, edge / (index % 2 ? height : width))));
}
