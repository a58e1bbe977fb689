"""Follows one die from still to still, and notices its throws."""

from typing import Any

from numpy.typing import NDArray

from vision.dice.reading import DieReading
from vision.protocol import Checkpoint, Image


class DieTracker:
    def __init__(self, width_hint: float) -> None:
        self.width_hint = width_hint

    def read(self, image: Image, hidden: Image | None = None) -> DieReading | None:
        return None

    def shift(self, homography: NDArray[Any]) -> None:
        return None

    def checkpoint(self) -> dict[str, NDArray[Any]]:
        return {}

    def restore(self, checkpoint: Checkpoint) -> None:
        return None
