"""From the pieces that the detector finds to the odds of what stands on each square."""

from collections.abc import Mapping, Sequence
from itertools import compress
from typing import NamedTuple

import cv2
import numpy as np

from vision.barricade.reading import Seen
from vision.circles import Array, pairs
from vision.detection import CELL_PIXELS, COVERED, Detection, detection_at, detections
from vision.pieces import PITCH_PIXELS, Piece, measured
from vision.protocol import Image

# The columns of a square's odds are the names, and then these. EMPTY also stands for "no piece" among their numbers.
STRANGER, EMPTY = -2, -1

# In pitches.
FOOT_SPREAD, TOPPLED_SPREAD = 0.14, 0.45  # how well the square is known from where a piece stands, or lies
OFF_TRACK, TOPPLED_OFF_TRACK = 0.66, 1.2  # farther from every square, a piece is on none
SAME_THING = 0.5
BETWEEN, BESIDE = 0.58, 0.9  # a piece that stands so far from a square that is taken has been squeezed onto it

LEAST_CHANCE = 0.002  # no answer is ever ruled out
RATIONS = np.geomspace(1, 1e-5, 30)
SHARING = 0.02  # the chance that a piece is put on a square that is taken


class Findings(NamedTuple):
    """The first two have an entry for every square."""

    chances: Array  # squares × columns
    feet: Array  # of the likeliest piece there, or the square's centre
    toppled: list[tuple[Piece, list[int]]]  # each with the squares that it may belong to, the likeliest first
    spare: list[Piece]  # upright, and between the squares

    @property
    def pieces(self) -> Array:
        """The number of each square's likeliest name, or EMPTY."""
        return np.where(self.chances[:, EMPTY] < 0.5, self.chances[:, :STRANGER].argmax(axis=1), EMPTY)


def candidates(picture: Image, answers: Array, centres: Array) -> list[Detection]:
    """What the detector finds, and the squares at these `centres` too: an odd piece may be known by its look alone."""
    found, near = detections(answers), SAME_THING * PITCH_PIXELS
    bare = [place for place in centres.tolist() if all(abs(place - each.at) > near for each in found)]
    return measured(found + [detection_at(answers, place) for place in bare], picture)


def covered(answers: Array, centres: Array) -> Array:
    """The log-odds for each square."""
    columns, rows = (pairs(centres) // CELL_PIXELS).clip(0, np.array(answers.shape[:0:-1]) - 1).astype(int).T
    return np.asarray(cv2.blur(answers[COVERED], (3, 3))[rows, columns])


def place(pieces: Sequence[Piece], names: int, centres: Array, feet: Array) -> Findings:
    """A piece that still has one of the accepted `feet` keeps its square."""
    chances = np.zeros((len(centres), names + 2))
    if not pieces:
        chances[:, EMPTY] = 1
        return Findings(chances, centres, [], [])
    places, present, kinds, toppled = (np.array(each) for each in zip(*pieces, strict=True))
    gaps = np.minimum(np.abs(places[:, None] - centres), np.abs(places[:, None] - feet)) / PITCH_PIXELS
    lying = toppled > 0.5
    on = present[:, None] * _whereabouts(gaps, lying, present)
    chances[:, EMPTY] = (1 - on).prod(axis=0)
    # A square holds one piece, so a plain one leaves little room for a neighbour's head that might be another.
    claims = on / (1 + LEAST_CHANCE - on)
    shares = claims / (claims.sum(axis=0) + 1e-12) * (1 - chances[:, EMPTY])
    chances[:, :EMPTY] = shares.T @ np.c_[kinds, 1 - kinds.sum(axis=1)]
    fallen = [
        (pieces[index], [square for square in np.argsort(-on[index])[:4].tolist() if on[index, square] > 0.03])
        for index in np.flatnonzero(lying & (on.sum(axis=1) > 0.5)).tolist()
    ]
    spare = list(compress(pieces, ~lying & (present > 0.5) & (gaps.min(axis=1) > BETWEEN)))
    return Findings(chances, np.where(on.max(axis=0) > 0.2, places[on.argmax(axis=0)], centres), fallen, spare)


def shared(found: Findings, centres: Array) -> Array:
    """The squares that have a second piece of the same name pressed against their own."""
    squares = np.zeros(len(centres), bool)
    for piece in found.spare:
        squares |= (np.abs(centres - piece.foot) < BESIDE * PITCH_PIXELS) & (found.pieces == piece.names.argmax())
    return squares


def _whereabouts(gaps: Array, lying: Array, present: Array) -> Array:
    """Pieces × squares: the chance that each belongs there. One between two squares has the one that is free."""
    spread, reach = (
        np.where(lying, *each)[:, None] for each in ((TOPPLED_SPREAD, FOOT_SPREAD), (TOPPLED_OFF_TRACK, OFF_TRACK))
    )
    nearness = np.exp(((reach**2 - gaps**2) / spread**2 / 2).clip(-40))  # against 1 for being on no square
    chances = nearness / (1 + nearness.sum(axis=1, keepdims=True))
    free = 1 - (1 - SHARING) * present[:, None] * chances
    nearness *= free.prod(axis=0) / free
    return np.asarray(nearness / (1 + nearness.sum(axis=1, keepdims=True)))


def inclined(chances: Array, towards: Array, odds: Array) -> Array:
    """The same, with these log-odds added for one column of each square."""
    weighed = chances + LEAST_CHANCE
    weighed[np.arange(len(chances)), towards] *= np.exp(odds)
    return np.asarray(weighed / weighed.sum(axis=1, keepdims=True))


def rationed(chances: Array, counts: Mapping[str, int]) -> Array:
    """The same, with each name made just so much less likely that no more pieces are seen than the set has."""
    for column, count in enumerate(counts.values()):
        weighed = chances[:, column] * RATIONS[:, None]
        expected = (weighed / (weighed + 1 + 1e-9 - chances[:, column])).sum(axis=1)
        chances = chances.copy()
        chances[:, column] = weighed[np.count_nonzero(expected[:-1] > count + 0.5)]
        chances /= chances.sum(axis=1, keepdims=True)
    return chances


def seen(chances: Array, names: Sequence[str], trust: float = 1) -> Seen:
    """One square's odds, for the referee. A stranger, and what is not to be trusted, are left over as unknown."""
    piece = None if chances[EMPTY] >= 0.5 else names[int(chances[:STRANGER].argmax())]
    *pieces, _, empty = (trust * chances).tolist()
    odds: dict[str | None, float] = {None: empty, **dict(zip(names, pieces, strict=True))}
    return Seen(piece, odds.pop(piece), odds)
