"""Keeps track of the tokens on the table, looking again only where the picture has changed."""

import cv2
import numpy as np

from vision.circles import Array, cut_out
from vision.protocol import Image
from vision.roulapik.stencils import Stencils, Token, edges_of, soften
from vision.roulapik.tones import pixel
from vision.roulapik.view import View

CERTAIN = 0.6
DOUBTFUL = 0.52
PLAIN = 0.8
PER_FOOD = 6
PASSES = 3  # each finds the tokens that lie under those of the pass before


class TokenTracker:
    def __init__(self, stencils: Stencils, photo: View, table: Image) -> None:
        """`table` masks, at half size, where tokens may lie: everywhere but on the clearings."""
        self.stencils, self._table = stencils, table
        self._photo = soften(photo.tones)[..., 0].copy()
        self._in_photo: list[Token] | None = None
        self.found: list[Token] = []  # the doubtful ones too
        self.update(photo, table, 0 * table, 0 * table)
        faces = sorted((token for token in self.tokens if token.face_up), key=lambda token: -token.score)
        by_food = ([token for token in faces if stencils.food(token) == food] for food in stencils.foods)
        backs = [token for token in self.tokens if not token.face_up and token.score > PLAIN]
        # Whatever else the photo shows is printed on the cloth or the tiles.
        self._in_photo = [token for alike in by_food for token in alike[:PER_FOOD]]
        self._in_photo += backs[: PER_FOOD * len(stencils.foods) - len(self._in_photo)]
        self.found = list(self._in_photo)

    @property
    def tokens(self) -> list[Token]:
        return [token for token in self.found if token.score >= CERTAIN]

    def update(self, view: View, changed: Image, cover: Image, ball: Image) -> None:
        """Tokens under `cover` are taken to lie as they did. What is stuck on the `ball` is not on the table."""
        radius = self.stencils.radius
        stirred = cv2.blur(changed.astype(np.float32), (round(radius) | 1,) * 2)
        clear = cv2.dilate(cover, np.ones((round(0.8 * radius) | 1,) * 2, np.uint8)) == 0
        stirred *= clear
        kept = [token for token in self.found if stirred[pixel(token.at / 2)[::-1]] < 0.05]
        # Only Velcro sticks: a picture side that the ball has come to rest on is still there.
        kept += [
            token for token in self.tokens if token.face_up and token not in kept and ball[pixel(token.at / 2)[::-1]]
        ]
        zone = (stirred > 0.12) & (self._table > ball)
        again = [token for token in self.found if token not in kept and not ball[pixel(token.at / 2)[::-1]]]
        if not again and not zone.any():
            self.found = kept
            return
        edges, soft = edges_of(view.picture), soften(view.tones)
        self.found = [token for token in kept if token.score >= CERTAIN]
        taken = np.zeros(soft.shape[:2], np.uint8)
        for token in self.found:
            self.stencils.stamp(taken, token)
        places = [place for place in self.stencils.outlines(edges, zone) if _gap(place, self.found) > 0.7 * radius]
        places += [token.at for token in again if all(abs(token.at - other) > 2 for other in places)]
        doubts = self._settle(soft, edges, taken, places) + [token for token in kept if token.score < CERTAIN]
        for token in again:
            if (
                token.score >= CERTAIN
                and _gap(token.at, self.found) > radius
                and self.stencils.still_there(edges, token)
            ):
                self.found.append(token)
        self.found += [token for token in doubts if _gap(token.at, self.tokens) > 1.3 * radius]
        hues = np.array([token.hue for token in self.tokens if not token.face_up])
        if len(hues) > PER_FOOD:
            first, self.stencils.velcro = self.stencils.velcro is None, complex(*np.median([hues.real, hues.imag], 1))
            if first:
                self.update(view, changed, cover, ball)

    def _settle(self, soft: Array, edges: Array, taken: Image, places: list[complex]) -> list[Token]:
        """Takes the best fits first, and judges their neighbours again without them. Returns the doubtful rest."""
        radius, doubts = self.stencils.radius, []
        for _ in range(PASSES):
            fits = [
                fit for at in range(0, len(places), 16) for fit in self._fit(soft, edges, taken, places[at : at + 16])
            ]
            new: list[Token] = []
            for token in sorted(fits, key=lambda fit: -fit.score):
                if token.score >= CERTAIN and _gap(token.at, new) > 1.5 * radius:
                    new.append(token)
                    self.stencils.stamp(taken, token)
            self.found += new
            places = [token.at for token in fits if 0.6 * radius < _gap(token.at, new) < 2.1 * radius]
            doubts += [token for token in fits if token.score >= DOUBTFUL and _gap(token.at, new) >= 2.1 * radius]
        return doubts

    def _fit(self, soft: Array, edges: Array, taken: Image, places: list[complex]) -> list[Token]:
        height, width = taken.shape
        return [
            token
            for token in self.stencils.fit(soft, edges, taken, np.array(places))
            if 0 <= token.at.real < width - 2 and 0 <= token.at.imag < height - 2 and not self._printed(soft, token)
        ]

    def _printed(self, soft: Array, token: Token) -> bool:
        """Whether the setup photo showed the same there, and it was no token: a check of the cloth, say."""
        if self._in_photo is None or token.score < DOUBTFUL or _gap(token.at, self._in_photo) < self.stencils.radius:
            return False
        reach = round(self.stencils.radius)
        now = cut_out(soft, token.at, 1, 1j, reach)[..., 0].copy()
        before = cut_out(self._photo, token.at, 1, 1j, reach + 3)
        return bool(cv2.matchTemplate(before, now, cv2.TM_CCOEFF_NORMED).max() > 0.88)


def _gap(place: complex, tokens: list[Token]) -> float:
    return min((abs(place - token.at) for token in tokens), default=np.inf)
