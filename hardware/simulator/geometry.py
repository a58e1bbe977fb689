"""Points, outlines and turns."""

import math
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Array = NDArray[Any]
Point = tuple[float, float]


def heading(degrees: float) -> Array:
    return np.array([math.cos(math.radians(degrees)), math.sin(math.radians(degrees))])


def spin(degrees: float) -> Array:
    """The matrix that turns about the vertical; its upper left corner does so in the plane."""
    cos, sin = heading(degrees)
    return np.array([[cos, -sin, 0], [sin, cos, 0], [0, 0, 1]])


def tip(degrees: float) -> Array:
    """The matrix that turns about the x axis."""
    cos, sin = heading(degrees)
    return np.array([[1, 0, 0], [0, cos, -sin], [0, sin, cos]])


def unit(vectors: Array) -> Array:
    return np.asarray(vectors / (np.sqrt((vectors * vectors).sum(-1, keepdims=True)) + 1e-9))


def as_point(value: ArrayLike) -> Point:
    x, y = np.asarray(value)[:2]
    return float(x), float(y)


def oval(at: ArrayLike, width: float, height: float | None = None, turn: float = 0, corners: int = 28) -> Array:
    """`width` and `height` are radii."""
    angles = np.linspace(0, 2 * np.pi, corners, endpoint=False)
    outline = np.stack([width * np.cos(angles), (height or width) * np.sin(angles)], 1)
    return np.asarray(outline @ spin(turn)[:2, :2].T + np.asarray(at))


def box(width: float, height: float, at: ArrayLike = (0, 0)) -> Array:
    return np.asarray(np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]]) * (width / 2, height / 2) + np.asarray(at))


def at_height(points: ArrayLike, z: float) -> Array:
    flat = np.asarray(points, float)
    return np.concatenate([flat, np.full((*flat.shape[:-1], 1), z)], -1)
