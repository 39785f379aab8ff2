// Lending this device's camera to the game. One frame is on its way at most, and none is queued.

import { api, pause } from "../api.js";
import { DeviceCamera } from "./device.js";
import { Motion } from "./motion.js";

const FRAME_SIDE = 960;
const FRAME_QUALITY = 0.8;
const LOOK_MS = 80;
const STILL_MS = 150;
const MOVING_FRAME_MS = 350; // these only tell the server to wait, and feed other devices' previews
const REFRESH_MS = 30_000; // in case a change was too faint to notice here
const HEARTBEAT_MS = 1500;
const GIVE_UP_MS = 4000;
const RETRY_MS = 1000;
const BYTES_PER_SECOND = 200_000;

/**
 * Its `state` is "off", "on", "paused" (no picture for now), "offline", "lost" (the camera has
 * gone) or "taken" (by another device).
 * It sends the events "change" when that changes, "frame", and "turned".
 */
export class Sender extends EventTarget {
  camera = new DeviceCamera();
  state = "off";
  /** The part of the picture in which motion matters, or null for all of it. */
  region = null;
  #id = Math.random().toString(36).slice(2);
  #motion = new Motion();
  #run = null;

  constructor() {
    super();
    // A hidden page's timers crawl, so the others are told at once.
    document.addEventListener("visibilitychange", () => {
      if (this.#run && document.hidden) this.#tell("hidden");
    });
    addEventListener("pagehide", () => this.stop());
  }

  get lending() {
    return this.#run !== null;
  }

  async start({ takeOver = false } = {}) {
    if (!(await this.camera.open())) return;
    this.#run = {
      takeOver,
      changes: 0,
      settled: null,
      moved: 0,
      sent: 0,
      heard: 0,
      credit: BYTES_PER_SECOND,
    };
    this.#become("on");
    this.#keepSending(this.#run);
  }

  stop(state = "off") {
    if (this.#run) this.#tell("off");
    this.#run = null;
    this.camera.close();
    this.#become(state);
  }

  async #keepSending(run) {
    while (run === this.#run) {
      const rest = pause(LOOK_MS);
      if (document.hidden || !this.camera.showing) {
        Object.assign(run, { changes: run.changes + 1, moved: performance.now() });
        this.#become("paused");
        await this.camera.wake().catch(() => this.stop("lost"));
      } else {
        this.#look(run);
        if (!run.busy) this.#inform(run); // not awaited: the looking goes on meanwhile
      }
      await rest;
    }
  }

  #look(run) {
    if (run.upright === !this.camera.upright) this.dispatchEvent(new Event("turned"));
    run.upright = this.camera.upright;
    if (this.#motion.changed(this.camera.video, this.region)) {
      Object.assign(run, { changes: run.changes + 1, moved: performance.now() });
    }
  }

  async #inform(run) {
    run.busy = true;
    try {
      const answered = await this.#sendWhatIsDue(run);
      if (answered && run === this.#run && !document.hidden) this.#become("on");
    } catch (error) {
      if (run !== this.#run) return;
      if (error.code === "camera_taken") return this.stop("taken");
      run.settled = null;
      this.#become("offline");
      await pause(RETRY_MS);
    }
    run.busy = false;
  }

  /** Tells whether anything was. `settled` counts the changes that the server's picture shows. */
  async #sendWhatIsDue(run) {
    const now = performance.now();
    const since = now - run.sent;
    const credit = Math.min(run.credit + (since / 1000) * BYTES_PER_SECOND, BYTES_PER_SECOND);
    if (now - run.moved < STILL_MS) {
      // Half is kept back, so that the frame that shows the move need not wait.
      const due = since >= MOVING_FRAME_MS && credit >= BYTES_PER_SECOND / 2;
      return due && this.#send(run, "moving", credit);
    }
    if (run.settled !== run.changes || since >= REFRESH_MS) {
      return credit > 0 && this.#send(run, "still", credit);
    }
    if (now - run.heard < HEARTBEAT_MS) return false;
    run.heard = now;
    const news = { sender: this.#id, state: "still" };
    const { kept } = await inTime((signal) => api("/api/live/sender", news, { signal }));
    if (!kept) run.settled = null;
    return true;
  }

  async #send(run, motion, credit) {
    const frame = this.camera.grab(FRAME_SIDE, FRAME_QUALITY);
    const form = new FormData();
    const fields = { sender: this.#id, motion, take_over: run.takeOver };
    for (const [name, value] of Object.entries(fields)) form.set(name, value);
    form.set("photo", frame, "frame.jpg");
    run.sent = run.heard = performance.now();
    run.credit = credit - frame.size;
    run.settled = motion === "still" ? run.changes : null;
    await inTime((signal) => api("/api/live/frame", form, { signal, retries: 0 }));
    run.takeOver = false;
    this.dispatchEvent(new Event("frame"));
    // That frame may have overtaken the news.
    if (!this.#run) this.#tell("off");
    else if (document.hidden) this.#tell("hidden");
    return true;
  }

  #tell(state) {
    navigator.sendBeacon("/api/live/sender", JSON.stringify({ sender: this.#id, state }));
  }

  #become(state) {
    if (state === this.state) return;
    this.state = state;
    this.dispatchEvent(new Event("change"));
  }
}

/** A request that began before the Wi-Fi went may never end. */
async function inTime(request) {
  const giveUp = new AbortController();
  const timer = setTimeout(() => giveUp.abort(), GIVE_UP_MS);
  try {
    return await request(giveUp.signal);
  } finally {
    clearTimeout(timer);
  }
}
