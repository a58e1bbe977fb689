"""One invented box of Roulapik tokens on two tables, each at three moments: strewn or heaped, with the ball."""

import math
from typing import NamedTuple

import cv2
import numpy as np
from numpy.random import Generator

from vision.detection import USUAL_RADIUS_PIXELS
from vision.training.render import artwork, things
from vision.training.render import layout as at
from vision.training.render.artwork import Sheet
from vision.training.render.atlas import Atlas, Shape
from vision.training.render.cloths import cloth
from vision.training.render.materials import Array, colour, hsv
from vision.training.render.stage import Viewpoint, lighting
from vision.training.scenes import shot as field
from vision.training.scenes.shot import DECOY, GROUND_REACH, GROUND_SIDE, Sample, Shot, on_ground, sample

MOST_SLANT = math.radians(32)
STRANGER = 3  # the design that is no food, such as the hedgehog's face
BACK, BALL = 5, 6  # kinds, after those of the four designs
FACE_DOWN = np.diag([1.0, -1, -1])


class Token(NamedTuple):
    design: int
    face_up: bool
    solid: Array
    place: complex


class Box:
    def __init__(self, rng: Generator, atlas: Atlas, radius: float) -> None:
        self._rng, self._atlas, self.radius = rng, atlas, radius
        self.designs: list[Shape] = atlas.boxes[rng.integers(len(atlas.boxes))]
        self._sizes = self.radius / 0.9 * rng.lognormal(0, 0.07, len(self.designs))
        self._thickness = self.radius * rng.uniform(0.03, 0.2)
        velcro = hsv(rng, (0.05, 0, 0.72), (0.2, 0.18, 0.98))
        self._finish = things.finish(rng, velcro, matte=rng.random() < 0.7)
        self._finish[[at.GLOW, at.GRAIN]] = 0, rng.uniform(0, 0.08)
        felt = things.finish(rng, colour(rng) if rng.random() < 0.6 else hsv(rng, (0, 0.4, 0.35), (0.1, 0.9, 0.9)))
        self._felt = things.printed(felt, atlas.decal(rng, "material"), rng.choice([0, 0, 0, 0.3]))
        self._felt[at.GLOW] = 0

    def solid(self, design: int) -> Array:
        shape = self.designs[design]
        row = things.printed(self._finish.copy(), shape.decal, 1)
        return things.slab(row, shape, self._sizes[design] * self._rng.lognormal(0, 0.02), self._thickness, 0.3)

    def dropped(self, design: int, face_up: bool, place: complex, lying: list[Token]) -> Token:
        """On top of whatever lies there, and then a little askew."""
        under = [token.solid[at.CENTRE + 2] for token in lying if abs(token.place - place) < 1.8 * self.radius]
        axes = (things.UPRIGHT if face_up else FACE_DOWN) @ things.spun(self._rng.uniform(0, 7))
        floor = max(under) + self._thickness / 2 if under else 0
        axes = axes @ things.tilted(self._rng, 0.07 if under else 0.005)
        return Token(design, face_up, things.laid(self.solid(design), place, axes, floor), place)

    def strewn(self, lying: list[Token], *, heaps: bool = False) -> list[Token]:
        rng, tokens = self._rng, list(lying)
        # Heaps are the hardest to read, so many tables are full of them.
        faces, heaped, count = (
            (0.99, 0.8, rng.integers(12, 30)) if heaps else (rng.random() ** 3, 0.15, rng.integers(18))
        )
        for _ in range(3 * count):
            place, room = complex(*rng.uniform(-52, 52, 2)), 1.9
            if tokens and rng.random() < heaped:
                room = rng.uniform(0.7, 1.7)
                place = tokens[rng.integers(len(tokens))].place + room * self.radius * np.exp(7j * rng.random())
            is_free = all(abs(place - other.place) > min(room - 0.05, 0.95) * self.radius for other in tokens)
            if is_free and len(tokens) < count and max(abs(place.real), abs(place.imag)) < 58:
                design = int(rng.integers(3)) if rng.random() < 0.96 else STRANGER
                tokens.append(self.dropped(design, rng.random() < faces, place, tokens))
        return tokens

    def add_ball(self, shot: Shot) -> None:
        """Tokens that stick to it are not lying on the table, so they have no label."""
        rng, radius = self._rng, self.radius * self._rng.uniform(1.45, 2.7)
        place = complex(*rng.uniform(-60, 60, 2))
        ball = things.laid(
            things.lathe(self._felt, self._atlas.shape(rng, "circle"), radius), place, things.tilted(rng, 2)
        )
        ball[at.CENTRE + 2] = radius
        solids = [ball]
        for index in range(rng.choice([0, 0, 1, 1, 2, 3, 5])):
            stuck, axes = self.solid(int(rng.integers(3 if index else 5)) % 4), things.tilted(rng, 0.8)
            stuck[at.AXES : at.AXES + 9] = axes.ravel()
            stuck[at.CENTRE : at.CENTRE + 3] = on_ground(place, radius) + radius * axes[2]
            solids.insert(0, stuck)
        fields = {field.RADIUS: radius, field.AREA: math.pi * radius**2, field.SECOND_TRAIT: 1}
        shot.label(solids, on_ground(place, radius), BALL, fields)


