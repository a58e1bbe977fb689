"""Where the token network is overruled. Each test puts one of its known mistakes into its answer."""

import numpy as np
import pytest

from hardware.simulator.roulapik.table import BALL
from tests.vision.roulapik.test_tokens import turned_down
from vision.roulapik.ball import Circle
from vision.roulapik.heaps.layers import Layer, Sprites
from vision.roulapik.heaps.spotter import Glimpse, HeapSpotter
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


@pytest.mark.parametrize(("food", "fit"), [(APPLE, 0.2), (MUSHROOM, 0.7)])
def test_sprites_are_not_believed_if_they_fit_badly_or_deny_a_plain_picture(table, monkeypatch, food, fit):
    layers = [Layer(table.apple.at + step * table.foods.radius, food, 0.5, fit) for step in (0, 1.2)]
    monkeypatch.setattr(Sprites, "take_apart", lambda *_: layers)
    assert table.read(table.like(table.apple, APPLE)._replace(at=table.apple.at + 1), *table.backs)[0] == ("apple",)


@pytest.mark.parametrize(("backs", "faces"), [(15, ("apple", "leaf", "leaf")), (16, ("apple", "leaf"))])
def test_a_token_that_only_the_heap_spotter_sees_counts_if_the_box_has_room(table, monkeypatch, backs, faces):
    both = [Glimpse(table.leaf.at + step * table.foods.radius, LEAF, 0.99, 1) for step in (0, 1.2)]
    monkeypatch.setattr(HeapSpotter, "glimpses", lambda _, tones, places, mask: both * (table.leaf.at + 1 in places))
    assert table.read(table.apple, table.leaf._replace(at=table.leaf.at + 1), *table.backs[:backs]) == (faces, backs)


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
