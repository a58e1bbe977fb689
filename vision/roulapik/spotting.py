"""The small network that spots tokens, the ball and hands. `python -m vision.training tokens` makes it."""

from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np

from vision.circles import Array
from vision.inference import chance_of, load_network
from vision.protocol import Image

WEIGHTS = Path(__file__).with_name("tokens.onnx")
RADIUS = 10  # pixels; it knows tokens from about two thirds to one and a half times this
CELL = 4  # it answers once for each square of this many pixels
BLOCK = 2 * CELL  # its last layer holds the answers of four cells
CONTEXT = 20  # pixels that it needs round a place to judge it
MOST_PIXELS = 60_000  # at a time, which keeps its memory small
GAINS, OFFSETS = (1.5, 3, 3), (1, 0, 0)  # for the tones of its input

# Its answers for a cell: four log odds, where the middle is and how large the thing, and what the picture looks like.
TOKEN, FACE_UP, BALL, HAND, RIGHT, DOWN, SIZE = range(7)
LOOK, ANSWERS = slice(7, 15), 15
LEAST_CHANCE = 0.12
MOST_SPOTS = 80

Box = tuple[int, int, int, int]  # left, top, width, height


class Spot(NamedTuple):
    at: complex
    radius: float
    chance: float
    face_up: float  # a chance too
    look: Array


class Spotted(NamedTuple):
    tokens: list[Spot]  # the likeliest first
    balls: list[Spot]
    hands: Image  # a mask of half the picture's size


def network_input(tones: Array, photo: Array) -> Array:
    """From pictures × rows × columns × tones, as they are and as they were in the setup photo."""
    planes = np.empty((len(tones), 6, *tones.shape[1:3]), np.float32)
    planes[:, :3], planes[:, 3:] = tones.transpose(0, 3, 1, 2), (tones - photo).transpose(0, 3, 1, 2)
    planes *= np.array(2 * GAINS, np.float32)[:, None, None]
    planes[:, :3] += np.array(OFFSETS, np.float32)[:, None, None]
    return planes


class Spotter:
    """It is also shown the tones of the setup `photo`, by which it tells a white token from a check of the cloth."""

    def __init__(self, photo: Array) -> None:
        self.photo = photo.astype(np.float16)
        self._net = load_network(WEIGHTS)

    def spot(self, tones: Array, zone: Image, radius: float) -> Spotted:
        """What lies within `zone`, a mask of half size, if tokens have about this radius."""
        tokens: list[Spot] = []
        balls: list[Spot] = []
        hands = np.zeros_like(zone)
        for left, top, width, height in _boxes(zone, radius):
            box = np.s_[2 * top : 2 * (top + height), 2 * left : 2 * (left + width)]
            part = tones[box]
            size = [BLOCK * max(1, round(side * RADIUS / radius / BLOCK)) for side in part.shape[1::-1]]
            answers = self._run(*(_resized(each, size, radius) for each in (part, self.photo[box].astype(np.float32))))
            corner = 2 * complex(left, top) - (0.5 + 0.5j)
            cell = CELL * complex(part.shape[1] / size[0], part.shape[0] / size[1])
            tokens += _spots(answers, TOKEN, corner, cell)
            balls += _spots(answers, BALL, corner, cell)
            hands[top : top + height, left : left + width] |= cv2.resize(answers[HAND], (width, height)) > 0
        return Spotted(_distinct(tokens, zone), _distinct(balls, zone), hands & zone)

    def _run(self, tones: Array, photo: Array) -> Array:
        """Answers × rows × columns. A wide picture goes in strips."""
        rows, columns = tones.shape[:2]
        step, overlap, strips = max(12, MOST_PIXELS // rows // BLOCK) * BLOCK, 3 * BLOCK, []
        for start in range(0, columns, step):
            left = max(0, start - overlap)
            strip = np.s_[None, :, left : start + step + overlap]
            self._net.setInput(network_input(tones[strip], photo[strip]))
            blocks = self._net.forward()[0, :, :, (start - left) // BLOCK :][:, :, : step // BLOCK]
            strips.append(blocks.copy())
        cells = np.concatenate(strips, axis=2).reshape(ANSWERS, 2, 2, rows // BLOCK, -1)
        return cells.transpose(0, 3, 1, 4, 2).reshape(ANSWERS, rows // CELL, -1)


def _resized(tones: Array, size: list[int], radius: float) -> Array:
    return cv2.resize(cv2.blur(tones, (3, 3)) if radius > 1.7 * RADIUS else tones, size)


def _boxes(zone: Image, radius: float) -> list[Box]:
    grown = cv2.dilate(zone, np.ones((round(CONTEXT * radius / RADIUS) | 1,) * 2, np.uint8))
    for _ in range(2):  # the second time joins boxes that overlap
        outlines = cv2.findContours(grown, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]
        boxes = [(x, y, width, height) for x, y, width, height in map(cv2.boundingRect, outlines)]
        for x, y, width, height in boxes:
            grown[y : y + height, x : x + width] = 1
    return boxes


def _spots(answers: Array, kind: int, corner: complex, cell: complex) -> list[Spot]:
    """Each cell near a thing's middle points at it. Those that point at one place are averaged."""
    rows, columns = np.nonzero(chance_of(answers[kind]) > LEAST_CHANCE)
    said = answers[:, rows, columns]
    places = corner + cell.real * (columns + 0.5 + said[RIGHT]) + 1j * cell.imag * (rows + 0.5 + said[DOWN])
    chances, near = chance_of(said[kind]), cell.real * RADIUS / CELL * (0.55 if kind == TOKEN else 1.2)
    spots: list[Spot] = []
    while chances.any() and len(spots) < MOST_SPOTS:
        best = chances.argmax()
        weights = chances * (np.abs(places - places[best]) < near)
        mean = said @ weights / weights.sum()
        radius = cell.real * RADIUS / CELL * float(np.exp(mean[SIZE] / 3))
        at, face_up = complex(places @ weights / weights.sum()), float(chance_of(mean[FACE_UP]))
        spots.append(Spot(at, radius, float(chances[best]), face_up, mean[LOOK]))
        chances[weights > 0] = 0
    return spots


def _distinct(spots: list[Spot], zone: Image) -> list[Spot]:
    kept: list[Spot] = []
    for spot in sorted(spots, key=lambda each: -each.chance):
        row, column = round(spot.at.imag / 2), round(spot.at.real / 2)
        inside = 0 <= row < zone.shape[0] and 0 <= column < zone.shape[1] and zone[row, column]
        if inside and all(abs(spot.at - other.at) > 0.7 * other.radius for other in kept):
            kept.append(spot)
    return kept
