"""Solid things, as flat facets."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from hardware.simulator.colours import Colour
from hardware.simulator.geometry import Array, Point, at_height, oval, unit
from hardware.simulator.sheets import Figure


@dataclass(frozen=True, eq=False)
class Facets:
    corners: Array  # facets × corners × 3
    normals: Array
    colours: Array

    def moved(self, turn: Array, shift: Array | tuple[float, float, float] = (0, 0, 0)) -> "Facets":
        return replace(self, corners=self.corners @ turn.T + shift, normals=self.normals @ turn.T)


@dataclass(frozen=True, eq=False)
class Solid:
    """The first layer is the body; later ones are painted over it wherever they face the camera."""

    layers: Sequence[Facets]
    gloss: float = 0.1
    waist: float | None = None  # the height that divides it into two convex parts, if it is not one


@dataclass(frozen=True)
class Thing:
    """A solid, somewhere. Its lowest point is `lift` above the table."""

    solid: Solid
    at: Point
    turn: float = 0
    tip: float = 0
    lift: float = 0


def skin(grid: Array, colour: Colour) -> Facets:
    """The facets between neighbours in a grid of points."""
    corners = np.stack([grid[:-1, :-1], grid[:-1, 1:], grid[1:, 1:], grid[1:, :-1]], 2).reshape(-1, 4, 3)
    normals = unit(np.cross(corners[:, 2] - corners[:, 0], corners[:, 3] - corners[:, 1]))
    return Facets(corners, normals, np.tile(colour, (len(corners), 1)))


def joined(parts: Sequence[Facets]) -> Facets:
    return Facets(*(np.concatenate([getattr(part, name) for part in parts]) for name in Facets.__annotations__))


def turned(profile: Sequence[Point], colour: Colour, sides: int = 22) -> Facets:
    """What a lathe makes of (radius, height) pairs, from the foot up."""
    circle = oval((0, 0), 1, corners=sides)[[*range(sides), 0]]
    return skin(np.array([at_height(circle * radius, z) for radius, z in profile]), colour)


def arc(radius: float, height: float, start: float = -90, steps: int = 12) -> list[Point]:
    """The profile of a ball whose middle is at `height`, from latitude `start` to its top."""
    return [(radius * np.cos(a), height + radius * np.sin(a)) for a in np.radians(np.linspace(start, 90, steps))]


def decal(figure: Figure, z: float, facing: int = 1) -> list[Facets]:
    normal = np.array([[0, 0, facing]])
    return [Facets(at_height(outline, z)[None], normal, np.array([colour])) for outline, colour in figure]


def cut_out(figure: Figure, thickness: float, edge: Colour) -> list[Facets]:
    """A figure sawn from a plank, and painted on both sides."""
    outline = figure[0][0]
    following = np.roll(outline, -1, 0)
    if (outline[:, 0] * following[:, 1] - outline[:, 1] * following[:, 0]).sum() < 0:
        outline = outline[::-1]
    loop = np.concatenate([outline, outline[:1]])
    rim = skin(np.array([at_height(loop, 0), at_height(loop, thickness)]), edge)
    return [rim, *decal(figure, thickness), *decal(figure, 0, -1)]


def scaled(figure: Figure, radius: float) -> Figure:
    return [(outline * radius, colour) for outline, colour in figure]
