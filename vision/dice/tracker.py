"""Follows the die from still to still, and notices its throws."""

from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.dice import changes
from vision.dice.finder import Proposal, propose
from vision.dice.judge import LEAST_CONFIDENCE, Die
from vision.dice.known import KnownFaces
from vision.dice.lean import is_cocked
from vision.dice.networks import Pose
from vision.dice.reader import confirm
from vision.dice.reading import DieReading
from vision.dice.resting import RestingDie, was_in_photo
from vision.protocol import Checkpoint, Image

NARROWEST, WIDEST = 0.6, 1.8  # a die, in width hints
SAME_SIZE = 1.3
MOST_DICE = 6
MOST_PROPOSALS = 24
SPARE_MEMORY = 12  # stills for which a vanished spare is remembered
SEARCH_EVERY = 8  # stills between searches of the whole picture, while the die is lost
BEYOND_DOUBT = 0.95  # the confidence with which another die takes over


class DieTracker:
    """Remembers how each die in view lies. The one that was thrown last is in play; any others are spares.

    `width_hint` is the pitch of the board's squares in pixels. What the setup `photo` shows already is never a throw:
    a printed flower can pass for a one.
    """

    def __init__(self, width_hint: float, photo: Image | None = None) -> None:
        self.width_hint, self._photo = width_hint, photo
        self._to_photo = np.eye(3)
        self._dice: list[RestingDie] = []  # the first is in play
        self._sketch: Image | None = None
        self._lost = 0  # stills in a row without the die in play
        self._throws = 0
        self._faces = KnownFaces()

    def read(self, image: Image, hidden: Image | None = None) -> DieReading | None:
        """The die in play, if it is in view. `hidden` is a mask of any size, non-zero where not to look."""
        first = self._sketch is None
        changed = self._compare(image, hidden)
        for resting in self._dice:
            resting.revisit(image, [place for place in resting.places if not _covers(hidden, image, place)])
        lost = not (self._dice and self._dice[0].sight)
        self._lost = self._lost + 1 if lost else 0
        thrown = False
        for die in self._search(image, hidden, changed, everywhere=first or self._lost % SEARCH_EVERY == 2):
            if any(resting.missed and resting.recognise(image, die) for resting in self._dice):
                continue
            if (not first or die.confidence < BEYOND_DOUBT) and self._is_printed(image, die):
                continue
            if not first and not thrown and self._is_throw(die, _covers(changed, image, die.pose)):
                self._put_in_play(RestingDie.of(image, die))
                thrown = True
            elif die.face or (first and not self._dice):
                self._dice.append(RestingDie.of(image, die))
        self._dice[1:] = [spare for spare in self._dice[1:MOST_DICE] if spare.missed <= SPARE_MEMORY]
        sight = self._dice[0].sight if self._dice else None
        sight = sight and self._faces.settle(image, sight)
        if sight and sight.face and is_cocked(image, sight.pose):
            sight = Die(sight.pose, None, min(sight.confidence, LEAST_CONFIDENCE))
        if thrown and sight and sight.face:
            self._faces.learn(image, self._dice[0].die)
        return sight.reading(thrown=thrown) if sight else None

    def shift(self, homography: NDArray[Any]) -> None:
        """The camera or the board was bumped: a die is not thrown if it stayed, nor if it moved like this."""
        self._to_photo = self._to_photo @ np.linalg.inv(homography)
        for resting in self._dice:
            resting.carry(np.asarray(homography, np.float64))

    def checkpoint(self) -> dict[str, NDArray[Any]]:
        return {
            "counts": np.array([self._lost, self._throws]),
            "to_photo": self._to_photo,
            "dice": np.array([resting.numbers() for resting in self._dice]),
            "crops": np.array([resting.crop for resting in self._dice], np.uint8),
            "faces": self._faces.crops,
            "sketch": np.zeros((0, 0), np.uint8) if self._sketch is None else self._sketch,
        }

    def restore(self, checkpoint: Checkpoint) -> None:
        self._lost, self._throws = checkpoint["counts"].tolist()
        self._to_photo, self._faces.crops = checkpoint["to_photo"], checkpoint.get("faces", self._faces.crops)
        self._dice = list(map(RestingDie.from_numbers, checkpoint["dice"].tolist(), checkpoint["crops"]))
        self._sketch = checkpoint["sketch"] if checkpoint["sketch"].size else None

    def _compare(self, image: Image, hidden: Image | None) -> Image:
        """A mask of what has changed. A change that is hidden now is kept for when it shows."""
        before, after = self._sketch, changes.sketch(image, self.width_hint)
        self._sketch = after
        if before is None or before.shape != after.shape:
            return np.ones_like(after)
        changed = changes.changed(before, after)
        if hidden is not None:
            unseen = cv2.resize((hidden != 0).astype(np.uint8), after.shape[::-1], interpolation=cv2.INTER_NEAREST) > 0
            changed[unseen], after[unseen] = 0, before[unseen]
        return changed

    def _search(self, image: Image, hidden: Image | None, changed: Image, *, everywhere: bool) -> list[Die]:
        """Dice other than those known to lie still, the surest first."""
        present = [resting.die for resting in self._dice if not resting.missed]
        narrowest, widest = NARROWEST * self.width_hint, WIDEST * self.width_hint
        if self._throws and (self._lost < SEARCH_EVERY or not everywhere):  # after that, it may be another die
            narrowest, widest = self._dice[0].die.pose.width / 1.4, self._dice[0].die.pose.width * 1.4
        proposals: list[Proposal] = []
        for left, top, right, bottom in changes.boxes(np.ones_like(changed) if everywhere else changed, image):
            for odds, pose in propose(image[top:bottom, left:right], narrowest, widest):
                proposals.append((odds, pose._replace(x=pose.x + left, y=pose.y + top)))

        def new(pose: Pose) -> bool:
            sized = NARROWEST / SAME_SIZE < pose.width / self.width_hint < WIDEST * SAME_SIZE
            return sized and not _covers(hidden, image, pose) and not any(die.overlaps(pose) for die in present)

        likeliest = sorted((proposal for proposal in proposals if new(proposal[1])), reverse=True)[:MOST_PROPOSALS]
        return [die for die in confirm(image, likeliest) if new(die.pose)]

    def _is_printed(self, image: Image, die: Die) -> bool:
        # Only a one or a blur is ever mistaken, and a real die may come down just where it lay in the photo.
        suspect = die.face in (None, 1)
        return suspect and self._photo is not None and was_in_photo(image, die.pose, self._photo, self._to_photo)

    def _is_throw(self, die: Die, changed: bool) -> bool:
        """Whether a newcomer is a die that went missing, or the first to be thrown, and not one more spare."""
        if not self._dice:
            return changed
        playing = self._dice[0]
        if playing.missed and _same_size(playing.die, die):
            return bool(die.face) or (changed and not playing.sight)
        expected = any(resting.missed for resting in self._dice) or not self._throws
        return expected and changed and die.confidence > BEYOND_DOUBT

    def _put_in_play(self, newcomer: RestingDie) -> None:
        origin = min((resting for resting in self._dice if resting.missed), key=newcomer.unlikeness, default=None)
        self._dice = [newcomer, *(resting for resting in self._dice if resting is not origin)]
        self._throws += 1


def _same_size(one: Die, other: Die) -> bool:
    return 1 / SAME_SIZE < one.pose.width / other.pose.width < SAME_SIZE


def _covers(mask: Image | None, image: Image, pose: Pose) -> bool:
    """Whether a mask of any size touches the middle of a die's face."""
    if mask is None:
        return False
    across, down, reach = mask.shape[1] / image.shape[1], mask.shape[0] / image.shape[0], pose.width * 0.35
    left, right = (max(0, int((pose.x + side) * across)) for side in (-reach, reach))
    top, bottom = (max(0, int((pose.y + side) * down)) for side in (-reach, reach))
    return bool(mask[top : bottom + 1, left : right + 1].any())
