"""The games that can be simulated."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from companion.demo import barricade, roulapik
from companion.demo.players import Manners, Players
from companion.games import fields
from companion.games.roulapik.rules import MODES

FAMILY = Manners()
SHOWROOM = {"surface": "oak", "lighting": "daylight", "glare": 0, "tilt": 5, "field_of_view": 62, "distortion": 0.02}


class Simulation(NamedTuple):
    players: Callable[..., Players[Any, Any]]
    modes: Sequence[str]
    showcase: Mapping[str, Any]  # wishes for a table that is pleasant to look at


SIMULATIONS = {
    "barricade": Simulation(
        barricade.BarricadePlayers,
        barricade.MODES,
        {"artwork": "dark-discs", "decorated": True, "black_pawns": False, "turn": 4, "height": 420},
    ),
    "roulapik": Simulation(
        roulapik.RoulapikPlayers,
        MODES,
        {"forest": "summer", "standing": False, "round_tokens": False, "upside_down": 0, "turn": 2, "height": 600},
    ),
}


def simulate(
    game: str, seed: int, mode: str | None = None, manners: Manners = FAMILY, **options: Any
) -> Players[Any, Any]:
    """Players at a table, ready to begin. The seed decides all that is not given; `options` go to the table.

    >>> players = simulate("roulapik", 7, "coop", size=(820, 616), lighting="lamp")
    >>> setup, camera, truth = players.setup, players.camera(), players.truth
    """
    simulation = SIMULATIONS[fields.choice(game, "game", SIMULATIONS)]
    return simulation.players(seed, mode and fields.choice(mode, "mode", simulation.modes), manners, **options)


def showcase(
    game: str, seed: int, mode: str | None = None, manners: Manners = FAMILY, **options: Any
) -> Players[Any, Any]:
    """A game on a well-lit table, seen squarely."""
    return simulate(game, seed, mode, manners, **{**SHOWROOM, **SIMULATIONS[game].showcase, **options})
