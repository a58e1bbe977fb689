"""Tells the pieces of any set apart, by examples from that set: pawns, blockers and wooden animals alike.

The detector proposes things and says how each looks. This module asks of each: is it one of *these* pieces, and which?
An example is kept as a small picture, so that it outlives the network that first looked at it.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

import cv2
import numpy as np

from vision import colours, templates
from vision.circles import Array
from vision.detection import Detection, Detector, detection_at, likeness, mark
from vision.inference import chance_of
from vision.protocol import Checkpoint, Image, Taught

PITCH_PIXELS = 20  # the room that one piece takes, in the pictures that the detector is shown
EXAMPLE_PIXELS = 48  # the side of an example, which has the piece's foot in its middle
MOST_LEARNED = 8  # of each name; the latest are kept
TAP_REACH_PIXELS = 14  # from a fingertip, or a square's centre, to the foot of the piece that is meant
SQUARE_SPREAD_PIXELS = 4.0  # how far pieces usually stand from the centre
NOTHING = "nothing"  # the name of examples that pass for a piece and are none
GLARE = 0.8  # of the level of white, in every channel
BLOCKER_PAINTS = ("white", "black", "brown")

# The weights of the evidence, in log-odds.
FAINT_ODDS, LEAST_ODDS = -1.5, -6.0  # the detector is never taken to be surer of nothing than the second
UPRIGHT_ODDS = -3.0  # of being toppled, at most, for the pieces that the owner showed
BY_NAME, PER_COLOUR_GAP = 2.5, 8.0  # a piece of just the colour that it is called after, and the fall from there
NAME_BESIDE_EXAMPLES = -3.0  # once there are examples, the name is only a second chance
ANY_COLOUR_GAP = 0.4  # as if a name that says nothing of the colour were this far off
MOST_FOR_SHAPE = 6.0
LOOK_SAY, PIXELS_SAY = 0.4, 3.0
STRANGER = -3.0  # something that is none of the pieces
LEAST_RESEMBLANCE, MOST_RESEMBLANCE = -6.0, 3.0
CLOSE_RESEMBLANCE = 2.0
UNLIKE_EMPTY, UNLIKE_PIECE = 0.25, 0.33  # distances between templates; beyond them, how far makes no difference
RESEMBLANCE_SAY = 0.7  # how far looking like a known piece makes it likelier that there is one


class Piece(NamedTuple):
    foot: complex
    chance: float  # that there is a piece at all
    names: Array  # if so, the chance of each name; what is left over is a stranger
    toppled: float  # a chance too


def cut_example(picture: Image, foot: complex) -> Image:
    return cv2.getRectSubPix(picture, (EXAMPLE_PIXELS, EXAMPLE_PIXELS), (foot.real, foot.imag))


def foot_near(place: complex, found: Iterable[Detection], spread: float = np.inf) -> complex:
    """The place itself if no piece is made out near it. Beyond the `spread`, a faint thing is taken for artwork."""
    near = (each for each in found if abs(each.at - place) < TAP_REACH_PIXELS)
    feet = (each.at for each in near if each.odds - (abs(each.at - place) / spread) ** 2 / 2 > FAINT_ODDS)
    return min(feet, key=lambda foot: abs(foot - place), default=place)


def measured(found: Iterable[Detection], picture: Image) -> list[Detection]:
    """With the paint that the pixels show. The detector's estimate only says which of them are the piece's."""
    return [
        each._replace(paint=colours.paint_at(picture, each.at, each.paint), pixels=templates.cut(picture, each.at))
        for each in found
    ]


class PieceSet:
    """What is known of the pieces with these `names`. `white` is the level of white in the pictures.

    The names are colours, but for that of the `blocker`: a squat piece that belongs to nobody.
    """

    def __init__(self, names: Sequence[str], white: float, blocker: str = "") -> None:
        self.names, self._white, self._blocker = list(names), white, blocker
        self.detector = Detector()
        self._taught: list[list[Detection]] = [[] for _ in names]  # for good
        self._learned: list[list[tuple[Image, Detection]]] = [[] for _ in names]
        self._decoys: list[Detection] = []

    def teach(self, examples: Taught) -> None:
        for name in examples.keys() & {*self.names, NOTHING}:
            self.adopt(name, map(self._describe, examples[name]))

    def adopt(self, name: str, found: Iterable[Detection]) -> None:
        """Takes things that were detected as examples, though not of themselves."""
        (self._decoys if name == NOTHING else self._taught[self.names.index(name)]).extend(found)

    def learn(self, number: int, example: Image) -> None:
        self._learned[number] = [(example, self._describe(example)), *self._learned[number]][:MOST_LEARNED]

    def identify(self, found: Sequence[Detection], empty: Sequence[Image] = ()) -> list[Piece]:
        """They must have been `measured`. `empty` are `templates` of places that hold nothing."""
        if not found:
            return []
        scores, examples = self._by_name(found), []
        for number, (taught, learned) in enumerate(zip(self._taught, self._learned, strict=True)):
            if known := taught + [each for _, each in learned]:
                # The nearest few count, so that neither an odd example nor those in other light decide alone.
                nearest = np.sort(_resemblances(found, known), axis=1)[:, -1 - len(known) // 4 :].mean(axis=1)
                by_example = np.logaddexp(nearest, scores[:, number] + NAME_BESIDE_EXAMPLES)
                scores[:, number] = np.where(np.isfinite(nearest), by_example, scores[:, number])
                examples += [each.pixels for each in known]
        resemblance = np.logaddexp.reduce(scores, axis=1)
        if self._blocker in self.names:  # shape tells a white pawn from a white blocker, and says no more than that
            shapes = np.clip([each.blocker_shape for each in found], -MOST_FOR_SHAPE, MOST_FOR_SHAPE)
            scores += shapes[:, None] * np.where(np.array(self.names) == self._blocker, 0.5, -0.5)
        names = np.exp(scores - np.logaddexp.reduce(scores, axis=1, keepdims=True))
        names[self._in_glare(found)] = 1 / len(self.names)
        names *= chance_of(resemblance - STRANGER)[:, None]
        odds, toppled = np.array([(each.odds, each.toppled) for each in found]).T
        odds = odds.clip(LEAST_ODDS) + RESEMBLANCE_SAY * resemblance.clip(LEAST_RESEMBLANCE, MOST_RESEMBLANCE)
        if empty := [*empty, *(each.pixels for each in self._decoys)]:
            to_empty, to_pieces = np.split(_distances(found, [*empty, *examples]), [len(empty)], axis=1)
            nearer = to_empty.min(axis=1, initial=UNLIKE_EMPTY) / to_pieces.min(axis=1, initial=UNLIKE_PIECE)
            odds += PIXELS_SAY * np.log(nearer)
        chances = chance_of(odds)
        # Some sets' pieces are flat, and so always look toppled.
        usual = [np.median([each.toppled for each in own] or UPRIGHT_ODDS) for own in self._taught]
        toppled = chance_of(toppled - names @ (np.array(usual) - UPRIGHT_ODDS).clip(0))
        return list(map(Piece, (each.at for each in found), chances.tolist(), names, toppled.tolist()))

    def like_taught(self, found: Sequence[Detection]) -> Array:
        """Things × names: the chance that each is closely like a taught example, and of no other name."""
        odds = [_resemblances(found, own).max(axis=1) if own else np.full(len(found), -np.inf) for own in self._taught]
        weights = np.exp(np.transpose(odds) - CLOSE_RESEMBLANCE)
        return np.asarray(weights / (1 + weights.sum(axis=1, keepdims=True)))

    def learned(self) -> dict[str, list[Image]]:
        return {name: [example for example, _ in own] for name, own in zip(self.names, self._learned, strict=True)}

    def checkpoint(self) -> Checkpoint:
        examples = [example for own in self._learned for example, _ in own]
        return {
            "examples": np.array(examples, np.uint8).reshape(-1, EXAMPLE_PIXELS, EXAMPLE_PIXELS, 3),
            "example_names": np.repeat(np.arange(len(self.names)), [len(own) for own in self._learned]),
        }

    def restore(self, checkpoint: Checkpoint) -> None:
        self._learned = [[] for _ in self.names]
        for number, example in zip(checkpoint.get("example_names", ()), checkpoint.get("examples", ()), strict=True):
            self._learned[number].append((example, self._describe(example)))

    def _describe(self, example: Image) -> Detection:
        """The detector is told that a piece stands there, so that it describes even one that it would overlook."""
        marks, foot = np.zeros(example.shape[:2], np.float32), (EXAMPLE_PIXELS - 1) / 2 * (1 + 1j)
        mark(marks, foot)
        return measured([detection_at(self.detector.answer(example, example, marks), foot)], example)[0]

    def _in_glare(self, found: Sequence[Detection]) -> Array:
        """Which look white, though no piece of this set does. Any glossy one may, where it mirrors the lamp."""
        palest = max(max((each.paint.min() for each in own), default=self._white) for own in self._taught)
        return np.array([each.paint.min() > max(GLARE * self._white, palest / GLARE) for each in found])

    def _by_name(self, found: Sequence[Detection]) -> Array:
        """Things × names: how well each suits what it would be called, under the lamp that suits them all best."""
        weights = chance_of(np.array([each.odds for each in found]))
        lamps = colours.distances(np.array([each.paint for each in found]), self._white)
        gaps = min(map(self._colour_gaps, lamps), key=lambda each: float(each.min(axis=1) @ weights))
        return np.asarray(BY_NAME - PER_COLOUR_GAP * gaps)

    def _colour_gaps(self, gaps: Mapping[str, Array]) -> Array:
        anything = np.full_like(gaps["white"], ANY_COLOUR_GAP)
        usual = {self._blocker: np.min([anything, *(gaps[paint] + 0.1 for paint in BLOCKER_PAINTS)], axis=0)}
        return np.column_stack([{**gaps, **usual}.get(name.lower(), anything) for name in self.names])


def _resemblances(found: Sequence[Detection], known: Sequence[Detection]) -> Array:
    """Found × known: the log-odds that the two are of one kind. Nothing is an example of itself."""
    looks, others = (np.array([each.look for each in some]) for some in (found, known))
    by_paint = colours.same_paint(*(np.array([each.paint for each in some]) for some in (found, known)))
    itself = np.array([[each is other for other in known] for each in found])
    return np.where(itself, -np.inf, by_paint + LOOK_SAY * likeness(looks[:, None], others))


def _distances(found: Sequence[Detection], examples: list[Image]) -> Array:
    """Found × examples, between their pixels. Nothing is an example of itself."""
    patches = [each.pixels for each in found]
    itself = np.array([[patch is example for example in examples] for patch in patches])
    return np.where(itself, np.inf, templates.distances(patches, examples))
