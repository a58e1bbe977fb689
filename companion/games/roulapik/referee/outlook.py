"""What is to be said of a Roulapik table if a story is true, and how soon."""

from dataclasses import replace

from companion.games.roulapik.referee.clues import Clues
from companion.games.roulapik.referee.turns import Belief, Kind, Verdict, is_on_its_way, reach, verdict_of
from companion.games.roulapik.rules.engine import FOX, Roulapik, RoulapikTurn
from companion.games.roulapik.rules.tokens import TOO_MANY
from companion.referee.calls import Call, Foul, Objection, PositionSet, Reminder, Unsure
from companion.referee.policy import ASKING_SECONDS
from companion.referee.tracker import NEVER, Outlook

FOUL_DELAY_SECONDS = 0.8
COUNTING_SECONDS = 1.8  # an animal that may be on its way, or a token that may be on the ball
THINKING_SECONDS = 2.5  # a hedgehog that could go further
TOPPLED_SECONDS = 4.0
DAWDLING_SECONDS = 9.0
MOST_OPTIONS = 4


def calls_of(rules: Roulapik, belief: Belief, clues: Clues) -> tuple[Call, ...]:
    verdict = verdict_of(rules, belief)
    if verdict.kind is Kind.UNEXPLAINED:
        return (PositionSet(position=rules.dump(belief.now._replace(pile=belief.lying))),)
    turn = replace(verdict.turn, pile=belief.lying)
    if verdict.fault and verdict.kind is Kind.UNPAID and belief.is_beyond_doubt(clues, turn.haul):
        turn = replace(turn, haul=belief.haul, verified=True, foul=verdict.fault.code)
    elif verdict.fault and verdict.kind is Kind.FOUL:
        turn = replace(turn, foul=turn.foul or verdict.fault.code)
    return (turn if belief.told or _was_read(rules, belief, clues, turn) else replace(turn, verified=False),)


def _was_read(rules: Roulapik, belief: Belief, clues: Clues, turn: RoulapikTurn) -> bool:
    """Whether the camera vouches for the whole turn: who rolled, what was caught, and where the hedgehog went."""
    if belief.on_ball or belief.blind or not belief.rolled or (belief.gap and not belief.haul):
        return False
    if turn.player in clues.faint | belief.vague or FOX in clues.missing | belief.vague:
        return False
    if turn.stayed and rules.race and belief.lost:
        return False
    if turn.player in clues.missing and len(reach(rules, belief.before, turn.haul)) > 1:
        return False
    # Tokens that do not add up are borne out only by a move that spends them all. The house says nothing of the food.
    is_telling = turn.target not in (turn.origin, rules.course.house)
    spent = is_telling and rules.course.distances(turn.origin)[turn.target] >= len(turn.haul)
    return spent or (belief.counted and belief.sound) or not clues.countable


def lost_track(rules: Roulapik, belief: Belief) -> Unsure:
    sites = [piece.site for piece in rules.pieces(belief.now) if piece not in rules.pieces(belief.before)]
    return Unsure("lost-track", details={"options": [], "sites": sites})


def outlook(rules: Roulapik, belief: Belief, clues: Clues) -> Outlook:
    if not belief.rolled and belief.now == belief.before:
        told = Outlook("tokens-back" if belief.lying.full else "roll", retract_after=ASKING_SECONDS)
    else:
        told = _turn(rules, belief, clues)
    if isinstance(told.objection, Foul | Unsure):
        return told
    objection, delay = _astray(rules, belief, clues) or _pile(belief, told) or (told.objection, told.object_after)
    accept_after = NEVER if isinstance(objection, Unsure) else told.accept_after
    return told._replace(accept_after=accept_after, objection=objection, object_after=delay)


def _turn(rules: Roulapik, belief: Belief, clues: Clues) -> Outlook:
    verdict, calls = verdict_of(rules, belief), calls_of(rules, belief, clues)
    turn, fault, before = verdict.turn, verdict.fault, belief.before
    if verdict.kind is Kind.LEGAL:
        if not (turn.stayed or belief.certain) and len(belief.haul + (clues.faces - belief.lying)) >= TOO_MANY:
            return Outlook("answer", calls, NEVER, lost_track(rules, belief), ASKING_SECONDS)
        return _legal(rules, belief, clues, verdict)._replace(calls=calls)
    # However well the tokens add up, a ball in a hand may hold one more, and nobody can check a pile that is gone.
    # A picture that has only just turned up needs a second look.
    is_shown = belief.swept is None and clues.faces == belief.lying and not clues.gained
    is_there = is_shown and (belief.put_down or not clues.held)
    is_sure = belief.is_beyond_doubt(clues, turn.haul) and (belief.told or is_there)
    if fault and not is_sure and (verdict.kind is Kind.UNPAID or fault.code == "missing-food"):
        told = _legal(rules, belief, clues, verdict)._replace(calls=calls)
        if belief.swept is not None and belief.on_ball:
            return told
        # The token may still be on the ball.
        after = 0.8 * DAWDLING_SECONDS if belief.on_ball and not belief.put_down else COUNTING_SECONDS
        after = FOUL_DELAY_SECONDS if belief.counted else after
        waited = after + ASKING_SECONDS if rules.winners(rules.after(before, turn)) else NEVER
        return Outlook("tokens", calls, waited, Reminder("missing-food", details=fault.facts), after)
    # After a haul that moved nobody, the next player's roll is easily missed, unless the ball has not budged.
    has_budged = belief.put_down or belief.on_ball or clues.held or not clues.countable
    next_up = rules.player(rules.pass_turn(before)) == turn.player and len(reach(rules, before, belief.haul)) == 1
    unclear = belief.vague | clues.faint
    doubts = {
        "out-of-turn": (next_up and has_budged) or belief.lost,
        "too-many-tokens": len(belief.haul) - belief.most_invented < TOO_MANY,
        "fox-misplaced": turn.player in clues.missing | unclear,
    }
    if not fault or doubts.get(fault.code) or fault.facts.get("player", FOX) in unclear:
        return Outlook("answer", calls, NEVER, lost_track(rules, belief), ASKING_SECONDS)
    delay = COUNTING_SECONDS if is_on_its_way(rules, before, verdict) else FOUL_DELAY_SECONDS
    return Outlook("put-back", calls, NEVER, Foul(fault.code, details=fault.facts), delay)


