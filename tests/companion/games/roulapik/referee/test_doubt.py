"""While the record rests on a guess, what looks like a foul is a question."""

import random

import pytest

from companion.games.roulapik.rules.engine import RoulapikTurn
from companion.games.roulapik.rules.tokens import Tokens
from tests.companion.games.roulapik.referee.scripted import ScriptedTable
from tests.companion.referee.noisy_games import Noise, RoulapikTable
from vision.roulapik.reading import Ball, Standing


def test_after_darkness_it_takes_a_plain_turn_before_anyone_is_accused():
    table = ScriptedTable().show(course_found=False, dark=True).show()
    assert table.catch("apple").move(red="m2").wait(6).news() == ["unsure lost-track"]
    assert table.move(red="a1").wait(3).news()[-1] == "red a a1"
    assert table.catch("apple").move(blue="m2").wait(2).news() == ["foul missing-food"]


def test_a_move_first_seen_with_the_next_roll_is_paid_by_the_haul_before():
    table = ScriptedTable().catch("apple")
    table.pawns["red"] = "a1"
    assert table.roll(1).news() == ["red a a1"]


def test_a_hedgehog_that_could_not_be_found_for_a_turn_is_not_out_of_turn_when_it_is():
    table = ScriptedTable()
    del table.pawns["red"]
    assert table.catch("apple").catch("apple").wait(1).news() == ["red a start unverified"]
    assert table.move(blue="a1", red="a1").wait(6).news() == ["unsure lost-track"]


def test_a_fifth_token_is_not_held_against_a_player_if_that_makes_nineteen():
    table = ScriptedTable().roll(4).lay("apple", "leaf", "leaf", "mushroom", "mushroom").move(red="a1")
    assert table.wait(6).news()[-1] == "unsure lost-track"


def test_a_doubtful_haul_does_not_become_sure_by_going_back():
    table = ScriptedTable().catch("leaf", "leaf", "leaf", "leaf")
    table.pawns["red"] = "a1"
    assert table.show(doubtful=True).sweep().wait(6).news() == ["red llll start", "reminder missing-food"]


def test_a_fox_at_the_far_end_of_the_course_is_more_likely_misread():
    table = ScriptedTable("solo").catch("apple").move(red="a1")
    pawns = {"red": Standing("a1", 1.0), "fox": Standing("l2", 1.0)}
    assert table.show(pawns=pawns).wait(6).news() == ["unsure lost-track"]


@pytest.mark.parametrize("seed", range(30))
def test_fair_play_is_followed_or_asked_about_and_never_a_foul_whatever_the_camera_misses(seed):
    chance, table = random.Random(seed), ScriptedTable()
    rules, state, show, unseen = table.rules, table.rules.start(), table.show, []

    def show_unless_dark(*arguments, **changes):
        unseen.extend([True] * chance.randint(1, 6) * (not unseen and chance.random() < 0.1))
        return show(course_found=False, dark=unseen.pop()) if unseen else show(*arguments, **changes)

    table.show = show_unless_dark
    while not rules.winners(state) and table.time < 200:
        player, haul = rules.player(state), Tokens.of(chance.sample(list(state.supply), chance.randint(1, 4)))
        target = chance.choice(list(rules.destinations(state, haul)))
        table.catch(*haul).move(**{player: target}).wait(3)
        state = rules.after(state, RoulapikTurn(player, haul, rules.place(state), target, None, verified=True))
        if state.pile.full:
            table.sweep()
    table.show = show
    news = table.show().wait(6).news()
    assert [said for said in news if said.startswith("foul")] == []
    assert len(table.referee.turns) >= 8
    assert table.referee.state.hedgehogs == state.hedgehogs or news[-1] == "unsure lost-track"


def test_a_move_with_no_roll_seen_after_an_unspent_haul_is_a_question():
    table = ScriptedTable().catch("leaf").wait(3)
    assert table.move(blue="m2").wait(6).news() == ["red l start", "unsure lost-track"]


