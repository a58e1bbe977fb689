"""Finds round things whatever their colour: rings, discs and hollows, dark or light."""

from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.protocol import Image

Array = NDArray[Any]  # places are complex numbers, x + iy, so that turning and scaling is multiplying

FAINTEST_EDGE = 2.0  # levels a pixel; weaker slopes are mostly noise
WORKING_RADIUS = 4.5


def edge_directions(image: Image) -> tuple[Array, Array]:
    """The cosine and sine of twice each edge's angle, so that dark-to-light and light-to-dark agree."""
    upright, slanted, flat = (np.zeros(image.shape[:2], np.float32) for _ in range(3))
    for channel in cv2.split(image):
        across = cv2.Scharr(channel, cv2.CV_32F, 1, 0, scale=1 / 32)
        down = cv2.Scharr(channel, cv2.CV_32F, 0, 1, scale=1 / 32)
        cv2.accumulateProduct(across, down, slanted)
        cv2.accumulateSquare(across, upright)
        cv2.accumulateSquare(down, flat)
    # Dividing by the energy nearby makes a faint outline count as much as a bold one, unless it lies beside one.
    both = flat + upright
    energy = cv2.addWeighted(both, 0.5, cv2.blur(both, (5, 5)), 0.5, 3 * FAINTEST_EDGE**2)
    return (upright - flat) / energy, 2 * slanted / energy


def roundness(directions: tuple[Array, Array], radius: float, width: float = 0.8) -> Array:
    """About 1 where a whole circle of this radius is centred, and about 0 on straight edges and noise."""
    reach = int(radius + 2 * width)
    steps = np.arange(-reach, reach + 1)
    offsets = steps[None, :] + 1j * steps[:, None]
    ring = np.exp(-0.5 * ((np.abs(offsets) - radius) / width) ** 2)
    kernel = (ring / ring.sum() * np.exp(2j * np.angle(offsets))).astype(np.complex64)
    response: Array = cv2.filter2D(directions[0], -1, kernel.real.copy())
    response += cv2.filter2D(directions[1], -1, kernel.imag.copy())
    return response


def summit(surface: Array, rows: Array, columns: Array) -> Array:
    """The places of these local maxima, to a fraction of a pixel."""
    height, width = surface.shape

    def shift(before: Array, after: Array) -> Array:
        bend = np.maximum(2 * surface[rows, columns] - before - after, 1e-6)
        return np.asarray(np.clip(0.5 * (after - before) / bend, -0.5, 0.5))

    across = shift(surface[rows, np.maximum(columns - 1, 0)], surface[rows, np.minimum(columns + 1, width - 1)])
    down = shift(surface[np.maximum(rows - 1, 0), columns], surface[np.minimum(rows + 1, height - 1), columns])
    return np.asarray(columns + across + 1j * (rows + down))


def highest(surface: Array) -> tuple[complex, float]:
    _, height, _, (column, row) = cv2.minMaxLoc(surface)
    return complex(summit(surface, np.array(row), np.array(column))), height


def find_circles(image: Image, radius: float, least: float, most: int) -> tuple[Array, Array]:
    """The centres and roundness of up to `most` circles of about this radius, the roundest first."""
    scale = WORKING_RADIUS / radius
    response = roundness(edge_directions(shrink(image, scale)), WORKING_RADIUS)
    rows, columns = np.nonzero((response > least) & (response == cv2.dilate(response, np.ones((9, 9), np.uint8))))
    best = np.argsort(-response[rows, columns], kind="stable")[:most]
    rows, columns = rows[best], columns[best]
    return rescale(summit(response, rows, columns), 1 / scale), response[rows, columns]


def shrink(image: Image, scale: float) -> Image:
    # Halving is several times quicker than averaging by any other factor.
    while scale <= 0.5:
        image, scale = cv2.resize(image, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA), scale * 2
    return cv2.resize(image, None, fx=scale, fy=scale, interpolation=cv2.INTER_LINEAR)


def rescale(places: Array, scale: float) -> Array:
    """Where these places are once their picture has been resized."""
    return np.asarray((places + (0.5 + 0.5j)) * scale - (0.5 + 0.5j))


def pairs(places: Array) -> Array:
    """Complex places as OpenCV wants them."""
    return np.stack([places.real, places.imag], axis=-1).astype(np.float32)


def cut_out(image: Image, centre: complex, across: complex, down: complex, reach: int) -> Image:
    """A square patch around `centre`, whose pixels lie `across` and `down` from one another in the image."""
    corner = centre - reach * (across + down)
    matrix = np.array([[across.real, down.real, corner.real], [across.imag, down.imag, corner.imag]])
    size, flags = 2 * reach + 1, cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    return cv2.warpAffine(image, matrix, (size, size), flags=flags, borderMode=cv2.BORDER_REPLICATE)
