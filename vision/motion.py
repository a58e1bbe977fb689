"""Compares thumbnails, taking no notice of exposure, flicker, noise or a trembling mount."""

import math

import cv2
import numpy as np

from vision.protocol import Image

THUMBNAIL_WIDTH = 240
LEAST_LEVELS = 13
NOISE_TIMES = 8  # of the median difference, which is two thirds of the noise's spread
LEAST_PIXELS = 3
REACH = 9  # pixels; gaps this wide are bridged, since a sleeve may be much like the table
BURNT = 245  # from here on, a pixel no longer follows the exposure
RELIT = 1.4  # a change of brightness that is a lamp, and not the exposure hunting
_BLOCK = np.ones((3, 3), np.uint8)


def thumbnail(image: Image) -> Image:
    height = round(image.shape[0] * THUMBNAIL_WIDTH / image.shape[1])
    # Sampling first and averaging after is several times cheaper than averaging every pixel.
    sampled = cv2.resize(image, (2 * THUMBNAIL_WIDTH, 2 * height), interpolation=cv2.INTER_NEAREST)
    return cv2.resize(sampled, (THUMBNAIL_WIDTH, height), interpolation=cv2.INTER_AREA)


def differences(now: Image, then: Image, least: int = LEAST_LEVELS) -> Image | None:
    """A mask of what has moved, or None if nothing has."""
    if cv2.norm(now, then, cv2.NORM_INF) <= least:
        return None
    gains = _gains(now, then)
    # The darker picture is brought up to the brighter, so that its highlights burn out likewise.
    now, then = _scaled(now, np.maximum(1 / gains, 1)), _scaled(then, np.maximum(gains, 1))
    difference = cv2.absdiff(now, then)
    noise = _median(difference[::7, ::7])
    # A camera's tone curve makes a gain only roughly the same for every pixel.
    threshold = max(least, NOISE_TIMES * noise) + 50 * abs(math.log(_median(gains)))
    if difference.max() <= threshold:
        return None
    # A tremble shows only at edges that both pictures have.
    edges = cv2.min(*(cv2.morphologyEx(picture, cv2.MORPH_GRADIENT, _BLOCK) for picture in (now, then)))
    blue, green, red = cv2.split(cv2.addWeighted(difference, 1, edges, -0.4, 0))
    moved = (cv2.max(cv2.max(blue, green), red) > threshold).view(np.uint8)
    company = cv2.boxFilter(moved, -1, (3, 3), normalize=False) * moved
    if company.max() < LEAST_PIXELS:
        return None
    return (company >= 2).view(np.uint8) * np.uint8(255)


def relit(now: Image, then: Image) -> bool:
    return not 1 / RELIT < (now[::7, ::7].mean() + 2) / (then[::7, ::7].mean() + 2) < RELIT


def widen(motion: Image) -> Image:
    """Only the edges of a plain sleeve are seen to move: this takes in what lies between them, and a margin."""
    swollen = cv2.dilate(motion, np.ones((25, 25), np.uint8))
    return cv2.erode(swollen, np.ones((19, 19), np.uint8))


def loose(motion: Image, others: Image | None = None) -> Image:
    """The parts of `motion` joined to no edge of the picture, not even by way of `others`. An arm always is."""
    joined = cv2.dilate(motion if others is None else cv2.bitwise_or(motion, others), np.ones((REACH, REACH), np.uint8))
    framed = cv2.copyMakeBorder(joined, 1, 1, 1, 1, cv2.BORDER_CONSTANT, value=(255,))
    cv2.floodFill(framed, None, (0, 0), (0,))
    return cv2.bitwise_and(motion, framed[1:-1, 1:-1])


def _gains(now: Image, then: Image) -> Image:
    """For each row and channel. A rolling shutter turns flicker into bands, so rows may differ a little."""
    now, then = now[:, 4::16] + np.float32(1), then[:, 4::16] + np.float32(1)
    ratios = np.where(np.maximum(now, then) > BURNT, np.float32(np.nan), now / then)
    overall = _medians(ratios[::4].reshape(-1, 3).T, otherwise=_medians(ratios[::4].reshape(1, -1))[0])
    bands = np.clip(_medians((ratios / overall).reshape(len(ratios), -1)), 0.8, 1.25)
    return np.asarray(cv2.blur(bands[:, None], (1, 5)) * overall)


def _medians(ratios: Image, otherwise: float = 1) -> Image:
    """Of each row, without its NaNs; numpy's own is ten times slower."""
    counts = np.count_nonzero(ratios == ratios, axis=1)
    return np.where(counts, np.sort(ratios, axis=1)[np.arange(len(ratios)), counts // 2], np.float32(otherwise))


def _median(values: Image) -> float:
    return float(np.partition(values, values.size // 2, axis=None)[values.size // 2])


def _scaled(picture: Image, gains: Image) -> Image:
    """The gains are for each row and channel."""
    if (gains == 1).all():
        return picture
    spread = cv2.resize(gains[:, None], picture.shape[1::-1], interpolation=cv2.INTER_NEAREST)
    return cv2.multiply(picture, spread, dtype=cv2.CV_8U)
