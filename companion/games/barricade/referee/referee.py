"""Barricade's referee: the scorekeeper, with a camera."""

from collections.abc import Hashable
from dataclasses import replace

from companion import fields
from companion.errors import Refused
from companion.fields import Json
from companion.games.barricade.calls import BoardSet, Thrown
from companion.games.barricade.referee.clues import Board, Clues, Doubts, Throw, clues_in
from companion.games.barricade.referee.model import BarricadeModel
from companion.games.barricade.referee.scorekeeper import Scorekeeper
from companion.games.barricade.referee.turns import ONTO_OWN, Belief
from companion.games.barricade.rules.catch_up import SQUARES_A_TURN
from companion.games.barricade.rules.engine import BARRICADE, FACES, Barricade, BarricadeTurn, Position, Turn
from companion.games.barricade.rules.explain import Kind, changed_squares, explain
from companion.games.barricade.rules.options import rules_of
from companion.referee.calls import Call, Reminder
from companion.referee.camera import CameraReferee, View
from companion.referee.commands import Answer, TakeTable
from companion.referee.tracker import Tracker
from vision.barricade.reading import SURE, BoardReading, Seen
from vision.dice.reading import LEFT_ALONE_CUE, DieReading
from vision.sighting import Sighting

SURE_FACE = 0.9  # a die read with less confidence is held against nobody
PACKING_PIECES = 4  # no move has this many pieces off the board at once
BETTER = 0.1  # a square whose confidence has risen by this much is looked at again


