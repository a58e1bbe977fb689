"""Hedgehogs, the fox, the tokens and the ball."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random

import numpy as np

from hardware.simulator.colours import BLACK, WHITE, Colour, mix, paint
from hardware.simulator.geometry import oval, spin, tip
from hardware.simulator.sheets import Figure
from hardware.simulator.solids import Solid, arc, cut_out, decal, scaled, turned

BALL_RADIUS = 29
TOKEN_THICKNESS = 2
VELCRO = paint("ecebe8")


def animal(figure: Figure, radius: float, thickness: float, standing: bool) -> Solid:
    layers = cut_out(scaled(figure, radius), thickness, mix(figure[0][1], BLACK, 0.05))
    turn = tip(-90 if standing else 0)
    return Solid([layer.moved(turn, turn @ (0, 0, -thickness / 2)) for layer in layers], 0.15)


def token_face(food: Figure, radius: float, backing: Colour | None) -> Figure:
    """The food itself, or the food printed on a disc."""
    return [(oval((0, 0), radius), backing), *scaled(food, 0.72 * radius)] if backing else scaled(food, radius)


def token(face: Figure, picture_up: bool) -> Solid:
    shown = face if picture_up else [(face[0][0] * (-1, 1), VELCRO)]
    return Solid(cut_out(shown, TOKEN_THICKNESS, mix(shown[0][1], WHITE, 0.4)), 0)


def ball(colour: Colour, chance: Random) -> Solid:
    felt = turned(arc(BALL_RADIUS, 0, steps=21), colour, 36)
    fuzz = np.random.default_rng(chance.getrandbits(32)).uniform(0.97, 1.03, (len(felt.colours), 1))
    return Solid([replace(felt, colours=felt.colours * fuzz)], 0)


def with_stuck(bare: Solid, faces: Sequence[Figure]) -> Solid:
    """A ball with flat things stuck all round it, pictures outwards."""
    layers = list(bare.layers)
    for index, face in enumerate(faces):
        turn = spin(137 * index) @ tip(0 if index == 0 else 65 + 50 * (index % 2))
        layers += [layer.moved(turn) for layer in decal(face, BALL_RADIUS)]
    return replace(bare, layers=layers)
