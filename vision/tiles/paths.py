"""Finds which clearings are joined by a path, straight or winding, of a colour that is not known beforehand."""

from itertools import combinations, product

import cv2
import numpy as np

from vision.circles import Array
from vision.tiles.clearings import Patch, ground_field
from vision.tiles.course import Link, spacing
from vision.tiles.tones import around, length, main_tones, sample

ALONG = np.linspace(0, 1, 25)
BOWS = np.linspace(-0.36, 0.36, 13)  # how far a path may swing to one side, as a share of its length
WIGGLES = np.linspace(-0.16, 0.16, 5)  # and to both sides, like an S
SWINGS = np.array([bow * np.sin(np.pi * ALONG) + s * np.sin(2 * np.pi * ALONG) for bow, s in product(BOWS, WIGGLES)])
LEAST_COVER = 0.8


def find_paths(tones: Array, patches: list[Patch]) -> list[Link]:
    if len(patches) < 2:
        return []
    relative = tones - ground_field(tones, patches)
    routes = _routes(tones, patches)
    # A path shows just outside the clearings that it joins.
    outside = np.concatenate([patch.at + patch.radius * size * around(60) for patch in patches for size in (1.2, 1.3)])
    colours = [np.zeros(3, np.float32), *main_tones(sample(relative, outside), 8)[0]]
    best: dict[Link, float] = {}
    for colour in colours:
        strangeness = length((relative - colour) * np.float32([0.7, 1, 1]))
        # Closing bridges the seams, and the gaps between stepping stones.
        trodden = cv2.morphologyEx(1 / (1 + (strangeness / 0.14) ** 4), cv2.MORPH_CLOSE, np.ones((3, 3), np.uint8))
        found = {link: clarity for link, route in routes.items() if (clarity := _clarity(trodden, *route)) > 0.3}
        best = max(best, found, key=lambda links: sum(clarity**2 for clarity in links.values()))
    return list(best)


def _routes(tones: Array, patches: list[Patch]) -> dict[Link, tuple[Array, Array, Array]]:
    """For each two clearings near each other: the curves between them, their open parts, and a step aside."""
    places = np.array([patch.at for patch in patches])
    owners = np.zeros(tones.shape[:2], np.uint8)
    for number, patch in enumerate(patches, 1):
        cv2.circle(owners, (round(patch.at.real), round(patch.at.imag)), round(1.1 * patch.radius), (number,), -1)
    usual, width = spacing(places), float(np.median([patch.radius for patch in patches]))
    routes = {}
    for (one, first), (two, second) in combinations(enumerate(patches), 2):
        span = second.at - first.at
        if abs(span) > 2.6 * usual + first.radius + second.radius - 2 * width:
            continue
        start, end = 0.9 * first.radius / abs(span), 1 - 0.9 * second.radius / abs(span)
        along = start + (end - start) * ALONG
        curves = first.at + span * (along + 1j * np.array([np.interp(along, ALONG, swing) for swing in SWINGS]))
        owner = sample(owners, curves)
        usable = np.isin(owner, (0, one + 1, two + 1)).all(axis=1)
        if usable.any():
            heading = np.gradient(curves[usable], axis=1)
            routes[one, two] = curves[usable], owner[usable] == 0, 0.7j * width * heading / (abs(heading) + 1e-6)
    return routes


def _clarity(trodden: Array, curves: Array, open_parts: Array, aside: Array) -> float:
    """How much more the best curve is trodden than its verges."""
    weights = open_parts + 0.05
    weights /= weights.sum(axis=1, keepdims=True)
    cover, left, right = ((sample(trodden, curves + side * aside) * weights).sum(axis=1) for side in (0, 1, -1))
    return float(np.where(cover > LEAST_COVER, cover - (left + right) / 2, 0).max())
