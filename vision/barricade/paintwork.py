"""The paint of the squares that the setup photo shows only round their pieces.

Most boards paint the barricades' squares, often in a player's red. Uncovered, such a square passes for a flat pawn.
"""

from collections.abc import Sequence

import cv2
import numpy as np

from vision.circles import Array
from vision.colours import same_paint
from vision.inference import odds_scaled
from vision.pieces import PITCH_PIXELS, Piece
from vision.protocol import Image

PRINT_ODDS, DOUBT = -4.5, 0.3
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

    def doubted(self, pieces: Sequence[Piece], paints: Array, replaced: Array) -> list[Piece]:
        """These stand on such squares. Where the first piece has been `replaced`, its paint may be the square's too."""
        alike = same_paint(self._colours.reshape(-1, 3), paints.astype(np.float32))
        first, square = np.split(alike.reshape(*self._colours.shape[:2], -1), [1], axis=1)
        shares = np.quantile((square > ALIKE).mean(axis=1), QUANTILE, axis=0)
        printed = np.interp(shares, SHARES, (0, 1)) * (replaced | (np.median(first[:, 0], axis=0) < ALIKE))
        chances = np.array([piece.chance for piece in pieces])
        lowered = odds_scaled(chances, np.exp(PRINT_ODDS * printed))
        # One picture cannot settle it either way. The referee can, and vision then learns from that.
        chances = np.clip(lowered, np.minimum(chances, DOUBT), 1 - DOUBT * printed * replaced)
        return [piece._replace(chance=chance) for piece, chance in zip(pieces, chances.tolist(), strict=True)]
