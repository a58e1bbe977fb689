"""Finds the layout among the round things in a photo.

Any three circles that form a corner may be any corner of the track. Each such guess is checked against the squares
around it, and the best are grown outwards, bending with the perspective and the lens, until they cover the board.
"""

from collections.abc import Iterable
from itertools import permutations
from typing import NamedTuple

import cv2
import numpy as np

from vision.barricade.locate.plan import TERM_SPREADS, Plan, cross, terms
from vision.circles import Array, find_circles, pairs
from vision.protocol import Image

RADII = tuple(42 / 1.25**step for step in range(10))  # the largest are the cheapest to look for
MOST_CIRCLES = 2000
MOST_CORNERS = 300
MOST_GROWN = 120
TOLERANCE = 0.3  # in pitches
NEARBY = 14
CONVINCING = 0.6


class Found(NamedTuple):
    score: float  # the share of squares that have a circle, less the share of places off the track that have one
    centres: Array


class Circles:
    """Answers "which circle is nearest?" for many places at once."""

    def __init__(self, centres: Array, radius: float, size: complex) -> None:
        self.centres, self.radius, self._size = centres, radius, size
        self._cell = radius / 2
        cells = (pairs(centres).clip(0) / self._cell).astype(int)
        free = np.ones(cells.max(axis=0)[::-1] + 1, np.uint8)
        free[cells[:, 1], cells[:, 0]] = 0
        labels: Array = cv2.distanceTransformWithLabels(free, cv2.DIST_L2, 3, labelType=cv2.DIST_LABEL_PIXEL)[1]
        labelled = np.zeros(labels.max() + 1, np.complex64)
        labelled[labels[cells[:, 1], cells[:, 0]]] = centres
        self._nearest: Array = labelled[labels]

    def nearest(self, places: Array) -> Array:
        height, width = self._nearest.shape
        rows = (places.imag / self._cell).clip(0, height - 1).astype(np.int32)
        columns = (places.real / self._cell).clip(0, width - 1).astype(np.int32)
        return np.asarray(self._nearest[rows, columns])

    def hits(self, places: Array, pitch: Array) -> Array:
        """1 on a circle's centre, falling to 0 at the tolerance."""
        return np.asarray(np.maximum(0, 1 - (np.abs(self.nearest(places) - places) / (TOLERANCE * pitch)) ** 2))

    def share_in_view(self, places: Array, pitch: Array) -> Array:
        """For each row of places, how many of those within the photo have a circle."""
        offsets = places - self._size / 2
        seen = (abs(offsets.real) < self._size.real / 2) & (abs(offsets.imag) < self._size.imag / 2)
        return np.asarray((self.hits(places, pitch) * seen).sum(axis=1) / (seen.sum(axis=1) + 1))

    def corners(self) -> tuple[Array, Array, Array]:
        """Circles with two arms at about a right angle, and nothing in the crook: there a cloth's pattern has more."""
        points = pairs(self.centres)
        around: Array = cv2.batchDistance(points, points, cv2.CV_32F, normType=cv2.NORM_L2, K=6)[1]
        first, second = (around[:, list(side)].ravel() for side in zip(*permutations(range(1, 6), 2), strict=True))
        middle = np.repeat(np.arange(len(points)), len(first) // len(points))
        at = self.centres[middle]
        arm, other = self.centres[first] - at, self.centres[second] - at
        short, long = np.minimum(abs(arm), abs(other)), np.maximum(abs(arm), abs(other))
        plausible = (short > 1.5 * self.radius) & (long < 6 * self.radius) & (long < 1.6 * short)
        plausible &= cross(arm, other) > 0.8 * short * long
        plausible[plausible] = self.hits((at + arm + other)[plausible], short[plausible]) < 0.5
        # Circles come roundest first, so a corner is as good as its last one.
        rank = np.maximum(middle, np.maximum(first, second))[plausible]
        chosen = np.flatnonzero(plausible)[np.argsort(rank, kind="stable")[:MOST_CORNERS]]
        return at[chosen], arm[chosen], other[chosen]


def search(photo: Image, plan: Plan, radii: Iterable[float] = RADII) -> Found:
    best = Found(0.0, plan.places)
    corners = plan.corners()
    for radius in radii if len(corners) else ():
        if min(photo.shape[:2]) < 8 * radius:
            continue
        centres, _ = find_circles(photo, radius, 0.22, MOST_CIRCLES)
        if len(centres) < max(6, len(plan.places) // 3):
            continue
        circles = Circles(centres, radius, complex(*photo.shape[1::-1]))
        found = _grow(circles, plan, *_guesses(circles, plan, corners))
        if found.score > best.score:
            best = found
        elif best.score > CONVINCING:
            break
        if best.score > 0.8:
            break
    return best


def _guesses(circles: Circles, plan: Plan, corners: Array) -> tuple[Array, Array, Array]:
    """The likeliest pairings: the square at the corner, the squares' places to first order, and the pitch."""
    at, arm, other = (values[:, None] for values in circles.corners())
    pitch = np.minimum(abs(arm), abs(other))

    def project(places: Array, corner: Array, which: Array | slice) -> Array:
        origin, first, second = plan.places[corner]
        area = cross(first - origin, second - origin)
        along, aside = cross(places - origin, second - origin), cross(first - origin, places - origin)
        return np.asarray(at[which] + (along * arm[which] + aside * other[which]) / area)

    def share(places: Array, corner: Array) -> Array:
        nearby = places[np.argsort(abs(places - plan.places[corner[0]]))[:NEARBY]]
        return np.asarray(circles.hits(project(nearby, corner, slice(None)), 1.3 * pitch).mean(axis=1))

    scores = np.array([share(plan.places, corner) - share(plan.blanks, corner) for corner in corners])
    planned, seen = np.unravel_index(np.argsort(-scores, axis=None, kind="stable")[:MOST_GROWN], scores.shape)
    places = [project(plan.places, corners[one], two) for one, two in zip(planned, seen, strict=True)]
    return corners[planned, 0], np.array(places), pitch[seen]


def _grow(circles: Circles, plan: Plan, seeds: Array, places: Array, pitch: Array) -> Found:
    if not len(seeds):
        return Found(0.0, plan.places)
    offsets = plan.places - plan.places[seeds, None]
    powers, ranks = terms(offsets), abs(offsets).argsort(axis=1).argsort(axis=1)
    stiffness = np.diag((0.1 / TERM_SPREADS) ** 2)
    for share in (0.1, 0.18, 0.3, 0.45, 0.62, 0.8, 1, 1, 1):
        weights = circles.hits(places, 1.2 * pitch) * (ranks < max(6, share * len(plan.places)))
        weighted = (powers * weights[..., None]).transpose(0, 2, 1)
        origin = places[np.arange(len(seeds)), seeds, None]
        mapping = np.linalg.solve(weighted @ powers + stiffness, weighted @ pairs(circles.nearest(places) - origin))
        places = origin + powers @ mapping @ [1, 1j]
    echoes = [origin + terms(echo - plan.places[seeds, None]) @ mapping @ [1, 1j] for echo in plan.echoes]
    scores = circles.hits(places, pitch).mean(axis=1)
    scores -= np.max([circles.share_in_view(echo, pitch) for echo in echoes], axis=0)
    # A guess that folded up has many squares on one circle.
    steps = abs(places[:, plan.links[:, 0]] - places[:, plan.links[:, 1]])
    planned = abs(plan.places[plan.links[:, 0]] - plan.places[plan.links[:, 1]])
    scores[(steps / planned).min(axis=1) < 0.5 * pitch[:, 0]] = 0
    return Found(float(scores.max()), places[scores.argmax()])
