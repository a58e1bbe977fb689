"""What the referee makes of a ball that is seen rolling by itself."""

from tests.companion.games.roulapik.referee.scripted import ScriptedTable
from vision.roulapik.reading import ROLLED_CUE, Ball, Standing, TableReading
from vision.sighting import Sighting


def watched_roll(table, caught):
    table.backs -= caught
    return table.wait(2).show(Ball.MOVED, rolled=True).wait(2)


def test_a_roll_that_touches_no_token_is_a_turn():
    table = watched_roll(ScriptedTable(), 0)
    watched_roll(table, 1).show(Ball.AWAY).lay("apple").move(blue="a1").wait(3)
    assert table.news() == ["red - start", "blue a a1"]


def test_nobody_was_skipped_if_every_roll_was_watched():
    table = watched_roll(ScriptedTable(), 1).show(Ball.AWAY).lay("apple").move(blue="a1").wait(3)
    assert table.news() == ["foul out-of-turn"]


def test_a_ball_that_turned_up_somewhere_else_may_have_been_rolled():
    table = ScriptedTable().wait(2).show(Ball.MOVED).wait(2).show(Ball.MOVED)
    watched_roll(table, 1).show(Ball.AWAY).lay("apple").move(blue="a1").wait(3)
    assert table.news() == ["red - start unverified", "blue a a1"]


def test_a_player_who_tried_a_move_and_took_it_back_may_have_had_a_turn():
    table = watched_roll(ScriptedTable(), 1).show(Ball.AWAY).lay("apple").move(red="a1").wait(3)
    assert table.move(blue="a1").wait(2).move(blue="start").news() == ["red a a1", "foul missing-food", "cleared"]
    watched_roll(table, 1).show(Ball.AWAY).lay("leaf").move(red="l1").wait(3)
    assert table.news()[-2:] == ["blue - start unverified", "red l l1"]


def test_a_ball_carried_back_in_an_unseen_sleeve_is_no_roll():
    table = (
        watched_roll(ScriptedTable(), 1).show(Ball.AWAY).lay("apple", last=False).wait(1).show(Ball.MOVED, rolled=True)
    )
    assert table.move(red="a1").wait(3).news() == ["red a a1"]


def test_after_false_alarms_it_takes_more_to_make_a_roll():
    table = ScriptedTable().show(rolled=True).show(rolled=True)
    watched_roll(table, 0)
    watched_roll(table, 1).show(Ball.AWAY).lay("apple").move(red="a1").wait(3)
    assert table.news() == ["red a a1"]


def test_a_velcro_side_too_many_does_not_split_a_haul():
    table = watched_roll(ScriptedTable(), 2).show(Ball.AWAY).wait(2)
    table.backs += 1
    table.lay("apple", last=False)
    table.backs -= 1
    assert table.lay("leaf").move(red="a1").wait(3).news()[-1] == "red al a1"


def test_vision_learns_no_clearing_while_a_hand_is_about():
    table = ScriptedTable()
    assert table.show().taught
    assert not table.show(hand=True).taught


def test_a_move_that_is_put_back_takes_the_supposed_empty_roll_with_it():
    table = ScriptedTable().wait(2).show(Ball.MOVED).wait(2).show(Ball.MOVED)
    watched_roll(table, 1).show(Ball.AWAY).lay("apple").move(blue="a1").wait(3).news()
    assert table.move(blue="start").wait(2).move(red="a1").wait(3).news() == ["undo", "undo", "red a a1"]


def test_a_fingertip_is_no_nineteenth_token():
    table = watched_roll(ScriptedTable(), 1).show(Ball.AWAY).lay("apple").move(red="a1").wait(3)
    table.show(faces=("apple", "mushroom"), hand=True)
    assert watched_roll(table, 2).news() == ["red a a1"]


def test_a_haul_goes_to_whoever_moves_by_it_though_the_ball_was_put_away():
    table = ScriptedTable().catch("apple").move(red="a1").wait(3).catch("leaf").wait(3)
    assert table.news() == ["red a a1", "blue l start"]
    assert table.show(Ball.MOVED).move(red="l1").wait(3).news() == ["undo", "blue - start unverified", "red l l1"]


def test_nobody_is_out_of_turn_while_the_ball_is_never_made_out():
    table = ScriptedTable().roll(1).lay("apple", last=False)
    table.pawns |= {"red": "a1", "blue": "a1"}
    assert table.show(Ball.AWAY).wait(6).news() == ["unsure lost-track"]


def test_a_roll_may_have_been_missed_in_the_dark():
    table = ScriptedTable().show(course_found=False, dark=True).show()
    watched_roll(table, 1).show(Ball.AWAY).lay("apple").move(blue="a1").wait(3)
    assert table.news() == ["red - start unverified", "blue a a1"]


def test_a_move_may_be_put_back_and_the_right_one_made_in_one_go():
    table = ScriptedTable().wait(2).show(Ball.MOVED).wait(2).show(Ball.MOVED)
    watched_roll(table, 1).show(Ball.AWAY).lay("apple").move(blue="a1").wait(3).news()
    assert table.move(blue="start", red="a1").wait(4).news() == ["undo", "undo", "red a a1"]


