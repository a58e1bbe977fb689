"""Accidents, heads and absent players are no fouls."""

import pytest

from companion.referee.calls import Paused
from tests.companion.games.barricade.referee.scripted import ScriptedTable
from vision.barricade.reading import Seen, Toppled


def test_a_pawn_that_is_knocked_off_and_put_back_is_only_missed():
    table = ScriptedTable({"red": ["c5"], "blue": ["e7"]}).move("e7>", wait=6)
    assert table.calls[-1].facts == {"code": "piece-missing", "piece": "blue", "from": "e7", "sites": ["e7"]}
    assert table.move("blue>e7", wait=3).throw(2).move("c5>e5").said()[1:] == ["cleared", "red 2 c5>e5"]


def test_play_goes_on_round_a_pawn_that_is_knocked_off():
    table = ScriptedTable({"blue": ["e7"]}).move("e7>").throw(2).move("red>d1").move("blue>e7", wait=6)
    assert table.throw(1).move("e7>f7").said() == ["red 2 home>d1", "blue 1 e7>f7"]


def test_a_toppled_pawn_stays_on_its_square():
    table = ScriptedTable({"red": ["c5"]})
    table.toppled, table.misread = (Toppled("red", ("d5", "c5")),), {"c5": Seen(None, 0.7), "d5": Seen("red", 0.7)}
    assert table.throw(1).wait(6).said() == ["reminder piece-toppled"]
    assert table.referee.standing.details["sites"] == ["c5"]


def test_a_pawn_that_is_pushed_aside_has_not_moved_out_of_turn():
    table = ScriptedTable({"blue": ["e7"]}).throw(4).move("e7>f7", wait=6)
    assert table.said() == ["reminder piece-astray"]
    assert table.referee.standing.details["sites"] == ["e7"]


def test_a_move_is_called_while_a_head_keeps_moving_elsewhere():
    table = ScriptedTable().throw(2)
    table.hidden = {"m5", "n5", "o5"}
    assert table.move("red>d1", busy=True, hand=True, wait=3).said() == ["red 2 home>d1"]


def test_a_hand_that_rests_on_the_board_delays_a_reminder_by_two_seconds_or_so():
    table = ScriptedTable().throw(4).move("red>d1", hand=True, wait=4)
    assert table.said() == []
    assert table.wait(0.6).said() == ["reminder wrong-distance"]


def test_one_who_is_passed_over_twice_is_asked_about():
    table = ScriptedTable(players=("red", "green", "blue")).throw(1).move("red>c1").throw(1).move("blue>o1", wait=2)
    table.throw(1).move("c1>d1").throw(1).move("o1>n1", wait=2)
    assert table.said()[1:] == ["foul out-of-turn", "blue 1 home>o1 !", "red 1 c1>d1", "unsure player-left"]
    assert table.referee.ok_command().as_json() == {"command": "leave", "player": "green"}
    table.tell("leave", player="green").wait(2)
    assert table.said() == ["players left", "blue 1 o1>n1 ?"]


def test_a_pawn_that_stays_where_it_was_pushed_is_in_the_end_taken_to_stand_there():
    table = ScriptedTable({"blue": ["e7"]}).throw(2).move("e7>f7", wait=6)
    for roll, move in ((None, "red>d1"), (1, "blue>o1"), (1, "d1>e1"), (1, "o1>n1")):
        (table.throw(roll) if roll else table).move(move, wait=2)
    assert table.referee.state.table == table.pieces
    assert not table.referee._record.fouls and len(table.referee.turns) == 4


def test_a_barricade_that_must_be_somewhere_is_where_there_is_a_hint_of_it():
    table = ScriptedTable({"red": ["a2"]}).throw(1)
    table.misread = {"h5": Seen(None, 0.85, {"barricade": 0.15})}
    assert table.move("a3>h5", "a2>a3", wait=2).throw(1).move("blue>o1").said()[-2:] == [
        "red 1 a2>a3 #h5",
        "blue 1 home>o1",
    ]


def test_a_move_made_in_a_short_darkness_is_not_held_to_the_next_players_throw():
    table = ScriptedTable().throw(1).move("red>c1")
    table.hidden = set(table.rules.layout.squares)
    table.look(wait=3).put("blue>n1").hidden.clear()
    assert table.throw(1).wait(3).move("c1>d1").said()[1:] == ["blue 2 home>n1 ?", "red 1 c1>d1"]


