"""Paints, as blue, green and red from 0 to 255."""

from random import Random

Colour = tuple[float, float, float]


def paint(code: str) -> Colour:
    red, green, blue = bytes.fromhex(code)
    return blue, green, red


def mix(one: Colour, other: Colour, share: float) -> Colour:
    blue, green, red = (a + (b - a) * share for a, b in zip(one, other, strict=True))
    return blue, green, red


def vary(colour: Colour, chance: Random, amount: float = 12) -> Colour:
    """No two makers agree on a red."""
    blue, green, red = (min(250, max(8, level + chance.uniform(-amount, amount))) for level in colour)
    return blue, green, red


WHITE, BLACK, CREAM = paint("f2f0ea"), paint("1e1c1c"), paint("f0e2bc")
BIRCH, BEECH, OAK, WALNUT = paint("e6cfa2"), paint("d9ae78"), paint("b07f4a"), paint("654432")
PAINTS = {
    "red": paint("cc2628"),
    "green": paint("22904a"),
    "yellow": paint("f0c820"),
    "blue": paint("2452b8"),
    "purple": paint("7a3c9c"),
    "orange": paint("ec7a1c"),
    "black": BLACK,
    "white": WHITE,
    "wood": BEECH,
}
SKINS = tuple(map(paint, ("f0c4a8", "e2ac8a", "c89068", "96603e", "64402c")))
