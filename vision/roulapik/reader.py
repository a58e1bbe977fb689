"""Reads still pictures of a Roulapik table."""

from collections.abc import Mapping, Sequence

import cv2
import numpy as np

from vision import quality
from vision.circles import Array, pairs, rescale, shrink
from vision.protocol import Checkpoint, Image, Point, Taught, VisionError
from vision.roulapik import drawing
from vision.roulapik.arrangement import Arrangement
from vision.roulapik.ball import BallTracker, Circle
from vision.roulapik.changes import Changes
from vision.roulapik.clearings import Clearings
from vision.roulapik.foods import Foods
from vision.roulapik.lookout import Lookout
from vision.roulapik.pawns import PawnFinder
from vision.roulapik.reading import Ball, Standing, TableReading, Toppled
from vision.roulapik.spotting import Spot, Spotted, Spotter
from vision.roulapik.token import FIRM, POSSIBLE, Token
from vision.roulapik.tokens import TokenTracker
from vision.roulapik.tones import cell, disc, discs
from vision.roulapik.view import Framing, View, relit, search, warp

PITCH = 44  # pixels from one clearing to the next in the pictures that are worked on
WIDEST = 820
MOST_GAIN = 1.8  # light that differs more from the photo's is checked before anything is read by it
ROW_MARGINS = 1.2, 0.7  # pitches beyond the clearings: at the ends, where animals lean out and tiles slip, and beside
SLEEVE_READINGS = 2
STIRRED = 0.06  # the share of a token's area that must have changed for another look


