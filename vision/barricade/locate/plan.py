"""A layout's geometry, in the form that the search and the refinement need."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import permutations

import numpy as np

from vision.circles import Array
from vision.protocol import Point, VisionError

HALF_BOARD = 8.0  # in pitches: keeps the powers of a place near 1
# How far perspective (squares) and the lens (cubes) may plausibly move the board's edge, in pitches.
TERM_SPREADS = np.array([100.0, 100.0, 100.0, 0.6, 0.6, 0.6, 0.3, 0.3, 0.3, 0.3])


def terms(places: Array) -> Array:
    """The powers of x and y up to the third, of which the mapping from plan to photo is a sum."""
    x, y = places.real / HALF_BOARD, places.imag / HALF_BOARD
    return np.stack([np.ones_like(x), x, y, x * x, x * y, y * y, x**3, x * x * y, x * y * y, y**3], axis=-1)


def cross(first: Array, second: Array) -> Array:
    return np.asarray((first.conj() * second).imag)


class Plan:
    """The squares as seen from above (y downwards, like a photo), one pitch apart and centred on zero."""

    def __init__(self, squares: Mapping[str, Point], links: Iterable[Sequence[str]]) -> None:
        self.names = list(squares)
        index = {name: number for number, name in enumerate(self.names)}
        self.links = np.array([[index[first], index[second]] for first, second in links], int).reshape(-1, 2)
        places = np.array([complex(x, -y) for x, y in squares.values()])
        if len(places) < 4 or not len(self.links) or not self.pitch(places) > 0:
            raise VisionError("the layout has too few linked squares to be found in a photo")
        self.places: Array = (places - places.mean()) / self.pitch(places)
        self.neighbours: list[list[int]] = [[] for _ in self.names]
        for first, second in self.links:
            self.neighbours[first].append(second)
            self.neighbours[second].append(first)
        self.blanks = self._blanks()
        self.echoes = self._echoes()

    def pitch(self, places: Array) -> float:
        return float(np.median(np.abs(places[self.links[:, 0]] - places[self.links[:, 1]])))

    def corners(self) -> Array:
        """Rows of (square, arm, other arm), where the track turns clockwise around a blank."""
        found = []
        for square, around in enumerate(self.neighbours):
            for first, second in permutations(around, 2):
                arm, other = self.places[[first, second]] - self.places[square]
                if cross(arm, other) > 0.6 and self._clearance(self.places[first] + other) > 0.3:
                    found.append((square, first, second))
        return np.array(found, int).reshape(-1, 3)

    def _echoes(self) -> list[Array]:
        """For steps of one and two pitches along each axis: the squares so shifted, where that is off the track.

        A cloth can have spots in rows just like a board's, but its pattern goes on where the track ends.
        """
        first, second = self.places[self.links[0]]
        steps = np.outer([1, 1j, 2, 2j], (second - first) / abs(second - first)).ravel()
        shifted = [np.concatenate([self.places + step, self.places - step]) for step in steps]
        return [off for places in shifted if len(off := places[self._clearance(places) > 0.8])]

    def _blanks(self) -> Array:
        """Places beside the track where no square is: they tell a board from a dotted cloth."""
        starts = self.places[self.links]
        sideways = 1j * (starts[:, :1] - starts[:, 1:])
        beside = np.unique(np.round(np.concatenate([starts + sideways, starts - sideways]), 2))
        return np.asarray(beside[self._clearance(beside) > 0.8])

    def _clearance(self, places: Array) -> Array:
        return np.asarray(np.abs(places[..., None] - self.places).min(axis=-1))
