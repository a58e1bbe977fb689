"""Notices the ball rolling: motion over the game that is joined to no edge of the picture, as an arm would be."""

from collections import deque
from collections.abc import Callable

import numpy as np

from vision.motion import differences, loose
from vision.protocol import Image
from vision.roulapik.reading import ROLLED_CUE

# Just short of a whole number of frames. A hand whose sleeve has the table's colour can seem loose, but for less.
ROLLING_SECONDS = 0.39
FAINT_LEVELS = 6  # an arm may differ this little from the table


class RollDetector:
    needs_haste = True

    def __init__(self) -> None:
        self._last_read: deque[Image] = deque(maxlen=2)  # two, since an arm may be in one of them
        self._loose_since: float | None = None
        self._rolled = False

    def follow(self, picture: Image, time: float, motion: Image | None, over_game: Callable[[Image], bool]) -> None:
        if self._rolled or motion is None or not (over_game(motion) and self._is_loose(picture, motion, over_game)):
            self._loose_since = None
        elif self._loose_since is None:
            self._loose_since = time
        else:
            self._rolled |= time - self._loose_since >= ROLLING_SECONDS

    def collect(self, picture: Image) -> frozenset[str]:
        self._last_read.append(picture)
        rolled, self._rolled = self._rolled, False
        return frozenset([ROLLED_CUE] if rolled else [])

    def _is_loose(self, picture: Image, motion: Image, over_game: Callable[[Image], bool]) -> bool:
        """Often only the hand moves. The rest of the arm shows as a difference from the pictures last read."""
        return over_game(loose(motion)) and over_game(loose(motion, self._newcomers(picture)))

    def _newcomers(self, picture: Image) -> Image | None:
        masks = [differences(picture, earlier, FAINT_LEVELS) for earlier in self._last_read]
        found = [mask for mask in masks if mask is not None]
        return np.bitwise_and.reduce(found) if found else None
