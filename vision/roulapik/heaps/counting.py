"""Decides which heaps are taken apart, and whether to believe the result.

The network misses or misnames a token that is partly under another. Sprites do not, but they fail where glare has
changed the colours, which does not trouble the network.
"""

from collections.abc import Sequence
from statistics import fmean

import cv2
import numpy as np

from vision.circles import Array
from vision.protocol import Image
from vision.roulapik.foods import ALIKE, ODD, Foods
from vision.roulapik.heaps.cover import FIRM_SHARE, LEAST_SHARE
from vision.roulapik.heaps.layers import SEARCH_RADII, Layer, Sprites
from vision.roulapik.spotting import Spot
from vision.roulapik.token import ALL_TOKENS, FIRM, LIKELY, PLAIN, Token
from vision.roulapik.tones import cell, discs

ONE_HEAP_RADII = 2.6  # between spotted tokens, with room for an unspotted one
SAME_TOKEN_RADII = 0.7
GOOD_FIT, WHOLE_SHARE = 0.43, 0.5
SURE_SHARE = 0.3  # such a layer counts even if the box would be too full


class HeapCounter:
    def __init__(self, foods: Foods, photo: Array, in_photo: Sequence[Token]) -> None:
        copies = ([each.at for each in in_photo if each.shows == food] or [at] for food, at in enumerate(foods.samples))
        self._sprites, self._radius = Sprites(photo, list(map(np.array, copies)), foods.radius), foods.radius
        self._layers: dict[frozenset[complex], list[Layer]] = {}  # of the heaps in the last reading, by their spots

    def count(
        self, tokens: list[Token], spots: Sequence[Spot], tones: Array, covered: Array, ball: Image
    ) -> list[Token]:
        """The `tokens`, with those of each doubtful heap replaced by its layers. The masks are of half size."""
        earlier, self._layers = self._layers, {}
        near_cover = cv2.dilate(
            covered.view(np.uint8), np.ones((round(SEARCH_RADII * self._radius) | 1,) * 2, np.uint8)
        )
        # Velcro is as pale as a mushroom's stem, and its shadow may be as brown as the cap. The ball may be apple red.
        backs = (each.at / 2 for each in tokens if not each.face_up and each.chance >= FIRM)
        no_picture = ball | discs(ball.shape, backs, self._radius / 2)
        pictures = {spot.at for spot in spots if min(spot.chance, spot.face_up) > 0.5}  # of no food, if half hidden
        everywhere = np.array([*pictures, *(each.at for each in tokens if each.face_up)])
        for places in _groups(everywhere, ONE_HEAP_RADII * self._radius):
            heap = [each for each in tokens if each.face_up and each.at in places]
            others = [each for each in tokens if each not in heap]
            room = ALL_TOKENS - sum(each.chance >= LIKELY for each in others)
            is_clear = len(heap) >= room and (len(heap) == 1 or all(map(_is_plain, heap)))
            if is_clear or any(near_cover[cell(at)] for at in places.tolist()):
                continue
            # The very same spots come from pixels that have not changed.
            key = frozenset(pictures.intersection(places.tolist()))
            layers = earlier[key] if key and key in earlier else self._sprites.take_apart(tones, places, no_picture)
            self._layers[key] = layers
            if self._bear_out(layers, heap):
                wanted = max(room, len(heap), sum(layer.share >= SURE_SHARE for layer in layers))
                tokens = others + list(map(_token_of, layers[:wanted]))
        return tokens

    def _bear_out(self, layers: list[Layer], heap: list[Token]) -> bool:
        """Whether they fit well, and hold all that the network saw plainly."""
        # A biscuit has the colours of mushrooms, but shows none whole.
        if len(layers) < 2 or (not heap and layers[0].share < WHOLE_SHARE):
            return False
        return fmean(layer.fit for layer in layers) >= GOOD_FIT and all(
            any(food == each.shows and abs(at - each.at) < SAME_TOKEN_RADII * self._radius for at, food, *_ in layers)
            for each in filter(_is_plain, heap)
        )


def _is_plain(token: Token) -> bool:
    return token.chance >= PLAIN and token.oddness < ALIKE


def _token_of(layer: Layer) -> Token:
    """The less of it shows, the sooner it is taken for an impostor."""
    weakness = float(np.interp(layer.share, (LEAST_SHARE, FIRM_SHARE), (1, 0)))
    chance, other = PLAIN - weakness * (PLAIN - LIKELY), 0.02 + 0.06 * weakness
    return Token(layer.at, layer.food, chance, 1 - 2 * other, ODD * weakness, other, other, other)


def _groups(places: Array, reach: float) -> list[Array]:
    """The places that hang together by steps of less than `reach`."""
    if not len(places):
        return []
    joined = np.abs(places[:, None] - places) < reach
    return [places[row] for row in np.unique(np.linalg.matrix_power(joined, len(places)), axis=0)]
