"""Recognises tokens by laying each learned shape, turned every way, over a place in the picture.

An outline tells that a token lies there, whatever the table and the light. Its drawing and its colour tell which.
"""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

import cv2
import numpy as np

from vision.circles import Array, cut_out, edge_directions, pairs
from vision.protocol import Image
from vision.roulapik.faces import Face, radius_of, turned, turns
from vision.roulapik.tones import best_response, colours, disc, peaks, pixel

TURNS, ROUGH_TURNS = 30, 15
SIZES = (0.82, 0.92, 1.02, 1.12)  # a tilted camera sees near tokens larger
ROUGH_SIZES = (0.88, 1.05)
USUAL_SIZE = 0.94  # a learned mask is a little too wide
FAINTEST_OUTLINE = 0.13
MOST_PLACES = 300
LEAST_IN_VIEW = 0.55  # of a token that another overlaps
NUDGES = np.array([complex(x, y) for x in (-1, 0, 1) for y in (-1, 0, 1)])
TRIES = 2
GLARE = 0.7  # how far towards white a glossy face may fade


class Token(NamedTuple):
    at: complex
    pose: int  # which food, turned which way
    face_up: bool
    score: float
    hue: complex  # redness + i × yellowness


class Stencils:
    def __init__(self, faces: Mapping[str, Face]) -> None:
        self.foods = list(faces)
        self.radius = max(radius_of(face.mask) for face in faces.values())
        self.in_photo = [place for face in faces.values() for place in face.places]
        self._reach = round(SIZES[-1] * self.radius) + 2
        self._within = np.flatnonzero(disc(self._reach))
        shapes = [cv2.GaussianBlur(face.mask.astype(np.float32), (0, 0), 0.8) for face in faces.values()]
        self.masks = self._every_way(shapes, USUAL_SIZE) > 0.5
        self._insides = self._flat(self._every_way((cv2.erode(shape, disc(2)) for shape in shapes), 1) > 0.5)
        self._rims = np.concatenate([self._flat(_rims(self._every_way(shapes, size))) for size in SIZES])
        self._rim_weights = np.linalg.norm(
            self._flat(_rims(self._every_way(shapes, USUAL_SIZE))).reshape(len(self.masks), -1, 2), axis=2
        )
        rough = [
            turned(shape, size * turn, self._reach)
            for shape in shapes
            for size in ROUGH_SIZES
            for turn in turns(ROUGH_TURNS)
        ]
        self._rough = np.stack([cv2.pyrDown(rim) for rim in _rims(np.stack(rough))]) * 4
        looks = self._every_way((soften(face.tones) for face in faces.values()), 1)
        self._looks = looks.reshape(len(looks), -1, 3)[:, self._within].T * self._insides.T
        self._looks = np.ascontiguousarray(self._looks)  # by tone, pixel and pose
        self._energies = np.square(self._looks).sum(axis=0)
        drawn = self._every_way((150 * colours(face.tones) for face in faces.values()), 1)
        strokes = self._flat(np.stack([cv2.GaussianBlur(edges_of(each), (5, 5), 0.9) for each in drawn]))
        self._strokes = strokes * self._insides.repeat(2, axis=1)
        self._strokes /= np.square(self._strokes).sum(axis=1, keepdims=True) + 1
        self.velcro: complex | None = None  # its hue; the photo tells only roughly what white looks like

    def food(self, token: Token) -> str:
        return self.foods[token.pose // TURNS]

    def stamp(self, mask: Image, token: Token) -> None:
        rows, columns = np.nonzero(self.masks[token.pose])
        x, y = pixel(token.at - complex(self._reach, self._reach))
        mask[(rows + y).clip(0, mask.shape[0] - 1), (columns + x).clip(0, mask.shape[1] - 1)] = 1

    def outlines(self, edges: Array, zone: Image) -> Array:
        """The places in `zone`, a mask of half the picture's size, that have anything like a token's outline."""
        return 2 * peaks(best_response(cv2.pyrDown(edges), self._rough, zone), FAINTEST_OUTLINE, 2, MOST_PLACES)

    def still_there(self, soft: Array, edges: Array, token: Token) -> bool:
        """Whether the token's outline is where it was, whatever shadow has come over it, and it has not been turned."""
        rims, inside = self._rims[token.pose :: len(self.masks)], self._insides[token.pose]
        outline = (self._gather(edges, token.at + NUDGES).reshape(len(NUDGES), -1) @ rims.T).max()
        hue = _hue(inside @ self._gather(soft, np.array([token.at]))[0] / inside.sum())
        return bool(outline > 0.5 and (not token.face_up or abs(hue - token.hue) < abs(hue - (self.velcro or 0))))

    def fit(self, soft: Array, edges: Array, taken: Image, places: Array) -> list[Token]:
        """The likeliest token at or beside each place, judged on the pixels that no other token has `taken`."""
        spots = (places[:, None] + NUDGES).ravel()
        free = 1 - self._gather(taken, spots)[..., 0]
        lines = self._gather(edges, spots).reshape(len(spots), -1)
        if free.min() < 1:
            lines *= free.repeat(2, axis=1)
        outline = (lines @ self._rims.T).reshape(len(spots), len(SIZES), -1)
        outline /= (free @ self._rim_weights.T).clip(0.6)[:, None]
        # The drawing costs more to compare, so it is tried only where the outline fits best, and at that size.
        by_size = outline.max(axis=2)
        by_place = by_size.max(axis=1).reshape(len(places), -1)
        tried = np.argsort(-by_place, axis=1, kind="stable")[:, :TRIES] + len(NUDGES) * np.arange(len(places))[:, None]
        tried = tried[by_place.max(axis=1) > 2 * FAINTEST_OUTLINE].ravel()
        if not len(tried):
            return []
        votes = np.exp(8 * by_size[tried])
        sizes = votes @ SIZES / votes.sum(axis=1) / USUAL_SIZE
        pixels, lines = (
            self._flat(
                np.stack(
                    [
                        cut_out(each, at, size, 1j * size, self._reach)
                        for at, size in zip(spots[tried], sizes, strict=True)
                    ]
                )
            )
            for each in (soft, edges)
        )
        free = free[tried]
        scores, hues = self._judge(pixels, lines * free.repeat(2, axis=1), free, outline[tried].max(axis=1))
        tokens = []
        for first in range(0, len(tried), TRIES):
            score = scores[first : first + TRIES]
            nudge, side, pose = map(int, np.unravel_index(score.argmax(), score.shape))
            at, hue = spots[tried[first + nudge]], hues[first + nudge, pose]
            tokens.append(Token(complex(at), pose, bool(side), float(score.max()), complex(hue)))
        return tokens

    def _judge(self, pixels: Array, lines: Array, free: Array, outline: Array) -> tuple[Array, Array]:
        """The scores by spot, side and pose; and the hues by spot and pose."""
        seen = np.ascontiguousarray(pixels.reshape(len(pixels), -1, 3).transpose(2, 0, 1)) * free
        count = (free @ self._insides.T).clip(1)
        mean, usual = seen @ self._insides.T / count, free @ self._looks / count
        variety = (np.square(seen).sum(axis=0) @ self._insides.T / count - np.square(mean).sum(axis=0)).clip(0)
        drawing = (free @ self._energies / count - np.square(usual).sum(axis=0)).clip(0)
        likeness = (seen @ self._looks / count - mean * usual).sum(axis=0) / np.sqrt(
            (variety + 5e-4) * (drawing + 5e-4)
        )
        in_view, hues = count / self._insides.sum(axis=1), _hue(mean)
        # Until the Velcro has been seen, any hue that is nearly white will do.
        white = hues / (np.abs(hues) / 0.15).clip(1) if self.velcro is None else self.velcro
        back = _as_back(outline, variety, hues - white, mean[0])
        # A white check of the cloth has edges along two axes only.
        axes = np.square(lines[:, ::2] + 1j * lines[:, 1::2])
        square = np.hypot(*(part @ self._rim_weights.T for part in (axes.real.copy(), axes.imag.copy())))
        back -= 1.5 * (square / (np.abs(axes) @ self._rim_weights.T + 1e-3) - 0.6).clip(0)
        white = self.velcro or -0.1j
        strokes, boldness = lines @ self._strokes.T / in_view, (variety + 1e-3) / (drawing + 1e-3)
        face = _as_face(outline, likeness, strokes, boldness, hues - white, _hue(usual) - white)
        return np.stack([back, face], axis=1) - (in_view < LEAST_IN_VIEW)[:, None], hues

    def _every_way(self, patches: Iterable[Array], size: float) -> Array:
        return np.stack([turned(patch, size * turn, self._reach) for patch in patches for turn in turns(TURNS)])

    def _flat(self, patches: Array) -> Array:
        pixels = patches.reshape(len(patches), patches.shape[1] * patches.shape[2], -1)[:, self._within]
        return pixels.reshape(len(patches), -1).astype(np.float32)

    def _gather(self, picture: Array, spots: Array) -> Array:
        height, width = picture.shape[:2]
        down, across = np.divmod(self._within, 2 * self._reach + 1)
        x, y = (pairs(spots).round().astype(np.int32) - self._reach).T
        index = (y[:, None] + down).clip(0, height - 1) * width + (x[:, None] + across).clip(0, width - 1)
        return picture.reshape(height * width, -1).take(index, axis=0).astype(np.float32, copy=False)


def edges_of(picture: Array) -> Array:
    """Colour counts double: a leaf may be as light as the table, and its veins bolder than its outline."""
    return cv2.merge(edge_directions(cv2.transform(picture, 2 * np.eye(3) - 1 / 3)))


def soften(tones: Array) -> Array:
    """Fine lines, such as a leaf's veins, would match only at the very angle."""
    return cv2.GaussianBlur(tones, (5, 5), 0.9)


def _rims(shapes: Array) -> Array:
    """For each shape, weights that sum to one along its outline and point as `edge_directions` does there."""
    down, across = np.gradient(shapes, axis=(1, 2))
    slope = (across + 1j * down) ** 2
    return pairs(slope / np.abs(slope).sum(axis=(1, 2), keepdims=True))


def _as_face(outline: Array, likeness: Array, strokes: Array, boldness: Array, hue: Array, usual: Array) -> Array:
    strength = (hue * usual.conj()).real / (np.square(np.abs(usual)) + 1e-4)
    faded = strength.clip(1 - GLARE, 1.25)
    # With little of the drawing to go by, what is too pale is Velcro, and what is too bold is the hedgehog's face.
    unlike = (1 - GLARE - strength).clip(0, 0.3) + 0.2 * np.log(boldness / (2 * faded.clip(0.6) ** 2)).clip(0)
    shape = 0.65 * outline.clip(max=0.8) - (0.4 - outline).clip(0)
    drawing = 0.3 * likeness + 0.33 * strokes.clip(max=1.05)
    drawing -= unlike * (1 - likeness) + 1.5 * (0.35 - drawing).clip(0) * (0.9 - strength).clip(0, 0.5)
    return np.asarray(shape + drawing - 2.5 * (np.abs(hue - usual * faded) - 0.05).clip(0))


def _as_back(outline: Array, variety: Array, hue: Array, light: Array) -> Array:
    """Velcro is plain and white, though a shadow may lie across it."""
    faults = 3 * (np.abs(hue) - 0.07).clip(0) + (np.sqrt(variety) - 0.06).clip(0, 0.2) + 0.5 * (-0.9 - light).clip(0)
    return np.asarray(0.05 + outline.clip(max=0.85) - faults)


def _hue(tones: Array) -> Array:
    return np.asarray(tones[1] + 1j * tones[2])
