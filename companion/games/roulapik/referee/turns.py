"""What the rules make of a turn as one story believes it: whole, under way, a foul, or a doubt."""

from dataclasses import replace
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from companion.games.roulapik.referee.clues import Clues
from companion.games.roulapik.rules.catch_up import turn_from
from companion.games.roulapik.rules.engine import Position, Roulapik, RoulapikTurn
from companion.games.roulapik.rules.moves import Fault, fox_fault, fox_routes, hedgehog_fault, implied_haul
from companion.games.roulapik.rules.tokens import ALL_TOKENS, NONE, Tokens

FARTHEST_STEPS = 7  # an animal that turns up farther off is more likely misread than miscounted


class Belief(NamedTuple):
    before: Position
    now: Position  # the same, with the animals where they stand
    lying: Tokens  # all picture sides, seen or not
    rolled: bool = False
    rolled_at: float | None = None  # for as long as the ball may still be rolling
    haul: Tokens = NONE  # as far as it has been laid down
    on_ball: int = 0  # tokens that have left the table, and whose pictures have not been seen
    counted: bool = False  # the whole box was in view with this haul, and nothing since has cast doubt on it
    sound: bool = True  # the pile was counted when the turn began, and no more has been laid than was caught
    swept: Tokens | None = None  # what went back in this turn
    covered: int = 0  # Velcro sides that have been under a hand ever since the roll, and so may be on the ball too
    put_down: bool = True  # the ball has been put down since the roll
    strayed_at: float | None = None  # when the ball first did more than that, which may have been another roll
    gap: bool = False  # a roll may have gone unnoticed, or the fox was forgotten
    blind: bool = False  # part of this turn went unseen, so what looks like one haul may be two
    lost: bool = False  # no hedgehog has moved since a roll may have gone unseen, so it may be anybody's turn
    vague: frozenset[str] = frozenset()  # animals that may have begun the turn somewhere else
    told: bool = False  # the players have said what the haul is
    step: tuple[str, str] | None = None  # where they have said that the hedgehog went, and by which foul

    @property
    def certain(self) -> bool:
        return self.told or self.counted

    @property
    def may_be_on_ball(self) -> bool:
        """Whether more tokens may yet be laid down."""
        return bool(self.on_ball or (self.covered and not self.put_down))

    def following(self, state: Position, clues: Clues, *, gap: bool) -> "Belief":
        """The next turn's, with the doubts that this one leaves."""
        state, lost = (
            state._replace(pile=self.lying),
            (self.lost or self.gap) and state.hedgehogs == self.before.hedgehogs,
        )
        sound, vague = self.counted or not self.lying, self.vague | clues.missing | clues.faint
        return Belief(state, state, self.lying, sound=sound, gap=gap, lost=lost, vague=vague)

    def adds_up(self, clues: Clues) -> bool:
        """Whether each token is where it should be. Once the ball has been put down, none should be on it."""
        away = 0 if self.put_down else self.on_ball
        return clues.faces == self.lying and (clues.total + away == ALL_TOKENS or not clues.countable)

    def staying(self, clues: Clues) -> Tokens:
        """The picture sides that are seen, but for the rest of a pile that is going back."""
        swept = self.swept or NONE
        is_rest = swept.holds(clues.faces) and 2 * len(clues.faces) < len(swept)
        return NONE if is_rest and not (self.lying or (self.on_ball and clues.gained)) else clues.faces

    def newly_caught(self, clues: Clues) -> int:
        """The Velcro sides that have gone, but for those that the last roll may have taken."""
        return clues.caught - max(0, min(clues.caught, self.covered - clues.covered))

    def is_beyond_doubt(self, clues: Clues, needed: Tokens) -> bool:
        """Whether a player may be accused of lacking a token. Two miscounts can hide one, but hardly two."""
        may_be_hidden = (clues.miscounting or not self.put_down) and len(needed - self.haul) < 2
        return self.told or (self.counted and self.sound and not (self.may_be_on_ball or may_be_hidden))

    @property
    def most_invented(self) -> int:
        """How many tokens of the haul may be none, or may have lain in the pile unseen."""
        return 0 if self.told else 2 if not self.sound else int(not self.counted)


