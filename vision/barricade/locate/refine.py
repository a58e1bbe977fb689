"""Moves rough centres onto the squares.

Most squares are empty and look alike, so their median is a picture of an empty square. Each square that resembles it is
measured with it; those under a piece follow from their neighbours, their row and their column.
"""

from itertools import product
from typing import NamedTuple

import cv2
import numpy as np

from vision.barricade.locate.plan import HALF_BOARD, TERM_SPREADS, Plan, terms
from vision.circles import Array, cut_out, edge_directions, highest, rescale, roundness, shrink
from vision.protocol import Image

STEPS = 24  # patch pixels to a pitch
SQUARE = 13  # the reach of the picture of a square, in patch pixels
PLAY = 8  # how far from its expected place a square is sought
# In pitches: how far a printer or a woodworker may have set a whole row or column, or one square, off the grid.
LINE_SPREADS = (0.005, 0.04, 0.12)
OWN_SPREADS = (0.005, 0.04, 0.15)


class Refined(NamedTuple):
    centres: Array
    agreement: float  # how much more the squares resemble one another than places off the track resemble them


class Patches:
    """Cuts upright patches of one size out of the board."""

    def __init__(self, photo: Image, plan: Plan, centres: Array) -> None:
        self._scale = min(1.0, 1.2 * STEPS / plan.pitch(centres))
        self._image = shrink(photo, self._scale)
        bends = terms(plan.places)[:, :6]
        self._mapping = np.linalg.solve(bends.T @ bends + np.diag(0.01 / TERM_SPREADS[:6] ** 2), bends.T @ centres)
        here = self.project(plan.places)
        self.across, self.down = (self.project(plan.places + step / STEPS) - here for step in (1, 1j))

    def project(self, places: Array) -> Array:
        return np.asarray(terms(places)[:, :6] @ self._mapping)

    def cut(self, centre: Array, square: int, reach: int) -> Image:
        across, down = self.across[square] * self._scale, self.down[square] * self._scale
        return cut_out(self._image, complex(rescale(centre, self._scale)), across, down, reach)

    def to_photo(self, shifts: Array) -> Array:
        return np.asarray(shifts.real * self.across + shifts.imag * self.down)


