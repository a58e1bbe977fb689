"""What vision tells the referee about one frame."""

from dataclasses import dataclass
from typing import Generic, TypeVar

Reading = TypeVar("Reading", covariant=True)


@dataclass(frozen=True)
class Sighting(Generic[Reading]):
    time: float
    busy: bool = False  # something is moving over the game
    reading: Reading | None = None  # only when the table has just been read
    rolled: bool = False  # with a reading: since the one before, something has crossed the game with no hand on it
