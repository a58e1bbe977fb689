import random

import pytest

from companion.games.barricade.rules.engine import FACES
from companion.games.barricade.rules.layout import CLASSIC
from tests.companion.games.barricade.referee.scripted import ScriptedTable
from vision.barricade.reading import Seen

STUCK = {"pawns": {"red": ["a13"], "blue": ["c5", "home"]}, "barricades": ["a12", "c13", "b1", "d1"]}


def test_a_legal_move_is_called_at_once_and_teaches_vision():
    table = ScriptedTable().throw(3).move("red>e1", wait=0)
    assert table.said() == ["red 3 home>e1"]
    assert table.referee.confirmed
    assert table.referee.signals() == {"ready": 0, "accepted": 0}


@pytest.mark.parametrize(
    ("piece", "hidden", "taught"),
    [
        pytest.param("red", set(), [True, True], id="a pawn that has just moved"),
        pytest.param("blue", set(), [False, True], id="a pawn that may be moving"),
        pytest.param("barricade", set(), [True, True], id="one barricade too many"),
        pytest.param("barricade", {"i13"}, [False, True], id="a barricade while another is hidden"),
    ],
)
def test_a_square_that_stays_faintly_misread_does_not_keep_vision_from_learning(piece, hidden, taught):
    table = ScriptedTable()
    table.misread, table.hidden = {"k11": Seen(piece, 0.5)}, hidden
    confirmed = []
    for move in ("red>c1", "blue>o1"):
        table.throw(1).move(move, wait=0)
        confirmed.append(table.referee.confirmed or any(table.wait(0.1).referee.confirmed for _ in range(10)))
    assert table.said() == ["red 1 home>c1", "blue 1 home>o1"]
    assert confirmed == taught


def test_a_pawn_on_its_way_for_the_earlier_of_two_throws_is_no_foul():
    table = ScriptedTable().throw(5).throw(1).move("red>f1", wait=1.5).move("f1>g1")
    assert table.said() == ["red 5 home>g1"]


@pytest.mark.parametrize("put_back", [False, True])
def test_a_win_with_the_die_out_of_view_leaves_the_family_time_to_object(put_back):
    table = ScriptedTable({"red": ["i13"]}, barricades=[])
    table.die_in_view = False
    table.look().move("i13>i14", wait=4)
    assert table.said() == []
    table.move(*["i14>i13"] * put_back, wait=6)
    assert table.said() == ([] if put_back else ["red 1 i13>i14 ?", "end"])


def test_whoever_moves_first_after_a_throw_off_is_not_out_of_turn():
    table = ScriptedTable(throw_off=True).throw(5).throw(2).throw(3).move("blue>q1", wait=3)
    assert table.said()[-2:] == ["position first-player", "blue 3 home>q1"]


def test_the_first_move_is_not_held_to_the_die_once_the_throw_off_was_lost():
    table = ScriptedTable(throw_off=True).throw(5).throw(2).throw(6).move("blue>o1", wait=3).throw(2)
    assert table.said()[-2:] == ["position first-player", "blue 1 home>o1 ?"]


def test_a_die_that_vanished_before_the_move_may_have_been_thrown_again():
    table = ScriptedTable().throw(4)
    table.die_in_view = False
    assert table.look().move("red>d1", wait=3).said() == ["red 2 home>d1 ?"]


def test_a_die_picked_up_after_the_move_excuses_nothing():
    table = ScriptedTable().throw(4).move("red>d1", wait=0.5)
    table.die_in_view = False
    assert table.look(wait=3).said() == ["reminder wrong-distance"]


def test_a_pawn_far_from_its_camp_came_from_the_square_that_still_seems_to_hold_it():
    table = ScriptedTable({"red": ["a11"]})
    table.misread = {"a11": Seen("red", 0.95)}
    assert table.throw(2).move("a11>c11", wait=3).said() == ["red 2 a11>c11"]


def test_a_shadow_within_a_throw_of_a_pawn_does_not_lead_it_away():
    table = ScriptedTable({"red": ["a11"]})
    table.misread = {"c11": Seen("red", 0.45)}
    assert table.throw(2).wait(3).said() == []


def test_a_pawn_from_nowhere_is_a_question_and_no_foul():
    assert ScriptedTable().throw(2).move("blue>f11", wait=6).said() == ["unsure"]


def test_the_same_number_twice_is_two_throws():
    assert ScriptedTable().throw(1).move("red>c1").throw(1).move("blue>o1").said() == [
        "red 1 home>c1",
        "blue 1 home>o1",
    ]


