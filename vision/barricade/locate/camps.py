"""Which colour is at home in which camp."""

from collections.abc import Mapping, Sequence
from itertools import permutations
from typing import NamedTuple

import cv2
import numpy as np

from vision import colours
from vision.circles import Array, cut_out, edge_directions, roundness
from vision.protocol import Image, Point, VisionError

STEPS = 24  # patch pixels to a pitch
DEPTH = 2.4  # from an entry square to the middle of its camp, in pitches
REACH = 2.4
SPOTS = 5


class Spot(NamedTuple):
    """Something round in a camp: a pawn, or the place printed for one."""

    colour: Array
    relief: float  # from 0 for flat print to 1 for the shading of a solid piece
    roundness: float


def match_camps(
    photo: Image, centres: Mapping[str, Point], entries: Sequence[str], players: Sequence[str]
) -> tuple[str | None, ...]:
    """For each entry square, the player whose camp it serves. A camp whose pawns are all out is known by its print."""
    if len(players) > len(entries):
        raise VisionError(f"the board has {len(entries)} camps, too few for {len(players)} players")
    strange = [player for player in players if player.lower() not in colours.NAMES]
    if len(strange) > (len(players) == len(entries)):
        raise VisionError(f"the camera knows no colour called {strange[0]!r}: give `camps` in the setup")
    patches = [_camp_patch(photo, centres, entry) for entry in entries]
    camps = [_find_spots(patch) for patch in patches]
    ends = np.cumsum([len(spots) for spots in camps])[:-1]
    spots = [spot for spots in camps for spot in spots]
    weights = np.split(np.array([spot.roundness * (1 + 2 * spot.relief) for spot in spots]), ends)
    flatness = [1 - max(spot.relief for spot in spots) for spots in camps]

    best: tuple[float, tuple[int, ...]] = (np.inf, ())
    for unlike in colours.distances(np.array([spot.colour for spot in spots]), colours.white_level(np.hstack(patches))):
        costs = {
            name: [np.average(part, weights=weight) for part, weight in zip(np.split(each, ends), weights, strict=True)]
            for name, each in ((name, np.minimum(each, 0.9)) for name, each in unlike.items())
        }
        others = [name for name in colours.NAMES if name not in map(str.lower, players)]
        unused = np.min([np.add(costs[name], colours.RARITY.get(name, 0)) for name in others], axis=0)
        taken = [np.add(costs.get(player.lower(), unused), 0.15 * np.array(flatness)) - unused for player in players]
        for seats in permutations(range(len(entries)), len(players)):
            best = min(best, (unused.sum() + sum(cost[seat] for cost, seat in zip(taken, seats, strict=True)), seats))
    seated = dict(zip(best[1], players, strict=True))
    return tuple(seated.get(camp) for camp in range(len(entries)))


def camp_place(centres: Mapping[str, Point], entry: str) -> tuple[complex, complex]:
    """The middle of an entry square's camp, and one pitch from the square towards it."""
    places = np.array([complex(*point) for point in centres.values()])
    at = complex(*centres[entry])
    steps = (places - at)[np.argsort(abs(places - at))[1:3]]
    outwards = (steps[:, None] * [1j, -1j, -1]).ravel()
    clearance = abs((at + DEPTH * outwards)[:, None] - places).min(axis=1)
    step = complex(outwards[clearance.argmax()])
    return at + DEPTH * step, step


def _camp_patch(photo: Image, centres: Mapping[str, Point], entry: str) -> Image:
    middle, step = camp_place(centres, entry)
    fine = cut_out(photo, middle, -0.5j * step / STEPS, 0.5 * step / STEPS, round(2 * REACH * STEPS))
    return cv2.resize(fine, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)


def _find_spots(patch: Image) -> list[Spot]:
    directions = edge_directions(patch)
    radii = np.arange(0.26, 0.5, 0.035) * STEPS
    surfaces = np.array([roundness(directions, float(radius)) for radius in radii])
    rows, columns = np.indices(patch.shape[:2])
    offsets = np.asarray(columns + 1j * rows) / STEPS - REACH * (1 + 1j)
    within = (abs(offsets.real) < 1.7) & (abs(offsets.imag) < 1.65)
    ground = np.median(patch[within], axis=0)
    surface = np.where(within, surfaces.max(axis=0), -1)
    spots: list[Spot] = []
    while len(spots) < SPOTS and (not spots or surface.max() > 0.45 * spots[0].roundness):
        row, column = np.unravel_index(surface.argmax(), surface.shape)
        away = np.hypot(rows - row, columns - column)
        radius = radii[surfaces[:, row, column].argmax()]
        core = away < 0.72 * radius
        inside, rim = patch[core].astype(float), patch[abs(away - radius) < 1.2].astype(float)
        brightness = inside.max(axis=1)
        relief = _relief(brightness, offsets[core])
        colour = np.median(inside[brightness >= np.median(brightness)], axis=0)
        if relief < 0.3 and np.linalg.norm(colour - ground) < 0.12 * np.linalg.norm(ground):  # a printed ring
            contrast = np.linalg.norm(rim - ground, axis=1)
            colour = np.median(rim[contrast >= np.quantile(contrast, 0.7)], axis=0)
        spots.append(Spot(colour, relief, max(float(surface[row, column]), 0.01)))
        surface[away < 0.75 * STEPS] = -1
    return spots


def _relief(brightness: Array, places: Array) -> float:
    """A neighbour's soft shadow lays an even slope over flat print, so slopes do not count."""
    terms = np.column_stack([np.ones(len(places)), places.real, places.imag])
    low, high = np.quantile(brightness - terms @ np.linalg.lstsq(terms, brightness, rcond=None)[0], [0.08, 0.92])
    return float(np.clip((high - low) / (np.quantile(brightness, 0.92) + 10) * 5 - 0.5, 0, 1))
