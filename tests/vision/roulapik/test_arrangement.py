import pytest

from companion.demo.games import simulate
from companion.demo.players import Manners
from companion.pipeline import Pipeline
from tests.benchmarks.other_course import MISHAPS, REBUILDS, Forest

SMALL = (960, 720)


@pytest.fixture(scope="module")
def forest():
    return Forest(1, size=SMALL, path_tiles=3)


@pytest.mark.parametrize("rebuild", REBUILDS)
def test_other_tiles_are_noticed_until_they_are_put_back(forest, rebuild):
    before = dict(forest.sheets)
    rebuild(forest)
    assert forest.is_other()
    assert forest.reader.trouble == "other-table"
    forest.sheets.update(before)
    assert not forest.is_other()


@pytest.mark.parametrize("seed", [1007, 1009])
def test_tiles_that_have_moved_together_do_not_pass_for_the_whole_course(seed):
    forest = Forest(seed)
    before = dict(forest.sheets)
    forest.shift_all()
    assert [forest.is_other() for _ in range(3)] == [True] * 3
    forest.sheets.update(before)
    assert not forest.is_other()
    assert forest.reader.trouble is None


def test_a_hand_on_the_wrong_tile_does_not_make_it_right():
    forest = Forest(2, size=SMALL, path_tiles=4)
    tile = forest.tiles[0]
    forest.table.slide(tile, 0, 180)
    assert forest.is_other()
    forest.table.rest_arm(forest.sheets[tile].at)
    forest.table.set_down_mug(forest.sheets[tile].at)
    assert forest.is_other()


def test_heads_hands_and_lamps_are_no_other_course():
    forest = Forest(4, size=SMALL)
    for mishap in (forest.hide, forest.hide, forest.slip, forest.relight, forest.hide, forest.mug, forest.hide):
        mishap()
        assert not forest.is_other()


def test_a_mug_and_a_hand_on_one_tile_are_no_other_course():
    forest = Forest(11)
    for rebuild in REBUILDS:
        before = dict(forest.sheets)
        rebuild(forest)
        assert forest.is_other()
        forest.sheets.update(before)
        assert not forest.is_other()
    for mishap in MISHAPS:
        mishap(forest)
        assert not forest.is_other(), mishap.__name__


def test_a_camera_that_turns_about_one_end_of_the_course_loses_none_of_it():
    forest = Forest(3, size=SMALL, path_tiles=4, varied=False)
    forest.table.arrange({forest.table.colours[0]: "house"})
    forest.table.bump_camera(20, 3)
    pawns = forest.reader.read(forest.table.picture()).pawns
    assert {name: each.clearing for name, each in pawns.items()} == {forest.table.colours[0]: "house", "fox": "f1"}


@pytest.mark.parametrize(("seed", "seconds"), [(141_042, 12), (141_111, 20)], ids=["jumper", "slip in dim light"])
def test_what_only_looks_like_other_tiles_is_no_other_course(seed, seconds):
    players = simulate("roulapik", seed, None, Manners(family=True))
    pipeline, camera = Pipeline.begin(players.setup), players.camera(frame_rate=5)
    camera.open()
    while (frame := camera.read()).time < seconds:
        pipeline.see(frame.image, frame.time)
        assert pipeline.reader.trouble != "other-table"
