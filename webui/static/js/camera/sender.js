// Sending this device's camera to a game. One frame is on its way at most, and none is queued.

import { ApiError, api, pause } from "../api.js";
import { DeviceCamera } from "./device.js";
import { Motion } from "./motion.js";

/** @typedef {{kind: "solitaire" | "animals", id: string}} GameRef */
/** @typedef {"off" | "on" | "paused" | "offline"} SenderState */
/**
 * @typedef {object} Listener
 * @property {(news: Api.CameraNews) => void} onNews
 * @property {() => void} onState
 * @property {(error: ApiError) => void} onStopped by itself, and why
 */

const FRAME_SIDE = 960;
const FRAME_QUALITY = 0.8;
const LOOK_MS = 80;
const STILL_MS = 150;
const MOVING_FRAME_MS = 350; // these only tell the server to wait, and feed other devices' previews
const REFRESH_MS = 30_000; // in case a change was too faint to notice here
const GIVE_UP_MS = 12_000; // a slow computer may take seconds to find the board
const RETRY_MS = 1000;
const OFFLINE_MS = 60_000; // after which nobody is thought to be playing
const BYTES_PER_SECOND = 200_000;
const PASSING_TROUBLES = ["offline", "busy", "conflict", "internal", "worker_stopped"];

/**
 * Both games have the same camera routes, each under its own prefix.
 * @template {"GET" | "PUT" | "DELETE" | "POST"} M
 * @template {"" | "/frame" | "/sender" | "/preview.jpg"} E
 * @param {M} method @param {GameRef} game @param {E} end
 */
export function cameraRoute(method, { kind }, end) {
  const prefix = kind === "animals" ? "/api/animals/games" : "/api/games";
  const route = `${method} ${prefix}/{game_id}/camera${end}`;
  return /** @type {`${M} /api/games/{game_id}/camera${E}`} */ (route);
}

/** What is known of one spell of sending. `settled` counts the changes that the server has seen. */
class Spell {
  changes = 0;
  /** @type {number | null} */
  settled = null;
  moved = 0;
  sent = 0;
  answered = performance.now();
  dueAt = 0;
  credit = BYTES_PER_SECOND;
  isBusy = false;
  isNew = true;

  /** @param {GameRef} game @param {boolean} takeOver */
  constructor(game, takeOver) {
    this.game = game;
    this.takeOver = takeOver;
  }

  stir() {
    this.changes++;
    this.moved = performance.now();
  }
}

export class Sender {
  camera = new DeviceCamera();
  /** @type {SenderState} */
  state = "off";
  /** The part of the picture in which motion matters. @type {number[] | null} */
  region = null;
  /** @type {Listener | null} */
  listener = null;
  #motion = new Motion();
  /** @type {Spell | null} */
  #spell = null;

  /** @param {string} id by which the server tells this camera from others */
  constructor(id) {
    this.id = id;
    // A hidden page's timers crawl, so the others are told at once.
    document.addEventListener("visibilitychange", () => {
      if (this.#spell && document.hidden) this.#tell(this.#spell, "hidden");
    });
  }

  get game() {
    return this.#spell?.game;
  }

  /** Turn the camera on, or move it to this game. @param {GameRef} game */
  async start(game, takeOver = false) {
    if (!this.#spell && !(await this.camera.open())) return;
    this.#spell = new Spell(game, takeOver);
    this.#become("on");
    this.#keepSending(this.#spell);
  }

  stop() {
    if (this.#spell) this.#tell(this.#spell, "off");
    this.#spell = null;
    this.camera.close();
    this.#become("off");
  }

  /** @param {Spell} spell */
  async #keepSending(spell) {
    while (spell === this.#spell) {
      const rest = pause(LOOK_MS);
      if (document.hidden || !this.camera.showing) {
        spell.stir();
        spell.answered = performance.now();
        this.#become("paused");
        await this.camera.wake().catch((error) => this.#giveUp(error));
      } else {
        if (this.#motion.changed(this.camera.video, this.region)) spell.stir();
        if (!spell.isBusy) this.#inform(spell); // not awaited: the looking goes on meanwhile
      }
      await rest;
    }
  }

  /** @param {Spell} spell */
  async #inform(spell) {
    spell.isBusy = true;
    try {
      const news = await this.#sendWhatIsDue(spell);
      // A frame may have overtaken the word that the camera is off.
      if (news && (!this.#spell || document.hidden))
        this.#tell(spell, this.#spell ? "hidden" : "off");
      else if (news && spell === this.#spell) this.#hear(spell, news);
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      if (spell !== this.#spell) return;
      const isOverdue = performance.now() - spell.answered > OFFLINE_MS;
      if (isOverdue || !PASSING_TROUBLES.includes(error.code)) return this.#giveUp(error);
      spell.settled = null;
      if (error.code === "offline") this.#become("offline");
      await pause(error.code === "busy" ? STILL_MS : RETRY_MS);
    }
    spell.isBusy = false;
  }

  /** @param {Spell} spell @param {Api.CameraNews} news */
  #hear(spell, news) {
    spell.answered = performance.now();
    spell.dueAt = spell.answered + 1000 * news.wait;
    if (!news.kept) spell.settled = null;
    if (news.kind && news.game_id) spell.game = { kind: news.kind, id: news.game_id };
    this.#become("on");
    this.listener?.onNews(news);
  }

  /** @param {Spell} spell */
  #sendWhatIsDue(spell) {
    const now = performance.now();
    const since = now - spell.sent;
    const credit = Math.min(spell.credit + (since / 1000) * BYTES_PER_SECOND, BYTES_PER_SECOND);
    if (now - spell.moved < STILL_MS) {
      // Half is kept back, so that the frame that shows the move need not wait.
      const isDue = since >= MOVING_FRAME_MS && credit >= BYTES_PER_SECOND / 2;
      return isDue && this.#send(spell, "moving", credit);
    }
    if (spell.settled !== spell.changes || since >= REFRESH_MS) {
      return credit > 0 && this.#send(spell, "still", credit);
    }
    return now >= spell.dueAt && this.#say(spell, "still");
  }

  /** @param {Spell} spell @param {"moving" | "still"} motion @param {number} credit */
  async #send(spell, motion, credit) {
    const photo = this.camera.grab(FRAME_SIDE, FRAME_QUALITY);
    spell.sent = performance.now();
    spell.credit = credit - photo.size;
    spell.settled = motion === "still" ? spell.changes : null;
    const news = await api(cameraRoute("POST", spell.game, "/frame"), {
      path: { game_id: spell.game.id },
      form: { sender: this.id, motion, start: spell.isNew, take_over: spell.takeOver },
      files: { photo },
      retries: 0,
      patience: GIVE_UP_MS,
    });
    spell.isNew = spell.takeOver = false;
    return news;
  }

  /** @param {Spell} spell @param {Api.SenderNews["state"]} state */
  #say({ game }, state) {
    return api(cameraRoute("POST", game, "/sender"), {
      path: { game_id: game.id },
      body: { sender: this.id, state },
      keepalive: state !== "still",
      patience: GIVE_UP_MS,
    });
  }

  /** If this is lost, the server notices the silence. @param {Spell} spell @param {"hidden" | "off"} state */
  #tell(spell, state) {
    this.#say(spell, state).catch(() => {});
  }

  /** @param {ApiError} error */
  #giveUp(error) {
    this.stop();
    this.listener?.onStopped(error);
  }

  /** @param {SenderState} state */
  #become(state) {
    if (state === this.state) return;
    this.state = state;
    this.listener?.onState();
  }
}
