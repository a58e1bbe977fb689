"""Decides which heaps are taken apart, and whether to believe the result.

The network misses or misnames a token that is partly under another. Sprites do not, but they fail where glare has
changed the colours, which does not trouble the network. They can also make a token of another's rim, or one token of
two that are alike, so the heap spotter has a say.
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
from vision.roulapik.heaps.spotter import Glimpse, HeapSpotter
from vision.roulapik.spotting import Spot
from vision.roulapik.token import ALL_TOKENS, FIRM, LIKELY, PLAIN, Token
from vision.roulapik.tones import cell, discs

ONE_HEAP_RADII = 2.6  # between spotted tokens, with room for an unspotted one
SAME_TOKEN_RADII, APART_RADII = 0.7, 0.55
GOOD_FIT, WHOLE_SHARE = 0.43, 0.5
FAINT, STRANGE = 0.3, 8.0  # a glimpse's least chance; and the gap beyond which it is no food
PAIRED_RADII, OTHER_FOOD_RADII = 1.1, 0.4  # between a token and its glimpse; less, if they differ in name
SURE_SHARE = 0.3  # such a layer counts even if the box would be too full, if it is glimpsed too


class HeapCounter:
    def __init__(self, foods: Foods, photo: Array, in_photo: Sequence[Token]) -> None:
        places = ([each.at for each in in_photo if each.shows == food] or [at] for food, at in enumerate(foods.samples))
        copies, self._radius = list(map(np.array, places)), foods.radius
        self._sprites = Sprites(photo, copies, foods.radius)
        self._spotter = HeapSpotter(foods.spotter, photo, copies, foods.radius)
        self._seen: dict[frozenset[complex], tuple[list[Layer], list[Glimpse]]] = {}  # the last heaps, by their spots

    def count(
        self, tokens: list[Token], spots: Sequence[Spot], tones: Array, covered: Array, ball: Image
    ) -> tuple[list[Token], list[Token]]:
        """The `tokens`, with those of each doubtful heap replaced by its layers; and others that are only glimpsed.

        The masks are of half size.
        """
        spare: list[Token] = []
        earlier, self._seen = self._seen, {}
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
            self._seen[key] = earlier[key] if key and key in earlier else self._look_at(tones, places, no_picture)
            layers, glimpses = self._seen[key]
            if self._bear_out(layers, heap):
                tokens = others + self._believed(layers, glimpses, max(room, len(heap)))
            paired = self._pair([each for each in tokens if each.face_up and each.chance >= LIKELY], glimpses).values()
            plain = (each for each in glimpses if each.chance > LIKELY and each.gap < STRANGE)
            spare += [_token_of(Layer(each.at, each.food, LEAST_SHARE, 0)) for each in plain if each not in paired]
        return tokens, spare

    def _look_at(self, tones: Array, places: Array, no_picture: Image) -> tuple[list[Layer], list[Glimpse]]:
        return self._sprites.take_apart(tones, places, no_picture), self._spotter.glimpses(tones, places, no_picture)

    def _believed(self, layers: list[Layer], glimpses: list[Glimpse], room: int) -> list[Token]:
        """A layer that is not glimpsed too must be firm, lie apart from the plainer ones, and find room in the box."""
        tokens = list(map(_token_of, layers))
        glimpsed = self._pair(tokens, glimpses)
        sure, rest = [], []
        for index, layer in enumerate(layers):
            is_apart = all(abs(layer.at - each.at) > APART_RADII * self._radius for each in layers[:index])
            if index in glimpsed and layer.share >= SURE_SHARE:
                sure.append(tokens[index])
            elif index in glimpsed or (layer.share >= FIRM_SHARE and is_apart):
                rest.append(tokens[index])
        return (sure + rest)[: max(room, len(sure))]

    def _pair(self, tokens: list[Token], glimpses: list[Glimpse]) -> dict[int, Glimpse]:
        """The glimpse of each token that has one, by its number. The nearest pairs are made first."""
        distances = (
            (abs(token.at - each.at) / self._radius + OTHER_FOOD_RADII * (token.shows != each.food), index, each)
            for index, token in enumerate(tokens)
            for each in glimpses
            if each.chance > FAINT
        )
        pairs: dict[int, Glimpse] = {}
        for distance, index, each in sorted(distances, key=lambda pair: pair[0]):
            if distance < PAIRED_RADII and index not in pairs and each not in pairs.values():
                pairs[index] = each
        return pairs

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
