// The camera of a game of either kind: this device's, another's, or the one on the stand.

import { ApiError, about, api, changedPicture, pause, untilVisible } from "../api.js";
import { ask, reloadAction, report } from "../dialog.js";
import { button, fill, html, svg, toggle } from "../dom.js";
import { setting } from "../family/settings.js";
import { preference } from "../preference.js";
import { go } from "../router.js";
import { msg } from "../words.js";
import { stayAwake } from "./awake.js";
import { cameraIsOffered } from "./device.js";
import { cameraRoute, Sender } from "./sender.js";
import { hush, speak } from "./voice.js";

/** @import { GameRef } from "./sender.js" */
/** @import { MaybeAction, Words } from "../frame.js" */
/**
 * @typedef {object} Screen
 * @property {GameRef["kind"]} kind
 * @property {() => unknown} refetch the server has news of the game
 * @property {() => unknown} redraw something has changed on this device
 * @property {AbortSignal} signal
 */

const WATCH_MS = 200;
const RETRY_MS = 1500;
const GIVE_UP_MS = 5000;
const HANDOVER_MS = 10_000;
const REGION_MARGIN = 0.16; // of the board's width

/** The game that this device was filming when the page went, as it does at a reload. */
const interrupted = preference("filmed-game", "");
/** And under which id: the server may not have heard it stop, and it is still no other device. */
const interruptedSender = preference("filmed-by", "");

/** They outlive a screen, so that the camera and the voice can go on to the next game. */
const sender = new Sender(interruptedSender.get() || Math.random().toString(36).slice(2));
let isListening = false;
let handover = 0;

interruptedSender.set("");
addEventListener("pagehide", () => {
  const { game } = sender;
  sender.stop();
  interrupted.set(game?.id ?? "");
  interruptedSender.set(game ? sender.id : "");
});

const speaksAloud = setting("speak", true, "live-speak");

