"""Takes a heap apart into its tokens, by covering it with sprites. Colours are cut down to a palette, for speed."""

from collections.abc import Sequence
from typing import NamedTuple

import cv2
import numpy as np

from vision.circles import Array, cut_out, pairs
from vision.protocol import Image
from vision.roulapik.course.tones import around, main_tones
from vision.roulapik.heaps.cover import ON_OTHER_TOKEN, ON_TABLE, Cover
from vision.roulapik.heaps.sprites import RADIUS_PIXELS, REACH_PIXELS, cut_sprite, gaps, patch, turned
from vision.roulapik.tones import discs

TURNS, PALETTE = 24, 12
TONE_SPREAD, TABLE_SPREAD = 0.14, 0.06  # how far a pixel may be from its sprite's tone, or from the table's
SEARCH_RADII = 1.6  # from a token that was spotted


class Layer(NamedTuple):
    at: complex
    food: int
    share: float  # this and the next are as in `Laid`
    fit: float


class Sprites:
    def __init__(self, photo: Array, copies: Sequence[Array], radius: float) -> None:
        """For each food, `copies` are the places of its tokens in the tones of the `photo`."""
        everything, self._radius = np.concatenate(copies), radius
        sprites = [cut_sprite(photo, places, everything, radius) for places in copies]
        self._palette = main_tones(np.concatenate([tones[opacity > 0.5] for tones, opacity in sprites]), PALETTE)[0]
        views = []
        for tones, opacity in sprites:
            suits = (1 + ON_OTHER_TOKEN) * np.exp(-self._gaps(tones) / (2 * TONE_SPREAD**2)) - ON_OTHER_TOKEN
            planes = np.dstack([suits, np.full_like(opacity, -ON_TABLE)]) * opacity[..., None]
            views += [np.dstack([turned(plane, turn) for plane in cv2.split(planes)]) for turn in around(TURNS)]
        # For each food and turn: what each pixel gains if it has each tone of the palette, or else is table.
        self._views = np.array(views, np.float32)
        self._table = _without(cv2.pyrDown(photo), everything / 2, 0.7 * radius)

    def take_apart(self, tones: Array, spotted: Array, no_picture: Image) -> list[Layer]:
        """The tokens that lie near the `spotted` places, the plainest first. The mask is of half size."""
        (left, top), (right, bottom) = pairs(spotted).min(axis=0), pairs(spotted).max(axis=0)
        middle, step = complex(left + right, top + bottom) / 2, self._radius / RADIUS_PIXELS
        reach = int(max(right - left, bottom - top) / 2 / step + SEARCH_RADII * RADIUS_PIXELS) + 1
        steps = step * np.arange(-reach, reach + 1)
        places = middle + steps + 1j * steps[:, None]
        near = discs(places.shape, (spotted - places[0, 0]) / step, SEARCH_RADII * RADIUS_PIXELS) > 0
        near &= ((pairs(places) > 0) & (pairs(places) < np.array(tones.shape[1::-1]) - 2)).all(axis=-1)
        laid = Cover(self._views, self._classes(tones, middle, reach + REACH_PIXELS, no_picture), near).best()
        layers = (Layer(complex(places[near][each.place]), each.view // TURNS, each.share, each.fit) for each in laid)
        return sorted(layers, key=lambda layer: -layer.share)

    def _classes(self, tones: Array, middle: complex, reach: int, no_picture: Image) -> Array:
        """For each pixel, the chance that it is of each tone of the palette, and that it is table."""
        now, table = patch(tones, middle, self._radius, reach), patch(self._table, middle / 2, self._radius / 2, reach)
        away = self._gaps(now)
        nearest = away.min(axis=-1, keepdims=True)
        shares = np.exp((nearest - away) / (TONE_SPREAD**2 / 2))
        is_bare = np.exp(-gaps(now, table) / (2 * TABLE_SPREAD**2))[..., None]
        step = self._radius / RADIUS_PIXELS / 2
        is_bare[cut_out(no_picture, middle / 2, step, 1j * step, reach) > 0] = 1
        is_token = np.exp(-nearest / (2 * (1.3 * TONE_SPREAD) ** 2)) * (1 - is_bare)
        return np.dstack([is_token * shares / shares.sum(axis=-1, keepdims=True), 1 - is_token]).astype(np.float32)

    def _gaps(self, tones: Array) -> Array:
        squares = np.square(tones).sum(axis=-1)[..., None] + np.square(self._palette).sum(axis=-1)
        return np.asarray(squares - 2 * tones @ self._palette.T)


def _without(photo: Array, tokens: Array, reach: float) -> Array:
    """The photo, with the tokens painted over in the tone of the table round them."""
    is_table = np.repeat(1 - discs(photo.shape[:2], tokens, reach)[..., None], 3, axis=2).astype(np.float32)
    sums, counts = (cv2.blur(each, (round(3 * reach),) * 2) for each in (photo * is_table, is_table))
    return np.where(is_table > 0, photo, sums / (counts + 1e-6))