def test_a_pawn_set_down_while_counting_is_a_move_under_way():
    table = ScriptedTable().throw(4).move("red>c1").move("c1>d1", wait=3, hand=True).move("d1>f1")
    assert table.said() == ["red 4 home>f1"]


def test_a_short_count_is_a_reminder_and_a_foul_only_at_the_next_throw():
    table = ScriptedTable().throw(4).move("red>d1", wait=2)
    assert table.said() == ["reminder wrong-distance"]
    assert table.throw(2).wait(5).said() == ["foul wrong-distance"]
    assert table.move("d1>f1").move("blue>n1").said() == ["red 4 home>f1", "blue 2 home>n1"]


def test_a_foul_is_called_once_and_the_throw_stands_after_it():
    table = ScriptedTable().throw(2).move("red>f1", wait=2).look(wait=5)
    assert "foul" in table.referee.signals()
    assert table.move("f1>").move("red>d1").said() == ["foul wrong-distance", "cleared", "red 2 home>d1"]


def test_a_barricade_may_be_held_while_thinking():
    table = ScriptedTable().throw(5).move("e3>", "red>e3", wait=10)
    assert table.referee.status()["waiting"] == "barricade"
    assert table.move("barricade>b1", wait=2).move("b1>g5").said() == [
        "foul barricade-on-bottom-row",
        "red 5 home>e3 #g5",
    ]


def test_the_next_player_may_throw_before_the_barricade_is_down():
    table = ScriptedTable().throw(5).move("e3>", "red>e3").throw(5).move("barricade>g5").move("m3>a2", "blue>m3")
    assert table.said() == ["reminder barricade-not-placed", "red 5 home>e3 #g5", "blue 5 home>m3 #a2"]


def test_a_captured_pawn_may_leave_first_or_last():
    table = ScriptedTable({"blue": ["g1"]}).throw(3).move("red>e1").throw(2).move("e1>", wait=3).move("g1>e1")
    assert table.said() == ["red 3 home>e1", "blue 2 g1>e1"]
    assert table.calls[-1].facts["captured"] == "red"
    table.throw(3).move("e1>f1", "red>e1", wait=2).move("f1>")
    assert table.said() == ["reminder captured-left-on-board", "red 3 home>e1"]


def test_the_last_turn_stays_open_until_the_next_throw():
    table = ScriptedTable().throw(2).move("red>b1").move("b1>d1").move("d1>").move("red>b1")
    assert table.said() == ["red 2 home>b1", "undo", "red 2 home>d1", "undo", "red 2 home>b1"]
    assert table.throw(1).move("b1>a1", wait=2).said() == ["foul out-of-turn"]


def test_a_pawn_that_slides_on_past_its_square_loses_its_turn_call():
    table = ScriptedTable().throw(2).move("red>d1").move("d1>e1", wait=2)
    assert table.said() == ["red 2 home>d1", "undo", "foul wrong-distance"]


def test_a_quick_reply_is_not_lost():
    table = ScriptedTable().throw(2).put("red>d1").throw(3).move("blue>q1")
    assert table.said() == ["red 2 home>d1", "blue 3 home>q1"]


def test_a_throw_and_its_move_may_be_seen_together():
    assert ScriptedTable().put("red>d1").throw(2).said() == ["red 2 home>d1"]


@pytest.mark.parametrize(("move", "call"), [("red>d1", "red 2 home>d1"), ("red>e1", "red 3 home>e1")])
def test_a_die_that_moves_twice_counts_for_either_face(move, call):
    table = ScriptedTable().throw(2).throw(3).move(move)
    assert table.said() == [call]
    assert table.calls[-1].facts["throws"] == [2, 3]


def test_a_die_that_cannot_be_read_or_seen_lets_a_legal_move_through():
    table = ScriptedTable().throw(None).move("red>e1")
    table.die_in_view = False
    assert table.look().move("blue>n1").said() == ["red 3 home>e1 ?", "blue 2 home>n1 ?"]


def test_moving_before_throwing():
    assert ScriptedTable().move("red>e1", wait=2).said() == ["foul moved-before-throwing"]


def test_a_die_that_came_down_just_as_it_lay_is_given_the_benefit_of_the_doubt():
    table = ScriptedTable().throw(1).move("red>c1").move("blue>o1", wait=2).throw(2).move("c1>e1")
    assert table.said() == ["red 1 home>c1", "reminder moved-before-throwing", "blue 1 home>o1 ?", "red 2 c1>e1"]


