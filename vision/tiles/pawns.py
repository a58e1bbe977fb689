"""Suggests where the hedgehogs and the fox stand before the first turn."""

from collections.abc import Iterator
from typing import NamedTuple

import cv2
import numpy as np

from vision import colours
from vision.circles import Array, cut_out
from vision.protocol import Image, Point
from vision.tiles.course import FOODS, PAWS, START, Course, point, spacing
from vision.tiles.tones import around, length, main_tones, sample, to_tones

FOX = "fox"
STEPS = 60  # patch pixels to a spacing
MOST_HEDGEHOGS = 4
PRINTED = ("brown", "black", "white")  # dens, paw prints and shadows


class Blob(NamedTuple):
    at: complex
    colour: Array
    area: int


def find_pawns(photo: Image, course: Course) -> dict[str, Point]:
    """A point on each hedgehog on the start, by the name of its colour, and on the fox. Any may be missed."""
    foods = np.array([complex(*each.at) for each in course.clearings.values() if each.shows in FOODS], complex)
    if len(foods) < 2 or not spacing(foods) > 0:
        return {}
    step = spacing(foods)
    grounds = np.median(sample(photo, foods[:, None] + 0.28 * step * around(16)), axis=1)
    white = 1.1 * float(np.median(grounds.max(axis=1))) + 1
    found: dict[str, Blob] = {}
    for clearing in course.clearings.values():
        if clearing.shows not in (START, PAWS):
            continue
        at = complex(*clearing.at)
        ground = np.median(grounds[np.argsort(abs(foods - at))[:3]], axis=0)
        for blob in _blobs(photo, at, step, 0.45 if clearing.shows == START else 0.3, ground):
            name = colours.name_colours(blob.colour[None], white)[0]
            if clearing.shows == PAWS:
                name = FOX if name in ("orange", "red") else ""
            if name and name not in PRINTED and (name not in found or blob.area > found[name].area):
                found[name] = blob
    hedgehogs = sorted(found.keys() - {FOX}, key=lambda name: (-found[name].area, name))[:MOST_HEDGEHOGS]
    return {name: point(blob.at) for name, blob in found.items() if name in (*hedgehogs, FOX)}


def _blobs(photo: Image, at: complex, step: float, reach: float, ground: Array) -> Iterator[Blob]:
    """Thick patches of one vivid hue that lie wholly near `at`, unlike the forest, which goes on."""
    radius = round(1.6 * reach * STEPS)
    patch = cv2.blur(cut_out(photo, at, step / STEPS, 1j * step / STEPS, radius), (3, 3))
    hues = (to_tones(patch) - to_tones(ground.astype(np.uint8)[None, None])) * np.float32([0.15, 1, 1])
    steps = np.arange(-radius, radius + 1)
    offsets = steps + 1j * steps[:, None]
    near = abs(offsets) < reach * STEPS
    vivid = length(hues) > 0.42
    if (vivid & near).sum() < 20:
        return
    for hue in main_tones(hues[vivid & near], 6)[0]:
        mask = (vivid & (length(hues - hue) < 0.15 + 0.15 * length(hue))).astype(np.uint8)
        count, parts = cv2.connectedComponents(cv2.morphologyEx(mask, cv2.MORPH_OPEN, np.ones((4, 4), np.uint8)))
        for part in (parts == label for label in range(1, count)):
            if part.sum() > 0.02 * STEPS**2 and near[part].mean() > 0.6:
                depth = cv2.distanceTransform(part.astype(np.uint8), cv2.DIST_L2, 3)
                middle = offsets.flat[(depth - 0.05 * abs(offsets - offsets[part].mean())).argmax()]
                yield Blob(at + middle * step / STEPS, np.quantile(patch[part], 0.65, axis=0), int(part.sum()))
