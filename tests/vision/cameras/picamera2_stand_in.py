"""A stand-in for picamera2 that is as unforgiving as the real one is known to be."""

import os
import threading
from contextlib import contextmanager
from types import SimpleNamespace

import cv2
import numpy as np

from tests.vision.cameras.pictures import chequered

RIBBON = {"Model": "imx708", "Id": "/base/soc/i2c0mux/i2c@1/imx708@1a"}
WEBCAM = {"Model": "C270", "Id": "/base/scb/pcie@7d500000/usb@0,0-1.1:1.0-046d:0825"}
SENSOR = (4608, 2592)
SEARCHING, CONVERGED = 1, 2


class Misuse(BaseException):
    """What would hang or corrupt a real camera. No `except Exception` can hide it."""


class Pi:
    """The hardware, and a record of what was done to it. `module` is what gets imported."""

    def __init__(self):
        self.cameras = [WEBCAM, RIBBON]
        self.autofocus = True
        self.focus_hangs = self.capture_hangs = self.in_use = False
        self.missing_error = IndexError
        self.scene = chequered() * np.array([0.2, 0.5, 1.0])  # orange
        self.threads, self.pipes = set(), []
        self.dim = False  # then a picture needs 80 ms of light
        self.module = SimpleNamespace(Picamera2=type("Picamera2", (_Picamera2,), {"pi": self}))


class _Picamera2:
    pi: Pi
    sensor_resolution = SENSOR

    @classmethod
    def global_camera_info(cls):
        listed = [{**info, "Num": number} for number, info in enumerate(cls.pi.cameras)]
        return sorted(listed, key=lambda info: "/usb" in info["Id"])

    def __init__(self, camera_num=0):
        reading, self.notifyme_w = os.pipe()  # which only a camera that opened ever closes
        os.close(reading)
        self.pi.pipes.append(self.notifyme_w)
        self.is_open = False
        if camera_num >= len(self.pi.cameras):
            raise self.pi.missing_error("no camera")
        if self.pi.cameras[self.global_camera_info()[camera_num]["Num"]] is WEBCAM:
            raise Misuse("opened the USB camera")
        if self.pi.in_use:
            raise RuntimeError("Camera __init__ sequence did not complete.")
        self.pi.in_use = self.is_open = True  # until close(): neither stop() nor del frees it
        self.camera_controls = {"ExposureTime": (1, 10**6, None), "FrameDurationLimits": ()}
        if self.pi.autofocus:
            self.camera_controls["AfMode"] = (0, 2, 0)
        self.controls, self.config = {}, None
        self.started = self.focused = self.job_pending = False
        self.captures = 0
        self.queued = self.pi.scene

    def create_video_configuration(self, main=None, raw=None, controls=None):
        main = {"size": (1280, 720), "format": "XBGR8888", **(main or {})}
        controls = {"FrameDurationLimits": (33333, 33333), **(controls or {})}
        return {"main": main, "raw": raw or {"size": SENSOR}, "controls": controls}

    def configure(self, config):
        self._called()
        if self.config is not None:
            raise Misuse("changed mode, which loses focus and exposure")
        self.config, self.controls = config, {}  # earlier controls are dropped
        self.set_controls(config["controls"])

    def set_controls(self, controls):
        self._called()
        for name in controls.keys() - self.camera_controls.keys():
            raise RuntimeError(f"Control {name} is not advertised by libcamera")
        self.controls.update(controls)

    def start(self):
        self._called()
        self.started = True

    def autofocus_cycle(self, wait=None):
        self.set_controls({"AfMode": 1})
        needs = 25 if self.config["raw"]["size"] == SENSOR else 2
        self._wait(wait, hangs=self.pi.focus_hangs, needs=needs)
        self.focused = True
        return True

    @contextmanager
    def captured_request(self, wait=None, flush=None):
        self._wait(wait, hangs=self.pi.capture_hangs, needs=0.2)
        scene = self.pi.scene if flush else self.queued
        self.queued = self.pi.scene
        if self.pi.dim:
            scene = scene * min(1, self.controls["FrameDurationLimits"][1] / 80_000)
        self.captures += 1
        exposed = self.captures > 3
        bgr = cv2.resize(
            (scene * (1 if exposed else 0.2)).astype(np.uint8), self.config["main"]["size"]
        )
        if self.pi.autofocus and not self.focused:
            bgr = cv2.blur(bgr, (41, 41))
        pixels = bgr if self.config["main"]["format"] == "RGB888" else bgr[..., ::-1]
        yield SimpleNamespace(
            make_array={"main": pixels}.__getitem__,
            get_metadata=lambda: {"AeState": CONVERGED if exposed else SEARCHING},  # no AeLocked
        )

    def cancel_all_and_flush(self):
        self._called()
        self.job_pending = False

    def close(self):
        self._called()
        if self.job_pending:
            raise Misuse("close() waits for ever behind a job that timed out")
        os.close(self.notifyme_w)
        self.started = self.pi.in_use = self.is_open = False

    def _wait(self, wait, *, hangs, needs):
        self._called()
        if not self.started or self.job_pending or isinstance(wait, bool) or wait is None:
            raise Misuse("this call could wait for ever")
        if hangs or wait < needs:
            self.job_pending = True
            raise TimeoutError

    def _called(self):
        self.pi.threads.add(threading.get_ident())
        if len(self.pi.threads) > 1:
            raise Misuse("called from a second thread")
