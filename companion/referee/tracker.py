"""Keeps the likeliest stories of what has been played: a beam search, with one round for each reading.

A cost is minus the natural logarithm of a probability, so a story that costs 2 more is about 7 times less likely.
"""

import math
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from functools import cache
from typing import Generic, NamedTuple, Protocol, TypeVar

from companion.referee.calls import Call, Foul, Objection, Unsure

NEVER = math.inf
MOST_STORIES = 12
WIDEST = 40  # stories that go on from one stage to the next
RIVAL_COST = 2.0  # a story that is further behind the best has no say, and so needs no outlook
HOPELESS_COST = 11.0
PLAINLY = 0.9  # a piece seen with less confidence is held against nobody
FULL_TRUST = 2  # what a story must earn after a guess, before it may accuse
GUESS = -FULL_TRUST


class Observation(Protocol):
    """A reading, with what has changed since the one before."""

    @property
    def hidden(self) -> frozenset[str]:
        """The sites that it says nothing about."""


Belief = TypeVar("Belief", bound=Hashable)  # what a story holds of the turn under way, and of the position before it
Clues = TypeVar("Clues", bound=Observation)
_Clues = TypeVar("_Clues", bound=Observation, contravariant=True)


class Outlook(NamedTuple):
    """What is to be said if a story is true. Each time is how many seconds the story must have stood."""

    waiting: str = ""  # a code for what the players are to do
    calls: tuple[Call, ...] = ()  # what has been played, should the players go on from here
    accept_after: float = NEVER
    objection: Objection | None = None
    object_after: float = NEVER
    retract_after: float = NEVER  # for a turn that was called, and that the table no longer shows


class Step(NamedTuple, Generic[Belief]):
    belief: Belief
    cost: float = 0.0
    calls: tuple[Call, ...] = ()  # the turns that it closes
    trust: int = 0  # FULL_TRUST for a turn that proves whose turn is next, 1 for any legal one, or GUESS


class Misfit(NamedTuple):
    look: Hashable  # a site is paid for once for each look, or one lasting misreading would become a certainty
    cost: float


class Story(NamedTuple, Generic[Belief]):
    belief: Belief
    cost: float
    closed: tuple[Call, ...]  # the turns before the one under way, as far as they are not settled
    trust: int
    paid: Mapping[str, Misfit]
    outlook: Outlook = Outlook()

    @property
    def calls(self) -> tuple[Call, ...]:
        return self.closed + self.outlook.calls

    @property
    def guilty(self) -> bool:
        return isinstance(self.outlook.objection, Foul)


class Model(Protocol[Belief, _Clues]):
    """All that a game tells the tracker."""

    def stages(self, clues: _Clues) -> Sequence[Callable[[Belief, _Clues], Iterable[Step[Belief]]]]:
        """What may have happened since the last reading, in order. A stage yields all its steps, "nothing" too."""

    def misfits(self, belief: Belief, clues: _Clues) -> Mapping[str, Misfit]:
        """The sites that are not seen as believed."""

    def outlook(self, belief: Belief, clues: _Clues) -> Outlook: ...

    def question(self, belief: Belief, clues: _Clues) -> Unsure:
        """What to ask if this is the best story, but not good enough."""


class Tracker(Generic[Belief, Clues]):
    def __init__(self, model: Model[Belief, Clues], story: Story[Belief]) -> None:
        self.model = model
        self.stories = [story]  # the likeliest first

    @property
    def best(self) -> Story[Belief]:
        return self.stories[0]

    def lead(self, is_rival: Callable[[Story[Belief]], bool]) -> float:
        """How much dearer than the best story its cheapest rival is."""
        return next((story.cost for story in self.stories[1:] if is_rival(story)), math.inf) - self.best.cost

    def update(self, clues: Clues) -> None:
        stories, steps = self.stories, cache(lambda stage, belief: list(stage(belief, clues)))
        misfits = cache(lambda belief: self.model.misfits(belief, clues))
        for stage in self.model.stages(clues):
            extended = (_extend(story, step) for story in stories[:WIDEST] for step in steps(stage, story.belief))
            # Until they are weighed, the dearer of two stories may have paid for what the cheaper one still owes.
            stories = _likeliest(extended, lambda story: (story.belief, *story.paid.items()))
        stories = [_weigh(story, misfits(story.belief), clues.hidden) for story in stories]
        weighed = _likeliest(stories, lambda story: story.belief)
        self.stories = []
        for story in weighed:
            cost = story.cost - weighed[0].cost
            if cost < RIVAL_COST:  # kept however full the beam is, since a call must beat it
                self.stories.append(story._replace(cost=cost, outlook=self.model.outlook(story.belief, clues)))
            elif cost <= HOPELESS_COST and len(self.stories) < MOST_STORIES:
                self.stories.append(story._replace(cost=cost))
        del self.stories[WIDEST:]

    def distrust(self, is_meant: Callable[[Story[Belief]], object] = lambda _: True) -> None:
        """Something may have happened unseen."""
        self.stories = [story._replace(trust=0) if is_meant(story) else story for story in self.stories]

    def settle(self, count: int, gist: Callable[[Sequence[Call]], object]) -> None:
        """Makes the best story's first calls final, and drops the stories that tell them otherwise."""
        final = gist(self.best.closed[:count])
        if self.lead(lambda story: gist(story.closed[:count]) != final) < RIVAL_COST:
            self.distrust()  # it is a guess, and the rival can no longer speak up for the accused
        agreeing = (story for story in self.stories if gist(story.closed[:count]) == final)
        self.stories = [story._replace(closed=story.closed[count:]) for story in agreeing]


def _weigh(story: Story[Belief], misfits: Mapping[str, Misfit], hidden: frozenset[str]) -> Story[Belief]:
    paid = {site: misfit for site, misfit in story.paid.items() if site in hidden}
    cost = story.cost
    for site, misfit in misfits.items():
        before = story.paid.get(site)
        already = before.cost if before and before.look == misfit.look else 0.0
        cost += max(0.0, misfit.cost - already)
        paid[site] = Misfit(misfit.look, max(misfit.cost, already))
    return Story(story.belief, cost, story.closed, story.trust, paid)


def log_odds(probability: float, against: float) -> float:
    return math.log(max(probability, 1e-6) / max(against, 1e-6))


def _extend(story: Story[Belief], step: Step[Belief]) -> Story[Belief]:
    trust = max(0, min(FULL_TRUST, story.trust + step.trust))
    return Story(step.belief, story.cost + step.cost, story.closed + step.calls, trust, story.paid)


def _likeliest(stories: Iterable[Story[Belief]], key: Callable[[Story[Belief]], Hashable]) -> list[Story[Belief]]:
    """In order, with only the cheapest of those that share a key."""
    cheapest: dict[Hashable, Story[Belief]] = {}
    for story in sorted(stories, key=lambda story: story.cost):
        cheapest.setdefault(key(story), story)
    ordered = list(cheapest.values())
    return [story for story in ordered if story.cost <= ordered[0].cost + HOPELESS_COST + RIVAL_COST]
