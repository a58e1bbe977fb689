"""Pictures of what the reader saw."""

from collections.abc import Iterable
from typing import NamedTuple

import cv2
import numpy as np

from vision.circles import Array
from vision.protocol import Image
from vision.roulapik.tones import pixel

INKS = {
    "empty": (255, 255, 255),
    "pawn": (255, 220, 0),
    "face": (80, 255, 80),
    "ball": (255, 80, 255),
    "hidden": (0, 160, 255),
}
SHEET_COLUMNS = 8


class Mark(NamedTuple):
    at: complex
    radius: float
    kind: str  # a key of INKS
    label: str = ""


def annotate(image: Image, marks: Iterable[Mark], scale: float) -> Image:
    drawn, pen = image.copy(), max(1, round(scale))
    for at, radius, kind, label in marks:
        width = 1 if kind == "empty" else pen
        cv2.circle(drawn, pixel(at * scale), round(radius * scale), INKS[kind], width, cv2.LINE_AA)
        corner = pixel((at + complex(-radius, radius + 8)) * scale)
        for ink, thickness in ((0, 0, 0), pen + 2), (INKS[kind], (pen + 1) // 2):
            cv2.putText(drawn, label, corner, cv2.FONT_HERSHEY_SIMPLEX, 0.28 * scale, ink, thickness, cv2.LINE_AA)
    return drawn


def tinted(image: Image, mask: Array) -> Image:
    weight = 0.7 * cv2.resize(mask.astype(np.float32), image.shape[1::-1])[..., None]
    return np.asarray(image * (1 - weight) + weight * INKS["ball"], np.uint8)


def sheet(patches: Array) -> Array:
    """Patches side by side, in rows."""
    filled = np.concatenate([patches, np.zeros((-len(patches) % SHEET_COLUMNS, *patches.shape[1:]), patches.dtype)])
    return np.vstack([np.hstack(row) for row in filled.reshape(-1, SHEET_COLUMNS, *patches.shape[1:])])
