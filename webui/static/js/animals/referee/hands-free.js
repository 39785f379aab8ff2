// Watching without photos: the server's camera, or this device's, lent to it as for solitaire.

import { OFFLINE } from "../../api.js";
import { cameraIsOffered } from "../../camera/device.js";
import { Sender } from "../../camera/sender.js";
import { byId, toast } from "../../dom.js";
import { stayAwake } from "../../live/awake.js";
import { tellNewsOf } from "../../live/lending.js";
import { poll } from "../../live/poll.js";
import { Preview } from "../../live/preview.js";
import { msg } from "../../words.js";

const POLL_MS = 350;
const MARGIN = 0.04; // of the picture, round the board

export class HandsFree {
  #sender = new Sender();
  #preview = new Preview(byId("referee-preview"));
  #watching = false;
  #offline = null;

  /** `refresh(signal)` asks the server for news. `onChange()` is called on this device's own. */
  constructor(refresh, onChange) {
    const becomeOffline = (message) => {
      if (message === this.#offline) return;
      this.#offline = message;
      onChange();
    };
    const step = async (signal) => {
      if (this.#watching) await refresh(signal);
      becomeOffline(null);
    };
    poll(POLL_MS, step, () => becomeOffline(OFFLINE.message));
    tellNewsOf(this.#sender);
    this.#sender.addEventListener("change", onChange);
    byId("referee-lend").addEventListener("click", () => this.lend());
    byId("referee-other").addEventListener("click", () =>
      this.#sender.camera.openNext().catch(({ message }) => {
        this.stop();
        toast(message);
      }),
    );
  }

  /** Tells whether this device's camera is now on. */
  async lend() {
    if (!cameraIsOffered()) {
      byId("secure-help").showModal();
      return false;
    }
    try {
      await this.#sender.start({ takeOver: true });
      byId("referee-other").hidden = !(await this.#sender.camera.others()).length;
    } catch ({ message }) {
      toast(message);
    }
    return this.#sender.lending;
  }

  stop() {
    this.#sender.stop();
  }

  /** `watching` is what the server says of its watch on this game, or null. */
  take(watching) {
    const { lending, camera } = this.#sender;
    const hasChanged = Boolean(watching) !== this.#watching;
    this.#watching = Boolean(watching);
    this.#preview.video = lending ? camera.video : null;
    this.#sender.region = watching?.corners ? regionOf(watching.corners) : null;
    const noPicture = !lending && watching?.no_camera;
    byId("referee-preview").hidden = !watching || noPicture;
    byId("referee-lend").hidden = !watching || lending;
    byId("referee-lend").classList.toggle("primary", Boolean(noPicture));
    if (!lending) byId("referee-other").hidden = true;
    if (!hasChanged) return;
    stayAwake(this.#watching);
    if (!watching) this.stop();
  }

  /** Why the board cannot be followed just now, if it cannot. */
  trouble(watching) {
    if (!watching) return null;
    if (this.#offline) return this.#offline;
    if (!watching.no_camera) return watching.trouble?.message;
    if (this.#sender.state === "on") return null; // its first frame is on the way
    return watching.lent ? msg("The camera is off.") : watching.trouble.message;
  }
}

/** So that whoever moves beside the board costs no traffic. */
function regionOf(corners) {
  const [xs, ys] = [0, 1].map((axis) => corners.map((corner) => corner[axis]));
  const low = (all) => Math.max(0, Math.min(...all) - MARGIN);
  const high = (all) => Math.min(1, Math.max(...all) + MARGIN);
  return [low(xs), low(ys), high(xs), high(ys)];
}
