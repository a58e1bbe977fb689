"""One lamp or window, and the light that comes from all around."""

from dataclasses import dataclass
from random import Random

import numpy as np

from hardware.simulator.colours import Colour
from hardware.simulator.geometry import Array, Point, heading, unit

# Ranges of: elevation, blur of shadows in mm, share of the light that is direct, level, warmth.
LIGHTINGS = {
    "daylight": ((32, 55), (2.0, 4.0), (0.25, 0.4), (0.88, 1.02), (-0.06, 0.03)),
    "ceiling": ((68, 86), (0.8, 2.0), (0.25, 0.45), (0.85, 1.0), (0.0, 0.1)),
    "lamp": ((33, 55), (0.3, 0.8), (0.45, 0.62), (0.8, 1.0), (0.1, 0.26)),
    "dim": ((40, 70), (0.8, 2.5), (0.3, 0.5), (0.42, 0.58), (0.2, 0.36)),
}


@dataclass(frozen=True)
class Light:
    position: tuple[float, float, float]
    softness: float
    direct: float
    level: float
    tint: Colour
    glare: float = 0  # the share of white that the lamp's reflection lays over printed card
    glare_at: Point = (0, 0)

    @classmethod
    def of_kind(cls, kind: str, chance: Random, glare: float = 0) -> "Light":
        elevation, softness, direct, level, warmth = (chance.uniform(*span) for span in LIGHTINGS[kind])
        out, up = heading(elevation) * chance.uniform(1000, 1600)
        x, y = heading(chance.uniform(0, 360)) * out
        glare_at = chance.uniform(-110, 110), chance.uniform(-130, 60)
        return cls((x, y, up), softness, direct, level, (1 - 1.3 * warmth, 1 - 0.5 * warmth, 1), glare, glare_at)

    def falling_on(self, points: Array) -> Array:
        """The gain of each channel at points of the table: brighter towards the lamp."""
        x, y, z = self.position
        nearness = (x * x + y * y + z * z) / (((points - (x, y)) ** 2).sum(-1, keepdims=True) + z * z)
        return np.asarray(self.level * np.array(self.tint) * nearness**self.direct)

    def glare_on(self, points: Array) -> Array:
        return np.asarray(self.glare * np.exp(-((points - self.glare_at) ** 2).sum(-1, keepdims=True) / 55**2 / 2))

    def shade(self, colours: Array, normals: Array, at: Array, to_eye: Array, gloss: float) -> Array:
        """Facets near `at`, relative to the table there: one that faces up keeps its colour."""
        to_lamp = unit(np.array(self.position) - at)
        direct = np.minimum(np.maximum(normals @ to_lamp, 0) / to_lamp[2], 1.35)
        matt = (1 - self.direct) * (0.74 + 0.26 * normals[:, 2]) + self.direct * direct
        highlight = gloss * 255 * np.maximum(normals @ unit(to_lamp + to_eye), 0) ** 40
        return np.asarray(colours * matt[:, None] + highlight[:, None] * (1 - colours / 255))

    def shadow_of(self, points: Array) -> Array:
        lamp = np.array(self.position)
        return np.asarray(lamp + (points - lamp) * lamp[2] / (lamp[2] - points[..., 2:]))
