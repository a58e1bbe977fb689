"""Finds the hedgehogs and the fox. Each clearing is compared with how it last looked, and read only if it differs."""

from collections.abc import Mapping
from typing import NamedTuple

import cv2
import numpy as np

from vision import colours, templates
from vision.change import SHRINK, above_noise, change_map
from vision.circles import Array, cut_out
from vision.detection import BLOCK_PIXELS, CELL_PIXELS, COVERED, NO_REFERENCE, detections, mark
from vision.inference import odds_scaled
from vision.pieces import PIXELS_SAY, Piece, PieceSet, cut_example, foot_near, measured
from vision.protocol import Checkpoint, Image
from vision.roulapik.clearings import Clearings

SIDE_PIXELS, PITCH_PIXELS = 104, 44  # of a clearing's patch, and from one clearing to the next in it
OWN_REACH = 0.56  # of the way to the next clearing; farther off, an animal is in the woods
MOST_REACH_PIXELS, CONTEXT_PIXELS = 42, 10  # the house lies far from the others; the detector must see round a foot
MOST_COVERED = 0.15  # of a clearing
UNMOVED = 0.998  # the chance that an animal is still on a clearing that has not changed
MISSING_ODDS = 0.3  # that an animal is nowhere in view, against its being something that is as likely there as not
LEAST_CONFIDENCE, PLAIN = 0.25, 0.5
TOPPLED = 0.85  # a flat fox looks half toppled from some sides
ANIMAL_REACH_PIXELS = 20
LIKE_PRINT = 0.15  # a distance between templates; nearer than this, a thing is more and more likely the picture itself
RIVALS = 3  # things that are considered for each animal
FOX, FOX_COLOUR = "fox", "orange"

_MIDDLE = SIDE_PIXELS // 2 * (1 + 1j)
_LIT = np.s_[:, 16:-16:4, 16:-16:4]  # the pixels by which the light on a clearing is judged
_OFFSETS = np.arange(SIDE_PIXELS) + 1j * np.arange(SIDE_PIXELS)[:, None] - _MIDDLE


class Sight(NamedTuple):
    clearing: int
    foot: complex  # in the clearing's patch
    confidence: float
    toppled: bool


