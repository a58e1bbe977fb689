"""What one still picture of a Barricade table shows."""

from collections.abc import Mapping
from dataclasses import dataclass
from types import MappingProxyType
from typing import NamedTuple

from vision.dice.reading import DieReading

BARRICADE = "barricade"
SURE = 0.8  # below this confidence, a reading is in doubt


class Seen(NamedTuple):
    piece: str | None  # a player's colour, BARRICADE, or None for an empty square
    confidence: float  # the probability that this is so
    others: Mapping[str | None, float] = MappingProxyType({})  # of the alternatives; what is left over is "unknown"

    def probability(self, piece: str | None) -> float:
        return self.confidence if piece == self.piece else self.others.get(piece, 0.0)


class Toppled(NamedTuple):
    """A piece that lies on its side. The squares under it read as doubtful."""

    piece: str
    squares: tuple[str, ...]  # those that it may belong to, the likeliest first


@dataclass(frozen=True)
class BoardReading:
    squares: Mapping[str, Seen]  # hidden squares are left out; all are when the board is not found
    die: DieReading | None = None  # None when it is not in view
    hand: bool = False  # a hand or an arm lies over the board
    toppled: tuple[Toppled, ...] = ()
    shared: frozenset[str] = frozenset()  # squares that hold two pieces of one name
