"""Notices that the tiles lie otherwise than in the photo: swapped, turned round or turned over."""

import cv2
import numpy as np

from vision.circles import Array, cut_out, rescale
from vision.protocol import Image
from vision.roulapik.clearings import Clearings
from vision.roulapik.tones import disc, discs
from vision.roulapik.view import search

GLADE_PITCHES = 0.45  # the radius of a clearing with its rim
NEAR_PITCHES = 1.4
LEAST_STRANGERS = 3  # fewer than a tile has clearings, and more than chance gives
LEAST_STRANGER_SHARE = 1 / 3  # of the lost clearings; a head leaves a few half hidden along its edge
MOST_RECOGNISED = 0.75  # of the strangers; some lie by chance where the photo has a clearing
FAMILIAR, FOREIGN = 0.65, 0.45  # of the best correlation that any clearing's surroundings have with the photo
CLEARING_LIKE = 0.8  # of the correlation that the photo's clearings have with their average
LEAST_CONTRAST = 0.4  # of the photo's clearings
FAINT, BOLD = 0.04, 0.12  # contrasts, as logarithms
BOLD_WEIGHT = 0.3  # paths run alike on many tiles, so the undergrowth says more


class Arrangement:
    """A hand hides clearings too. But another tile shows some, in a forest that the photo does not have there."""

    def __init__(self, photo: Image, clearings: Clearings, pitch: float) -> None:
        self._photo, self._clearings, self._pitch = photo, clearings, pitch
        steps = np.arange(-clearings.reach, clearings.reach + 1)
        x, y = (axis.ravel() for axis in np.meshgrid(steps, steps))
        # An animal changes little of what lies round its clearing, and a hand beside it hides only one side.
        sides = np.array([x < 0, x > 0, y < 0, y > 0]) & (np.hypot(x, y) > GLADE_PITCHES * pitch)
        self._sides = sides.T.astype(np.float32)
        detail = self._detail(photo)
        is_bold = cv2.dilate((np.abs(detail) > BOLD).astype(np.uint8), disc(3))
        self._weights = np.where(is_bold, np.float32(BOLD_WEIGHT), np.float32(1))
        self._forests = self._forests_of(detail)

        coarse, reach = _coarse(photo), round(GLADE_PITCHES * pitch / 2)
        places = rescale(clearings.origins, 0.5)
        glades = [cut_out(coarse, place, 1, 1j, reach) for place in places]
        self._glade = np.mean([np.rot90(glade, turns) for glade in glades for turns in range(4)], axis=0)
        own = [self._glade_scores(cut_out(coarse, place, 1, 1j, reach + 3)).max() for place in places]
        self._least_score = CLEARING_LIKE * float(np.median(own))
        self._replaced = np.zeros(len(places), bool)
        self._presumed = np.zeros(len(places), bool)  # not seen since the course was found somewhere else

    @property
    def differs(self) -> bool:
        return bool(self._replaced.any())

    def forget(self) -> None:
        self._replaced[:], self._presumed[:] = False, True

    def follow(self, image: Image, matrix: Array | None = None) -> bool:
        """Follows the clearings, and says whether the photo's course lies there."""
        self._clearings.follow(image, matrix)
        likeness = self._likeness(self._forests_of(self._detail(image)))
        lost = likeness < FAMILIAR * likeness.max()
        self._presumed = lost & (self._presumed | (matrix is not None))
        # To cover a wrong tile does not make it right: its clearings must be seen again.
        if not self._clearings.found or 2 * (lost & self._replaced).sum() <= self._replaced.sum():
            self._replaced[:] = False
            if lost.sum() >= LEAST_STRANGERS:
                self._look_for_strangers(image, lost, likeness < FOREIGN * likeness.max())
            if self._clearings.found and not self.differs and self._presumed.sum() >= LEAST_STRANGERS:
                self._look_elsewhere(image)
        return self._clearings.found and not self.differs

    def _look_elsewhere(self, image: Image) -> None:
        """Tiles that have moved together pass for the whole course, until the others turn up away from them."""
        presumed = discs(self._photo.shape[:2], self._clearings.origins[self._presumed], self._clearings.reach)
        if (matrix := search(self._photo, image, presumed)) is not None:
            strays = self._presumed & self._clearings.elsewhere(image, matrix)
            self._replaced = strays & (strays.sum() >= LEAST_STRANGERS)

    def _look_for_strangers(self, image: Image, lost: Array, foreign: Array) -> None:
        distances = np.abs(self._glades_in(image)[:, None] - self._clearings.places)
        nearest = distances.argmin(axis=1)[distances.min(axis=1) < NEAR_PITCHES * self._pitch]
        # A mug beside a clearing hides only a part of its forest.
        strangers = nearest[(foreign | (lost & ~self._clearings.recognised))[nearest]]
        are_enough = len(strangers) >= max(LEAST_STRANGERS, LEAST_STRANGER_SHARE * lost.sum())
        # Noise and a slip can spoil a tile's forest too, but they leave its clearings as they were.
        if are_enough and self._clearings.recognised[strangers].mean() <= MOST_RECOGNISED:
            self._replaced[strangers] = True

    def _detail(self, image: Image) -> Array:
        """The clearings' patches, one below the other, without the light."""
        patches = np.concatenate(self._clearings.patches(cv2.cvtColor(image, cv2.COLOR_BGR2GRAY)))
        light = cv2.log(patches.astype(np.float32) + 10)
        return np.asarray(cv2.blur(light, (3, 3)) - cv2.blur(light, (9, 9)))

    def _forests_of(self, detail: Array) -> Array:
        return np.asarray((detail.clip(-FAINT, FAINT) * self._weights).reshape(-1, len(self._sides)))

    def _likeness(self, forests: Array) -> Array:
        """For each clearing, the correlation of its sides with the photo. The best side counts for half."""
        energies = (np.square(forests) @ self._sides) * (np.square(self._forests) @ self._sides)
        sides = (forests * self._forests) @ self._sides / np.sqrt(energies + 1e-9)
        return np.asarray((sides.max(axis=1) + sides.mean(axis=1)) / 2)

    def _glades_in(self, image: Image) -> Array:
        """The places of all that looks like a clearing of this game, whichever food it shows."""
        scores = self._glade_scores(_coarse(image))
        rows, columns = np.nonzero((scores == cv2.dilate(scores, disc(self._pitch / 4))) & (scores > self._least_score))
        return rescale(columns + 1j * rows + (len(self._glade) // 2) * (1 + 1j), 2)

    def _glade_scores(self, coarse: Array) -> Array:
        """Correlations. The folds of a jumper can have a clearing's shape, but not its contrast."""
        contrast = cv2.matchTemplate(coarse, self._glade, cv2.TM_CCOEFF) / (self._glade.var() * self._glade.size)
        return cv2.min(cv2.matchTemplate(coarse, self._glade, cv2.TM_CCOEFF_NORMED), contrast / LEAST_CONTRAST)


def _coarse(image: Image) -> Array:
    return cv2.log(cv2.resize(image, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA).astype(np.float32) + 30)
