"""Finds the pawns in a camp, whatever is printed there, to learn their colour before any has moved."""

import numpy as np

from vision.barricade.network import PAWN, Network
from vision.barricade.palette import colours_within
from vision.barricade.patches import Array, blank
from vision.barricade.placement import Placement, cut, project
from vision.protocol import Image

DEPTH = 4.4  # pitches from the entry square
STRIDE = 0.33
APART = 0.7
LEAST_CHANCE = 0.6


def pawn_colours(
    network: Network, photo: Image, placement: Placement, entry: int, entries: list[int], most: int
) -> Array:
    """The colours of at most `most` pawns nearer to the square `entry` than to the other `entries`."""
    plan, along = placement.plan, np.arange(-DEPTH, DEPTH, STRIDE)
    places = (along + 1j * along[:, None]).ravel() + plan[entry]
    distances = np.abs(places[:, None] - plan)
    outwards = ((places - plan[entry]) * np.conj(plan[entries].mean() - plan.mean())).real >= 0
    own = distances[:, entry] <= np.minimum(distances[:, entries].min(axis=1), DEPTH)
    places = places[outwards & own & (distances.min(axis=1) > APART)]
    if not len(places) or not most:
        return np.empty((0, 3))
    patches = cut(photo, project(placement.homography, places), placement.steps_at(places))
    odds, outlines = network.judge(patches, blank(patches), blank(patches))
    chances = np.exp(odds[:, PAWN])
    found: list[int] = []
    while len(found) < most and chances.max() > LEAST_CHANCE:
        found.append(int(chances.argmax()))
        chances[np.abs(places - places[found[-1]]) < APART] = 0
    if not found:
        return np.empty((0, 3))
    colours = colours_within(patches[found], outlines[found])
    # A figure in the artwork, or a neighbour's pawn, may have slipped in.
    apart = np.abs(np.log(colours[:, None] + 16) - np.log(colours + 16)).max(axis=2)
    return np.asarray(colours[apart[apart.sum(axis=1).argmin()] < 0.35])