/** The screen must have loaded the player's settings. */
export class HandsFree {
  /** To draw on, in the picture's pixels. */
  marks = svg("svg", { "aria-hidden": "true" });
  #canvas = html("canvas", { role: "img", "aria-label": msg("The camera’s picture") });
  #picture = html("div", { class: "picture" });
  /** For the stage. Give it the class "tucked" to hide it: a video that is not on the page may pause. */
  preview = html("div", { class: "photo preview" }, this.#picture, this.marks);
  /** For the bar: it shows that this device's camera is on, and turns it off. */
  light = button({
    label: msg("Turn the camera off"),
    icon: "video",
    kind: "icon-only camera-light",
    onClick: () => this.stop(),
  });
  #screen;
  /** @type {GameRef} */
  #game;
  /** @type {Api.CameraStatus | null} */
  #status = null;
  #version = "";
  #wasFilming = false;
  #hasStand = false;
  #hasOtherLens = false;
  /** @type {ApiError | null} */
  #failure = null;

  /** @param {Screen} screen */
  constructor(screen) {
    this.#screen = screen;
    this.#game = { kind: screen.kind, id: "" };
    clearTimeout(handover);
    handover = 0;
    sender.listener = {
      onNews: (news) => this.#hear(news),
      onState: () => this.#changed(),
      onStopped: (error) => this.#fail(error),
    };
    screen.signal.addEventListener("abort", () => {
      sender.listener = null;
      if (!handover) rest();
    });
    about().then(({ fixed_camera }) => {
      this.#hasStand = fixed_camera;
    });
    this.#showPicture();
    this.#watch();
  }

  /** Whether this device is the camera. */
  get isSending() {
    return sender.state !== "off";
  }

  /** From the tap until the server has heard of the camera. */
  get isStarting() {
    return isListening && !this.#status;
  }

  /** Whether any camera is on for this game. */
  get isOn() {
    return this.isSending || (this.#status !== null && this.#status.sender !== sender.id);
  }

  /** Whether another device is the camera, and this one only watches. */
  get isElsewhere() {
    return this.isOn && !this.isSending && this.#status?.source === "device";
  }

  /** What to show in place of the game's own words, where only this device knows. @returns {Words | null} */
  get trouble() {
    if (this.#failure || (this.#wasFilming && !this.isOn)) {
      const { message: detail, needsReload } = this.#failure ?? {};
      const dismiss = () => {
        this.#failure = null;
        this.#wasFilming = false;
        this.#changed();
      };
      const start = { label: msg("Turn the camera on"), onClick: () => this.start() };
      const actions = [
        needsReload && reloadAction(),
        !this.isOn && !needsReload && start,
        !this.isOn && { label: msg("Not now"), onClick: dismiss },
      ];
      return {
        text: this.isOn ? msg("No connection") : msg("The camera is off"),
        detail,
        tone: this.#failure && "bad",
        actions,
      };
    }
    if (sender.state === "offline") {
      return {
        text: msg("No connection"),
        detail: msg("The game is kept. Trying again…"),
        tone: "bad",
      };
    }
    if (sender.state !== "paused") return null;
    const detail = msg("Another app may be using it. The game goes on when it is back.");
    return { text: msg("Waiting for the camera"), detail, tone: "warn" };
  }

  /**
   * Call with each answer about the game. If it is another game now, this device's camera moves to it.
   * @param {string} id @param {Api.CameraStatus | null} status
   */
  follow(id, status) {
    const isOther = id !== this.#game.id;
    this.#game = { kind: this.#screen.kind, id };
    this.#status = status;
    if (interrupted.get() === id) {
      interrupted.set("");
      this.#wasFilming = true;
    }
    if (isOther && sender.game && sender.game.id !== id) sender.start(this.#game);
    this.#showPicture();
  }

  /** So that whoever moves beside the board costs no traffic. @param {number[][] | null} points @param {number[]} [size] */
  focusOn(points, size = [1, 1]) {
    sender.region = points?.length ? regionOf(points, size) : null;
  }

  /** @param {Api.Speech | null} speech null leaves the last words standing */
  say(speech) {
    if (speech && this.isOn && isListening && speaksAloud.get()) speak(speech.text, speech.topic);
  }

  /**
   * Use this device's camera. Call it straight from a tap: an iPhone allows speech only then.
   * @param {Promise<unknown>} [ready] settles once `follow` has been given the game
   */
  async start(ready) {
    if (!cameraIsOffered()) return (await import("../phone/secure.js")).offerSecurePage();
    listen();
    this.#failure = null;
    this.#wasFilming = false;
    try {
      await ready;
      await sender.start(this.#game, this.isElsewhere);
      this.#hasOtherLens = (await sender.camera.others()).length > 0;
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      this.#fail(error);
    }
  }

  /** The same for the camera on the stand. @param {Promise<unknown>} [ready] */
  async useStand(ready) {
    listen();
    await ready;
    sender.stop();
    this.#wasFilming = false;
    const put = (/** @type {boolean} */ take_over) =>
      api(cameraRoute("PUT", this.#game, ""), {
        path: { game_id: this.#game.id },
        body: { take_over },
      });
    await put(false).catch(async (error) => {
      if (error.code !== "camera_taken") throw error;
      const answers = [{ label: msg("Take over"), value: true }];
      if (await ask(msg("The camera is in use"), error.message, answers)) await put(true);
    });
    await this.#screen.refetch();
  }

  async stop() {
    rest();
    await api(cameraRoute("DELETE", this.#game, ""), { path: { game_id: this.#game.id } });
    await this.#screen.refetch();
  }

  /** Go to another game's screen, and take the camera along. @param {string} hash */
  carryTo(hash) {
    handover = setTimeout(() => {
      handover = 0;
      rest();
    }, HANDOVER_MS);
    go(hash, { replace: true });
  }

  /** For More. @returns {(MaybeAction | Element)[]} */
  menuItems() {
    const onStand = this.isOn && !this.isSending && !this.isElsewhere;
    return [
      this.isOn &&
        toggle(msg("Speak aloud"), isListening && speaksAloud.get(), (wanted) => {
          speaksAloud.set(wanted);
          listen();
          this.#screen.redraw();
        }),
      !this.isSending && {
        label: this.isOn ? msg("Use this device’s camera") : msg("Play hands-free"),
        icon: "video",
        onClick: () => this.start(),
      },
      this.#hasStand &&
        !onStand && {
          label: msg("Use the camera on the stand"),
          icon: "video",
          onClick: () => this.useStand(),
        },
      this.isSending &&
        this.#hasOtherLens && {
          label: msg("Switch camera"),
          icon: "turn",
          onClick: () => sender.camera.openNext().catch((error) => this.#fail(error)),
        },
      this.isOn && { label: msg("Turn the camera off"), icon: "cross", onClick: () => this.stop() },
    ];
  }

  /** @param {Api.CameraNews} news */
  #hear({ kind, game_id: id, version, camera }) {
    this.preview.classList.toggle("blocked", Boolean(camera?.blocked));
    if (kind && id && id !== this.#game.id) return this.carryTo(addressOf({ kind, id }));
    if (version === this.#version) return;
    this.#version = version;
    Promise.resolve(this.#screen.refetch()).catch(() => {
      this.#version = ""; // so that the next news tries again
    });
  }

  /** @param {ApiError} error */
  #fail(error) {
    if (error.code === "camera_taken") {
      report(error);
      this.#screen.refetch();
    } else {
      rest();
      this.#failure = error;
    }
    this.#changed();
  }

  #changed() {
    this.#showPicture();
    this.#screen.redraw();
  }

  #showPicture() {
    const picture = this.isSending ? sender.camera.video : this.#canvas;
    if (picture.parentElement !== this.#picture) fill(this.#picture, picture);
    this.light.hidden = !this.isSending;
  }

  /** Follow a camera that is not this device's. Each answer is the whole truth, so sleep loses nothing. */
  async #watch() {
    const { signal } = this.#screen;
    let shown = "";
    for (let wait = WATCH_MS; !signal.aborted; await pause(wait)) {
      await untilVisible();
      if (this.isSending || !this.isOn) continue;
      const options = { path: { game_id: this.#game.id }, signal, patience: GIVE_UP_MS };
      let failure = null;
      try {
        const news = await api(cameraRoute("GET", this.#game, ""), options);
        this.#hear(news);
        if (news.kept && !this.preview.classList.contains("tucked")) {
          const picture = await changedPicture(
            cameraRoute("GET", this.#game, "/preview.jpg"),
            options,
            shown,
          );
          if (picture) shown = this.#paint(picture);
        }
      } catch (error) {
        if (error instanceof ApiError && ["offline", "no_key"].includes(error.code))
          failure = error;
      }
      wait = failure ? RETRY_MS : WATCH_MS;
      if (signal.aborted || failure?.code === this.#failure?.code) continue;
      this.#failure = failure;
      this.#changed();
    }
  }

  /** @param {{bitmap: ImageBitmap, version: string}} picture */
  #paint({ bitmap, version }) {
    Object.assign(this.#canvas, { width: bitmap.width, height: bitmap.height });
    this.#canvas.getContext("2d")?.drawImage(bitmap, 0, 0);
    bitmap.close();
    return version;
  }
}

/** @param {GameRef} game */
const addressOf = ({ kind, id }) =>
  kind === "animals" ? `#/animals/games/${id}` : `#/games/${id}`;

/** Speech, and the video that keeps a screen on, must each begin inside a tap. */
function listen() {
  isListening = true;
  stayAwake(true);
  hush();
  speak(speaksAloud.get() ? msg("Ready.") : " ");
}

function rest() {
  sender.stop();
  isListening = false;
  stayAwake(false);
  hush();
}

/** `[left, top, right, bottom]`, in shares of the picture. @param {number[][]} points @param {number[]} size */
function regionOf(points, size) {
  const [xs, ys] = [0, 1].map((axis) => points.map((point) => point[axis]));
  const [left, top, right, bottom] = [
    Math.min(...xs),
    Math.min(...ys),
    Math.max(...xs),
    Math.max(...ys),
  ];
  const margin = REGION_MARGIN * Math.max(right - left, bottom - top);
  const edges = [left - margin, top - margin, right + margin, bottom + margin];
  return edges.map((edge, index) => Math.min(1, Math.max(0, edge / size[index % 2])));
}
