"""What is to be said of a Barricade table if a story is true, and how soon."""

from companion.games.barricade.referee.clues import FAINT, LIKELY, Board, Clues
from companion.games.barricade.referee.turns import ACCIDENT, NOT_PLACED, ONTO_OWN, Belief, Judge
from companion.games.barricade.rules.engine import BARRICADE, FACES, Turn
from companion.games.barricade.rules.explain import Kind, Verdict, changed_squares
from companion.games.barricade.rules.layout import HOME
from companion.referee.calls import Foul, Objection, Reminder, Unsure
from companion.referee.policy import ASKING_SECONDS
from companion.referee.tracker import NEVER, PLAINLY, Outlook
from vision.barricade.reading import SURE

FOUL_DELAY_SECONDS = 0.9
COUNTING_SECONDS = 2.0
SECOND_LOOK_SECONDS = 0.25  # for a move that the die does not vouch for
PUT_BACK_SECONDS = 0.35
FAINT_BARRICADE_SECONDS = 5.0  # it is hardly seen in its new place, so it may still be in a hand
UNSEEN_WIN_SECONDS = 5.0  # for a win that the die does not vouch for, since putting the pawn back undoes no ending
ASTRAY_SECONDS = 4.0
IN_HAND_SECONDS = 15.0
OPTIONS = 3
BARRED = "barricade-on-goal", "barricade-on-bottom-row"


def outlook(judge: Judge, belief: Belief, clues: Clues) -> Outlook:
    verdict, (calls, _) = judge.verdict(belief), judge.calls(belief)
    kind, code, turn = verdict.kind, verdict.code, verdict.turn
    if kind in (Kind.UNCHANGED, Kind.LEGAL):
        objection, delay = _astray(judge, belief, clues)
        after = _patience(judge, belief, clues, turn) if turn else NEVER
        calls = calls if turn and (turn.target or after < NEVER) else ()
        return Outlook("", calls, after, objection, delay, NEVER if calls else PUT_BACK_SECONDS)
    is_over = bool(belief.later) or (code == "moved-before-throwing" and clues.die_spent)
    accusing = kind is Kind.FOUL or (kind is Kind.UNFINISHED and is_over)
    # Two pawns that are both seen on one square need no more proof.
    needs_proof = verdict.facts["to"] not in clues.shared if code == ONTO_OWN else accusing
    if kind is Kind.UNEXPLAINED or (needs_proof and _is_in_doubt(judge, belief, clues, verdict)):
        return Outlook("", calls, NEVER, question(judge, belief, clues), ASKING_SECONDS)
    if accusing:
        # The die may have come down just as it lay, and the pawn be on its way.
        counting = code == "moved-before-throwing" and turn and turn.roll < (belief.lying or 0)
        delay = COUNTING_SECONDS if counting else FOUL_DELAY_SECONDS
        return Outlook("", calls, NEVER, Foul(code, details=verdict.facts), delay, delay)
    delay = {ACCIDENT: ASTRAY_SECONDS, ONTO_OWN: COUNTING_SECONDS}.get(code, IN_HAND_SECONDS)
    delay = 0.0 if belief.later and code != ACCIDENT else COUNTING_SECONDS if kind is Kind.UNFINISHED else delay
    waiting = "barricade" if code == NOT_PLACED else ""
    retract = delay if turn and kind is Kind.UNFINISHED else NEVER
    return Outlook(waiting, calls, NEVER, Reminder(code, details=verdict.facts), delay, retract)


def question(judge: Judge, belief: Belief, clues: Clues) -> Unsure:
    """Its options are the legal moves, by any face, that fit the reading better than no move at all."""
    before, costs = belief.before, {}
    changed = clues.against(Board(before.table))
    for face in FACES:
        for origin, target in judge.moves(before, face):
            takes = before.table.get(target) == BARRICADE
            places = [s for s in changed if changed[s].piece and s not in before.table] if takes else [None]
            for place in places if origin in changed or target in changed else ():
                turn = Turn(before.player, face, origin, target, place)
                costs[turn] = _doubt(clues, Board(judge.rules.play(before, turn).table))
    better = [turn for turn in sorted(costs, key=costs.__getitem__) if costs[turn] < _doubt(clues, Board(before.table))]
    sites = changed_squares(before.table, clues.over(belief.table))
    return Unsure(details={"sites": sites, "options": [turn.as_facts() for turn in better[:OPTIONS]]})


def _doubt(clues: Clues, table: Board) -> float:
    return sum(seen.confidence for seen in clues.against(table).values())