def invent(rng: Generator, atlas: Atlas) -> Sample:
    size = rng.normal(0, 0.1) if rng.random() < 0.85 else rng.uniform(-0.4, 0.4)
    box, shots, grounds = Box(rng, atlas, USUAL_RADIUS_PIXELS * math.exp(size)), [], []
    for _ in range(2):
        grounds.append(table_for(rng, atlas, box))
        first = box.strewn([])
        viewpoint, light = Viewpoint.random(rng, MOST_SLANT), lighting(rng)
        for tokens in (first, *(box.strewn(_left_lying(rng, box, first), heaps=rng.random() < 0.6) for _ in range(2))):
            shot = Shot(viewpoint, lighting(rng) if rng.random() < 0.12 else light)
            fill(rng, atlas, shot, box, tokens)
            if rng.random() < 0.35:
                box.add_ball(shot)
            shots.append(shot)
    return sample(shots, grounds)


def table_for(rng: Generator, atlas: Atlas, box: Box) -> Array:
    table = artwork.surface(rng, GROUND_SIDE, atlas.photos, photo_share=0.1, plain_share=0.5)
    if rng.random() < 0.2:  # its dots and checks pass for Velcro sides
        table = cv2.convertScaleAbs(cloth(rng, GROUND_SIDE, box.radius * GROUND_SIDE / GROUND_REACH / 2), alpha=255)
    sheet = Sheet(table, GROUND_REACH)
    artwork.decorate(rng, sheet, box.radius, int(rng.choice([0, 0, 0, 8])))
    if rng.random() < 0.15:
        artwork.edge(rng, sheet, artwork.surface(rng, GROUND_SIDE, atlas.photos, photo_share=0.6, plain_share=0))
    return sheet.finished(rng)


def _left_lying(rng: Generator, box: Box, tokens: list[Token]) -> list[Token]:
    """Some have not been touched, and some were turned over on the spot."""
    untouched, turned = rng.choice([0, 0, 0.2, 0.7]), rng.choice([0, 0, 0.5])
    left: list[Token] = []
    for token in tokens:
        if rng.random() < untouched:
            left.append(token)
        elif rng.random() < turned:
            left.append(box.dropped(token.design, not token.face_up, token.place, left))
    return left


def fill(rng: Generator, atlas: Atlas, shot: Shot, box: Box, tokens: list[Token]) -> None:
    places = rng.uniform(-60, 60, (3, 2)) @ [1, 1j]
    if rng.random() < 0.3:
        shot.add(things.person(rng, atlas, places[0], box.radius * rng.uniform(6, 14)))
    if rng.random() < 0.2:
        shot.add([things.clutter(rng, atlas, places[1], 1.6 * box.radius)])
    if rng.random() < 0.2:  # an animal that is out of the game
        shot.add(
            things.make(rng, atlas, "carved", 1.6 * box.radius).painted(colour(rng)).placed(places[2], places[0].real)
        )
    for design, face_up, solid, place in tokens:
        fields = {field.RADIUS: box.radius, field.AREA: box.designs[design].area * solid[at.SCALE] ** 2}
        shot.label([solid], on_ground(place), 1 + design if face_up else BACK, fields | {field.FIRST_TRAIT: face_up})
    if all(abs(places[2] - token.place) > 2 * box.radius for token in tokens):
        shot.label([], on_ground(places[2]), DECOY)
