"""Where the token network is overruled. Each test puts one of its known mistakes into its answer."""

import numpy as np
import pytest

from hardware.simulator.roulapik.table import BALL
from tests.vision.roulapik.test_tokens import turned_down
from vision.roulapik.ball import Circle
from vision.roulapik.heaps.network import HeapReader
from vision.roulapik.lookout import Lookout
from vision.roulapik.reading import Ball

APPLE, LEAF, MUSHROOM = range(3)


class Mistaken:
    """A table with an apple and a leaf picture side up, and a network that says what a test wants."""

    def __init__(self, monkeypatch):
        self.game, self.monkeypatch = turned_down(), monkeypatch
        for token in ("apple 0", "leaf 0"):
            self.game.table.turn_over(token, picture_up=True)
        self.game.read()
        self.foods, self.said = self.game.reader._foods, self.game.reader._lookout._spotted
        pictures = [spot for spot in self.said.tokens if min(spot.chance, spot.face_up) > 0.9]
        self.apple, self.leaf = sorted(pictures, key=lambda spot: self.foods.gaps(spot).argmin())
        self.backs = [spot for spot in self.said.tokens if spot.chance > 0.9 > spot.face_up]

    def like(self, spot, food, *, oddness=0.0):
        look = self.foods._looks[food]
        away = look - self.foods._looks.mean(axis=0)
        return spot._replace(look=look + np.sqrt(oddness) * away / np.linalg.norm(away), face_up=0.999)

    def read(self, *spots):
        self.monkeypatch.setattr(Lookout, "spot", lambda *_: self.said._replace(tokens=list(spots)))
        reading = self.game.read()
        return reading.faces, reading.backs


@pytest.fixture
def table(monkeypatch):
    return Mistaken(monkeypatch)


def test_an_odd_picture_is_an_impostor_when_the_whole_box_is_in_view(table):
    crumb = table.like(table.leaf, LEAF, oddness=3)._replace(at=30 + 30j)
    assert table.read(table.apple, table.leaf, crumb, *table.backs) == (("apple", "leaf"), 16)


def test_a_picture_keeps_its_name_when_it_comes_to_look_odd(table):
    covered = table.like(table.apple, LEAF, oddness=3)
    assert table.read(covered, table.leaf, *table.backs) == (("apple", "leaf"), 16)


def test_the_pale_part_of_a_picture_is_no_velcro_side(table):
    stem = table.backs[0]._replace(at=table.apple.at + 0.8 * table.foods.radius, chance=1.0)
    assert table.read(stem, table.apple._replace(chance=0.97), table.leaf, *table.backs) == (("apple", "leaf"), 16)


def test_a_picture_that_turns_up_on_the_ball_is_stuck_to_it(table):
    ball = table.leaf._replace(at=30 + 30j, radius=2 * table.foods.radius)
    table.said, stuck = table.said._replace(balls=[ball]), table.leaf._replace(at=ball.at)
    assert table.read(table.apple, stuck, *table.backs) == (("apple",), 16)


def test_no_more_is_counted_than_the_box_holds(table):
    dot = table.backs[0]._replace(at=30 + 30j, chance=0.99)
    assert table.read(table.apple, table.leaf, dot, *table.backs) == (("apple", "leaf"), 16)


def test_a_washed_out_leaf_is_no_velcro_side(table):
    assert table.read(table.apple, table.leaf._replace(face_up=0.2), *table.backs) == (("apple", "leaf"), 16)


def test_the_pixels_vouch_for_a_picture_that_looks_odd(table):
    _, oddness = table.foods.identify(table.like(table.apple, APPLE, oddness=4), table.game.reader._view.tones)
    assert oddness <= 1


def test_the_pixels_deny_a_picture_that_only_looks_a_little_like_a_food(table):
    stranger = table.like(table.leaf, MUSHROOM, oddness=2)._replace(at=30 + 30j)
    assert table.read(table.apple, table.leaf, stranger, *table.backs[1:]) == (("apple", "leaf"), 15)


def with_a_faint_leaf(table, monkeypatch):
    """The heap network makes out one more, under the table's leaf."""
    pictures = HeapReader.pictures

    def more(*arguments):
        found = pictures(*arguments)
        leaves = [each for each in found if abs(each.at - table.leaf.at) < table.foods.radius]
        return found + [each._replace(at=each.at + table.foods.radius, odds=1.5) for each in leaves[:1]]

    monkeypatch.setattr(HeapReader, "pictures", more)
    return table.apple, table.like(table.leaf, LEAF, oddness=1.1)._replace(at=table.leaf.at + 1)


@pytest.mark.parametrize(("backs", "faces"), [(15, ("apple", "leaf", "leaf")), (16, ("apple", "leaf"))])
def test_a_faint_picture_in_a_heap_counts_if_the_box_has_room(table, monkeypatch, backs, faces):
    assert table.read(*with_a_faint_leaf(table, monkeypatch), *table.backs[:backs]) == (faces, backs)


def test_a_faint_picture_that_was_one_too_many_does_not_stand_in_for_a_token_on_the_ball(table, monkeypatch):
    pictures = with_a_faint_leaf(table, monkeypatch)
    assert table.read(*pictures, *table.backs[:16]) == (("apple", "leaf"), 16)
    assert table.read(*pictures, *table.backs[:14]) == (("apple", "leaf"), 14)


def test_nothing_is_left_under_a_hand_when_the_whole_box_is_in_view():
    game = turned_down()
    lowest = max(game.table.tokens, key=lambda token: game.table.pixel(game.table.scene.things[token].at)[1])
    x, y = (round(each) for each in game.table.pixel(game.table.scene.things[lowest].at))
    moving = np.zeros(game.photo.shape[:2], np.uint8)
    moving[y - 3 : y + 3, x - 3 : x + 3] = 1
    game.table.lay(lowest, picture_up=True, on_pile=True)
    reading = game.reader.read(game.table.picture(), moving)
    assert (len(reading.faces), reading.backs, game.reader._tokens.hidden) == (1, 17, [])


def test_a_ball_that_is_still_moving_has_not_landed():
    game = turned_down()
    x, y = game.table.scene.things[BALL].at
    game.table.change(BALL, at=(x, y + 40))
    assert game.reader.read(game.table.picture(), np.ones(game.photo.shape[:2], np.uint8)).ball is Ball.AWAY


def test_the_ball_is_found_again_after_something_smaller_was_taken_for_it():
    game = turned_down()
    game.reader._ball.circle = Circle(30 + 30j, game.reader._foods.radius)
    x, y = game.table.scene.things[BALL].at
    game.table.change(BALL, at=(x, y + 40))
    assert game.read().ball.has_landed


def test_a_velcro_side_does_not_turn_into_a_leaf_where_it_lies(table):
    backs = [table.like(table.backs[0], LEAF, oddness=1.1), *table.backs[1:]]
    assert table.read(table.apple, table.leaf, *backs) == (("apple", "leaf"), 16)


def test_a_picture_that_lies_alone_counts_though_glare_hides_it_from_the_heap_network(table, monkeypatch):
    monkeypatch.setattr(HeapReader, "pictures", lambda *_: [])
    assert table.read(table.apple, table.leaf, *table.backs[:14]) == (("apple", "leaf"), 14)