def test_no_roll_was_missed_while_the_ball_lies_where_it_stopped():
    table = ScriptedTable()
    table.backs, table.faces = 17, ["leaf"]
    table.wait(1).show(Ball.ROLLED).wait(10)
    assert table.move(blue="m2").wait(6).news()[-1] == "foul out-of-turn"


def test_a_hedgehog_that_stays_put_before_the_fox_bears_a_guess_out():
    table = ScriptedTable("solo").show(course_found=False, dark=True).show()
    table.catch("leaf").move(fox="f3").wait(3).catch("leaf").move(fox="f5").wait(3).news()
    assert table.catch("apple").move(red="m2").wait(6).news() == ["foul missing-food"]


@pytest.mark.parametrize("seed", [230_037, 230_246])
def test_a_hedgehog_that_was_lost_in_the_dark_is_taken_up_where_it_stands(seed):
    table = RoulapikTable(seed, Noise(0.1, 0.02, 0.005), fouls=0)
    referee, calls = table.play(46).replay()
    assert "foul" not in [call["event"] for call in calls]
    assert referee.state.hedgehogs == table.state.hedgehogs


@pytest.mark.parametrize("others", [{}, {"red": Standing("start", 1.0)}])
def test_a_hedgehog_misread_under_the_next_players_arm_costs_nobody_a_turn(others):
    table = ScriptedTable(position={"hedgehogs": {"red": "start", "blue": "l1"}}).catch("apple")
    table.show(pawns={"blue": Standing("start", 1.0)} | others, hand=True, hidden=frozenset({"start", "l1"}))
    assert table.roll(1).news() == ["red a start"]


def test_a_turn_that_is_put_back_bears_no_guess_out():
    table = ScriptedTable().show(course_found=False, dark=True).show()
    table.catch("apple").move(red="a1").wait(3).move(red="start").wait(2).news()
    assert table.move(red="m2").wait(6).news() == ["unsure lost-track"]


def test_a_sleeve_in_a_hedgehogs_colour_does_not_revise_its_turn():
    table = ScriptedTable().catch("apple", "leaf").move(red="a1").wait(3)
    table.show(pawns={"red": Standing("l1", 0.9), "blue": Standing("start", 1.0)}, hand=True)
    assert table.roll(1).wait(6).news() == ["red al a1"]


def test_after_a_miscount_a_missing_food_gets_only_a_reminder():
    table = ScriptedTable().show(backs=17).show().wait(12)
    assert table.catch("apple").move(red="m2").wait(3).news() == ["reminder missing-food"]


def test_a_fifth_token_that_was_not_caught_is_not_held_against_a_player():
    table = ScriptedTable()
    table.backs = 17
    table.show().roll(4).lay("apple", "leaf", "leaf", "mushroom", "mushroom").move(red="a1")
    assert table.wait(6).news()[-1] == "unsure lost-track"


def test_a_haul_that_does_not_add_up_is_not_verified():
    table = ScriptedTable()
    table.backs = 17
    assert table.show().roll(1).lay("leaf", "leaf").wait(3).news() == ["red ll start unverified"]


def test_a_haul_is_not_verified_if_nineteen_velcro_sides_show_when_it_has_gone_back():
    table = ScriptedTable().catch("apple", "apple", "apple", "apple")
    table.faces, table.backs = [], 19
    assert table.show(hand=True).catch("leaf").news()[0] == "red aaaa start unverified"


def test_after_darkness_a_turn_is_not_verified_until_a_move_shows_whose_it_is():
    table = ScriptedTable().show(course_found=False, dark=True).show()
    assert table.catch("leaf").wait(3).news() == ["red l start unverified"]
    assert table.catch("apple").move(blue="a1").wait(3).news() == ["blue a a1"]


def test_a_hedgehog_that_was_seen_faintly_has_not_moved_when_it_is_seen_well():
    table = ScriptedTable()
    table.confidence = 0.85
    table.catch("apple", "mushroom").move(red="a1").wait(3).catch("apple").confidence = 1.0
    assert table.move(red="m2").wait(6).news()[-1] == "unsure lost-track"


