"""What the simulated players of every game have in common."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from companion.demo.family import Family
from companion.demo.mishaps import mishap
from companion.fields import Json
from companion.referee.calls import TurnPlayed
from companion.referee.rules import Rules, State
from companion.setup_file import Setup
from hardware.simulator.camera import SimulatedCamera
from hardware.simulator.script import Script, wait
from hardware.simulator.table import SimulatedTable

AnyTable = TypeVar("AnyTable", bound=SimulatedTable)


@dataclass(frozen=True)
class Manners:
    """How a family plays. `fouls` and `mishaps` are chances for each turn."""

    fouls: float = 0.12
    mishaps: float = 0.05  # bumps, changes of light, a mug
    habits: float = 1  # multiplies the chance of each innocent habit
    turns: int | None = None  # they stop after this many, if nobody has won
    family: bool = False  # heads, accidents, heaps and haste, with any pieces and in any light: see `family.py`
    lucky: bool = False  # chance is kind, so that the game is worth watching


TIDY = Manners(fouls=0, mishaps=0, habits=0)
FAMILY = Manners(family=True)


class Players(ABC, Generic[AnyTable, State]):
    """Plays one game. `truth` fills with what happens, as the events that a perfect referee would call.

    There, a turn's `t` is when the hand has left; a foul is made at `since`, and in full view from `t` to `until`.
    """

    OPTIONS: ClassVar[tuple[str, ...]] = ()  # the setup's fields that do not depend on what lies on the table

    def __init__(self, table: AnyTable, fields: Json, manners: Manners, chance: Random) -> None:
        self.table, self.manners, self.chance = table, manners, chance
        self.rules = self._rules_of(fields)
        self.state = self.rules.start()
        self.setup = Setup.parse(fields | {"photo": "setup.jpg"}, table.picture())
        self.truth: list[Json] = []
        self._habits: list[str] = []
        self.family = Family(self)

    def follow(self, told: Json) -> None:
        """Plays as someone else has set the game up, as far as that fits the pieces on this table."""
        same_colours = sorted(told["players"]) == sorted(self.setup.players)
        own = {name: fact for name, fact in self.setup.fields.items() if name not in self.OPTIONS}
        followed = (*self.OPTIONS, "players") if same_colours else self.OPTIONS
        self.setup = Setup(own | {name: told[name] for name in followed if name in told}, self.setup.photo)
        self.rules = self._rules_of(self.setup.fields)
        self.state = self.rules.start()

    def camera(self, *, frame_rate: float = 10, speed: float | None = None) -> SimulatedCamera:
        return SimulatedCamera(self.table, self.script(), frame_rate=frame_rate, speed=speed)

    def rehearse(self) -> list[Json]:
        """Plays the game with no camera, for its truth alone."""
        for seconds, show in self.script():
            if show:
                show(1)
            self.table.time += seconds
        return self.truth

    def script(self) -> Script:
        yield from wait(1.5)
        yield from self._get_ready()
        turns = 0
        while not (winners := self.rules.winners(self.state)) and turns != self.manners.turns:
            if self.chance.random() < self.manners.mishaps:
                self._habits.append((yield from mishap(self.table, self.chance)))
            yield from self.family.before_turn()
            yield from self._turn()
            yield from self.family.after_turn()
            turns += 1
        if winners:
            self.note("end", winners=winners)
        self.table.sit_back(*self.table.onlookers())
        yield from wait(10)  # a last racer who could get home, and stays put, is given most of this
        self.family.end()

    def note(self, event: str, **facts: Any) -> Json:
        self.truth.append({"t": round(self.table.time, 2), "event": event, **facts})
        return self.truth[-1]

    def pause(self, shortest: float, longest: float) -> Script:
        yield from wait(self.chance.uniform(shortest, longest))

    def think(self, shortest: float, longest: float) -> Script:
        """A pause that hurried players leave out."""
        yield from self.pause(0, 0.15) if self.family.hurried else self.pause(shortest, longest)

    def habit(self, name: str, likelihood: float) -> bool:
        """Whether a player does this now. If so, the turn's truth says so."""
        if happens := self.chance.random() < likelihood * self.manners.habits:
            self._habits.append(name)
        return happens

    def family_habit(self, name: str, likelihood: float) -> bool:
        return self.manners.family and self.habit(name, likelihood)

    def let_stand(self, code: str, event: str = "foul", seconds: float = 4.5) -> Script:
        """Leaves a mistake on the table for as long as it takes a family to notice."""
        self.table.sit_back(*self.table.onlookers())  # the truth holds no mistake that the camera could not see
        since = round(self.table.time, 2)
        yield from self.table.withdraw()
        mistake = self.note(event, code=code, since=since)
        yield from self.pause(seconds, seconds + 1.5)
        mistake["until"] = round(self.table.time, 2)

    def finish_turn(self, turn: TurnPlayed) -> None:
        facts = {name: fact for name, fact in turn.facts.items() if (name, fact) != ("verified", True)}
        self.note("turn", **facts, habits=self._habits)
        self.state, self._habits = self.rules.after(self.state, turn), []

    def _get_ready(self) -> Script:
        yield from ()

    @abstractmethod
    def _rules_of(self, fields: Json) -> Rules[State, Any]: ...

    @abstractmethod
    def _turn(self) -> Script: ...


class Simulation(NamedTuple):
    """What a game gives the demo."""

    players: Callable[..., Players[Any, Any]]  # takes a seed, a mode or None, manners, and options for the table
    modes: Sequence[str]
    showcase: Mapping[str, Any]  # options for a table that is pleasant to look at
