"""A family's evening: one set-up on a phone, and from then on only the table, the OK button, the LEDs and the voice."""

import pytest

from companion.demo.games import showcase
from companion.demo.players import Manners
from companion.demo.stage import Stage
from companion.setup.flow import SetupFlow
from tests.benchmarks.marking import only
from tests.companion.evening import WrittenVoice
from tests.companion.setup.test_next_game import is_course_of
from tests.end_to_end.rig import running

SIZE = (1230, 924)
WON = {"green": "########", "amber": "##..##..", "red": "..##..##"}
CANNOT_SEE = "#####" + 15 * "." + "#####"


def forest(row, turns=None):
    manners = Manners(fouls=0, mishaps=0, habits=0, turns=turns, lucky=True)
    return showcase("roulapik", 3, "coop", manners, size=SIZE, row=row)


def board():
    return showcase("barricade", 4, "five-pawns", Manners(fouls=0, mishaps=0, habits=0, turns=2), size=SIZE)


class Evening:
    def __init__(self, stage, rig, voice):
        self.stage, self.rig, self.voice = stage, rig, voice

    @property
    def game(self):
        return self.rig.loop.view["game"]

    @property
    def setup(self):
        return self.rig.loop.journal.game(self.game["id"]).setup.fields

    def lay(self, players):
        self.players, self.camera = players, self.stage.lay(players.table)
        self.rig.wait(1)

    def tap_ok(self):
        """Returns once the companion has looked at the table."""
        self.voice.since()
        signals = []
        self.rig.loop.subscribe(lambda view: signals.append(view["leds"]["signal"]))
        self.rig.tap("confirm")
        self.rig.wait(2, until=lambda: signals[-1:] != ["starting"])
        assert "starting" in signals[:-1]

    def play(self, *facts):
        """Plays the game that has begun, and checks these facts of each turn. Gives all that was said."""
        self.players.follow(self.setup)
        self.camera.play(self.players.script())
        self.rig.play(until=lambda: not self.camera.playing)
        played, called = (only("turn", calls) for calls in (self.players.truth, self.rig.calls))
        assert [[turn[fact] for fact in facts] for turn in called] == [[t[fact] for fact in facts] for t in played]
        assert called and all(turn["verified"] for turn in called)
        assert not only("foul", self.rig.calls)
        return " ".join(self.voice.since())

    def win_roulapik(self):
        assert is_course_of(self.players.table, self.setup)
        said = self.play("haul")
        assert self.game["ending"]["winners"] == list(self.players.table.colours)
        assert "Zoé, it is your turn" in said and "Tom, it is your turn" in said and "Well played" in said
        assert all(rhythm in self.rig.pins[led][-30:] for led, rhythm in WON.items())


@pytest.mark.slow
def test_an_evening_of_both_games_needs_the_phone_once(tmp_path):
    stage, voice = Stage(speed=0), WrittenVoice()
    with running(stage, tmp_path, voice=voice) as rig:
        evening, phone = Evening(stage, rig, voice), SetupFlow(rig.loop)
        evening.lay(forest(["1a", "2b"]))
        taps, key = evening.players.setup.fields, phone.start({"game": "roulapik"})["id"]
        phone.take_photo(key, {})
        sketch = {"sites": taps["clearings"], "links": taps["paths"]}
        phone.keep(key, {"sketch": sketch, "samples": taps["samples"], "name": "Ours"})
        phone.begin(key, {"people": [{"name": name, "handicap": None} for name in ("Zoé", "Tom")]})
        evening.win_roulapik()

        evening.lay(forest(["1a", "4a"]))
        evening.tap_ok()
        rig.wait(3)
        assert evening.game["id"] == 1
        assert "I see no game that I know." in " ".join(voice.since())
        assert all(CANNOT_SEE in lit[-35:] for lit in rig.pins.values())

        evening.lay(forest(["2b'", "1a"]))
        evening.tap_ok()
        evening.win_roulapik()

        evening.lay(board())
        evening.tap_ok()
        assert (evening.setup["game"], list(evening.setup["names"].values())) == ("barricade", ["Zoé", "Tom"])
        assert "Tom" in evening.play("player", "roll", "from", "to")

        evening.lay(forest(["2b", "1a'"], turns=1))
        rig.wait(20, until=lambda: rig.loop.view["trouble"] or evening.game["pause"])
        evening.tap_ok()
        assert (evening.game["id"], evening.setup.get("people")) == (4, ["Zoé", "Tom"]), voice.lines
        assert is_course_of(evening.players.table, evening.setup)
        assert "Roll the ball" in evening.play("haul")