def test_a_token_that_was_caught_from_under_a_resting_hand_belongs_to_that_haul():
    table, resting = ScriptedTable(), {"hand": True, "covered_backs": 1}
    table.show(**resting).wait(5)
    table.backs, table.faces = 17, ["apple"]
    table.show(Ball.ROLLED, **resting).wait(1)
    table.pawns["red"] = "a1"
    assert table.show(Ball.AWAY, **resting).wait(4).news() == []
    table.backs, table.faces = 16, ["apple", "mushroom"]
    assert table.show(Ball.MOVED).wait(4).news() == ["red am a1"]


def test_what_is_left_of_a_pile_that_is_going_back_is_no_haul():
    table = ScriptedTable().catch("apple", "leaf", "mushroom").move(red="m1").catch("leaf", "leaf", "leaf", "mushroom")
    table.move(blue="m2").wait(3).news()
    table.backs, table.faces = 15, ["leaf", "mushroom", "mushroom"]
    table.show().sweep().wait(3).catch("apple").move(red="a2").wait(3)
    assert table.news() == ["red a a2"]


def test_a_ball_that_is_fetched_for_a_roll_was_not_rolled_twice():
    table = ScriptedTable().show(Ball.MOVED).catch("apple")
    assert table.move(blue="a1").wait(3).news() == ["foul out-of-turn"]


def test_what_crossed_the_table_by_itself_may_have_been_a_roll_that_ended_where_it_began():
    table = ScriptedTable().show(rolled=True).wait(3)
    assert table.catch("apple").move(blue="a1").wait(3).news() == ["red - start unverified", "blue a a1"]


def test_a_token_under_the_hand_that_fetched_the_ball_is_caught_by_the_new_roll():
    table = ScriptedTable("solo").roll(1).lay("leaf", last=False)
    table.pawns["fox"] = "f3"
    assert not table.show(Ball.AWAY).wait(3).show(Ball.AWAY, hand=True, covered_backs=2).referee.fox_routes
    table.backs -= 1
    assert table.show(Ball.MOVED, rolled=True).wait(1).referee.fox_routes


def test_two_tokens_that_leave_a_counted_table_were_caught_by_a_roll():
    table = ScriptedTable().catch("apple").move(red="a1").wait(3)
    table.backs -= 2
    assert table.show().lay("leaf", "leaf").wait(3).news() == ["red a a1", "blue ll start"]


def test_a_roll_that_is_read_before_the_ball_has_stopped_still_counts():
    table = ScriptedTable().wait(3, busy=True)
    pawns = {name: Standing(site, 1.0) for name, site in table.pawns.items()}
    table.referee.see(Sighting(table.time, True, TableReading(pawns, backs=18, hand=True), frozenset([ROLLED_CUE])))
    assert table.show(Ball.MOVED).wait(5).news() == ["red - start"]


def test_a_ball_that_is_rolled_straight_after_it_was_fetched_hides_no_turn():
    table = ScriptedTable().catch("apple").move(red="a1").wait(3).show(Ball.MOVED)
    table.backs -= 2
    table.show(Ball.ROLLED, rolled=True).wait(2).show(Ball.AWAY).lay("apple", "leaf")
    assert table.move(red="l1").wait(3).news() == ["red a a1", "foul out-of-turn"]


def test_three_velcro_sides_that_go_with_the_ball_are_a_roll_though_it_was_due_to_be_put_down():
    table = ScriptedTable().roll(1)
    table.faces, table.pawns["red"] = ["apple"], "a1"
    table.show(Ball.AWAY, doubtful=True).wait(3)
    table.backs -= 3
    assert table.show(Ball.MOVED).lay("leaf", "leaf", "leaf").wait(3).news()[-1].startswith("blue lll start")


def test_an_empty_roll_that_ends_where_the_last_one_did_is_a_turn():
    table = watched_roll(ScriptedTable(), 1).show(Ball.AWAY).lay("apple", last=False).move(red="a1").wait(3)
    assert watched_roll(table, 0).wait(2).news() == ["red a a1", "blue - start"]


def test_a_ball_that_is_carried_back_across_the_tokens_is_no_roll():
    table = watched_roll(ScriptedTable(), 1).show(Ball.AWAY).lay("apple", last=False).move(red="a1").wait(3)
    assert table.show(Ball.CROSSED, rolled=True).wait(5).news() == ["red a a1"]


def test_the_last_of_a_pile_that_is_going_back_did_not_come_off_the_ball():
    table = ScriptedTable().catch("apple", "apple", "apple", "leaf").move(red="a1").catch("leaf", "leaf").wait(3)
    table.roll(2).move(red="l1").lay("apple").news()
    table.backs, table.faces = 10, ["apple", "apple"]
    assert table.show().sweep().wait(10).last("turn")["haul"] == {"apple": 1, "leaf": 1}
