"""Learns this box's tokens from one tap on each food: their size, and how each picture looks to the network."""

from collections.abc import Mapping
from itertools import combinations

import cv2
import numpy as np

from vision.circles import Array
from vision.protocol import Image, VisionError
from vision.roulapik.spotting import Spot, Spotter
from vision.roulapik.stencil import Stencil
from vision.roulapik.tones import pixel

PER_FOOD = 6
RADII = (0.2, 0.3, 0.45)  # the sizes of token that are tried, in distances between clearings
OTHER_PIXELS, SAME_PIXELS = 0.4, 0.65  # likenesses to a stencil
# Squared distances between looks.
ALIKE = 1.0
ODD = 2.0  # a picture this far from its food's look may be the hedgehog's face
FOREIGN = 5.2  # beyond this, a look is more likely none of the foods'
OUTLINE_SAY = 4.0  # log odds; a Velcro side looks this much like a bold picture by its outline alone


class Foods:
    def __init__(self, spotter: Spotter, tones: Array, table: Image, taps: Mapping[str, complex], pitch: float) -> None:
        """`table` masks, at half size, where tokens may lie."""
        self.names, self.spotter = list(taps), spotter
        around = np.zeros_like(table)
        for tap in taps.values():
            cv2.circle(around, pixel(tap / 2), round(pitch / 4), 1, -1)
        tries = [_tapped(spotter.spot(tones, around, size * pitch).tokens, taps) for size in RADII]
        surest = max(tries, key=lambda samples: sum(spot.chance * spot.face_up for spot in samples.values()))
        self.radius = float(np.median([spot.radius for spot in surest.values()] or RADII[1] * pitch))
        self.in_photo = spotter.spot(tones, table | around, self.radius)
        samples = _tapped(self.in_photo.tokens, taps)
        for food in taps:
            if food not in samples:
                raise VisionError(f"no token can be made out at the {food} sample: tap the middle of one")
        self.samples = [samples[food].at for food in taps]
        self._stencils = [Stencil(tones, samples[food].at, self.radius) for food in taps]
        self._looks = np.array([samples[food].look for food in taps])
        for _ in range(2):
            self._looks = np.array([self._average(food) for food in range(len(taps))])
        for (one, first), (other, second) in combinations(zip(taps, self._looks, strict=True), 2):
            if np.square(first - second).sum() < ALIKE:
                raise VisionError(f"the {one} and {other} samples look alike: tap a token of each food")

    def identify(self, spot: Spot, tones: Array) -> tuple[Array, float]:
        """The chances of each food, of another picture and of a Velcro side; and how odd it is for its food."""
        gaps = self.gaps(spot)
        nearest = float(gaps.min())
        if ALIKE < nearest < FOREIGN + 1:
            stencil = self._stencils[gaps.argmin()]
            likeness = stencil.likeness(tones, spot.at)
            if likeness > SAME_PIXELS:  # which says nothing of the side, since both have the same outline
                gaps[gaps.argmin()] = ALIKE
            elif likeness < OTHER_PIXELS and stencil.is_bold:
                gaps += FOREIGN
        # A washed-out leaf is almost as pale as Velcro, but it still has a leaf's look.
        say = float(np.clip(3 * (FOREIGN - max(nearest, gaps.min())), -3, 6))
        if say > 0 and self._stencils[gaps.argmin()].is_bold:
            say = max(0, say - OUTLINE_SAY)
        face_up = spot.face_up * np.exp(say)
        pictures = np.exp(-np.append(gaps, FOREIGN))
        odds = np.append(face_up * pictures / pictures.sum(), 1 - spot.face_up)
        return odds / odds.sum(), float(gaps.min())

    def gaps(self, spot: Spot) -> Array:
        """The squared distance from each food's look."""
        return np.asarray(np.square(self._looks - spot.look).sum(axis=1))

    def _average(self, food: int) -> Array:
        """The look of the copies in the photo, which lie in all sorts of light."""
        faces = [spot for spot in self.in_photo.tokens if min(spot.chance, spot.face_up) > 0.5]
        copies = [spot for spot in faces if self.gaps(spot)[food] == self.gaps(spot).min() < FOREIGN]
        copies.sort(key=lambda spot: float(self.gaps(spot)[food]))
        return np.asarray(np.mean([spot.look for spot in copies[:PER_FOOD]], axis=0) if copies else self._looks[food])


def _tapped(spots: list[Spot], taps: Mapping[str, complex]) -> dict[str, Spot]:
    samples = {}
    for food, tap in taps.items():
        near = [spot for spot in spots if abs(spot.at - tap) < 1.3 * spot.radius and spot.face_up > 0.2]
        if near:
            samples[food] = min(near, key=lambda spot: abs(spot.at - tap) / spot.radius - spot.chance / 2)
    return samples
