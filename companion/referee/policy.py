"""Decides when the likeliest story is spoken aloud, and keeps the record in step with it."""

from abc import abstractmethod
from collections.abc import Hashable, Sequence
from dataclasses import replace
from itertools import takewhile
from typing import Any, ClassVar, Generic

from companion.referee.base import Reading
from companion.referee.calls import Call, Cleared, Foul, Objection, PositionSet, TurnPlayed, TurnUndone, Unsure
from companion.referee.family import FamilyReferee
from companion.referee.house_rules import GENTLE
from companion.referee.rules import Played, State
from companion.referee.tracker import FULL_TRUST, NEVER, RIVAL_COST, Belief, Clues, Outlook, Tracker

TIE = 0.25  # with no more lead over a story of other turns, the players are asked
TURN_LEAD = 1.0  # with less, a turn waits, and is not marked as verified
FOUL_LEAD = RIVAL_COST  # over every innocent story
CLOSE_CALL_SECONDS = 1.5
ASKING_SECONDS = 5.0
MENDING_SECONDS = 1.0  # an objection is not cleared if the turn that ends it is due within this time
OPEN_TURNS = 2  # closed turns that a likelier story may still replace


class Policy(FamilyReferee[State, Played, Reading], Generic[State, Played, Reading, Belief, Clues]):
    REVISING_SECONDS: ClassVar[float]  # more for a turn that takes another back
    PASSING_OVER: ClassVar = {"out-of-turn": "expected", "player-left": "player"}  # codes, and the fact that says whom

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self._called: list[Call] = []  # what the record holds of the stories, as far as it is not settled

    @abstractmethod
    def _gist(self, turn: Played) -> tuple[Hashable, Hashable]:
        """What was moved, and what was thrown. Two turns with one gist are the same turn."""

    def _enter(self, call: Call) -> None:
        """Makes one of a story's calls."""
        self._call(call)

    def _announce(self, belief: Belief) -> None:
        """A game's own calls about the turn under way. The record holds all the turns before it."""

    def _speak(self, tracker: Tracker[Belief, Clues], clues: Clues, stood: float, *, settled: bool) -> None:
        """The best story has said the same for `stood` seconds. Unless `settled`, a hand may be about to change it."""
        best = tracker.best
        closed, outlook = best.closed, best.outlook
        objection, delay = self._objection(tracker, clues, stood)
        objecting, in_doubt = objection is not None and stood >= delay, objection is not outlook.objection
        if self._is_due(tracker, best.calls, stood, outlook.accept_after) and not self._is_tied(tracker):
            self._follow(tracker, best.calls)
        elif self._is_due(tracker, closed, stood) or (objecting and not in_doubt):
            self._follow(tracker, closed if self._shared(closed) < len(closed) else self._called)
        if stood >= outlook.retract_after and not in_doubt:
            self._follow(tracker, best.calls[: self._shared(best.calls)])
        if self.ending:
            return
        mending = outlook.accept_after <= MENDING_SECONDS and self._shared(best.calls) < len(best.calls)
        # A foul is not cleared, and called again, for a doubt that lasts one reading.
        mending |= isinstance(objection, Unsure) and isinstance(self.standing, Foul) and stood < CLOSE_CALL_SECONDS
        if objection and objecting:
            if not self._stands(objection):
                self._call(objection)
        elif self.standing and settled and not mending and not (objection and objection.code == self.standing.code):
            self._call(Cleared())
        if self._shared(closed) == len(closed):
            self._announce(best.belief)
            # A new position cannot be taken back as a turn can.
            final = len(closed) - (0 if any(isinstance(call, PositionSet) for call in closed) else OPEN_TURNS)
            if final > 0:
                tracker.settle(final, self._gists)
                del self._called[:final]

    def _next_moment(self, outlook: Outlook, stood: float, *more: float) -> float:
        """Until the story has stood this long, `_speak` has nothing new to say."""
        waits = (0, outlook.accept_after, self.REVISING_SECONDS)
        moments = (*waits, *(wait + CLOSE_CALL_SECONDS for wait in waits), outlook.object_after, outlook.retract_after)
        return min((moment for moment in (*moments, ASKING_SECONDS, *more) if moment > stood), default=NEVER)

    def _is_due(self, tracker: Tracker[Belief, Clues], calls: Sequence[Call], stood: float, after: float = 0) -> bool:
        """Turns wait longer if they take others back, or if another story is nearly as likely."""
        if stood < after or (shared := self._shared(calls)) == len(calls):
            return False
        close = self._lead(tracker, calls) < TURN_LEAD
        return stood >= CLOSE_CALL_SECONDS * close + max(after, self.REVISING_SECONDS * (shared < len(self._called)))

    def _lead(self, tracker: Tracker[Belief, Clues], calls: Sequence[Call]) -> float:
        gists = self._gists(calls)
        return tracker.lead(lambda story: self._gists(story.calls[: len(calls)]) != gists)

    def _is_tied(self, tracker: Tracker[Belief, Clues]) -> bool:
        """Whether a story without the last move is as likely. Another throw is not worth a question."""
        [(move, _)] = self._gists(tracker.best.calls[-1:])
        return tracker.lead(lambda story: move not in dict(self._gists(story.calls[-2:]))) < TIE

    def _objection(self, tracker: Tracker[Belief, Clues], clues: Clues, stood: float) -> tuple[Objection | None, float]:
        """With how long it must have stood. Doubt is never a foul."""
        best = tracker.best
        objection, delay = best.outlook.objection, best.outlook.object_after
        if not isinstance(objection, Foul):
            overdue = stood >= best.outlook.accept_after and self._shared(best.calls) < len(best.calls)
            about_a_move = objection is not None and "to" in objection.details and not self._stands(objection)
            if (overdue and self._is_tied(tracker)) or (about_a_move and not best.trust):
                return tracker.model.question(best.belief, clues), ASKING_SECONDS
            return objection, delay
        if identity(objection) in map(identity, self._accusations()):
            return objection, delay
        if best.trust < FULL_TRUST or tracker.lead(lambda story: not story.guilty) < FOUL_LEAD:
            return tracker.model.question(best.belief, clues), ASKING_SECONDS
        if (absent := self._passed_over(objection)) and self._was_passed_over(absent):
            return Unsure("player-left", details={"player": absent, "sites": [], "options": []}), delay
        return objection, delay

    def _stands(self, objection: Objection) -> bool:
        standing = self.standing
        if standing is None or identity(standing) != identity(objection):
            return False
        # A foul is not repeated as a reminder.
        return not isinstance(objection, Foul) or isinstance(standing, Foul)

    def _follow(self, tracker: Tracker[Belief, Clues], calls: Sequence[Call], *, fair: bool = False) -> None:
        """Makes the record tell these turns. One keeps its `foul` only if that was called, and not withdrawn."""
        shared, accused = self._shared(calls), [foul.code for foul in self._accusations()]
        for call in reversed(self._called[shared:]):
            if isinstance(call, TurnPlayed):
                self._call(TurnUndone())
        self._called[shared:] = calls[shared:]
        for count, call in enumerate(calls[shared:], shared + 1):
            if isinstance(call, Foul):
                if fair or call.code in accused or not (self.standing and self.standing.code == call.code):
                    continue
                accused.append(call.code)
            elif isinstance(call, TurnPlayed):
                if (foul := call.facts.get("foul")) and (fair or foul not in accused):
                    call = replace(call, foul="", verified=fair and call.verified)  # type: ignore[call-arg]
                if self._lead(tracker, calls[:count]) < TURN_LEAD:
                    call = replace(call, verified=False)
            if not self.ending:
                self._enter(call)
                self._end_if_won()

    def _shared(self, calls: Sequence[Call]) -> int:
        """How many of them, from the first, have been called."""
        pairs = zip(self._gists(calls), self._gists(self._called), strict=False)
        return len(list(takewhile(lambda pair: pair[0] == pair[1], pairs)))

    def _gists(self, calls: Sequence[Any]) -> list[tuple[Hashable, Hashable]]:
        return [self._gist(call) if call.event == TurnPlayed.event else _gist(call) for call in calls]

    def _accusations(self) -> list[Objection]:
        """The fouls that have been called in this turn, gently or not."""
        since = takewhile(lambda call: not isinstance(call, TurnPlayed | PositionSet), reversed(self._record.calls))
        objections = (call for call in since if isinstance(call, Objection))
        return [call for call in objections if isinstance(call, Foul) or call.details.get(GENTLE)]

    def _passed_over(self, objection: Objection) -> str | None:
        return objection.details.get(self.PASSING_OVER.get(objection.code, ""))

    def _was_passed_over(self, player: str) -> bool:
        """Whether that happened in an earlier round too, and they have not moved since."""
        earlier = False
        for call in reversed(self._record.calls):
            if isinstance(call, TurnPlayed):
                if call.player == player and call.facts.get("from") != call.facts.get("to"):
                    return False
                earlier = True
            elif earlier and isinstance(call, Objection) and self._passed_over(call) == player:
                return True
        return False


def _gist(call: Call) -> tuple[Hashable, Hashable]:
    return call.event, str(call.position) if isinstance(call, PositionSet) else None


def identity(objection: Objection | None) -> tuple[object, ...]:
    """What makes two objections the same one."""
    if objection is None:
        return ()
    facts = ("sites",) if isinstance(objection, Unsure) else ("player", "piece", "to")
    return isinstance(objection, Unsure), objection.code, *(objection.details.get(fact) for fact in facts)
