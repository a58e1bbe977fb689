"""Follows the ball. Nobody points it out, and it may be any colour."""

from collections.abc import Sequence
from typing import NamedTuple

from vision.protocol import Image
from vision.roulapik.reading import Ball
from vision.roulapik.spotting import Spot
from vision.roulapik.tones import cell

CERTAIN = 0.45
TREMBLE = 0.2  # radii; a ball that is fetched and rolled again may stop hardly farther from where it lay


class Circle(NamedTuple):
    at: complex
    radius: float


class BallTracker:
    def __init__(self) -> None:
        self.circle: Circle | None = None  # where it last lay
        self.in_view = False

    def find(self, spots: Sequence[Spot], examined: Image) -> Circle | None:
        """The ball where it has newly come to rest, or else where it was. The mask is of half size."""
        if spots and spots[0].chance > CERTAIN:
            return Circle(spots[0].at, spots[0].radius)
        was = self.circle if self.in_view else None
        return was if was and not examined[cell(was.at)] else None

    def follow(self, circle: Circle | None, hidden: Image, backs: Sequence[complex], disturbed: bool) -> Ball:
        """`backs` are where the Velcro sides lay before the ball moved; `disturbed`, whether any has left its place."""
        before, was_in_view = self.circle, self.in_view
        if circle is None:
            self.in_view = bool(before and was_in_view and hidden[cell(before.at)])
            return Ball.AWAY
        self.circle, self.in_view = circle, True
        if before is None:
            return Ball.MOVED
        way = circle.at - before.at
        if abs(way) < TREMBLE * circle.radius:
            return Ball.STILL if was_in_view else Ball.MOVED
        # Seen from the ball's way: how far along it, and how far beside it.
        places = [(back - before.at) / way for back in backs]
        passed = sum(0 < place.real < 1 and abs(place.imag * way) < 3 * circle.radius for place in places)
        if passed < max(2, len(backs) / 4):
            return Ball.MOVED
        return Ball.ROLLED if disturbed else Ball.CROSSED
