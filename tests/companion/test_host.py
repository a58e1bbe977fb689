import numpy as np
import pytest

from companion.errors import Refused
from companion.host import Host
from companion.journal.journal import Journal
from companion.match import Match
from companion.reports.playback import play_back
from companion.setups import Setup
from hardware.cameras.protocol import Frame
from hardware.panel import Panel
from hardware.pins import mock_factory

NEAR_THE_END = {"pawns": {"red": ["h13"]}, "barricades": []}
SETUP = Setup.parse({"game": "barricade", "players": ["red", "blue"], "position": NEAR_THE_END})


class BlankCamera:
    time = 5000.0

    def open(self):
        pass

    def read(self):
        self.time += 0.1
        return Frame(np.zeros((6, 8, 3), np.uint8), self.time)

    def close(self):
        pass


@pytest.fixture
def host(tmp_path):
    with Journal(tmp_path / "data") as journal, Panel(pin_factory=mock_factory()) as panel:
        host = Host(BlankCamera(), journal, panel)
        assert host.view["leds"]["signal"] == "starting"
        host.step()
        host.begin(SETUP)
        yield host


def order(host, name, **arguments):
    game = host.view["game"]
    return {"command": name, "game": game["id"], "revision": game["revision"], **arguments}


def win(host):
    host.command(order(host, "set-roll", roll=2))
    host.command(order(host, "move", **{"from": "h13", "to": "i14"}))


def refusal(action, *arguments):
    with pytest.raises(Refused) as refused:
        action(*arguments)
    return refused.value.code


def test_each_call_is_in_the_journal_before_it_is_shown(host):
    seen = []
    host.subscribe(lambda view: seen.append((view["game"]["revision"], len(host.journal.calls(1)))))
    win(host)
    assert seen == [(2, 2), (5, 5)]
    assert host.view["leds"]["signal"] == "won"


def test_a_command_sent_twice_or_from_a_stale_screen_does_no_harm(host):
    win(host)
    undo = order(host, "undo")
    host.command(undo)
    before = host.view
    assert refusal(host.command, undo) == "stale"
    assert refusal(host.command, order(host, "pause") | {"game": 7}) == "stale"
    assert host.view == before


@pytest.mark.parametrize("command", [{"command": ["undo"]}, {"roll": 9}, {"roll": {}}, {"roll": None}])
def test_a_malformed_command_is_refused(host, command):
    assert refusal(host.command, order(host, "set-roll") | command) == "bad-command"


def test_a_restart_resumes_the_game_and_its_clock(host):
    for _ in range(21):
        host.step()
    host.command(order(host, "set-roll", roll=2))
    with Panel(pin_factory=mock_factory()) as panel:
        again = Host(BlankCamera(), host.journal, panel)
        again.step()
        assert again.view == host.view
        again.command(order(again, "pause"))
    assert [call.time for call in host.journal.calls(1)] == [2.0] * 4


def test_an_exception_in_one_frame_does_not_end_the_game(host, monkeypatch):
    def half_done(match, *_):
        match.referee.throws.append(6)
        raise ZeroDivisionError

    with monkeypatch.context() as patch:
        patch.setattr(Match, "see", half_done)
        assert host.step()
    win(host)
    assert "throws" not in host.view["game"]["calls"][-2]
    assert host.view["game"]["ending"]["winners"] == ["red"]


def test_the_button_plays_again_after_a_win(host):
    win(host)
    host.confirm()
    host.step()
    game = host.view["game"]
    assert (game["id"], game["turns"], len(game["pieces"])) == (2, 0, 21)
    assert refusal(host.play_again, 1) == "stale"


def test_a_new_game_abandons_the_one_under_way(host):
    host.begin(SETUP)
    assert [game.summary["ending"] for game in host.journal.games()] == [None, "abandoned"]


def test_requests_from_other_threads_are_served_by_the_game_thread(host):
    thread = host.start()
    win(host)
    host.delete(None)
    host.stop()
    thread.join(10)
    assert (host.view["game"], thread.is_alive()) == (None, False)


def test_a_report_replays_the_players_commands(host, tmp_path):
    win(host)
    (tmp_path / "wrong.zip").write_bytes(host.report())
    assert play_back(tmp_path / "wrong.zip").calls == host.journal.calls(1)
