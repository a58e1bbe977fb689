"""What a reading of the board says, set beside the one before."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

from companion.games.barricade.rules.engine import PieceMap
from companion.referee.tracker import PLAINLY
from vision.barricade.reading import BoardReading, Seen, Toppled

LIKELY = 0.7
FAINT = 0.2
HINT = 0.05
TRACE = 0.02


class Board(dict[str, str]):
    """A `PieceMap` that can be part of a belief. It is never changed."""

    def __hash__(self) -> int:  # type: ignore[override]
        return self._hash

    @cached_property
    def _hash(self) -> int:
        return hash(frozenset(self.items()))


class Throw(NamedTuple):
    face: int | None
    corrected: bool = False  # the last throw, read again


@dataclass(frozen=True)
class Clues:
    squares: Mapping[str, Seen]  # without the hidden ones
    hidden: frozenset[str]
    toppled: tuple[Toppled, ...]
    shared: frozenset[str]  # the squares with two pawns
    hand: bool
    face: int | None  # that the die shows
    die_in_view: bool
    fresh: frozenset[str] = frozenset()  # the squares that show something else than before, or show it better
    uncovered: frozenset[str] = frozenset()  # those that were hidden before
    throw: Throw | None = None
    blind: bool = False
    absent: bool = False  # blind for so long that whole turns may have been played
    was_unclear: frozenset[str] = frozenset()  # when the last turn was called, the die thrown or their pawn moved
    wavering: frozenset[str] = frozenset()  # the squares of pawns that have been seen partly on the next square
    die_spent: bool = False  # the last turn was played by this very throw, and nobody has touched the die since
    _differences: dict[Board, dict[str, Seen]] = field(default_factory=dict, init=False)

    @cached_property
    def _pieces(self) -> PieceMap:
        return {square: seen.piece for square, seen in self.squares.items() if seen.piece}

    def against(self, table: Board) -> dict[str, Seen]:
        """The squares that are not seen as in `table`."""
        if table not in self._differences:
            differing = sorted({square for square, _ in self._pieces.items() ^ table.items()} - self.hidden)
            self._differences[table] = {square: self.squares[square] for square in differing}
        return self._differences[table]

    def lasting(self, table: Board) -> dict[str, str | None]:
        """Of those, what is seen plainly and not for the first time."""
        against = self.against(table).items()
        return {
            square: seen.piece for square, seen in against if seen.confidence >= PLAINLY and square not in self.fresh
        }

    def unclear(self, table: Board) -> frozenset[str]:
        """The squares in view that are not plainly full or empty as in `table`. Which piece it is, stories decide."""
        faint = (s for s, seen in self.squares.items() if seen.confidence < 1 - HINT)
        doubted = (s for s in (*faint, *self.against(table)) if not _plainly_holds(self.squares[s], table.get(s)))
        return frozenset(doubted).union(*(each.squares for each in self.toppled))

    def leaning(self, table: Board, neighbours: Mapping[str, Collection[str]]) -> set[str]:
        """The squares whose piece may be on a free one beside it."""
        beside = ((own, self.squares.get(near)) for own in table for near in neighbours[own] if near not in table)
        return {own for own, seen in beside if seen and not seen.piece and seen.probability(table[own]) >= TRACE}

    def over(self, table: Board, squares: Collection[str] | None = None) -> Board:
        """`table`, with these squares (by default all in view) as they are seen."""
        seen = {s: each.piece for s, each in self.against(table).items() if squares is None or s in squares}
        return Board({square: piece for square, piece in {**table, **seen}.items() if piece})

    def strays(self, table: Board) -> list[Toppled]:
        """The toppled pieces that belong to none of the squares that they lie on."""
        return [each for each in self.toppled if each.piece not in map(table.get, each.squares)]

    def hint_of(self, piece: str) -> list[str]:
        """The square, if there is one, that is seen as empty and yet is the likeliest to hold such a piece."""
        odds = ((seen.probability(piece), square) for square, seen in self.squares.items() if not seen.piece)
        probability, square = max(odds, default=(0.0, ""))
        return [square] if probability >= HINT else []

    def shows(self, table: PieceMap, square: str) -> float:
        """How plainly the square is seen as in `table`."""
        if any(each.piece == table.get(square) and square in each.squares for each in self.toppled):
            return LIKELY
        return self.squares[square].probability(table.get(square)) if square in self.squares else 0.0


class Doubts:
    """What was not seen well. Vision learns to see pieces where the record has them, and so forgets its own doubts."""

    def __init__(self, neighbours: Mapping[str, Collection[str]]) -> None:
        self._neighbours = neighbours
        self.at_call = self._at_throw = frozenset[str]()
        # Squares with their pieces, for as long as those stay.
        self._wavering: set[tuple[str, str]] = set()
        self._guessed: set[tuple[str, str]] = set()

    def added_to(self, clues: Clues) -> Clues:
        guessed, wavering = (frozenset(square for square, _ in each) for each in (self._guessed, self._wavering))
        return replace(clues, was_unclear=self.at_call | self._at_throw | guessed, wavering=wavering)

    def note_reading(self, clues: Clues, before: PieceMap, table: Board) -> None:
        standing = table.items() | before.items()
        leaning = () if clues.hand else clues.leaning(table, self._neighbours)
        self._wavering = (self._wavering & standing) | {(square, table[square]) for square in leaning}
        self._guessed &= standing
        if clues.throw:
            self._at_throw = clues.unclear(table)

    def note_call(self, clues: Clues, table: Board, target: str | None) -> None:
        self.at_call = clues.unclear(table)
        if target and target in table and target in clues.against(table):  # the pawn was not seen to arrive
            self._guessed.add((target, table[target]))


def _plainly_holds(seen: Seen, piece: str | None) -> bool:
    """Whether there is surely a piece, and it may be this one."""
    full = seen.confidence + sum(chance for other, chance in seen.others.items() if other)
    return bool(piece and seen.piece) and full >= PLAINLY and seen.probability(piece) >= FAINT


def clues_in(reading: BoardReading, board: Collection[str], overruled: Collection[str], face: int | None) -> Clues:
    """A piece that lies on its side hides the squares that it may belong to, but for what plainly stands on them."""
    ignored = set(overruled)
    for piece, squares in reading.toppled:
        ignored |= {s for s in squares if (seen := reading.squares.get(s)) and seen.piece in (None, piece)}
    visible = {square: seen for square, seen in reading.squares.items() if square not in ignored}
    hidden = frozenset(board) - visible.keys()
    return Clues(visible, hidden, reading.toppled, reading.shared, reading.hand, face, reading.die is not None)
