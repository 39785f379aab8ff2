"""A real `pegsight serve` on loopback, with games of its own, for benchmarks and tests to drive."""

import http.client
import json
import os
import re
import subprocess
import sys
import time
from pathlib import Path
from typing import Any, Self

import cv2
import numpy as np

Answer = tuple[int, Any]


class Server:
    def __init__(self, home: Path, *options: str) -> None:
        self.process = subprocess.Popen(
            [sys.executable, "-m", "pegsight", "serve", "--port", "0", *options],
            env=os.environ | {"PEGSIGHT_HOME": str(home), "PYTHONIOENCODING": "utf-8"},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
        )
        self.greeting = ""
        for line in self.process.stdout or ():
            self.greeting += line
            if "Ctrl-C" in line:
                break
        address = re.search(r"http://127\.0\.0\.1:(\d+)", self.greeting)
        if address is None:
            raise RuntimeError(f"The server did not start:\n{self.greeting}")
        self.port = int(address[1])

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.process.kill()
        self.process.communicate()

    def call(self, method: str, path: str, body: object = None) -> Answer:
        return self._send(method, path, None if body is None else json.dumps(body).encode(), {})

    def upload(self, path: str, photo: bytes, name: str = "board.jpg") -> Answer:
        boundary = os.urandom(16).hex()
        part = f'Content-Disposition: form-data; name="photo"; filename="{name}"'
        body = f"--{boundary}\r\n{part}\r\n\r\n".encode() + photo + f"\r\n--{boundary}--".encode()
        headers = {"Content-Type": f"multipart/form-data; boundary={boundary}"}
        return self._send("POST", path, body, headers)

    def advice(self, game_id: str) -> Answer:
        """Ask as the page does, until the worker is done."""
        while (answer := self.call("GET", f"/api/games/{game_id}/advice"))[0] == 202:
            time.sleep(0.04)
        return answer

    def megabytes(self) -> float:
        """The proportional set size of the server and its worker. Linux only; elsewhere 0."""
        sizes = (re.search(r"^Pss: +(\d+)", text, re.M) for text in self._proc("smaps_rollup"))
        return sum(int(size[1]) for size in sizes if size) * 1024 / 1e6

    def cpu_seconds(self) -> float:
        """Of the server and its worker. Linux only; elsewhere 0."""
        fields = (text.rpartition(")")[2].split() for text in self._proc("stat"))
        return sum(int(row[11]) + int(row[12]) for row in fields) / 100

    def _proc(self, name: str) -> list[str]:
        own = Path("/proc", str(self.process.pid))
        try:
            children = " ".join(path.read_text() for path in own.glob("task/*/children")).split()
            return [Path("/proc", pid, name).read_text() for pid in (own.name, *children)]
        except OSError:
            return []

    def _send(self, method: str, path: str, body: bytes | None, headers: dict[str, str]) -> Answer:
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=120)
        try:
            connection.request(method, path, body, headers)
            response = connection.getresponse()
            return response.status, json.load(response)
        finally:
            connection.close()


def phone_sized(path: Path) -> bytes:
    """A picture enlarged to 12 MP, with enough noise to weigh what a phone's JPEG does."""
    pixels = cv2.imdecode(np.fromfile(path, np.uint8), cv2.IMREAD_COLOR)
    assert pixels is not None
    scale = (12e6 / (pixels.shape[0] * pixels.shape[1])) ** 0.5
    large = cv2.resize(pixels, None, fx=scale, fy=scale, interpolation=cv2.INTER_CUBIC)
    noise = np.random.default_rng(0).integers(0, 12, large.shape, np.uint8)
    return cv2.imencode(".jpg", cv2.add(large, noise), [cv2.IMWRITE_JPEG_QUALITY, 92])[1].tobytes()
