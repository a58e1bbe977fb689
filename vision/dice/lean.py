"""Tells a cocked die from one that lies flat, by the sides that it shows to a camera above the table."""

import cmath
import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from vision.dice.networks import Pose, cut, run, standardise
from vision.protocol import Image

FOCAL_LENGTHS = (1.2, 0.45)  # in picture widths: a narrow lens and a wide one
MOST_SLANT = math.radians(20)  # the camera's tilt and the network's error must fit within this


def is_cocked(image: Image, pose: Pose) -> bool:
    return slant(image, pose) > MOST_SLANT


def slant(image: Image, pose: Pose) -> float:
    """The angle between the face and that of a flat die in its place, which leans away from the picture's middle."""
    height, width = image.shape[:2]
    distance, bearing = cmath.polar(complex(pose.x - width / 2, pose.y - height / 2))
    leans = _leans(image, pose) * cmath.rect(1, -bearing)
    least, most = (math.atan(distance / (length * width)) for length in FOCAL_LENGTHS)
    return float(np.abs(leans - leans.real.clip(least, most)).mean())


def _leans(image: Image, pose: Pose) -> NDArray[Any]:
    """Four opinions, a quarter turn apart: where two faces show alike, they differ."""
    crop = cut(image, pose)
    answers = run("lean", standardise(np.stack([np.rot90(crop, turns) for turns in range(4)]))).reshape(4, 2)
    return np.asarray(answers @ (1, 1j) * 1j ** np.arange(4) * cmath.rect(1, pose.angle))
