"""Keeps track of the tokens on the table: those that are hidden lie as they did."""

from collections.abc import Iterable, Sequence

import cv2
import numpy as np

from vision.circles import Array
from vision.protocol import Image
from vision.roulapik.foods import ALIKE, ODD, PER_FOOD, Foods
from vision.roulapik.heaps.counting import HeapCounter
from vision.roulapik.spotting import Spot
from vision.roulapik.token import ALL_TOKENS, BACK, FIRM, LIKELY, OVERLAP_RADII, PLAIN, POSSIBLE, TOUCHING_RADII, Token
from vision.roulapik.tones import cell

CLEAR = 0.7  # the chance of a side and a food from which they are not doubted
SUSPECT = 0.5  # the suspicion from which a nineteenth token is an impostor; half of it keeps it one
SAME_PLACE, HEAPED = 0.35, 0.7  # radii between two spots


class TokenTracker:
    def __init__(self, foods: Foods, photo: Array) -> None:
        self._foods = foods
        seen = self._tokens_of(foods.in_photo.tokens, photo)
        self.first = _within_the_box([token for token in seen if token.chance >= LIKELY])
        self.found = self.first  # the doubtful ones too
        self.hidden: list[Token] = []  # those that are counted as they were last seen
        self._missing = 0
        self._animals: list[Token] = []  # pictures that are taken for animals off the course
        self._heaps = HeapCounter(foods, self.first)

    @property
    def tokens(self) -> list[Token]:
        return [token for token in self.found if token.chance >= LIKELY]

    @property
    def doubtful(self) -> bool:
        """What was found to be one too many may yet be a token, and another the impostor."""
        possible = (each for each in self.found if each.face_up or not 0 < each.chance < LIKELY)
        return any(each.clarity < CLEAR or each.chance < FIRM for each in possible)

    def disturbed(self, before: list[Token], unseen: list[Token], near_ball: Image) -> bool:
        """Whether a Velcro side has left its place, other than by the pile being swept in among them.

        One that was `unseen` before may have left long ago.
        """
        backs = [token for token in self.tokens if not token.face_up]
        were = [token for token in before if not token.face_up]
        plain = (each for each in were if each.chance >= PLAIN and not (each in unseen or near_ball[cell(each.at)]))
        return len(backs) <= len(were) and not all(self._among(token, backs) for token in plain)

    def update(
        self, spots: Sequence[Spot], tones: Array, cover: Image, veil: Image, ball: Image, missing: int | None
    ) -> None:
        """`spots` come from wherever a token lay, or may have come. The masks are of half size.

        Nothing is read under `cover`. The `veil` may be a sleeve or its shadow, so it hides only what is not seen.
        `missing` is the number of animals that are not on the course, or None while a part of it is hidden.
        """
        margin = np.ones((round(0.8 * self._foods.radius) | 1,) * 2, np.uint8)
        hidden, veiled = (cv2.dilate(mask, margin) > 0 for mask in (cover, cv2.bitwise_or(cover, veil)))
        in_view = [token for token in self._tokens_of(spots, tones) if not hidden[cell(token.at)]]
        if missing is not None:
            self._note_animals(in_view, missing)
        spots = [spot for spot in spots if not self._is_animal(spot.at)]
        in_view = [token for token in in_view if not self._is_animal(token.at)]
        found = [token for token in map(self._known, in_view) if token]
        unseen = [each for each in self.found if not any(self._overlap(each, other) for other in found)]
        kept = [each for each in unseen if veiled[cell(each.at)]]
        found = self._heaps.count(found + kept, self.tokens, spots, tones, hidden, ball)
        # The ball may have caught a token from under a resting hand. With all of the box in view, none is left there.
        if sum(each.chance >= FIRM for each in found if each not in kept) >= ALL_TOKENS:
            found, kept = [each for each in found if each not in kept], []
        self.hidden = [each for each in kept if each.chance >= LIKELY]
        room = ALL_TOKENS - sum(each.chance >= LIKELY for each in found)
        found += [each for each in self.tokens if self._is_buried(each, found)][: max(0, room)]
        self.found = _within_the_box(found if kept else _unmasked(found))

    def _note_animals(self, in_view: list[Token], missing: int) -> None:
        """One that is knocked off the course turns up as it goes missing, and looks like the food of its colour."""
        if missing > self._missing:
            too_many = sum(each.chance >= LIKELY for each in in_view) > ALL_TOKENS
            new = (each for each in in_view if each.face_up and not self._among(each, self.found))
            suspects = (each for each in new if too_many or each.oddness > ALIKE / 2)
            self._animals += sorted(suspects, key=lambda each: -each.oddness)
        self._animals, self._missing = self._animals[:missing], missing

    def _is_animal(self, place: complex) -> bool:
        return any(self._is_at(each, place) for each in self._animals)

    def _is_buried(self, token: Token, found: list[Token]) -> bool:
        """A picture that is no longer made out, with others lying against it, is under them."""
        reach = TOUCHING_RADII * self._foods.radius
        touching = [each for each in found if each.face_up and abs(each.at - token.at) < reach]
        shown = any(each.shows == token.shows and self._overlap(each, token) for each in touching)
        return token.face_up and bool(touching) and not shown

    def _tokens_of(self, spots: Iterable[Spot], tones: Array) -> list[Token]:
        """A mushroom's stem is spotted as a Velcro side too, so pictures go first."""
        tokens = [token for spot in spots if (token := self._token(spot, tones))]
        apart: list[Token] = []
        for token in sorted(tokens, key=lambda each: -each.chance - (each.face_up and each.oddness < ODD) / 2):
            if not any(self._overlap(token, other) for other in apart):
                apart.append(token)
        return apart

    def _known(self, token: Token) -> Token | None:
        """The token in the light of what lay in its place before."""
        if token.chance < POSSIBLE:
            return None
        if _suspicion(token) > SUSPECT / 2 and self._among(token, [each for each in self.found if not each.chance]):
            return token._replace(chance=0)
        before = next((each for each in self.tokens if self._overlap(each, token)), token)
        if token.face_up and before.face_up and token.oddness > max(before.oddness, ALIKE):
            return before  # a neighbour has been laid over a part of it
        return token._replace(chance=max(token.chance, LIKELY)) if self._among(token, self.tokens) else token

    def _overlap(self, one: Token, other: Token) -> bool:
        """Whether the two are one token. Two plain pictures may lie closer, one on the other."""
        are_pictures = all(each.face_up and each.chance >= FIRM for each in (one, other))
        return abs(one.at - other.at) < (HEAPED if are_pictures else OVERLAP_RADII) * self._foods.radius

    def _token(self, spot: Spot, tones: Array) -> Token | None:
        chances, oddness = self._foods.identify(spot, tones)
        shows, stranger = int(chances.argmax()), len(chances) - 2
        if shows == stranger:
            return None
        if shows > stranger:
            return Token(spot.at, BACK, spot.chance, float(chances[shows]), 0)
        return Token(spot.at, shows, spot.chance, float(chances[shows]), oddness, *chances[:stranger].tolist())

    def _among(self, token: Token, others: Iterable[Token]) -> bool:
        return any(other.shows == token.shows and self._is_at(other, token.at) for other in others)

    def _is_at(self, token: Token, place: complex) -> bool:
        return abs(token.at - place) < SAME_PLACE * self._foods.radius


def _suspicion(token: Token) -> float:
    """In full view, the faintest Velcro side is likelier an impostor than a picture that looks just like a food."""
    faintness = (1 - token.chance * (1 if token.face_up else token.clarity)) / (1 - FIRM)
    return max(faintness, token.oddness - ALIKE) if token.oddness > ALIKE or not token.face_up else 0


def _unmasked(tokens: list[Token]) -> list[Token]:
    """With all the box in view, whatever else looks like a token is known for an impostor, and remembered as one."""
    ranked = sorted((token for token in tokens if token.chance), key=_suspicion)
    impostors = [token for token in ranked[ALL_TOKENS:] if _suspicion(token) > SUSPECT]
    return [token._replace(chance=0) if token in impostors else token for token in tokens]


def _within_the_box(tokens: list[Token]) -> list[Token]:
    """Without the faintest of those that cannot all be tokens."""
    kept: list[Token] = []
    for token in sorted(tokens, key=lambda each: -each.chance):
        if not token.chance or not _is_spare(token, kept):
            kept.append(token)
    return kept


def _is_spare(token: Token, others: list[Token]) -> bool:
    alike = sum(other.shows == token.shows for other in others)
    return alike >= PER_FOOD if token.face_up else len(others) >= ALL_TOKENS
