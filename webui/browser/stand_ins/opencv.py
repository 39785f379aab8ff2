# ruff: noqa: N802, N803
"""`cv2`, as far as Pegsight uses it, over OpenCV.js. The signatures are those of `cv2`."""

from functools import partial
from types import SimpleNamespace
from typing import Any

import numpy as np

from webui.browser import scripts
from webui.browser.stand_ins import aruco as aruco
from webui.browser.stand_ins.constants import *  # noqa: F403
from webui.browser.stand_ins.constants import BORDER_CONSTANT, INTER_LINEAR, LINE_8
from webui.browser.stand_ins.corners import cornerSubPix as cornerSubPix
from webui.browser.stand_ins.mats import OUT, OpenCVError, call, draw

error = OpenCVError


def _size(size: Any) -> dict[str, int]:
    return {"width": int(size[0]), "height": int(size[1])}


def _point(point: Any) -> dict[str, int]:
    return {"x": int(point[0]), "y": int(point[1])}


def _scalar(value: Any) -> tuple[float, ...]:
    return (*map(float, np.ravel(value)), 0.0, 0.0, 0.0)[:4]


def _points(points: Any, kind: Any = np.float32) -> Any:
    return np.asarray(points, kind).reshape(-1, 1, 2)


def _filter(name: str, src: Any, *arguments: Any) -> Any:
    return call(name, src, OUT, *arguments)


def _of_two(name: str, src1: Any, src2: Any) -> Any:
    if not isinstance(src2, np.ndarray) or src2.ndim == 1:  # a scalar, which is a column to OpenCV
        src2 = np.array(_scalar(src2))
    return call(name, src1, src2, OUT)


cvtColor, pyrDown, medianBlur, Laplacian = (  # noqa: N816
    partial(_filter, name) for name in ("cvtColor", "pyrDown", "medianBlur", "Laplacian")
)
absdiff, subtract, max = (partial(_of_two, name) for name in ("absdiff", "subtract", "max"))


def resize(
    src: Any, dsize: Any, fx: float = 0, fy: float = 0, interpolation: int = INTER_LINEAR
) -> Any:
    return _filter("resize", src, _size((0, 0) if dsize is None else dsize), fx, fy, interpolation)


def remap(
    src: Any,
    map1: Any,
    map2: Any,
    interpolation: int,
    dst: None = None,
    borderMode: int = BORDER_CONSTANT,
    borderValue: Any = 0,
) -> Any:
    return _filter("remap", src, map1, map2, interpolation, borderMode, _scalar(borderValue))


def _warp(
    name: str,
    src: Any,
    M: Any,
    dsize: Any,
    dst: None = None,
    flags: int = INTER_LINEAR,
    borderMode: int = BORDER_CONSTANT,
    borderValue: Any = 0,
) -> Any:
    return _filter(name, src, M, _size(dsize), flags, borderMode, _scalar(borderValue))


warpAffine, warpPerspective = partial(_warp, "warpAffine"), partial(_warp, "warpPerspective")  # noqa: N816


def copyMakeBorder(src: Any, *sides_and_type: int, value: Any = 0) -> Any:
    return _filter("copyMakeBorder", src, *sides_and_type, _scalar(value))


def convertScaleAbs(src: Any, alpha: float = 1, beta: float = 0) -> Any:
    return _filter("convertScaleAbs", src, alpha, beta)


def addWeighted(src1: Any, alpha: float, src2: Any, beta: float, gamma: float) -> Any:
    return call("addWeighted", src1, alpha, src2, beta, gamma, OUT)


def GaussianBlur(src: Any, ksize: Any, sigmaX: float) -> Any:
    return _filter("GaussianBlur", src, _size(ksize), sigmaX)


def blur(src: Any, ksize: Any) -> Any:
    return _filter("blur", src, _size(ksize))


def Sobel(src: Any, ddepth: int, dx: int, dy: int, ksize: int = 3) -> Any:
    return _filter("Sobel", src, ddepth, dx, dy, ksize)


def dilate(src: Any, kernel: Any) -> Any:
    return _filter("dilate", src, kernel.astype(np.uint8))


def erode(src: Any, kernel: Any) -> Any:
    return _filter("erode", src, kernel.astype(np.uint8))


