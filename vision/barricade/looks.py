"""How each square looked when the table was last accepted, and when it was last empty."""

from dataclasses import dataclass

import cv2
import numpy as np

from vision.barricade.patches import PITCH, SIZE, Array, Patches, levelled, logarithm

NOTHING = -1
LEAST_CHANGE, SURE_CHANGE = 0.04, 0.09  # in logarithms; between them, the noise of the picture decides
_MARGIN = round(SIZE / 2 - 0.55 * PITCH)
# Sensors and codecs keep colour far worse than brightness.
_BRIGHTNESS_AND_TINTS = np.array([[0.15, 0.55, 0.3], [0.3, -0.15, -0.15], [0, -0.35, 0.35]])


@dataclass
class Looks:
    held: Array  # for each square, the number of its piece's name, or NOTHING
    before: Patches
    empty: Patches
    borrowed: Array  # the squares never yet seen empty, which have the look of others of their style
    marked: Array  # the squares printed in another style: those on which barricades begin

    @classmethod
    def first(cls, patches: Patches, held: Array, marked: Array) -> "Looks":
        looks = cls(held.copy(), patches.copy(), patches.copy(), held != NOTHING, marked)
        looks.empty[looks.borrowed] = typical(patches[held == NOTHING])
        looks._lend_marked()
        return looks

    def change(self, patches: Patches) -> Array:
        """The greatest difference on each square from its accepted look, light apart."""
        difference = levelled(logarithm(patches) - logarithm(self.before))
        core = np.ascontiguousarray(difference[:, _MARGIN:-_MARGIN, _MARGIN:-_MARGIN])
        smooth = cv2.blur(core.reshape(-1, core.shape[2], 3), (3, 3)).reshape(-1, 1, 3)
        signs = cv2.transform(smooth, _BRIGHTNESS_AND_TINTS).reshape(core.shape)
        return np.asarray(np.abs(signs[:, 1:-1]).reshape(len(patches), -1).max(axis=1))

    def learn(self, patches: Patches, held: Array, visible: Array) -> None:
        # A hidden square that is said to have changed keeps its old piece and look, which still belong together.
        self.held[visible], self.before[visible] = held[visible], patches[visible]
        bare = visible & (held == NOTHING)
        unveiled = (bare & self.borrowed & self.marked).any()
        self.empty[bare], self.borrowed[bare] = patches[bare], False
        if unveiled:
            self._lend_marked()

    def _lend_marked(self) -> None:
        if (self.marked & ~self.borrowed).any():
            self.empty[self.marked & self.borrowed] = typical(self.empty[self.marked & ~self.borrowed])


def least_change(change: Array) -> float:
    """Most squares are as they were, so they show how much difference is only noise."""
    return float(np.clip(2.5 * np.quantile(change, 0.3), LEAST_CHANGE, SURE_CHANGE))


def typical(patches: Patches) -> Array:
    return np.asarray(np.median(patches, axis=0).astype(np.uint8))