class TableReader:
    """Points are pixels of `photo`: the centre of each clearing, and a tap on each pawn and on a token of each food."""

    def __init__(
        self, photo: Image, clearings: Mapping[str, Point], pawns: Mapping[str, Point], foods: Mapping[str, Point]
    ) -> None:
        self.trouble: str | None = None
        self._names = list(clearings)
        places = np.array([complex(*point) for point in clearings.values()])
        pitch = float(np.median(np.sort(np.abs(places - places[:, None]))[:, 1]))
        if pitch < quality.LEAST_PITCH:
            raise VisionError("the clearings are too close together in the photo: lower the camera")
        self._scale = min(PITCH / pitch, WIDEST / max(photo.shape))
        self._photo = self._image = shrink(photo, self._scale)
        pitch *= self._scale
        self._framing = Framing(self._photo)
        self._view = self._framing.view(self._photo)
        self._clearings = Clearings(self._photo, list(rescale(places, self._scale)), pitch)
        self._arrangement = Arrangement(self._photo, self._clearings, pitch)
        self._pawns = PawnFinder(self._photo, self._clearings, self._taps(pawns), pitch)
        self._samples = list(self._taps(foods).values())
        self._course = self._tiles(pitch, self._samples)
        self._table = 1 - self._course[::2, ::2]
        spotter = Spotter(self._view.tones)
        self._foods = Foods(spotter, self._view.tones, self._table, self._taps(foods), pitch)
        self._lookout = Lookout(spotter, self._foods.radius)
        self._tokens, self._ball = TokenTracker(self._foods, self._view.tones), BallTracker()
        self._changes = Changes(self._view.small, self._foods.radius)
        self._examined = self._arms = self._cover = self._veil = np.zeros_like(self._table)
        self._ball.follow(self._ball.find(self._foods.in_photo.balls, self._table), self._cover, [], False)
        self._reading = TableReading()
        self._usual_blur = quality.blur(photo, self._outline(self._clearings.places))

    @property
    def area(self) -> Sequence[Point]:
        return self._outline(np.append(self._clearings.places, [self._now(each.at) for each in self._tokens.tokens]))

    def read(self, image: Image, moving: Image | None = None) -> TableReading:
        self._image = shrink(image, self._scale)
        self.trouble = None if self._align() else quality.explain(image, self.area)
        if not self.trouble and quality.is_blurred(image, self._outline(self._clearings.places), self._usual_blur):
            self.trouble = quality.OUT_OF_FOCUS
        if self.trouble in (None, quality.BOARD_NOT_FOUND) and self._arrangement.differs:
            if self._is_blinded(image):  # noise passes for another forest
                return self._reading
            self.trouble, self._reading = quality.OTHER_TABLE, TableReading(course_found=False, other_course=True)
            return self._reading
        if self.trouble:
            self._reading = TableReading(course_found=False, dark=self.trouble != quality.BOARD_NOT_FOUND)
            return self._reading
        self._view = self._framing.view(self._image)
        if not 1 / MOST_GAIN < self._view.gains.mean() < MOST_GAIN and self._is_blinded(image):
            return self._reading
        unsettled = self._unsettled(moving)
        spotted, circle = self._spot(self._view, unsettled)
        hidden = self._read_pawns()
        ball = self._read_tokens(spotted, circle, unsettled)
        if len(hidden) > len(self._names) / 2:
            if self._is_blinded(image):
                return self._reading
            self.trouble = quality.IN_THE_WAY
        elif self._pawns.muddled and not hidden:
            self.trouble = quality.COLOURS_ALIKE
        tokens, sights = self._tokens.tokens, self._pawns.sights.items()
        foods = self._foods.names
        faces = sorted((token for token in tokens if token.face_up), key=lambda token: foods[token.shows])
        near = self._discs([token.at for token in tokens], self._foods.radius)[::2, ::2]
        self._reading = TableReading(
            pawns={name: Standing(self._names[sight.clearing], sight.confidence) for name, sight in sights},
            faces=tuple(foods[token.shows] for token in faces),
            face_odds=tuple(dict(zip(foods, token.odds, strict=True)) for token in faces),
            backs=sum(not token.face_up for token in tokens),
            covered_backs=sum(not (each.face_up or unsettled[cell(each.at)]) for each in self._tokens.hidden),
            ball=ball,
            hidden=hidden,
            hand=bool(self._tokens.hidden or (self._cover & (near | 1 - self._table)).any()),
            doubtful=self._tokens.doubtful,
            toppled=tuple(
                Toppled(name, tuple(self._names[index] for index in self._pawns.near(sight)))
                for name, sight in sights
                if sight.toppled
            ),
        )
        return self._reading

    def accept(self, pieces: Sequence[tuple[str, str]]) -> None:
        if self._reading.pawns:
            self._pawns.accept({name: self._names.index(site) for name, site in pieces})

    def examples(self) -> Taught:
        return {}  # the animals are tapped in each game's photo

    def checkpoint(self) -> Checkpoint:
        ball = self._ball.circle
        return {
            "framing": self._framing.matrix,
            "places": self._clearings.places,
            "turns": self._clearings.turns,
            **self._pawns.checkpoint(),
            "seen": self._changes.seen,
            "ages": self._changes.ages,
            "tokens": np.array(self._tokens.found, complex).reshape(-1, len(Token._fields)),
            "ball": np.array([*ball, self._ball.in_view] if ball else [], complex),
        }

    def restore(self, checkpoint: Checkpoint) -> None:
        mine = self.checkpoint()
        if any(key not in checkpoint or checkpoint[key].shape != mine[key].shape for key in ("places", "seen")):
            raise VisionError("what was learned about the table does not fit this setup")
        self._framing.matrix = checkpoint["framing"]
        self._pawns.restore(checkpoint)
        self._arrangement.forget()
        self._clearings.places, self._clearings.turns = checkpoint["places"], checkpoint["turns"]
        self._changes.seen, self._changes.ages = checkpoint["seen"], checkpoint["ages"]
        self._tokens.found = [
            Token(at, int(shows.real), *(number.real for number in rest))
            for at, shows, *rest in checkpoint["tokens"].tolist()
        ]
        ball = checkpoint["ball"]
        self._ball.circle = Circle(complex(ball[0]), float(ball[1].real)) if len(ball) else None
        self._ball.in_view = bool(len(ball) and ball[2])

    def draw(self, image: Image) -> Image:
        marks = []
        for name, place in zip(self._names, self._clearings.places, strict=True):
            on_it = [pawn for pawn, standing in self._reading.pawns.items() if standing.clearing == name]
            kind = "hidden" if name in self._reading.hidden else "pawn" if on_it else "empty"
            marks.append(drawing.Mark(place, 0.6 * self._clearings.reach, kind, " ".join(on_it)))
        for token in self._tokens.found:
            kind = "hidden" if token not in self._tokens.tokens else "face" if token.face_up else "empty"
            label = self._foods.names[token.shows] if token.face_up else ""
            marks.append(drawing.Mark(self._now(token.at), self._foods.radius, kind, label))
        if self._ball.circle and self._ball.in_view:
            marks.append(drawing.Mark(self._now(self._ball.circle.at), self._ball.circle.radius, "ball"))
        return drawing.annotate(
            image, marks if self._reading.course_found else [], image.shape[1] / self._photo.shape[1]
        )

    def stages(self) -> dict[str, Image]:
        picture = cv2.convertScaleAbs(relit(warp(self._image, self._framing.matrix), self._view.gains))
        return {
            "aligned": picture,
            "examined": drawing.tinted(picture, self._examined),
            "covered": drawing.tinted(picture, self._cover | self._veil),
            "accepted": drawing.sheet(self._pawns.reference),
            "changed": drawing.sheet(
                self._pawns.patches // np.where(self._pawns.changed, 1, 3).astype(np.uint8)[:, None, None, None]
            ),
            "reading": self.draw(self._image),
        }

    def _outline(self, places: Array) -> Sequence[Point]:
        around = places[:, None] + self._clearings.reach * np.array([1, 1j, -1, -1j])
        return [(float(x), float(y)) for x, y in cv2.convexHull(pairs(around.ravel() / self._scale))[:, 0]]

    def _is_blinded(self, image: Image) -> bool:
        """The course can still be followed in light by which no colour can be told."""
        if (code := quality.explain(image, self.area)) not in (quality.TOO_DARK, quality.TOO_BRIGHT):
            return False
        self.trouble, self._reading = code, TableReading(course_found=False, dark=True)
        return True

    def _taps(self, points: Mapping[str, Point]) -> dict[str, complex]:
        return {name: complex(*point) * self._scale for name, point in points.items()}

    def _tiles(self, pitch: float, tokens: Sequence[complex]) -> Image:
        """Tiles lie in a row as a rule. If there are tokens within the row, it bends round them."""
        centre, (width, height), angle = cv2.minAreaRect(pairs(self._clearings.origins))
        more = np.roll(ROW_MARGINS, height > width) * 2 * pitch
        corners = cv2.boxPoints((centre, (width + more[0], height + more[1]), angle))
        row = cv2.fillConvexPoly(self._discs([], 0), corners.round().astype(np.int32), (1,))
        return self._discs(self._clearings.origins, 0.8 * pitch) if (row & self._discs(tokens, 1)).any() else row

    def _align(self) -> bool:
        is_in_place = self._arrangement.follow(self._image)
        if not is_in_place and (matrix := search(self._photo, self._image, self._course)) is not None:
            self._arrangement.follow(self._image, matrix)
        if self._clearings.found and (motion := self._clearings.motion()) is not None:
            corners = np.array([[0, 0, 1], [*self._photo.shape[1::-1], 1]]).T
            if np.abs((motion - self._framing.matrix) @ corners).max() > 1.5:
                # Either the camera was bumped, and the table has moved with the course, or only the tiles have.
                self._framing.matrix = min(self._framing.matrix, motion, key=self._misfit)
        return self._clearings.found

    def _misfit(self, matrix: Array) -> float:
        light = cv2.log(cv2.pyrDown(cv2.cvtColor(warp(self._image, matrix), cv2.COLOR_BGR2GRAY)) + np.float32(8))
        difference = light - self._changes.seen[..., 0]
        return float(np.abs(difference - cv2.blur(difference, (9, 9)))[self._table > 0].mean())

    def _unsettled(self, moving: Image | None) -> Image:
        if moving is None:
            return np.zeros_like(self._table)
        mask = cv2.resize((moving > 0).astype(np.uint8), self._photo.shape[1::-1], interpolation=cv2.INTER_NEAREST)
        return warp(mask, self._framing.matrix)[::2, ::2].copy()

    def _spot(self, view: View, moving: Image) -> tuple[Spotted, Circle | None]:
        """Finds what lies off the course, and what is covered."""
        radius = self._foods.radius
        stirred = cv2.blur(self._changes.changed(view.small).astype(np.float32), (round(radius) | 1,) * 2) > STIRRED
        self._examined = (
            cv2.dilate(stirred.view(np.uint8) & self._table | self._field(), disc(radius / 2)) & self._table
        )
        spotted = self._lookout.spot(view, self._examined)
        circle = self._ball.find(spotted.balls, self._examined)
        pieces = self._discs([spot.at for spot in spotted.tokens if spot.chance > POSSIBLE], 1.1 * radius)[::2, ::2]
        arms = self._changes.cover(view.small, spotted.hands, pieces | self._disc_of(circle, 1.2))
        self._veil = self._changes.sleeves(view.small, arms | spotted.hands)
        self._arms = arms | self._veil & spotted.hands
        self._cover = self._arms | moving
        if circle and (self._disc_of(circle, 1.1) & self._cover).any() and circle is not self._ball.circle:
            return spotted, None  # in a hand, or still rolling
        return spotted, circle

    def _read_tokens(self, spotted: Spotted, circle: Circle | None, moving: Image) -> Ball:
        view, pawns = self._view, self._pawns
        missing = None if pawns.hidden.any() else len(pawns.names) - len(pawns.sights)
        before, unseen = self._tokens.tokens, self._tokens.hidden
        lying = [spot for spot in spotted.tokens if not self._sticks_to_ball(spot, spotted.balls)]
        # A sleeve passes, so a veil that stays is a shadow.
        veil = self._veil & (self._changes.ages < SLEEVE_READINGS) | self._changes.resting(view.small, spotted.hands)
        self._tokens.update(lying, view.tones, self._cover, veil, self._disc_of(circle, 1.1), missing)
        self._changes.remember(view.small, self._arms | self._veil, moving)
        backs = [token.at for token in before if not token.face_up]
        return self._ball.follow(
            circle, self._cover, backs, self._tokens.disturbed(before, unseen, self._disc_of(circle, 1.5))
        )

    def _field(self) -> Image:
        """Where the tokens lie, and lay in the photo. It is always examined: white on white is hardly a change."""
        places = np.array([*self._samples, *(token.at for token in (*self._tokens.first, *self._tokens.found))])
        around = places[:, None] + 2 * self._foods.radius * np.array([1, 1j, -1, -1j])
        outline = cv2.convexHull(pairs(around.ravel() / 2)).round().astype(np.int32)
        return cv2.fillConvexPoly(np.zeros_like(self._table), outline, (1,))

    def _sticks_to_ball(self, spot: Spot, balls: Sequence[Spot]) -> bool:
        was_there = any(abs(spot.at - token.at) < 0.5 * spot.radius for token in self._tokens.tokens)
        rim = 1 if spot.chance > FIRM else 1.15
        on_ball = any(abs(spot.at - ball.at) < rim * ball.radius for ball in balls if ball.chance > POSSIBLE)
        return on_ball and spot.face_up > 0.5 and not was_there

    def _read_pawns(self) -> frozenset[str]:
        back = cv2.invertAffineTransform(self._framing.matrix)
        cover = cv2.resize(self._cover, self._photo.shape[1::-1], interpolation=cv2.INTER_NEAREST)
        self._pawns.find(relit(self._image, self._view.gains, back), warp(cover, back))
        return frozenset(self._names[index] for index in np.flatnonzero(self._pawns.hidden))

    def _now(self, place: complex) -> complex:
        """Where a place in the photo's framing is in the latest picture."""
        return complex(*self._framing.matrix @ (place.real, place.imag, 1))

    def _disc_of(self, circle: Circle | None, size: float) -> Image:
        return self._discs([circle.at], size * circle.radius)[::2, ::2] if circle else 0 * self._table

    def _discs(self, places: Sequence[complex] | Array, radius: float) -> Image:
        return discs(self._photo.shape[:2], places, radius)
