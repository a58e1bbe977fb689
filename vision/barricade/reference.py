"""The board as it was last accepted: what stood on each square, and how it looked. Only what differs is read."""

from collections.abc import Sequence
from itertools import compress

import cv2
import numpy as np

from vision import templates
from vision.barricade import classifier
from vision.barricade.paintwork import Paintwork
from vision.barricade.squares import EMPTY
from vision.change import SHRINK, above_noise, change_map
from vision.circles import Array, pairs
from vision.colours import LOGARITHM
from vision.detection import NO_REFERENCE, Detection, mark
from vision.pieces import PITCH_PIXELS, Piece
from vision.protocol import Checkpoint, Image

CHANGE_REACH_PITCHES = 0.55
SHADE_REACH_PITCHES = 1.5  # a piece leans over the squares this near, or shades them
SHADE_DEPTHS, SHADE_SPREAD = (0.15, 0.3, 1.1, 1.5), 0.15  # in logarithms; a shadow lies between the middle two
SHADE_ODDS = -4.0


class Reference:
    """It begins as the canvas of the setup photo, whose squares are at `centres`."""

    def __init__(self, photo: Image, centres: Array, held: Array, feet: Array, known: Array) -> None:
        self.picture = photo.copy()
        self.held = held  # for each square, the number of its piece's name, or EMPTY
        self.feet = feet
        self.known = known  # the squares that the picture shows, and not a hand
        # The background is each square as it was last seen empty. Pieces that have yet to leave are marked in it.
        self._background, self._standing = self.picture, np.where(held == EMPTY, np.nan, feet)
        self._centres, self._first_held = centres, held
        self._paintwork = Paintwork(photo, centres[held != EMPTY], feet[held != EMPTY])
        self._neighbours = np.abs(centres[:, None] - centres) < SHADE_REACH_PITCHES * PITCH_PIXELS
        self._nearest = _nearest_squares(centres, photo.shape[:2])
        self._samples = tuple(
            pairs(centres[:, None] + 0.3 * PITCH_PIXELS * np.array([0, 1, 1j, -1, -1j])).astype(int).T[::-1]
        )
        self._levels = photo[self._samples] + 4.0

    def levelled(self, picture: Image, recognised: Array) -> Image:
        """A canvas in the setup photo's light. Only `recognised` squares tell, since a head may cover most others."""
        gains = np.median((self._levels / (picture[self._samples] + 4.0))[:, recognised], axis=(0, 1))
        return cv2.LUT(picture, ((np.arange(256)[:, None, None] + 4) * gains - 3.5).clip(0, 255).astype(np.uint8))

    def change(self, picture: Image, centres: Array) -> Array:
        """How much each square differs from its accepted look. Above 1 it is more than noise."""
        return above_noise(np.where(self.known, _differences(picture, self.picture, centres), np.inf))

    def looks_empty(self, picture: Image, centres: Array) -> Array:
        """The squares that are just as they were last seen empty."""
        unchanged = above_noise(_differences(picture, self._background, centres)) <= 1
        return np.asarray(unchanged & self.known & np.isnan(self._standing))

    def background(self) -> tuple[Image, Array]:
        """The detector's reference picture and its marks."""
        marks = np.zeros(self.picture.shape[:2], np.float32)
        if not self.known.all():
            marks[~self.known[self._nearest]] = NO_REFERENCE
        for foot in self._standing[~np.isnan(self._standing)].tolist():
            mark(marks, foot)
        return self._background, marks

    def looks(self, centres: Array, wanted: Array) -> tuple[classifier.Patches, classifier.Patches]:
        """The `wanted` squares as last accepted, and bare. One that was never seen bare has the usual look for that."""
        before, empty = (classifier.cut(each, centres[wanted]) for each in (self.picture, self._background))
        before[~self.known[wanted]] = classifier.UNSEEN
        is_bare = self.known & np.isnan(self._standing)
        if is_bare.any() and not is_bare[wanted].all():
            empty[~is_bare[wanted]] = classifier.typical(classifier.cut(self._background, centres[is_bare][::3]))
        return before, empty

    def without_shadows(self, things: Sequence[Detection], picture: Image) -> list[Detection]:
        """Lowers the odds of things that show the ground there, only evenly darker."""
        weighed = []
        for thing in things:
            at = thing.at.real, thing.at.imag
            patches = (cv2.getRectSubPix(each, (7, 7), at) for each in (picture, self._background))
            now, bare = (cv2.LUT(patch, LOGARITHM) for patch in patches)
            depths = np.mean(bare - now, axis=(0, 1))
            # Print shows through a shadow, and the shading of a hollow is lost in one.
            unevenness = depths.var() + min(each.var(axis=(0, 1)).mean() for each in (bare - now, now))
            shade = np.interp(depths.mean(), SHADE_DEPTHS, (0, 1, 1, 0)) * np.exp(-unevenness / SHADE_SPREAD**2)
            weighed.append(thing._replace(odds=thing.odds + SHADE_ODDS * float(shade)))
        return weighed

    def without_print(self, pieces: Sequence[Piece], things: Sequence[Detection]) -> list[Piece]:
        """Casts doubt on pieces that may be the paint of a square which has never been seen bare."""
        squares = np.abs(np.c_[[each.at for each in things]] - self._centres).argmin(axis=1)
        unknown = ~np.isnan(self._standing[squares]) & (self._first_held[squares] != EMPTY)
        if not unknown.any():
            return list(pieces)
        paints, replaced = np.array([each.paint for each in things]), (self.held != self._first_held)[squares]
        doubted = self._paintwork.doubted(list(compress(pieces, unknown)), paints[unknown], replaced[unknown])
        return [*compress(pieces, ~unknown), *doubted]

    def empty(self, places: Array) -> list[Image]:
        """Templates of how these places look with nothing on them: bare, and in the shadows of the accepted pieces.

        For a square that has never been seen bare, those that were uncovered before it stand in.
        """
        gaps = _gaps(places, self.feet[self.held != EMPTY])
        is_bare = _gaps(places, self._standing[~np.isnan(self._standing)]) > CHANGE_REACH_PITCHES
        is_shaded = (gaps >= CHANGE_REACH_PITCHES) & (gaps <= SHADE_REACH_PITCHES)
        uncovered = self._centres[(self._first_held != EMPTY) & np.isnan(self._standing) & ~is_bare.all()]
        bare = [templates.cut(self._background, place) for place in np.append(places[is_bare], uncovered).tolist()]
        return bare + [templates.cut(self.picture, place) for place in places[is_shaded].tolist()]

    def learn(self, picture: Image, held: Array, feet: Array, visible: Array) -> None:
        # A hidden square that is said to have changed keeps its old piece and look, which still belong together.
        self.held, self.feet = np.where(visible, held, self.held), np.where(visible, feet, self.feet)
        self.picture = self._patched(self.picture, picture, visible)
        in_the_open = ~self._neighbours[self.held != EMPTY].any(axis=0)
        renewed = visible & (in_the_open | ~self.known | ~np.isnan(self._standing))
        self._background = self._patched(self._background, picture, renewed)
        self._standing = np.where(renewed, np.where(held == EMPTY, np.nan, feet), self._standing)
        self.known = self.known | visible

    def checkpoint(self) -> Checkpoint:
        pictures = {"accepted": self.picture, "background": self._background}
        return {"held": self.held, "feet": self.feet, "known": self.known, "standing": self._standing, **pictures}

    def restore(self, checkpoint: Checkpoint) -> None:
        """One made for another detector is of no use. What differs from the setup photo is then read afresh."""
        if "accepted" in checkpoint and checkpoint["accepted"].shape == self.picture.shape:
            self.picture, self._background = checkpoint["accepted"], checkpoint["background"]
            self.held, self.feet, self.known = checkpoint["held"], checkpoint["feet"], checkpoint["known"]
            self._standing = checkpoint["standing"]

    def _patched(self, old: Image, new: Image, squares: Array) -> Image:
        return cv2.copyTo(new, squares.view(np.uint8)[self._nearest], old.copy())


def _differences(picture: Image, other: Image, centres: Array) -> Array:
    """The greatest on each square."""
    side = round(2 * CHANGE_REACH_PITCHES * PITCH_PIXELS / SHRINK) | 1
    greatest = cv2.dilate(change_map(picture, other), np.ones((side, side), np.uint8))
    columns, rows = np.rint(pairs(centres) / SHRINK).clip(0, np.array(greatest.shape[::-1]) - 1).astype(int).T
    return np.asarray(greatest[rows, columns])


def _gaps(places: Array, feet: Array) -> Array:
    """From each place to the nearest foot, in pitches."""
    return np.asarray(np.abs(places[:, None] - feet).min(axis=1, initial=np.inf) / PITCH_PIXELS)


def _nearest_squares(centres: Array, shape: tuple[int, ...]) -> Array:
    rows, columns = np.indices(shape)[:, 2::4, 2::4]
    coarse = np.array([np.abs(row[:, None] - centres).argmin(axis=1) for row in columns + 1j * rows], np.uint16)
    return coarse.repeat(4, axis=0).repeat(4, axis=1)
