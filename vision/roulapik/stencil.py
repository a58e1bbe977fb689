"""A second opinion on a token's picture: its very pixels, against those of the tapped sample."""

import cv2
import numpy as np

from vision.circles import Array, cut_out

REACH, SLACK = 6, 2  # in tenths of a token's radius: the middle leaves out the table, and the neighbours
TURNS = np.exp(2j * np.pi * np.arange(24) / 24)
BOLD = 0.16  # a spread of lightness; a leaf's fine veins are lost in glare, so to miss them proves nothing


class Stencil:
    def __init__(self, tones: Array, at: complex, radius: float) -> None:
        self._step = radius / 10
        self._turned = [cut_out(tones, at, self._step * turn, self._step * turn * 1j, REACH) for turn in TURNS]
        self.is_bold = bool(self._turned[0][..., 0].std() >= BOLD)

    def likeness(self, tones: Array, at: complex) -> float:
        """A correlation, at the best turn."""
        patch = cut_out(tones, at, self._step, self._step * 1j, REACH + SLACK)
        return max(float(cv2.matchTemplate(patch, each, cv2.TM_CCOEFF_NORMED).max()) for each in self._turned)
