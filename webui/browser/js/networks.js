// ONNX Runtime through its WebAssembly exports, which return at once. Its JavaScript interface
// only gives promises, and Python cannot wait for one on a first visit, or in every browser.

import { free } from "./parts.js";

/** @typedef {{type: string, shape: number[], bytes: Uint8Array}} Tensor */

/** By ONNX's numbers. @type {Record<number, [string, number]>} */
const TYPES = { 1: ["float32", 4], 2: ["uint8", 1], 6: ["int32", 4], 7: ["int64", 8] };
const ERRORS_ONLY = 3;
const ALL_OPTIMISATIONS = 99;
const ON_THE_CPU = 1;

export const THREADS = globalThis.crossOriginIsolated
  ? Math.min(navigator.hardwareConcurrency, 4)
  : 1;

/** @param {any} ort its Emscripten module */
export function loadRuntime(ort) {
  /** @param {(put: (bytes: Uint8Array) => number) => any} work whose copies are then freed */
  function withMemory(work) {
    /** @type {number[]} */
    const taken = [];
    try {
      return work((bytes) => {
        const address = ort._malloc(bytes.length || 1) >>> 0;
        taken.push(address);
        ort.HEAPU8.set(bytes, address);
        return address;
      });
    } finally {
      for (const address of taken) ort._free(address);
    }
  }

  const words = (/** @type {number[]} */ values) => new Uint8Array(Uint32Array.from(values).buffer);
  const text = (/** @type {string} */ name) => new TextEncoder().encode(`${name}\0`);
  const read = (/** @type {number} */ address, /** @type {number} */ count) =>
    Array.from({ length: count }, (_, at) => ort.getValue(address + 4 * at, "i32") >>> 0);

  /** @param {unknown} succeeded */
  function check(succeeded) {
    if (succeeded) return;
    withMemory((put) => {
      const answer = put(words([0, 0]));
      ort._OrtGetLastError(answer, answer + 4);
      throw new Error(ort.UTF8ToString(read(answer, 2)[1]));
    });
  }

  /** @param {number} tensor @returns {Tensor} */
  const copyOf = (tensor) =>
    withMemory((put) => {
      const answer = put(words([0, 0, 0, 0]));
      check(!ort._OrtGetTensorData(tensor, answer, answer + 4, answer + 8, answer + 12));
      const [code, data, sides, rank] = read(answer, 4);
      const shape = read(sides, rank);
      ort._OrtFree(sides);
      const [type, size] = TYPES[code];
      const length = shape.reduce((product, side) => product * side, size);
      return { type, shape, bytes: ort.HEAPU8.slice(data, data + length) };
    });

  /** @param {number} session @param {Record<string, Tensor>} inputs @param {string[]} names */
  const run = (session, inputs, names) =>
    withMemory((put) => {
      const tensors = Object.values(inputs).map(({ type, shape, bytes }) => {
        const code = Number(Object.keys(TYPES).find((each) => TYPES[+each][0] === type));
        const sides = put(words(shape));
        return ort._OrtCreateTensor(
          code,
          put(bytes),
          bytes.length,
          sides,
          shape.length,
          ON_THE_CPU,
        );
      });
      const listed = (/** @type {string[]} */ all) => put(words(all.map((one) => put(text(one)))));
      const answer = put(words(names.map(() => 0)));
      const given = [listed(Object.keys(inputs)), put(words(tensors)), tensors.length];
      try {
        check(!ort._OrtRun(session, ...given, listed(names), names.length, answer, 0));
        return read(answer, names.length).map(copyOf);
      } finally {
        free(...Object.values(inputs).map(({ bytes }) => bytes.buffer));
        for (const tensor of [...tensors, ...read(answer, names.length)]) {
          if (tensor) ort._OrtReleaseTensor(tensor);
        }
      }
    });

  check(!ort._OrtInit(THREADS, ERRORS_ONLY));
  // No arena: each network would keep its own working memory, and they never run together.
  const options = ort._OrtCreateSessionOptions(
    ALL_OPTIMISATIONS,
    0,
    0,
    0,
    0,
    0,
    0,
    ERRORS_ONLY,
    0,
    0,
  );

  return (/** @type {Uint8Array} */ file) => {
    const session = withMemory((put) => ort._OrtCreateSession(put(file), file.length, options));
    check(session);
    return { run: run.bind(null, session) };
  };
}
