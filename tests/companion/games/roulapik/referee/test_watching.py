import pytest

from tests.companion.games.roulapik.referee.scripted import ScriptedTable
from vision.roulapik.reading import Ball, Standing


def test_a_turn_is_called_once_its_tokens_are_down_and_its_hedgehog_has_moved():
    table = ScriptedTable().catch("apple", "leaf").wait(5)
    assert table.news() == []
    assert table.referee.status()["destinations"] == ["a1", "l1"]
    assert table.move(red="l1").news() == ["red al l1"]


def test_tokens_may_be_laid_one_by_one_after_the_move():
    table = ScriptedTable().roll(2).move(red="l1").wait(3).lay("leaf", last=False).wait(3)
    assert table.news() == []
    assert table.lay("apple").news() == ["red al l1"]


def test_a_token_flipped_by_the_ball_counts():
    table = ScriptedTable()
    table.faces.append("apple")
    assert table.roll(2).lay("leaf").move(red="l1").news() == ["red al l1"]


def test_a_hedgehog_may_be_set_down_on_its_way():
    assert ScriptedTable().catch("apple", "leaf").move(red="a1").wait(1).move(red="l1").news() == ["red al l1"]


def test_a_player_may_stay_put_or_catch_nothing():
    table = ScriptedTable().catch("apple").wait(4).catch().wait(4).catch("mushroom").move(red="m2")
    assert table.news() == ["red a start", "blue - start", "red m m2"]


def test_a_skipped_player_caught_nothing_unless_the_camera_saw_otherwise():
    unnoticed_roll = ScriptedTable().show(Ball.AWAY).show(Ball.MOVED).wait(1)
    assert unnoticed_roll.catch("apple").move(blue="a1").news() == ["red - start unverified", "blue a a1"]
    table = ScriptedTable().catch("apple").move(red="a1").catch("mushroom", "leaf")
    assert table.move(red="l1").wait(2).news() == ["red a a1", "foul out-of-turn"]


def test_a_haul_goes_to_whoever_moves_with_it_when_an_empty_roll_went_unnoticed():
    table = ScriptedTable().catch("apple").move(red="a1").show(Ball.AWAY).show(Ball.MOVED).wait(1)
    assert table.catch("leaf").wait(4).news() == ["red a a1", "blue l start"]
    assert table.move(red="l1").wait(3).news() == ["undo", "blue - start unverified", "red l l1"]


def test_a_token_laid_after_all_seemed_down_belongs_to_the_same_haul():
    table = ScriptedTable().roll(1).lay("leaf").wait(4).lay("apple").move(red="l1").wait(3)
    assert table.news() == ["red l start", "undo", "red al l1"]


def test_a_sweeping_hand_does_not_lose_the_haul():
    table = ScriptedTable().catch("apple", "apple", "mushroom", "leaf")
    table.show(faces=("apple", "leaf", "mushroom"), backs=17, hand=True).sweep()
    assert table.catch("apple").news() == ["red aalm start"]


@pytest.mark.parametrize(
    ("foods", "target", "code"),
    [
        (["mushroom"], "a1", "missing-food"),
        (["apple"] * 3 + ["leaf"] * 2, "a1", "too-many-tokens"),
        (["mushroom"], "f5", "off-path"),
    ],
)
def test_a_foul_is_called_once_and_cleared_by_putting_back(foods, target, code):
    table = ScriptedTable().catch(*foods).move(red=target).wait(8)
    assert [call for call in table.news() if not call.startswith("red")] == [f"foul {code}"]
    assert "foul" in table.referee.signals()
    assert table.move(red="start").news()[0] == "cleared"


def test_a_step_whose_token_may_be_on_the_ball_is_no_foul():
    table = ScriptedTable().roll(2).lay("leaf").move(red="l1").wait(9)
    assert table.news() == ["reminder missing-food"]
    assert table.lay("apple").news() == ["red al l1"]


def test_a_doubtful_pawn_is_never_a_foul():
    table = ScriptedTable().catch("mushroom")
    table.confidence = 0.5
    assert table.move(red="a1").wait(9).news() == ["unsure which-turn"]


def test_a_doubtful_token_is_never_a_foul():
    table = ScriptedTable().catch("mushroom")
    table.pawns["red"] = "a1"
    assert table.show(doubtful=True).wait(9).news() == ["reminder missing-food"]
    assert table.roll(1).news() == ["red am a1 unverified"]


def test_players_who_carry_on_are_followed_with_the_foul_on_record():
    table = ScriptedTable().catch("mushroom").move(red="a1").wait(3).catch("mushroom").move(blue="m2")
    assert table.news() == ["foul missing-food", "red m a1", "blue m m2"]
    assert table.referee.turns[0].facts["foul"] == "missing-food"


