"""What is known about the die."""

from dataclasses import dataclass

LEFT_ALONE_CUE = "die-left-alone"


@dataclass(frozen=True)
class DieReading:
    at: tuple[float, float]
    width: float
    face: int | None  # None when it is cocked, half hidden or doubtful
    confidence: float
    thrown: bool = False  # it has come to rest somewhere, or somehow, else since it was last seen
