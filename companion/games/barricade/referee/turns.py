"""What the rules make of a turn as one story believes it: whole, under way, a foul, an accident or a doubt."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache, partial
from typing import NamedTuple

from companion.games.barricade.calls import BoardSet
from companion.games.barricade.referee.clues import Board
from companion.games.barricade.rules.catch_up import catch_up
from companion.games.barricade.rules.engine import BARRICADE, FACES, MAY_PASS, Barricade, BarricadeTurn, Position, Turn
from companion.games.barricade.rules.explain import Kind, Verdict, explain, judge_pass
from companion.games.barricade.rules.layout import HOME
from companion.referee.calls import Call

Throws = tuple[int | None, ...]  # None for one that could not be read
MISCOUNT = 2  # squares
ACCIDENT, NOT_PLACED, ONTO_OWN = "piece-astray", "barricade-not-placed", "onto-own-pawn"


class Belief(NamedTuple):
    before: Position  # its table is a `Board`
    table: Board  # as it stands
    throws: Throws = ()  # this turn's
    later: Throws = ()  # the next player's, who has not waited
    unseen: bool = False  # the real throw was missed, so any face will do
    blind: bool = False  # nobody saw the move being made, so more may have been played than shows
    lying: int | None = None  # the face that showed when the turn began
    seen_throws: int = 0  # in the whole game
    contradicted: frozenset[str] = frozenset()  # squares that showed another piece when the last turn ended

    @classmethod
    def at(cls, state: Position, throws: Throws, lying: int | None, count: int) -> "Belief":
        table = Board(state.table)
        return cls(state._replace(table=table), table, throws, lying=lying, seen_throws=count)

    @property
    def faces(self) -> tuple[int, ...]:
        return faces_of((*self.throws, None) if self.unseen else self.throws)

    @property
    def untouched(self) -> bool:
        return self.table == self.before.table


def faces_of(throws: Sequence[int | None]) -> tuple[int, ...]:
    """The faces that a move may follow, the latest first."""
    read = [face for face in reversed(throws) if face]
    return tuple(dict.fromkeys([*read, *FACES] if None in throws else read))


def turn_call(rules: Barricade, state: Position, turn: Turn, throws: Sequence[int | None]) -> BarricadeTurn:
    victim, listed = state.table.get(turn.target or ""), None if len(throws) == 1 else list(throws)
    by_choice = not turn.target and MAY_PASS in rules.house_rules and rules.moves(state, turn.roll)
    return BarricadeTurn(
        *turn,
        verified=turn.roll in throws,
        captured=None if victim == BARRICADE else victim,
        throws=listed,
        details={"chosen": True} if by_choice else {},
    )


class Judge:
    """Remembers its verdicts, since most stories last for many readings."""

    def __init__(self, rules: Barricade) -> None:
        self.rules = rules
        self.verdict = lru_cache(maxsize=256)(self._verdict)
        self.explain = lru_cache(maxsize=512)(partial(explain, rules))
        self.calls = lru_cache(maxsize=64)(self._calls)
        self.moves = lru_cache(maxsize=128)(rules.moves)
        self.is_possible = lru_cache(maxsize=256)(rules.is_possible)
        self.catch_up = lru_cache(maxsize=32)(partial(catch_up, rules))

    def _verdict(self, belief: Belief) -> Verdict:
        rules, before = self.rules, belief.before
        verdict = self.explain(before, belief.table, belief.faces)
        turn = verdict.turn
        if verdict.kind is Kind.UNCHANGED:
            passing = judge_pass(rules, before, belief.faces) if belief.faces else verdict
            return replace(verdict, turn=passing.turn) if passing.kind is Kind.LEGAL else verdict
        if not (turn and turn.origin and turn.target):
            return verdict
        # Camps are not read. A pawn that turns up far beyond the throw has rather left a square unnoticed.
        # Any throw counts, unless a pawn on the board could have come here.
        if verdict.kind is Kind.FOUL and turn.origin == HOME:
            fair = [face for face in belief.faces if turn.target in {to for _, to in self.moves(before, face)}]
            if (rules.steps(turn.player, HOME, turn.target) or 0) > max(fair or FACES) + MISCOUNT:
                return Verdict(Kind.UNEXPLAINED)
        if verdict.code == "moved-before-throwing" and belief.lying:
            # The die may have come down just as it lay.
            as_it_lies = self.explain(before, belief.table, (belief.lying,))
            if as_it_lies.kind in (Kind.LEGAL, Kind.IN_HAND):
                return replace(verdict, kind=Kind.IN_HAND if as_it_lies.kind is Kind.IN_HAND else Kind.UNFINISHED)
        if verdict.code == "out-of-turn":
            thrown, their_faces = belief.throws, faces_of((*belief.later[:1], *belief.throws[-1:]))
            theirs = self.explain(before._replace(player=turn.player), belief.table, their_faces)
            # A pawn that has not gone by the die has been pushed, not played.
            if theirs.kind in (Kind.FOUL, Kind.UNFINISHED) if their_faces else not belief.unseen:
                facts = {"piece": turn.player, "from": turn.origin, "sites": [turn.origin]}
                pushed = Verdict(Kind.IN_HAND, None, ACCIDENT, facts)
                return Verdict(Kind.UNEXPLAINED) if turn.origin == HOME else pushed
            if len(thrown) > 1 and thrown[0] and turn.player == rules.pass_turn(before).player:
                passing = judge_pass(rules, before, faces_of(thrown[:-1]))
                return replace(passing, turn=theirs.turn) if passing.kind is Kind.FOUL else verdict
        return verdict

    def _calls(self, belief: Belief, player: str | None = None) -> tuple[tuple[Call, ...], Position]:
        """What has been played, and the position after it, should `player` go on from here.

        Each call's `spent` is the number of throws, of all that have been seen, that it leaves behind.
        """
        rules, state, verdict = self.rules, belief.before, self.verdict(belief)
        spent, throws, calls = belief.seen_throws - len(belief.later), belief.throws, list[Call]()
        foul = verdict.code if verdict.kind in (Kind.FOUL, Kind.UNFINISHED) or verdict.code == ONTO_OWN else ""
        turns = [(verdict.turn, throws, spent)] if verdict.turn else []
        if verdict.turn and foul == "passed-with-move":
            passed = Turn(state.player, verdict.facts["roll"])
            turns = [(passed, throws[:1], spent - len(throws) + 1), (verdict.turn, throws[1:], spent)]
        for turn, its_throws, its_spent in turns:
            call = turn_call(rules, state, turn, its_throws)
            calls.append(replace(call, foul=foul, details=call.details | {"spent": its_spent}))
            state = rules.play(state, turn)
        wanted = Position(belief.table, player or state.player, state.absent)
        if wanted != state and not rules.winners(state):
            calls.append(self.carried_on(wanted, spent if turns or player else spent - len(throws)))
        return tuple(calls), wanted

    def carried_on(self, state: Position, spent: int) -> BoardSet:
        position, details = self.rules.dump(state), {"spent": spent}
        return BoardSet(code="carried-on", player=state.player, position=position, throws_spent=0, details=details)
