"""How each square looked when the table was last accepted, and when it was last empty."""

from dataclasses import dataclass

import cv2
import numpy as np

from vision.barricade.patches import PITCH, SIZE, Array, Patches, levelled, logarithm

NOTHING = -1
LEAST_CHANGE, SURE_CHANGE = 0.05, 0.12  # in logarithms; between them, the noise of the picture decides
_MARGIN = round(SIZE / 2 - 0.55 * PITCH)


@dataclass
class Looks:
    held: Array  # for each square, the number of its piece's name, or NOTHING
    before: Patches
    empty: Patches  # a square that has never been seen empty borrows the look of a typical one

    @classmethod
    def first(cls, patches: Patches, held: Array) -> "Looks":
        empty = patches.copy()
        empty[held != NOTHING] = typical(patches[held == NOTHING])
        return cls(held.copy(), patches.copy(), empty)

    def change(self, patches: Patches) -> Array:
        """The greatest difference on each square from its accepted look, light apart."""
        difference = levelled(logarithm(patches) - logarithm(self.before))
        core = np.ascontiguousarray(difference[:, _MARGIN:-_MARGIN, _MARGIN:-_MARGIN])
        smooth = cv2.blur(core.reshape(-1, core.shape[2], 3), (3, 3)).reshape(core.shape)
        return np.asarray(np.abs(smooth[:, 1:-1]).reshape(len(patches), -1).max(axis=1))

    def learn(self, patches: Patches, held: Array, visible: Array) -> None:
        # A hidden square that is said to have changed keeps its old piece and look, which still belong together.
        self.held[visible], self.before[visible] = held[visible], patches[visible]
        bare = visible & (held == NOTHING)
        self.empty[bare] = patches[bare]


def has_changed(change: Array) -> Array:
    return np.asarray(change > np.clip(2.5 * np.quantile(change, 0.3), LEAST_CHANGE, SURE_CHANGE))


def typical(patches: Patches) -> Array:
    return np.asarray(np.median(patches, axis=0).astype(np.uint8))
