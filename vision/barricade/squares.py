"""Says what stands on each square, from the straightened patches and all that has been learned of this set."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from vision.barricade import network
from vision.barricade.looks import NOTHING, Looks, least_change, typical
from vision.barricade.network import COVERED, EMPTY, OUTLINE_SIZE, PAWN, Network
from vision.barricade.palette import STRANGER, Palette, colours_within
from vision.barricade.patches import Array, Patches, blank, logarithm, sparse
from vision.barricade.second_opinion import is_shadow, resemblance
from vision.protocol import VisionError

BARRICADE_NUMBER = 0  # in the list of names; the players follow
UNCHANGED_CONFIDENCE = 0.99
NEIGHBOURS = 12  # the squares over which the light is taken to be the same

# These weigh the evidence, in logarithms of odds.
CAUTION = 1.25  # the network has only seen drawings, so its odds are divided by this
MOST_FOR_SHAPE = 4.0  # shape tells a white pawn from a white barricade, but cannot outvote a clear colour
FAIR_COLOUR = -3.0  # a colour that scores lower speaks against there being a piece at all
MOST_AGAINST_COLOUR = 3.0
HARDLY_CHANGED = 3.0  # for what the square held, when it has only just changed
SECOND_OPINION = 3.5
BEYOND_DOUBT = 0.98  # a chance; the network needs no second opinion
CLEARLY_NEARER = 0.2
CLEARLY_EMPTIER = 0.35  # a pawn of a colour that is not yet on the board may be this unlike the pieces that are
OUTVOTED = 0.7  # the confidence that an accepted barricade is not there, when only the count says so
HINT_OF_BARRICADE = 0.15  # a chance
PLAIN_BARRICADE = 0.98  # from this chance on it is one, even if the box had fewer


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
    def __init__(self, looks: Looks, plan: Array, names: Sequence[str], white: float) -> None:
        """Learns from the first looks, which are those of the setup photo."""
        patches, held = looks.before, looks.held
        self._network = Network()
        self.looks, self.palette = looks, Palette(names, white)
        self._barricades = int((held == BARRICADE_NUMBER).sum())
        self._first = logarithm(sparse(patches))
        self._nearby = np.abs(plan[:, None] - plan).argsort(axis=1, kind="stable")[:, :NEIGHBOURS]
        usual = np.repeat(typical(patches[held == NOTHING])[None], len(patches), axis=0)
        odds, outlines = self._network.judge(patches, blank(patches), usual)
        kinds = odds.argmax(axis=1)
        standing = np.isin(kinds, (PAWN, network.BARRICADE))
        _check_position(held != NOTHING, standing, kinds == EMPTY)
        for square in np.flatnonzero(standing & (held != NOTHING)):
            self.palette.learn(held[square], colours_within(patches[[square]], outlines[[square]])[0])
        # One odd square is artwork, such as the goal; several together are a hand that got into the photo.
        under_hand = (kinds == COVERED) & ((kinds == COVERED)[self._nearby].sum(axis=1) >= 3)
        self.looks.before[under_hand] = self.looks.empty[under_hand] = usual[under_hand]

    def judge(self, patches: Patches, visible: Array) -> Findings:
        looks = self.looks
        change = looks.change(patches)
        threshold = least_change(change)
        changed = (change > threshold) & visible
        inertia = HARDLY_CHANGED * np.clip(2 - change / threshold, 0, 1)
        found = self._examine(patches, visible, change, changed, looks.before, inertia)
        if self._surplus(found, visible) > 0:
            # One of those accepted earlier may never have been there.
            suspects = visible & ~changed & ~looks.borrowed & (looks.held == BARRICADE_NUMBER)
            before = np.where(suspects[:, None, None, None], looks.empty, looks.before)
            found = self._examine(patches, visible, change, changed | suspects, before, inertia * ~suspects)
        return found

    def learn(self, found: Findings, held: Array, visible: Array) -> None:
        """Takes `held` as the truth about the visible squares, whatever was found there."""
        for square in np.flatnonzero(visible & found.changed & (held != NOTHING) & (found.pieces != NOTHING)):
            self.palette.learn(held[square], found.colours[square])
        self.looks.learn(found.patches, held, visible)

    def _examine(
        self, patches: Patches, visible: Array, change: Array, changed: Array, before: Patches, inertia: Array
    ) -> Findings:
        count = len(patches)
        found = Findings(
            patches,
            change,
            changed,
            pieces=self.looks.held.copy(),
            confidence=np.full(count, UNCHANGED_CONFIDENCE),
            covered=np.zeros(count, bool),
            muddled=np.zeros(count, bool),
            outlines=np.zeros((count, OUTLINE_SIZE, OUTLINE_SIZE), np.float32),
            colours=np.zeros((count, 3)),
        )
        if changed.any():
            odds, outlines = self._network.deliberate(patches[changed], before[changed], self.looks.empty[changed])
            light = self._light(patches, changed, np.setdiff1d(np.flatnonzero(visible), _covered(changed, odds)))
            found.outlines[changed] = outlines
            found.colours[changed] = colours_within(patches[changed], outlines) / light
            answers = self._weigh(found, odds / CAUTION + self._second_opinions(found, odds), inertia[changed])
            _conclude(found, answers)
            if (surplus := self._surplus(found, visible)) > 0:
                seen_as_held = (found.pieces == BARRICADE_NUMBER) & (self.looks.held == BARRICADE_NUMBER)
                _conclude(found, _without_faint_barricades(answers, found.pieces[changed], surplus))
                found.confidence[seen_as_held & (found.pieces != BARRICADE_NUMBER)] = OUTVOTED
            elif surplus + self._out_of_sight(found, visible) < 0:
                self._find_barricade(found, np.exp(answers[:, BARRICADE_NUMBER]))
        return found

    def _out_of_sight(self, found: Findings, visible: Array) -> int:
        return int(((~visible | found.covered) & (self.looks.held == BARRICADE_NUMBER)).sum())

    def _find_barricade(self, found: Findings, chances: Array) -> None:
        """One is missing. It is in a hand, or else on the square that looks a little like it."""
        squares = np.flatnonzero(found.changed)
        chances = chances * ((found.pieces == NOTHING) & (self.looks.held == NOTHING) & ~found.covered)[squares]
        if chances.max() > HINT_OF_BARRICADE:
            square = squares[chances.argmax()]
            found.pieces[square], found.confidence[square] = BARRICADE_NUMBER, chances.max()

    def _second_opinions(self, found: Findings, odds: Array) -> Array:
        looks, extra = self.looks, np.zeros_like(odds)
        pieces, barricades = looks.before[looks.held != NOTHING], looks.before[looks.held == BARRICADE_NUMBER]
        for row, square in enumerate(np.flatnonzero(found.changed)):
            if np.exp(odds[row].max()) >= BEYOND_DOUBT or odds[row].argmax() == COVERED:
                continue
            # Its own empty look may have been learned with another shadow on it.
            patch, empties = found.patches[square], looks.empty[self._nearby[square]]
            emptier = np.clip(-resemblance(patch, pieces, empties) / CLEARLY_EMPTIER - 1, 0, 2) if len(pieces) else 0
            if emptier := max(emptier, is_shadow(patch, empties)):
                extra[row, EMPTY] = SECOND_OPINION * emptier
            elif len(barricades) and looks.held[square] == NOTHING:
                nearer = resemblance(patch, barricades, empties)
                extra[row, network.BARRICADE] = SECOND_OPINION * np.clip(nearer / CLEARLY_NEARER, 0, 1)
        return extra

    def _surplus(self, found: Findings, visible: Array) -> int:
        """How many more barricades are seen than the set has."""
        return int((visible & ~found.covered & (found.pieces == BARRICADE_NUMBER)).sum()) - self._barricades

    def _light(self, patches: Patches, wanted: Array, clear: Array) -> Array:
        """How much brighter each channel is than in the setup photo, round the wanted squares."""
        measured = np.median(logarithm(sparse(patches)) - self._first, axis=1)
        gains = np.tile(np.median(measured[clear], axis=0) if len(clear) else np.zeros(3), (len(patches), 1))
        gains[clear] = measured[clear]
        return np.asarray(np.exp(np.median(gains[self._nearby[wanted]], axis=1)))

    def _weigh(self, found: Findings, odds: Array, inertia: Array) -> Array:
        """Joins the network's odds, the colours and what each square held into odds for each answer."""
        changed = found.changed
        shape = np.clip(odds[:, network.BARRICADE] - odds[:, PAWN], -MOST_FOR_SHAPE, MOST_FOR_SHAPE)
        scores = self.palette.scores(found.colours[changed])
        odd_colour = np.clip(scores.max(axis=1) - FAIR_COLOUR, -MOST_AGAINST_COLOUR, 0)
        scores[:, BARRICADE_NUMBER] += np.minimum(shape, 0)
        scores[:, BARRICADE_NUMBER + 1 :] -= np.maximum(shape, 0)[:, None]
        names = _normalised(np.column_stack([scores, np.full(len(scores), STRANGER)]))
        standing = np.logaddexp(odds[:, PAWN], odds[:, network.BARRICADE]) + odd_colour
        # The columns: each name, a piece of none of them, covered, and last (so that NOTHING indexes it) empty.
        answers = np.column_stack([names + standing[:, None], odds[:, COVERED], odds[:, EMPTY]])
        answers[np.arange(len(answers)), self.looks.held[changed]] += inertia
        return _normalised(answers)


