"""Finds the hedgehogs and the fox: what has a pawn's colour, on a clearing that did not look so when empty."""

from collections.abc import Mapping
from typing import NamedTuple

import cv2
import numpy as np

from vision.circles import Array, cut_out
from vision.protocol import Image
from vision.roulapik.clearings import Clearings
from vision.roulapik.reading import SURE
from vision.roulapik.tones import disc, hue_gap, pixel, tones

MOST_CHANGED = 0.42  # of a patch; more than any pawns and their shadows explain
FAINTEST = 0.22  # of a pawn's size in the photo
ALIKE = 0.15  # a distance between colours
WOODS_WEIGHT = 0.4
SMALLEST, LARGEST = 0.03, 0.2  # a pawn's area, in square pitches


class Sight(NamedTuple):
    clearing: int
    at: complex  # in the clearing's patch
    confidence: float


class PawnFinder:
    def __init__(
        self, photo: Image, white: Array, clearings: Clearings, taps: Mapping[str, complex], pitch: float
    ) -> None:
        self.names = list(taps)
        self._white, self._clearings, self._pitch = white, clearings, pitch
        toned = tones(photo, white)
        self._offsets = _offsets(clearings.reach)
        self._own = np.stack([self._nearest_to(place) for place in clearings.origins])
        patches, away = clearings.patches(toned), np.abs(self._offsets) / pitch
        ground = np.median(patches[:, np.abs(away - 0.27) < 1 / pitch], axis=(0, 1))
        self._scenery = np.stack([ground, np.median(patches[self._own & (away > 0.45)], axis=0)])  # and the woods
        places = list(taps.values())
        self.colours = np.stack([_colour_at(toned, tap, places, self._scenery, pitch) for tap in places])
        bodies = [self._body(toned, index, tap) for index, tap in enumerate(taps.values())]
        self.sizes = np.array([body.sum() for body in bodies], float).clip(SMALLEST * pitch**2, LARGEST * pitch**2)
        # What lies under the pawns is a guess until they have left.
        under = cv2.dilate(np.maximum.reduce(bodies), disc(2))
        self.plates = clearings.patches(cv2.inpaint(photo, under, 3, cv2.INPAINT_TELEA))  # each clearing, empty
        self.guessed = clearings.patches(under) > 0
        self.patches = self.plates
        self.evidence = np.zeros((len(taps), *self._own.shape), np.float32)
        self.hidden = np.zeros(len(self.plates), bool)
        self.sights: dict[str, Sight] = {}
        self._twins = np.flatnonzero((_distance(self.colours, self.colours) < ALIKE).sum(axis=1) > 1).tolist()
        self.muddled = False  # a pawn was not made out, and another has nearly its colour

    def find(self, picture: Array, cover: Image) -> None:
        """`picture` is in the photo's light. `cover` masks arms and what moves."""
        patches, count = self._clearings.patches(picture), len(self.plates)
        ratios = (self.plates[:, ::4, ::4] + 4.0) / (patches[:, ::4, ::4] + 4)
        patches *= np.median(ratios.reshape(count, -1, 3), axis=1).clip(0.4, 2.5)[:, None, None].astype(np.float32)
        self.patches = patches.clip(0, 255).astype(np.uint8)
        now, empty = (tones(np.concatenate(each), self._white) for each in (self.patches, self.plates))
        novelty = _novelty(now, empty).reshape(self._own.shape)
        covered = self._clearings.patches(cover) > 0
        self.hidden = ((novelty > 0.5).mean(axis=(1, 2)) > MOST_CHANGED) | ((covered & self._own).mean((1, 2)) > 0.06)
        new = (novelty > 0) & ~covered & ~self.hidden[:, None, None]
        self.evidence = np.zeros_like(self.evidence)
        now, empty = (each.reshape(*new.shape, 3) for each in (now, empty))
        pixels, guessed = now[new], self.guessed[new]
        likeness = self._likeness(pixels)
        likeness[:, guessed] = likeness[:, guessed] ** 3 * self._stands_out(pixels[guessed])
        likeness[:, ~guessed] *= 1 - 0.7 * self._likeness(empty[new][~guessed])
        self.evidence[:, new] = likeness * novelty[new]
        sights = [self._sight(pawn) for pawn in range(len(self.names))]
        for pawn, sight in enumerate(sights):
            if not sight or sight.confidence < 1:
                self._add_camouflage(pawn, now, empty, covered)
                sights[pawn] = self._sight(pawn)
            if not sights[pawn]:
                self._add_camouflage(pawn, now, empty, covered, np.flatnonzero(new.sum(axis=(1, 2)) > 20))
                sights[pawn] = (sight := self._sight(pawn)) and sight._replace(confidence=0.6 * sight.confidence)
        self.muddled = any(not (sight := sights[pawn]) or sight.confidence < SURE for pawn in self._twins)
        for pawn in self._twins:
            sights[pawn] = (sight := sights[pawn]) and sight._replace(confidence=min(sight.confidence, 0.9 * SURE))
        self.sights = {name: sight for name, sight in zip(self.names, sights, strict=True) if sight}

    def _add_camouflage(
        self, pawn: int, now: Array, empty: Array, covered: Array, anywhere: Array | None = None
    ) -> None:
        """A red hedgehog on a printed apple is new only where it sticks out. What joins on to that is its rest."""
        evidence = self.evidence[pawn]
        seeded = np.flatnonzero((evidence * self._own).sum(axis=(1, 2)) > 0.04 * self.sizes[pawn])
        for index in seeded if anywhere is None else anywhere:
            alike = self._likeness(now[index].reshape(-1, 3))[pawn].reshape(self._offsets.shape) * ~covered[index]
            others = cv2.dilate(self.evidence[:, index].sum(axis=0) - evidence[index], disc(2))
            stirred = cv2.blur(np.abs(now[index] - empty[index]).max(axis=2).clip(0, 0.4) * (others < 0.5), (5, 5))
            near = (4 * cv2.GaussianBlur(evidence[index], (0, 0), 3)).clip(anywhere is not None, 1)
            evidence[index] = np.maximum(evidence[index], alike * near * (stirred / 0.15).clip(0, 1))

    def accept(self, places: Mapping[str, int]) -> None:
        """Learns how the empty clearings look now, and the colour of a pawn that was not found where it stands."""
        origins = self._clearings.origins
        busy = [*places.values(), *(sight.clearing for sight in self.sights.values())]
        stands = [origins[sight.clearing] + sight.at for sight in self.sights.values()]
        self.plates, self.guessed = self.plates.copy(), self.guessed.copy()
        for index in np.flatnonzero(~self.hidden & self._clearings.recognised):
            if index not in busy:
                away = np.ones(self._offsets.shape, bool)
                for stand in stands:
                    away &= np.abs(origins[index] + self._offsets - stand) > 0.45 * self._pitch
            else:
                pawns = cv2.morphologyEx(
                    (self.evidence[:, index].sum(axis=0) > 0.4).astype(np.uint8), cv2.MORPH_OPEN, disc(1)
                )
                away = self.guessed[index] & (cv2.dilate(pawns, disc(2)) == 0)
            self.plates[index][away] = self.patches[index][away]
            self.guessed[index][away] = False

    def _likeness(self, pixels: Array) -> Array:
        """For each pawn, how much each pixel has its colour rather than another's or none."""
        misfit = _misfit(pixels, self.colours)
        return np.asarray(np.exp(-0.5 * np.square(misfit / 1.8)) * (misfit == misfit.min(axis=0)), np.float32)

    def _stands_out(self, pixels: Array) -> Array:
        """For each pawn, which pixels are nearer its colour than the scenery's: a fox is much like autumn woods."""
        return np.asarray(_distance(pixels, self.colours) < _distance(pixels, self._scenery).min(axis=0))

    def _sight(self, pawn: int) -> Sight | None:
        evidence = self.evidence[pawn]
        candidates = np.flatnonzero(evidence.sum(axis=(1, 2)) > 0.5 * FAINTEST * self.sizes[pawn])
        found = []
        for index in candidates.tolist():
            solid = cv2.morphologyEx(cv2.blur(evidence[index], (3, 3)), cv2.MORPH_OPEN, disc(1))
            count, labels, _, centres = cv2.connectedComponentsWithStats((solid > 0.25).astype(np.uint8))
            masses = np.bincount(labels.ravel(), evidence[index].ravel(), count) / self.sizes[pawn]
            for mass, (x, y) in zip(masses[1:], centres[1:], strict=True):
                middle = round(y), round(x)
                at = complex(self._offsets[middle])
                # Where an animal stood in the photo, the green woods that it hid or shaded are new too.
                in_woods = self.guessed[index].any() and abs(at) > 0.3 * self._pitch
                # The photo may have shown a pawn edge on, and so far smaller than it can look.
                fits = mass < max(3, LARGEST * self._pitch**2 / self.sizes[pawn])
                if self._own[index][middle] and fits:
                    found.append((min(float(mass), 1) * (WOODS_WEIGHT if in_woods else 1), index, at))
        found.sort(key=lambda each: -each[0])
        if not found or found[0][0] < FAINTEST:
            return None
        mass, index, at = found[0]
        rival = next((other for other, elsewhere, _ in found if elsewhere != index), 0)
        return Sight(index, at, min(1, 2 * (mass - rival)))

    def _body(self, toned: Array, pawn: int, tap: complex) -> Image:
        """The pixels of a pawn in the photo."""
        reach = round(0.4 * self._pitch)
        patch = cut_out(toned, complex(*pixel(tap)), 1, 1j, reach)
        pixels = patch.reshape(-1, 3)
        alike = ((self._likeness(pixels) > 0.6) & self._stands_out(pixels))[pawn].reshape(patch.shape[:2])
        count, labels = cv2.connectedComponents(cv2.morphologyEx(alike.astype(np.uint8), cv2.MORPH_OPEN, disc(1)))
        votes = np.bincount(labels[reach - 5 : reach + 6, reach - 5 : reach + 6].ravel(), minlength=count + 1)[1:]
        rows, columns = np.nonzero(labels == 1 + votes.argmax())
        body, (x, y), (height, width) = np.zeros(toned.shape[:2], np.uint8), pixel(tap), toned.shape[:2]
        body[(rows + y - reach).clip(0, height - 1), (columns + x - reach).clip(0, width - 1)] = 1
        return body

    def _nearest_to(self, place: complex) -> Array:
        """The part of a patch in which a pawn stands on this clearing, not on the next or in the woods."""
        others = self._clearings.origins - place
        gaps = np.abs(self._offsets[..., None] - others[np.abs(others) < 2 * self._pitch]).min(axis=-1)
        return np.asarray(np.abs(self._offsets) <= np.minimum(gaps + 0.01, 0.56 * self._pitch))


