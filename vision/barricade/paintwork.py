"""The paint of the squares that the setup photo shows only round their pieces.

Most boards paint the barricades' squares, often in a player's red. Uncovered, such a square passes for a flat pawn.
"""

from collections.abc import Sequence

import cv2
import numpy as np

from vision.circles import Array
from vision.colours import same_paint
from vision.detection import Detection
from vision.pieces import PITCH_PIXELS
from vision.protocol import Image

PRINT_ODDS = -4.5
SHARES = 0.02, 0.08  # of a square; from the second on, a paint that shows there is surely the square's own
ALIKE = 1.0  # log-odds from which two colours are one paint
QUANTILE = 0.75  # of the squares, since many pieces hide or shade most of theirs

_DISC = np.hypot(*np.indices((17, 17)) - 8) <= 0.4 * PITCH_PIXELS
_DISC &= np.indices(_DISC.shape).sum(axis=0) % 2 == 0  # half the pixels are enough


class Paintwork:
    """Made from the squares at `centres`, which hold pieces with these `feet`."""

    def __init__(self, photo: Image, centres: Array, feet: Array) -> None:
        def cut(at: complex, shape: Sequence[int]) -> Image:
            return cv2.getRectSubPix(photo, shape, (at.real, at.imag))

        pieces = [np.median(cut(foot, (5, 5)), axis=(0, 1)) for foot in feet.tolist()]
        squares = [cut(centre, _DISC.shape)[_DISC] for centre in centres.tolist()]
        self._colours = np.array([*map(np.vstack, zip(pieces, squares, strict=True))], np.float32)

    def odds(self, things: Sequence[Detection]) -> Array:
        """What is to be added to each thing's log-odds, since it may be that paint."""
        if not (things and self._colours.size):
            return np.zeros(len(things))
        alike = same_paint(self._colours.reshape(-1, 3), np.array([each.paint for each in things], np.float32))
        piece, square = np.split(alike.reshape(*self._colours.shape[:2], -1), [1], axis=1)
        # The pieces' own paint proves nothing.
        shares = np.quantile((square > ALIKE).mean(axis=1), QUANTILE, axis=0) * (np.median(piece[:, 0], axis=0) < ALIKE)
        return np.asarray(np.interp(shares, SHARES, (0, PRINT_ODDS)))
