"""A guide holds what setting up one game takes. A new game adds one, named like its kit."""

from importlib import import_module
from typing import cast

from companion.games import fields
from companion.kits import GAMES
from companion.teaching.guides.protocol import Guide


def guide_for(game: str) -> Guide:
    return cast(Guide, import_module(f"{__name__}.{fields.choice(game, 'game', GAMES)}"))