def morphologyEx(src: Any, op: int, kernel: Any) -> Any:
    return _filter("morphologyEx", src, op, kernel.astype(np.uint8))


def getStructuringElement(shape: int, ksize: Any) -> Any:
    return call("getStructuringElement", shape, _size(ksize))


def connectedComponents(image: Any) -> Any:
    return call("connectedComponents", image, OUT)


def findHomography(srcPoints: Any, dstPoints: Any, *method: float) -> Any:
    """Without the mask of inliers, which nothing here reads."""
    return call("findHomography", _points(srcPoints), _points(dstPoints), *method), None


def getPerspectiveTransform(src: Any, dst: Any) -> Any:
    return call("getPerspectiveTransform", _points(src), _points(dst))


def arcLength(curve: Any, closed: bool) -> Any:
    return call("arcLength", _points(curve), closed)


def convexHull(points: Any) -> Any:
    return _filter("convexHull", _points(points, points.dtype))


def mean(src: Any) -> Any:
    return tuple(call("mean", src))


def meanStdDev(src: Any) -> Any:
    return call("meanStdDev", src, OUT, OUT)


def minMaxLoc(src: Any) -> Any:
    found = call("minMaxLoc", src)
    return found.minVal, found.maxVal, *((at.x, at.y) for at in (found.minLoc, found.maxLoc))


def circle(img: Any, center: Any, radius: int, color: Any, *style: int) -> Any:
    return draw("circle", img, _point(center), radius, _scalar(color), *style)


def fillConvexPoly(img: Any, points: Any, color: Any, *style: int) -> Any:
    return draw("fillConvexPoly", img, _points(points, np.int32), _scalar(color), *style)


def fillPoly(img: Any, pts: Any, color: Any, lineType: int = LINE_8, shift: int = 0) -> Any:
    outlines = [_points(each, np.int32) for each in pts]
    return draw("fillPoly", img, outlines, _scalar(color), lineType, shift)


def polylines(img: Any, pts: Any, isClosed: bool, color: Any, *style: int) -> Any:
    outlines = [_points(each, np.int32) for each in pts]
    return draw("polylines", img, outlines, isClosed, _scalar(color), *style)


def imencode(ext: str, img: Any, params: tuple[int, int]) -> Any:
    """Only for `encode_jpeg`."""
    height, width = img.shape[:2]
    rgba = np.full((height, width, 4), 255, np.uint8)
    rgba[..., 2::-1] = img.reshape(height, width, -1)
    jpeg = scripts.reader().encode(scripts.calls.bytesOf(rgba.tobytes()), width, height, params[1])
    return True, np.frombuffer(jpeg.to_bytes(), np.uint8)


# These only move values about, which NumPy does without a copy to OpenCV and back.


def split(m: Any) -> Any:
    return tuple(np.moveaxis(np.atleast_3d(m), 2, 0))


def merge(mv: Any) -> Any:
    return np.dstack(mv)


def LUT(src: Any, lut: Any) -> Any:
    return lut.ravel().take(src)


def copyTo(src: Any, mask: Any, dst: Any) -> Any:
    np.copyto(np.atleast_3d(dst), np.atleast_3d(src), where=np.atleast_3d(mask) != 0)
    return dst


class _Net:
    """On ONNX Runtime, which takes a third of the time of OpenCV.js."""

    def __init__(self, file: Any) -> None:
        """In the site, a network's file holds only the name under which it is downloaded."""
        self._network = scripts.reader().network(bytes(file).decode())
        self._inputs: dict[str, Any] = {}

    def setInput(self, blob: Any, name: str) -> None:
        values = scripts.calls.bytesOf(blob.tobytes())
        self._inputs[name] = {"type": blob.dtype.name, "shape": blob.shape, "bytes": values}

    def forward(self, names: tuple[str, ...]) -> Any:
        outputs = self._network.run(scripts.calls.plain(self._inputs), scripts.calls.plain(names))
        return [
            np.frombuffer(each.bytes.to_bytes(), each.type).reshape(tuple(each.shape))
            for each in outputs
        ]


dnn = SimpleNamespace(
    Net=_Net,
    readNetFromONNX=_Net,
    blobFromImage=lambda image: np.atleast_3d(image).transpose(2, 0, 1)[None].astype(np.float32),
)
