// Python with Pegsight in it, as each worker starts it.

import { bytesOf, free, moduleOf, Obstacle, SITE } from "./parts.js";
import { keepSnapshot, keptSnapshot } from "./snapshot.js";

export const HOME = "/home/pegsight";
const CODE = "/code";

/** The compiled modules that importing Pegsight loads. */
const LINKED = /\/(_multiarray_umath|_umath_linalg|msgspec\/_core)\..*\.so$/;

/** @typedef {any} Pyodide */

// WebKit collects garbage while Python waits for a file. An object is then not freed: no more.
self.addEventListener("error", (event) => {
  if (event.message.includes("NoGilError")) event.preventDefault();
});

/**
 * @param {import("./parts.js").Release} release
 * @param {() => unknown} reader gives the reader, if it is loaded
 * @returns {Promise<Pyodide>}
 */
export async function startPython({ play, version }, reader) {
  const python = await load(play, keptSnapshot(version));
  if (python._api.config._makeSnapshot) {
    const { LDSO } = python._module;
    const linked = Object.keys(LDSO.loadedLibsByName).length;
    python.pyimport("sys").path.insert(0, CODE);
    python.runPython("from webui.browser import stand_ins; stand_ins.install()");
    python.runPython("import webui.browser.host; webui.browser.host.prepare()");
    const libraries = Object.keys(LDSO.loadedLibsByName);
    if (libraries.length > linked) throw new Error(`Add to LINKED: ${libraries.slice(linked)}`);
    const memory = python.makeMemorySnapshot();
    await keepSnapshot(version, memory);
    free(memory.buffer);
  }
  python.runPython("import random; random.seed()");
  python.pyimport("webui.browser.scripts").calls = {
    reader,
    bytesOf: (/** @type {any} */ bytes) => bytes.toJs(),
    plain: (/** @type {any} */ value) => value.toJs({ dict_converter: Object.fromEntries }),
  };
  return python;
}

/** @param {import("./parts.js").Parts} parts @param {Promise<ArrayBuffer | undefined>} kept */
async function load(parts, kept) {
  const bundles = Promise.all([parts.libraries, parts.pegsight].map(bytesOf));
  const [loader, glue, compiled, library, lock, snapshot] = await Promise.all([
    moduleOf(parts["pyodide.mjs"]),
    moduleOf(parts["pyodide.asm.mjs"]),
    bytesOf(parts["pyodide.asm.wasm"]),
    bytesOf(parts["python_stdlib.zip"]),
    bytesOf(parts["pyodide-lock.json"]),
    kept,
  ]);
  // Pyodide would wait for ever.
  if (!snapshot && !WebAssembly.validate(compiled)) throw new Obstacle("too_old");
  const files = await bundles;
  /** Linked before Python runs, so that they lie where a snapshot has them. @param {any} module */
  const link = (module) => {
    for (const path of files.splice(0).flatMap((bundle) => unbundle(module.FS, bundle))) {
      if (LINKED.test(path)) module.loadDynamicLibrary(path, { nodelete: true }, {});
    }
    if (snapshot) module.growMemory(snapshot.byteLength);
  };
  const python = await withFiles(
    { "pyodide.asm.wasm": compiled, "python_stdlib.zip": library },
    () =>
      loader.loadPyodide({
        indexURL: SITE,
        createPyodideModule: (/** @type {object} */ module) =>
          glue.default(Object.assign(module, { onRuntimeInitialized: () => link(module) })),
        lockFileContents: new TextDecoder().decode(lock),
        packageBaseUrl: SITE,
        env: { PEGSIGHT_HOME: HOME },
        _makeSnapshot: !snapshot,
        _loadSnapshot: snapshot,
      }),
  );
  free(snapshot, compiled.buffer, library.buffer); // no sooner: WebKit reads them late
  return python;
}

/** Whether Python gave up for want of the reader. @param {any} error */
export const needsReader = (error) => error?.type === "NotYet";

/**
 * Pyodide insists on fetching these itself.
 * @template T @param {Record<string, Uint8Array<ArrayBuffer>>} files @param {() => Promise<T>} work
 */
async function withFiles(files, work) {
  const { fetch } = globalThis;
  const headers = { "Content-Type": "application/wasm" };
  globalThis.fetch = async (address, options) => {
    const file = files[`${address}`.replace(SITE, "")];
    return file ? new Response(file, { headers }) : fetch(address, options);
  };
  try {
    return await work();
  } finally {
    globalThis.fetch = fetch;
  }
}

/** A line of JSON with each file's size, then the files. @param {any} FS @param {Uint8Array} bundle */
function unbundle(FS, bundle) {
  let at = bundle.indexOf(10) + 1;
  const sizes = JSON.parse(new TextDecoder().decode(bundle.subarray(0, at)));
  for (const [name, size] of Object.entries(sizes)) {
    writeFile(FS, `${CODE}/${name}`, bundle.subarray(at, at + size));
    at += size;
  }
  return Object.keys(sizes).map((name) => `${CODE}/${name}`);
}

/** The bytes are not copied. @param {any} FS @param {string} path @param {Uint8Array} bytes */
export function writeFile(FS, path, bytes) {
  FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
  FS.writeFile(path, bytes, { canOwn: true });
}
