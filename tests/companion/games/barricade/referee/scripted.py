"""A Barricade table without pixels: a test moves pieces, and the referee gets the readings."""

from companion.games.barricade.referee.referee import BarricadeReferee
from companion.games.barricade.rules.layout import CLASSIC
from companion.games.barricade.rules.options import rules_of
from vision.barricade.reading import BoardReading, Seen
from vision.dice.reading import LEFT_ALONE_CUE, DieReading
from vision.sighting import Sighting


class ScriptedTable:
    def __init__(self, pawns=None, barricades=None, players=("red", "blue"), count=3, **options):
        position = {
            "pawns": pawns or {},
            "barricades": sorted(CLASSIC.barricades) if barricades is None else barricades,
        }
        self.rules = rules_of({"players": players, "pawns": count, "position": position})
        self.referee = BarricadeReferee(self.rules, **options)
        self.pieces = dict(self.rules.start().table)
        self.face, self.die_in_view = 1, True
        self.hidden, self.misread, self.toppled, self.shared = set(), {}, (), frozenset()
        self.time, self.calls, self._told = 0.0, [], 0
        self.look()

    def look(self, wait=0.5, thrown=False, hand=False, busy=False, die_left_alone=False):
        self._see(busy=True)
        squares = {
            s: self.misread.get(s, Seen(self.pieces.get(s), 1.0)) for s in CLASSIC.squares if s not in self.hidden
        }
        die = DieReading((0, 0), 40, self.face, 1.0, thrown) if self.die_in_view else None
        cues = frozenset([LEFT_ALONE_CUE] * die_left_alone)
        self._see(reading=BoardReading(squares, die, hand, self.toppled, self.shared), busy=busy, cues=cues)
        return self.wait(wait, busy=busy)

    def wait(self, seconds, *, busy=False):
        for _ in range(round(seconds * 10)):
            self._see(busy=busy)
        return self

    def throw(self, face):
        self.face = face
        return self.look(thrown=True)

    def put(self, *moves):
        """Each move is "a1>b1"; a colour stands for its camp, and "a1>" lifts the piece."""
        for move in moves:
            origin, target = move.split(">")
            piece = self.pieces.pop(origin, origin)
            if target:
                self.pieces[target] = piece
        return self

    def move(self, *moves, **how):
        return self.put(*moves).look(**how)

    def tell(self, name, **arguments):
        self.calls += self.referee.execute(self.referee.read_command({"command": name, **arguments}), self.time)
        return self

    def restart(self):
        self.referee = BarricadeReferee(self.rules)
        for call in self.calls:
            self.referee.apply(call)
        return self

    def said(self):
        """The calls since the last time, in brief, without throws and commands."""
        calls, self._told = self.calls[self._told :], len(self.calls)
        return [_brief(call) for call in calls if call.event not in ("throw", "command")]

    def _see(self, **sighting):
        self.time += 0.1
        self.calls += self.referee.see(Sighting(self.time, **sighting))


def _brief(call):
    facts = call.facts
    if call.event != "turn":
        return f"{call.event} {facts.get('code', '')}".strip()
    move = f"{facts['from']}>{facts['to']}" if facts["to"] else "pass"
    marks = (facts["barricade"] and f"#{facts['barricade']}", not facts["verified"] and "?", facts.get("foul") and "!")
    return " ".join([facts["player"], str(facts["roll"]), move, *filter(None, marks)])
