"""Photos of fouls, within a disk budget: the oldest go first."""

from contextlib import suppress
from pathlib import Path

import cv2

from companion.files import encode_jpeg
from vision.protocol import Image

WIDTH = 1000
MOMENTS = ("before", "after")


class Photos:
    def __init__(self, folder: Path, budget: int) -> None:
        self._folder = folder
        self._budget = budget
        self._sizes: dict[Path, int] = {}  # names sort by game and call, so a clock that jumps does no harm
        with suppress(OSError):
            self._sizes = {path: path.stat().st_size for path in sorted(folder.glob("*.jpg"))}
            self._trim()

    def add(self, game: int, call: int, moment: str, image: Image) -> None:
        scale = min(1.0, WIDTH / image.shape[1])
        data = encode_jpeg(cv2.resize(image, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA), 80)
        path = self._path(game, call, moment)
        self._sizes[path] = len(data)
        self._trim()
        if path in self._sizes:
            self._folder.mkdir(exist_ok=True)
            path.write_bytes(data)

    def has(self, game: int, call: int) -> bool:
        return self._path(game, call, MOMENTS[-1]) in self._sizes

    def get(self, game: int, call: int, moment: str) -> bytes | None:
        if moment in MOMENTS:
            with suppress(OSError):
                return self._path(game, call, moment).read_bytes()
        return None

    def delete(self, game: int | None) -> None:
        for path in list(self._sizes):
            if game is None or path.name.startswith(f"{game:08}-"):
                self._remove(path)

    def _path(self, game: int, call: int, moment: str) -> Path:
        return self._folder / f"{game:08}-{call:06}-{moment}.jpg"

    def _trim(self) -> None:
        excess = sum(self._sizes.values()) - self._budget
        while excess > 0:
            excess -= self._remove(next(iter(self._sizes)))

    def _remove(self, path: Path) -> int:
        path.unlink(missing_ok=True)
        return self._sizes.pop(path)