def _colour_at(toned: Array, tap: complex, others: list[complex], scenery: Array, pitch: float) -> Array:
    """The main colour around a fingertip, which may be on the pawn's eye, or half on the `scenery` beside it."""
    reach = round(0.2 * pitch)
    offsets = _offsets(reach).ravel()
    pixels = cut_out(toned, tap, 1, 1j, reach).reshape(-1, 3)
    weights = np.exp(-0.5 * np.square(np.abs(offsets) / (0.1 * pitch)))
    ground, woods = scenery
    weights *= np.square(hue_gap(pixels, ground).clip(0.08, 0.4))
    weights *= np.square(_distance(pixels, woods[None])[0].clip(0.08, 0.2))
    for other in others:
        weights *= np.where(np.abs(tap + offsets - other) < np.abs(offsets), 0.1, 1)
    alike = (hue_gap(pixels[:, None], pixels) < 0.15) & (np.abs(pixels[:, None, 0] - pixels[:, 0]) < 0.4)
    return np.asarray(np.median(pixels[alike[(alike @ weights).argmax()]], axis=0))


def _misfit(pixels: Array, colours: Array) -> Array:
    """Colours × pixels. A colour may be somewhat faded, or in shade."""
    colours = colours[:, None]
    strength = (pixels[:, 1:] * colours[..., 1:]).sum(axis=-1) / (np.square(colours[..., 1:]).sum(axis=-1) + 1e-3)
    faded = colours * strength.clip(0.65, 1.25)[..., None]
    lighter = pixels[:, 0] - colours[..., 0]
    misfit = np.square(hue_gap(pixels, faded) / 0.13) + np.square((np.abs(lighter) - 0.25).clip(0) / 0.4)
    return np.asarray(misfit + np.square(hue_gap(pixels, colours) / 0.5))


def _distance(pixels: Array, colours: Array) -> Array:
    """Colours × pixels."""
    return np.asarray(np.hypot(hue_gap(pixels, colours[:, None]), 0.2 * (pixels[:, 0] - colours[:, None, 0])))


def _offsets(reach: int) -> Array:
    steps = np.arange(-reach, reach + 1)
    return np.asarray(steps + 1j * steps[:, None])


def _novelty(now: Array, empty: Array) -> Array:
    """From 0 to 1, how sure it is that a pixel shows something new, allowing for a shadow and a pixel's drift."""
    square = np.ones((3, 3), np.uint8)
    over, under = cv2.max(now - cv2.dilate(empty, square), 0), cv2.max(cv2.erode(empty, square) - now, 0)
    (lighter, *more), (darker, *less) = cv2.split(over), cv2.split(under)
    hue = cv2.magnitude(more[0] + less[0], more[1] + less[1]) - 0.1 * darker
    return np.asarray((np.maximum(np.maximum(hue / 0.07, lighter / 0.2), darker / 0.65) - 0.8).clip(0, 1))
