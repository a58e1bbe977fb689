"""What the camera may have missed is held against nobody."""

from tests.companion.games.barricade.referee.scripted import ScriptedTable
from vision.barricade.reading import Seen, Toppled


def test_the_throw_that_was_seen_may_be_that_of_the_player_who_moved_out_of_turn():
    table = ScriptedTable().throw(1).move("blue>o1", wait=2).move("o1>")
    assert table.move("red>e1", wait=3).said() == ["foul out-of-turn", "cleared", "red 3 home>e1 ?"]


def test_the_die_may_have_been_thrown_in_the_dark():
    table = ScriptedTable().throw(1)
    table.hidden = set(table.rules.layout.squares)
    table.look().hidden.clear()
    assert table.look().move("red>e1", wait=3).said() == ["red 3 home>e1 ?"]


def test_nobody_has_passed_whose_move_may_be_hidden():
    table = ScriptedTable()
    table.hidden = {"c1"}
    assert table.throw(1).throw(2).move("blue>n1", wait=6).said() == ["unsure"]


def test_a_turn_guessed_from_a_faint_pawn_accuses_nobody():
    table = ScriptedTable()
    table.die_in_view, table.misread = False, {"c1": Seen("red", 0.6)}
    assert table.look(wait=2).said() == ["red 1 home>c1 ?"]
    table.die_in_view = True
    assert table.throw(3).move("red>e1", wait=6).said() == ["undo", "red 3 home>e1"]


def test_a_die_pushed_aside_while_counting_ends_no_move():
    table = ScriptedTable().throw(4).move("red>d1").throw(4)
    assert table.move("d1>f1", wait=2).said() == ["red 4 home>f1"]


def test_whole_turns_may_have_been_played_in_a_long_darkness():
    table = ScriptedTable()
    table.hidden = set(table.rules.layout.squares)
    table.look(wait=10).hidden.clear()
    assert table.look().throw(1).move("blue>o1", wait=6).said() == ["unsure"]


def test_a_throw_that_a_hand_hid_until_after_the_move_counts_for_it():
    table = ScriptedTable()
    table.die_in_view = False
    table.move("red>d1", hand=True)
    table.die_in_view = True
    assert table.throw(2).said() == ["red 2 home>d1"]


def test_a_pawn_that_is_not_seen_plainly_is_asked_about():
    table = ScriptedTable().throw(1)
    table.misread = {"e1": Seen("red", 0.85)}
    assert table.look(wait=6).said() == ["unsure"]


def test_nobody_has_passed_whose_move_may_be_on_a_doubtful_square():
    table = ScriptedTable()
    table.misread = {"c1": Seen(None, 0.85)}
    assert table.throw(1).move("red>c1").throw(2).move("blue>n1", wait=6).said() == ["unsure"]


def test_a_misreading_that_ends_is_not_a_move():
    table = ScriptedTable().put("blue>q1")
    table.misread = {"q1": Seen(None, 0.6)}
    assert table.throw(1).move("red>c1").said() == ["red 1 home>c1"]
    table.misread = {}
    assert table.throw(2).wait(6).said() == ["unsure"]


def test_a_move_made_in_the_dark_does_not_prove_whose_turn_is_next():
    table = ScriptedTable().throw(1)
    table.hidden = set(table.rules.layout.squares)
    table.look(wait=10).hidden.clear()
    assert table.move("red>c1").throw(2).move("c1>e1", wait=6).said() == ["red 1 home>c1", "unsure"]


def test_a_throw_first_seen_with_the_move_that_fits_it_is_not_the_next_players():
    table = ScriptedTable()
    table.die_in_view = False
    table.look().put("red>a3").die_in_view = True
    assert table.throw(5).move("barricade>c4").said() == ["red 5 home>a3 #c4"]
    assert table.throw(2).move("blue>k1", wait=2).said() == ["foul wrong-distance"]


def test_nobody_is_out_of_turn_while_a_pawn_of_the_player_before_is_missing():
    table = ScriptedTable({"red": ["c5"]}).throw(1).move("c5>")
    assert table.move("blue>o1", wait=6).said() == ["unsure"]


def test_a_piece_that_the_record_lacks_is_asked_about_in_the_end():
    table = ScriptedTable().move("blue>i5").throw(1).move("red>c1")
    assert table.wait(16).said() == ["red 1 home>c1", "unsure"]


def test_a_pawn_that_still_seems_to_stand_where_it_was_has_not_come_from_its_camp():
    table = ScriptedTable({"red": ["f1"]}).throw(2)
    table.misread = {"f1": Seen("red", 0.99)}
    assert table.move("f1>h1", wait=3).said() == ["red 2 f1>h1"]


def test_a_pawn_that_lies_on_its_side_accuses_nobody_for_having_seemed_to_stand():
    table = ScriptedTable().throw(1).move("red>c1").throw(2)
    table.misread = {"d1": Seen("red", 0.98)}
    table.look(wait=0.3)
    table.misread, table.toppled = {}, (Toppled("red", ("d1", "e1")),)
    assert "foul out-of-turn" not in table.look(wait=3).said()


def test_a_pawn_that_falls_between_its_two_squares_has_moved_once_the_next_player_throws():
    table = ScriptedTable({"red": ["f1"]}).throw(1).put("f1>")
    table.toppled = (Toppled("red", ("f1", "e1")),)
    table.hidden = {"g1"}
    assert table.look().throw(2).move("blue>n1", wait=3).said() == ["red 1 f1>e1", "blue 2 home>n1"]


def test_nobody_is_out_of_turn_while_a_move_by_an_unseen_throw_may_be_hidden():
    table = ScriptedTable()
    table.hidden = {"e1"}
    assert table.throw(2).move("blue>n1", wait=6).said() == ["unsure"]


