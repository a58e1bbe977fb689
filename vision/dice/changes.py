"""Where a picture differs from the one before, which is where a thrown die must be."""

import cv2
import numpy as np

from vision.dice.finder import shrink
from vision.protocol import Image

CELLS_PER_WIDTH = 5
MOST_COLUMNS = 400
LEAST_CHANGE = 0.05  # of the logarithm of the brightness

Box = tuple[int, int, int, int]  # left, top, right, bottom

_LOGARITHM = np.log(np.arange(256, dtype=np.float32) + 30)


def sketch(image: Image, width: float) -> Image:
    """A grey copy in which something `width` pixels wide is a few cells wide."""
    scale = min(CELLS_PER_WIDTH / width, MOST_COLUMNS / image.shape[1], 1)
    columns, rows = (max(1, round(side * scale)) for side in image.shape[1::-1])
    return cv2.blur(cv2.cvtColor(shrink(image, columns, rows), cv2.COLOR_BGR2GRAY), (2, 2))


def changed(before: Image, after: Image) -> Image:
    """A mask of the sketches' differences in detail. Light that changes smoothly makes none."""
    ratio = cv2.LUT(after, _LOGARITHM) - cv2.LUT(before, _LOGARITHM)
    detail = ratio - cv2.blur(ratio, (2 * CELLS_PER_WIDTH + 1,) * 2)
    return (np.abs(detail) > LEAST_CHANGE).astype(np.uint8)


def boxes(mask: Image, image: Image) -> list[Box]:
    """Parts of `image` that hold all of the mask, with room for a whole die around it."""
    grown = cv2.dilate(mask, np.ones((2 * CELLS_PER_WIDTH + 1,) * 2, np.uint8))
    outlines = cv2.findContours(grown, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]
    across, down = image.shape[1] / mask.shape[1], image.shape[0] / mask.shape[0]
    return [
        (round(x * across), round(y * down), round((x + columns) * across), round((y + rows) * down))
        for x, y, columns, rows in map(cv2.boundingRect, outlines)
    ]
