"""Decides which heaps are taken apart, and how many of their faint pictures count: the box holds only so many."""

from collections.abc import Iterable, Sequence

import cv2
import numpy as np

from vision.circles import Array
from vision.protocol import Image
from vision.roulapik.foods import ALIKE, Foods
from vision.roulapik.heaps.network import REACH_RADII, HeapReader, Picture
from vision.roulapik.spotting import Spot
from vision.roulapik.token import ALL_TOKENS, FIRM, LIKELY, OVERLAP_RADII, PLAIN, TOUCHING_RADII, Token
from vision.roulapik.tones import cell

SAME_RADII = 0.7  # the middle of what shows of a token shifts as others are laid on it
COVER_RADII = 0.8  # a heap this near to an arm is left for later
# Log odds. A picture counts if it is SURE, or else if it is FAINT at least and the box has room for it.
FAINT, CLEAR, SURE = -0.5, 1.0, 3.5
COUNTED, LEFT_OUT = 0.5, -3.0  # more for one that counted at the last reading, or that there was no room for


class HeapCounter:
    def __init__(self, foods: Foods, in_photo: Sequence[Token]) -> None:
        places = ([each.at for each in in_photo if each.shows == food] or [at] for food, at in enumerate(foods.samples))
        self._radius = foods.radius
        self._reader = HeapReader(foods.spotter.photo, list(map(np.array, places)), foods.radius)
        self._seen: dict[frozenset[complex], list[Picture]] = {}  # the last heaps, by their spots
        self._left_out: list[Token] = []

    def count(
        self, tokens: list[Token], before: list[Token], spots: Sequence[Spot], tones: Array, covered: Array, ball: Image
    ) -> list[Token]:
        """The `tokens`, with those of each doubtful heap replaced by its pictures. The masks are of half size."""
        margin = np.ones((round(2 * COVER_RADII * self._radius) | 1,) * 2, np.uint8)
        near_cover = cv2.dilate(covered.view(np.uint8), margin)
        heaped = self._heaped(self._pictures(tokens, spots, tones, near_cover), tokens, ball)
        found = [(odds + self._remembered(token, before), token) for token, odds in heaped.items()]
        found.sort(key=lambda pair: -pair[0])
        # Velcro sides give way too, since a mushroom's stem passes for one.
        clear = [token for odds, token in found if odds > CLEAR]
        tokens = [self._side(each, before) for each in tokens if not self._near(each, clear, OVERLAP_RADII)]
        likely = [each for each in tokens if each.chance >= LIKELY]
        found = [(odds, token) for odds, token in found if not self._near(token, likely, SAME_RADII)]
        room = ALL_TOKENS - len(likely)
        counted = [token for rank, (odds, token) in enumerate(found) if odds > (FAINT if rank < room else SURE)]
        out_of_view = [each for each in self._left_out if near_cover[cell(each.at)]]
        self._left_out = [token for _, token in found if token not in counted] + out_of_view
        return tokens + counted

    def _pictures(self, tokens: list[Token], spots: Sequence[Spot], tones: Array, hidden: Image) -> list[Picture]:
        """Of the heaps that are in view, and leave a doubt."""
        earlier, self._seen = self._seen, {}
        # Half hidden pictures are spotted, though they look like no food.
        radii = {spot.at: spot.radius for spot in spots if min(spot.chance, spot.face_up) > 0.5}
        faces = [each for each in tokens if each.face_up]
        is_full = sum(each.chance >= LIKELY for each in tokens) >= ALL_TOKENS
        for places in _groups({*radii, *(each.at for each in faces)}, 2 * REACH_RADII * self._radius):
            is_plain = all(_is_plain(each) for each in faces if each.at in places)
            if (is_full and is_plain) or any(hidden[cell(at)] for at in places.tolist()):
                continue
            key = frozenset(places.tolist())  # the very same spots come from pixels that have not changed
            radius = float(np.median([self._radius, *(radii[at] for at in key & radii.keys())]))  # a camera may slant
            self._seen[key] = earlier[key] if key in earlier else self._reader.pictures(tones, places, radius)
        return [picture for pictures in self._seen.values() for picture in pictures]

    def _heaped(self, pictures: list[Picture], tokens: list[Token], ball: Image) -> dict[Token, float]:
        """With their odds. Glare and biscuits trouble the token network less, so it keeps what both see alone."""
        named = {token: each.odds for each in pictures if (token := self._token_of(each)) and not _is_on(ball, each.at)}
        faces = [each for each in tokens if each.face_up]
        return {
            token: odds
            for token, odds in named.items()
            if self._near(token, named, TOUCHING_RADII) > 1 or self._near(token, faces, OVERLAP_RADII) > 1
        }

    def _token_of(self, picture: Picture) -> Token | None:
        *foods, other = self._reader.names(picture).tolist()
        chance = float(np.interp(picture.odds, (FAINT, CLEAR, SURE), (LIKELY, FIRM, PLAIN)))
        return None if other > max(foods) else Token(picture.at, foods.index(max(foods)), chance, max(foods), 0, *foods)

    def _side(self, token: Token, before: list[Token]) -> Token:
        """A Velcro side can pass for a washed-out leaf. It has not been turned over unless a picture is found there."""
        pictures = next((found for places, found in self._seen.items() if token.at in places), None)
        if pictures is None or self._near(token, (each for each in pictures if each.odds > CLEAR), SAME_RADII):
            return token
        return next((each for each in before if not each.face_up and self._near(each, [token], SAME_RADII / 2)), token)

    def _near(self, token: Token, others: Iterable[Token | Picture], radii: float) -> int:
        return sum(abs(token.at - each.at) < radii * self._radius for each in others)

    def _remembered(self, token: Token, before: list[Token]) -> float:
        counted, left_out = (
            min((abs(each.at - token.at) for each in some if each.shows == token.shows), default=np.inf)
            for some in (before, self._left_out)
        )
        if min(counted, left_out) > SAME_RADII * self._radius:
            return 0.0
        return COUNTED if counted <= left_out else LEFT_OUT


def _is_plain(token: Token) -> bool:
    return token.chance >= PLAIN and token.oddness < ALIKE


def _is_on(mask: Image, place: complex) -> bool:
    """Or else beyond its edge."""
    row, column = cell(place)
    return not (0 <= row < mask.shape[0] and 0 <= column < mask.shape[1]) or bool(mask[row, column])


def _groups(members: Iterable[complex], reach: float) -> list[Array]:
    """The places that hang together by steps of less than `reach`."""
    places = np.sort(list(members))
    if not len(places):
        return []
    joined = np.abs(places[:, None] - places) < reach
    return [places[row] for row in np.unique(np.linalg.matrix_power(joined, len(places)), axis=0)]
