"""A patch is the picture of one square and its surroundings, straightened: the unit of all that follows."""

from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Patches = NDArray[Any]  # count × SIZE × SIZE × 3, 8-bit BGR

SIZE = 32
PITCH = 18  # patch pixels from one square to the next
# In logarithms a change of light is an offset. The pedestal keeps the noise of dark pixels small.
PEDESTAL = 16
_LOGARITHMS = np.log(np.arange(256, dtype=np.float32) + PEDESTAL)


def logarithm(patches: Patches) -> Array:
    return np.asarray(cv2.LUT(patches.reshape(len(patches), -1), _LOGARITHMS)).reshape(patches.shape)


def sparse(patches: Array) -> Array:
    """Enough pixels for a median: count × pixels × 3."""
    return patches[:, 1::3, 1::3].reshape(len(patches), -1, 3)


def levelled(logs: Array) -> Array:
    """Takes from each patch its median colour, which a piece is too small to sway."""
    sample = sparse(logs)
    level = np.sort(sample, axis=1)[:, sample.shape[1] // 2]
    # Whole rows at a time: numpy is slow at broadcasting over an axis of three.
    rows = logs.reshape(len(logs), SIZE, SIZE * 3) - np.tile(level, SIZE)[:, None]
    return np.asarray(rows.reshape(logs.shape))


def network_input(now: Patches, before: Patches, empty: Patches) -> Array:
    """Each patch, and how it differs from two earlier looks, with the light taken out: count × 9 × SIZE × SIZE."""
    logs = logarithm(now)
    planes = levelled(logs), levelled(logs - logarithm(before)), levelled(logs - logarithm(empty))
    return np.concatenate([plane.transpose(0, 3, 1, 2) for plane in planes], axis=1)


def blank(patches: Patches) -> Patches:
    """Stands in for the earlier looks where there are none."""
    return np.full_like(patches, 128)
