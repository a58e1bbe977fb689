"""Reads a Barricade table: follows the board, judges the squares that changed, and leaves out the hidden ones."""

from collections.abc import Mapping, Sequence
from itertools import compress
from typing import NamedTuple

import cv2
import numpy as np

from vision import quality
from vision.barricade import classifier, drawing, squares, survey
from vision.barricade.alignment import Fit
from vision.barricade.canvas import Canvas, spacing
from vision.barricade.following import CONVINCING, Follower
from vision.barricade.placement import Placement, homography_between
from vision.barricade.reading import BARRICADE, SURE, BoardReading, Seen, Toppled
from vision.barricade.reference import Reference
from vision.barricade.squares import EMPTY, STRANGER, Findings
from vision.circles import Array, pairs
from vision.detection import CELL_PIXELS, boxes, detections
from vision.dice.tracker import DieTracker
from vision.pieces import PITCH_PIXELS, SQUARE_SPREAD_PIXELS, PieceSet, cut_example, foot_near
from vision.protocol import Checkpoint, Image, Point, Taught, VisionError

LARGE = 3  # squares; the die covers fewer
FRINGE = 1.5  # pitches
BURNT = 250
BLINDING = (quality.TOO_DARK, quality.TOO_BRIGHT, quality.OUT_OF_FOCUS)

# Log-odds for what a square held when the board was last accepted.
UNCHANGED = 7.0
HARDLY_CHANGED = 3.0  # which falls to nothing at twice the least change


class Board(NamedTuple):
    squares: Mapping[str, Point]  # column and row, the rows counting up
    links: Sequence[Sequence[str]]
    names: Sequence[str]  # of the pieces in play


class View(NamedTuple):
    """The latest picture in which the board was found, and what was made of it."""

    image: Image
    fit: Fit
    canvas: Image
    centres: Array  # on the canvas
    changed: Array  # only these squares were judged afresh
    found: Findings
    covered: Array
    hidden: Array