def test_putting_the_hedgehog_back_undoes_the_turn_and_the_haul_still_stands():
    table = (
        ScriptedTable()
        .catch("apple", "mushroom")
        .move(red="a1")
        .wait(3)
        .move(red="start")
        .wait(2)
        .move(red="m2")
        .wait(3)
    )
    assert table.news() == ["red am a1", "undo", "red am m2"]


def test_the_pile_is_due_back_at_four_of_a_kind():
    table = ScriptedTable().catch(*["apple"] * 4).move(red="a1").wait(11)
    assert table.news() == ["red aaaa a1", "reminder pile-due"]
    assert "tokens-back" in table.referee.signals()
    assert table.sweep().news() == ["cleared"]
    assert "tokens-back" not in table.referee.signals()


def test_a_pile_returned_too_early_gets_a_reminder():
    table = ScriptedTable().catch("apple", "leaf", "mushroom").move(red="m1").sweep().wait(3)
    assert table.news() == ["red alm m1", "reminder pile-returned-early"]


def test_a_pile_swept_back_unread_makes_the_turn_unverified():
    table = ScriptedTable().catch(*["apple"] * 3).move(red="a1").roll(2).move(blue="a3").sweep().wait(10)
    assert table.news() == ["red aaa a1", "blue am a3 unverified"]


def test_the_fox_is_due_from_the_roll_and_signalled_from_the_hedgehogs_move():
    table = ScriptedTable("solo", fox_start="f1", fox_steps=3).roll(1)
    assert "fox-steps" not in table.referee.signals()
    assert table.last("fox-due")["to"] == ["f4"]
    assert table.lay("apple").move(red="a1").news() == []
    assert table.referee.signals()["fox-steps"] == 3
    assert table.move(fox="f4").news() == ["red a a1 f4"]
    assert "fox-steps" not in table.referee.signals()
    assert "fox-close" in table.referee.signals()


def test_the_foxs_route_follows_the_hedgehog():
    table = ScriptedTable("solo", fox_start="f5").catch("mushroom", "apple")
    assert table.last("fox-due")["to"] == ["start"]
    assert table.move(red="a3").last("fox-due")["to"] == ["m2"]


def test_the_fox_may_move_before_the_tokens_are_down():
    assert ScriptedTable("solo").roll(1).move(red="a1").move(fox="f3").lay("apple").news() == ["red a a1 f3"]


def test_a_forgotten_fox_is_a_reminder_and_a_misplaced_one_a_foul():
    table = ScriptedTable("solo").catch("apple").move(red="a1").wait(10)
    assert table.news() == ["reminder fox-forgotten"]
    assert table.move(fox="f4").wait(2).news()[-1] == "foul fox-misplaced"
    assert table.move(fox="f3").news() == ["red a a1 f3"]


def test_the_fox_wins_and_the_game_ends_once():
    table = ScriptedTable("coop", fox_start="f4").catch().move(fox="start").wait(9).move(fox="f1").wait(9)
    assert table.news() == ["red - start start", "end fox"]
    assert table.referee.signals() == {"lost": 0}


def test_a_table_being_cleared_pauses_in_silence():
    table = ScriptedTable().catch("apple").move(red="a1")
    assert table.show(Ball.AWAY, pawns={}, faces=(), backs=0).wait(6).news() == ["red a a1", "paused packed-away"]


def test_after_a_restart_turns_that_went_unseen_are_caught_up():
    table = ScriptedTable().catch("apple").move(red="a1")
    table.pawns |= {"blue": "m2", "red": "l1"}
    table.faces, table.backs = ["apple", "mushroom", "leaf"], 15
    assert table.restart().show().wait(10).news() == ["red a a1", "blue m m2 unverified", "red l l1 unverified"]


def test_the_players_have_the_last_word():
    table = ScriptedTable().catch("leaf").move(red="a1").wait(2)
    assert table.news() == ["red l start", "foul missing-food"]
    assert table.command("set-haul", haul={"apple": 1}).wait(2).news() == ["withdrawn", "undo", "red a a1"]
    table.catch("apple").move(blue="m2").wait(2).command("let-stand").wait(5)
    assert table.news() == ["foul missing-food", "blue a m2"]


def test_nobody_is_out_of_turn_on_a_cloth_where_rolls_can_go_unnoticed():
    table = ScriptedTable()
    table.backs = 0
    table.restart().show(Ball.MOVED).wait(3).move(red="a1", blue="m2").wait(8)
    assert table.news() == ["unsure lost-track"]


def test_a_hedgehog_seen_just_where_another_has_vanished_is_not_accused():
    table = ScriptedTable().catch("apple").move(red="a1").wait(3).catch("leaf")
    table.news()
    assert table.show(pawns={"red": Standing("start", 1.0)}).wait(3).news() == []