def test_a_pawn_that_was_not_seen_on_its_square_at_the_throw_is_not_held_to_it():
    table = ScriptedTable({"red": ["f1"]})
    table.misread = {"f1": Seen(None, 1.0)}
    assert table.throw(2).move("f1>i1", wait=6).said() == ["unsure"]


def test_a_barricade_is_on_the_bottom_row_however_faint_the_pawn_that_took_it():
    table = ScriptedTable().throw(5)
    table.misread = {"a3": Seen("red", 0.75)}
    assert table.move("a3>h1", "red>a3", wait=2).said() == ["foul barricade-on-bottom-row"]


def test_a_barricade_that_may_be_a_pawn_is_still_plainly_on_the_bottom_row():
    table = ScriptedTable().throw(5)
    table.misread = {"h1": Seen("barricade", 0.6, {"blue": 0.39})}
    assert table.move("red>a3", wait=2).said() == ["foul barricade-on-bottom-row"]


def test_a_barricade_taken_by_a_pawn_that_is_seen_beside_it_is_no_foul():
    table = ScriptedTable().throw(5)
    assert table.move("a3>h5", "red>a2", wait=6).said() == ["unsure"]


def test_a_table_that_is_uncovered_bit_by_bit_is_judged_as_a_whole():
    table = ScriptedTable({"red": ["f1"], "blue": ["h1"]}).throw(2)
    table.hidden = {"f1", "h1"}
    table.move("h1>l11", "f1>h1").hidden.clear()
    assert table.look(wait=3).said() == ["reminder captured-left-on-board"]


def test_a_pawn_between_two_squares_is_on_the_one_that_the_die_says():
    table = ScriptedTable().throw(2)
    table.misread = {"d1": Seen(None, 0.7, {"red": 0.3}), "e1": Seen("red", 0.7, {None: 0.3})}
    assert not table.look(wait=2).referee.confirmed
    assert table.throw(1).move("blue>o1", wait=3).said() == ["red 2 home>d1", "blue 1 home>o1"]


def test_a_foul_is_not_called_twice_for_a_moment_of_doubt():
    table = ScriptedTable().throw(1).throw(2).move("blue>n1", wait=2)
    table.misread = {"c1": Seen(None, 0.85)}
    table.look().misread.clear()
    assert table.look(wait=3).said() == ["foul passed-with-move"]


def test_a_turn_from_before_a_long_darkness_does_not_prove_whose_turn_is_next():
    table = ScriptedTable().throw(1).move("red>c1")
    table.hidden = set(table.rules.layout.squares)
    table.look(wait=8).hidden.clear()
    assert table.look().throw(2).move("c1>e1", wait=6).said() == ["red 1 home>c1", "unsure"]


def test_two_pawns_that_are_seen_on_one_square_need_no_question():
    table = ScriptedTable({"red": ["c1", "e1"]}).throw(2)
    table.misread, table.shared = {"a1": Seen(None, 0.85)}, frozenset({"e1"})
    assert table.move("c1>", wait=3).said() == ["reminder onto-own-pawn"]


def test_no_pawn_is_accused_of_leaving_its_camp_while_one_on_the_board_is_not_plain():
    table = ScriptedTable({"red": ["f3"]}).throw(1)
    table.misread = {"f3": Seen("red", 0.85)}
    assert table.move("red>e1", wait=6).said() == ["unsure"]


def test_a_pass_is_not_excused_by_a_story_in_which_two_others_break_the_rules():
    table = ScriptedTable(players=("red", "blue", "green"))
    table.die_in_view = False
    table.look().move("red>d1").look().die_in_view = True
    assert table.throw(4).throw(2).move("green>h1", wait=3).said() == ["red 2 home>d1 ?", "foul passed-with-move"]


def test_a_barricade_is_rather_where_it_is_seen_than_under_the_next_pawn():
    table = ScriptedTable({"blue": ["j5"]}).throw(5)
    table.hidden = {"o5"}
    table.move("a3>o5", "red>a3", wait=1).hidden.clear()
    assert table.put("j5>h5").throw(2).look(wait=3).said() == ["red 5 home>a3 #o5", "blue 2 j5>h5"]


def test_a_piece_in_doubt_is_the_one_that_has_gone_from_another_square():
    table = ScriptedTable().throw(1)
    table.misread = {"h5": Seen("blue", 0.55, {"barricade": 0.43})}
    assert table.move("i11>h5", wait=3).said() == ["foul barricade-not-taken"]


def test_a_reminder_accuses_nobody_and_so_needs_no_plain_view():
    table = ScriptedTable({"red": ["f1"], "blue": ["h1"]}).throw(2)
    table.misread = {"h1": Seen("red", 0.7, {None: 0.3})}
    assert table.move("h1>l11", "f1>h1", wait=6).said() == ["reminder captured-left-on-board"]


def test_a_barricade_that_is_first_seen_with_the_next_move_is_held_against_nobody():
    table = ScriptedTable({"red": ["a2"], "blue": ["m1"]}, barricades=["a3", "m3"]).throw(1).move("a2>a3")
    table.put("barricade>m2", "m1>l3").throw(3)
    assert not [said for said in table.wait(3).said() if said.startswith("foul")]


def test_whose_turn_it_is_is_a_guess_after_play_has_gone_on_out_of_order():
    table = ScriptedTable(players=("red", "green", "blue")).throw(2).throw(1).move("green>g1", wait=2)
    table.die_in_view = False
    table.look().move("red>c1", wait=2).said()
    table.die_in_view = True
    assert "foul out-of-turn" not in table.throw(3).move("blue>m1", wait=3).said()
