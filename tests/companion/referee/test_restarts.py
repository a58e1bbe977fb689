"""A restart is a long blindness: it may cost a foul, and never adds one."""

import random
from dataclasses import replace

import pytest

from tests.benchmarks.marking import mark, only
from tests.companion.referee.noisy_games import CALM_TURNS, TABLES, Noise


@pytest.mark.parametrize("game", TABLES)
def test_tidy_games_are_followed_and_their_fouls_called(game):
    playthrough = TABLES[game](1, Noise(), fouls=0.2).play(20)
    marks = mark(playthrough.truth, playthrough.calls())
    assert marks.errors == []
    assert marks.counts["turns right"] > 10 and marks.counts["fouls caught"]


@pytest.mark.parametrize("game", TABLES)
def test_a_restart_at_any_moment_never_turns_a_question_into_a_foul(game):
    questions = 0
    for seed in range(60):
        playthrough = TABLES[game](seed, Noise(gap=0.1), fouls=0.7).play(CALM_TURNS + 5)
        calls = playthrough.calls()
        asked = [call["t"] for call in only("unsure", calls)]
        questions += len(asked)
        moments = [
            n for n, sighting in enumerate(playthrough.sightings) if any(-15 < sighting.time - t < 2 for t in asked)
        ]
        for moment in random.Random(seed).sample(moments, min(6, len(moments))):
            restarted = replace(playthrough, restarts=[moment]).calls()
            assert [foul for foul in only("foul", restarted) if any(abs(foul["t"] - t) < 6 for t in asked)] == []
            assert not mark(playthrough.truth, restarted).counts["false foul"]
        if questions >= 4:
            break
    assert questions >= 4


@pytest.mark.parametrize("seed", [3, 64])
def test_the_record_keeps_the_position_of_the_story_that_wins(seed):
    """In these games, two stories carry on from different tables at the same moment."""
    table = TABLES["barricade"](seed, Noise(0.1, 0.02, 0.005), fouls=0)
    referee, _ = table.play(46).replay()
    assert referee.state.table == table.state.table or referee.standing


def noisy_roulapik(seed):
    return TABLES["roulapik"](seed, Noise(0.1, 0.02, 0.005), fouls=0).play(46)


def test_a_haul_that_turned_up_after_a_restart_does_not_prove_whose_turn_it_is():
    assert only("foul", noisy_roulapik(200_858).calls()) == []


def test_turns_are_not_caught_up_to_suit_an_animal_that_is_seen_faintly():
    """Here it would be the fox, on the hedgehog's clearing, two turns before it gets there."""
    playthrough = noisy_roulapik(200_255)
    assert all(end["t"] > playthrough.truth[-1]["t"] - 3 for end in only("end", playthrough.calls()))
