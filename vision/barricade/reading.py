"""What one still picture of a Barricade table shows."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from vision.dice.reading import DieReading

BARRICADE = "barricade"
SURE = 0.8  # from this confidence on, a reading may be held against a player


class Seen(NamedTuple):
    piece: str | None  # a player's colour, BARRICADE, or None for an empty square
    confidence: float


@dataclass(frozen=True)
class BoardReading:
    squares: Mapping[str, Seen]  # hidden squares are left out; all are when the board is not found
    die: DieReading | None = None  # None when it is not in view
    hand: bool = False  # a hand or an arm lies over the board
