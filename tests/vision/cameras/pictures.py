"""Plain pictures, and a video and a stream to carry them through OpenCV's real capture."""

import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import cv2
import numpy as np


def chequered(level=200, size=(320, 240)):
    rows, columns = np.indices(size[::-1]) // 20
    grey = np.where((rows + columns) % 2, level, level // 3).astype(np.uint8)
    return cv2.cvtColor(grey, cv2.COLOR_GRAY2BGR)


def write_video(path, pictures, rate=10):
    size = pictures[0].shape[1::-1]
    writer = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"MJPG"), rate, size)
    for picture in pictures:
        writer.write(picture)
    writer.release()
    return str(path)


def eventually(condition, seconds=20):
    """The condition's first true value."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return value


class StreamCamera(ThreadingHTTPServer):
    """An MJPEG camera on loopback, which can be shown things, silenced and unplugged."""

    def __init__(self, picture, rate=25):
        super().__init__(("127.0.0.1", 0), _Streamer)
        self.url = f"http://127.0.0.1:{self.server_port}/video.mjpg"
        self.rate, self.plugged, self.silent = rate, True, False
        self.connections = self.sent = 0
        self.show(picture)

    def show(self, picture):
        self.jpeg = cv2.imencode(".jpg", picture)[1].tobytes()

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.05,), daemon=True).start()
        return self

    def __exit__(self, *exception):
        self.plugged = False
        self.shutdown()
        self.server_close()


class _Streamer(BaseHTTPRequestHandler):
    def do_GET(self):
        camera = self.server
        if not camera.plugged:
            self.send_error(503)
            return
        camera.connections += 1
        self.send_response(200)
        self.send_header("Content-Type", "multipart/x-mixed-replace; boundary=frame")
        self.end_headers()
        try:
            while camera.plugged:
                if not camera.silent:
                    jpeg = camera.jpeg
                    head = b"--frame\r\nContent-Type: image/jpeg\r\nContent-Length: %d\r\n\r\n"
                    self.wfile.write(head % len(jpeg) + jpeg + b"\r\n")
                    camera.sent += 1
                time.sleep(1 / camera.rate)
        except ConnectionError:
            pass

    def log_message(self, *arguments):
        pass
