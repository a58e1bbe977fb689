"""Keeps track of the board, spending effort only as the cheaper ways fail."""

from collections.abc import Mapping, Sequence
from contextlib import suppress

import numpy as np

from vision.barricade.alignment import Aligner, Fit
from vision.barricade.locate import locate
from vision.barricade.placement import Placement
from vision.protocol import Image, Point, VisionError

# Shares of the squares that look as in the setup photo. Late in a game, pieces alone spoil a third.
UNDISTURBED = 0.9  # of the share at the last accepted turn
CONVINCING = 0.6
FOUND = 0.25
BETTER = 0.04
LOCATE_EVERY = 4  # failures; finding the board from scratch takes a second


class Follower:
    def __init__(
        self, photo: Image, placement: Placement, grid: Mapping[str, Point], links: Sequence[Sequence[str]]
    ) -> None:
        self.placement = placement
        self.usual_share = 1.0
        self.failures = 0
        self._aligner, self._grid, self._links = Aligner(photo, placement), grid, links

    def follow(self, image: Image, *, still: bool) -> Fit | None:
        """None if the board is not in the picture. While something moves, only the cheap ways are tried."""
        fit = self._aligner.refine(image, self.placement)
        # A board that has slid by whole squares still matches along its rows, so a fair fit is not enough.
        if fit.share < UNDISTURBED * self.usual_share:
            fit = self._better(fit, image, self._aligner.search(image, self.placement, far=False))
        # One that is turned half round matches along most of them.
        has_jumped = np.abs(fit.placement.centres - self.placement.centres).mean() > 0.5 * self.placement.pitch
        if still and fit.share < (UNDISTURBED if has_jumped else CONVINCING) * self.usual_share:
            fit = self._better(fit, image, self._aligner.search(image, self.placement, far=True))
        if still and fit.share < CONVINCING * self.usual_share:
            if self.failures % LOCATE_EVERY == 0:
                fit = self._better(fit, image, self._located(image))
            self.failures += 1
        if fit.share >= CONVINCING * self.usual_share:
            self.failures = 0
        if fit.share < FOUND:
            return None
        self.placement = fit.placement
        return fit

    def _better(self, fit: Fit, image: Image, guess: Placement | None) -> Fit:
        other = self._aligner.refine(image, guess) if guess else fit
        return other if other.share > fit.share + BETTER else fit

    def _located(self, image: Image) -> Placement | None:
        with suppress(VisionError):
            centres = locate(image, self._grid, self._links)
            return Placement(self.placement.plan, np.array([complex(*centres[name]) for name in self._grid]))
        return None
