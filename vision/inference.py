"""What all the small networks have in common."""

from pathlib import Path
from typing import Any

import cv2
import numpy as np

from vision.circles import Array


def load_network(weights: Path) -> cv2.dnn.Net:
    return cv2.dnn.readNetFromONNX(np.frombuffer(weights.read_bytes(), np.uint8))


def chance_of(odds: Array | float) -> Array:
    """From logarithms of odds, by a formula that cannot overflow."""
    return np.asarray(0.5 + 0.5 * np.tanh(odds / 2))


def odds_scaled(chance: Any, factor: Any) -> Any:
    """The chance once its odds have been multiplied by the factor."""
    kept = chance * factor
    return kept / (kept + 1 - chance)
