"""Notices that nothing has come near the die. No still picture tells that from a throw that came down as it lay."""

from collections.abc import Callable

from vision.dice.reading import LEFT_ALONE_CUE
from vision.protocol import Image

LONGEST_GAP_SECONDS = 0.45  # nobody picks a die up and throws it in less
REACH_WIDTHS = 1.5  # from its middle, with room for the fingers


class HandlingDetector:
    needs_haste = False

    def __init__(self, die: Callable[[], tuple[complex, float] | None]) -> None:
        """`die` gives its middle and its width in the latest reading, in widths of the picture."""
        self._die, self._time, self._left_alone = die, 0.0, False

    def follow(self, picture: Image, time: float, motion: Image | None, over_game: Callable[[Image], bool]) -> None:
        die, gap, self._time = self._die(), time - self._time, time
        if die is None or gap > LONGEST_GAP_SECONDS:
            self._left_alone = False
        elif motion is not None:
            at, reach = die[0] * motion.shape[1], REACH_WIDTHS * die[1] * motion.shape[1]
            rows, columns = (slice(max(0, int(each - reach)), int(each + reach) + 1) for each in (at.imag, at.real))
            self._left_alone &= not motion[rows, columns].any()

    def collect(self, picture: Image) -> frozenset[str]:
        left_alone, self._left_alone = self._left_alone, True
        return frozenset([LEFT_ALONE_CUE] if left_alone else [])
