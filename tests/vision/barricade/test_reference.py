import numpy as np

from vision.barricade.reference import Reference
from vision.barricade.squares import EMPTY


def test_a_square_that_was_accepted_as_empty_in_a_shadow_is_an_example_of_nothing():
    photo, centres, visible = np.full((80, 160, 3), 200, np.uint8), np.arange(30, 140, 20) + 40j, np.ones(6, bool)
    reference = Reference(photo, centres, np.full(6, EMPTY), centres, visible)
    shaded = photo.copy()
    shaded[:, 20:62] = 100
    reference.learn(shaded, np.array([0, *[EMPTY] * 5]), centres, visible)
    piece, beside, far = ([int(np.median(each)) for each in reference.empty(centres[[at]])] for at in (0, 1, 4))
    assert (piece, beside, far) == ([200], [200, 100], [200])
