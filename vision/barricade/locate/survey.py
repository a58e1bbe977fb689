"""What stands in the camps and on the squares, from one photo and with nothing learned: a proposal for the owner."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from vision import colours as naming
from vision.barricade import network
from vision.barricade.locate.camps import Spot, camp_patch, camp_place, find_spots
from vision.barricade.palette import colours_within
from vision.barricade.patches import blank
from vision.barricade.placement import cut
from vision.barricade.reading import BARRICADE
from vision.circles import Array
from vision.protocol import Image, Point

# In pitches.
CAMP_REACH = 1.85
STRIDE = 0.23
APART = 0.72

LEAST_CHANCE = 0.6
MOST_PAWNS = 5


class Camp(NamedTuple):
    colour: str | None  # None when no pawn stands there
    pawns: int
    at: Point
    paint: tuple[float, ...] = ()  # the pawns' blue, green and red, as seen


def survey_camps(photo: Image, centres: Mapping[str, Point], entries: Sequence[str]) -> tuple[Camp, ...]:
    """The camp of each entry square. No two get the same colour."""
    judge, camps = network.Network(), []
    for entry in entries:
        middle, step = camp_place(centres, entry)
        pawns = _pawns_near(judge, photo, middle, step, find_spots(camp_patch(photo, centres, entry)))
        paint = tuple(np.median(pawns, axis=0).tolist()) if len(pawns) else ()
        camps.append(Camp(None, len(pawns), (middle.real, middle.imag), paint))
    paints = [camp.paint for camp in camps if camp.pawns]
    names = iter(naming.name_colours(np.array(paints), _white(photo, centres)) if paints else ())
    return tuple(camp._replace(colour=next(names)) if camp.pawns else camp for camp in camps)


def survey_squares(photo: Image, centres: Mapping[str, Point], goal: str, colours: Sequence[str]) -> dict[str, str]:
    """For each square that holds a piece: BARRICADE or a colour's name, from `colours` if one of those suits."""
    places = np.array([complex(*point) for point in centres.values()])
    patches = cut(photo, places, _steps(places))
    usual = np.broadcast_to(np.median(patches, axis=0).astype(np.uint8), patches.shape)
    odds, outlines = network.Network().deliberate(patches, blank(patches), usual)
    kinds, names = odds.argmax(axis=1), list(centres)
    kinds[np.exp(odds[:, [network.PAWN, network.BARRICADE]]).sum(axis=1) < LEAST_CHANCE] = network.EMPTY
    kinds[names.index(goal)] = network.EMPTY  # its artwork easily passes for a piece
    pieces = {names[square]: BARRICADE for square in np.flatnonzero(kinds == network.BARRICADE)}
    pawns = np.flatnonzero(kinds == network.PAWN)
    if len(pawns):
        seen = colours_within(patches[pawns], outlines[pawns])
        named = naming.name_each(seen, _white(photo, centres), expected=colours)
        pieces |= {names[square]: name for square, name in zip(pawns, named, strict=True)}
    return pieces


def _pawns_near(judge: network.Network, photo: Image, middle: complex, step: complex, spots: list[Spot]) -> Array:
    """The colour of each pawn in a camp."""
    along = np.arange(-CAMP_REACH, CAMP_REACH + STRIDE / 2, STRIDE)
    offsets = (along + 1j * along[:, None]).ravel()
    offsets = offsets[offsets.real > -1.7]  # short of the track
    # A printed disc has a pawn's colour and size, but none of its shading.
    for spot in spots:
        if spot.relief < 0.1 and spot.roundness > 0.5:
            offsets = offsets[abs(offsets - spot.offset) > 0.55]
    patches = cut(photo, middle + offsets * step, np.full(len(offsets), -1j * step))
    odds, outlines = judge.judge(patches, blank(patches), blank(patches))
    chances = np.exp(odds[:, network.PAWN])
    # A pawn is seen from several places close together; a figure in the artwork from one at most.
    support = (abs(offsets[:, None] - offsets) < 1.5 * STRIDE) @ chances * (chances > LEAST_CHANCE)
    found: list[int] = []
    while len(found) < 2 * MOST_PAWNS and support.max() > 1.5:
        found.append(int(support.argmax()))
        support[abs(offsets - offsets[found[-1]]) < APART] = 0
    if not found:
        return np.empty((0, 3))
    seen = colours_within(patches[found], outlines[found])
    tints = np.log(seen + 16) - 0.7 * np.log(seen + 16).mean(axis=1, keepdims=True)
    apart = abs(tints[:, None] - tints).max(axis=2)
    return np.asarray(seen[apart[apart.sum(axis=1).argmin()] < 0.35][:MOST_PAWNS])


def _steps(places: Array) -> Array:
    """One pitch along the track at each square, all turned the same way."""
    offsets = places - places[:, None]
    steps = np.take_along_axis(offsets, abs(offsets).argsort(axis=1)[:, 1:2], axis=1)[:, 0]
    return np.asarray(abs(steps) * np.exp(0.25j * np.angle((steps**4).sum())))


def _white(photo: Image, centres: Mapping[str, Point]) -> float:
    points = np.array(list(centres.values())).clip(0, np.array(photo.shape[1::-1]) - 1).astype(int)
    (left, top), (right, bottom) = points.min(axis=0), points.max(axis=0)
    return naming.white_level(photo[top : bottom + 1, left : right + 1])
