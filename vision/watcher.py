"""Decides when the table is worth reading, at almost no cost while nothing moves."""

from collections import deque
from functools import partial
from math import inf
from typing import Generic, NamedTuple

import cv2
import numpy as np

from vision.lazy import LazyImage
from vision.motion import differences, relit, thumbnail, widen
from vision.protocol import Image, MotionDetector, Reader
from vision.sighting import Reading, Sighting

# Each is just short of a whole number of frames at 5, 10 and 30 a second, so that all three decide alike.
GLANCE_SECONDS = 0.09
SETTLE_SECONDS = 0.19
CHANGE_SECONDS = 0.59  # between searches for a change that no hand over the game has made
HOVER_SECONDS = 1.39  # the same, while something keeps moving over the game
TROUBLE_SECONDS = 1.99  # between tries while the reader cannot see


class Glance(NamedTuple):
    picture: Image
    time: float


class Watcher(Generic[Reading]):
    """Has the table read when it comes to rest, and reads round whatever never does."""

    def __init__(self, reader: Reader[Reading], detector: MotionDetector | None = None) -> None:
        self.reader = reader
        self._detector = detector
        self.moving: Image | None = None  # the mask that went with the latest reading
        self._glances: deque[Glance] = deque()
        self._known: Glance | None = None  # each part of the picture as it was last read
        self._stirring = self._busy = False  # motion anywhere; motion over the game
        self._area: Image | None = None  # a mask of the game, as of the latest reading
        self._due = True
        self._searched = self._left = -inf

    def watch(self, image: Image | LazyImage, time: float) -> Sighting[Reading]:
        # When motion ends matters more than when it begins.
        alert = self._stirring and (self._busy or self._due or (self._detector and self._detector.needs_haste))
        if self._glances and time - self._glances[-1].time < (GLANCE_SECONDS if alert else SETTLE_SECONDS):
            return Sighting(time, self._busy)
        image = LazyImage.of(image)
        glance = Glance(thumbnail(image.small()), time)
        earlier = self._remember(glance)
        if earlier is None:
            return Sighting(time, self._busy)
        motion = differences(glance.picture, earlier.picture)
        self._note(motion, image, time)
        if self._detector:
            over_game = partial(self._over_game, image=image)
            self._detector.follow(glance.picture, time, motion, over_game)
        if self._due and self._stirring and not self._busy and time - self._left < SETTLE_SECONDS:
            return Sighting(time, busy=True)  # the arm is on its way out, and one reading will do
        if self._busy or not self._due:
            if time - self._searched < (HOVER_SECONDS if self._busy else CHANGE_SECONDS):
                return Sighting(time, self._busy)
            self._searched = time
            if not self._has_news(glance, motion):
                return Sighting(time, self._busy)
        cues = self._detector.collect(glance.picture) if self._detector else frozenset()
        return Sighting(time, self._busy, self._read(image.full(), glance, motion), cues)

    def _remember(self, glance: Glance) -> Glance | None:
        """Returns the latest glance that is old enough to show motion, whatever the frame rate."""
        glances = self._glances
        glances.append(glance)
        while len(glances) > 1 and glance.time - glances[1].time >= SETTLE_SECONDS:
            glances.popleft()
        return glances[0] if glance.time - glances[0].time >= SETTLE_SECONDS else None

    def _note(self, motion: Image | None, image: LazyImage, time: float) -> None:
        stirring = motion is not None
        busy = motion is not None and self._over_game(motion, image)
        if (busy and not self._busy) or (stirring and not self._stirring):
            self._searched = time
        elif self._stirring and not stirring:
            self._searched = -inf
            self._due |= self.moving is not None
        if self._busy and not busy:
            self._left = time
        # A white piece on a white square is lost in a thumbnail, so a hand over the game is reason enough to read.
        self._due |= busy
        self._stirring, self._busy = stirring, busy

    def _over_game(self, motion: Image, image: LazyImage) -> bool:
        if self._area is None or self._area.shape != motion.shape:
            outline = np.array(self.reader.area) * motion.shape[1] / image.shape[1]
            self._area = cv2.fillPoly(np.zeros_like(motion), [outline.round().astype(np.int32)], (255,))
        return bool((self._area & motion).any())

    def _has_news(self, glance: Glance, motion: Image | None) -> bool:
        known = self._known
        if known is None or relit(glance.picture, known.picture):
            return True
        if self.reader.trouble and glance.time - known.time >= TROUBLE_SECONDS:
            return True
        changed = differences(glance.picture, known.picture)
        return changed is not None and (motion is None or bool((changed & ~widen(motion)).any()))

    def _read(self, image: Image, glance: Glance, motion: Image | None) -> Reading:
        self.moving = None if motion is None else widen(motion)
        picture = glance.picture.copy()
        if self._known and self.moving is not None:
            cv2.copyTo(self._known.picture, self.moving, picture)
        self._known, self._due, self._searched = Glance(picture, glance.time), self._busy, glance.time
        self._area = None
        return self.reader.read(image, self.moving)