class BarricadeReferee(CameraReferee[Position, BarricadeTurn, BoardReading, Belief, Clues], Scorekeeper):
    BLIND_SECONDS = 5.0
    REVISING_SECONDS = 0.35
    PASSING_OVER = CameraReferee.PASSING_OVER | {"passed-with-move": "player"}

    rules: Barricade

    def __init__(self, rules: Barricade, *, throw_off: bool = False) -> None:
        super().__init__(rules, throw_off=throw_off)
        self.model = BarricadeModel(rules)
        self._face: int | None = None  # the die's face when it was last read
        self._count = 0  # of the throws that the camera has seen
        self._untold: list[Throw] = []  # the latest of them, which the record does not hold yet
        self._doubts = Doubts(rules.layout.neighbours)
        self._first_seen: dict[str, Seen] = {}  # each square, since the die was last touched
        self._outlasting = 0, set[str]()  # the number of turns, and the squares that were misread after the last
        self._outlasted: set[str] = set()  # those that were misread after the one before too

    def _view_of(self, reading: BoardReading) -> View:
        if not reading.squares:
            return View(None)
        accepted, clues = Board(self.state.table), self._again(reading)
        table, changed = clues.over(accepted), clues.against(accepted)
        # Play has gone on without the pieces that were missing at the last call.
        lately = (seen for square, seen in changed.items() if square not in self._doubts.at_call)
        emptied = sum(seen.piece is None and seen.confidence >= SURE for seen in lately)
        set_up_anew = table == self.states[0].table and len(changed) > SQUARES_A_TURN
        if emptied - len(table.keys() - accepted.keys()) >= PACKING_PIECES or set_up_anew:
            return View(None, pause="packed-away")
        if self.pause:
            # The pieces are back or, whatever the table shows, somebody throws with a board full of them.
            plain = clues.over(accepted, [square for square, seen in changed.items() if seen.confidence >= SURE])
            is_back = explain(self.rules, self.state, plain, FACES).kind in (Kind.UNCHANGED, Kind.LEGAL)
            if reading.hand or not (is_back or (reading.die and reading.die.thrown)):
                return View(None)
        return View({square: seen.piece for square, seen in reading.squares.items()}, reading.hand)

    def _notice(self, sighting: Sighting[BoardReading], reading: BoardReading, *, blind: bool) -> Clues | None:
        left_alone = LEFT_ALONE_CUE in sighting.cues and not (blind or (reading.die and reading.die.thrown))
        self._first_seen = {**reading.squares, **(self._first_seen if left_alone else {})}
        clues, last = self._again(reading), self._clues.squares if self._clues else {}
        throw = self._follow_die(reading.die) if reading.die else None
        if throw and self.opening_rolls is not None:
            self._throw(throw.face, corrected=throw.corrected)
            throw = None
        if self._had_throw_off and not self.turns and self._skip_throw_off(clues):
            return clues
        if self.opening_rolls is not None:
            return None
        self._tracker = self._tracker or self._new_tracker()
        if throw:
            self._untold.append(throw)
            self._count += not throw.corrected
        fresh = (s for s, seen in clues.squares.items() if s not in last or _is_news(seen, last[s]))
        uncovered = frozenset(clues.squares.keys() - last.keys())
        absent = self._blind_since is not None and self.now - self._blind_since >= self.BLIND_SECONDS
        return replace(clues, fresh=frozenset(fresh), uncovered=uncovered, throw=throw, blind=blind, absent=absent)

    def _again(self, reading: BoardReading) -> Clues:
        clues = clues_in(reading, self.rules.layout.squares, self._overruled, _face_of(reading.die))
        return self._doubts.added_to(replace(clues, fresh=frozenset(clues.squares), die_spent=self._is_die_spent()))

    def _is_die_spent(self) -> bool:
        """Whether it has lain untouched since before the last move, and so cannot show the next player's throw."""
        turn = self.turns[-1] if self.turns else None
        before = turn and self._first_seen.get(turn.target or "")
        return bool(turn and turn.verified and before and before.piece != turn.player and before.confidence >= SURE)

    def _track(self, tracker: Tracker[Belief, Clues], clues: Clues) -> None:
        super()._track(tracker, clues)
        self._doubts.note_reading(clues, tracker.best.belief.before.table, tracker.best.belief.table)

    def _follow_die(self, die: DieReading) -> Throw | None:
        face, was, throws = _face_of(die), self._face, self._throws
        other_face = bool(face and face != (was or (self.turns[-1].roll if self.turns else face)))
        self._face = face or (None if die.thrown else was)
        if die.thrown or (other_face and not throws):
            return Throw(face)
        if face and throws[-1:] == [None] and not was:
            return Throw(face, corrected=True)
        # One of the two readings is wrong.
        return Throw(None, corrected=True) if other_face and was and throws[-1] else None

    @property
    def _throws(self) -> list[int | None]:
        """Those that no turn in the record has used."""
        throws = list(self.throws)
        for face, corrected in self._untold:
            throws[len(throws) - corrected :] = [face]
        return throws

    def _skip_throw_off(self, clues: Clues) -> bool:
        """Whoever moves a pawn has been chosen to begin. Their throw may be any of those taken for the throw-off."""
        table = Board(self.state.table)
        arrived = [square for square, seen in clues.against(table).items() if seen.confidence >= SURE]
        move = explain(self.rules, self.state, clues.over(table, arrived), FACES).turn
        if not move or (self.opening_rolls is None and move.player == self.state.player):
            return False
        self._take(self.state.table, move.player, code="first-player", spent=len(self.throws))
        if move.roll != self._face and self._face:
            self._throw(None)
        self._throw(self._face)
        self._tracker, self._untold = None, []
        return True

    def _belief(self, earlier: Belief | None) -> Belief:
        belief = Belief.at(self.state, tuple(self._throws), earlier.lying if earlier else self._face, self._count)
        # Whoever follows a player who has left may have thrown already.
        stepped_aside = earlier and earlier.before.absent != self.state.absent and not earlier.untouched
        return belief._replace(unseen=True, lying=None) if stepped_aside and not belief.throws else belief

    def _shows_state(self, reading: BoardReading) -> bool:
        """A faint piece that cannot be there is artwork or a shadow, to be learnt. The rest may be real for a turn."""
        against = {s: seen for s, seen in reading.squares.items() if seen.piece != self.state.table.get(s)}
        if self._outlasting[0] != len(self.turns):
            self._outlasting, self._outlasted = (len(self.turns), set(against)), self._outlasting[1] & against.keys()
        barricades = (reading.squares.get(square, Seen(None, 0.0)) for square in self.state.squares_of(BARRICADE))
        possible = {None, self.state.player} | {BARRICADE for seen in barricades if seen.probability(BARRICADE) < SURE}
        return self._is_settled() and all(
            seen.confidence < SURE and (square in self._outlasted or seen.piece not in possible)
            for square, seen in against.items()
        )

    def _is_settled(self) -> bool:
        story = self._story
        squeezed = story and story.outlook.objection and story.outlook.objection.code == ONTO_OWN
        return story is not None and story.belief.table == self.state.table and not squeezed

    def _gist(self, turn: BarricadeTurn) -> tuple[Hashable, Hashable]:
        return (turn.player, turn.origin, turn.target, turn.barricade), turn.roll

    def _enter(self, call: Call) -> None:
        """A throw is told after the turn before it, and is used up by the turn that it belongs to."""
        details = dict(call.details)
        later = self._count - details.pop("spent", 0)
        self._tell_throws(keeping=later)
        later -= sum(not throw.corrected for throw in self._untold)
        mine = self.throws[: max(0, len(self.throws) - later)]
        if isinstance(call, BarricadeTurn):
            call = replace(call, throws=None if len(mine) == 1 else mine)
        elif isinstance(call, BoardSet):
            call = replace(call, throws_spent=len(mine))
        self._call(replace(call, details=details))
        if self._clues and self._story:
            self._doubts.note_call(self._clues, self._story.belief.table, call.facts.get("to"))

    def _announce(self, belief: Belief) -> None:
        self._tell_throws(keeping=0)

    def _tell_throws(self, *, keeping: int) -> None:
        while self._untold and sum(not throw.corrected for throw in self._untold[1:]) >= keeping - self._untold[0][1]:
            self._call(Thrown(self.state.player, *self._untold.pop(0)))

    def _ask_to_put_back(self) -> None:
        story = self._story
        if story and (sites := changed_squares(self.state.table, story.belief.table)):
            self._call(Reminder("put-back", details={"player": self.state.player, "sites": sites}))

    def _take_table(self, command: TakeTable) -> None:
        assert self._clues
        table = self._clues.over(Board(self.state.table))
        player = fields.choice(command.player or self.state.player, "player", self.rules.players)
        if not self.rules.is_possible(table):
            raise Refused("too-many-pieces")
        self._take(table, player, code="taken", spent=len(self.throws) if player != self.state.player else 0)

    def _answer(self, command: Answer) -> None:
        assert self.standing
        options = self.standing.details["options"]
        turn = Turn.from_facts(options[fields.choice(command.option, "option", range(len(options)))])
        self._take_back_open_turn()
        self._accept(turn)

    def _game_status(self) -> Json:
        status, story = super()._game_status(), self._story
        if story and story.belief.later and self.standing:  # the die on the table is already the next player's
            roll = story.belief.throws[-1] if story.belief.throws else None
            status |= {
                "roll": roll,
                "moves": [list(move) for move in self.rules.moves(self.state, roll)] if roll else [],
            }
        if self._busy or self._view.hand:
            return status | {"waiting": "hand"}
        return status | ({"waiting": story.outlook.waiting} if story and story.outlook.waiting else {})


def _face_of(die: DieReading | None) -> int | None:
    return die.face if die and die.confidence >= SURE_FACE else None


def _is_news(seen: Seen, before: Seen) -> bool:
    return seen.piece != before.piece or seen.confidence > before.confidence + BETTER


def referee_for(setup: Json) -> BarricadeReferee:
    throw_off = fields.flag(setup.get("throw_off", False), "throw_off")
    return BarricadeReferee(rules_of(setup), throw_off=throw_off)