def test_a_move_by_the_last_players_throw_is_a_foul_if_nobody_has_touched_the_die():
    table = ScriptedTable().throw(1).move("red>c1", die_left_alone=True).move("blue>o1", wait=2, die_left_alone=True)
    assert table.said() == ["red 1 home>c1", "foul moved-before-throwing"]
    assert table.move("o1>").throw(2).move("blue>n1").said() == ["cleared", "blue 2 home>n1"]


def test_a_throw_that_is_first_seen_with_a_move_may_be_the_next_players():
    table = ScriptedTable().put("red>c1").throw(1).move("blue>o1", wait=2, die_left_alone=True)
    assert "foul moved-before-throwing" not in table.said()


def test_a_forced_pass_is_called_at_the_throw():
    assert ScriptedTable(**STUCK).throw(6).throw(1).move("c5>d5").said() == ["red 6 pass", "blue 1 c5>d5"]


def test_a_pass_is_taken_back_if_the_die_was_only_handed_over():
    assert ScriptedTable(**STUCK).throw(6).throw(1).move("a13>b13").said() == ["red 6 pass", "undo", "red 1 a13>b13"]


def test_passing_with_a_move_is_a_foul_only_once_the_next_colour_moves():
    table = ScriptedTable().throw(2).throw(3).wait(20)
    assert table.said() == []
    assert table.move("blue>q1", wait=2).said() == ["foul passed-with-move"]


def test_players_who_carry_on_are_followed_with_the_foul_on_record():
    table = ScriptedTable().throw(2).move("red>f1", wait=2).throw(3).move("blue>q1").throw(1).move("f1>g1")
    assert table.said() == ["foul wrong-distance", "red 2 home>f1 !", "blue 3 home>q1", "red 1 f1>g1"]


def test_two_pawns_on_one_square_become_a_foul_when_play_goes_on():
    table = ScriptedTable({"red": ["c5", "e5"]}).throw(2).move("c5>e5").throw(1).move("blue>o1")
    assert table.said() == ["reminder onto-own-pawn", "foul onto-own-pawn", "red 2 c5>e5 !", "blue 1 home>o1"]


def test_missed_turns_are_caught_up():
    table = ScriptedTable().move("red>e1", "blue>n1").throw(1).move("e1>e2")
    assert table.said() == ["red 3 home>e1 ?", "blue 2 home>n1 ?", "red 1 e1>e2"]


def test_a_table_that_nothing_explains_is_a_question_and_then_taken_as_it_stands():
    table = ScriptedTable().move("red>a13", "blue>q13", wait=6)
    assert table.said() == ["unsure"]
    assert table.throw(2).move("q13>o13").said() == ["position carried-on", "blue 2 q13>o13"]


def test_doubt_is_never_a_foul():
    table = ScriptedTable({"red": ["c5"]})
    table.misread = {"c5": Seen(None, 0.6), "h5": Seen("red", 0.6)}
    assert table.throw(2).wait(10).said() == ["unsure"]


def test_a_doubtful_square_does_not_stop_the_game_or_hide_later_fouls():
    table = ScriptedTable()
    table.misread = {"k5": Seen("blue", 0.6)}
    table.throw(2).move("red>d1").throw(1).move("blue>q1", wait=2)
    assert table.said() == ["red 2 home>d1", "foul wrong-distance"]


def test_a_pawn_from_a_hidden_square_is_not_accused_of_coming_from_home():
    table = ScriptedTable({"red": ["c5"]}).throw(2)
    table.hidden = {"c5", "c4"}
    assert table.move("c5>e5").said() == ["red 2 c5>e5"]


def test_a_foul_is_not_cleared_by_a_hand_that_covers_it():
    table = ScriptedTable().throw(2).move("red>f1", wait=2)
    table.hidden = {"f1"}
    table.look(wait=5).hidden = set()
    assert table.look(wait=2).said() == ["foul wrong-distance"]


def test_packing_away_pauses_in_silence():
    table = ScriptedTable().move("a3>", "e3>a1").move("i3>", "m3>", "q3>").throw(4).move("i9>b1", wait=30)
    assert table.said() == ["paused packed-away"]
    table.pieces = dict(table.rules.start().table)
    assert table.look().said() == ["resumed"]


def test_a_board_that_was_knocked_over_and_set_up_differently_is_followed_again():
    table = ScriptedTable().move("a3>", "e3>", "i3>", "m3>", wait=9)
    table.move("barricade>a2", "barricade>e2", "barricade>i2", "barricade>m2", wait=9).throw(3).wait(6)
    assert table.said() == ["paused packed-away", "resumed", "unsure"]
    assert table.throw(1).move("red>c1").said() == ["position carried-on", "red 1 home>c1"]


