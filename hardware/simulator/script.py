"""A script is a generator of steps. What it does between two steps takes no time."""

from collections.abc import Callable, Iterator
from typing import NamedTuple


class Step(NamedTuple):
    seconds: float
    show: Callable[[float], None] | None = None  # called with the share of the step that has passed, at last with 1


Script = Iterator[Step]


def wait(seconds: float) -> Script:
    yield Step(seconds)