def test_a_pawn_that_turns_up_out_of_turn_and_not_by_the_die_is_no_foul():
    table = ScriptedTable().throw(5)
    table.misread = {"o1": Seen("blue", 0.95)}
    assert "foul out-of-turn" not in table.look(wait=6).said()


def test_a_pause_does_not_make_a_foul_an_ordinary_move():
    table = ScriptedTable().throw(2).move("red>f1", wait=2).tell("pause").wait(5).tell("resume").look(wait=6)
    table.throw(1).move("blue>o1", wait=2)
    assert [turn.foul for turn in table.referee.turns] == ["wrong-distance", ""]


def test_during_a_foul_the_next_players_die_is_not_shown_as_the_offenders():
    status = ScriptedTable().throw(2).move("red>f1", wait=2).throw(5).wait(1).referee.status()
    assert (status["player"], status["roll"]) == ("red", 2)


def test_nothing_is_seen_while_the_game_is_put_aside():
    table = ScriptedTable()
    table.referee.apply(Paused("put-aside"))
    assert table.throw(2).move("red>f1", wait=9).said() == []
    assert not table.referee.confirmed


def test_a_barricade_that_comes_from_under_a_hand_does_not_change_the_turn_before():
    table = ScriptedTable({"red": ["a2"], "blue": ["q2"]}).throw(1).move("a3>g5", "a2>a3").throw(1)
    table.hidden = {"g5", "q2", "q3"}
    table.move("q3>k5", "q2>q3", hand=True).hidden.clear()
    assert table.look(wait=2).said() == ["red 1 a2>a3 #g5", "blue 1 q2>q3 #k5"]


def test_a_pawn_that_falls_over_as_it_leaves_its_camp_has_moved():
    table = ScriptedTable().throw(2)
    table.toppled = (Toppled("red", ("e1", "d1")),)
    assert table.look(wait=1).throw(1).move("blue>o1").said() == ["red 2 home>d1", "blue 1 home>o1"]


def test_a_move_before_the_throw_is_a_foul_though_the_old_face_is_higher():
    table = ScriptedTable().throw(4).move("red>f1").move("blue>o1", wait=1.5)
    assert table.said() == ["red 4 home>f1"]
    assert table.wait(1).said() == ["foul moved-before-throwing"]


def seen_between(table, square, beside):
    """For one reading. After it, vision has learned to place the pawn on `square`."""
    table.misread = {square: Seen("red", 0.93, {None: 0.07}), beside: Seen(None, 0.93, {"red": 0.07})}
    table.look().misread = {}
    return table


def test_a_step_from_the_edge_of_one_square_to_the_edge_of_the_next_is_no_pass():
    table = seen_between(ScriptedTable({"red": ["d1"]}).throw(1), "d1", "e1")
    assert table.throw(2).move("blue>n1", wait=6).said() == ["unsure"]


@pytest.mark.parametrize(("move", "said"), [("d1>g1", "unsure"), ("d1>h1", "foul wrong-distance")])
def test_a_pawn_that_stood_between_two_squares_may_count_from_either(move, said):
    table = seen_between(ScriptedTable({"red": ["d1"]}), "d1", "e1")
    assert table.throw(2).move(move, wait=6).said() == [said]


def test_a_pawn_that_was_not_seen_to_arrive_may_have_gone_elsewhere():
    table = ScriptedTable({"red": ["c1"]}).throw(2)
    table.misread = {"e1": Seen(None, 0.6, {"red": 0.4}), "a1": Seen(None, 0.7, {"red": 0.3})}
    assert table.move("c1>e1", wait=3).said() == ["red 2 c1>e1"]
    table.misread = {}  # vision has learned that this is how red looks on e1
    table.look().throw(1).move("blue>o1").said()
    assert table.throw(1).move("e1>a2", wait=6).said() == ["unsure"]


def test_nobody_is_accused_while_a_piece_stands_where_the_record_has_none():
    table = ScriptedTable().throw(2)
    table.misread = {"k5": Seen("barricade", 0.99)}
    table.look().look()
    assert not [said for said in table.move("red>f1").look(wait=3).said() if said.startswith("foul")]


def test_pawns_that_play_has_gone_on_without_are_no_sign_of_packing_away():
    table = ScriptedTable({"red": ["a1", "a2", "c5"], "blue": ["q1", "q2"]})
    table.move("a1>", "a2>", "q1>").throw(1).move("c5>d5", wait=3).said()
    assert "paused packed-away" not in table.throw(2).move("q2>", wait=3).said()
