"""A pinhole camera with barrel distortion, hanging above the table."""

import math
from dataclasses import dataclass, replace
from functools import cached_property

import cv2
import numpy as np
from numpy.typing import ArrayLike

from hardware.simulator.geometry import Array, Point, at_height, spin, tip

GRID_STEP = 8  # pixels between the rays that are traced; the rest are interpolated


@dataclass(frozen=True)
class Lens:
    size: tuple[int, int]  # width and height of the picture
    height: float
    aim: Point = (0, 0)  # the point of the table in the middle of the picture
    turn: float = 0
    tilt: float = 0
    tilt_towards: float = 0
    field_of_view: float = 62
    distortion: float = 0

    @cached_property
    def focal_length(self) -> float:
        return self.size[0] / 2 / math.tan(math.radians(self.field_of_view / 2))

    @cached_property
    def _axes(self) -> Array:
        """Columns: the picture's right, its down, and the direction of view."""
        return np.asarray(spin(self.tilt_towards) @ tip(self.tilt) @ spin(self.turn - self.tilt_towards) * (1, 1, -1))

    @cached_property
    def position(self) -> Array:
        view = self._axes[:, 2]
        return np.asarray(at_height(self.aim, 0) + view * self.height / view[2])

    @cached_property
    def _middle(self) -> Array:
        return np.asarray(np.subtract(self.size, 1) / 2)

    def project(self, points: ArrayLike) -> Array:
        """Points in space to pixels."""
        seen = (np.asarray(points) - self.position) @ self._axes
        flat = seen[..., :2] / seen[..., 2:]
        bent = flat / np.sqrt(1 + self.distortion * (flat * flat).sum(-1, keepdims=True))
        return np.asarray(bent * self.focal_length + self._middle)

    def ground(self, pixels: ArrayLike) -> Array:
        """Pixels to points of the table."""
        bent = (np.asarray(pixels) - self._middle) / self.focal_length
        flat = bent / np.sqrt(1 - self.distortion * (bent * bent).sum(-1, keepdims=True))
        rays = at_height(flat, 1) @ self._axes.T
        return np.asarray(self.position[:2] - rays[..., :2] * self.height / rays[..., 2:])

    def coarse_pixels(self) -> Array:
        """A grid of pixels which `refine` stretches to the whole picture."""
        xs, ys = ((np.arange(-1, side // GRID_STEP + 2) + 0.5) * GRID_STEP - 0.5 for side in self.size)
        return np.stack(np.meshgrid(xs, ys), -1)

    def refine(self, coarse: Array) -> Array:
        fine = cv2.resize(coarse, None, fx=GRID_STEP, fy=GRID_STEP)
        return fine[GRID_STEP : GRID_STEP + self.size[1], GRID_STEP : GRID_STEP + self.size[0]]

    @property
    def pixels_per_mm(self) -> float:
        return self.focal_length / self.height

    def sees(self, points: ArrayLike, margin: float = 0) -> bool:
        """Whether all these points of the table are in the picture, `margin` millimetres from its edges."""
        pixels = self.project(at_height(points, 0))
        return bool((abs(pixels - self._middle) <= self._middle - margin * self.pixels_per_mm).all())

    def raised_to_see(self, points: ArrayLike, margin: float) -> "Lens":
        lens = self
        while not lens.sees(points, margin):
            lens = replace(lens, height=lens.height + 10)
        return lens
