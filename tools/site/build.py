"""Puts the site together."""

import base64
import gzip
import hashlib
import json
import re
import shutil
import sys
import tomllib
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import msgspec

from tools.site import python_code
from tools.site.packages import CACHE, ROOT, Files, licences, npm_files
from tools.site.page_files import page_files
from vision.network import MODEL_FOLDER
from webui.host import About

SITE = ROOT / "build" / "site"
PIECE_BYTES = 500_000

_RELEASE = "browser/release.json"
_ESCAPES = {"n": "\n", "r": "\r"}
_FOR_PLAY = {"pyodide": ["pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json"]}
_FOR_READING = {
    "@techstark/opencv-js": ["dist/opencv.js"],
    "onnxruntime-web": [f"dist/ort-wasm-simd-threaded.{kind}" for kind in ("mjs", "wasm")],
    "@jsquash/jpeg": [
        f"codec/{way}/mozjpeg_{way}.{kind}" for way in ("dec", "enc") for kind in ("js", "wasm")
    ],
}


@dataclass(frozen=True)
class DownloadSizes:
    """In bytes, as a host that compresses nothing sends them."""

    before_play: int
    in_all: int


def build_site(folder: Path = SITE) -> DownloadSizes:
    if folder.exists() and any(folder.iterdir()) and not (folder / _RELEASE).exists():
        sys.exit(f"{folder} holds something other than a site, and was left alone.")
    play, reader, page = _play_parts(), _reader_parts(), page_files()
    pieces: Files = {}
    release = {"about": _about(), "play": _cut(play, pieces)}
    before_play = _size(page) + _size(pieces)
    release["reader"] = _cut(reader, pieces)
    shutil.rmtree(folder, ignore_errors=True)
    python_code.write_files(folder, sealed(page, release) | pieces | {"licences.txt": licences()})
    return DownloadSizes(before_play, _size(page) + _size(pieces))


def sealed(page: Files, release: dict[str, Any]) -> Files:
    """The page's files with their version, and the service worker that knows each by its hash."""
    version = _digest(python_code.bundled(page) + json.dumps(release).encode())
    files = page | {_RELEASE: json.dumps(release | {"version": version}).encode()}
    script = files.pop("browser/js/service-worker.js").decode()
    listed = files | {"": files["index.html"]}
    parts = [*release["play"].values(), *release["reader"].values()]
    known = {
        "version": version,
        "page": [_listing(name, content) for name, content in listed.items()],
        "pieces": [piece for part in parts for piece in part],
    }
    script = script.replace('JSON.parse("{}")', json.dumps(known))
    return files | {"service-worker.js": script.encode()}


def _about() -> Any:
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    return msgspec.to_builtins(About(project["version"], "browser"))


def _play_parts() -> Files:
    standard, libraries, ours = python_code.compiled(
        python_code.standard_files(), python_code.library_files(), python_code.pegsight_files()
    )
    return _from_npm(_FOR_PLAY) | {
        "python_stdlib.zip": python_code.zipped(standard),
        "libraries": python_code.bundled(libraries),
        "pegsight": python_code.bundled(ours),
    }


def _reader_parts() -> Files:
    networks = {path.name: path.read_bytes() for path in sorted(MODEL_FOLDER.glob("*.onnx"))}
    files = _from_npm(_FOR_READING) | networks
    return files | _opencv_module(files["opencv.js"].decode())


def _opencv_module(script: str) -> Files:
    """Its WebAssembly is in a string, which a browser would keep in memory several times over."""
    start = script.index("binaryDecode('") + len("binaryDecode(")
    end = script.index("')}function getBinarySync", start) + 1
    text = re.sub(r"\\(.)", lambda m: _ESCAPES.get(m[1], m[1]), script[start + 1 : end - 1])
    glue = script[: start - len("binaryDecode(")] + "(Module.wasmBinary" + script[end:]
    glue = glue.replace("return cv(Module)", "return cv(settings)")
    module = f"export default function (settings) {{ {glue}; return globalThis.cv; }}"
    return {"opencv.js": module.encode(), "opencv.wasm": text.encode("latin-1")}


def _from_npm(wanted: dict[str, list[str]]) -> Files:
    return {
        Path(path).name: npm_files(package)[path]
        for package, paths in wanted.items()
        for path in paths
    }


def _cut(parts: Files, pieces: Files) -> dict[str, list[dict[str, Any]]]:
    """Compress each part, add it to `pieces`, and list them."""
    listed: dict[str, list[dict[str, Any]]] = {}
    for name, content in parts.items():
        packed = _compressed(name, content)
        for start in range(0, len(packed), PIECE_BYTES):
            piece = packed[start : start + PIECE_BYTES]
            pieces[url := f"parts/{_digest(piece)}.bin"] = piece
            listed.setdefault(name, []).append(_listing(url, piece))
    return listed


def _compressed(name: str, content: bytes) -> bytes:
    """It takes most of a build's time, so the last of each name is kept."""
    if not (kept := CACHE / f"{name}.{_digest(content)}.gz").exists():
        for older in CACHE.glob(f"{name}.*.gz"):
            older.unlink()
        (partial := kept.with_suffix(".partial")).write_bytes(gzip.compress(content, mtime=0))
        partial.replace(kept)
    return kept.read_bytes()


def _listing(url: str, content: bytes) -> dict[str, Any]:
    integrity = f"sha256-{base64.b64encode(hashlib.sha256(content).digest()).decode()}"
    return {"url": url, "integrity": integrity, "size": len(content)}


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:20]


def _size(files: Files) -> int:
    return sum(map(len, files.values()))
