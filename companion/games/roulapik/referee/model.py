"""What may happen at a Roulapik table between two readings, and how unlikely each thing is."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace

from companion.games.roulapik.referee import outlook
from companion.games.roulapik.referee.clues import ROLL_SECONDS, Clues
from companion.games.roulapik.referee.turns import Belief, Kind, is_on_its_way, reach, verdict_of
from companion.games.roulapik.rules.catch_up import catch_up, turn_from
from companion.games.roulapik.rules.engine import FOX, Position, Roulapik
from companion.games.roulapik.rules.tokens import ALL_TOKENS, FOODS, NONE, TOO_MANY, Tokens
from companion.referee.calls import Call, PositionSet, Unsure
from companion.referee.tracker import FULL_TRUST, GUESS, NEVER, Misfit, Outlook, Step, log_odds
from vision.roulapik.reading import Ball

# What players do.
MOVE, FOUL = 0.1, 3.5
UNEXPLAINED = 6.5
CARRIED_ON = 2.0  # rolling again with a foul on the table
CHANGE_OF_MIND, AFTER_THE_FOX = 1.0, 3.0
HUGE_HAUL = 1.5  # for each token beyond the fifth
STAYED = 1.5  # with a move to make
FOX_FORGOTTEN = 3.5
FOX_ON_ITS_WAY = 1.5
SWEPT_EARLY = 3.5
# What the camera misses. A roll costs this much, less the evidence for it; no roll costs the evidence that is left.
ROLL = {Ball.ROLLED: -2.5, Ball.CROSSED: 1.0, Ball.MOVED: 4.2, Ball.AWAY: 3.5, Ball.STILL: 7.0}
SEEN_ROLLING = 5.6  # if that can be relied on
TOKEN_CAUGHT = 2.0  # for each of the first three
PUT_DOWN = 5.5  # more for a roll, if the ball was due to be carried back across the tokens
UNNOTICED_ROLL, UNNOTICED_IN_FULL_VIEW = 2.2, 6.5
TURN_IN_THE_DARK = 1.0
# What the camera gets wrong, for each token.
MISCOUNTED = 2.0
MISNAMED = 3.0
NINETEENTH = 1.0  # more for a token that is laid when all had been counted
COVERED, COVERED_IN_FULL_VIEW = 2.0, 6.5
PHANTOM, PHANTOM_IN_DOUBT = 8.0, 2.5
HANDLED = 0.35  # the share of a misfit that counts while a hand is about
MOST_MISFIT = 7.5


class RoulapikModel:
    def __init__(self, rules: Roulapik) -> None:
        self.rules = rules

    def stages(self, clues: Clues) -> Sequence[Callable[[Belief, Clues], Iterable[Step[Belief]]]]:
        first = (self._lay, self._sweep, self._move_unseen)
        rest = (self._roll, self._sweep, self._lay, self._rename, self._move, self._count)
        if clues.blind:
            return (self._catch_up, *first, *rest)
        # The end of one turn is often first seen together with the next roll.
        return (*first, *rest) if _roll_cost(clues, clues.caught) < UNNOTICED_ROLL else rest

    def misfits(self, belief: Belief, clues: Clues) -> dict[str, Misfit]:
        share, misfits = HANDLED if clues.handled else 1, {}
        for name, site in self.rules.pieces(belief.now):
            if (seen := clues.pawns.get(name)) and seen.clearing != site:
                cost = min(MOST_MISFIT, max(0.7, 2 + 1.6 * log_odds(seen.confidence, 1 - seen.confidence)))
                misfits[name] = Misfit(seen.clearing, cost if name in clues.steady else cost * share)
        # An error in the count is paid for when it arises, however the pile grows afterwards.
        # With the right number of pictures it is only a name that is wrong, as happens in a heap.
        glaring = clues.all_in_view and len(clues.faces) != len(belief.lying)
        phantom, covered = (PHANTOM, COVERED_IN_FULL_VIEW) if glaring else (PHANTOM_IN_DOUBT, COVERED)
        for food, seen_up, lying in zip(FOODS, belief.staying(clues).counts, belief.lying.counts, strict=True):
            for error in range(abs(seen_up - lying)):
                misfits[f"{food} {error}"] = Misfit(seen_up > lying, (phantom if seen_up > lying else covered) * share)
        if belief.on_ball and clues.all_in_view:
            misfits["ball"] = Misfit(None, MISCOUNTED * share)
        if cost := self._surprise(belief, clues):
            misfits["rules"] = Misfit((belief.now.hedgehogs, belief.now.fox), cost)
        return misfits

    def outlook(self, belief: Belief, clues: Clues) -> Outlook:
        return outlook.outlook(self.rules, belief, clues)

    def question(self, belief: Belief, clues: Clues) -> Unsure:
        return outlook.lost_track(self.rules, belief)

    def _surprise(self, belief: Belief, clues: Clues) -> float:
        """How unlikely it is that players leave the animals so."""
        if belief.now == belief.before:
            return 0.0
        verdict = verdict_of(self.rules, belief)
        if verdict.kind is Kind.UNPAID:
            unseen = len(verdict.turn.haul) - len(belief.haul) - belief.on_ball
            if unseen <= 0 and not belief.certain and not clues.all_in_view:
                return 0.3
            return FOUL if belief.certain or clues.all_in_view or not belief.rolled else min(FOUL, 1.5 * unseen)
        if verdict.kind is Kind.FOUL:
            return FOX_ON_ITS_WAY if is_on_its_way(self.rules, belief.before, verdict) else FOUL
        return UNEXPLAINED if verdict.kind is Kind.UNEXPLAINED else 0.0 if belief.rolled else UNNOTICED_ROLL

    def _close(self, belief: Belief, clues: Clues) -> Step[Belief]:
        """Whatever stands when the next turn begins has been played."""
        rules, gap = self.rules, belief.strayed_at is not None or clues.blind
        if not belief.rolled and belief.now == belief.before:
            return Step(belief.following(belief.before, clues, gap=gap or belief.gap))
        verdict, calls = verdict_of(rules, belief), outlook.calls_of(rules, belief, clues)
        turn = verdict.turn
        after = belief.now if verdict.kind is Kind.UNEXPLAINED else rules.after(belief.before, turn)
        unseen = len(turn.haul) - len(belief.haul)
        cost = 0.0 if belief.told or belief.swept else MISCOUNTED * min(2, abs(belief.on_ball - unseen))
        cost += FOX_FORGOTTEN * verdict.fox_due + CARRIED_ON * (verdict.kind in (Kind.FOUL, Kind.UNEXPLAINED))
        cost += STAYED * (turn.stayed and not belief.step and len(reach(rules, belief.before, belief.haul)) > 1)
        if rules.winners(after):  # and yet they play on, so the hedgehog is likelier not where it seems
            cost += NEVER if turn.player in clues.missing | clues.faint | belief.vague else UNEXPLAINED
        unclear = turn.player in (clues.missing if turn.stayed else belief.vague | clues.faint)
        guessed = unclear or verdict.kind in (Kind.UNEXPLAINED, Kind.FOUL)
        # If the pile had not been counted when sight was lost, the haul may be an earlier player's.
        in_the_dark = belief.blind or clues.blind or (belief.lost and not belief.sound)
        plain = verdict.kind is Kind.LEGAL and belief.rolled and not ((turn.stayed and rules.race) or in_the_dark)
        # An animal that a whole turn has been played round really stands where it is seen. The next one may be moving.
        elsewhere = clues.elsewhere(piece for piece in rules.pieces(after) if piece.name != rules.player(after))
        if strays := {name: site for name, site in elsewhere.items() if name in belief.vague}:
            after, guessed = self._put(after, strays), True
            calls += (PositionSet(code="carried-on", position=rules.dump(after._replace(pile=belief.lying))),)
        following = belief.following(after, clues, gap=gap or verdict.fox_due)
        following = following._replace(vague=following.vague.union(elsewhere))
        return Step(following, cost, calls, GUESS if guessed else FULL_TRUST * plain)

    def _roll(self, belief: Belief, clues: Clues) -> Iterator[Step[Belief]]:
        landed, gone = clues.ball.has_landed, belief.newly_caught(clues)
        belief = belief._replace(covered=min(belief.covered, clues.covered))
        if belief.rolled_at is not None and clues.time - belief.rolled_at < ROLL_SECONDS:
            yield Step(belief._replace(on_ball=max(0, belief.on_ball + clues.caught)))
            return
        is_due = not belief.put_down and not (clues.stirred and gone > 0)
        cost = _roll_cost(clues, gone) + PUT_DOWN * (is_due and clues.ball is Ball.CROSSED)
        # Velcro sides that come back were only hidden, unless the pile has gone back too.
        caught = clues.caught if belief.rolled and clues.faces.holds(belief.lying) else 0
        if belief.counted and clues.all_in_view and not clues.gained:
            caught = min(0, caught)  # one that has gone was a nineteenth
        resting = belief._replace(rolled_at=None, put_down=belief.put_down or landed, gap=belief.gap or clues.blind)
        if belief.strayed_at is None and (clues.stirred or (landed and belief.put_down)):
            resting = resting._replace(strayed_at=clues.time)
        miscounted = max(0, min(2, gone)) * (HANDLED if clues.handled else 1) * (belief.counted and belief.rolled)
        # A Velcro side that goes with no roll was miscounted, then or now. It must not make a haul too large.
        is_fifth = min(gone, caught) > 0 and len(belief.haul) + belief.on_ball + caught >= TOO_MANY
        resting = resting._replace(on_ball=max(0, belief.on_ball + caught), sound=belief.sound and not is_fifth)
        yield Step(resting, max(0.0, -cost) + MISCOUNTED * miscounted)
        if clues.ball is not Ball.STILL or clues.gained or clues.caught > 0 or clues.blind:
            if belief.strayed_at is not None and clues.time - belief.strayed_at < ROLL_SECONDS:
                belief = belief._replace(strayed_at=None)  # it was being fetched for this roll
            step = self._close(belief, clues)
            rolled = step.belief._replace(rolled=True, rolled_at=clues.time, on_ball=max(0, clues.caught))
            # In the dark it may have been put down already.
            rolled = rolled._replace(covered=clues.covered, put_down=clues.blind)
            # A full pile goes back before the next roll.
            cost = max(0.0, cost) + SWEPT_EARLY * (belief.lying.full and clues.faces.holds(belief.lying))
            yield step._replace(belief=rolled, cost=step.cost + cost)

    def _sweep(self, belief: Belief, clues: Clues) -> Iterator[Step[Belief]]:
        lying = belief.lying
        yield Step(belief)
        if belief.swept and not lying and clues.faces == belief.swept:
            yield Step(belief._replace(lying=belief.swept, swept=None), CHANGE_OF_MIND)
        if 2 * len(lying - clues.faces) > len(lying):
            due = max(lying.counts) + belief.on_ball >= 4
            # Tokens that go back show their Velcro sides. Tokens that are only covered do not.
            vanished = clues.countable and clues.total + len(lying) <= ALL_TOKENS and not clues.rolling
            # What was still on the ball has gone back unread.
            swept = belief._replace(lying=NONE, swept=lying, blind=belief.blind or belief.on_ball > 0)
            yield Step(swept, SWEPT_EARLY * (not due) + MISCOUNTED * vanished)

    def _lay(self, belief: Belief, clues: Clues) -> Iterator[Step[Belief]]:
        yield Step(belief)
        extra = belief.staying(clues) - belief.lying
        if not belief.rolled or not (extra or clues.gained):
            return
        # A token may be laid on another, and one of those that seem new may be no token.
        is_plain = clues.all_in_view and clues.faces.holds(belief.lying)
        choices = {extra, clues.gained, *(extra - Tokens.of([food]) for food in extra if not is_plain)}
        for laid in sorted(choices - {NONE}):
            uncaught = max(0, len(laid) - belief.on_ball)
            cost = (MISCOUNTED if clues.countable and not clues.blind else 0.3) * min(1.5, uncaught) + 0.1
            cost += NINETEENTH * (belief.counted and clues.total > ALL_TOKENS)
            haul = belief.haul if belief.told else belief.haul + laid
            laying = belief._replace(lying=belief.lying + laid, haul=haul, on_ball=max(0, belief.on_ball - len(laid)))
            laying = laying._replace(counted=False, sound=belief.sound and not (uncaught and clues.countable))
            cost += HUGE_HAUL * max(0, min(len(laid), len(haul) - TOO_MANY))
            yield Step(laying, cost + SWEPT_EARLY * bool(belief.swept and not belief.on_ball))

    def _rename(self, belief: Belief, clues: Clues) -> Iterator[Step[Belief]]:
        """Tokens turn out to show other foods. That is no surprise if they had only been glimpsed."""
        yield Step(belief)
        wrong, right = belief.lying - clues.faces, clues.faces - belief.lying
        if len(wrong) == len(right) > 0 and clues.total == ALL_TOKENS and not clues.blind:
            renamed = belief._replace(lying=clues.faces, sound=False)
            if belief.haul.holds(wrong) and not belief.told:
                was_glimpsed = clues.glimpsed.holds(wrong) and clues.all_in_view
                mended = renamed._replace(haul=belief.haul - wrong + right, sound=belief.sound and was_glimpsed)
                yield Step(mended, MISNAMED * len(wrong) * (HANDLED if was_glimpsed else 1))
            if (belief.lying - belief.haul).holds(wrong):
                yield Step(renamed, MISNAMED * len(wrong) + 0.3)

    def _count(self, belief: Belief, clues: Clues) -> Iterator[Step[Belief]]:
        in_view = clues.all_in_view and clues.faces == belief.lying and not belief.on_ball and belief.swept is None
        counted = in_view or (belief.counted and not clues.doubtful)
        found = {name for name, site in self.rules.pieces(belief.before) if clues.pawns.get(name, ("",))[0] == site}
        vague = belief.vague if clues.handled else belief.vague - (found - clues.faint)
        blind, lost = belief.blind or clues.blind, belief.lost or clues.blind
        yield Step(belief._replace(counted=counted, blind=blind, lost=lost, vague=vague))

    def _move(self, belief: Belief, clues: Clues) -> Iterator[Step[Belief]]:
        rules = self.rules
        yield Step(belief)
        seen = {name: at.clearing for name, at in clues.pawns.items()}
        moved = [name for name, site in rules.pieces(belief.now) if seen.get(name, site) != site]
        gone = (
            {name for name, _ in set(rules.pieces(belief.now)) - set(rules.pieces(belief.before))} if moved else set()
        )
        for names in [[name] for name in moved] + [moved] * (len(moved) > 1):
            places = {name: seen[name] for name in names}
            moving = belief._replace(now=self._put(belief.now, places))
            again = not gone.isdisjoint(names) and verdict_of(rules, belief).kind is not Kind.FOUL
            yield Step(moving, MOVE + again * (AFTER_THE_FOX if FOX in gone - {*names} else CHANGE_OF_MIND))
            if belief.rolled and belief.now != belief.before:
                step = self._close(belief, clues)
                following = step.belief._replace(
                    now=self._put(step.belief.now, places), gap=rules.race or step.belief.gap
                )
                yield step._replace(belief=following, cost=step.cost + 0.3)
            if rules.race and belief.rolled and not belief.told:
                yield from self._skip(moving, clues)

    def _move_unseen(self, belief: Belief, clues: Clues) -> Iterator[Step[Belief]]:
        """A roll may close the turn before it is ever weighed, so the move pays for its surprise here."""
        for step in self._move(belief, clues):
            yield step if step.belief is belief else step._replace(cost=step.cost + self._surprise(step.belief, clues))

    def _skip(self, belief: Belief, clues: Clues) -> Iterator[Step[Belief]]:
        """The haul belongs to whoever moves by it, if those before them caught nothing."""
        rules, state = self.rules, belief.before
        verdict, calls = verdict_of(rules, belief), []
        if verdict.turn.foul != "out-of-turn":
            return
        while rules.player(state) != verdict.turn.player:
            empty_roll = turn_from(rules, state, rules.player(state), NONE, rules.place(state), None, verified=False)
            calls.append(replace(empty_roll, pile=state.pile))
            state = rules.after(state, calls[-1])
            if rules.winners(state) or len(calls) == len(rules.players):
                return
        cost = UNNOTICED_ROLL if belief.gap or belief.strayed_at is not None else UNNOTICED_IN_FULL_VIEW
        now = state._replace(hedgehogs=belief.now.hedgehogs)
        skipped = belief._replace(before=state, now=now, gap=False, put_down=True, strayed_at=None)
        yield Step(skipped, MOVE + cost * len(calls), tuple(calls))

    def _catch_up(self, belief: Belief, clues: Clues) -> Iterator[Step[Belief]]:
        """Whole turns may have been played in the dark."""
        rules = self.rules
        yield Step(belief)
        plainly = {name: at.clearing for name, at in clues.pawns.items() if name not in clues.faint}
        table = self._put(belief.now, plainly)
        if table == belief.now:
            return
        whole = verdict_of(rules, belief).kind is Kind.LEGAL and belief.now != belief.before
        step = self._close(belief, clues) if whole and not verdict_of(rules, belief).fox_due else Step(belief)
        state, calls = step.belief.before, list[Call](step.calls)
        laid = clues.faces - state.pile if clues.faces.holds(state.pile) and clues.all_in_view else None
        turns = catch_up(rules, state, table, laid)
        for turn in turns:
            state = rules.after(state, turn)
        state = state._replace(hedgehogs=table.hedgehogs, fox=table.fox, pile=clues.faces)
        if len(turns) > 1:
            calls += [*turns[:-1], replace(turns[-1], pile=clues.faces)]
            following = Belief(state, state, clues.faces, gap=True, sound=clues.all_in_view)
            yield Step(following, step.cost + TURN_IN_THE_DARK * len(turns), tuple(calls), GUESS)

    def _put(self, state: Position, places: dict[str, str]) -> Position:
        for name, site in places.items():
            state = self.rules.put(state, name, site)
        return state


def _roll_cost(clues: Clues, caught: int) -> float:
    cost = ROLL[clues.ball] - SEEN_ROLLING * clues.rolling - TOKEN_CAUGHT * max(-1, min(3, caught))
    return min(cost, TURN_IN_THE_DARK) if clues.blind else cost
