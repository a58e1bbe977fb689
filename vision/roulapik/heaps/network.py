"""The network that takes a heap apart into its pictures. `python -m vision.training heaps` makes it.

It sees finer detail than the token network and costs far more for each pixel, so it is shown only where pictures lie.
"""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np

from vision.circles import Array, pairs
from vision.inference import chance_of, load_network
from vision.roulapik.spotting import BLOCK, CELL, network_input

WEIGHTS = Path(__file__).with_name("heaps.onnx")
RADIUS_PIXELS = 12  # of a token, as it is shown
REACH_RADII, CONTEXT_RADII = 1.9, 1.1  # from a picture that was spotted, to one under it; and beyond that

# Its answers for a cell: the log odds of a picture, where the middle of what shows is, and its look. The share that
# shows only helps it to learn.
PICTURE, RIGHT, DOWN, SHARE = range(4)
LOOK, ANSWERS = slice(4, 12), 12
LEAST_CHANCE = 0.1
SAME_RADII = 0.6  # cells that point at places this close have seen one picture
STRANGE = 9.0  # the squared distance between two looks at which they are as likely to be different pictures


class Picture(NamedTuple):
    at: complex  # the middle of what shows of it
    odds: float  # their logarithm
    look: Array


class HeapReader:
    def __init__(self, photo: Array, copies: Sequence[Array], radius: float) -> None:
        """For each food, `copies` are the places of its tokens in the tones of the `photo`."""
        self._photo, self._net = photo, load_network(WEIGHTS)
        self._looks = np.array([self._usual_look(places, radius) for places in copies])

    def pictures(self, tones: Array, spotted: Array, radius: float) -> list[Picture]:
        """Those near the `spotted` places, the likeliest first. Tokens have about this radius there."""
        margin, corners = (REACH_RADII + CONTEXT_RADII) * radius, pairs(spotted)
        low = (corners.min(axis=0) - margin).round().astype(int).clip(0)
        high = (corners.max(axis=0) + margin).round().astype(int).clip(max=tones.shape[1::-1])
        size = BLOCK * np.ceil((high - low) * RADIUS_PIXELS / radius / BLOCK - 0.5).astype(int)
        box = np.s_[low[1] : high[1], low[0] : high[0]]
        shown = (cv2.resize(each[box].astype(np.float32), size.tolist()) for each in (tones, self._photo))
        self._net.setInput(network_input(*(each[None] for each in shown)))
        found = _pictures(self._net.forward()[0], complex(*low - 0.5), complex(*CELL * (high - low) / size))
        return [each for each in found if np.abs(spotted - each.at).min() < REACH_RADII * radius]

    def names(self, picture: Picture) -> Array:
        """The chance of each food, and of another picture."""
        gaps = np.append(np.square(self._looks - picture.look).sum(axis=1), STRANGE)
        odds = np.exp(gaps.min() - gaps)
        return np.asarray(odds / odds.sum())

    def _usual_look(self, copies: Array, radius: float) -> Array:
        """Nothing is like a food of which no copy is made out."""
        near = ((at, each) for at in copies for each in self.pictures(self._photo, np.array([at]), radius))
        looks = [each.look for at, each in near if abs(each.at - at) < SAME_RADII * radius]
        return np.median(looks, axis=0) if looks else np.full(LOOK.stop - LOOK.start, np.inf)


def _pictures(answers: Array, corner: complex, cell: complex) -> list[Picture]:
    """Each cell near a picture's middle points at it. Those that point at one place are averaged."""
    rows, columns = np.nonzero(chance_of(answers[PICTURE]) > LEAST_CHANCE)
    said = answers[:, rows, columns]
    places = corner + cell.real * (columns + 0.5 + said[RIGHT]) + 1j * cell.imag * (rows + 0.5 + said[DOWN])
    chances, found = chance_of(said[PICTURE]), []
    while chances.any():
        best = chances.argmax()
        weights = chances * (np.abs(places - places[best]) < SAME_RADII * RADIUS_PIXELS / CELL * cell.real)
        mean = said @ weights / weights.sum()
        at = complex(places @ weights / weights.sum())
        found.append(Picture(at, float(said[PICTURE, best]), mean[LOOK]))
        chances[weights > 0] = 0
    return found
