"""Flat drawings of dice, which share nothing with the renders that the networks learned from."""

import cv2
import numpy as np

PIPS = {
    1: [(0, 0)],
    2: [(-1, -1), (1, 1)],
    3: [(-1, -1), (0, 0), (1, 1)],
    4: [(-1, -1), (-1, 1), (1, -1), (1, 1)],
    5: [(-1, -1), (-1, 1), (0, 0), (1, -1), (1, 1)],
    6: [(x, y) for x in (-1, 1) for y in (-1, 0, 1)],
}
IVORY, BLACK, SKIN = (215, 228, 235), (25, 25, 25), (130, 160, 215)


def table(size=(480, 360), colour=(70, 110, 150)):
    grain = cv2.resize(np.random.default_rng(0).normal(0, 5, (size[1] // 4, 5)), size)
    return np.clip(grain[..., None] + colour, 0, 255).astype(np.uint8)


def with_die(image, face, at, *, turn=20, width=40, body=IVORY, ink=BLACK):
    image, angle = image.copy(), np.radians(turn)
    axes = width * np.array([[np.cos(angle), np.sin(angle)], [-np.sin(angle), np.cos(angle)]])
    corners = at + np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) * 0.4 @ axes
    for offset, colour in ((0.1 * width, (40, 45, 50)), (0, body)):
        outline = [np.rint((corners + offset) * 8).astype(np.int32)]
        cv2.fillPoly(image, outline, colour, cv2.LINE_AA, 3)
        cv2.polylines(image, outline, True, colour, round(0.2 * width), cv2.LINE_AA, 3)
    for pip in at + np.array(PIPS[face]) * 0.26 @ axes:
        cv2.circle(image, np.rint(pip * 8).astype(int).tolist(), round(0.7 * width), ink, -1, cv2.LINE_AA, 3)
    return image


def with_finger(image, tip, width=44):
    """It reaches in from the right."""
    return cv2.line(image.copy(), tip, (image.shape[1], tip[1]), SKIN, width, cv2.LINE_AA)
