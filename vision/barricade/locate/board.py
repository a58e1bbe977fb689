"""From a photo, and taps if there are any, to the centre of every square."""

from collections.abc import Iterable, Mapping, Sequence

import cv2
import numpy as np

from vision.barricade.locate.plan import Plan
from vision.barricade.locate.refine import refine
from vision.barricade.locate.search import CONVINCING, RADII, search
from vision.circles import Array, pairs, rescale, shrink
from vision.protocol import Image, Point, VisionError

LARGEST_SIDE = 1700
LEAST_SCORE = 0.36
LEAST_AGREEMENT = 0.2
LEAST_PITCH = 8
FINGERTIP = 1.5  # in pitches
MISFIT = "the taps do not fit a board in the photo"


def locate(
    photo: Image,
    squares: Mapping[str, Point],
    links: Iterable[Sequence[str]],
    taps: Mapping[str, Point] | None = None,
) -> dict[str, Point]:
    """The centre of every square at board level; it lies outside the photo where the board is cut off.

    `squares` gives each square's column and its row, counted upwards. `taps` are rough places of four or more.
    """
    links = list(links)
    plan = Plan(squares, links)
    scale = min(1.0, LARGEST_SIDE / max(photo.shape[:2]))
    small = shrink(photo, scale) if scale < 1 else photo
    if taps:
        if unknown := sorted(taps.keys() - squares.keys()):
            raise VisionError(f"the taps name a square that the layout lacks: {unknown[0]}")
        tapped = np.array([plan.names.index(name) for name in taps])
        at = rescale(np.array([complex(*point) for point in taps.values()]), scale)
        if len(taps) == len(squares) and _is_schematic(plan, tapped, at):
            plan = Plan({name: (taps[name][0], -taps[name][1]) for name in squares}, links)
        centres = _from_taps(small, plan, tapped, at)
    else:
        centres = _from_nothing(small, plan)
    placed = rescale(centres, 1 / scale)
    return {name: (float(at.real), float(at.imag)) for name, at in zip(plan.names, placed, strict=True)}


def _from_nothing(photo: Image, plan: Plan) -> Array:
    found = search(photo, plan)
    if found.score >= LEAST_SCORE:
        refined = refine(photo, plan, found.centres, rounds=2)
        if refined.agreement >= LEAST_AGREEMENT or found.score >= CONVINCING:
            return refined.centres
    raise VisionError("no board was found in the photo")


def _from_taps(photo: Image, plan: Plan, tapped: Array, at: Array) -> Array:
    rough = _through(plan, tapped, at)
    pitch = plan.pitch(rough)
    if not LEAST_PITCH < pitch < max(photo.shape) / 4:
        raise VisionError(MISFIT)
    found = search(photo, plan, [radius for radius in RADII if 0.17 < radius / pitch < 0.56])
    agrees = abs(found.centres[tapped] - at).max() < FINGERTIP * pitch
    if found.score >= LEAST_SCORE and agrees:
        return refine(photo, plan, found.centres, rounds=2).centres
    if found.score < CONVINCING:
        # The squares need not be round: it is enough that they look alike.
        refined = refine(photo, plan, rough, rounds=5)
        if refined.agreement >= LEAST_AGREEMENT and abs(refined.centres[tapped] - at).max() < FINGERTIP * pitch:
            return refined.centres
    raise VisionError(MISFIT)


def _through(plan: Plan, tapped: Array, at: Array) -> Array:
    """All the squares, in the perspective that the taps give."""
    if len(at) < 4:
        raise VisionError("at least four taps are needed to place the board")
    matrix = cv2.findHomography(pairs(plan.places[tapped]), pairs(at))[0] if (abs(at) < 1e6).all() else None
    if matrix is None:
        raise VisionError(MISFIT)
    x, y, depth = matrix @ np.array([plan.places.real, plan.places.imag, np.ones(len(plan.places))])
    if depth.min() < 0.3 or np.linalg.det(matrix) <= 0:  # crossed or mirrored
        raise VisionError(MISFIT)
    return np.asarray((x + 1j * y) / depth)


def _is_schematic(plan: Plan, tapped: Array, at: Array) -> bool:
    """Whether the layout is too unlike the board to guide anything, so that the taps make the better plan."""
    try:
        rough = _through(plan, tapped, at)
    except VisionError:
        return True
    return bool(np.quantile(abs(rough[tapped] - at), 0.9) > 0.45 * plan.pitch(rough))
