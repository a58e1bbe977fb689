"""Turns what the camera sees into calls."""

from dataclasses import replace

from companion.games.protocol import Json
from companion.games.roulapik.moves import Route, fox_routes
from companion.games.roulapik.rules import FOX, Position, Roulapik
from companion.games.roulapik.tokens import NONE, PER_FOOD, Tokens
from companion.referee.base import Command
from companion.referee.roulapik import verdicts
from companion.referee.roulapik.catching_up import catch_up
from companion.referee.roulapik.record import Record
from companion.referee.roulapik.roll import Roll
from companion.referee.roulapik.rolling import Rolling
from companion.referee.roulapik.table import Table
from companion.referee.roulapik.verdicts import Evidence, Verdict
from vision.roulapik.reading import Ball, TableReading
from vision.sighting import Sighting

PACKING_SECONDS = 4.0
BLIND_SECONDS = 12.0  # of unbroken motion, in which a whole turn may hide
ESSENCE = ("player", "haul", "to", "fox")


class Observer(Record):
    """A roll's turn is called once it looks complete, and may be revised until the next roll."""

    def __init__(self, rules: Roulapik) -> None:
        super().__init__(rules)
        self._table = Table(rules, self.state)
        self._roll = Roll(NONE, NONE)
        self._verdict = Verdict("roll")
        self._started = False  # there has been a reading since this referee was made
        self._opening = False  # the tokens still lie picture side up, as for the photo
        self._called = True  # the roll's turn has been called, or there has been no roll yet
        self._fox_first: tuple[str, ...] = ()
        self._rolling = Rolling()
        self._hand = self._blind = False
        self._stirred = self._rested = 0.0
        self._gone_since: float | None = None

    @property
    def haul(self) -> Tokens | None:
        return self.told if self.told is not None or not self._under_way else self._roll.haul

    @property
    def hedgehog(self) -> str:
        return super().hedgehog if self.step else self.rules.place(self._so_far())

    @property
    def fox_routes(self) -> dict[str, Route]:
        routes = super().fox_routes
        return {} if self._started and self._table.position.fox in (*routes, *self._fox_first) else routes

    @property
    def _under_way(self) -> bool:
        roll = self._roll
        begun = roll.time is not None or roll.supposed or bool(roll.haul) or bool(self._table.moved(self.state))
        return not self._called and begun and not self._held_back

    @property
    def _held_back(self) -> bool:
        """The table still shows the turn that the players have undone."""
        undone = self.undone
        return undone is not None and not self._table.moved(undone) and undone.pile.holds(self._roll.faces)

    def _judge(self, sighting: Sighting[TableReading]) -> None:
        if sighting.busy:
            self._stirred = self.now
            self._blind |= self._started and self.now - self._rested > BLIND_SECONDS
        else:
            self._rested = self.now
        if sighting.reading and self._in_play(sighting.reading):
            self._read(sighting.reading, sighting.busy, sighting.rolled)
        if self._gone_since is not None:
            if not self.pause and self.now - max(self._gone_since, self._stirred - 1) >= PACKING_SECONDS:
                self._pack_away()
        elif self._started and not self._blind and not sighting.busy and not self.ending:
            self._act(self._verdict, self.now - self._stirred)

    def _in_play(self, reading: TableReading) -> bool:
        if reading.dark:
            self._blind = True
            return False
        cleared = not reading.pawns and not reading.hand and not reading.hidden
        if (
            not reading.course_found
            or cleared
            or (self.pause and len(reading.pawns) < len(self.rules.pieces(self.state)))
        ):
            self._gone_since = self.now if self._gone_since is None else self._gone_since
            self._blind |= not reading.course_found or bool(self.pause)
            return False
        self._gone_since = None
        if self.pause:
            self._call("resumed")
        return True

    def _pack_away(self) -> None:
        # The winner is known, and the others have not waited for the camera to see their last roll.
        if self.rules.race and self.rules.home(self.state):
            self._call("end", winners=self.rules.home(self.state))
        else:
            self._call("paused", code="packed-away")

    def _read(self, reading: TableReading, busy: bool, rolled: bool) -> None:
        if not self._started:
            self._start(reading)
        rolled = self._rolling.is_roll(self._roll, reading, self.now, seen=rolled, busy=busy)
        reading = replace(reading, ball=Ball.ROLLED) if rolled else self._roll.steadied(reading, busy)
        faces, played = Tokens.of(reading.faces), self._called or bool(self._table.moved(self.state))
        if self._opening:
            self._opening = faces != self.state.pile and reading.backs >= self._roll.backs - 1
            if self._opening or faces == self.state.pile:
                self._roll = Roll(faces, faces, reading.backs, ball_back=True, chance_after=False, backs_when_down=None)
        miscounted = not rolled and self._roll.is_miscount(reading, self._called)
        if not (self._opening or miscounted) and self._roll.ends_with(reading, self.now, played):
            # A roll that was only inferred is dropped if nothing came of it, but it may have been somebody's turn.
            inferred, strayed = self._roll.time is None and not self._called, self._roll.strayed
            self._next_roll(faces)
            unbroken = rolled and self._rolling.trusted and not strayed
            self._roll.chance_before = inferred or (self._roll.chance_before and not unbroken)
        elif self._may_have_rolled(reading):
            self._roll, self._called = replace(self._roll.next(None), supposed=True, ball_back=False), False
        self._roll.watched |= rolled and self._rolling.trusted
        was, earlier = self._table.position, replace(self._roll)
        self._table.see(reading)
        if self._opening and self._table.moved(self.state):
            self._opening = False
        if self._called and self._begins_turn(reading):
            self._roll, self._called, self._fox_first = earlier.next(None), False, ()
        self._roll.see(reading, self.now, busy)
        self._roll.blind |= self._blind and (was != self._table.position or earlier.faces != faces)
        self._blind, self._hand, self._stirred, self._rested = False, reading.hand, self.now, self.now
        self._follow_pile()
        if self.undone and not self._held_back and self._called is False and self._roll.time is None:
            self._roll.banked = NONE
        if self._table.moved(self.state) == [FOX] and not self._called:
            self._fox_first = tuple(self.rules.fox_routes(self.state, self.rules.place(self.state)))
        self._verdict = self._weigh()
        self._announce_fox()
        self.confirmed = not (self.turns or reading.hand or busy) and self._table.shows(self.state)

    def _may_have_rolled(self, reading: TableReading) -> bool:
        between_turns = self._called and not self._opening and not self._verdict.turns
        return between_turns and reading.ball is Ball.CROSSED and self._roll.ball_back and not self.state.pile.full

    def _start(self, reading: TableReading) -> None:
        pile = self.state.pile
        self._started, self._blind, self._table.position = True, bool(self.turns), self.state
        self._opening = not self.turns and len(Tokens.of(reading.faces) - pile) > PER_FOOD
        self._called = not (self.fox_due or self.step or self.undone or self.told is not None)
        banked = self._last_haul() if self._called else NONE
        self._roll = Roll(pile, pile, reading.backs, banked=banked, most=pile, ball_back=reading.ball is not Ball.AWAY)

    def _last_haul(self) -> Tokens:
        return Tokens(**self.turns[-1].facts["haul"]) if self.turns else NONE

    def _next_roll(self, faces: Tokens) -> None:
        """Whatever stands when the ball rolls again has been played."""
        if self.standing and self.standing.event != "reminder":
            self._play_on(self._verdict)
        elif self._verdict.turns and (self._called or self._under_way):
            forgotten = self._verdict.facts if self._verdict.facts.get("code") == "fox-forgotten" else None
            # With no roll to go with it, a picture that has gone again was a misreading.
            glimpsed = self._roll.time is None and not self._roll.swept and faces == self._roll.pile
            idle = (glimpsed or not self._roll.haul) and not self._table.moved(self.state) and self.told is None
            if not (idle and (forgotten or self._roll.time is None)):
                self._play_on(self._verdict)
                if forgotten and not self.ending:
                    self._call("reminder", **forgotten)
        self._roll, self._called, self._fox_first = self._roll.next(self.now), False, ()
        self.fox_due = self.undone = None
        if self._roll.pile != self.state.pile and not self.ending:
            self._call("pile", pile=self._roll.pile.as_json())

    def _begins_turn(self, reading: TableReading) -> bool:
        """Whether a change to the table belongs to a roll that went unnoticed, rather than to the turn just called."""
        roll, moved, faces = self._roll, self._table.moved(self.state), Tokens.of(reading.faces)
        ball_still = reading.ball is Ball.STILL and not roll.ball_left
        if faces - roll.faces - (self.state.pile - roll.faces) and not self._opening:
            if self.standing and self.standing.facts["code"] == "pile-returned-early" and ball_still:
                roll.pile = roll.most = faces
                return False
            late = not roll.swept and reading.backs >= roll.backs - roll.watched and (ball_still or roll.backs > 3)
            late &= not roll.all_down or roll.counted
            return not (late and self.revisable and not self._blind)
        if not moved:
            return False
        if not self.revisable or self._blind:
            return True
        if set(moved) - {FOX, self.turns[-1].facts["player"]}:
            return not (ball_still and self._was_their_haul(moved))
        if moved == [FOX]:
            return self._table.position.fox in self.rules.fox_routes(self.state, self.rules.place(self.state))
        return not ball_still and reading.backs + len(faces) < max(roll.total, 3 * PER_FOOD)

    def _was_their_haul(self, moved: list[str]) -> bool:
        """After an empty roll that went unnoticed, a haul is credited to the wrong player until its owner moves."""
        last = self.turns[-1].facts
        if len(moved) > 1 or last["from"] != last["to"]:
            return False
        theirs = replace(self.states[-2], roller=self.rules.players.index(moved[0]))
        return self.rules.place(self._table.position, moved[0]) in self.rules.destinations(theirs, self._last_haul())

    def _follow_pile(self) -> None:
        if self._roll.swept and self._roll.pile != self.state.pile and (self._called or self.state.pile.full):
            self._call("pile", pile=self._roll.pile.as_json())

    def _evidence(self, before: Position) -> Evidence:
        earlier = self.turns[:-1] if before is not self.state else self.turns
        last = earlier[-1].facts if earlier else None
        allowed = self._fox_first
        if before.fox and len(earlier) and self.states[len(earlier) - 1].fox == before.fox:
            # The fox was forgotten last turn, and may make up for it.
            hedgehog = self.rules.place(self._table.position)
            allowed += tuple(fox_routes(self.rules.course, before.fox, hedgehog, 2 * self.rules.fox_steps))
        known = last is None or last["from"] != last["to"]
        return Evidence(before, self._table, self._roll, self.told, self.step, known, allowed)

    def _weigh(self) -> Verdict:
        if self._held_back:
            return Verdict("put-back")
        if self._called:
            return self._reconsider() or self._between_turns()
        if not self._under_way and self.told is None:
            return self._between_turns()
        evidence = self._evidence(self.state)
        verdict = verdicts.judge(self.rules, evidence)
        if self._roll.blind and verdict.event in ("foul", "unsure") and not self._stands(verdict):
            laid = None if self._roll.swept or not self._roll.all_down else self._roll.haul
            turns = catch_up(self.rules, self.state, self._table.position, laid)
            if not turns:
                return verdicts.lost_track(self.rules, evidence)
            turns[-1]["pile"] = self._roll.faces.as_json()
            return Verdict("tokens", turns, max(verdicts.FOUL, evidence.laying_time))
        return self._missing_piece(verdict)

    def _reconsider(self) -> Verdict | None:
        """The turn that was called, if the table no longer shows it so."""
        if not self.revisable:
            return None
        before, last, roll = self.states[-2], self.turns[-1].facts, self._roll
        if not (self._table.moved(self.state) or roll.faces - self.state.pile or self._is_read_at_last(before, last)):
            return None
        evidence = replace(self._evidence(before), fox_allowed=(last["fox"],), step=last)
        put_back = (
            not self._table.moved(before) if self.rules.race else self._table.position.fox == before.fox != last["fox"]
        )
        if put_back and self._table.moved(self.state):
            return Verdict("undo", accept_after=verdicts.FOUL)
        verdict = verdicts.judge(self.rules, evidence)
        return replace(verdict, accept_after=max(verdict.accept_after, verdicts.FOUL))

    def _is_read_at_last(self, before: Position, last: Json) -> bool:
        """Whether a haul that was only inferred now lies in full view, and is another that pays for the move."""
        roll = self._roll
        if last["verified"] or roll.blind or roll.swept or not roll.all_down or roll.haul in (NONE, self._last_haul()):
            return False
        return last["to"] in self.rules.destinations(before, roll.haul)

    def _between_turns(self) -> Verdict:
        roll, pile = self._roll, self.state.pile
        if self._opening:
            return Verdict("tokens-back")
        if pile.full:
            food = max(pile, key=list(pile).count)
            facts = {"code": "pile-due", "pile": pile.as_json(), "food": food, "sites": []}
            return Verdict("tokens-back", event="reminder", facts=facts, say_after=verdicts.DAWDLING)
        if roll.swept - pile and not (roll.swept | roll.banked).full and not roll.unread and self.turns:
            facts = {"code": "pile-returned-early", "pile": roll.swept.as_json(), "sites": []}
            return Verdict("roll", event="reminder", facts=facts, say_after=verdicts.COUNTING)
        return self._missing_piece(Verdict("roll"))

    def _missing_piece(self, verdict: Verdict) -> Verdict:
        if not self._table.missing or verdict.event == "foul":
            return verdict
        name, site = next(
            piece for piece in self.rules.pieces(self._table.position) if piece.name in self._table.missing
        )
        facts = {"code": "piece-missing", "piece": name, "from": site, "sites": [site]}
        return replace(verdict, event="reminder", facts=facts, say_after=verdicts.DAWDLING)

    def _stands(self, verdict: Verdict) -> bool:
        """Whether this very complaint has been made already."""
        standing, keys = self.standing, ("code", "player", "piece", "to")
        same = standing and all(standing.facts.get(key) == verdict.facts.get(key) for key in keys)
        return bool(same and standing and standing.event == verdict.event)

    def _act(self, verdict: Verdict, still: float) -> None:
        if still >= verdict.accept_after + verdicts.ASKING * self._hand:
            if verdict.turns:
                self._play_on(verdict)
            else:
                self._call("undo")
                self._called, self.undone = False, None
            self._verdict = self._weigh()
            self._announce_fox()
        elif verdict.event and still >= verdict.say_after + verdicts.DAWDLING * self._hand:
            if not self._stands(verdict):
                self._call(verdict.event, **verdict.facts)
        elif self.standing and not self._hand and not self._table.missing:
            said = self.standing.event, self.standing.facts["code"]
            if said != (verdict.event, verdict.facts.get("code")):
                self._call("cleared")

    def _play_on(self, verdict: Verdict) -> None:
        turns = list(verdict.turns)
        if self._called and turns:
            if all(turns[-1][key] == self.turns[-1].facts[key] for key in ESSENCE):
                self._call("pile", pile=turns.pop()["pile"])
            else:
                self._call("undo")
        for turn in turns:
            if not self.ending:
                self._play(turn)
        if not self.ending and (self._table.moved(self.state) or not verdict.turns):
            self._take_table()
        self._called, self._roll.ball_left = True, False
        self._roll.ball_back &= self._roll.time is not None
        self.confirmed = not self._hand and self._table.shows(self.state)

    def _take_table(self, _command: Command | None = None) -> None:
        taken = replace(self._table.position, pile=self._roll.faces, roller=self.state.roller)
        self._call("position", position=self.rules.dump(taken))
        self._roll, self._called = self._roll.next(None), True
        self._end_if_won()

    def _so_far(self) -> Position:
        turn: Json = self._verdict.turns[-1] if self._verdict.turns and self._under_way else {}
        if self.step or not turn or (turn.get("foul", "fox-misplaced") != "fox-misplaced"):
            return self.rules.put(self.state, self.rules.player(self.state), super().hedgehog)
        return self.rules.put(self.state, turn["player"], turn["to"])