def test_the_win_ends_the_game_once():
    table = ScriptedTable({"red": ["h13"]}, []).throw(2).move("h13>i14").move("i14>", wait=20)
    assert table.said() == ["red 2 h13>i14", "end"]
    assert table.referee.signals() == {"won": 0}


def test_the_throw_off_chooses_who_begins():
    table = ScriptedTable(throw_off=True).throw(4).throw(4).throw(1).throw(6).throw(1).move("blue>o1")
    assert table.said() == ["throw-off"] * 4 + ["position first-player", "blue 1 home>o1"]


def test_whoever_moves_during_the_throw_off_begins():
    table = ScriptedTable(throw_off=True).throw(2).move("blue>n1", wait=3)
    assert table.said() == ["throw-off", "position first-player", "blue 2 home>n1"]


def test_a_restart_keeps_the_throw_and_the_standing_foul():
    table = ScriptedTable().throw(2).move("red>f1", wait=2)
    assert table.restart().look(wait=6).move("f1>d1").said() == ["foul wrong-distance", "red 2 home>d1"]


def test_a_table_that_changed_while_the_power_was_off_is_a_question():
    assert ScriptedTable().throw(2).restart().move("red>f1", wait=6).said() == ["unsure"]


@pytest.mark.parametrize("seed", range(6))
def test_whatever_happens_the_calls_alone_rebuild_the_game_and_tidy_play_resumes(seed):
    chance, squares = random.Random(seed), [square for square in CLASSIC.squares if square != CLASSIC.goal]
    table = ScriptedTable(players=("red", "green", "blue"))
    for _ in range(150):
        state = table.referee.state
        origin = chance.choice([*table.pieces, *table.rules.players])
        table.hidden = set(chance.sample(squares, chance.choice((0, 0, 0, 20))))
        match chance.randrange(6):
            case 0 | 1:
                table.throw(chance.choice([*FACES, None]))
            case 2 | 3 if moves := table.rules.moves(state, table.face or 1):
                origin, target = chance.choice(moves)
                table.pieces = dict(state.table)
                table.move(f"{origin.replace('home', state.player)}>{target}", wait=chance.choice((0, 2)))
            case 4:
                table.move(f"{origin}>{chance.choice([*squares[:40], ''])}", wait=chance.choice((0, 2, 6)))
            case _:
                table.pieces = dict(chance.choice(table.referee.states[-2:]).table)
                table.look()
    live = table.referee
    rebuilt = table.restart().referee
    assert (rebuilt.states, rebuilt.throws, rebuilt.standing) == (live.states, live.throws, live.standing)
    table.referee, table.hidden, table.pieces = live, set(), dict(live.state.table)
    assert table.look().referee.standing is None
    assert live.pause is None


def test_a_faint_barricade_is_not_trusted_while_the_real_one_may_be_in_a_hand():
    table = ScriptedTable({"red": ["a2"]}).throw(1)
    table.misread = {"h5": Seen("barricade", 0.6)}
    assert table.move("a2>a3", wait=3).said() == []
    assert table.move("barricade>c3", wait=1).said() == ["red 1 a2>a3 #c3"]


def test_a_barricade_called_on_the_wrong_square_is_put_right_when_the_real_one_is_set_down():
    table = ScriptedTable({"red": ["a2"]}).throw(1)
    table.misread = {"h5": Seen("barricade", 0.85)}
    assert table.move("a2>a3").said() == ["red 1 a2>a3 #h5"]
    table.misread = {"h5": Seen("blue", 0.6)}
    assert table.move("barricade>c3", wait=1).said() == ["undo", "red 1 a2>a3 #c3"]


def test_a_pawn_is_seen_to_arrive_where_its_shadow_was_taken_for_it():
    table = ScriptedTable({"red": ["c1"], "blue": ["o1"]})
    table.misread = {"e1": Seen("red", 0.55)}
    table.throw(1).move("c1>d1", wait=1).throw(1).move("o1>n1", wait=1).throw(1).said()
    table.misread = {}
    assert table.move("d1>e1", wait=1).said() == ["red 1 d1>e1"]


@pytest.mark.parametrize(("face", "said"), [(3, ["reminder onto-own-pawn"]), (2, [])])
def test_a_pawn_from_the_camp_that_is_squeezed_onto_its_fellows_square(face, said):
    table = ScriptedTable({"red": ["e1"]}).throw(face)
    table.shared = frozenset({"e1"})
    assert table.look(wait=3).said() == said
