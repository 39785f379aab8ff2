// Getting a photo from the player: taken, chosen, dropped or pasted; shrunk where the browser can.

import { fetchPhoto } from "./api.js";
import { cameraIsOffered } from "./camera/device.js";
import { html, toast } from "./dom.js";

const LONGEST_SIDE = 2048;
const JPEG_QUALITY = 0.92;
const LARGEST_SENT_WHOLE = 20e6; // bytes

const otherFrames = new WeakMap(); // of the same view, for a photo from a viewfinder

/**
 * Call `onPhoto(file, button)` for the page's [data-photo] buttons, and on a drop or a paste.
 * A `viewfinder` takes the photos where the browser lends its camera.
 */
export function pickPhotos(onPhoto, viewfinder) {
  let pressed = null;
  const inputs = {
    take: fileInput({ accept: "image/*", capture: "environment" }),
    choose: fileInput({ accept: "image/*,.heic,.heif" }),
  };

  function fileInput(attributes) {
    const input = html("input", { type: "file", hidden: "", ...attributes });
    input.addEventListener("change", () => {
      const [file] = input.files;
      input.value = ""; // so that the same file can be chosen again
      if (file) onPhoto(file, pressed);
    });
    document.body.append(input);
    return input;
  }

  async function capture(button) {
    button.disabled = true;
    try {
      onPhoto(await fetchPhoto("/api/camera/photo", { method: "POST" }), button);
    } catch (error) {
      toast(error.message);
    }
    button.disabled = false;
  }

  async function take(button) {
    if (!viewfinder || !cameraIsOffered()) return inputs.take.click();
    const [best, ...others] = await viewfinder(() => inputs.take.click());
    if (!best) return;
    otherFrames.set(best, others);
    onPhoto(best, button);
  }

  function receive(event, transfer) {
    if (!transfer?.files.length) return;
    event.preventDefault();
    onPhoto(transfer.files[0], null);
  }

  document.addEventListener("click", ({ target }) => {
    const button = target.closest("[data-photo]");
    if (!button) return;
    pressed = button;
    if (button.dataset.photo === "capture") capture(button);
    else if (button.dataset.photo === "take") take(button);
    else inputs.choose.click();
  });
  document.addEventListener("dragover", (event) => event.preventDefault());
  document.addEventListener("drop", (event) => receive(event, event.dataTransfer));
  document.addEventListener("paste", (event) => receive(event, event.clipboardData));
}

/** The form that the photo routes take. */
export async function photoForm(file, fields = {}) {
  const form = new FormData();
  for (const [name, value] of Object.entries(fields)) form.set(name, value);
  form.set("photo", await shrink(file), "photo");
  for (const frame of otherFrames.get(file) ?? []) form.append("frame", frame, "frame");
  return form;
}

/** With no network in between, the server shrinks a JPEG sooner than the browser can. */
function quickerWhole({ type, size }) {
  const sameComputer = ["127.0.0.1", "localhost"].includes(location.hostname);
  return sameComputer && type === "image/jpeg" && size <= LARGEST_SENT_WHOLE;
}

async function shrink(file) {
  if (quickerWhole(file)) return file;
  try {
    const bitmap = await createImageBitmap(file, { imageOrientation: "from-image" });
    const scale = LONGEST_SIDE / Math.max(bitmap.width, bitmap.height);
    const small = scale < 1 ? await encode(bitmap, scale) : null;
    bitmap.close();
    return small ?? file;
  } catch {
    return file; // HEIC in Chrome, or no image at all: the server reads it or says why not
  }
}

function encode(bitmap, scale) {
  const [width, height] = [bitmap.width, bitmap.height].map((side) => Math.round(side * scale));
  const canvas = html("canvas", { width, height });
  const context = canvas.getContext("2d", { alpha: false });
  context.fillStyle = "white";
  context.fillRect(0, 0, width, height);
  context.imageSmoothingQuality = "medium";
  context.drawImage(bitmap, 0, 0, width, height);
  return new Promise((resolve) => canvas.toBlob(resolve, "image/jpeg", JPEG_QUALITY));
}