def _legal(rules: Roulapik, belief: Belief, clues: Clues, verdict: Verdict) -> Outlook:
    """The hedgehog's part is in order. What remains is the fox, and whether the turn is over."""
    before, turn = belief.before, verdict.turn
    routes = reach(rules, before, turn.haul)
    may_move = turn.stayed and len(routes) > 1 and not belief.step
    last = bool(rules.winners(rules.after(before, turn)))
    laying = _laying_seconds(belief, clues)
    waiting = "tokens" if laying else "move" if may_move or rules.race else "fox"
    if last and _is_end_unseen(rules, belief, clues, turn, may_move=may_move):
        return Outlook("answer", (), NEVER, lost_track(rules, belief), ASKING_SECONDS)
    if last:  # no roll follows that would settle it
        laying = min(laying, DAWDLING_SECONDS if turn.stayed and rules.race else ASKING_SECONDS)
        in_doubt = turn.player in clues.faint or (rules.race and turn.stayed and not belief.certain)
        laying = max(laying, ASKING_SECONDS * in_doubt)
    elif turn.player in clues.hidden and turn.stayed and not belief.step:
        laying = max(laying, DAWDLING_SECONDS)
    if verdict.fox_due:
        landings = list(rules.fox_routes(before, turn.target))
        facts = {"steps": before.fox_steps, "landings": landings, "sites": [before.fox, *landings]}
        forgotten = Reminder("fox-forgotten", details=facts)
        return Outlook(waiting, (), NEVER, forgotten, DAWDLING_SECONDS * (1 + may_move), FOUL_DELAY_SECONDS)
    if rules.race and may_move:
        # Only the next roll shows that the player chose to stay.
        thinking = DAWDLING_SECONDS if rules.course.house in routes else 2 * THINKING_SECONDS
        return Outlook(waiting, (), max(laying, thinking) if last else NEVER, retract_after=FOUL_DELAY_SECONDS)
    further = any(turn.target in route[:-1] for route in routes.values()) or (turn.stayed and not turn.haul)
    return Outlook(waiting, (), max(laying, THINKING_SECONDS * (may_move or (rules.race and further))))


def _is_end_unseen(rules: Roulapik, belief: Belief, clues: Clues, turn: RoulapikTurn, *, may_move: bool) -> bool:
    if rules.race:  # a racer that has been lost for a whole turn may be home too
        return bool((belief.vague & clues.missing) - set(rules.home(belief.before)))
    # The fox hides a hedgehog that it has caught, but one that had somewhere to go may have got away.
    unseen = belief.vague | clues.missing if may_move or not belief.certain else belief.vague
    return turn.stayed and turn.player in unseen


def _laying_seconds(belief: Belief, clues: Clues) -> float:
    """How long a still table must be given for more tokens to be laid down."""
    if belief.told or belief.swept is not None or (clues.countable and not belief.may_be_on_ball):
        return 0.0
    if not belief.put_down:
        return NEVER if belief.on_ball > 1 else DAWDLING_SECONDS
    return THINKING_SECONDS if belief.on_ball < 2 else DAWDLING_SECONDS


def _astray(rules: Roulapik, belief: Belief, clues: Clues) -> tuple[Objection, float] | None:
    """An animal that is not seen where it belongs."""
    for name, site in rules.pieces(belief.now):
        facts = {"piece": name, "from": site, "sites": [site]}
        if name in clues.toppled:
            return Reminder("piece-toppled", details=facts), TOPPLED_SECONDS
        if name in clues.missing:
            return Reminder("piece-missing", details=facts), DAWDLING_SECONDS
        seen = clues.pawns.get(name)
        if seen and seen.clearing != site and not clues.handled:
            if name != rules.player(belief.before) or not belief.rolled:
                return Reminder("piece-missing", details=facts), DAWDLING_SECONDS
            nearness, turn = rules.course.distances(seen.clearing), verdict_of(rules, belief).turn
            near = sorted(reach(rules, belief.before, belief.haul), key=nearness.__getitem__)[:MOST_OPTIONS]
            options = [replace(turn, target=clearing).facts for clearing in near]
            return Unsure("which-turn", details={"options": options, "sites": near}), ASKING_SECONDS
    return None


def _pile(belief: Belief, told: Outlook) -> tuple[Objection, float] | None:
    pile, over = belief.lying, (told.accept_after < NEVER and not told.objection) or not told.calls
    if over and pile.full:
        facts = {"pile": pile.as_json(), "food": max(pile, key=list(pile).count), "sites": []}
        return Reminder("pile-due", details=facts), DAWDLING_SECONDS
    turn = told.calls[-1] if told.calls else None
    read = not isinstance(turn, RoulapikTurn) or turn.verified
    if over and read and belief.swept and not belief.swept.full and not pile:
        return Reminder("pile-returned-early", details={"pile": belief.swept.as_json(), "sites": []}), COUNTING_SECONDS
    return None