def test_a_fox_that_was_lost_for_two_turns_is_not_misplaced_when_it_is_found():
    table = ScriptedTable("solo")
    del table.pawns["fox"]
    table.catch("leaf").catch("leaf").catch("leaf")
    assert table.move(fox="m2").wait(6).news()[-1] == "unsure lost-track"


def test_the_fox_does_not_catch_a_hedgehog_that_cannot_be_found():
    table = ScriptedTable("solo", position={"hedgehogs": {"red": "a1"}, "fox": "start"})
    del table.pawns["red"]
    assert table.catch("mushroom").move(fox="a1").wait(12).news() == ["unsure lost-track"]


def test_after_a_roll_that_may_have_been_missed_nobody_is_out_of_turn_until_a_move_shows_whose_it_is():
    table = ScriptedTable(players=["red", "blue", "green"]).catch("leaf").show(Ball.MOVED).wait(1).catch("leaf")
    assert table.catch("apple").move(blue="a1").wait(6).news()[-1] == "unsure lost-track"


def test_the_fox_hides_a_hedgehog_that_had_nowhere_to_go():
    table = ScriptedTable("solo", position={"hedgehogs": {"red": "a1"}, "fox": "start"})
    table.catch("apple", "apple", "leaf", "leaf", "mushroom")
    del table.pawns["red"]
    assert table.move(fox="a1").wait(3).news() == ["red aallm a1 a1", "end fox"]


def test_a_wrong_move_made_in_the_dark_is_asked_about_and_not_taken_for_the_position():
    table = ScriptedTable().catch("apple").move(red="a1").wait(3).show(course_found=False, dark=True).wait(3)
    table.backs, table.faces = 16, ["apple", "leaf"]
    table.pawns["blue"] = "l2"
    assert table.show(Ball.ROLLED).wait(6).news() == ["red a a1", "unsure lost-track"]


def test_nobody_lacks_a_token_while_the_ball_is_being_picked_clean():
    table = ScriptedTable().roll(1).lay("apple", last=False)
    table.pawns["red"] = "m2"
    assert table.show(Ball.AWAY).wait(3).news() == ["reminder missing-food"]


def test_a_misnamed_token_is_renamed_and_not_counted_twice():
    table = ScriptedTable().catch("apple", "leaf")
    table.faces = ["apple", "mushroom"]
    assert table.show().move(red="m2").wait(3).news() == ["red am m2 unverified"]


def test_a_token_of_the_pile_that_is_misnamed_adds_nothing_to_the_haul():
    table = ScriptedTable().catch("leaf").wait(3).roll(1)
    table.faces = ["mushroom"]
    assert table.lay("apple").move(blue="a1").wait(3).news() == ["red l start", "blue a a1"]


def test_a_nineteenth_token_does_not_join_a_haul_that_was_counted():
    table = ScriptedTable().catch("leaf").wait(3)
    assert table.lay("leaf").wait(3).news() == ["red l start"]


def test_a_haul_that_went_back_with_a_token_unread_is_not_verified():
    table = ScriptedTable().catch("leaf", "leaf", "leaf").wait(3).roll(2).lay("apple").move(blue="a1")
    table.backs, table.faces = 13, []
    assert table.show().sweep().wait(3).news()[-1] == "blue a a1 unverified"


def test_a_race_does_not_end_at_once_on_a_move_that_is_seen_faintly():
    table = ScriptedTable(position={"hedgehogs": {"red": "l2", "blue": "m1"}}).catch("apple").move(red="house")
    table.catch("apple", "leaf", "leaf").wait(1).news()
    table.show(pawns={"red": Standing("house", 1.0), "blue": Standing("l1", 0.6)}).wait(3)
    assert table.move(blue="house").wait(3).news() == ["blue all house", "end red blue"]


def test_a_turn_is_not_verified_if_the_fox_cannot_be_found_when_it_ends():
    table = ScriptedTable("solo").catch("apple").move(red="a1")
    del table.pawns["fox"]
    assert table.roll(1).news() == ["red a a1 f1 unverified"]


def test_a_food_is_not_called_missing_from_a_pile_that_nobody_can_count_any_more():
    table = ScriptedTable().catch("mushroom", "mushroom", "mushroom", "mushroom")
    table.pawns["red"] = "a1"
    assert [said for said in table.sweep().wait(4).news() if "missing-food" in said] == ["reminder missing-food"]


