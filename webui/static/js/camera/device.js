// This device's own camera.

import { html, preference } from "../dom.js";
import { msg } from "../words.js";

const TROUBLES = {
  denied: msg(
    "This page may not use the camera. Allow it in the browser's settings for this site.",
  ),
  missing: msg("This device has no camera that the browser can use."),
  busy: msg("The camera did not start. Close any other app that is using it, and try again."),
};
const TROUBLE_BY_NAME = {
  NotAllowedError: "denied",
  SecurityError: "denied",
  NotFoundError: "missing",
};

const chosen = preference("camera", null);

/** Browsers give their camera only to a secure page: https, or this same computer. */
export const cameraIsOffered = () => Boolean(navigator.mediaDevices?.getUserMedia);

export class DeviceCamera {
  video = html("video", { playsinline: "", "aria-hidden": "true" });
  #canvas = html("canvas");
  #openings = 0;

  /** False if it was closed or opened again meanwhile. Throws an Error whose message is for the player. */
  async open() {
    this.close();
    const opening = this.#openings;
    const which = chosen.get() ? { deviceId: chosen.get() } : {};
    const wanted = { facingMode: "environment", width: 1280, height: 720, frameRate: 15, ...which };
    if (which.deviceId) delete wanted.facingMode;
    try {
      const stream = await navigator.mediaDevices.getUserMedia({ video: wanted });
      if (opening !== this.#openings) {
        stop(stream);
        return false;
      }
      Object.assign(this.video, { muted: true, srcObject: stream });
      await this.video.play();
      return true;
    } catch (error) {
      if (opening !== this.#openings) return false;
      this.close();
      throw new Error(TROUBLES[TROUBLE_BY_NAME[error.name] ?? "busy"]);
    }
  }

  close() {
    this.#openings++;
    stop(this.video.srcObject);
    this.video.srcObject = null;
  }

  /** A call, another app or a locked screen can stop the picture, and leave its last one up. */
  get showing() {
    const [track, { paused, videoWidth }] = [this.#track, this.video];
    return track?.readyState === "live" && !track.muted && !paused && videoWidth > 0;
  }

  /** After a locked screen, some phones have ended the camera, and others paused its video. */
  async wake() {
    if (document.hidden || !this.#track) return;
    if (this.#track.readyState === "ended") await this.open();
    else if (this.video.paused) this.video.play().catch(() => {});
  }

  get upright() {
    return this.video.videoHeight > this.video.videoWidth;
  }

  async others() {
    const devices = await navigator.mediaDevices.enumerateDevices();
    const ids = devices.filter(({ kind }) => kind === "videoinput").map(({ deviceId }) => deviceId);
    const place = ids.indexOf(this.#track?.getSettings().deviceId);
    return [...ids.slice(place + 1), ...ids.slice(0, Math.max(place, 0))];
  }

  async openNext() {
    chosen.set((await this.others())[0] ?? null);
    await this.open();
  }

  /** The picture now, as a JPEG. */
  grab(longestSide, quality) {
    const { videoWidth, videoHeight } = this.video;
    const scale = Math.min(1, longestSide / Math.max(videoWidth, videoHeight));
    const [width, height] = [videoWidth, videoHeight].map((side) => Math.round(side * scale));
    Object.assign(this.#canvas, { width, height });
    this.#canvas.getContext("2d", { alpha: false }).drawImage(this.video, 0, 0, width, height);
    // Not toBlob, which Chrome puts off until it is idle: that can take seconds.
    const text = atob(this.#canvas.toDataURL("image/jpeg", quality).split(",")[1]);
    const bytes = new Uint8Array(text.length);
    for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index);
    return new Blob([bytes], { type: "image/jpeg" });
  }

  get #track() {
    return this.video.srcObject?.getVideoTracks()[0];
  }
}

function stop(stream) {
  for (const track of stream?.getTracks() ?? []) track.stop();
}
