"""Roulapik's referee: the scorekeeper, with a camera."""

from collections.abc import Hashable
from dataclasses import replace

from companion import fields
from companion.fields import Json
from companion.games.roulapik.calls import HaulTold, PileChanged
from companion.games.roulapik.referee.clues import Clues, clues_in
from companion.games.roulapik.referee.model import RoulapikModel
from companion.games.roulapik.referee.scorekeeper import Scorekeeper
from companion.games.roulapik.referee.turns import Belief, Kind, verdict_of
from companion.games.roulapik.rules.engine import Position, Roulapik, RoulapikTurn
from companion.games.roulapik.rules.moves import Route
from companion.games.roulapik.rules.tokens import ALL_TOKENS, PER_FOOD, Tokens
from companion.referee.calls import Ended, Paused, PositionSet
from companion.referee.camera import RESTING_SECONDS, CameraReferee, View
from companion.referee.commands import Answer, TakeTable
from companion.referee.tracker import NEVER
from vision.roulapik.reading import ROLLED_CUE, Ball, TableReading
from vision.sighting import Sighting

PASSING_SECONDS = 2.5
MISCOUNTING_TURNS = 12  # after one miscount, a count that adds up may be two
PACKING_SECONDS = 4.0
OTHER_COURSE_SECONDS = 2.0


