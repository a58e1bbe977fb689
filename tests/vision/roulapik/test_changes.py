import cv2
import numpy as np

from vision.roulapik.changes import Changes

TOKEN_RADIUS = 10
BARE = np.full((150, 200, 3), (-0.5, 0.1, 0.2), np.float32)
WITH_ARM = cv2.ellipse(BARE.copy(), (25, 70), (30, 14), 0, 0, 360, (-1.0, 0.6, 0.3), -1)
NOTHING = np.zeros(BARE.shape[:2], np.uint8)


def test_what_reaches_in_from_the_edge_is_an_arm():
    assert Changes(BARE, TOKEN_RADIUS).cover(WITH_ARM, NOTHING, NOTHING)[70, 25]
