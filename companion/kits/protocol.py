"""A kit joins one game's rules, referee and reader."""

from typing import Any, Protocol

from companion.referee.base import Referee
from companion.setups import Setup
from vision.protocol import Image, Reader


class Kit(Protocol):
    """A module with these two functions. Both raise `SetupError` for a setup that they cannot use."""

    def referee(self, setup: Setup) -> Referee[Any, Any]: ...

    def reader(self, setup: Setup, photo: Image) -> Reader[Any]: ...
