// The engine's tables, shared by all workers and visits. Each is 64 MB, so it stays on the disk.
// Python's folder is in memory. So it may not write there, and finds only links to the stored ones.

import { free, SITE } from "./parts.js";
import { HOME } from "./python.js";

const FOLDER = `${HOME}/cache/tables`;
const MOST_KEPT = 4;

/** Store the tables that were just built here, and take in all others. @param {any} python */
export async function shareTables(python) {
  const { FS } = python;
  const cache = await caches.open(`pegsight tables ${SITE}`);
  FS.mkdirTree(FOLDER);
  const isLinked = (/** @type {string} */ name) => FS.readdir(FOLDER).includes(name);
  const built = python.pyimport("webui.browser.jobs").built_tables();
  for (const name of built.keys()) {
    if (isLinked(name)) continue;
    // With no room, it lasts as long as this worker does.
    await cache.put(SITE + name, new Response(streamOf(built.get(name)))).catch(() => {});
  }
  built.destroy();
  const stored = await cache.keys();
  for (const oldest of stored.slice(0, -MOST_KEPT)) await cache.delete(oldest);
  for (const { url } of stored.slice(-MOST_KEPT)) {
    const name = url.slice(SITE.length);
    const data = !isLinked(name) && (await (await cache.match(url))?.blob());
    if (!data) continue;
    const mount = `/tables/${crypto.randomUUID()}`;
    FS.mkdirTree(mount);
    FS.mount(FS.filesystems.WORKERFS, { blobs: [{ name, data }] }, mount);
    FS.chmod(FOLDER, 0o755);
    FS.symlink(`${mount}/${name}`, `${FOLDER}/${name}`);
  }
  FS.chmod(FOLDER, 0o555);
}

/** @param {any} pieces a Python iterator of bytes */
function streamOf(pieces) {
  /** @type {Uint8Array | undefined} */
  let taken;
  const pull = (/** @type {ReadableStreamDefaultController} */ stream) => {
    free(taken?.buffer);
    const { done, value } = pieces.next();
    if (done) return stream.close();
    taken = value.toJs();
    value.destroy();
    stream.enqueue(taken);
  };
  return new ReadableStream({ pull }, { highWaterMark: 0 });
}