def _conclude(found: Findings, answers: Array) -> None:
    changed, chances = found.changed, np.exp(answers)
    pieces, covered, empty = chances[:, :-3], chances[:, -2], chances[:, -1]
    occupied = chances[:, :-2].sum(axis=1) > empty
    found.covered[changed] = covered > 0.5
    found.pieces[changed] = np.where(occupied, pieces.argmax(axis=1), NOTHING)
    found.confidence[changed] = np.where(occupied, pieces.max(axis=1), empty)
    found.muddled[changed] = np.sort(pieces, axis=1)[:, -2] > 0.25


def _without_faint_barricades(answers: Array, pieces: Array, count: int) -> Array:
    chances = np.where(pieces == BARRICADE_NUMBER, np.exp(answers[:, BARRICADE_NUMBER]), 1)
    faintest = chances.argsort(kind="stable")[:count]
    gone, answers = faintest[chances[faintest] < PLAIN_BARRICADE], answers.copy()
    answers[gone, NOTHING] = np.logaddexp(answers[gone, NOTHING], answers[gone, BARRICADE_NUMBER])
    answers[gone, BARRICADE_NUMBER] = -np.inf
    return answers


def _covered(changed: Array, odds: Array) -> Array:
    return np.asarray(np.flatnonzero(changed)[odds.argmax(axis=1) == COVERED])


def _normalised(scores: Array) -> Array:
    return np.asarray(scores - np.logaddexp.reduce(scores, axis=1, keepdims=True))


def _check_position(stated: Array, standing: Array, bare: Array) -> None:
    if bare[~stated].mean() < 0.5:
        raise VisionError("the photo does not show the squares of a Barricade board")
    if standing[stated].sum() < 0.5 * stated.sum():
        raise VisionError(
            "the photo does not show the position that the setup describes: "
            f"only {standing[stated].sum()} of its {stated.sum()} pieces stand on their squares"
        )