class PawnFinder:
    def __init__(self, photo: Image, clearings: Clearings, taps: Mapping[str, complex], pitch: float) -> None:
        self.names, self._clearings, self._step = list(taps), clearings, pitch / PITCH_PIXELS
        self._origins = clearings.origins / self._step
        gaps = np.sort(np.abs(self._origins - self._origins[:, None]))[:, 1]
        self._reaches = (OWN_REACH * gaps.clip(PITCH_PIXELS)).clip(max=MOST_REACH_PIXELS)
        self._own = np.stack([self._is_own(_OFFSETS, index) for index in range(len(gaps))])
        self.patches = self.reference = self._cut(photo)  # each clearing now, and as it was last accepted
        self._known = np.ones(len(self.reference), bool)
        self._feet = np.full((len(self.reference), len(taps)), np.nan, complex)  # of each animal in each reference
        self._pieces = PieceSet([FOX_COLOUR if name == FOX else name for name in taps], colours.white_level(photo))
        for pawn, tap in enumerate(taps.values()):
            self._study(pawn, tap / self._step)
        self._bare = {index: patch for index, patch in enumerate(self.reference) if np.isnan(self._feet[index]).all()}
        self.changed = self.hidden = np.zeros(len(self.reference), bool)
        self.sights: dict[str, Sight] = {}
        self.muddled = False  # there is an animal that two names suit

    def find(self, picture: Array, cover: Image) -> None:
        """`picture` is in the photo's light. `cover` masks arms and what moves."""
        patches, count = self._cut(picture), len(self.reference)
        ratios = (self.reference[_LIT] + 4.0) / (patches[_LIT] + 4.0)
        gains = np.median(ratios.reshape(count, -1, 3), axis=1).clip(0.4, 2.5) ** self._known[:, None]
        levelled = map(cv2.transform, patches, map(np.diag, gains))  # one at a time, which keeps the memory small
        self.patches = np.stack([each.clip(0, 255).astype(np.uint8) for each in levelled])
        self.hidden = _share(self._cut(cover) > 0, self._own) > MOST_COVERED
        changes = change_map(np.concatenate(self.patches), np.concatenate(self.reference)).reshape(count, -1)
        changes = (changes * self._own[:, ::SHRINK, ::SHRINK].reshape(count, -1)).max(axis=1)
        self.changed = (above_noise(changes) > 1) | ~self._known
        found = {index: self._read(index, self._known[index]) for index in np.flatnonzero(~self.hidden).tolist()}
        self._name(found)
        if len(self.sights) < len(self.names) and not self.hidden.any():
            # A red peg on a red apple is hardly a change, but it still has its shape.
            vacant = self._bare.keys() - {sight.clearing for sight in self.sights.values()}
            self._name(found | {index: self._read(index, False) for index in vacant if self.changed[index]})

    def _name(self, pieces: Mapping[int, list[Piece]]) -> None:
        found = [(index, piece) for index, own in pieces.items() for piece in own]
        self.muddled = any(piece.chance > 0.5 and (piece.names > 0.25).sum() > 1 for _, piece in found)
        self.sights = {}
        for name, chances in zip(self.names, _matched([piece for _, piece in found]).T, strict=False):
            index, piece = found[chances.argmax()]
            confidence = sum(
                chance for chance, (other, _) in zip(chances.tolist(), found, strict=True) if other == index
            )
            if confidence > LEAST_CONFIDENCE:
                self.sights[name] = Sight(index, piece.foot, confidence, piece.toppled > TOPPLED)

    def near(self, sight: Sight) -> list[int]:
        """The clearings that a toppled animal may have fallen from, the likeliest first."""
        gaps = np.abs(self._origins[sight.clearing] + sight.foot - _MIDDLE - self._origins) / PITCH_PIXELS
        return [index for index in gaps.argsort().tolist() if gaps[index] < gaps.min() + 0.4]

    def accept(self, places: Mapping[str, int]) -> None:
        """Learns how the clearings look now, and how the animals do that have moved."""
        feet = np.full_like(self._feet, np.nan)
        clear = ~self.hidden & self._clearings.recognised
        for pawn, name in enumerate(self.names):
            index, sight = places.get(name), self.sights.get(name)
            if sight and sight.clearing == index and not sight.toppled:
                feet[index, pawn] = sight.foot
                if clear[index] and np.isnan(self._feet[index, pawn]):
                    self._pieces.learn(pawn, cut_example(self.patches[index], sight.foot))
            else:  # an animal that is not marked in the reference would be part of the picture from then on
                clear[[each for each in (index, sight.clearing if sight else None) if each is not None]] = False
        self._feet = np.where(clear[:, None], feet, self._feet)
        self.reference = np.where(clear[:, None, None, None], self.patches, self.reference)
        self._known = self._known | clear

    def checkpoint(self) -> Checkpoint:
        return {"reference": self.reference, "feet": self._feet, "known": self._known, **self._pieces.checkpoint()}

    def restore(self, checkpoint: Checkpoint) -> None:
        if "reference" in checkpoint and checkpoint["reference"].shape == self.reference.shape:
            self.reference, self._feet, self._known = (checkpoint[key] for key in ("reference", "feet", "known"))
        self._pieces.restore(checkpoint)

    def _study(self, pawn: int, tap: complex) -> None:
        index = int(np.abs(self._origins - tap).argmin())
        patch, tap = self.reference[index], tap - self._origins[index] + _MIDDLE
        tapped = colours.paint_at(patch, tap, cv2.getRectSubPix(patch, (1, 1), (tap.real, tap.imag))[0, 0])[None]
        found = measured(detections(self._pieces.detector.deliberate(patch)), patch)
        # The other animals huddle close by.
        free = [each for each in found if colours.same_paint(each.paint[None], tapped) > 0]
        self._feet[index, pawn] = foot = foot_near(tap, free)
        self._pieces.teach({self._pieces.names[pawn]: [cut_example(patch, foot)]})

    def _read(self, index: int, by_reference: bool) -> list[Piece]:
        if not self.changed[index]:
            each = zip(self._feet[index].tolist(), np.eye(len(self.names)), strict=True)
            return [Piece(foot, UNMOVED, name, 0) for foot, name in each if not np.isnan(foot)]
        marks = np.full(_OFFSETS.shape, 0 if by_reference else NO_REFERENCE, np.float32)
        for foot in (self._feet + (self._origins - self._origins[index])[:, None]).ravel().tolist():
            if abs(foot - _MIDDLE) < SIDE_PIXELS:
                mark(marks, foot)
        margin = int(SIDE_PIXELS / 2 - self._reaches[index] - CONTEXT_PIXELS) // BLOCK_PIXELS * BLOCK_PIXELS
        span, own = slice(margin, SIDE_PIXELS - margin), self._own[index]
        answers = self._pieces.detector.answer(self.patches[index], self.reference[index], marks, [(span, span)])
        here = [each for each in detections(answers) if self._is_own(each.at - _MIDDLE, index)]
        pieces, cells = self._pieces.identify(measured(here, self.patches[index])), np.s_[::CELL_PIXELS, ::CELL_PIXELS]
        # A large animal passes for something that has been put down on the course.
        feet = np.array([piece.foot for piece in pieces if piece.chance * piece.names.max() > PLAIN])
        is_animal = (np.abs((_OFFSETS[cells] + _MIDDLE)[..., None] - feet) < ANIMAL_REACH_PIXELS).any(axis=-1)
        self.hidden[index] = _share((answers[COVERED] > 0) & ~is_animal, own[cells]) > MOST_COVERED
        return [] if self.hidden[index] else [self._unless_printed(index, piece) for piece in pieces]

    def _unless_printed(self, index: int, piece: Piece) -> Piece:
        """A leaf that a green hedgehog has left can pass for it, but looks just as it does in the photo."""
        if index not in self._bare:
            return piece
        unlike = templates.difference(self.patches[index], self._bare[index], piece.foot)
        return piece._replace(chance=odds_scaled(piece.chance, min(1, unlike / LIKE_PRINT) ** PIXELS_SAY))

    def _cut(self, picture: Array) -> Array:
        poses = zip(self._clearings.places, self._clearings.turns * self._step, strict=True)
        return np.stack([cut_out(picture, at, turn, 1j * turn, SIDE_PIXELS // 2)[:-1, :-1] for at, turn in poses])

    def _is_own(self, offsets: Array | complex, index: int) -> Array:
        """Whether an animal there stands on this clearing, and not on the next or in the woods."""
        others = self._origins - self._origins[index]
        gaps = np.abs(np.asarray(offsets)[..., None] - others[np.abs(others) <= 2 * MOST_REACH_PIXELS]).min(axis=-1)
        return np.asarray(np.abs(offsets) <= np.minimum(gaps + 0.01, self._reaches[index]))


def _share(mask: Array, own: Array) -> Array:
    return np.asarray((mask & own).sum(axis=(-2, -1)) / own.sum(axis=(-2, -1)))


def _matched(pieces: list[Piece]) -> Array:
    """Pieces × names: the chance that each is that animal, of which there is only one. Every pairing is weighed."""
    if not pieces:
        return np.zeros((0, 0))
    odds = np.array([piece.names * piece.chance / (1 + 1e-4 - piece.chance) for piece in pieces])
    names = np.arange(odds.shape[1])
    odds = np.vstack([odds, np.diag(np.full(len(names), MISSING_ODDS))])  # a row for each animal's being out of view
    likeliest = np.vstack([np.argsort(-odds[: len(pieces)], axis=0)[:RIVALS], len(pieces) + names])
    pairings = np.stack(np.meshgrid(*likeliest.T), axis=-1).reshape(-1, len(names))
    weights = odds[pairings, names].prod(axis=1) * np.diff(np.sort(pairings)).all(axis=1)
    chances = np.zeros_like(odds)
    np.add.at(chances, (pairings, names), (weights / weights.sum())[:, None])
    return chances[: len(pieces)]
