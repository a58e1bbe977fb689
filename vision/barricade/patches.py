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
    return np.asarray(cv2.LUT(patches.reshape(-1, SIZE * 3), _LOGARITHMS)).reshape(patches.shape)


def level(logs: Array) -> Array:
    """The median colour of each patch. A piece fills too little of it to count."""
    sample = logs[:, 1::3, 1::3].reshape(len(logs), -1, 3)
    middle = sample.shape[1] // 2
    return np.partition(sample, middle, axis=1)[:, middle]


def levelled(logs: Array) -> Array:
    # Whole rows at a time: numpy is slow at broadcasting over an axis of three.
    rows = logs.reshape(len(logs), SIZE, SIZE * 3) - np.tile(level(logs), SIZE)[:, None]
    return np.asarray(rows.reshape(logs.shape))


def network_input(now: Patches, before: Patches, empty: Patches) -> Array:
    """Each patch, and how it differs from two earlier looks, with the light taken out: count × 9 × SIZE × SIZE."""
    logs = logarithm(now)
    planes = levelled(logs), levelled(logs - logarithm(before)), levelled(logs - logarithm(empty))
    return np.concatenate([plane.transpose(0, 3, 1, 2) for plane in planes], axis=1)


def blank(patches: Patches) -> Patches:
    """Stands in for the earlier looks where there are none."""
    return np.full_like(patches, 128)
