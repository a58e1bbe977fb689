"""Decides when the table is worth reading, at almost no cost while nothing moves."""

from typing import Generic

import cv2
import numpy as np

from vision.protocol import Image, Reader
from vision.sighting import Reading, Sighting

GLANCE_SECONDS = 0.09  # a faster camera costs no more, and decides the same
SETTLE_SECONDS = 0.19
THUMBNAIL_WIDTH = 200
MOTION_LEVELS = 14


def thumbnail(image: Image) -> Image:
    height = round(image.shape[0] * THUMBNAIL_WIDTH / image.shape[1])
    # Sampling first and averaging after is several times cheaper than averaging every pixel.
    sampled = cv2.resize(image, (2 * THUMBNAIL_WIDTH, 2 * height), interpolation=cv2.INTER_NEAREST)
    return cv2.resize(sampled, (THUMBNAIL_WIDTH, height), interpolation=cv2.INTER_AREA)


class Watcher(Generic[Reading]):
    """Has the table read each time it comes to rest."""

    def __init__(self, reader: Reader[Reading]) -> None:
        self.reader = reader
        self.moving: Image | None = None  # the mask that went with the latest reading
        self._previous: Image | None = None
        self._glanced = self._moved = -np.inf
        self._unread = True

    def watch(self, image: Image, time: float) -> Sighting[Reading]:
        if time - self._glanced >= GLANCE_SECONDS:
            self._glanced, small = time, thumbnail(image)
            if self._previous is None or np.count_nonzero(cv2.absdiff(small, self._previous) > MOTION_LEVELS) > 3:
                self._moved, self._unread = time, True
            self._previous = small
            if self._unread and time - self._moved >= SETTLE_SECONDS:
                self._unread = False
                return Sighting(time, reading=self.reader.read(image, self.moving))
        return Sighting(time, busy=self._unread)
