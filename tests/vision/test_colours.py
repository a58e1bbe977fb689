import numpy as np
import pytest

from vision.colours import name_colours, name_each

PAWNS = {"red": (45, 35, 190), "yellow": (50, 200, 235), "green": (80, 135, 35), "blue": (170, 85, 35)}


@pytest.mark.parametrize("lamp", [(1, 1, 1), (0.35, 0.5, 0.6), (1.1, 1, 0.85)], ids=["white", "dim-warm", "cool"])
def test_names_hold_under_any_lamp(lamp):
    seen, white = np.array(list(PAWNS.values())) * lamp, 240 * max(lamp)
    assert name_colours(seen, white) == name_each(seen, white) == list(PAWNS)


def test_only_name_colours_keeps_names_apart():
    reds = np.array([(40, 40, 205), (35, 70, 220)])
    assert name_each(reds, 240) == ["red", "red"]
    assert name_colours(reds, 240) == ["red", "orange"]
