"""What may happen at a Barricade table between two readings, and how unlikely each thing is."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import combinations

from companion.games.barricade.referee import outlook
from companion.games.barricade.referee.clues import FAINT, HINT, LIKELY, Board, Clues
from companion.games.barricade.referee.turns import ACCIDENT, NOT_PLACED, ONTO_OWN, Belief, Judge, turn_call
from companion.games.barricade.rules.engine import BARRICADE, Barricade, Turn
from companion.games.barricade.rules.explain import Kind, changed_squares
from companion.referee.calls import Call, Foul, Unsure
from companion.referee.tracker import FULL_TRUST, GUESS, NEVER, PLAINLY, Misfit, Outlook, Step, log_odds
from vision.barricade.reading import Seen

# What players leave on the board: by its code, or else by its kind.
TABLES: dict[str | Kind, float] = {
    Kind.UNCHANGED: 0.2,
    Kind.LEGAL: 0.2,
    Kind.IN_HAND: 0.4,
    Kind.UNFINISHED: 2.2,
    Kind.FOUL: 3.2,
    Kind.UNEXPLAINED: 7.2,
    ACCIDENT: 7.2,
    ONTO_OWN: 2.6,
    "pawn-not-moved": 1.5,
    "piece-missing": NEVER,  # that is a misfit, so that the game goes on round it
}
# What else they do.
TURN_ENDS = 0.2
CHANGE_OF_MIND, CHANGED_TOO_LATE = 1.5, 3.0  # the latter after the next throw
CARRIED_ON = 1.5  # with a foul or a doubt on the table
NEVER_PLACED = 4.0  # the same, with a barricade off the board
CHOSE_TO_PASS = 3.0
THROWN_AGAIN, DIE_NUDGED = 2.1, 1.2  # a nudged die keeps its face
THROWN_EARLY = {Kind.IN_HAND: 1.0, Kind.LEGAL: 3.2}  # by the next player, while this turn may still change
THROWN_AT_A_FOUL = 1.5
# What the camera misses.
UNSEEN_THROW, UNSEEN_SECOND_THROW, THROW_UNDER_A_HAND = 0.3, 0.9, 1.5  # while the die is out of view
COINCIDENCE = 1.8  # the next throw shows the very face that was missed: one in six
DIE_UNTOUCHED = 4.0  # it shows again just as it lay, so no throw was missed
UNSEEN_PAWN, UNSEEN_BARRICADE = 3.5, 1.5  # on the square that it has moved to
UNSEEN_TURNS = 5.5
OFF_THE_BOARD = 3.0  # a piece that is seen to be gone may be in a hand, or knocked over
FROM_UNDER_A_HAND = 3.0  # a barricade that turns up while another is hidden
STRAY = 2.5  # a piece lies on its side where it does not belong
GHOST = 5.8  # a square still seems to hold the piece that has left it
MOST_MISFIT = 7.5
EVIDENCE = 1.4  # the weight of vision's log-odds
MOST_LIFTED = 3


class BarricadeModel:
    def __init__(self, rules: Barricade) -> None:
        self.rules, self.judge = rules, Judge(rules)

    def stages(self, clues: Clues) -> Sequence[Callable[[Belief, Clues], Iterable[Step[Belief]]]]:
        if clues.throw:  # the end of one turn is often first seen together with the next throw
            in_the_dark = [self._move, self._close, self._miss_throw_in_the_dark] * clues.blind
            return *in_the_dark, self._move, self._close, self._throw, self._move
        return self._close, self._miss_throw, self._move, *[self._miss_throw_in_the_dark] * clues.blind

    def misfits(self, belief: Belief, clues: Clues) -> dict[str, Misfit]:
        against = clues.against(belief.table)
        covered = {belief.table.get(square) for square in clues.hidden} if against else set()
        misfits = {s: Misfit(bool(seen.piece), _cost(seen, belief, s, covered)) for s, seen in against.items()}
        for square, seen in against.items():
            # A piece between two squares is one misreading, not two.
            beside = (s for s in self.rules.layout.neighbours[square] if s in against and not against[s].piece)
            if seen.confidence < PLAINLY and seen.piece in map(belief.table.get, beside):
                misfits[square] = Misfit(True, 0.0)
        misfits |= {f"toppled {each.piece}": Misfit(None, STRAY) for each in clues.strays(belief.table)}
        if _is_die_untouched(belief, clues):
            misfits["die"] = Misfit(clues.face, DIE_UNTOUCHED)
        return misfits

    def outlook(self, belief: Belief, clues: Clues) -> Outlook:
        return outlook.outlook(self.judge, belief, clues)

    def question(self, belief: Belief, clues: Clues) -> Unsure:
        return outlook.question(self.judge, belief, clues)

    def _close(self, belief: Belief, clues: Clues) -> Iterator[Step[Belief]]:
        if clues.absent and not belief.untouched:  # a turn from before does not prove who is next
            belief = belief._replace(blind=True)
        yield Step(belief)
        verdict = self.judge.verdict(belief)
        turn = verdict.turn
        as_it_lay = verdict.code == "moved-before-throwing" and turn and turn.roll == belief.lying and clues.throw
        if turn and (verdict.kind in (Kind.LEGAL, Kind.UNCHANGED) or (as_it_lay and verdict.kind is Kind.UNFINISHED)):
            yield from self._close_fairly(belief, clues, turn)
        elif verdict.kind is not Kind.UNCHANGED and verdict.code != ACCIDENT and self.judge.is_possible(belief.table):
            if not (belief.later or clues.throw or not clues.face) or verdict.code == "pawn-not-moved":
                return
            # A foul or a doubt stands until somebody else moves.
            arrived = {seen.piece for square, seen in clues.against(belief.table).items() if square in clues.fresh}
            for player in self.rules.players:
                if player in arrived and not (turn and turn.player == player):
                    cost = NEVER_PLACED if verdict.code == NOT_PLACED else CARRIED_ON
                    follows = turn and self.rules.play(belief.before, turn).player
                    trust = 0 if player == follows and cost == CARRIED_ON else GUESS
                    is_due = not turn or player in (belief.before.player, follows)
                    yield from self._following(belief, player, cost + TABLES[Kind.FOUL] * (not is_due), trust)

    def _close_fairly(self, belief: Belief, clues: Clues, turn: Turn) -> Iterator[Step[Belief]]:
        verified = turn.roll in belief.throws
        pawn, barricade = (clues.shows(belief.table, to) if to else 1.0 for to in (turn.target, turn.barricade))
        next_face = belief.later[0] if belief.later else clues.throw and clues.throw.face
        cost = TURN_ENDS + UNSEEN_PAWN * (pawn < FAINT) + COINCIDENCE * (not verified and next_face == turn.roll)
        cost += UNSEEN_BARRICADE * (barricade < HINT)
        cost += DIE_UNTOUCHED * (_is_die_untouched(belief, clues) and not clues.throw)
        if not turn.target and (not verified or self.judge.moves(belief.before, turn.roll)):
            cost += CHOSE_TO_PASS
        contradicted = frozenset(square for square, piece in clues.lasting(belief.table).items() if piece)
        faint = min(pawn, barricade) < FAINT or (pawn < LIKELY and not verified)
        # A barricade that is first seen together with the next move may be that move's.
        contested = turn.barricade in clues.fresh and any(seen.piece for seen in clues.against(belief.table).values())
        trust = GUESS if contradicted or faint or contested or belief.blind else FULL_TRUST if verified else 1
        for step in self._following(belief, None, cost, trust):
            step = step._replace(belief=step.belief._replace(contradicted=contradicted))
            yield self._give_in(step, clues) if contradicted & belief.contradicted else step

    def _following(self, belief: Belief, player: str | None, cost: float, trust: int) -> Iterator[Step[Belief]]:
        verdict, (calls, after) = self.judge.verdict(belief), self.judge.calls(belief, player)
        if verdict.code == ONTO_OWN:
            calls = (Foul(verdict.code, details=verdict.facts), *calls)
        lying = belief.throws[-1] if belief.throws else belief.lying
        if not self.rules.winners(after):
            yield Step(Belief.at(after, belief.later, lying, belief.seen_throws), cost, calls, trust)

    def _give_in(self, step: Step[Belief], clues: Clues) -> Step[Belief]:
        """A piece that two turns have been played round really stands where it is seen."""
        belief, lasting = step.belief, clues.lasting(step.belief.table)
        squares = [square for square, piece in lasting.items() if piece or belief.table[square] in lasting.values()]
        state = belief.before._replace(table=(table := clues.over(belief.table, squares)))
        if not self.judge.is_possible(table) or self.rules.winners(state):
            return step
        taken = self.judge.carried_on(state, belief.seen_throws - len(belief.throws))
        return step._replace(belief=belief._replace(before=state, table=table), calls=(*step.calls, taken))

    def _throw(self, belief: Belief, clues: Clues) -> Iterator[Step[Belief]]:
        assert clues.throw
        face, throws, later = clues.throw.face, belief.throws, belief.later
        if clues.throw.corrected:
            faces = (*(later or throws)[:-1], face)
            yield Step(belief._replace(later=faces) if later else belief._replace(throws=faces))
            return
        belief, verdict = belief._replace(seen_throws=belief.seen_throws + 1), self.judge.verdict(belief)
        last = (*throws, *later)[-1:]
        again = DIE_NUDGED if last in ((face,), (None,)) else THROWN_AGAIN
        if not later and not (throws and verdict.code == "out-of-turn"):  # nobody moves and then throws for it
            # A die that shows from under a hand may have been thrown before the move.
            late = belief.unseen and verdict.turn is not None and verdict.turn.roll == face and not throws
            first = not throws and (belief.untouched or late)
            too_late = verdict.kind is Kind.LEGAL or (not belief.untouched and again > DIE_NUDGED)
            cost = 0.0 if first else again + CHANGE_OF_MIND * too_late
            yield Step(belief._replace(throws=(*throws, face), unseen=False), cost)
        if not belief.untouched:
            cost = again if later else THROWN_EARLY.get(verdict.kind, THROWN_AT_A_FOUL)
            yield Step(belief._replace(later=(*later, face)), cost)

    def _miss_throw(self, belief: Belief, clues: Clues) -> Iterator[Step[Belief]]:
        yield Step(belief)
        if belief.untouched and not clues.face and not (clues.hand and belief.throws):
            cost = UNSEEN_SECOND_THROW if belief.throws else THROW_UNDER_A_HAND if clues.hand else UNSEEN_THROW
            yield Step(belief._replace(unseen=True), cost)

    def _miss_throw_in_the_dark(self, belief: Belief, clues: Clues) -> Iterator[Step[Belief]]:
        yield Step(belief)
        if belief.untouched:
            yield Step(belief._replace(unseen=True), UNSEEN_SECOND_THROW)

    def _move(self, belief: Belief, clues: Clues) -> Iterator[Step[Belief]]:
        yield Step(belief)
        was = self.judge.verdict(belief)
        if was.code == NOT_PLACED:
            for place in set(clues.hint_of(BARRICADE)) - belief.table.keys() - self.rules.layout.closed:
                yield Step(belief._replace(table=Board(belief.table | {place: BARRICADE})), TABLES[Kind.LEGAL])
        if not (clues.fresh & clues.against(belief.table).keys() or clues.toppled):
            return
        # The throw that was seen may have been the offender's.
        belief = belief._replace(unseen=True) if was.code == "out-of-turn" and len(belief.throws) == 1 else belief
        for table in dict.fromkeys(self._tables(belief, clues)):
            if table == belief.table or not self.judge.is_possible(table):
                continue
            verdict = self.judge.verdict(moved := belief._replace(table=table, blind=belief.blind or clues.blind))
            cost = TABLES.get(verdict.code, TABLES[verdict.kind])
            if was.kind is Kind.LEGAL:
                cost += CHANGED_TOO_LATE if belief.later else CHANGE_OF_MIND
            elif was.kind is Kind.UNEXPLAINED and clues.uncovered.issuperset(changed_squares(belief.table, table)):
                cost -= TABLES[was.kind]  # only a part of this table had been seen
            elif was.kind is verdict.kind is Kind.UNEXPLAINED:
                cost /= 2
            if cost < NEVER:
                yield Step(moved, cost)
            if verdict.kind is Kind.UNEXPLAINED and belief.untouched and table == clues.over(belief.table):
                yield from self._catch_up(moved)

    def _tables(self, belief: Belief, clues: Clues) -> Iterator[Board]:
        """The tables worth weighing: as before the turn, as seen, as seen but for some squares, and after a move."""
        before, table, against = belief.before, belief.table, clues.against(belief.table)
        if any(square in against for square in changed_squares(before.table, table)):
            yield Board(before.table)
        yield (as_seen := clues.over(table))
        # A piece in doubt may well be the one that has gone from another square.
        for gone in sorted({table[square] for square, seen in against.items() if not seen.piece}):
            alike = (square for square, seen in against.items() if seen.piece and seen.probability(gone) >= FAINT)
            yield Board(as_seen | dict.fromkeys(alike, gone))
        plain = {square for square, seen in against.items() if seen.confidence >= LIKELY}
        for squares in (plain, plain & clues.fresh):
            arrived = {against[square].piece for square in squares}
            squares = squares | {s for s in plain if not against[s].piece and table[s] in arrived}
            lifted = sorted(s for s in squares if not against[s].piece and table[s] not in arrived)[:MOST_LIFTED]
            for count in range(len(lifted) + 1):
                yield from (clues.over(table, squares - set(kept)) for kept in combinations(lifted, count))
        changed = clues.against(Board(before.table))
        places = [square for square, seen in changed.items() if seen.piece]
        for face in belief.faces:
            for origin, target in self.judge.moves(before, face):
                if target in changed or origin in changed or clues.shows({target: before.player}, target) >= FAINT:
                    takes = before.table.get(target) == BARRICADE
                    for place in [None, *(place for place in places if takes and place not in before.table)]:
                        yield Board(self.rules.play(before, Turn(before.player, face, origin, target, place)).table)

    def _catch_up(self, belief: Belief) -> Iterator[Step[Belief]]:
        """Two or three turns may have gone by unseen."""
        state, throws, calls = belief.before, belief.throws, list[Call]()
        turns = self.judge.catch_up(state, belief.table, throws)
        for number, turn in enumerate(turns[:-1]):
            spent = belief.seen_throws - len(throws[number + 1 :])
            call = turn_call(self.rules, state, turn, throws[number : number + 1])
            calls.append(replace(call, details=call.details | {"spent": spent}))
            state = self.rules.play(state, turn)
        if turns:
            last = Belief.at(state, throws[len(calls) :], None, belief.seen_throws)
            last = last._replace(table=belief.table, unseen=True, blind=True)
            yield Step(last, UNSEEN_TURNS - min(len(throws), len(turns)), tuple(calls), GUESS)


def _is_die_untouched(belief: Belief, clues: Clues) -> bool:
    return belief.unseen and not belief.throws and clues.face is not None and clues.face == belief.lying


def _cost(seen: Seen, belief: Belief, square: str, covered: set[str | None]) -> float:
    unknown = max(0.0, 1 - seen.confidence - sum(seen.others.values()))  # which may be anything
    odds = max(0.0, log_odds(seen.confidence, seen.probability(belief.table.get(square)) + unknown))
    most = OFF_THE_BOARD if not seen.piece else GHOST if seen.piece == belief.before.table.get(square) else MOST_MISFIT
    # A close call says little, whereas one square that is read plainly is enough for a foul.
    cost = EVIDENCE * odds * (1 + odds)
    return min(cost, FROM_UNDER_A_HAND if seen.piece == BARRICADE and BARRICADE in covered else most)
