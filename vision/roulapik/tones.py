"""Colour in terms that a shadow changes little."""

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from vision.circles import Array
from vision.protocol import Image

BLACK = 0.04  # of white; what is darker has no colour worth measuring
_OPPONENTS = np.array([[1 / 3, 1 / 3, 1 / 3], [0, -0.5, 0.5], [-0.58, 0.29, 0.29]], np.float32)


def white_of(photo: Image) -> Array:
    """The colour of the palest things in view, such as stems and clearings, which tells that of the lamp."""
    pixels = photo.reshape(-1, 3)
    paleness = pixels.min(axis=1)
    return np.asarray(np.median(pixels[paleness >= np.quantile(paleness, 0.995)], axis=0).clip(20), np.float32)


def tones(image: Image, white: Array) -> Array:
    """For each pixel the logarithm of its lightness, its redness and its yellowness. White is zero in all three."""
    light, red, yellow = cv2.split(cv2.transform(image.astype(np.float32), _OPPONENTS / white))
    light += BLACK
    return cv2.merge([cv2.log(light), red / light, yellow / light])


def colours(toned: Array) -> Array:
    """Back from tones to BGR, with white at one."""
    light = np.exp(toned[..., :1])
    return cv2.transform(np.dstack([light - BLACK, toned[..., 1:] * light]), np.linalg.inv(_OPPONENTS))


def hue_gap(one: Array, other: Array) -> Array:
    return np.asarray(np.hypot(one[..., 1] - other[..., 1], one[..., 2] - other[..., 2]))


def disc(radius: float) -> Image:
    size = 2 * round(radius) + 1
    return cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (size, size))


def peaks(surface: Array, least: float, apart: float, most: int) -> Array:
    """The places of the highest local maxima, highest first."""
    size = 2 * round(apart) + 1
    rows, columns = np.nonzero((surface > least) & (surface == cv2.dilate(surface, np.ones((size, size), np.uint8))))
    best = np.argsort(-surface[rows, columns], kind="stable")[:most]
    return np.asarray(columns[best] + 1j * rows[best])


def best_response(picture: Array, kernels: Array, zone: Image) -> Array:
    """At each pixel of `zone`, the strongest response to any of the square kernels; elsewhere minus infinity."""
    size = kernels.shape[1]
    padded = cv2.copyMakeBorder(picture, size // 2, size // 2, size // 2, size // 2, cv2.BORDER_REPLICATE)
    windows = sliding_window_view(padded.reshape(len(padded), -1), (size, kernels[0, 0].size))[:, :: picture.shape[2]]
    response = np.full(zone.shape, -np.inf, np.float32)
    rows, columns = np.nonzero(zone)
    for start in range(0, len(rows), 500):
        some = rows[start : start + 500], columns[start : start + 500]
        response[some] = (kernels.reshape(len(kernels), -1) @ windows[some].reshape(len(some[0]), -1).T).max(axis=0)
    return response


def pixel(place: complex) -> tuple[int, int]:
    return round(place.real), round(place.imag)
