"""Finds and reads all the dice in one picture."""

import math
from collections.abc import Iterable

from vision.dice.finder import Proposal, propose
from vision.dice.judge import NARROWEST, Die, examine
from vision.dice.reading import DieReading
from vision.protocol import Image

FULL_DETAIL_PIXELS = 4_000_000  # in a larger picture, the narrowest die grows in proportion
MOST_PROPOSALS = 400


def read_dice(image: Image) -> list[DieReading]:
    """The dice from left to right.

    >>> [die.face for die in read_dice(cv2.imread("throw.jpg"))]  # doctest: +SKIP
    [4, None, 6]
    """
    rows, columns = image.shape[:2]
    narrowest = NARROWEST * max(1, math.sqrt(rows * columns / FULL_DETAIL_PIXELS))
    dice = confirm(image, propose(image, narrowest, min(rows, columns))[:MOST_PROPOSALS])
    return [die.reading() for die in sorted(dice, key=lambda die: die.pose)]


def confirm(image: Image, proposals: Iterable[Proposal]) -> list[Die]:
    """The proposals that are dice, each die once, the surest first."""
    examined = [die for _, pose in proposals if (die := examine(image, pose))]
    dice: list[Die] = []
    for die in sorted(examined, key=lambda die: -die.confidence):
        if not any(other.overlaps(die.pose) for other in dice):
            dice.append(die)
    return dice