def _patience(judge: Judge, belief: Belief, clues: Clues, turn: Turn) -> float:
    vouched = belief.throws == (turn.roll,)
    if not turn.target:
        return 0.0 if vouched and not judge.moves(belief.before, turn.roll) else NEVER
    if clues.shows(belief.table, turn.target) < FAINT:
        return NEVER  # the pawn may still be in the hand that hides its square
    seconds = 0.0 if vouched else SECOND_LOOK_SECONDS
    if turn.barricade and clues.shows(belief.table, turn.barricade) < LIKELY:
        seconds += FAINT_BARRICADE_SECONDS
    return seconds + UNSEEN_WIN_SECONDS * (turn.roll not in belief.throws and turn.target == judge.rules.layout.goal)


def _is_in_doubt(judge: Judge, belief: Belief, clues: Clues, verdict: Verdict) -> bool:
    """Whether a square that is not seen well, or was not, might make the move a fair one."""
    before, table, facts = belief.before, belief.table, verdict.facts
    changed, unclear = {*changed_squares(before.table, table), facts.get("to", "")}, clues.unclear(table)
    if verdict.code in BARRED:  # whether or not the pawn is seen to have taken the barricade
        changed = {facts["barricade"]}
    if any(clues.lasting(table).values()):  # the record has missed a move, and this one may follow from that
        return True
    # A misreading that ends looks just like a move.
    if changed & unclear & table.keys() or clues.was_unclear & changed.union(facts.get("sites", ())):
        return True

    faces = FACES if verdict.code == "out-of-turn" else belief.faces  # the throw that was seen is the offender's

    def reach(origin: str) -> set[str]:
        barricades = before.squares_of(BARRICADE)
        return {to for face in faces for to in judge.rules.landings(before.player, origin, face, barricades)}

    # A pawn that stands between two squares may count from either, and may have gone from one to the other.
    wavering = clues.wavering.intersection(before.squares_of(before.player))
    if (origin := facts.get("from")) in wavering and verdict.code == "wrong-distance":
        return any(facts["to"] in reach(near) for near in judge.rules.layout.neighbours[origin])
    if verdict.code in ("passed-with-move", "out-of-turn", ONTO_OWN):  # each says that no fair move was made
        if wavering and 1 in belief.faces:
            return True
        unsure = unclear | clues.hidden | (clues.was_unclear & table.keys())
        origins = (unsure | changed).intersection(before.squares_of(before.player))
        if origins & clues.against(table).keys() or any(reach(origin) & unsure for origin in (HOME, *origins)):
            return True
    if facts.get("from") != HOME:
        return False
    # A pawn that seems to come from its camp may have left such a square.
    if facts["player"] == before.player and reach(facts["to"]) & clues.was_unclear:
        return True
    return any(clues.shows(table, square) < PLAINLY for square in before.squares_of(facts["player"]))


def _astray(judge: Judge, belief: Belief, clues: Clues) -> tuple[Objection | None, float]:
    """A piece that is not seen where it belongs, or is seen where none does."""
    before, table, against = belief.before, belief.table, clues.against(belief.table)
    for fallen, squares in clues.toppled:
        if site := next((square for square in squares if table.get(square) == fallen), None):
            return Reminder("piece-toppled", details={"piece": fallen, "from": site, "sites": [site]}), ASTRAY_SECONDS
    for site in sorted(clues.shared) if belief.untouched else ():  # no square was left, so it came from its camp
        if table.get(site) == before.player and judge.rules.steps(before.player, HOME, site) in belief.throws:
            facts = {"player": before.player, "from": HOME, "to": site, "sites": [site]}
            return Reminder(ONTO_OWN, details=facts), COUNTING_SECONDS
    elsewhere = {seen.piece for seen in against.values()}
    for site, seen in sorted(against.items()):
        piece = None if seen.piece else table[site]
        if piece and piece == before.player and piece in elsewhere and belief.untouched and belief.faces:
            return question(judge, belief, clues), ASKING_SECONDS
        if piece and seen.confidence >= SURE:
            facts = {"piece": piece, "from": site, "sites": [site]}
            in_play = belief.untouched and belief.faces and piece not in elsewhere
            return Reminder("piece-missing", details=facts), IN_HAND_SECONDS if in_play else ASTRAY_SECONDS
    if any(clues.lasting(table).values()):
        return question(judge, belief, clues), IN_HAND_SECONDS
    return None, NEVER
