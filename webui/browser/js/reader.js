// What the stand-ins for `cv2` and Pillow call: OpenCV.js, the networks and a JPEG codec.

import { loadRuntime, THREADS } from "./networks.js";
import { bytesOf, free, moduleOf, SITE } from "./parts.js";

// Plain baseline JPEG, as OpenCV writes it: the codec's own defaults take ten times as long.
const JPEG = {
  ...{ baseline: true, arithmetic: false, progressive: false, optimize_coding: false },
  ...{ smoothing: 0, color_space: 3, quant_table: 0, auto_subsample: false, chroma_subsample: 2 },
  ...{ trellis_multipass: false, trellis_opt_zero: false, trellis_opt_table: false },
  ...{ trellis_loops: 1, separate_chroma_quality: false, chroma_quality: 75 },
};

/** @param {import("./parts.js").Parts} parts */
export async function loadReader(parts) {
  /** @param {string} script @param {string} binary @param {number} [numThreads] */
  const emscripten = async (script, binary, numThreads) => {
    const [glue, wasmBinary] = await Promise.all([moduleOf(parts[script]), bytesOf(parts[binary])]);
    const module = await glue.default({
      wasmBinary,
      numThreads,
      locateFile: () => SITE,
      printErr() {},
    });
    free(wasmBinary.buffer);
    return module;
  };
  const names = Object.keys(parts).filter((name) => name.endsWith(".onnx"));
  const [cv, open, decoder, encoder, files] = await Promise.all([
    emscripten("opencv.js", "opencv.wasm"),
    emscripten("ort-wasm-simd-threaded.mjs", "ort-wasm-simd-threaded.wasm", THREADS).then(
      loadRuntime,
    ),
    emscripten("mozjpeg_dec.js", "mozjpeg_dec.wasm"),
    emscripten("mozjpeg_enc.js", "mozjpeg_enc.wasm"),
    Promise.all(names.map((name) => bytesOf(parts[name]))),
  ]);
  const unopened = new Map(names.map((name, at) => [name, files[at]]));
  files.length = 0;
  const networks = new Map();
  return {
    cv,
    /** Those of the request in hand. @type {import("./pictures.js").Upload[]} */
    uploads: [],

    /** OpenCV throws what Python cannot catch. @param {string} name @param {any[]} given */
    attempt(name, ...given) {
      try {
        return { result: cv[name](...given), failure: undefined };
      } catch (error) {
        const known = typeof error === "number" ? cv.exceptionFromPtr(error).msg : error;
        return { result: undefined, failure: `${known}` };
      }
    },

    /** @param {string} name */
    network(name) {
      const file = unopened.get(name);
      if (file) networks.set(name, open(file));
      unopened.delete(name);
      free(file?.buffer);
      return networks.get(name);
    },

    /** An upload, or else a JPEG that Pegsight kept. @param {Uint8Array} bytes */
    decode(bytes) {
      const upload = this.uploads.find((each) => indexedDB.cmp(each.bytes, bytes) === 0);
      try {
        if (upload) return upload.picture;
        const pixels = decoder.decode(bytes, false);
        return { width: pixels.width, height: pixels.height, pixels };
      } catch {
        return null;
      } finally {
        free(bytes.buffer);
      }
    },

    /** @param {Uint8Array} rgba @param {number} width @param {number} height @param {number} quality */
    encode: (rgba, width, height, quality) =>
      encoder.encode(rgba, width, height, { ...JPEG, quality }),
  };
}
