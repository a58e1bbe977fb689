"""Says what stands on each square, from the straightened patches and all that has been learned of this set."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from vision.barricade import network
from vision.barricade.looks import NOTHING, Looks, has_changed, typical
from vision.barricade.network import COVERED, EMPTY, OUTLINE_SIZE, PAWN, Network
from vision.barricade.palette import STRANGER, Palette, colours_within
from vision.barricade.patches import Array, Patches, logarithm
from vision.protocol import VisionError

BARRICADE_NUMBER = 0  # in the list of names; the players follow
UNCHANGED_CONFIDENCE = 0.99
# The network has only seen drawings. Its odds are flattened, and its word on shape cannot outvote a clear colour.
CAUTION = 1.5
MOST_FOR_SHAPE = 4.0
NEIGHBOURS = 12  # the squares over which the light is taken to be the same


@dataclass(frozen=True)
class Findings:
    """Each has one entry for each square."""

    patches: Patches
    change: Array
    changed: Array  # only these were judged afresh
    pieces: Array  # the number of a name, or NOTHING
    confidence: Array
    covered: Array
    muddled: Array  # there is a piece, but two colours suit it
    outlines: Array
    colours: Array


class Squares:
    def __init__(self, patches: Patches, held: Array, plan: Array, names: Sequence[str], white: float) -> None:
        """Learns from a picture in which the squares hold these pieces."""
        self.network = Network()
        self.looks, self.palette = Looks.first(patches, held), Palette(names, white)
        self._first = logarithm(patches)[:, 1::3, 1::3].copy()
        self._nearby = np.abs(plan[:, None] - plan).argsort(axis=1, kind="stable")[:, :NEIGHBOURS]
        usual = np.repeat(typical(patches[held == NOTHING])[None], len(patches), axis=0)
        odds, outlines = self.network.judge(patches, usual, usual)
        kinds = odds.argmax(axis=1)
        standing = np.isin(kinds, (PAWN, network.BARRICADE))
        _check_position(held != NOTHING, standing, kinds == EMPTY)
        for square in np.flatnonzero(standing & (held != NOTHING)):
            self.palette.learn(held[square], colours_within(patches[[square]], outlines[[square]])[0])
        # One odd square is artwork, such as the goal; several together are a hand that got into the photo.
        under_hand = (kinds == COVERED) & ((kinds == COVERED)[self._nearby].sum(axis=1) >= 3)
        self.looks.before[under_hand] = self.looks.empty[under_hand] = usual[under_hand]

    def judge(self, patches: Patches, visible: Array) -> Findings:
        count, looks = len(patches), self.looks
        change = looks.change(patches)
        changed = has_changed(change) & visible
        found = Findings(
            patches,
            change,
            changed,
            pieces=looks.held.copy(),
            confidence=np.full(count, UNCHANGED_CONFIDENCE),
            covered=np.zeros(count, bool),
            muddled=np.zeros(count, bool),
            outlines=np.zeros((count, OUTLINE_SIZE, OUTLINE_SIZE), np.float32),
            colours=np.zeros((count, 3)),
        )
        if changed.any():
            odds, found.outlines[changed] = self.network.judge(
                patches[changed], looks.before[changed], looks.empty[changed]
            )
            found.covered[changed] = odds.argmax(axis=1) == COVERED
            light = self._light(patches, changed, visible & ~found.covered)
            found.colours[changed] = colours_within(patches[changed], found.outlines[changed]) / light
            self._name(found, odds / CAUTION)
        return found

    def learn(self, found: Findings, held: Array, visible: Array) -> None:
        """Takes `held` as the truth about the visible squares, whatever was found there."""
        for square in np.flatnonzero(visible & found.changed & (held != NOTHING) & (found.pieces != NOTHING)):
            self.palette.learn(held[square], found.colours[square])
        self.looks.learn(found.patches, held, visible)

    def _light(self, patches: Patches, wanted: Array, clear: Array) -> Array:
        """How much brighter each channel is than in the setup photo, round the wanted squares."""
        difference = (logarithm(patches)[:, 1::3, 1::3] - self._first).reshape(len(patches), -1, 3)
        gains = np.median(difference, axis=1)
        gains[~clear] = np.median(gains[clear], axis=0) if clear.any() else 0
        return np.asarray(np.exp(np.median(gains[self._nearby[wanted]], axis=1)))

    def _name(self, found: Findings, odds: Array) -> None:
        changed, kinds = found.changed, _chances(odds)
        shape = np.clip(odds[:, network.BARRICADE] - odds[:, PAWN], -MOST_FOR_SHAPE, MOST_FOR_SHAPE)
        scores = self.palette.scores(found.colours[changed])
        scores[:, BARRICADE_NUMBER] += np.minimum(shape, 0)
        scores[:, BARRICADE_NUMBER + 1 :] -= np.maximum(shape, 0)[:, None]
        names = _chances(np.column_stack([scores, np.full(len(scores), STRANGER)]))[:, :-1]
        standing = kinds[:, PAWN] + kinds[:, network.BARRICADE]
        occupied = standing > kinds[:, EMPTY]
        found.pieces[changed] = np.where(occupied, names.argmax(axis=1), NOTHING)
        found.confidence[changed] = np.where(occupied, standing * names.max(axis=1), kinds[:, EMPTY])
        found.muddled[changed] = (standing > 0.9) & (np.sort(names, axis=1)[:, -2] > 0.25)


def _chances(scores: Array) -> Array:
    return np.asarray(np.exp(scores - np.logaddexp.reduce(scores, axis=1, keepdims=True)))


def _check_position(stated: Array, standing: Array, bare: Array) -> None:
    if bare[~stated].mean() < 0.5:
        raise VisionError("the photo does not show a Barricade board where the taps say it is")
    if standing[stated].sum() < 0.5 * stated.sum():
        raise VisionError(
            f"the photo does not show the position that the setup describes: "
            f"only {standing[stated].sum()} of its {stated.sum()} pieces stand on their squares"
        )
