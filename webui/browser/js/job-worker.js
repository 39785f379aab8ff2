// Runs one job at a time, so that no search holds up a request.

import { startPython } from "./python.js";
import { shareTables } from "./tables.js";

/** @type {ReturnType<typeof start>} */
let started;

/** @param {import("./parts.js").Release} release */
async function start(release) {
  const python = await startPython(release, () => undefined);
  const report = (/** @type {number} */ fraction) => postMessage({ fraction });
  python.pyimport("webui.host").progress_listeners.append(report);
  return { python, jobs: python.pyimport("webui.browser.jobs") };
}

/** @param {Uint8Array} job */
async function carryOut(job) {
  const { python, jobs } = await started;
  await shareTables(python);
  postMessage({ fraction: 1 }); // no table is being built, and the job's own time begins
  const pickled = jobs.carry_out(job);
  const outcome = pickled.toJs();
  pickled.destroy();
  await shareTables(python);
  return { outcome, heap: python._module.HEAP8.length };
}

self.onmessage = ({ data }) => {
  if (data.release) started = start(data.release);
  else {
    carryOut(data.job).then(postMessage, (error) => {
      console.error(error);
      postMessage({});
    });
  }
};
