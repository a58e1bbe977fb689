"""A kit joins one game's rules, referee and reader."""

from typing import Any, Protocol

from companion.referee.base import Referee
from companion.setups import Setup
from vision.protocol import Image, Reader


class Kit(Protocol):
    """A module with these functions. Each raises `SetupError` or `VisionError` for a setup that it cannot use."""

    def complete(self, setup: Setup) -> Setup:
        """Adds what the photo shows and the players did not say. The result is what the journal keeps."""

    def referee(self, setup: Setup) -> Referee[Any, Any]: ...

    def reader(self, setup: Setup, photo: Image) -> Reader[Any]: ...
