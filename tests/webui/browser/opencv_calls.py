"""Calls of `cv2` as Pegsight makes them. This file is run on the computer and in the browser."""

import cv2
import numpy as np

from vision.animals.marks import find_marks, pattern


def results():
    chance = np.random.RandomState(0)
    colour = chance.randint(0, 256, (6, 8, 3)).astype(np.uint8).repeat(4, 0).repeat(4, 1)
    grey, light = colour[..., 1], colour[..., 2].astype(np.float32)
    mask, box = (grey > 128).astype(np.uint8), np.ones((3, 3))
    x, y = (chance.rand(2, 9, 11) * 30 - 2).round().astype(np.float32)
    square = np.array([[2, 2], [20, 3], [22, 19], [3, 21]], np.float32)
    skewed, outline = square * np.float32(1.1) + square[::-1] / 8, square.astype(np.int32)
    shift = np.array([[1, 0, 3], [0, 1, -2], [0, 0, 1.0]])
    inverse = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    chequer = np.kron([[30, 220], [220, 30]], np.ones((14, 17))).astype(np.uint8)
    crossing, stop = np.array([[15, 15], [18.5, 12]], np.float32), (cv2.TERM_CRITERIA_COUNT, 10, 0)
    sheet = np.pad(np.kron(~pattern(3), np.full((12, 12), 255)), 40, constant_values=255)
    [mark] = find_marks(sheet.astype(np.uint8))
    return {
        "absdiff": cv2.absdiff(colour, colour[::-1]),
        "addWeighted": cv2.addWeighted(light, 0.25, light[::-1], 2, 3),
        "arcLength": cv2.arcLength(square, closed=True),
        "aruco": [mark.animal, *mark.corners.ravel()],
        "blur": cv2.blur(colour, (3, 3)),
        "circle": cv2.circle(mask.copy(), (9, 7), 5, 2, -1),
        "connectedComponents": cv2.connectedComponents(mask)[1],
        "convertScaleAbs": cv2.convertScaleAbs(colour, alpha=np.float64(1.3)),
        "convexHull": cv2.convexHull(outline).reshape(-1, 2),
        "copyMakeBorder": cv2.copyMakeBorder(colour, 0, 2, 0, 3, 0, value=(1, 2, 3)),
        "copyTo": cv2.copyTo(colour, mask, colour[::-1].copy()),
        "cornerSubPix": cv2.cornerSubPix(
            cv2.blur(chequer, (3, 3)), crossing, (4, 4), (-1, -1), stop
        ),
        "cvtColor": cv2.cvtColor(colour, cv2.COLOR_BGR2GRAY),
        "dilate": cv2.dilate(light, box),
        "dnn": cv2.dnn.blobFromImage(colour),
        "fillConvexPoly": cv2.fillConvexPoly(light.copy(), outline, 0),
        "findHomography": cv2.findHomography(square, skewed, cv2.LMEDS)[0],
        "GaussianBlur": cv2.GaussianBlur(light, (0, 0), 1.2),
        "getPerspectiveTransform": cv2.getPerspectiveTransform(square, skewed),
        "getStructuringElement": cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (5, 7)),
        "Laplacian": cv2.Laplacian(grey, cv2.CV_16S),
        "LUT": cv2.LUT(colour, np.arange(256, dtype=np.float32)[::-1].copy()),
        "max": cv2.max(light, light[::-1]),
        "mean": cv2.mean(colour),
        "meanStdDev": np.ravel(cv2.meanStdDev(grey)),
        "merge": cv2.merge([colour, grey]),
        "minMaxLoc": np.hstack(cv2.minMaxLoc(light)),
        "morphologyEx": cv2.morphologyEx(grey, cv2.MORPH_GRADIENT, np.ones((2, 2), np.uint8)),
        "polylines": cv2.polylines(mask.copy(), [outline], True, 3, 2),
        "pyrDown": cv2.pyrDown(grey),
        "remap": cv2.remap(colour, x, y, cv2.INTER_LINEAR, None, cv2.BORDER_CONSTANT, (9, 8, 7)),
        "remap by one map": cv2.remap(light, np.dstack([x, y]), None, 1, borderMode=1),
        "resize": cv2.resize(light, (7, 5), interpolation=cv2.INTER_AREA),
        "resize by a factor": cv2.resize(light, None, fx=0.5, fy=0.5),
        "Sobel": cv2.Sobel(light, -1, 1, 1),
        "split": cv2.split(colour),
        "subtract": cv2.subtract(colour.astype(np.float32), np.array([1.0, 2, 3, 0])),
        "warpAffine": cv2.warpAffine(light, shift[:2], (20, 10), borderMode=cv2.BORDER_REPLICATE),
        "warpPerspective": cv2.warpPerspective(colour, shift, (20, 10), flags=inverse),
    }