class Kind(Enum):
    LEGAL = auto()  # so far
    UNPAID = auto()  # legal with tokens that have not been seen
    FOUL = auto()
    UNEXPLAINED = auto()


class Verdict(NamedTuple):
    kind: Kind
    turn: RoulapikTurn  # what has been played, should the players go on from here
    fault: Fault | None = None
    fox_due: bool = False


@lru_cache(maxsize=256)
def judge(rules: Roulapik, before: Position, now: Position, haul: Tokens, step: tuple[str, str] | None) -> Verdict:
    player = rules.player(before)
    movers = [each for each in rules.players if rules.place(before, each) != rules.place(now, each)]
    mover = next((each for each in movers if each != player), player)
    origin, target = rules.place(before, mover), rules.place(now, mover)
    turn = turn_from(rules, before, mover, haul, target, before.fox if target == rules.course.house else now.fox)
    walks = zip(rules.pieces(before), rules.pieces(now), strict=True)
    if len(movers) > 1 or any(rules.course.distances(a)[b] > FARTHEST_STEPS for (_, a), (_, b) in walks if a != b):
        return Verdict(Kind.UNEXPLAINED, turn)
    if mover != player:
        facts = {"player": mover, "expected": player, "from": origin, "to": target, "sites": [origin, target]}
        return Verdict(Kind.FOUL, replace(turn, foul="out-of-turn"), Fault("out-of-turn", facts))
    fox_due = turn.fox == before.fox and bool(rules.fox_routes(before, target))
    fault = None
    if step and step[0] == target:
        turn = replace(turn, foul=step[1])
    elif fault := hedgehog_fault(rules.course, origin, target, haul, before.fox):
        fault = Fault(fault.code, {"player": player} | fault.facts)
        implied = implied_haul(rules.course, origin, target, before.fox, haul, before.supply | haul)
        if implied is None:
            return Verdict(Kind.FOUL, replace(turn, foul=fault.code), fault, fox_due)
        turn = replace(turn, haul=implied, verified=False)
    # The fox may move before the hedgehog does.
    fox, landing = before.fox, turn.fox
    moved = landing not in (fox, *rules.fox_routes(before, origin))
    if moved and fox and landing and (misplaced := fox_fault(rules.course, fox, landing, target, before.fox_steps)):
        return Verdict(Kind.FOUL, turn, misplaced)
    return Verdict(Kind.UNPAID if fault else Kind.LEGAL, turn, fault, fox_due)


def verdict_of(rules: Roulapik, belief: Belief) -> Verdict:
    verdict = judge(rules, belief.before, belief.now, belief.haul, belief.step)
    turn, fox = verdict.turn, belief.before.fox
    excusable = belief.gap and verdict.fault and verdict.fault.code == "fox-misplaced"
    if excusable and fox and turn.fox in fox_routes(rules.course, fox, turn.target, 2 * belief.before.fox_steps):
        return Verdict(Kind.LEGAL, turn)  # it makes up for the turn before
    return verdict


def is_on_its_way(rules: Roulapik, before: Position, verdict: Verdict) -> bool:
    """Whether a misplaced fox has only been set down early."""
    moved = verdict.fault.facts.get("moved", before.fox_steps) if verdict.fault else before.fox_steps
    turn = verdict.turn
    return moved < before.fox_steps and turn.fox in fox_routes(rules.course, before.fox or "", turn.target, moved)


@lru_cache(maxsize=256)
def reach(rules: Roulapik, before: Position, haul: Tokens) -> dict[str, tuple[str, ...]]:
    return rules.destinations(before, haul)
