"""What stands in the camps and on the squares, from one photo and with nothing learned: a proposal for the owner."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from vision import colours as naming
from vision.barricade import network
from vision.barricade.locate.camps import camp_place
from vision.barricade.locate.pawns import pawns_at_home
from vision.barricade.palette import colours_within
from vision.barricade.patches import blank
from vision.barricade.placement import cut
from vision.barricade.reading import BARRICADE
from vision.circles import Array
from vision.protocol import Image, Point

LEAST_CHANCE = 0.6
MOST_PAWNS = 5


class Camp(NamedTuple):
    colour: str | None  # None when no pawn stands there
    pawns: int
    at: Point
    paint: tuple[float, ...] = ()  # the pawns' blue, green and red, as seen


def survey_camps(photo: Image, centres: Mapping[str, Point], entries: Sequence[str]) -> tuple[Camp, ...]:
    """The camp of each entry square. No two get the same colour."""
    camps = []
    for entry, found in zip(entries, pawns_at_home(photo, centres, entries), strict=True):
        middle, pawns = camp_place(centres, entry)[0], found[:MOST_PAWNS]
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


def _steps(places: Array) -> Array:
    """One pitch along the track at each square, all turned the same way."""
    offsets = places - places[:, None]
    steps = np.take_along_axis(offsets, abs(offsets).argsort(axis=1)[:, 1:2], axis=1)[:, 0]
    return np.asarray(abs(steps) * np.exp(0.25j * np.angle((steps**4).sum())))


def _white(photo: Image, centres: Mapping[str, Point]) -> float:
    points = np.array(list(centres.values())).clip(0, np.array(photo.shape[1::-1]) - 1).astype(int)
    (left, top), (right, bottom) = points.min(axis=0), points.max(axis=0)
    return naming.white_level(photo[top : bottom + 1, left : right + 1])
