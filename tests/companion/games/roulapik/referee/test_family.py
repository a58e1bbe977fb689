"""Accidents, heaps and another course are no fouls."""

from tests.companion.games.roulapik.referee.scripted import ScriptedTable
from vision.roulapik.reading import Standing, Toppled


def test_tiles_in_another_order_pause_the_game_until_they_are_put_right():
    table = ScriptedTable().show(course_found=False, other_course=True).wait(3)
    assert table.news() == ["paused other-table"]
    assert table.show().catch("apple").move(red="a1").wait(3).news() == ["resumed", "red a a1"]


def test_a_toppled_hedgehog_gets_a_reminder_that_says_where_it_belongs():
    table = ScriptedTable().show(toppled=(Toppled("blue", ("a1", "start")),)).wait(6)
    assert table.last("reminder") == {"code": "piece-toppled", "piece": "blue", "from": "start", "sites": ["start"]}


def test_a_token_laid_on_top_of_another_is_the_haul():
    table = ScriptedTable().catch("apple").move(red="a1").roll(1)
    table.faces = ["mushroom"]
    assert table.lay().move(blue="m2").wait(3).news() == ["red a a1", "blue m m2"]


def test_the_last_player_of_a_race_is_not_waited_for_long():
    table = ScriptedTable(position={"hedgehogs": {"red": "l2"}}).catch("apple").move(red="house").catch("apple")
    assert table.wait(6).news() == ["red a house", "blue a start", "end red"]


def test_a_token_that_is_not_missing_from_the_box_excuses_nothing():
    table = ScriptedTable().catch("apple").move(red="a1")
    table.faces.append("leaf")  # flipped by the ball
    assert table.roll(2).lay("leaf").move(blue="a1").wait(2).news()[-1] == "foul missing-food"


def test_a_corrected_animal_teaches_vision():
    assert ScriptedTable().command("set-piece", piece="red", site="a1").referee.confirmed


def test_a_turn_that_was_partly_in_the_dark_is_not_verified_and_accuses_nobody_after_it():
    table = ScriptedTable().roll(1).show(course_found=False, dark=True).wait(9)
    table.lay("apple").move(red="a1").wait(3)
    assert table.catch("apple").move(blue="m2").wait(6).news() == ["red a a1 unverified", "unsure lost-track"]


def test_nobody_is_accused_whose_hand_is_already_putting_it_right():
    table = ScriptedTable().catch("mushroom").move(red="a1").wait(3, busy=True)
    assert table.move(red="m2").wait(3).news() == ["red m m2"]


def test_a_restart_in_the_first_turns_does_not_take_the_pile_for_the_photos_tokens():
    table = ScriptedTable("solo", fox_start="f1")
    table.pawns["fox"], table.faces, table.backs = "f5", ["apple", "leaf", "mushroom"] * 3, 9
    table.restart().referee.lose_sight()
    assert not any(said.startswith("foul") for said in table.show().wait(6).sweep().wait(6).news())


def test_a_hedgehog_that_was_only_faintly_seen_is_not_held_to_that_place():
    table = ScriptedTable().catch("apple")
    table.show(pawns={"red": Standing("a1", 0.55), "blue": Standing("start", 1.0)}).wait(3)
    assert "foul missing-food" not in table.move(red="m2").wait(3).news()


def test_eighteen_tokens_are_not_all_just_after_nineteen_were_seen():
    table = ScriptedTable()
    table.backs = 19
    assert table.show().roll(1).move(red="a1").wait(3).lay("apple").wait(3).news()[-1] == "red a a1"
    assert not any(call.event == "foul" for call in table.calls)


def test_a_fox_that_seems_toppled_far_from_its_clearing_has_been_moved_there():
    table = ScriptedTable("solo").catch("apple").move(red="a1")
    table.pawns["fox"] = "f3"
    assert table.show(toppled=(Toppled("fox", ("f3",)),)).wait(3).news()[0].startswith("red a a1 f3")


def test_a_hedgehog_that_is_knocked_far_and_lies_on_its_side_still_gets_a_reminder():
    table = ScriptedTable().catch("apple")
    table.pawns["blue"] = "l1"
    assert table.show(toppled=(Toppled("blue", ("l1",)),)).wait(6).news() == ["reminder piece-toppled"]
    assert table.last("reminder")["from"] == "start"
