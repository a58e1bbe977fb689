"""A greedy search for the sprites that cover a picture best.

A sprite gains by each pixel that it explains and no other does, and loses where it would lie on bare table. So the
plainest tokens are found first, and what they leave unexplained shows those underneath.
"""

from typing import NamedTuple

import cv2
import numpy as np

from vision.circles import Array
from vision.roulapik.course.tones import band
from vision.roulapik.heaps.sprites import RADIUS_PIXELS, REACH_PIXELS

ON_TABLE, ON_OTHER_TOKEN = 0.6, 0.2  # the loss by a pixel that does not suit a sprite, against a gain of 1
EXPLAINING = -0.2, 0.45  # mean gains round a pixel, between which it comes to count as explained
LEAST_SHARE, FIRM_SHARE = 0.08, 0.2
MOST_SHARED = 0.5  # of what a sprite that is not firm explains, with any one other
SWEEPS = 2
MOST_LAYERS = 18
BATCH = 64  # places at a time, which keeps the memory small
SIDE = 2 * REACH_PIXELS + 1

_MIDDLE = np.pad(band(-1, RADIUS_PIXELS - 1), REACH_PIXELS - RADIUS_PIXELS)


class Laid(NamedTuple):
    place: int
    view: int
    share: float  # its gain, as a share of the token; one in full view reaches about 0.7
    fit: float  # the same, of the part that no other explains
    explained: Array


class Cover:
    """`views` are the sprites at each turn: what a pixel gains by each of the `classes`, of which the last is table.

    A sprite's corner may lie wherever `near` is set.
    """

    def __init__(self, views: Array, classes: Array, near: Array) -> None:
        self._views, self._classes, (self._rows, self._columns) = views, classes, np.nonzero(near)
        self._opacities = views[..., -1] / -ON_TABLE
        self._weights = views.reshape(len(views), -1).T / self._opacities.sum(axis=(1, 2))
        self._places = self._columns + 1j * self._rows
        self._laid: list[Laid] = []

    def best(self) -> list[Laid]:
        """Each sprite is lifted and laid again in turn, since the first ones lay on more than their own."""
        for _ in range(SWEEPS):
            self._add_more()
            for _ in range(len(self._laid)):
                self._lay_near(self._laid.pop(0).place, RADIUS_PIXELS / 2.5)
        return self._laid

    def _add_more(self) -> None:
        coarse = np.flatnonzero((self._rows % 2 == 0) & (self._columns % 2 == 0))
        shares, touched = np.zeros(len(coarse)), np.ones(len(coarse), bool)
        while len(self._laid) < MOST_LAYERS:
            # Most places have too little left to explain to be worth trying.
            left = cv2.filter2D((1 - self._classes[..., -1]) * self._unexplained(), -1, _MIDDLE, anchor=(0, 0))
            shares[touched] = 0
            touched &= left[self._rows[coarse], self._columns[coarse]] > 2 * LEAST_SHARE
            shares[touched] = self._shares(coarse[touched]).max(axis=1)
            if not self._lay_near(place := coarse[shares.argmax()], 1.5):
                return
            touched = np.abs(self._places[coarse] - self._places[place]) < 1.5 * REACH_PIXELS

    def _lay_near(self, place: int, reach: float) -> bool:
        places = np.flatnonzero(np.abs(self._places - self._places[place]) < reach)
        shares = self._shares(places)
        best, view = divmod(int(shares.argmax()), len(self._views))
        if shares[best, view] < LEAST_SHARE:
            return False
        row, column, opacity = self._rows[places[best]], self._columns[places[best]], self._opacities[view]
        box, explained = np.s_[row : row + SIDE, column : column + SIDE], np.zeros(self._classes.shape[:2], np.float32)
        gains = cv2.blur((self._classes[box] * self._views[view]).sum(axis=-1), (3, 3))
        explained[box] = np.interp(gains / (cv2.blur(opacity, (3, 3)) + 1e-3), EXPLAINING, (0, 1)) * (opacity > 0.15)
        # Two sprites would share a token that is a little larger than they are.
        shared = max((np.minimum(explained, each.explained).sum() for each in self._laid), default=0)
        if shares[best, view] < FIRM_SHARE and shared > MOST_SHARED * explained.sum():
            return False
        share, own = float(shares[best, view]), float(np.average(self._unexplained()[box], weights=opacity))
        self._laid.append(Laid(places[best], view, share, share / own, explained))
        return True

    def _unexplained(self) -> Array:
        nothing = np.zeros(self._classes.shape[:2], np.float32)
        return np.asarray(1 - np.max([nothing, *(each.explained for each in self._laid)], axis=0))

    def _shares(self, places: Array) -> Array:
        """Places × views: what a sprite would gain there."""
        left = self._classes * self._unexplained()[..., None]
        windows = np.lib.stride_tricks.sliding_window_view(left, self._views.shape[1:])[:, :, 0]
        batches = np.array_split(places, len(places) // BATCH + 1)
        seen = (windows[self._rows[batch], self._columns[batch]] for batch in batches)
        return np.concatenate([each.reshape(-1, len(self._weights)) @ self._weights for each in seen])
