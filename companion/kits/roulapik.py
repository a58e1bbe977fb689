"""Joins Roulapik's rules, referee and reader."""

from companion.errors import SetupError
from companion.games import fields
from companion.games.roulapik.rules import Roulapik
from companion.games.roulapik.tokens import FOODS
from companion.referee.roulapik.referee import RoulapikReferee
from companion.setups import Setup
from vision.protocol import Image, Point
from vision.roulapik.reader import TableReader


def complete(setup: Setup) -> Setup:
    return setup


def referee(setup: Setup) -> RoulapikReferee:
    return RoulapikReferee(Roulapik(setup.fields))


def reader(setup: Setup, photo: Image) -> TableReader:
    rules = Roulapik(setup.fields)
    samples = fields.table(setup.fields.get("samples"), "samples")

    def in_photo(value: object, name: str) -> Point:
        x, y = fields.point(value, name)
        height, width = photo.shape[:2]
        if not (0 <= x < width and 0 <= y < height):
            raise SetupError(f"`{name}` lies outside the photo, which is {width}×{height} pixels")
        return x, y

    return TableReader(
        photo,
        clearings={name: in_photo(at, f"clearings.{name}.at") for name, (at, _) in rules.course.clearings.items()},
        pawns={name: in_photo(samples.get(name), f"samples.{name}") for name, _ in rules.pieces(rules.start())},
        foods={food: in_photo(samples.get(food), f"samples.{food}") for food in FOODS},
    )
