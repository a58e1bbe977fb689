"""The games that the companion knows. A new game adds a kit, and its name here."""

from importlib import import_module
from typing import cast

from companion.games import fields
from companion.kits.protocol import Kit

GAMES = ("barricade", "roulapik")


def kit_for(game: str) -> Kit:
    # Imported on demand: a Pi Zero has no memory to spare for the game that is not being played.
    return cast(Kit, import_module(f"{__name__}.{fields.choice(game, 'game', GAMES)}"))