def refine(photo: Image, plan: Plan, centres: Array, rounds: int) -> Refined:
    pitch = plan.pitch(centres)
    patches = Patches(photo, plan, centres)
    for _ in range(rounds):
        around = np.array([patches.cut(centre, square, SQUARE + PLAY) for square, centre in enumerate(centres)])
        typical = np.median(around, axis=0).astype(np.uint8)
        empty = cut_out(typical, _middle(typical), 1, 1j, SQUARE)
        shifts, likeness = _match(around, empty)
        measured = centres + patches.to_photo(shifts)
        expected = centres / pitch
        centres = pitch * _smooth(plan, expected, measured / pitch, likeness)
    on_grid = abs(measured - centres) < 0.12 * pitch
    off_track = (
        np.array([patches.cut(place, 0, SQUARE + 3) for place in patches.project(echo[:: 1 + len(echo) // 24])])
        for echo in plan.echoes
    )
    agreement = np.quantile(likeness * on_grid, 0.6) - max(np.median(_match(each, empty)[1]) for each in off_track)
    for square, neighbours in enumerate(plan.neighbours):
        if len(neighbours) == 1 and not (on_grid[square] and likeness[square] > 0.9 * np.median(likeness)):
            outwards = plan.places[square] - plan.places[neighbours[0]]
            shift = _dead_end(patches.cut(centres[square], square, 2 * STEPS), outwards / abs(outwards))
            centres[square] += patches.to_photo(np.array(shift))[square]
    return Refined(centres, float(agreement))


def _match(patches: Array, empty: Image) -> tuple[Array, Array]:
    play = (patches.shape[1] - len(empty)) // 2
    found = [highest(cv2.matchTemplate(patch, empty, cv2.TM_CCOEFF_NORMED)) for patch in patches]
    return np.array([at for at, _ in found]) - complex(play, play), np.array([likeness for _, likeness in found])


def _roundest(patch: Image, largest: float, allowed: Array) -> tuple[complex, float]:
    directions = edge_directions(patch)
    radii = np.arange(0.2 * STEPS, largest * STEPS, 0.75)
    surfaces = [roundness(directions, float(radius)) for radius in radii]
    return max((highest(surface - ~allowed) for surface in surfaces), key=lambda found: found[1])


def _offsets(patch: Image) -> Array:
    steps = (np.arange(len(patch)) - len(patch) // 2) / STEPS
    return np.asarray(steps[None, :] + 1j * steps[:, None])


def _middle(typical: Image) -> complex:
    """Taps that are all off to one side leave the median square off centre too."""
    at, score = _roundest(typical, 0.52, abs(_offsets(typical)) < 0.33)
    if score > 0.5:
        return at
    # Whatever its shape, a square's outline looks the same upside down.
    outline = cv2.magnitude(*(cv2.Sobel(typical, cv2.CV_32F, *order) for order in ((1, 0), (0, 1))))
    upside_down = np.ascontiguousarray(outline[::-1, ::-1][PLAY + 2 : -PLAY - 2, PLAY + 2 : -PLAY - 2])
    shift, _ = highest(cv2.matchTemplate(outline, upside_down, cv2.TM_CCOEFF_NORMED))
    return (1 + 1j) * (len(typical) // 2 - PLAY / 2 - 1) + shift / 2


def _dead_end(patch: Image, outwards: complex) -> complex:
    """The goal has its own artwork, which is often larger and set further out."""
    offsets = _offsets(patch) / outwards
    at, score = _roundest(patch, 0.8, (abs(offsets.imag) < 0.12) & (offsets.real > -0.15) & (offsets.real < 0.6))
    return at - (1 + 1j) * (len(patch) // 2) if score > 0.4 else 0j


def _smooth(plan: Plan, expected: Array, measured: Array, likeness: Array) -> Array:
    """The likeliest true places, by Gaussian-process regression with outliers left out. All is in pitches."""
    usual = np.quantile(likeness, 0.7)
    doubt = 0.015 + 0.6 * np.maximum(0, usual - likeness - 0.02)
    doubt[likeness < usual - 0.25] = 10
    powers = terms(plan.places) * np.minimum(TERM_SPREADS, 5)
    gaps = plan.places[:, None] - plan.places
    smooth = powers @ powers.T + 0.05**2 * np.exp(-((abs(gaps) / HALF_BOARD * 1.5) ** 2))
    lines = (abs(gaps.real) < 0.01) * 1.0 + (abs(gaps.imag) < 0.01)
    flat = terms(plan.places)[:, :3]
    trend = flat @ np.linalg.lstsq(flat, expected, rcond=None)[0]
    seen = measured - trend
    priors = [smooth + line**2 * lines + own**2 * np.eye(len(seen)) for line, own in product(LINE_SPREADS, OWN_SPREADS)]

    def surprise(prior: Array) -> float:
        root = np.linalg.cholesky(prior + np.diag(noise))
        return float(np.sum(abs(np.linalg.solve(root, seen)) ** 2) / 4 + np.log(root.diagonal()).sum())

    noise = doubt**2
    for attempt in range(6):
        if attempt % 2 == 0:
            prior = min(priors, key=surprise)
        inverse = np.linalg.inv(prior + np.diag(noise))
        # How far each square is from where the others alone would put it, and how far it could be expected to be.
        miss = abs(inverse @ seen) / inverse.diagonal()
        spread = np.sqrt(np.maximum(1 / inverse.diagonal() - noise, 0) + doubt**2)
        noise = doubt**2 + np.where(miss > 3 * spread, 4 * miss**2, 0)
    return np.asarray(trend + prior @ np.linalg.solve(prior + np.diag(noise), seen))
