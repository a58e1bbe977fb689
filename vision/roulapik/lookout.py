"""Runs the token network only where the table looks otherwise than when it last ran there."""

import cv2
import numpy as np

from vision.circles import Array
from vision.protocol import Image
from vision.roulapik.changes import sharp_part
from vision.roulapik.spotting import Spot, Spotted, Spotter
from vision.roulapik.token import FIRM
from vision.roulapik.tones import cell, disc
from vision.roulapik.view import View

FAINTEST_CHANGE, NOISE_TIMES = 0.025, 4
REACH_RADII = 2.0  # how far from a change the network's answer may change


class Lookout:
    def __init__(self, spotter: Spotter, radius: float) -> None:
        self._spotter, self._radius = spotter, radius
        self._spotted: Spotted | None = None
        self._known: Image = np.zeros(0)  # where it has run
        self._looks: Array = np.zeros(0)  # the tones there then, at half size

    def spot(self, view: View, zone: Image) -> Spotted:
        """What lies within `zone`, a mask of half size."""
        looks = cv2.blur(view.small, (3, 3))
        kept: Image = np.zeros_like(zone) if self._spotted is None else zone & self._known & ~self._near_change(looks)
        # The two parts overlap, or a token on the border between them could be lost to both.
        renewed = zone & cv2.dilate(cv2.subtract(zone, kept), np.ones((5, 5), np.uint8))
        fresh, old = self._spotter.spot(view.tones, renewed, self._radius), self._spotted
        if old is not None:
            tokens, balls = (_joined(*each, kept) for each in zip(fresh[:2], old[:2], strict=True))
            fresh, looks = Spotted(tokens, balls, fresh.hands | old.hands & kept), cv2.copyTo(self._looks, kept, looks)
        self._spotted, self._known, self._looks = fresh, zone, looks
        return fresh

    def _near_change(self, looks: Array) -> Image:
        sharp, noise = sharp_part(looks - self._looks, 1.5 * self._radius)
        changed = sharp > min(max(FAINTEST_CHANGE, NOISE_TIMES * noise), self._faintest_token() / 2)
        return cv2.dilate(changed.view(np.uint8), np.ones((round(REACH_RADII * self._radius) | 1,) * 2, np.uint8))

    def _faintest_token(self) -> float:
        """Its contrast. A white token on a white table may be fainter than noise, and then all is looked at again."""
        assert self._spotted
        contrasts = cv2.dilate(sharp_part(self._looks, 1.5 * self._radius)[0], disc(self._radius / 2))
        return min((contrasts[cell(spot.at)] for spot in self._spotted.tokens if spot.chance > FIRM), default=np.inf)


def _joined(fresh: list[Spot], old: list[Spot], kept: Image) -> list[Spot]:
    staying = (spot for spot in old if kept[cell(spot.at)])
    apart = [spot for spot in staying if all(abs(spot.at - other.at) > 0.7 * other.radius for other in fresh)]
    return sorted(fresh + apart, key=lambda spot: -spot.chance)
