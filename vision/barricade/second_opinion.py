"""Where the network doubts a square, this set's own looks give two plain tests."""

import cv2
import numpy as np

from vision.barricade.patches import PITCH, SIZE, Array, Patches, levelled, logarithm

# In logarithms.
MOST_BRIGHTENING = 0.1
MOST_TINT = 0.28  # of the shadow's depth
SHADOW_DEPTHS = (0.2, 0.95)
SLACK = 2  # pixels by which a piece may stand elsewhere on its square

_CORE = np.hypot(*(np.indices((SIZE, SIZE)) - (SIZE - 1) / 2)) < 0.48 * PITCH
_EDGE = (SIZE - PITCH) // 2


def is_shadow(now: Patches, empties: Patches) -> bool:
    """A shadow darkens an empty square with little change of colour. A piece also hides print, or has a lit side."""
    for difference in levelled(logarithm(now[None])) - levelled(logarithm(empties)):
        change = cv2.blur(difference, (2, 2))[_CORE]
        light = change.mean(axis=1)
        depth, tint = -light.min(), np.abs(change - light[:, None]).max()
        if light.max() < MOST_BRIGHTENING and SHADOW_DEPTHS[0] < depth < SHADOW_DEPTHS[1] and tint < MOST_TINT * depth:
            return True
    return False


def resemblance(now: Patches, pieces: Patches, empties: Patches) -> float:
    """The logarithm of how many times nearer the patch is to one of `pieces` than to any of `empties`."""
    margin = _EDGE - SLACK
    seen = np.ascontiguousarray(levelled(logarithm(now[None]))[0, margin:-margin, margin:-margin])
    return 0.5 * float(np.log(_nearest(seen, empties) / _nearest(seen, pieces)))


def _nearest(seen: Array, patches: Patches) -> float:
    cores = np.ascontiguousarray(levelled(logarithm(patches))[:, _EDGE:-_EDGE, _EDGE:-_EDGE])
    return max(1e-3, min(float(cv2.matchTemplate(seen, core, cv2.TM_SQDIFF).min()) for core in cores))
