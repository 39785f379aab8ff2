// The app's worker: it answers the page's requests in turn, each only once its changes are stored.

import { JobRunner } from "./job-runner.js";
import { download, free, Obstacle } from "./parts.js";
import { decodedUploads } from "./pictures.js";
import { needsReader, startPython } from "./python.js";
import { loadReader } from "./reader.js";
import { encoded } from "./request-body.js";
import { SavedFolder } from "./saved-folder.js";
import { forgetSnapshot } from "./snapshot.js";
import { shareTables } from "./tables.js";

/** @typedef {[string, string][]} HeaderList */
/** @typedef {{id: number, method: string, url: string, headers: HeaderList, body?: string | [string, string | File][]}} Asked */
/** @typedef {{status: number, headers: HeaderList, body: Uint8Array<ArrayBuffer>, saved: boolean}} Reply */
/** @typedef {Awaited<ReturnType<typeof start>>} App */

const ASK_AGAIN_MS = 500;

/** @type {Promise<App>} */
let started;
/** @type {Promise<unknown>} */
let lastTurn = Promise.resolve();
/** @type {Awaited<ReturnType<typeof loadReader>> | undefined} */
let reader;
let hasGivenUp = false;
const wanted = new Set();
const jobNews = new EventTarget();

self.onmessage = ({ data }) => {
  if (data.release) {
    started = start(data.release);
    started.catch(giveUp);
  } else if (data.withdrawn) wanted.delete(data.withdrawn);
  else if (data.expectPhoto) warmUpReader().catch(giveUp);
  else answer(data).catch(giveUp);
};

/** @param {import("./status.js").Progress} progress */
const tell = (progress) => postMessage({ progress });

/** @param {unknown} error */
function giveUp(error) {
  if (hasGivenUp) return;
  hasGivenUp = true;
  if (!(error instanceof Obstacle)) {
    console.error(error);
    forgetSnapshot(); // it may be what is damaged
  }
  const cannotRun = error instanceof WebAssembly.CompileError || error instanceof SyntaxError;
  postMessage({
    problem: error instanceof Obstacle ? error.message : cannotRun ? "too_old" : "stopped",
  });
}

/** @template T @param {() => Promise<T>} work */
function inTurn(work) {
  const turn = lastTurn.then(work);
  lastTurn = turn.catch(() => {});
  return turn;
}

/** @param {import("./parts.js").Release} release */
async function start(release) {
  await download(release.play, (progress) => tell({ stage: "play", ...progress }));
  tell({ stage: "starting" });
  const python = await startPython(release, () => reader);
  const folder = await SavedFolder.open(python.FS);
  await shareTables(python);
  const afterJob = (/** @type {() => void} */ tellPython) =>
    inTurn(() => shareTables(python).then(tellPython)).then(
      () => jobNews.dispatchEvent(new Event("ended")),
      giveUp,
    );
  const jobs = new JobRunner(release, afterJob);
  const host = python.pyimport("webui.browser.host").Site(JSON.stringify(release.about), jobs);
  tell({ stage: "ready" });
  const fetched = download(release.reader, (progress) => tell({ stage: "reader", ...progress }));
  fetched.then(() => tell({ stage: "ready" }), giveUp);
  /** @type {Promise<void> | undefined} */
  let loading;
  const awaitReader = () =>
    (loading ??= fetched.then(async () => {
      jobs.endIfResting();
      reader = await loadReader(release.reader);
    }));
  return { python, folder, host, jobs, awaitReader };
}

async function warmUpReader() {
  if (reader) return;
  const { host, awaitReader } = await started;
  await awaitReader();
  await inTurn(async () => wanted.size || host.warm_up_reader());
}

/** @param {Asked} asked */
async function answer(asked) {
  wanted.add(asked.id);
  const app = await started;
  const fields = Array.isArray(asked.body) ? asked.body : [];
  const uploads = await decodedUploads(fields, () => app.jobs.endIfResting());
  if (uploads.some(({ picture }) => picture)) await app.awaitReader();
  const { headers, body } = await encoded(asked);
  const request = { ...asked, headers, body };
  while (wanted.has(asked.id)) {
    try {
      const reply = await inTurn(async () => {
        if (reader) reader.uploads = uploads;
        try {
          return wanted.has(asked.id) ? await durably(app, request) : null;
        } finally {
          if (reader) reader.uploads = [];
        }
      });
      if (reply === "waiting") await aJobEnds();
      else if (reply) {
        wanted.delete(asked.id);
        postMessage({ id: asked.id, ...reply }, { transfer: [reply.body.buffer] });
      }
    } catch (error) {
      if (!needsReader(error)) throw error;
      await app.awaitReader(); // out of turn, so that play goes on meanwhile
    }
  }
  free(...uploads.flatMap(({ bytes, picture }) => [bytes.buffer, picture?.pixels.data.buffer]));
  if (body instanceof ArrayBuffer) free(body);
}

/** Or until it is time to say that the job is still wanted. */
const aJobEnds = () =>
  new Promise((resolve) => {
    jobNews.addEventListener("ended", resolve, { once: true });
    setTimeout(resolve, ASK_AGAIN_MS);
  });

/** Null if it must be asked again. @param {App} app @param {object} request */
async function durably({ folder, host }, request) {
  await folder.load(() => host.close());
  const answered = host.answer(request);
  if (!answered) return "waiting";
  let reply = replyOf(answered);
  const outcome = await folder.save();
  if (outcome === "overtaken") return null;
  if (outcome === "failed") reply = replyOf(host.refuse_unsaved(request));
  return { ...reply, saved: outcome === "saved" };
}

/** @param {any} answered @returns {Omit<Reply, "saved">} */
function replyOf(answered) {
  const [status, headers, body] = answered.toJs();
  answered.destroy();
  return { status, headers, body };
}
