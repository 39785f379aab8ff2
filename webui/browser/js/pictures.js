// The browser's own codecs, which are quick, and know what the phone's camera writes.

const WORKING_SIDE = 2000; // as in vision/image/formats.py
const KEPT_SIDE = 1600; // and these as in vision/image/encode.py
const KEPT_QUALITY = 0.85;
const FRAME_SIDE = 960; // hands-free frames are no larger, and are seldom kept
const AS_STORED = /** @type {const} */ ({ colorSpaceConversion: "none" });

/** @typedef {{jpeg: Uint8Array, width: number, height: number}} SmallCopy */
/** @typedef {{width: number, height: number, pixels: ImageData, copy?: SmallCopy}} Picture upright, perhaps reduced */
/** @typedef {{bytes: Uint8Array, picture: Picture | null}} Upload */
/** @typedef {{image: ImageBitmap | VideoFrame, width: number, height: number}} Opened with its full size */

/**
 * They cannot be called from Python, which cannot wait; so a request's files are decoded first.
 * @param {[string, string | File][]} fields @param {() => void} makeRoom for a large picture
 * @returns {Promise<Upload[]>}
 */
export async function decodedUploads(fields, makeRoom) {
  const uploads = [];
  for (const [name, file] of fields) {
    if (typeof file === "string") continue;
    const bytes = new Uint8Array(await file.arrayBuffer());
    const opened = await openedReduced(bytes).catch(() => openedWhole(file).catch(() => null));
    const side = opened ? Math.max(opened.width, opened.height) : 0;
    if (side >= WORKING_SIDE) makeRoom();
    const isKept = name === "photo" && side > FRAME_SIDE;
    const picture = opened && (await drawn(opened, isKept).catch(() => null));
    uploads.push({ bytes, picture });
  }
  return uploads;
}

/** @param {Blob} file @returns {Promise<Opened>} */
async function openedWhole(file) {
  const image = await createImageBitmap(file, AS_STORED);
  return { image, width: image.width, height: image.height };
}

/** A large JPEG, in half the time and a quarter of the memory. @param {Uint8Array<ArrayBuffer>} data */
async function openedReduced(data) {
  const sides = jpegSides(data);
  const factor = 2 ** Math.min(3, Math.floor(Math.log2(Math.max(...sides) / WORKING_SIDE)));
  // A frame that has no rotation would be drawn as the camera lay, and not upright.
  if (factor < 2 || !("rotation" in VideoFrame.prototype)) throw new RangeError();
  const [desiredWidth, desiredHeight] = sides.map((side) => Math.ceil(side / factor));
  const wanted = { data, type: "image/jpeg", desiredWidth, desiredHeight, ...AS_STORED };
  const decoder = new ImageDecoder(wanted);
  const { image } = await decoder.decode().finally(() => decoder.close());
  const isTurned = image.displayWidth > image.displayHeight !== sides[0] > sides[1];
  const [width, height] = isTurned ? sides.reverse() : sides;
  return { image, width, height };
}

/** The width and height as stored. It throws for any other file. @param {Uint8Array} bytes */
function jpegSides(bytes) {
  const view = new DataView(bytes.buffer);
  const isFrame = (/** @type {number} */ at) =>
    [0xffc0, 0xffc1, 0xffc2].includes(view.getUint16(at));
  if (view.getUint16(0) !== 0xffd8) throw new RangeError();
  let at = 2;
  while (!isFrame(at)) at += 2 + view.getUint16(at + 2);
  return [view.getUint16(at + 7), view.getUint16(at + 5)];
}

/** @param {Opened} opened @param {boolean} withCopy @returns {Promise<Picture>} */
async function drawn({ image, width, height }, withCopy) {
  const factor = Math.max(1, Math.floor(Math.max(width, height) / WORKING_SIDE));
  const pen = painted(image, Math.ceil(width / factor), Math.ceil(height / factor));
  image.close();
  const { canvas } = pen;
  const pixels = pen.getImageData(0, 0, canvas.width, canvas.height);
  const copy = withCopy ? await smallCopy(canvas) : undefined;
  canvas.width = 0; // which frees it
  return { width, height, pixels, copy };
}

/** @param {OffscreenCanvas} source @returns {Promise<SmallCopy>} */
async function smallCopy(source) {
  const scale = Math.min(1, KEPT_SIDE / Math.max(source.width, source.height));
  const [width, height] = [source.width, source.height].map((side) => Math.ceil(side * scale));
  const { canvas } = painted(source, width, height, "low");
  const file = await canvas.convertToBlob({ type: "image/jpeg", quality: KEPT_QUALITY });
  canvas.width = 0;
  return { jpeg: new Uint8Array(await file.arrayBuffer()), width, height };
}

/**
 * @param {CanvasImageSource} image @param {number} width @param {number} height
 * @param {ImageSmoothingQuality} smoothing
 */
function painted(image, width, height, smoothing = "medium") {
  const pen = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true });
  if (!pen) throw new RangeError();
  pen.fillStyle = "white"; // what shows through, as in a viewer
  pen.fillRect(0, 0, width, height);
  pen.imageSmoothingQuality = smoothing;
  pen.drawImage(image, 0, 0, width, height);
  return pen;
}
