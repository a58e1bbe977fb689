"""Tiles laid in a row, and the course that they make."""

from collections.abc import Mapping, Sequence
from itertools import count, pairwise
from typing import NamedTuple

import numpy as np

from hardware.simulator.geometry import Point
from hardware.simulator.roulapik.tiles import Face
from hardware.simulator.sheets import Sheet

GATES_MEET = 12  # millimetres; tiles are never laid exactly


class Clearing(NamedTuple):
    tile: str
    at: Point  # on the tile
    shows: str


def join(
    row: Sequence[str], faces: Mapping[str, Face], sheets: Mapping[str, Sheet]
) -> tuple[dict[str, Clearing], list[tuple[str, str]]]:
    """Clearings are named start, house, f1, f2… for the fox's trail, and c1, c2… for those with food."""
    numbers = {"f": count(1), "c": count(1)}
    clearings, names, paths = {}, {}, []
    for tile in row:
        for index, (at, shows) in enumerate(faces[tile].clearings):
            letter = "f" if shows == "paws" else "c"
            names[tile, index] = shows if shows in ("start", "house") else f"{letter}{next(numbers[letter])}"
            clearings[names[tile, index]] = Clearing(tile, at, shows)
        paths += [(names[tile, one], names[tile, other]) for one, other in faces[tile].paths]
    for tile, following in pairwise(row):
        for gate, one in faces[tile].gates.items():
            for entrance, other in faces[following].gates.items():
                if np.linalg.norm(sheets[tile].on_table(gate) - sheets[following].on_table(entrance)) < GATES_MEET:
                    paths.append((names[tile, one], names[following, other]))
    return clearings, list(dict.fromkeys(paths))
