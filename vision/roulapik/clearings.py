"""Follows each clearing on its own, since the tiles do not interlock and slip."""

from collections.abc import Sequence

import cv2
import numpy as np

from vision.circles import Array, cut_out, highest, pairs
from vision.protocol import Image

REACH = 0.68  # of a clearing's patch, in pitches
SLIP = 0.3  # the farthest that a tile is followed between two readings, in pitches
RECOGNISED = 0.55


class Clearings:
    def __init__(self, photo: Image, places: Sequence[complex], pitch: float) -> None:
        self.origins = np.array(places)
        self.places = self.origins.copy()  # in the latest picture
        self.turns = np.ones(len(places), complex)
        self.recognised = np.ones(len(places), bool)
        self.reach = round(REACH * pitch)
        self._pitch, self._slip = pitch, round(SLIP * pitch)
        relief = _relief(photo)
        self._looks = [cut_out(relief, place, 1, 1j, self.reach) for place in places]

    @property
    def found(self) -> bool:
        return bool(self.recognised.mean() >= 0.4)

    def patches(self, picture: Array) -> Array:
        poses = zip(self.places, self.turns, strict=True)
        return np.stack([cut_out(picture, place, turn, 1j * turn, self.reach) for place, turn in poses])

    def follow(self, image: Image, matrix: Array | None = None) -> None:
        """Looks around the places where the clearings last were, or where `matrix` takes those of the photo."""
        places, turns = (self.places, self.turns) if matrix is None else self._moved_by(matrix)
        shifts, self.recognised = self._look_for(image, places, turns)
        if self.found:
            known = np.flatnonzero(self.recognised)
            nearest = known[np.abs(self.origins[:, None] - self.origins[known]).argmin(axis=1)]
            self.places = places + shifts[nearest]
            self.turns = self._turns(turns)

    def elsewhere(self, image: Image, matrix: Array) -> Array:
        """Which are recognised where `matrix` takes those of the photo, and that is far from their own places."""
        places, turns = self._moved_by(matrix)
        return np.asarray(self._look_for(image, places, turns)[1] & (np.abs(places - self.places) > self._pitch))

    def motion(self) -> Array | None:
        """How most of the course has moved since the photo."""
        sources, targets = (pairs(places[self.recognised]) for places in (self.origins, self.places))
        return cv2.estimateAffinePartial2D(sources, targets, ransacReprojThreshold=1.5)[0] if len(sources) > 2 else None

    def _moved_by(self, matrix: Array) -> tuple[Array, Array]:
        turns = np.full_like(self.turns, complex(*matrix[:, 0]))
        return self.origins * turns + complex(*matrix[:, 2]), turns

    def _look_for(self, image: Image, places: Array, turns: Array) -> tuple[Array, Array]:
        """How far each clearing lies from its place, and whether it is recognised."""
        relief = _relief(image)
        matches = [self._match(relief, *each) for each in zip(self._looks, places, turns, strict=True)]
        shifts, scores = np.array(matches).T
        return shifts, scores.real > RECOGNISED

    def _match(self, relief: Array, look: Array, place: complex, turn: complex) -> tuple[complex, float]:
        for slip in (2, self._slip):
            around = cut_out(relief, place, turn, 1j * turn, self.reach + slip)
            best, score = highest(cv2.matchTemplate(around, look, cv2.TM_CCOEFF_NORMED))
            shift = best - complex(slip, slip)
            if score > RECOGNISED + 0.1 and abs(shift) < 1.5:
                break
        return shift * turn, score

    def _turns(self, turns: Array) -> Array:
        """Each clearing is turned as most of its neighbours say, since some lie on another tile."""
        before, now = self.origins - self.origins[:, None], self.places - self.places[:, None]
        near = (np.abs(before) > 0) & (np.abs(before) < 2.6 * self._pitch) & self.recognised
        turns = turns.copy()
        for index in np.flatnonzero(near.sum(axis=1) >= 3):
            said = now[index, near[index]] / before[index, near[index]]
            turns[index] = said[np.abs(said - said[:, None]).sum(axis=1).argmin()]
        return turns


def _relief(image: Image) -> Array:
    """The artwork without the light. Bold shapes are toned down, or a pawn would outweigh all the rest."""
    light = cv2.log(cv2.cvtColor(image, cv2.COLOR_BGR2GRAY).astype(np.float32) + 10)
    return np.asarray((cv2.blur(light, (2, 2)) - cv2.blur(light, (10, 10))).clip(-0.08, 0.08))
