// The large downloads. Each comes in small pieces, kept as they arrive, so a break loses little.

/** @typedef {{url: string, integrity: string, size: number}} Piece */
/** @typedef {Record<string, Piece[]>} Parts by name */
/** @typedef {{version: string, about: object, play: Parts, reader: Parts}} Release */

export const SITE = new URL("../../", import.meta.url).href;

const AT_ONCE = 3;
const PATIENCE_MS = 60_000;
const LONGEST_PAUSE_MS = 5000;

const opened = () => caches.open(`pegsight parts ${SITE}`);

/** What ends the download, and what the user is told. */
export class Obstacle extends Error {}

/**
 * It tries for as long as it takes. `onProgress` is not called if all is there already.
 * @param {Parts} parts
 * @param {(progress: {done: number, total: number, stalled: boolean}) => void} onProgress
 */
export async function download(parts, onProgress) {
  const cache = await opened();
  const kept = new Set((await cache.keys()).map(({ url }) => url));
  const pieces = Object.values(parts).flat();
  const left = pieces.filter(({ url }) => !kept.has(SITE + url));
  const total = sizeOf(pieces);
  let done = total - sizeOf(left);
  if (left.length) onProgress({ done, total, stalled: false });
  const fetchSome = async () => {
    for (let piece = left.shift(); piece; piece = left.shift()) {
      const bytes = await fetched(piece, () => onProgress({ done, total, stalled: true }));
      await cache.put(SITE + piece.url, new Response(bytes)).catch(() => {
        throw new Obstacle("no_room");
      });
      done += piece.size;
      onProgress({ done, total, stalled: false });
    }
  };
  await Promise.all(Array.from({ length: AT_ONCE }, fetchSome));
}

/** A part that has been downloaded. @param {Piece[]} pieces */
export async function bytesOf(pieces) {
  const cache = await opened();
  const kept = pieces.map(async ({ url }) => {
    const response = await cache.match(SITE + url);
    if (!response) throw new Obstacle("stopped"); // the browser has cleared it meanwhile
    return response.blob();
  });
  const packed = new Blob(await Promise.all(kept));
  const length = new DataView(await packed.slice(-4).arrayBuffer()).getUint32(0, true); // gzip's
  const bytes = new Uint8Array(length);
  const chunks = packed.stream().pipeThrough(new DecompressionStream("gzip")).getReader();
  for (let at = 0, chunk = await chunks.read(); !chunk.done; chunk = await chunks.read()) {
    bytes.set(chunk.value, at);
    at += chunk.value.length;
    free(chunk.value.buffer);
  }
  return bytes;
}

/**
 * At once, by sending them where nobody listens: a worker at rest collects no garbage.
 * @param {(ArrayBufferLike | undefined)[]} buffers
 */
export function free(...buffers) {
  const { port1, port2 } = new MessageChannel();
  port2.close();
  port1.postMessage(
    null,
    /** @type {ArrayBuffer[]} */ (buffers.filter((each) => each?.byteLength)),
  );
  port1.close();
}

/** @param {Piece[]} pieces @returns {Promise<any>} */
export async function moduleOf(pieces) {
  const source = await bytesOf(pieces);
  const address = URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
  free(source.buffer);
  return import(address); // which stays good: ONNX Runtime starts its threads from it
}

/** @param {Piece[]} pieces */
const sizeOf = (pieces) => pieces.reduce((sum, { size }) => sum + size, 0);

/** @param {Piece} piece @param {() => void} onStall */
async function fetched({ url, integrity }, onStall) {
  for (let tries = 1; ; tries++) {
    const signal = AbortSignal.timeout(PATIENCE_MS * tries);
    try {
      return await (await fetch(SITE + url, { integrity, signal, cache: "no-store" })).blob();
    } catch {
      const asked = await fetch(SITE + url, { method: "HEAD", signal }).catch(() => null);
      if (asked?.status === 404) throw new Obstacle("outdated");
    }
    onStall();
    await new Promise((resolve) => setTimeout(resolve, Math.min(500 * tries, LONGEST_PAUSE_MS)));
  }
}
