import re

import pytest

from companion.demo.games import showcase
from companion.demo.players import Manners
from companion.reports.playback import play_back
from tests.benchmarks.marking import mark, only
from tests.end_to_end.rig import running

WON = {"green": "########", "amber": "##..##..", "red": "..##..##"}
LOST = {"green": "#" * 8 + "." * 24, "amber": "#" * 24 + "." * 8, "red": "#" * 16 + "." * 16}


def short_game(mode, seed):
    return showcase("roulapik", seed, mode, Manners(fouls=0.1, mishaps=0), size=(1230, 924), path_tiles=2)


@pytest.mark.parametrize(
    ("mode", "seed", "winners", "finale"),
    [
        ("solo", 6, ["purple"], WON),
        pytest.param("coop", 0, ["fox"], LOST, marks=pytest.mark.slow),
        pytest.param("race", 3, ["purple"], WON, marks=pytest.mark.slow),
    ],
)
def test_a_game_goes_from_pixels_to_pins(tmp_path, mode, seed, winners, finale):
    players = short_game(mode, seed)
    with running(players.camera(), tmp_path, players.setup) as rig:
        rig.play()
        calls = rig.calls
        assert rig.get("/api/state")["game"]["ending"]["winners"] == winners
        (tmp_path / "wrong-call.zip").write_bytes(rig.loop.report())

    marks = mark(players.truth, calls)
    assert not marks.errors
    assert marks.counts["fox moves signalled"] == marks.counts["fox moves"]
    end = round(calls[-1]["t"] * 10)
    for led, pattern in finale.items():
        assert rig.pins[led][end:].startswith(pattern)

    amber = rig.pins["amber"][:end]
    assert (mode == "race") == ("#" not in amber)
    for due, turn in zip(only("fox-due", players.truth), only("turn", players.truth), strict=False):
        if turn["from"] == turn["to"]:
            continue  # amber waits for a hedgehog that may still move
        shown = amber[round(due["t"] * 10) : round(due["until"] * 10) + 20]
        counted = re.findall(r"(?<=\.{4})(?:###\.\.\.)+(?=\.)", shown)
        assert counted[0] == "###..." * due["steps"]

    replayed = [call.as_json() for call in play_back(tmp_path / "wrong-call.zip").calls]
    assert only("turn", replayed)
    assert replayed == calls[-len(replayed) :]
