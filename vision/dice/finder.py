"""Proposes the places in a picture where a die may lie."""

from collections.abc import Iterator

import cv2
import numpy as np

from vision.dice.networks import CELL, FINDER_WIDTH, Pose, contrast, run
from vision.protocol import Image

LEAST_ODDS = -2.0  # generous, since the judge has the last word
TILE, OVERLAP = 320, 32  # a tile at a time keeps the network's memory small
SCALE_STEP = 1.6
FINDER_RANGE = 1.45  # it is trusted from FINDER_WIDTH divided by this to FINDER_WIDTH times this

Proposal = tuple[float, Pose]


def propose(image: Image, narrowest: float, widest: float) -> list[Proposal]:
    """Log odds and rough poses of dice within these widths, the likeliest first."""
    proposals: list[Proposal] = []
    width, level = narrowest * FINDER_RANGE, image
    while True:
        columns, rows = (round(side * FINDER_WIDTH / width) for side in image.shape[1::-1])
        if min(columns, rows) < CELL:
            break
        level = shrink(level, columns, rows)
        across, down = image.shape[1] / columns, image.shape[0] / rows
        for odds, (x, y, size, _) in _scan(level):
            proposals.append((odds, Pose((x + 0.5) * across - 0.5, (y + 0.5) * down - 0.5, size * across)))
        if width * FINDER_RANGE >= widest:
            break
        width *= SCALE_STEP
    distinct: list[Proposal] = []
    for odds, pose in sorted(proposals, reverse=True):
        if not any(_alike(pose, other) for _, other in distinct):
            distinct.append((odds, pose))
    return distinct


def _alike(one: Pose, other: Pose) -> bool:
    return one.distance(other) < 0.3 * other.width and 0.7 < one.width / other.width < 1.4


def shrink(image: Image, columns: int, rows: int) -> Image:
    """Averaging is quick only by halves, and interpolation is true only down to a half."""
    while image.shape[1] > 2.2 * columns:
        image = cv2.resize(image, (image.shape[1] // 2, image.shape[0] // 2), interpolation=cv2.INTER_LINEAR)
    return cv2.resize(image, (columns, rows), interpolation=cv2.INTER_LINEAR)


def _scan(image: Image) -> Iterator[Proposal]:
    for top in range(0, max(image.shape[0] - OVERLAP, 1), TILE - OVERLAP):
        for left in range(0, max(image.shape[1] - OVERLAP, 1), TILE - OVERLAP):
            tile = image[top : top + TILE, left : left + TILE]
            tile = cv2.copyMakeBorder(tile, 0, -tile.shape[0] % CELL, 0, -tile.shape[1] % CELL, cv2.BORDER_REPLICATE)
            answer = run("finder", contrast(tile).transpose(2, 0, 1)[None])[0]
            for row, column in np.argwhere(answer[0] > LEAST_ODDS).tolist():
                odds, right, down, size = answer[:, row, column].tolist()
                x, y = left + (column + right + 0.5) * CELL - 0.5, top + (row + down + 0.5) * CELL - 0.5
                yield odds, Pose(x, y, FINDER_WIDTH * float(np.exp(size)))
