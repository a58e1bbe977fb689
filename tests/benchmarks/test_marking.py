"""The benchmark's figures are only as good as its marking."""

import pytest

from tests.benchmarks.marking import mark


def turn(t, player, to, **facts):
    return {"t": t, "event": "turn", "player": player, "roll": 2, "from": "home", "to": to, "barricade": None} | facts


FIRST, SECOND = turn(5, "red", "b1"), turn(20, "blue", "p1")
FOUL = {"t": 10, "event": "foul", "code": "over-barricade", "until": 15}
END = {"t": 20, "event": "end", "winners": ["blue"]}
TRUTH = [FIRST, FOUL, SECOND, END]


def test_right_calls_make_a_game_with_no_error_even_after_a_revision():
    marks = mark(TRUTH, [turn(4, "red", "d1"), {"t": 5, "event": "undo"}, FIRST | {"t": 5.5}, FOUL, SECOND, END])
    assert (marks.counts["turns right"], marks.counts["fouls named"], marks.counts["games with no error"]) == (2, 1, 1)
    assert marks.delays == {"turn": [0.5, 0], "foul": [0]}


@pytest.mark.parametrize(
    ("calls", "error"),
    [
        ([FIRST | {"to": "d1"}, FOUL, SECOND, END], "missed turn"),
        ([FIRST | {"roll": 3}, FOUL, SECOND, END], "wrong die or haul"),
        ([FIRST | {"t": 30}, FOUL, SECOND, END], "called at the wrong time"),
        ([FIRST, FOUL, turn(17, "red", "a1"), SECOND, END], "invented turn"),
        ([FIRST, FOUL | {"event": "reminder"}, SECOND, END], "missed foul"),
        ([FIRST, FOUL, FOUL | {"t": 12}, SECOND, END], "false foul"),
        ([FIRST, FOUL, FOUL | {"t": 18}, SECOND, END], "false foul"),
        ([FIRST, FOUL, SECOND, END | {"winners": ["red"]}], "wrong end"),
    ],
)
def test_each_kind_of_error_is_found(calls, error):
    marks = mark(TRUTH, calls)
    assert [what for _, what, _ in marks.errors] == [error]
    assert not marks.counts["games with no error"]
