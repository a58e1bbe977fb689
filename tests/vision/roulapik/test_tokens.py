"""Tokens in heaps, under resting hands and where nothing has changed, and what looks like something else."""

from itertools import chain

import numpy as np
import pytest

from companion.demo.games import simulate
from companion.demo.players import Manners
from companion.pipeline import Pipeline
from hardware.simulator.roulapik.pieces import BALL_RADIUS
from hardware.simulator.roulapik.table import BALL
from tests.vision.roulapik.test_reader import Game
from vision.roulapik.changes import PATIENCE
from vision.roulapik.reading import Ball
from vision.roulapik.spotting import Spotter

HEAP = ("apple 0", "leaf 0", "apple 1", "mushroom 0", "leaf 1")


def turned_down(**wishes):
    game = Game(**wishes)
    game.turn_all_down()
    return game


def family_table(seed):
    """With the tokens turned down."""
    players = simulate("roulapik", seed, None, Manners(family=True))
    table, reader = players.table, Pipeline.begin(players.setup).reader
    for token in table.tokens:
        table.turn_over(token, picture_up=False)
    return table, reader


@pytest.mark.parametrize("wishes", [{"seed": 1}, {"seed": 2}, {"seed": 3, "round_tokens": True}, {"seed": 5}])
def test_a_heap_that_was_not_seen_to_grow_is_taken_apart(wishes):
    game = turned_down(**wishes)
    for token in HEAP:
        game.table.heap(token)
    reading = game.read()
    assert (reading.faces, reading.backs) == (("apple", "apple", "leaf", "leaf", "mushroom"), 13)


@pytest.mark.parametrize("seed", [1, 2])
def test_tokens_that_are_still_on_the_ball_are_not_made_up_from_what_lies_on_the_table(seed):
    game = turned_down(seed=seed)
    for token in ("apple 0", "apple 1"):
        game.table.turn_over(token, picture_up=True)
    for token in ("mushroom 0", "mushroom 1", "leaf 0"):
        game.table.change(token, at=(0, 2000))
    reading = game.read()
    assert (reading.faces, reading.backs) == (("apple", "apple"), 13)


def test_a_token_under_a_hand_that_goes_on_resting_is_counted_and_said_to_be_covered():
    game = turned_down()
    lowest = max(game.table.tokens, key=lambda token: game.table.pixel(game.table.scene.things[token].at)[1])
    game.table.rest_arm(game.table.scene.things[lowest].at)
    for _ in range(PATIENCE + 3):
        reading = game.read()
    assert reading.backs == 18 and reading.covered_backs >= 1


def test_the_network_looks_again_only_where_something_has_changed(monkeypatch):
    game, zones, spot = turned_down(), [], Spotter.spot
    monkeypatch.setattr(Spotter, "spot", lambda *given: zones.append(np.count_nonzero(given[2])) or spot(*given))
    game.read()
    for token in game.table.tokens:
        game.table.turn_over(token, picture_up=True)
    game.read()
    for number, token in enumerate(game.table.tokens, 1):
        game.table.turn_over(token, picture_up=False)
        reading = game.read()
        assert (reading.backs, len(reading.faces)) == (number, 18 - number)
    assert zones[0] < zones[1] / 10 and np.median(zones[2:]) < zones[1] / 3


def test_a_biscuit_is_no_heap_of_mushrooms():
    table, reader = family_table(110_002)
    for token in ("mushroom 0", "mushroom 1"):
        table.change(token, at=(0, 2000))
    for _ in range(6):
        table.scene.things["biscuit"] = table.biscuit(table.spare_place())
        assert reader.read(table.picture()).faces == ()


def test_a_heap_is_taken_apart_beside_the_ball():
    game = turned_down()
    for token in HEAP:
        game.table.heap(token)
    x, y = max(game.table.scene.things[token].at for token in HEAP)
    game.table.change(BALL, at=(x + 50, y))
    assert game.read().faces == ("apple", "apple", "leaf", "leaf", "mushroom")


def test_a_ball_that_stops_close_to_where_it_lay_has_moved():
    game = turned_down()
    x, y = game.table.scene.things[BALL].at
    game.table.change(BALL, at=(x, y + 0.35 * BALL_RADIUS))
    assert game.read().ball is Ball.MOVED


@pytest.mark.parametrize(("seed", "colour", "clearing"), [(130_017, "red", "c7"), (130_020, "red", "c8")])
def test_a_peg_is_found_on_a_food_of_its_own_colour(seed, colour, clearing):
    table, reader = family_table(seed)
    for _ in range(5):
        table.arrange({colour: clearing})
        assert reader.read(table.picture()).pawns[colour].clearing == clearing


def test_the_leaf_that_a_green_peg_has_left_is_no_peg():
    table, reader = family_table(130_042)
    for clearing in ("c13", "c11") * 3:
        table.arrange({"green": clearing})
        assert reader.read(table.picture()).pawns["green"].clearing == clearing
        reader.accept(list(table.sites.items()))


def test_a_round_token_does_not_stand_in_for_those_that_are_still_on_the_ball():
    table, reader = family_table(140_001)
    for token in ("mushroom 0", "mushroom 1", "mushroom 2"):
        table.change(token, at=(0, 2000))
    for token in ("apple 0", "apple 1", "leaf 0", "leaf 1"):
        table.lay(token, picture_up=True, on_pile=True)
    assert reader.read(table.picture()).faces == ("apple", "apple", "leaf", "leaf")


def test_one_token_is_not_taken_for_two():
    table, reader = family_table(130_018)
    for token in table.tokens[3:6]:
        table.change(token, at=(0, 2000))
    for token in table.tokens[6:12] + table.tokens[:3]:
        table.lay(token, picture_up=True, on_pile=True)
    table.bump_camera()
    assert reader.read(table.picture()).faces == ("apple",) * 3 + ("leaf",) * 6


def test_a_green_hedgehog_that_is_knocked_off_the_course_is_no_leaf():
    table, reader = family_table(141_110)
    for _ in range(4):
        table.arrange({"green": "c4"})
        reader.read(table.picture())
        for step in chain(table.knock_off("green"), table.withdraw()):
            if step.show:
                step.show(1)
        assert [reader.read(table.picture()).faces for _ in range(2)] == [(), ()]


def test_a_white_token_is_seen_to_leave_a_white_table():
    table, reader = family_table(141_029)
    reader.read(table.picture())
    for gone, token in enumerate(table.tokens, 1):
        table.change(token, at=(0, 2000))
        assert reader.read(table.picture()).backs == 18 - gone


def test_the_rim_of_a_round_token_is_no_mushroom():
    table, reader = family_table(141_100)
    for token in ("mushroom 0", "mushroom 1", "mushroom 2"):
        table.change(token, at=(0, 2000))
    for token in table.tokens[6:12]:
        table.lay(token, picture_up=True, on_pile=True)
        assert set(reader.read(table.picture()).faces) == {"leaf"}
