"""The token network, trained further on heaps. It finds what lies under another of its kind, which sprites miss."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from vision.circles import Array
from vision.protocol import Image
from vision.roulapik.spotting import LOOK, Spot, Spotter
from vision.roulapik.tones import discs

WEIGHTS = Path(__file__).with_name("spotter.onnx")
REACH_RADII = 2.0  # from a token that was spotted
SAME_RADII = 0.6


class Glimpse(NamedTuple):
    at: complex  # the middle of what shows of a token
    food: int
    chance: float
    gap: float  # the squared distance from that food's look


class HeapSpotter:
    def __init__(self, spotter: Spotter, photo: Array, copies: Sequence[Array], radius: float) -> None:
        """For each food, `copies` are the places of its tokens in the tones of the `photo`."""
        self._spotter, self._radius = spotter.with_weights(WEIGHTS), radius
        self._shape = (len(photo) + 1) // 2, (photo.shape[1] + 1) // 2
        self._looks = np.array([self._usual_look(photo, places) for places in copies])

    def glimpses(self, tones: Array, spotted: Array, no_picture: Image) -> list[Glimpse]:
        """The pictures near the `spotted` places, the likeliest first. The mask is of half size."""
        zone = self._near(spotted) > no_picture
        spots = self._spotter.spot(tones, zone.view(np.uint8), self._radius).tokens
        return [self._named(spot) for spot in spots if spot.face_up > 0.5]

    def _named(self, spot: Spot) -> Glimpse:
        gaps = np.square(self._looks - spot.look).sum(axis=1)
        return Glimpse(spot.at, int(gaps.argmin()), spot.chance, float(gaps.min()))

    def _usual_look(self, photo: Array, copies: Array) -> Array:
        """Nothing is like a food of which no copy is made out."""
        spots = self._spotter.spot(photo, self._near(copies), self._radius).tokens
        looks = [spot.look for spot in spots if np.abs(copies - spot.at).min() < SAME_RADII * self._radius]
        return np.median(looks, axis=0) if looks else np.full(LOOK.stop - LOOK.start, np.inf)

    def _near(self, places: Array) -> Image:
        return discs(self._shape, places / 2, REACH_RADII * self._radius / 2)