class BoardReader:
    """Learns the set from a photo in which the squares are at `centres` and hold these (name, site) `pieces`.

    That is the owner's word, so it is never refused: where the detector sees otherwise, it is the detector that learns.
    """

    def __init__(
        self,
        photo: Image,
        board: Board,
        centres: Mapping[str, Point],
        pieces: Sequence[tuple[str, str]],
        taught: Taught,
    ) -> None:
        self.trouble: str | None = None
        self._sites, self._names = list(board.squares), list(board.names)
        self._first = placement = Placement(_plan(board), np.array([complex(*centres[site]) for site in self._sites]))
        if not placement.in_view(photo).all():
            raise VisionError("part of the board lies outside the photo")
        self._distances = np.abs(placement.plan[:, None] - placement.plan)
        self._follower = Follower(photo, placement, board.squares, board.links)
        self._canvas = Canvas(placement.centres, spacing(placement.centres))
        self._pieces = PieceSet(self._names, survey.white_level(photo, centres), BARRICADE)
        self._pieces.teach(taught)
        self._classifier = classifier.Classifier()
        self._reference = self._study(self._canvas.cut(photo), self._numbers(pieces))
        self._die, self._width = DieTracker(placement.pitch, photo), photo.shape[1]
        self._covered = np.zeros(len(self._sites), bool)  # at the reading before
        self._view: View | None = None
        self._reading = BoardReading({})

    @property
    def area(self) -> Sequence[Point]:
        return self._follower.placement.area

    def die_place(self) -> tuple[complex, float] | None:
        """Its middle and its width in the latest reading, in widths of the picture."""
        die = self._reading.die
        return (complex(*die.at) / self._width, die.width / self._width) if die else None

    def read(self, image: Image, moving: Image | None = None) -> BoardReading:
        earlier, self._view = self._follower.placement, None
        fit = self._follower.follow(image, still=moving is None or not earlier.under(moving, image).any())
        if fit is None:
            self.trouble, self._reading = quality.explain(image, self.area), BoardReading({})
            return self._reading
        placement = fit.placement
        if placement is not earlier:
            self._die.shift(homography_between(earlier.centres, placement.centres))
        die = self._die.read(image, moving)
        stirring = np.zeros_like(self._covered) if moving is None else placement.under(moving, image)
        view = self._look(image, fit, stirring | ~placement.in_view(image) | self._unrecognised(fit))
        covered = view.covered | stirring
        # What lay there at the reading before is a mug or a resting arm, and play goes on round it.
        hand = bool(stirring.any() or (covered & ~self._covered).sum() >= LARGE)
        self._covered = covered
        # Beside a covered square, what looks like a piece may be a fingertip.
        fringe = (self._distances[covered] < FRINGE).any(axis=0) & (view.found.pieces != self._reference.held)
        fringe &= hand | (view.found.chances.max(axis=1) < SURE)
        self._view = view = view._replace(hidden=view.hidden | covered | fringe)
        self.trouble = self._trouble(view)
        shared = frozenset(compress(self._sites, squares.shared(view.found, view.centres) & ~view.hidden))
        self._reading = BoardReading(self._seen(view), die, hand, self._toppled(view), shared)
        return self._reading

    def accept(self, pieces: Sequence[tuple[str, str]]) -> None:
        view, held = self._view, self._numbers(pieces)
        if not view or self.trouble in BLINDING or view.hidden.all():
            return
        clear, found = ~view.hidden, view.found
        for _, sites in found.toppled:  # it will be stood up again
            clear[sites] = False
        for square in np.flatnonzero(clear & view.changed & (held != self._reference.held) & (held != EMPTY)):
            self._pieces.learn(held[square], cut_example(view.canvas, found.feet[square]))
        self._reference.learn(view.canvas, held, found.feet, clear)
        self._follower.usual_share = float(view.fit.in_place[~view.hidden].mean())

    def examples(self) -> Taught:
        return self._pieces.learned()

    def checkpoint(self) -> Checkpoint:
        follower = self._follower
        return {
            "centres": follower.placement.centres,
            "usual_share": np.array(follower.usual_share),
            "failures": np.array(follower.failures),
            "covered": self._covered,
            **self._reference.checkpoint(),
            **self._pieces.checkpoint(),
            **{f"die_{key}": value for key, value in self._die.checkpoint().items()},
        }

    def restore(self, checkpoint: Checkpoint) -> None:
        held = checkpoint.get("held", np.zeros(0))
        if held.shape != self._covered.shape or held.max() >= len(self._names):
            raise VisionError("what was learned belongs to another board or other players")
        self._die.restore(
            {key.removeprefix("die_"): value for key, value in checkpoint.items() if key.startswith("die_")}
        )
        follower = self._follower
        follower.placement = Placement(follower.placement.plan, checkpoint["centres"])
        follower.usual_share, follower.failures = float(checkpoint["usual_share"]), int(checkpoint["failures"])
        self._reference.restore(checkpoint)
        self._pieces.restore(checkpoint)
        self._covered, self._view = checkpoint["covered"], None

    def draw(self, image: Image) -> Image:
        placement = self._follower.placement
        return drawing.reading(image, dict(zip(self._sites, placement.centres, strict=True)), self._reading)

    def stages(self) -> dict[str, Image]:
        if not (view := self._view):
            return {}
        return {
            "alignment": drawing.alignment(view.image, view.fit),
            "accepted": drawing.feet(self._reference.picture, self._reference.feet, self._reference.held, self._names),
            "empty": self._reference.background()[0],
            "change": drawing.change(view.canvas, view.centres, view.changed, view.hidden),
            "pieces": drawing.feet(view.canvas, view.found.feet, view.found.pieces, self._names),
            "reading": self.draw(view.image),
        }

    def _study(self, canvas: Image, held: Array) -> Reference:
        """Takes the stated pieces as examples."""
        centres, answers = self._canvas.places(self._first.centres), self._pieces.detector.answer(canvas)
        found, feet = detections(answers), centres.copy()
        for square in np.flatnonzero(held != EMPTY):
            feet[square] = foot_near(centres[square], found, SQUARE_SPREAD_PIXELS)
            self._pieces.teach({self._names[held[square]]: [cut_example(canvas, feet[square])]})
        covered = squares.covered(answers, centres) > 0
        # One odd square is artwork, such as the goal; several together are a hand that got into the photo.
        under_hand = covered & ((self._distances[covered] < 2.1).sum(axis=0) >= LARGE)
        return Reference(canvas, centres, held, feet, ~under_hand)

    def _look(self, image: Image, fit: Fit, unseen: Array) -> View:
        reference, moved = self._reference, homography_between(self._first.centres, fit.placement.centres)
        canvas = reference.levelled(self._canvas.cut(image, moved), fit.in_place)
        centres = self._canvas.places(fit.placement.centres, moved)
        change, bare = reference.change(canvas, centres), reference.looks_empty(canvas, centres)
        changed = (change > 1) & ~unseen
        asked = changed & ~bare
        wanted = np.zeros(np.array(canvas.shape[:2]) // CELL_PIXELS, np.uint8)
        for at in np.rint(pairs(centres[asked]) / CELL_PIXELS).astype(int).tolist():
            cv2.circle(wanted, at, PITCH_PIXELS // 2 // CELL_PIXELS, (1,), -1)
        answers = self._pieces.detector.answer(canvas, *reference.background(), boxes(wanted, CELL_PIXELS))
        feet = np.where(reference.held == EMPTY, centres, reference.feet)
        things = squares.candidates(canvas, answers, centres[asked])
        covered = np.zeros_like(asked)
        if asked.any():
            verdicts = self._classifier.judge(classifier.cut(canvas, centres[asked]), *reference.looks(centres, asked))
            things = reference.without_shadows(classifier.combined(things, centres[asked], verdicts), canvas)
            covered[asked] = squares.covered(answers, centres[asked]) + classifier.SAY * verdicts.covered > 0
        empty = reference.empty(np.append(centres, [each.at for each in things])) if things else []
        pieces = reference.without_print(self._pieces.identify(things, empty), things)
        found = squares.place(pieces, len(self._names), centres, feet)
        inertia = np.where(asked, HARDLY_CHANGED * (2 - change).clip(0), UNCHANGED)
        likeliest = np.where(changed & bare, EMPTY, reference.held)
        chances = squares.inclined(np.where(asked[:, None], found.chances, 0), likeliest, inertia)
        found = found._replace(chances=chances, feet=np.where(changed, found.feet, feet))
        return View(image, fit, canvas, centres, changed, found, covered, unseen)

    def _numbers(self, pieces: Sequence[tuple[str, str]]) -> Array:
        names = {site: name for name, site in pieces}
        return np.array([self._names.index(names[site]) if site in names else EMPTY for site in self._sites])

    def _unrecognised(self, fit: Fit) -> Array:
        """Squares that glare has burnt out, and, in a poor fit, those with no neighbour to vouch for their place."""
        burnt = (fit.patches[:, ::4, ::4].min(axis=3) >= BURNT).mean(axis=(1, 2)) > 0.8
        if fit.share >= CONVINCING * self._follower.usual_share:
            return np.asarray(burnt)
        return np.asarray(burnt | ((self._distances[fit.in_place] < 2.1).sum(axis=0) < 2))

    def _trouble(self, view: View) -> str | None:
        chances = view.found.chances[~view.hidden]
        doubtful = bool((chances.max(axis=1) < SURE).any())
        if doubtful or self.trouble or view.changed.mean() > 0.5 or view.hidden.sum() >= LARGE:
            for code, _ in quality.check_picture(view.image, self.area):
                if code in BLINDING or doubtful or (view.hidden & ~self._covered).any():
                    return code
        if not view.fit.placement.in_view(view.image).all():
            return quality.BOARD_CUT_OFF
        if view.covered.sum() >= LARGE:
            return quality.IN_THE_WAY
        return quality.COLOURS_ALIKE if ((chances[:, :STRANGER] > 0.25).sum(axis=1) > 1).any() else None

    def _seen(self, view: View) -> dict[str, Seen]:
        trust = np.full(len(self._sites), 0.9 * SURE if self.trouble in BLINDING else 1)
        for _, sites in view.found.toppled:
            trust[sites] = np.minimum(trust[sites], 0.9 * SURE)
        each = zip(self._sites, view.found.chances, trust.tolist(), view.hidden, strict=True)
        return {site: squares.seen(chances, self._names, trust) for site, chances, trust, hidden in each if not hidden}

    def _toppled(self, view: View) -> tuple[Toppled, ...]:
        return tuple(
            Toppled(self._names[piece.names.argmax()], tuple(self._sites[square] for square in sites))
            for piece, sites in view.found.toppled
            if view.changed[sites].any() and not view.hidden[sites[0]]
        )


def _plan(board: Board) -> Array:
    """The layout with its rows counting down, as a picture's do, and its usual link one long."""
    points = {site: complex(column, -row) for site, (column, row) in board.squares.items()}
    return np.asarray(np.array([*points.values()]) / np.median([abs(points[a] - points[b]) for a, b in board.links]))
