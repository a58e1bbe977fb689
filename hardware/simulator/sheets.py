"""Flat printed things: the table top, a board, a tile."""

from dataclasses import dataclass
from random import Random

import cv2
import numpy as np
from numpy.typing import ArrayLike

from hardware.simulator.colours import BEECH, OAK, WALNUT, WHITE, Colour, mix, paint, vary
from hardware.simulator.geometry import Array, Point, as_point, box, oval, spin

Figure = list[tuple[Array, Colour]]  # outlines of about unit radius, painted in order; the first is the silhouette
SUBPIXEL_BITS = 4
SURFACES = ("oak", "walnut", "beech", "white", "checked", "dotted", "felt")


class Print:
    """A picture that is painted in millimetres, from its middle."""

    def __init__(self, width: float, height: float, colour: Colour, pixels_per_mm: float = 3) -> None:
        self.width, self.height, self.pixels_per_mm = width, height, pixels_per_mm
        self.image: Array = np.empty((round(height * pixels_per_mm), round(width * pixels_per_mm), 3), np.uint8)
        self.middle = (np.array(self.image.shape[1::-1]) - 1) / 2
        cv2.rectangle(self.image, (0, 0), self.image.shape[1::-1], colour, cv2.FILLED)

    def fill(self, outline: ArrayLike, colour: Colour) -> None:
        cv2.fillPoly(self.image, [self._pixels(outline)], colour, cv2.LINE_AA, SUBPIXEL_BITS)

    def line(self, points: ArrayLike, colour: Colour, width: float, *, closed: bool = False) -> None:
        thickness = max(1, round(width * self.pixels_per_mm))
        cv2.polylines(self.image, [self._pixels(points)], closed, colour, thickness, cv2.LINE_AA, SUBPIXEL_BITS)

    def disc(self, at: ArrayLike, radius: float, colour: Colour) -> None:
        self.fill(oval(at, radius), colour)

    def ring(self, at: ArrayLike, radius: float, colour: Colour, width: float) -> None:
        self.line(oval(at, radius), colour, width, closed=True)

    def stamp(self, figure: Figure, at: ArrayLike, radius: float, turn: float = 0) -> None:
        for outline, colour in figure:
            self.fill(outline @ spin(turn)[:2, :2].T * radius + np.asarray(at), colour)

    def mottle(self, chance: Random, size: Point, depth: float) -> None:
        """Darkens in random blots of about this size; long thin ones make the grain of wood."""
        cells = (round(self.height / size[1]) + 2, round(self.width / size[0]) + 2)
        blots = np.random.default_rng(chance.getrandbits(32)).uniform(255 * (1 - depth), 255, cells).astype(np.uint8)
        self._darken(cv2.resize(blots, self.image.shape[1::-1], interpolation=cv2.INTER_CUBIC))

    def grain(self, chance: Random, depth: float) -> None:
        """Growth rings that wander, and fine streaks along them."""
        rows, columns = self.image.shape[0], self.image.shape[1] // 8
        wander = np.random.default_rng(chance.getrandbits(32)).normal(0, 1.3, (round(self.height / 70) + 2, 5))
        rings: Array = cv2.resize(wander.astype(np.float32), (columns, rows), interpolation=cv2.INTER_CUBIC)
        rings += np.linspace(0, self.height / chance.uniform(6, 11), rows, dtype=np.float32)[:, None]
        levels = 255 * (1 - depth * (0.5 + 0.5 * np.sin(2 * np.pi * rings)) ** 2)
        self._darken(cv2.resize(levels.astype(np.uint8), self.image.shape[1::-1]))
        self.mottle(chance, (45, 1.1), depth * 0.8)

    def _darken(self, levels: Array) -> None:
        self.image = cv2.multiply(self.image, cv2.cvtColor(levels, cv2.COLOR_GRAY2BGR), scale=1 / 255)

    def _pixels(self, points: ArrayLike) -> Array:
        pixels = np.asarray(points) * self.pixels_per_mm + self.middle
        return np.asarray(np.rint(pixels * 2**SUBPIXEL_BITS), np.int32)


@dataclass(frozen=True)
class Sheet:
    """A print, lying somewhere."""

    print: Print
    at: Point = (0, 0)
    turn: float = 0
    thickness: float = 2

    def on_table(self, points: ArrayLike) -> Array:
        return np.asarray(np.asarray(points) @ spin(self.turn)[:2, :2].T + self.at)

    def on_sheet(self, points: ArrayLike) -> Array:
        return np.asarray((np.asarray(points) - self.at) @ spin(self.turn)[:2, :2])

    @property
    def corners(self) -> Array:
        return self.on_table(box(self.print.width, self.print.height))

    def holds(self, point: ArrayLike, margin: float = 0) -> bool:
        x, y = as_point(self.on_sheet(point))
        return abs(x) < self.print.width / 2 + margin and abs(y) < self.print.height / 2 + margin


def table_top(kind: str, chance: Random) -> Sheet:
    """A square that repeats, mirrored, in all directions."""
    side = 720
    plain = {"oak": OAK, "walnut": WALNUT, "beech": BEECH, "felt": paint("2f6048")}.get(kind, WHITE)
    top = Print(side, side, vary(plain, chance, 6), 1.5)
    dye = vary(paint(chance.choice(("c03434", "3860a8", "3c8050", "504c50"))), chance)
    pitch = side / chance.choice((10, 14, 20, 28))
    steps = np.arange(-side / 2, side / 2 + 1, pitch)
    if kind == "checked":
        for step in steps:
            top.fill(box(side, pitch / 2, (0, step)), mix(WHITE, dye, 0.45))
            top.fill(box(pitch / 2, side, (step, 0)), mix(WHITE, dye, 0.45))
    if kind == "dotted":
        top.fill(box(side, side), mix(WHITE, dye, 0.7))
    for x in steps if kind in ("checked", "dotted") else ():
        for y in steps:
            if kind == "checked":
                top.fill(box(pitch / 2, pitch / 2, (x, y)), mix(WHITE, dye, 0.9))
            else:
                top.disc((x, y), pitch / 9, WHITE)
    if kind in ("oak", "walnut", "beech"):
        top.grain(chance, chance.uniform(0.08, 0.17))
    else:
        top.mottle(chance, (1.2, 1.2), 0.03 if kind == "white" else 0.09)
    top.mottle(chance, (260, 70), 0.08)
    return Sheet(top, (chance.uniform(-99, 99), chance.uniform(-99, 99)), chance.choice((0, 90)) + chance.gauss(0, 5))
