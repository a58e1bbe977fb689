"""Keeps track of the tokens on the table, looking again only where the picture has changed."""

import cv2
import numpy as np

from vision.circles import Array, cut_out
from vision.protocol import Image
from vision.roulapik.stencils import Stencils, Token, edges_of, soften
from vision.roulapik.tones import peaks, pixel
from vision.roulapik.view import View

CERTAIN = 0.6
DOUBTFUL = 0.52
PLAIN = 0.8
EMPHASIS = np.array([1, 3, 3], np.float32)  # a leaf on a green cloth differs in hue alone
PER_FOOD, ALL_TOKENS = 6, 18
MOST_PLACES, BATCH = 90, 16
PASSES = 4  # each finds the tokens that lie under those of the pass before


class TokenTracker:
    def __init__(self, stencils: Stencils, photo: View, table: Image) -> None:
        """`table` masks, at half size, where tokens may lie: everywhere but on the tiles."""
        self.stencils, self._table = stencils, table
        self.found: list[Token] = []  # the doubtful ones too
        soft, edges = soften(photo.tones), edges_of(photo.picture)
        self._photo = soft * EMPHASIS
        places = [complex(*pixel(place)) for place in stencils.in_photo]
        if len(places) < ALL_TOKENS:
            places += list(stencils.outlines(edges, table)[:MOST_PLACES])
        self._settle(soft, edges, places)
        # Whatever else the photo shows is printed on the cloth.
        faces = sorted((token for token in self.found if token.face_up), key=lambda token: -token.score)
        backs = [token for token in self.found if not token.face_up and token.score > PLAIN]
        by_food = ([token for token in faces if stencils.food(token) == food] for food in stencils.foods)
        self.found = [token for alike in by_food for token in alike[:PER_FOOD]]
        self.found += backs if len(self.found) + len(backs) <= ALL_TOKENS else []
        self._in_photo = [*stencils.in_photo, *(token.at for token in self.found)]

    @property
    def tokens(self) -> list[Token]:
        return [token for token in self.found if token.score >= CERTAIN]

    def disturbed(self, before: list[Token], near_ball: Image) -> bool:
        """Whether a Velcro side has left its place, other than by the pile being swept in among them."""
        backs = [token for token in self.tokens if not token.face_up]
        were = [token for token in before if not token.face_up]
        plain = (token for token in were if token.score > PLAIN and not near_ball[_cell(token)])
        return len(backs) <= len(were) and any(_gap(token.at, backs) > 3.5 for token in plain)

    def update(self, view: View, changed: Image, cover: Image, ball: Image) -> None:
        """Tokens under `cover` are taken to lie as they did. What is stuck on the `ball` is not on the table."""
        radius = self.stencils.radius
        stirred = cv2.blur(changed.astype(np.float32), (round(radius) | 1,) * 2)
        stirred *= _widened(cover, 0.8 * radius) == 0
        # Only Velcro sticks: a picture side that the ball has come to rest on is still there.
        kept = [token for token in self.found if stirred[_cell(token)] < 0.05 or (token.face_up and ball[_cell(token)])]
        again = [token for token in self.found if token not in kept and not ball[_cell(token)]]
        zone, self.found = (stirred > 0.12) & (self._table > ball), kept
        if not again and not zone.any():
            return
        soft, edges = _closer_look(view, zone, again, radius)
        self.found = self.tokens
        places = [token.at for token in again]
        for place in (
            *self.stencils.outlines(edges, zone),
            *2 * peaks(cv2.blur(stirred * zone, (5, 5)), 0.5, radius / 2, 12),
        ):
            is_new = _gap(place, self.found) > 0.7 * radius and all(abs(place - other) > 1.5 for other in places)
            if is_new and len(places) < MOST_PLACES and not self._printed(soft, place):
                places.append(place)
        doubts = self._settle(soft, edges, places) + [token for token in kept if token.score < CERTAIN]
        # The ball's rim and its shadow's make a fair outline of a token on a white table.
        shade = _widened(ball, radius)
        self.found = [
            each for each in self.found if each.face_up or each.score > PLAIN or not shade[_cell(each)] or each in kept
        ]
        for token in again:
            vanished = token.score >= CERTAIN and _gap(token.at, self.found) > radius
            self.found += [token] if vanished and self.stencils.still_there(soft, edges, token) else []
        self.found += [token for token in doubts if _gap(token.at, self.tokens) > 1.3 * radius]
        while len(self.tokens) > ALL_TOKENS and (weakest := min(self.tokens, key=lambda token: token.score)).score < PLAIN:
            self.found.remove(weakest)
        hues = np.array([token.hue for token in self.tokens if not token.face_up])
        if len(hues) > PER_FOOD:
            first, self.stencils.velcro = self.stencils.velcro is None, complex(*np.median([hues.real, hues.imag], 1))
            if first:
                self.update(view, changed, cover, ball)

    def _settle(self, soft: Array, edges: Array, places: list[complex]) -> list[Token]:
        """Takes the best fits first, and judges their neighbours again without them. Returns the doubtful rest."""
        radius, (height, width) = self.stencils.radius, soft.shape[:2]
        taken, new, doubts = np.zeros((height, width), np.uint8), self.found, []
        for turn in range(PASSES):
            for token in new:
                self.stencils.stamp(taken, token)
            fits = [
                token
                for first in range(0, len(places), BATCH)
                for token in self.stencils.fit(soft, edges, taken, np.array(places[first : first + BATCH]))
                if 0 <= token.at.real < width - 2 and 0 <= token.at.imag < height - 2
            ]
            new, tried, places = [], places, []
            for token in sorted(fits, key=lambda fit: -fit.score):
                gap = _gap(token.at, new)
                if token.score >= CERTAIN and gap > 1.5 * radius:
                    new.append(token)
                elif gap > 0.8 * radius and all(abs(token.at - place) > 2 for place in places):
                    # A fit that has drifted from its place may not have arrived yet.
                    drifted = token.score > 0.35 and token.at not in tried
                    if turn < PASSES - 1 and (gap < 2.1 * radius or drifted):
                        places.append(token.at)
                    elif token.score >= DOUBTFUL:
                        doubts.append(token)
            self.found = self.found + new
        return doubts

    def _printed(self, soft: Array, place: complex) -> bool:
        """Whether the setup photo showed the same there, and it was no token: a check of the cloth, say."""
        if any(abs(place - other) < self.stencils.radius for other in self._in_photo):
            return False
        reach = round(self.stencils.radius)
        now = cut_out(soft, place, 1, 1j, reach) * EMPHASIS
        before = cut_out(self._photo, place, 1, 1j, reach + 3)
        return bool(cv2.matchTemplate(before, now, cv2.TM_CCOEFF_NORMED).max() > 0.88)


def _closer_look(view: View, zone: Image, tokens: list[Token], radius: float) -> tuple[Array, Array]:
    """The softened tones and the edges, worked out only around the zone and these tokens."""
    wanted = zone.astype(np.uint8)
    for token in tokens:
        wanted[_cell(token)] = 1
    soft, edges = view.tones.copy(), np.zeros((*view.tones.shape[:2], 2), np.float32)
    for outline in cv2.findContours(_widened(wanted, 1.2 * radius + 8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
        x, y, width, height = (2 * each for each in cv2.boundingRect(outline))
        part = np.s_[y : y + height, x : x + width]
        soft[part], edges[part] = soften(view.tones[part]), edges_of(view.picture[part])
    return soft, edges


def _widened(mask: Image, by: float) -> Image:
    """A mask of half size, widened by this many pixels of the whole size."""
    return cv2.dilate(mask, np.ones((round(by) | 1,) * 2, np.uint8))


def _cell(token: Token) -> tuple[int, int]:
    """The token's row and column in a mask of half size."""
    return pixel(token.at / 2)[::-1]


def _gap(place: complex, tokens: list[Token]) -> float:
    return min((abs(place - token.at) for token in tokens), default=np.inf)
