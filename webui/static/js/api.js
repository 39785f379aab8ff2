// Talking to the server. Every failure is an ApiError with a code and a sentence for the player.

import { msg } from "./words.js";

const BUSY_RETRIES = 5;
const BUSY_PAUSE_MS = 700;
export const OFFLINE = {
  code: "offline",
  message: msg(
    "Pegsight is not answering. Check that it is running, and that you are on its Wi-Fi.",
  ),
};

export class ApiError extends Error {
  constructor({ code, message }, answer = {}) {
    super(message);
    this.code = code;
    this.answer = answer;
  }
}

export const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** GET `path`, or POST `body` (an object, or FormData). Waits its turn while the server is busy. */
export async function api(path, body, { method = body ? "POST" : "GET", ...rest } = {}) {
  const options = { method, body, ...rest };
  if (body && !(body instanceof FormData)) {
    options.body = JSON.stringify(body);
    options.headers = { "Content-Type": "application/json" };
  }
  return send(path, options, (response) => response.json());
}

export const fetchPhoto = (path, options) => send(path, options, (response) => response.blob());

async function send(path, { retries = BUSY_RETRIES, ...options } = {}, read) {
  for (let tries = 1; ; tries++) {
    let refusal;
    try {
      const response = await fetch(path, options);
      if (response.ok) return await read(response);
      refusal = await response.json();
    } catch (error) {
      throw error.name === "AbortError" ? error : new ApiError(OFFLINE);
    }
    if (refusal.error.code !== "busy" || tries > retries) {
      throw new ApiError(refusal.error, refusal);
    }
    await pause(BUSY_PAUSE_MS * tries);
  }
}
