"""Follows the ball. Nobody points it out, and it may be any colour: it is the round thing larger than a token."""

from collections.abc import Sequence
from typing import NamedTuple

import cv2
import numpy as np

from vision.circles import Array, edge_directions, roundness
from vision.protocol import Image
from vision.roulapik.reading import Ball
from vision.roulapik.tones import pixel

SIZES = np.geomspace(1.4, 2.9, 7)  # in tokens' radii
ROUND = 0.42
PLAINLY_ROUND = 0.7  # a few tokens together may make a circle, but not such a good one
SHRINK = 4


class Circle(NamedTuple):
    at: complex
    radius: float
    roundness: float
    plain: bool  # it cannot be a chance ring of tokens


class BallTracker:
    def __init__(self, token_radius: float) -> None:
        self._token_radius = token_radius
        self.circle: Circle | None = None  # where it last lay
        self.in_view = False
        self.heading = 0j  # the way it has been rolled of late

    def find(self, picture: Array, changed: Image, table: Image) -> Circle | None:
        """The ball where it has newly come to rest, or else where it was. The masks are of half size."""
        edges = edge_directions(cv2.pyrDown(cv2.pyrDown(picture)))
        stirred = cv2.pyrDown(changed.astype(np.float32))
        # Edges that have not changed are the cloth's.
        fresh = cv2.dilate(stirred, np.ones((5, 5), np.uint8)) > 0.3
        new, best = None, ROUND
        for radius in SIZES * self._token_radius / SHRINK if fresh.any() else ():
            filled = cv2.blur(stirred, (round(1.5 * radius) | 1,) * 2)
            support = roundness((edges[0] * fresh, edges[1] * fresh), radius, 0.6)
            _, score, _, (x, y) = cv2.minMaxLoc(support * ((table[::2, ::2] > 0) & (filled > 0.25)))
            if score > best:
                known = bool(self.circle and self.circle.plain and abs(SHRINK * radius / self.circle.radius - 1) < 0.2)
                plain = score > PLAINLY_ROUND or bool(filled[y, x] > (0.6 if known else 0.85))
                new, best = Circle(SHRINK * complex(x, y), float(SHRINK * radius), score, plain), score
        if new or not (self.circle and self.in_view):
            return new
        at, radius, before, _ = self.circle
        return self.circle if roundness(edges, radius / SHRINK, 0.6)[pixel(at / SHRINK)[::-1]] > 0.7 * before else None

    def follow(self, circle: Circle | None, hidden: Image, backs: Sequence[complex], disturbed: bool) -> Ball:
        """`backs` are the places of the Velcro sides before the ball moved; `disturbed`, whether any has left its own."""
        before, was_in_view = self.circle, self.in_view
        if circle is None:
            self.in_view = bool(before and was_in_view and hidden[pixel(before.at / 2)[::-1]])
            return Ball.AWAY
        self.circle, self.in_view = circle, True
        if before is None:
            return Ball.MOVED
        way = circle.at - before.at
        if abs(way) < 0.5 * circle.radius:
            return Ball.STILL if was_in_view else Ball.MOVED
        # Seen from the ball's way: how far along it, and how far beside it.
        places = [(back - before.at) / way for back in backs]
        passed = sum(0 < place.real < 1 and abs(place.imag * way) < 3 * circle.radius for place in places)
        if passed < max(2, len(backs) / 4):
            return Ball.MOVED
        if disturbed:
            self.heading = 0.6 * self.heading + way / abs(way)
            return Ball.ROLLED
        # Players who all roll one way carry the ball back the other.
        return Ball.MOVED if (way / abs(way) * self.heading.conjugate()).real < -0.5 else Ball.CROSSED
