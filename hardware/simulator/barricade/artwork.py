"""Prints a board for any layout, in one of the styles in which the game is sold."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from random import Random

import numpy as np

from hardware.simulator import figures
from hardware.simulator.choices import Choices
from hardware.simulator.colours import BEECH, BIRCH, BLACK, CREAM, OAK, PAINTS, WHITE, Colour, mix, paint, vary
from hardware.simulator.geometry import Array, Point, box, oval
from hardware.simulator.sheets import Print

ARTWORKS = ("rings", "hollows", "white-discs", "dark-discs")
CARDS = {
    "white-discs": ("6cb0d8", "78b464", "2c4c80", "d86848", "e8d8a8"),
    "dark-discs": ("f0c030", "f0dca0", "a8d0a0", "e8a048"),
}
CAMP_SPOTS = {
    "ring": oval((0, 0), 1.02, turn=-90, corners=5),
    "cross": np.array([(0, 0), (-0.85, -0.8), (0.85, -0.8), (-0.85, 0.8), (0.85, 0.8)]),
    "wedge": np.array([(0, -0.9), (-0.55, 0), (0.55, 0), (-1.1, 0.9), (1.1, 0.9)]),
}


@dataclass(frozen=True)
class Plan:
    """A layout. Neighbouring squares are one unit apart, and the camps lie below the last row: y grows downwards."""

    squares: Mapping[str, Point]
    links: Sequence[tuple[str, str]]
    barricades: Sequence[str]
    goal: str
    entries: Sequence[str]  # for each camp, the square at which its pawns enter


class Board:
    """The print, and where on it the squares and the five spots of each camp are."""

    def __init__(self, plan: Plan, camps: Mapping[str, Colour], choices: Choices) -> None:
        self.artwork = choices.pick("artwork", ARTWORKS)
        self.pitch = choices.between("pitch", 16, 20)
        stretch = np.array([1, choices.between("stretch", 0.95, 1.1)]) * self.pitch
        spots = CAMP_SPOTS[choices.pick("camp_shape", list(CAMP_SPOTS))]
        below = np.array([0, choices.uniform(2.15, 2.5)])
        homes = [plan.squares[entry] + below + spots for entry in plan.entries]
        everything = np.concatenate([list(plan.squares.values()), *homes])
        low, high = everything.min(0), everything.max(0)
        middle = (low + high) / 2
        self.squares = {name: (at - middle) * stretch for name, at in plan.squares.items()}
        self.camps = {colour: (home - middle) * stretch for colour, home in zip(camps, homes, strict=True)}
        width, height = (high - low + 2 * choices.uniform(0.9, 1.4)) * stretch

        decorated, marked = choices.chance("decorated", 0.6), choices.chance("marked", 0.75)
        self._chance = chance = Random(choices.random())
        self._radius = self.pitch * chance.uniform(0.37, 0.46)
        self._wooden = self.artwork not in CARDS
        grounds = {"rings": (BIRCH,), "hollows": (BEECH, OAK)}.get(self.artwork) or map(paint, CARDS[self.artwork])
        self._ground = vary(chance.choice(list(grounds)), chance, 7)
        self._ink = mix(self._ground, BLACK, chance.uniform(0.7, 1))
        self.print = Print(width, height, self._ground)
        if decorated:
            self._decorate()
        for (colour, ink), entry in zip(camps.items(), plan.entries, strict=False):
            self._camp(self.camps[colour], self.squares[entry], mix(ink, self._ground, chance.uniform(0, 0.15)))
        self._track(plan, marked)
        self.print.line(box(width, height), mix(self._ground, BLACK, 0.3), 1.4, closed=True)
        if self._wooden:
            self.print.grain(chance, chance.uniform(0.05, 0.12))
        else:
            self.print.mottle(chance, (40, 40), 0.05)

    def _track(self, plan: Plan, marked: bool) -> None:
        line = self._chance.uniform(0.7, 1.3)
        for one, other in plan.links:
            self.print.line([self.squares[one], self.squares[other]], self._ink, 1.5 * line)
        mark = vary(self._chance.choice((PAINTS["red"], PAINTS["red"], self._ink, PAINTS["orange"])), self._chance)
        if self.artwork == "dark-discs" and sum(mark) < 200:
            mark = WHITE
        face = {"rings": self._ground, "hollows": mix(self._ground, BLACK, 0.3), "white-discs": WHITE}
        for name, at in self.squares.items():
            colour = mark if marked and name in plan.barricades else face.get(self.artwork, BLACK)
            self.print.disc(at, self._radius, colour)
            if self.artwork == "hollows":
                for depth in (0.25, 0.5, 0.75):
                    lit = mix(colour, self._ground, 0.7 * depth)
                    self.print.disc(at + self._radius * depth * 0.35, self._radius * (1 - 0.6 * depth), lit)
            self.print.ring(at, self._radius, mix(self._ink, colour, 0.55 * (self.artwork == "hollows")), line * 0.8)
        goal = self.squares[plan.goal]
        self.print.disc(goal, self._radius * 1.1, PAINTS["red"])
        self.print.stamp([(figures.star(5, 0.45), paint("f4d450"))], goal, self._radius)

    def _camp(self, spots: Array, entry: Array, colour: Colour) -> None:
        middle = spots.mean(0)
        self.print.line([entry, middle - (0, 1.2 * self.pitch)], self._ink, 1.2)
        if not self._wooden:
            self.print.disc(middle, 1.62 * self.pitch, mix(colour, CREAM, 0.6))
            self.print.ring(middle, 1.62 * self.pitch, colour, 1.2)
        for spot in spots:
            if self.artwork == "hollows":
                self.print.disc(spot, self._radius, mix(self._ground, BLACK, 0.2))
                self.print.ring(spot, self._radius, colour, 1.6)
            else:
                self.print.disc(spot, self._radius, colour)

    def _decorate(self) -> None:
        """Pictures between the tracks, in the very colours of the pawns."""
        chance = self._chance
        taken = np.concatenate([list(self.squares.values()), *self.camps.values()])
        for _ in range(160):
            radius = self.pitch * chance.uniform(0.35, 1.15)
            reach = np.array([self.print.width, self.print.height]) / 2 - radius - 4
            at = reach * (chance.uniform(-1, 1), chance.uniform(-1, 1))
            if np.linalg.norm(taken - at, axis=1).min() > radius + 0.9 * self.pitch:
                bright = vary(PAINTS[chance.choice(("red", "yellow", "blue", "white"))], chance)
                pine = figures.tree(vary(paint("2c7840"), chance))
                large = chance.choice((pine, pine, figures.house(PAINTS["red"])))
                self.print.stamp(large if radius > 0.6 * self.pitch else figures.flower(bright), at, radius)
                taken = np.concatenate([taken, [at]])