class RoulapikReferee(CameraReferee[Position, RoulapikTurn, TableReading, Belief, Clues], Scorekeeper):
    BLIND_SECONDS = 1.0
    REVISING_SECONDS = 0.8

    rules: Roulapik

    def __init__(self, rules: Roulapik) -> None:
        super().__init__(rules)
        self.model = RoulapikModel(rules)
        self._opening = False  # the tokens still lie picture side up, as for the photo
        self._cue = False  # something has crossed the table by itself since the last reading
        self._false_alarms = 0.0
        self._miscounted_in = -NEVER  # the number of turns at that time
        self._still_at, self._handled_since = 0.0, NEVER
        self._taught = 0  # the number of turns when vision last learned

    @property
    def haul(self) -> Tokens | None:
        return self._under_way.haul if self.told is None and self._under_way else self.told

    @property
    def hedgehog(self) -> str:
        belief = self._under_way
        if self.step or not belief:
            return super().hedgehog
        verdict = verdict_of(self.rules, belief)
        fair = verdict.kind is not Kind.UNEXPLAINED and not verdict.turn.foul
        return verdict.turn.target if fair else super().hedgehog

    @property
    def fox_routes(self) -> dict[str, Route]:
        belief = self._under_way
        moved = belief and belief.now.fox != belief.before.fox and not verdict_of(self.rules, belief).fault
        return {} if moved else super().fox_routes

    @property
    def _under_way(self) -> Belief | None:
        """The turn that has begun, if the record has all those before it and not this one."""
        story = self._story
        if not story or not story.outlook.calls or self._subject == self._undone:
            return None
        return story.belief if self._shared(story.closed) == len(story.closed) == len(self._called) else None

    def _judge(self, sighting: Sighting[TableReading]) -> None:
        """A reading made in mid-roll miscounts the tokens, and a better one follows when the ball has stopped."""
        self._cue |= ROLLED_CUE in sighting.cues
        self._still_at = self._still_at if sighting.busy else sighting.time
        reading = sighting.reading
        if reading and sighting.busy and sighting.time - self._still_at < PASSING_SECONDS:
            whole = reading.backs + len(reading.faces) == ALL_TOKENS and not self._cue
            sighting = sighting if whole or reading.ball.has_landed else replace(sighting, reading=None)
        super()._judge(sighting)

    def _view_of(self, reading: TableReading) -> View:
        if reading.dark:
            return View(None)
        if reading.other_course:
            return View(None, pause="other-table", pause_after=OTHER_COURSE_SECONDS)
        cleared = not (reading.pawns or reading.hand or reading.hidden or reading.toppled)
        incomplete = self.pause and len(reading.pawns) < len(self.rules.pieces(self.state))
        if not reading.course_found or cleared or incomplete:
            return View(None, pause="packed-away", pause_after=PACKING_SECONDS)
        looks = {name: standing.clearing for name, standing in reading.pawns.items()}
        return View(looks, reading.hand)

    def _give_up(self, pause: Paused) -> None:
        # The winner is known, and the others have not waited for the camera to see their last roll.
        home = self.rules.home(self.state) if self.rules.race and pause.code == "packed-away" else []
        self._call(Ended(home) if home else pause)

    def _notice(self, sighting: Sighting[TableReading], reading: TableReading, *, blind: bool) -> Clues | None:
        if self._has_miscounted(reading):
            self._miscounted_in = len(self.turns)
        clues, last = self._again(reading), self._reading
        self._handled_since = min(self._handled_since, self.now) if reading.hand or sighting.busy else NEVER
        clues = clues._replace(handled=0 <= self.now - self._handled_since < RESTING_SECONDS, blind=blind)
        moved = any(
            clues.pawns[name].clearing != site for name, site in self.rules.pieces(self.state) if name in clues.pawns
        )
        if last is None:
            self._opening = not (self.turns or moved) and len(clues.faces - self.state.pile) > PER_FOOD
            return None if self._opening else clues._replace(gained=clues.faces - self.state.pile)
        caught = last.backs - reading.backs
        if self._opening:
            self._opening = clues.faces != self.state.pile and (caught < 2 or reading.hand)
            if self._opening or clues.faces == self.state.pile:
                return None if self._opening else clues
        # A hand whose sleeve has the table's colour seems to roll by itself too, but leaves the ball and tokens alone.
        cue = self._cue
        rolled = cue and (caught > 0 or reading.ball.has_landed)
        self._cue = cue and sighting.busy and not rolled  # it may still be rolling
        self._false_alarms = max(
            0.0, self._false_alarms + (cue and not (rolled or sighting.busy)) - (cue and caught > 0) / 2
        )
        ball = Ball.STILL if reading.ball is last.ball is Ball.AWAY and not caught else reading.ball
        rolling = rolled / max(1.0, self._false_alarms)
        steady = frozenset(name for name, at in last.pawns.items() if clues.pawns.get(name, ("",))[0] == at.clearing)
        clues = clues._replace(steady=steady, stirred=cue)
        if (earlier := self._clues) and (earlier.handled or earlier.doubtful):
            clues = clues._replace(glimpsed=(earlier.glimpsed + earlier.gained) & earlier.faces)
        return clues._replace(gained=clues.faces - Tokens.of(last.faces), caught=caught, ball=ball, rolling=rolling)

    def _has_miscounted(self, reading: TableReading) -> bool:
        """Whether the last reading did not add up, or this one has a Velcro side that has come from nowhere."""
        story, clues, last = self._story, self._clues, self._reading
        if not (story and clues and last) or clues.handled:
            return False
        from_nowhere = reading.backs > last.backs and len(reading.faces) >= len(last.faces) and not reading.hand
        return from_nowhere or not story.belief.adds_up(clues)

    def _again(self, reading: TableReading) -> Clues:
        now = self._tracker.best.belief.now if self._tracker else self.state
        clues = clues_in(reading, dict(self.rules.pieces(now)), self._overruled, self.now)
        return clues._replace(miscounting=len(self.turns) - self._miscounted_in <= MISCOUNTING_TURNS)

    def _belief(self, earlier: Belief | None) -> Belief:
        state, step = self.state, (self.step.target, self.step.foul) if self.step else None
        belief = Belief(state, self._told_so_far(), state.pile, rolled=bool(self.undone), step=step)
        if earlier and self._tracker and len(self._called) <= len(self._tracker.best.closed):
            belief = earlier._replace(before=state, now=belief.now, step=step, told=False)
        elif earlier:
            haul = earlier.haul if self.undone and earlier.swept is not None else earlier.lying - state.pile
            belief = belief._replace(lying=earlier.lying, haul=haul, rolled=belief.rolled or bool(haul))
        return belief if self.told is None else belief._replace(rolled=True, haul=self.told, told=True)

    def _game_pieces(self) -> object:
        return self.rules.pieces(self._told_so_far())

    def _shows_state(self, reading: TableReading) -> bool:
        """Vision learns from each turn once, and from every reading before the first."""
        places = {name: standing.clearing for name, standing in reading.pawns.items()}
        if places != dict(self.rules.pieces(self.state)) or self._taught == len(self.turns) > 0:
            return False
        self._taught = len(self.turns)
        return True

    def _gist(self, turn: RoulapikTurn) -> tuple[Hashable, Hashable]:
        return (turn.player, turn.target, turn.fox), turn.haul

    def _announce(self, belief: Belief) -> None:
        pile = self.state.pile
        if self._under_way:
            pile = belief.before.pile
            self._announce_fox()
        elif self._story and self._shared(self._story.calls) == len(self._story.calls):
            pile = belief.lying
        if pile != self.state.pile and self.told is None:
            self._call(PileChanged(pile))

    def _tell(self, haul: Tokens) -> None:
        # A haul that paid for nothing ends its turn at once. If the hedgehog has moved since, that is the haul meant.
        if haul and self.standing and self.turns and self.states[-2].supply.holds(haul):
            self._take_back_open_turn()
        super()._tell(haul)

    def _let_stand(self, *, fair: bool) -> None:
        belief = self._under_way
        if belief and self.standing and (verdict := verdict_of(self.rules, belief)).fox_due and verdict.fault:
            self._walk(verdict.turn.target, "" if fair else verdict.fault.code)
        else:
            super()._let_stand(fair=fair)

    def _take_table(self, command: TakeTable) -> None:
        assert self._clues
        taken = self.state._replace(pile=self._clues.faces)
        for name, standing in self._clues.pawns.items():
            taken = self.rules.put(taken, name, standing.clearing)
        self._call(PositionSet(position=self.rules.dump(taken)))
        self._end_if_won()

    def _answer(self, command: Answer) -> None:
        options = self.standing.details["options"] if self.standing else []
        chosen = options[fields.choice(command.option, "option", range(len(options)))]
        self._take_back_open_turn()
        self._call(HaulTold(Tokens.from_json(chosen["haul"])))
        self._walk(chosen["to"])

    def _has_choice(self, haul: Tokens) -> bool:
        belief = self._story and self._story.belief
        return super()._has_choice(haul) or bool(belief and belief.now.hedgehogs != self.state.hedgehogs)

    def _pile_is_due(self) -> bool:
        return super()._pile_is_due() or self._opening

    def _waiting(self) -> str:
        story = self._story
        if not story:
            return super()._waiting()
        if self._view.hand or self._subject == self._undone:
            return "hand" if self._view.hand else "put-back"
        return story.outlook.waiting if self._shared(story.calls) < len(story.calls) else super()._waiting()


def referee_for(setup: Json) -> RoulapikReferee:
    return RoulapikReferee(Roulapik(setup))
