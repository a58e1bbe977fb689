"""Reads a Barricade table: follows the board, judges the squares that changed, and leaves out the hidden ones."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from vision import quality
from vision.barricade import drawing
from vision.barricade.alignment import Fit
from vision.barricade.following import CONVINCING, Follower
from vision.barricade.locate import pawns_at_home
from vision.barricade.looks import NOTHING, Looks
from vision.barricade.patches import Array
from vision.barricade.placement import Placement, homography_between
from vision.barricade.reading import BARRICADE, SURE, BoardReading, Seen
from vision.barricade.squares import Findings, Squares
from vision.colours import white_level
from vision.dice.reading import DieReading
from vision.dice.tracker import DieTracker
from vision.protocol import Checkpoint, Image, Point, VisionError

LARGE = 3  # squares; the die covers fewer
FRINGE = 1.5  # pitches
ARMS_REACH = 4.0  # pitches from a covered square, within which a new look may be a finger's or its shadow's
DIE_REACH = 0.45  # pitches
BESIDE_DIE = 1.3  # pitches within which its side or its shadow may pass for a piece
PLAIN = 0.97  # a confidence
BURNT = 250
BLINDING = (quality.TOO_DARK, quality.TOO_BRIGHT, quality.OUT_OF_FOCUS)


class Camp(NamedTuple):
    entry: str
    colour: str | None  # None if nobody plays from it
    pawns: int  # at home in the photo


class Board(NamedTuple):
    squares: Mapping[str, Point]  # column and row, the rows counting up
    links: Sequence[Sequence[str]]
    marked: Collection[str]  # the squares on which barricades begin
    camps: Sequence[Camp]


class View(NamedTuple):
    """The latest picture in which the board was found, and what was made of it."""

    image: Image
    fit: Fit
    found: Findings
    hidden: Array


class BoardReader:
    """Learns the set from a photo in which the squares are at `centres` and hold these (name, site) `pieces`."""

    def __init__(
        self, photo: Image, board: Board, centres: Mapping[str, Point], pieces: Sequence[tuple[str, str]]
    ) -> None:
        self.trouble: str | None = None
        self._sites = list(board.squares)
        self._names = [BARRICADE, *(camp.colour for camp in board.camps if camp.colour)]
        placement = Placement(_plan(board), np.array([complex(*centres[site]) for site in self._sites]))
        if not placement.in_view(photo).all():
            raise VisionError("part of the board lies outside the photo")
        self._distances = np.abs(placement.plan[:, None] - placement.plan)
        self._follower = Follower(photo, placement, board.squares, board.links)
        looks = Looks.first(placement.cut(photo), self._numbers(pieces), np.isin(self._sites, [*board.marked]))
        self._squares = Squares(looks, placement.plan, self._names, white_level(photo))
        self._learn_pawns(board.camps, pawns_at_home(photo, centres, [camp.entry for camp in board.camps]))
        self._die = DieTracker(placement.pitch, photo)
        self._covered = np.zeros(len(self._sites), bool)  # at the reading before
        self._view: View | None = None
        self._reading = BoardReading({})

    @property
    def area(self) -> Sequence[Point]:
        return self._follower.placement.area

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
        unseen = stirring | ~placement.in_view(image) | self._unrecognised(fit)
        found = self._squares.judge(fit.patches, ~unseen)
        covered = found.covered | stirring
        # What lay there at the reading before is a mug or a resting arm, and play goes on round it.
        hand = bool(stirring.any() or (covered & ~self._covered).sum() >= LARGE)
        self._covered = covered
        # Beside a covered square, what looks like a piece may be a fingertip.
        fringe = self._near_cover(FRINGE) & (found.pieces != self._squares.looks.held)
        fringe &= hand | (found.confidence < SURE)
        self._view = View(image, fit, found, unseen | covered | fringe | _under_die(die, placement, found))
        self.trouble = self._trouble(self._view)
        self._reading = BoardReading(self._seen(self._view, die), die, hand)
        return self._reading

    def accept(self, pieces: Sequence[tuple[str, str]]) -> None:
        if self._view and self.trouble not in BLINDING and not self._view.hidden.all():
            stayed = self._numbers(pieces) == self._squares.looks.held
            clear = ~self._view.hidden & ~(self._near_cover(ARMS_REACH) & stayed)
            self._squares.learn(self._view.found, self._numbers(pieces), clear)
            self._follower.usual_share = float(self._view.fit.in_place[~self._view.hidden].mean())

    def checkpoint(self) -> Checkpoint:
        follower, looks = self._follower, self._squares.looks
        own = {
            "centres": follower.placement.centres,
            "usual_share": follower.usual_share,
            "failures": follower.failures,
            "covered": self._covered,
            "held": looks.held,
            "before": looks.before,
            "empty": looks.empty,
            "borrowed": looks.borrowed,
            "colours": self._squares.palette.samples,
        }
        return {key: np.array(value) for key, value in own.items()} | {
            f"die_{key}": value for key, value in self._die.checkpoint().items()
        }

    def restore(self, checkpoint: Checkpoint) -> None:
        for key, own in self.checkpoint().items():
            if not key.startswith("die_") and (key not in checkpoint or checkpoint[key].shape != own.shape):
                raise VisionError("what was learned belongs to another board or other players")
        self._die.restore(
            {key.removeprefix("die_"): value for key, value in checkpoint.items() if key.startswith("die_")}
        )
        follower, looks = self._follower, self._squares.looks
        follower.placement = Placement(follower.placement.plan, checkpoint["centres"].copy())
        follower.usual_share, follower.failures = float(checkpoint["usual_share"]), int(checkpoint["failures"])
        looks.held, looks.borrowed = checkpoint["held"].copy(), checkpoint["borrowed"].copy()
        looks.before, looks.empty = checkpoint["before"].copy(), checkpoint["empty"].copy()
        self._squares.palette.samples, self._covered = checkpoint["colours"].copy(), checkpoint["covered"].copy()
        self._view = None

    def draw(self, image: Image) -> Image:
        return drawing.reading(image, self._follower.placement, self._sites, self._reading)

    def stages(self) -> dict[str, Image]:
        if self._view is None:
            return {}
        image, fit, found, _ = self._view
        return drawing.stages(image, fit, found, self._squares.looks) | {"reading": self.draw(image)}

    def _numbers(self, pieces: Sequence[tuple[str, str]]) -> Array:
        names = {site: name for name, site in pieces}
        return np.array([self._names.index(names[site]) if site in names else NOTHING for site in self._sites])

    def _learn_pawns(self, camps: Sequence[Camp], found: Sequence[Array]) -> None:
        for camp, pawns in zip(camps, found, strict=True):
            if camp.colour:
                for colour in pawns[: camp.pawns]:
                    self._squares.palette.learn(self._names.index(camp.colour), colour)

    def _near_cover(self, reach: float) -> Array:
        return np.asarray((self._distances[self._covered] < reach).any(axis=0))

    def _unrecognised(self, fit: Fit) -> Array:
        """Squares that glare has burnt out, and, in a poor fit, those with no neighbour to vouch for their place."""
        burnt = (fit.patches[:, ::4, ::4].min(axis=3) >= BURNT).mean(axis=(1, 2)) > 0.8
        if fit.share >= CONVINCING * self._follower.usual_share:
            return np.asarray(burnt)
        return np.asarray(burnt | ((self._distances[fit.in_place] < 2.1).sum(axis=0) < 2))

    def _trouble(self, view: View) -> str | None:
        found, visible = view.found, ~view.hidden
        doubtful = bool((found.confidence[visible] < SURE).any())
        if doubtful or self.trouble or found.changed.mean() > 0.5 or view.hidden.sum() >= LARGE:
            for code, _ in quality.check_picture(view.image, self.area):
                if code in BLINDING or doubtful or (view.hidden & ~self._covered).any():
                    return code
        if not view.fit.placement.in_view(view.image).all():
            return quality.BOARD_CUT_OFF
        if found.covered.sum() >= LARGE:
            return quality.IN_THE_WAY
        return quality.COLOURS_ALIKE if found.muddled[visible].any() else None

    def _seen(self, view: View, die: DieReading | None) -> dict[str, Seen]:
        found, placement = view.found, view.fit.placement
        suspect = np.full(len(self._sites), self.trouble in BLINDING)
        if die:
            beside = np.abs(placement.centres - complex(*die.at)) < BESIDE_DIE * placement.pitch
            suspect |= beside & found.changed & (found.pieces != NOTHING) & (found.confidence < PLAIN)
        confidences = np.minimum(found.confidence, np.where(suspect, 0.9 * SURE, 1))
        squares = zip(self._sites, found.pieces.tolist(), confidences.tolist(), view.hidden, strict=True)
        return {
            site: Seen(None if piece == NOTHING else self._names[piece], confidence)
            for site, piece, confidence, hidden in squares
            if not hidden
        }


def _plan(board: Board) -> Array:
    """The layout with its rows counting down, as a picture's do, and its usual link one long."""
    points = {site: complex(column, -row) for site, (column, row) in board.squares.items()}
    return np.asarray(np.array([*points.values()]) / np.median([abs(points[a] - points[b]) for a, b in board.links]))


def _under_die(die: DieReading | None, placement: Placement, found: Findings) -> Array:
    # A barricade with a knot in it can pass for a one, so that face proves nothing.
    if die is None or die.face in (None, 1):
        return np.zeros_like(found.changed)
    return np.asarray(found.changed & (np.abs(placement.centres - complex(*die.at)) < DIE_REACH * placement.pitch))
