"""Puts names to the colours of pieces, under a lamp of unknown warmth."""

from collections.abc import Iterator, Sequence

import cv2
import numpy as np

from vision.circles import Array
from vision.protocol import Image

# Usual paints in white light, as red, green, blue.
PAINTS = {
    "red": ((205, 40, 40), (160, 30, 40), (225, 65, 50)),
    "orange": ((240, 130, 30), (230, 110, 35)),
    "yellow": ((240, 205, 40), (235, 185, 35), (240, 225, 90)),
    "green": ((45, 150, 70), (25, 100, 60), (115, 185, 55), (30, 140, 105)),
    "blue": ((40, 80, 195), (30, 45, 125), (70, 155, 220)),
    "purple": ((125, 55, 165), (135, 50, 125), (150, 110, 195)),
    "pink": ((240, 130, 180), (225, 60, 140)),
    "brown": ((120, 75, 45),),
    "white": ((235, 235, 230), (230, 215, 185)),
    "black": ((35, 35, 38), (65, 65, 68)),
}
NAMES = tuple(PAINTS)
# Most boxes hold red, yellow, green and blue, so a colour between two names gets the commoner.
RARITY = {"orange": 0.08, "purple": 0.04, "pink": 0.08, "brown": 0.15, "white": 0.08, "black": 0.04}
WARMTHS = (-0.15, 0.0, 0.12, 0.24, 0.36, 0.5)


def white_level(picture: Image) -> float:
    """How bright a white piece would be in this picture."""
    return max(float(np.quantile(picture[::3, ::3].max(axis=-1), 0.98)), 20.0)


def distances(colours: Array, white: float) -> Iterator[dict[str, Array]]:
    """For each plausible lamp: how unlike each name these BGR colours are, from 0 (alike) to about 2."""
    for warmth in WARMTHS:
        seen = _features(colours * np.exp(warmth * np.array([1.0, 0.3, 0.0])) / white)
        yield {
            name: np.linalg.norm(seen[:, None] - _features(np.array(paints)[:, ::-1] / 240), axis=-1).min(axis=1)
            + 0.25 * abs(warmth - 0.05)
            for name, paints in PAINTS.items()
        }


def name_colours(colours: Array, white: float) -> list[str]:
    """A different name for each BGR colour."""
    best: tuple[float, list[str]] = (np.inf, [])
    for unlike in distances(colours, white):
        costs = np.array([unlike[name] + RARITY.get(name, 0) for name in NAMES])
        chosen, total = [""] * len(colours), 0.0
        for _ in colours:
            name, colour = np.unravel_index(costs.argmin(), costs.shape)
            chosen[colour], total = NAMES[name], total + costs[name, colour]
            costs[name, :] += 10  # a name is used twice only when all are taken
            costs[:, colour] = np.inf
        best = min(best, (total, chosen))
    return best[1]


def name_each(colours: Array, white: float, expected: Sequence[str] = ()) -> list[str]:
    """The nearest name to each BGR colour, with a liking for the `expected` names."""
    liking = np.array([[RARITY.get(name, 0) - 0.25 * (name in expected)] for name in NAMES])
    costs = [np.array(list(unlike.values())) + liking for unlike in distances(colours, white)]
    return [NAMES[name] for name in min(costs, key=lambda each: each.min(axis=0).sum()).argmin(axis=0)]


def _features(colours: Array) -> Array:
    hue, saturation, value = cv2.cvtColor(colours[None].astype(np.float32), cv2.COLOR_BGR2HSV)[0].T
    # People tell red, orange and yellow apart more finely than the greens and the blues.
    angle = np.radians(np.interp(hue, [0, 55, 130, 220, 290, 360], [0, 105, 170, 245, 300, 360]))
    # The hue of something nearly black is only noise and reflections.
    vividness = np.minimum(saturation * 1.25, 1) * np.minimum(value / 0.33, 1)
    return np.stack([vividness * np.cos(angle), vividness * np.sin(angle), 0.7 * np.minimum(value, 1)], axis=-1)
