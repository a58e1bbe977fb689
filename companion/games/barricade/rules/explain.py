"""Names what happened between a position and the table as it now stands."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Any

from companion.fields import Json
from companion.games.barricade.rules.engine import BARRICADE, FACES, Barricade, PieceMap, Position, Turn
from companion.games.barricade.rules.layout import HOME


class Kind(Enum):
    UNCHANGED = auto()
    LEGAL = auto()
    IN_HAND = auto()  # something is off the board, or yet to move
    UNFINISHED = auto()  # a foul if left so, but innocent play passes through it
    FOUL = auto()
    UNEXPLAINED = auto()


@dataclass(frozen=True)
class Verdict:
    kind: Kind
    turn: Turn | None = None  # what was played, legal or not
    code: str = ""
    facts: Json = field(default_factory=dict)


def changed_squares(before: PieceMap, after: PieceMap) -> list[str]:
    return sorted(square for square in before.keys() | after.keys() if before.get(square) != after.get(square))


def explain(rules: Barricade, before: Position, table: PieceMap, faces: Sequence[int]) -> Verdict:
    """`faces` are those that the die may have shown, the likeliest first; none if it has not been thrown."""
    changed = changed_squares(before.table, table)
    left = {square: before.table[square] for square in changed if square in before.table}
    pawns = {square: table[square] for square in changed if table.get(square, BARRICADE) != BARRICADE}
    placed = [square for square in changed if table.get(square) == BARRICADE]
    if not changed:
        return Verdict(Kind.UNCHANGED)
    if not rules.is_possible(table) or len(placed) > 1 or len(pawns) > 2:
        return Verdict(Kind.UNEXPLAINED)
    if not pawns:
        return _without_a_pawn(rules, before, left, placed, faces)
    if len(pawns) == 2:
        return _with_two_pawns(rules, before, table, pawns, faces)

    [(target, colour)] = pawns.items()
    origin = next((square for square, name in left.items() if name == colour), HOME)
    others = {square: name for square, name in left.items() if square not in (origin, target)}
    turn = Turn(colour, 0, origin, target, placed[0] if placed else None)
    if not others and not (placed and left.get(target) != BARRICADE):
        return judge_move(rules, before, turn, faces)
    if not placed:
        return Verdict(Kind.IN_HAND, code="piece-missing", facts={"sites": sorted(others)})
    if list(others.values()) == [BARRICADE] and left.get(target) != BARRICADE:
        played = judge_move(rules, before, turn._replace(barricade=None), faces)
        if played.kind is Kind.LEGAL:  # two fouls at once are rather one pawn that is seen on the wrong square
            return Verdict(Kind.FOUL, played.turn, "barricade-not-taken", _moved(colour, next(iter(others)), placed[0]))
    return Verdict(Kind.UNEXPLAINED)


def judge_move(rules: Barricade, before: Position, turn: Turn, faces: Sequence[int]) -> Verdict:
    """Judges one pawn's move. The turn's own `roll` is ignored: the verdict's turn has the one that fits."""
    colour, origin, target = turn.player, turn.origin, turn.target
    assert origin and target
    barricades = before.squares_of(BARRICADE)
    fitting = [face for face in faces if target in rules.landings(colour, origin, face, barricades)]
    straight = rules.steps(colour, origin, target) or 0
    steps = rules.steps(colour, origin, target, barricades) or straight
    # A pawn that is short of any of the faces may be on its way.
    roll = next(iter(fitting or [face for face in faces if face > steps] or faces), min(steps, max(FACES)))

    def verdict(kind: Kind, code: str, **facts: Any) -> Verdict:
        return Verdict(kind, turn._replace(roll=roll), code, _moved(colour, origin, target) | facts)

    if colour != before.player:
        return verdict(Kind.FOUL, "out-of-turn", expected=before.player)
    if not faces:
        return verdict(Kind.FOUL, "moved-before-throwing")
    if before.table.get(target) == colour:
        return verdict(Kind.FOUL, "onto-own-pawn")
    if rules.is_safe(before, target):
        return verdict(Kind.FOUL, "onto-safe-pawn", captured=before.table[target])
    if not fitting:
        if jumped := _jumped(rules, before, turn, faces):
            return verdict(Kind.FOUL, "over-barricade", barricade=jumped, sites=[jumped, target])
        if target == rules.layout.goal and steps < roll:
            return verdict(Kind.FOUL, "past-goal", steps=steps, roll=roll)
        # Turning back always ends an even number of squares short.
        hint = {"hint": "turned-back"} if steps < roll and (roll - steps) % 2 == 0 else {}
        return verdict(Kind.UNFINISHED if steps < roll else Kind.FOUL, "wrong-distance", steps=steps, roll=roll, **hint)
    if target in barricades and turn.barricade is None:
        return verdict(Kind.IN_HAND, "barricade-not-placed")
    if turn.barricade == rules.layout.goal or turn.barricade in rules.layout.closed:
        code = "barricade-on-goal" if turn.barricade == rules.layout.goal else "barricade-on-bottom-row"
        return verdict(Kind.FOUL, code, barricade=turn.barricade, sites=[turn.barricade])
    return Verdict(Kind.LEGAL, turn._replace(roll=roll))