def test_a_token_that_was_misnamed_only_under_a_hand_casts_no_doubt_on_the_turn():
    table = ScriptedTable().roll(2).show(faces=("apple", "mushroom"), hand=True).lay("apple", "leaf")
    assert table.move(red="a1").wait(3).news() == ["red al a1"]


def test_two_tokens_may_turn_out_misnamed_at_once():
    table = ScriptedTable().catch("mushroom", "mushroom").wait(1)
    table.faces = ["apple", "leaf"]
    assert table.show().wait(3).roll(1).news()[-1] == "red al start unverified"


def test_a_nineteenth_token_that_comes_and_goes_is_not_on_the_ball():
    table = ScriptedTable().catch("apple").wait(2).show(backs=18, hand=True).show(hand=True)
    assert table.move(red="a1").news() == ["red a a1"]


def test_a_race_does_not_end_at_once_on_a_doubtful_haul_of_five():
    table = ScriptedTable(position={"hedgehogs": {"red": "l2", "blue": "start"}}).catch("apple").move(red="house")
    table.roll(5).show(Ball.MOVED, faces=("apple", "apple", "apple", "leaf", "leaf", "leaf"), doubtful=True).wait(2)
    assert table.news() == ["red a house"]
    assert table.wait(4).news()[-1] == "end red"


def test_a_turn_is_not_verified_if_the_fox_may_have_begun_it_elsewhere():
    table = ScriptedTable("solo")
    del table.pawns["fox"]
    table.catch("leaf").catch("apple").move(red="a1")
    assert table.move(fox="f3").wait(3).news()[-1] == "red a a1 f3 unverified"


def test_a_food_is_called_missing_only_when_the_haul_has_been_seen_twice():
    table = ScriptedTable().roll(1).move(red="a1").lay("leaf")
    assert table.wait(3).news() == ["reminder missing-food"]
    assert table.show().wait(2).news() == ["foul missing-food"]


def test_a_food_is_not_called_missing_while_the_ball_lies_where_it_stopped():
    table = ScriptedTable().wait(1).show(Ball.ROLLED, rolled=True).wait(3)
    assert table.move(red="a1").wait(3).news()[-1] == "reminder missing-food"


def test_a_miscount_does_not_excuse_a_move_that_lacks_two_tokens():
    table = ScriptedTable().show(backs=17).show().wait(12)
    assert table.catch("leaf").move(red="a3").wait(3).news()[-1].startswith("foul")


def test_a_fifth_token_is_not_held_against_a_player_if_a_velcro_side_went_by_itself():
    table = ScriptedTable().roll(4).wait(3)
    table.backs -= 1
    table.show(Ball.AWAY).lay("apple", "leaf", "leaf", "mushroom", "mushroom").move(red="a1")
    assert table.wait(6).news()[-1] == "unsure lost-track"


def test_the_fox_has_not_caught_a_hedgehog_that_is_seen_faintly_if_the_players_roll_again():
    table = ScriptedTable("solo", position={"hedgehogs": {"red": "a1"}, "fox": "start"}).catch("leaf")
    faint = {"red": Standing("a1", 0.8)}
    table.show(pawns=faint | {"fox": Standing("a1", 1.0)}).wait(1).backs -= 2
    assert not table.show(Ball.ROLLED, rolled=True, pawns=faint).wait(6).referee.ending


def test_a_race_does_not_end_while_a_hedgehog_is_lost_that_may_be_home_too():
    table = ScriptedTable(position={"hedgehogs": {"red": "l2", "blue": "l2"}})
    del table.pawns["red"]
    assert table.catch("apple").catch("apple").move(blue="house").wait(12).news()[-1] == "unsure lost-track"


def test_a_food_is_not_called_missing_once_the_haul_is_seen_otherwise():
    table = ScriptedTable().catch("mushroom")
    table.pawns["red"] = "a1"
    assert table.show(faces=()).wait(3).news() == ["reminder missing-food"]
