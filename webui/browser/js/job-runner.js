// A job's worker, as jobs.py in the app's worker drives it.

// A worker never gives memory back, so it is ended once it has grown so large, or rested so long.
const LARGE_BYTES = 200e6;
const LONGEST_REST_MS = 180_000;

export class JobRunner {
  #release;
  #afterJob;
  /** @type {Worker | null} */
  #worker = null;
  /** @type {number | null} */
  #resting = null;

  /**
   * @param {import("./parts.js").Release} release
   * @param {(tellPython: () => void) => unknown} afterJob
   */
  constructor(release, afterJob) {
    this.#release = release;
    this.#afterJob = afterJob;
  }

  #start() {
    this.#stopResting();
    if (!this.#worker) {
      this.#worker = new Worker(new URL("job-worker.js", import.meta.url), { type: "module" });
      this.#worker.postMessage({ release: this.#release });
    }
    return this.#worker;
  }

  /** @param {any} job its bytes @param {any} lane which Python lends only for this call */
  run(job, lane) {
    const worker = this.#start();
    const listener = lane.copy();
    let stopped = false;
    const end = (/** @type {Uint8Array | undefined} */ outcome, heap = Infinity) => {
      if (heap > LARGE_BYTES) this.#end();
      else this.#resting = setTimeout(() => this.#end(), LONGEST_REST_MS);
      this.#afterJob(() => {
        if (!stopped) listener.end(outcome);
        listener.destroy();
      });
    };
    this.stop = () => {
      stopped = true;
      this.#end();
    };
    worker.onerror = () => end(undefined);
    worker.onmessage = ({ data }) =>
      "fraction" in data ? listener.progress(data.fraction) : end(data.outcome, data.heap);
    worker.postMessage({ job: job.toJs() });
  }

  stop = () => this.#end();

  /** For something else that needs the memory. */
  endIfResting() {
    if (this.#resting !== null) this.#end();
  }

  #stopResting() {
    if (this.#resting !== null) clearTimeout(this.#resting);
    this.#resting = null;
  }

  #end() {
    this.#stopResting();
    if (this.#worker) Object.assign(this.#worker, { onmessage: null, onerror: null }).terminate();
    this.#worker = null;
  }
}
