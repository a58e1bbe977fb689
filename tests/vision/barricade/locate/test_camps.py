import pytest

from companion.demo.tables import barricade_table
from companion.games.barricade.layout import CLASSIC
from vision.barricade.locate import locate, match_camps, survey_camps, survey_squares
from vision.protocol import VisionError

CAMPS = ("green", "black", "yellow", "red")


def scene(pawns, **wishes):
    table = barricade_table(seed=1, size=(1025, 770), camps=CAMPS, **wishes)
    table.arrange(pawns)
    return table.picture(), table.pixels()


@pytest.mark.parametrize("lighting", ["daylight", "dim"])
def test_matches_players_to_camps(lighting):
    photo, centres = scene({"red": ["home"] * 3, "black": ["home"] * 3}, lighting=lighting)
    assert match_camps(photo, centres, CLASSIC.entries, ["red", "Black"]) == (None, "Black", None, "red")


def test_a_colour_with_an_unknown_name_is_placed_only_by_elimination():
    photo, centres = scene({colour: ["home"] * 5 for colour in CAMPS})
    players = ["red", "lemon", "green", "black"]
    assert match_camps(photo, centres, CLASSIC.entries, players) == ("green", "black", "lemon", "red")
    with pytest.raises(VisionError, match="lemon"):
        match_camps(photo, centres, CLASSIC.entries, players[:2])


def test_surveys_a_game_under_way():
    photo, centres = scene({"red": ["home", "home", "c5"], "green": ["home"] * 3}, lighting="daylight")
    camps = survey_camps(photo, centres, CLASSIC.entries)
    assert [(camp.colour, camp.pawns) for camp in camps] == [("green", 3), (None, 0), (None, 0), ("red", 2)]
    expected = dict.fromkeys(CLASSIC.barricades, "barricade") | {"c5": "red"}
    assert survey_squares(photo, centres, CLASSIC.goal, ["red", "green"]) == expected


def test_sensor_noise_puts_no_barricade_on_a_white_square():
    table = barricade_table(seed=4, size=(1280, 960), camps=("red", "green", "yellow", "blue"), lighting="daylight")
    table.arrange({"red": ["home"] * 5, "blue": ["home"] * 5})
    for _ in range(8):
        photo = table.picture()
        centres = locate(photo, CLASSIC.squares, CLASSIC.links)
        assert survey_squares(photo, centres, CLASSIC.goal, ["red", "blue"]).keys() == set(CLASSIC.barricades)
