"""Tells what has changed on the table since it was last seen, and what an arm hides. All masks are of half size."""

import cv2
import numpy as np

from vision.circles import Array
from vision.protocol import Image
from vision.roulapik.tones import disc, largest

FAINTEST_CHANGE = 0.05
SMALLEST_ARM, SMALLEST_HAND = 6, 2  # in tokens' areas
PATIENCE = 12  # readings after which what has not budged, a mug or a shadow, is part of the table


class Changes:
    def __init__(self, photo: Array, token_radius: float) -> None:
        self._photo, self._radius = photo, token_radius / 2
        self.seen = photo.astype(np.float16)  # each spot as it last was with nothing over it
        self.ages = np.zeros(photo.shape[:2], np.uint8)

    def changed(self, small: Array) -> Image:
        difference = small - self.seen.astype(np.float32)
        sharp, noise = sharp_part(difference, 3 * self._radius)
        # A shadow's soft edge is no change worth a look, and neither is noise.
        least = max(FAINTEST_CHANGE, 6 * noise)
        return np.asarray(np.minimum(sharp, largest(np.abs(difference))) > least).astype(np.uint8)

    def cover(self, small: Array, hands: Image, pieces: Image) -> Image:
        """What is large and new, and none of the `pieces`. Less of a change will do where it is shaped like `hands`."""
        seen = self.seen.astype(np.float32)
        new = _unlike(small, self._photo) & _unlike(small, seen) & (pieces == 0)
        new |= (hands > 0) & (largest(cv2.absdiff(small, seen)) > FAINTEST_CHANGE)
        solid = cv2.morphologyEx(new.astype(np.uint8), cv2.MORPH_CLOSE, disc(1))
        solid = cv2.morphologyEx(solid, cv2.MORPH_OPEN, disc(0.6 * self._radius))
        # A sleeve may be much like the table, or like every other check of the cloth: gaps are bridged.
        count, parts = cv2.connectedComponents(cv2.dilate(solid, disc(0.5 * self._radius)))
        labels = np.asarray(parts, np.int32)
        cores = cv2.erode(solid, np.ones((round(2.1 * self._radius),) * 2, np.uint8))
        is_arm = _reaches_in(labels, count)
        is_arm |= np.bincount(labels[cores > 0], minlength=count) > 3 * np.pi * self._radius**2
        is_arm &= np.bincount(labels[solid > 0], minlength=count) > SMALLEST_ARM * np.pi * self._radius**2
        is_arm[0] = False
        return np.asarray(is_arm[labels], np.uint8)

    def sleeves(self, small: Array, hands: Image) -> Image:
        """Whatever joins `hands` to the picture's edge, however like the table it is. Its shadow comes with it."""
        if np.count_nonzero(hands) < SMALLEST_HAND * np.pi * self._radius**2:
            return np.zeros_like(hands)
        gap = np.minimum(*(largest(cv2.absdiff(small, each)) for each in (self._photo, self.seen.astype(np.float32))))
        faint = cv2.morphologyEx((gap > FAINTEST_CHANGE).astype(np.uint8), cv2.MORPH_OPEN, disc(1))
        count, parts = cv2.connectedComponents(cv2.morphologyEx(faint, cv2.MORPH_CLOSE, disc(1.5 * self._radius)))
        labels = np.asarray(parts, np.int32)
        is_arm = _reaches_in(labels, count)
        is_arm &= np.bincount(labels[hands > 0], minlength=count) >= SMALLEST_HAND * np.pi * self._radius**2
        is_arm[0] = False
        return np.asarray(is_arm[labels], np.uint8)

    def resting(self, small: Array, hands: Image) -> Image:
        """In time a hand that lies still is no change any more, but it hides what is under it all the same."""
        if not hands.any():
            return hands
        # The grain of the wood gives thin streaks of `hands`.
        new = (hands & _unlike(small, self._photo)).astype(np.uint8)
        return cv2.morphologyEx(new, cv2.MORPH_OPEN, disc(0.6 * self._radius))

    def remember(self, small: Array, cover: Image, moving: Image) -> None:
        self.ages = np.where(cover > moving, self.ages + 1, 0).astype(np.uint8)
        hidden = cv2.dilate(cv2.bitwise_or(cover, moving), np.ones((round(1.6 * self._radius) | 1,) * 2, np.uint8)) > 0
        self.seen = np.where((hidden & (self.ages < PATIENCE))[..., None], self.seen, small.astype(np.float16))


def sharp_part(difference: Array, width: float) -> tuple[Array, float]:
    """What is left of a difference in tones once all that is wider is taken out, and its usual size: the noise."""
    sharp = largest(cv2.absdiff(difference, cv2.blur(difference, (round(width) | 1,) * 2)))
    return sharp, float(np.median(sharp[::4, ::4]))


def _reaches_in(labels: Array, count: int) -> Array:
    """For each part of a mask, whether it touches the picture's edge."""
    return np.isin(np.arange(count), np.concatenate([labels[0], labels[-1], labels[:, 0], labels[:, -1]]))


def _unlike(one: Array, other: Array) -> Array:
    """A shadow darkens without much change of colour, so it takes more darkness than brightness to count."""
    light, red, yellow = cv2.split(one - other)
    return np.asarray((cv2.magnitude(red, yellow) > 0.09 - 0.15 * light.clip(max=0)) | (light > 0.25) | (light < -1.1))