def judge_pass(rules: Barricade, before: Position, faces: Sequence[int]) -> Verdict:
    for face in faces:
        if rules.may_pass(before, face):
            return Verdict(Kind.LEGAL, Turn(before.player, face))
    facts = _moved(before.player, *rules.moves(before, faces[0])[0]) | {"roll": faces[0]}
    return Verdict(Kind.FOUL, Turn(before.player, faces[0]), "passed-with-move", facts)


def _moved(colour: str, origin: str, target: str) -> Json:
    return {"player": colour, "from": origin, "to": target, "sites": [s for s in (origin, target) if s != HOME]}


def _jumped(rules: Barricade, before: Position, turn: Turn, faces: Sequence[int]) -> str | None:
    """The barricade on the pawn's way, unless a miscount round it is the likelier story."""
    colour, origin, target = turn.player, turn.origin, turn.target
    assert origin and target
    barricades = before.squares_of(BARRICADE)
    around = rules.steps(colour, origin, target, barricades)
    counted_right = any(target in rules.landings(colour, origin, face, ()) for face in faces)
    if around == rules.steps(colour, origin, target) and not counted_right:
        return None
    if around and around <= max(FACES) + 1 and not counted_right:
        return None
    back = rules.layout.distances(target)
    on_the_way = [square for square in barricades if square != target]
    return min(on_the_way, key=lambda s: (rules.steps(colour, origin, s) or 0) + back[s], default=None)


def _without_a_pawn(
    rules: Barricade, before: Position, left: PieceMap, placed: Sequence[str], faces: Sequence[int]
) -> Verdict:
    taken = [square for square, name in left.items() if name == BARRICADE]
    targets = {target for face in faces for _, target in rules.moves(before, face)}
    if placed and len(taken) != 1:
        return Verdict(Kind.UNEXPLAINED)
    if placed and taken[0] not in targets:
        return Verdict(Kind.FOUL, None, "barricade-not-taken", _moved(before.player, taken[0], placed[0]))
    if placed:
        return Verdict(Kind.IN_HAND, None, "pawn-not-moved", {"player": before.player, "sites": taken})
    if list(left.values()) == [before.player] and len(faces) == 1:
        # Two pawns on one square show as one, so this looks just like a pawn that has been lifted.
        [origin] = left
        for target in sorted(rules.landings(before.player, origin, faces[0], before.squares_of(BARRICADE))):
            if before.table.get(target) == before.player:
                turn = Turn(before.player, faces[0], origin, target)
                return Verdict(Kind.IN_HAND, turn, "onto-own-pawn", _moved(before.player, origin, target))
    return Verdict(Kind.IN_HAND, None, "piece-missing", {"sites": sorted(left)})


def _with_two_pawns(
    rules: Barricade, before: Position, table: PieceMap, pawns: PieceMap, faces: Sequence[int]
) -> Verdict:
    for square, victim in pawns.items():
        capture = explain(rules, before, {s: name for s, name in table.items() if s != square}, faces)
        if capture.kind is Kind.LEGAL and capture.turn and before.table.get(capture.turn.target or "") == victim:
            facts = {"player": before.player, "captured": victim, "sites": [square]}
            return Verdict(Kind.UNFINISHED, capture.turn, "captured-left-on-board", facts)
    return Verdict(Kind.UNEXPLAINED)
