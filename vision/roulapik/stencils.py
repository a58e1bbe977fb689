"""Recognises tokens by laying each learned shape, turned every way, over a place in the picture.

An outline tells that a token lies there, whatever the table and the light. Its drawing and its colour tell which.
"""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

import cv2
import numpy as np

from vision.circles import Array, edge_directions, pairs
from vision.protocol import Image
from vision.roulapik.faces import Face, radius_of, turned, turns
from vision.roulapik.tones import best_response, disc, peaks, pixel

TURNS, ROUGH_TURNS = 30, 18
SIZES = (0.86, 0.94, 1.03)  # a learned mask is a little too wide, and a tilted camera sees near tokens larger
FAINTEST_OUTLINE = 0.13
MOST_PLACES = 70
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
        self.area = float(np.mean([face.mask.sum() for face in faces.values()]))
        self._reach = round(self.radius) + 2
        self._within = np.flatnonzero(disc(self._reach))
        shapes = [cv2.GaussianBlur(face.mask.astype(np.float32), (0, 0), 0.8) for face in faces.values()]
        self.masks = self._every_way(shapes, SIZES[1]) > 0.5
        self._insides = self._flat(self._every_way((cv2.erode(shape, disc(2)) for shape in shapes), 1) > 0.5)
        self._rims = np.concatenate([self._flat(_rims(self._every_way(shapes, size))) for size in SIZES])
        self._rim_weights = np.linalg.norm(
            self._flat(_rims(self._every_way(shapes, SIZES[1]))).reshape(len(self.masks), -1, 2), axis=2
        )
        rough = [turned(shape, SIZES[1] * turn, self._reach) for shape in shapes for turn in turns(ROUGH_TURNS)]
        self._rough = np.stack([cv2.pyrDown(rim) for rim in _rims(np.stack(rough))]) * 4
        looks = self._every_way((soften(face.tones) for face in faces.values()), 1)
        self._looks = looks.reshape(len(looks), -1, 3)[:, self._within].T * self._insides.T
        self._looks = np.ascontiguousarray(self._looks)  # by tone, pixel and pose
        self._energies = np.square(self._looks).sum(axis=0)
        drawn = self._every_way((100 * face.tones for face in faces.values()), 1)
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

    def still_there(self, edges: Array, token: Token) -> bool:
        """Whether the token's outline is where it was, whatever shadow or glare has come over it."""
        rims = self._rims[token.pose :: len(self.masks)]
        return bool((self._gather(edges, token.at + NUDGES).reshape(len(NUDGES), -1) @ rims.T).max() > 0.5)

    def fit(self, soft: Array, edges: Array, taken: Image, places: Array) -> list[Token]:
        """The likeliest token at or beside each place, judged on the pixels that no other token has `taken`."""
        spots = (places[:, None] + NUDGES).ravel()
        free = 1 - self._gather(taken, spots)[..., 0]
        lines = self._gather(edges, spots).reshape(len(spots), -1)
        if free.min() < 1:
            lines *= free.repeat(2, axis=1)
        outline = (lines @ self._rims.T).reshape(len(spots), len(SIZES), -1).max(axis=1)
        outline /= (free @ self._rim_weights.T).clip(0.6)
        # The drawing costs more to compare, so it is tried only where the outline fits best.
        by_place = outline.max(axis=1).reshape(len(places), -1)
        tried = np.argsort(-by_place, axis=1, kind="stable")[:, :TRIES] + len(NUDGES) * np.arange(len(places))[:, None]
        tried = tried[by_place.max(axis=1) > 2 * FAINTEST_OUTLINE].ravel()
        if not len(tried):
            return []
        scores, hues = self._judge(self._gather(soft, spots[tried]), lines[tried], free[tried], outline[tried])
        tokens = []
        for first in range(0, len(tried), TRIES):
            score = scores[first : first + TRIES]
            nudge, side, pose = map(int, np.unravel_index(score.argmax(), score.shape))
            at, hue = spots[tried[first + nudge]], hues[first + nudge, pose]
            tokens.append(Token(complex(at), pose, bool(side), float(score.max()), complex(hue)))
        return tokens

    def _judge(self, pixels: Array, lines: Array, free: Array, outline: Array) -> tuple[Array, Array]:
        """The scores by spot, side and pose; and the hues by spot and pose."""
        seen = np.ascontiguousarray(pixels.transpose(2, 0, 1)) * free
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
        white = self.velcro or -0.1j
        face = _as_face(outline, likeness, lines @ self._strokes.T / in_view, hues - white, _hue(usual) - white)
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
    return cv2.merge(edge_directions(picture))


def soften(tones: Array) -> Array:
    """Fine lines, such as a leaf's veins, would match only at the very angle."""
    return cv2.GaussianBlur(tones, (5, 5), 0.9)


def _rims(shapes: Array) -> Array:
    """For each shape, weights that sum to one along its outline and point as `edge_directions` does there."""
    down, across = np.gradient(shapes, axis=(1, 2))
    slope = (across + 1j * down) ** 2
    return pairs(slope / np.abs(slope).sum(axis=(1, 2), keepdims=True))


def _as_face(outline: Array, likeness: Array, strokes: Array, hue: Array, usual: Array) -> Array:
    strength = (hue * usual.conj()).real / (np.square(np.abs(usual)) + 1e-4)
    off_colour = np.abs(hue - usual * strength.clip(1 - GLARE, 1.25))
    drawing = 0.3 * likeness + 0.3 * strokes.clip(max=0.9)
    return np.asarray(0.65 * outline.clip(max=0.8) + drawing - 2.5 * (off_colour - 0.05).clip(0))


def _as_back(outline: Array, variety: Array, hue: Array, light: Array) -> Array:
    """Velcro is plain and white, though a shadow may lie across it."""
    faults = 3 * (np.abs(hue) - 0.07).clip(0) + (np.sqrt(variety) - 0.06).clip(0, 0.2) + 0.5 * (-0.9 - light).clip(0)
    return np.asarray(0.05 + outline.clip(max=0.85) - faults)


def _hue(tones: Array) -> Array:
    return np.asarray(tones[1] + 1j * tones[2])
