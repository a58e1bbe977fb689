"""What a game's reader offers to the watcher and the application."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, Protocol

from numpy.typing import NDArray

from companion.errors import BAD_INPUT, CompanionError
from vision.sighting import Reading

Image = NDArray[Any]  # height × width × 3, 8-bit BGR, unless a name says grey or mask
Point = tuple[float, float]
Taught = Mapping[str, Sequence[Image]]  # small pictures of the pieces of one set, by name
Checkpoint = Mapping[str, NDArray[Any]]


class VisionError(CompanionError):
    """A picture that cannot be used; the message says why in one line."""

    code = BAD_INPUT


class Reader(Protocol[Reading]):
    """Reads still pictures of one table.

    It has no clock and no chance in it: the same checkpoint and pictures give the same readings.
    """

    @property
    def area(self) -> Sequence[Point]:
        """The outline within which motion means that a player is busy with the game."""

    @property
    def trouble(self) -> str | None:
        """Why the latest picture could not be read, as a code of `vision.quality`."""

    def read(self, image: Image, moving: Image | None = None) -> Reading:
        """`moving` is a small mask, non-zero where the picture has not settled and must not be trusted."""

    def accept(self, pieces: Sequence[tuple[str, str]]) -> None:
        """Learns that the latest picture showed these (name, site) pairs."""

    def examples(self) -> Taught:
        """What it has learned of the pieces in this game, to keep with the set."""

    def checkpoint(self) -> Checkpoint:
        """All that has been learned, in at most 2 MB. It is taken at every turn, so it must be quick."""

    def restore(self, checkpoint: Checkpoint) -> None: ...

    def draw(self, image: Image) -> Image:
        """A copy of `image` with the latest reading drawn on it."""

    def stages(self) -> dict[str, Image]:
        """A picture of each step of the latest reading, in order."""


class MotionDetector(Protocol):
    """Notices between readings what no still picture shows. Pictures are thumbnails."""

    needs_haste: bool  # motion away from the game must be looked at as often as motion over it

    def follow(self, picture: Image, time: float, motion: Image | None, over_game: Callable[[Image], bool]) -> None:
        """`motion` is a mask, or None if nothing moves. `over_game` tests any such mask."""

    def collect(self, picture: Image) -> frozenset[str]:
        """Called when `picture` is read: the names of what has been noticed since the reading before."""
