"""Compares the pixels round a place with examples. Print repeats exactly, so this tells white on white."""

import cv2
import numpy as np

from vision.circles import Array
from vision.colours import LOGARITHM
from vision.protocol import Image

SIDE_PIXELS, SLACK_PIXELS = 18, 2  # of what is compared, and by how much it may be out of line
LIGHT_REMOVED = 0.7  # the share of the mean brightness that is put down to the light
NOISE = 0.02  # in logarithms

_WINDOW = np.hypot(*np.indices((SIDE_PIXELS,) * 2) - (SIDE_PIXELS - 1) / 2) < SIDE_PIXELS / 2
_CORE = np.s_[:, SLACK_PIXELS:-SLACK_PIXELS, SLACK_PIXELS:-SLACK_PIXELS]


def cut(picture: Image, at: complex) -> Image:
    return cv2.getRectSubPix(picture, (SIDE_PIXELS + 2 * SLACK_PIXELS,) * 2, (at.real, at.imag))


def distances(patches: list[Image], examples: list[Image]) -> Array:
    """Patches × examples: the root mean square difference of their logarithms, at the best shift."""
    seen, known = (
        cv2.LUT(np.concatenate(each), LOGARITHM).reshape(len(each), *each[0].shape) for each in (patches, examples)
    )
    shifted = np.lib.stride_tricks.sliding_window_view(seen, _WINDOW.shape, (1, 2))
    seen, known = _levelled(shifted[..., _WINDOW]), _levelled(known[_CORE].transpose(0, 3, 1, 2)[..., _WINDOW])
    squares = np.square(seen).sum(axis=1)[:, None] + np.square(known).sum(axis=1) - 2 * seen @ known.T
    least = squares.reshape(len(patches), -1, len(examples)).min(axis=1) / known.shape[1]
    return np.asarray(np.sqrt(least.clip(0) + NOISE**2))


def difference(picture: Image, other: Image, at: complex) -> float:
    """The distance between two pictures of one place."""
    return float(distances([cut(picture, at)], [cut(other, at)]).item())


def _levelled(pixels: Array) -> Array:
    rows = pixels.reshape(-1, 3 * pixels.shape[-1])
    return np.asarray(rows - LIGHT_REMOVED * rows.mean(axis=1, keepdims=True))
