"""A video file as a camera."""

import math
from pathlib import Path

import cv2

from hardware.cameras.protocol import CameraError, Frame

USUAL_RATE = 25.0
MAX_PIXELS = 4096 * 3072
MISSING_SECONDS = 1.0  # containers often promise a few frames more than they hold
TEXT_CODECS = (b"ansi", b"bint")  # FFmpeg draws a text file as if it were a film


class VideoCamera:
    """Gives every frame in order, timed by the file."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.duration: float | None = None  # seconds, if the file says
        self._capture = cv2.VideoCapture()
        self._interval = 1 / USUAL_RATE
        self._frames = 0
        self._time = 0.0

    def __str__(self) -> str:
        return str(self.path)

    def open(self) -> None:
        try:
            with self.path.open("rb") as file:
                if not file.read(1):
                    raise CameraError(f"{self.path} is empty")
        except OSError as error:
            raise CameraError(f"cannot read {self.path}: {error.strerror}") from error
        # An absolute path cannot be taken for a URL or a pattern. One decoding thread costs the least CPU in all.
        threads = [cv2.CAP_PROP_N_THREADS, 1] if hasattr(cv2, "CAP_PROP_N_THREADS") else []
        capture = self._capture = cv2.VideoCapture(str(self.path.absolute()), cv2.CAP_FFMPEG, threads)
        codec = (int(capture.get(cv2.CAP_PROP_FOURCC)) & 0xFFFFFFFF).to_bytes(4, "little")
        if not capture.isOpened() or codec in TEXT_CODECS:
            raise CameraError(f"{self.path} is not a video, or it is cut short")
        if capture.get(cv2.CAP_PROP_FRAME_WIDTH) * capture.get(cv2.CAP_PROP_FRAME_HEIGHT) > MAX_PIXELS:
            raise CameraError(f"{self.path} is larger than the limit of 4096×3072")
        rate, count = capture.get(cv2.CAP_PROP_FPS), capture.get(cv2.CAP_PROP_FRAME_COUNT)
        self._interval = 1 / (rate if math.isfinite(rate) and rate > 0 else USUAL_RATE)
        self.duration = count * self._interval if count > 0 else None
        self._frames = 0

    def read(self) -> Frame | None:
        found, image = self._capture.read()
        if not found:
            self._check_whole()
            return None
        stamp = self._capture.get(cv2.CAP_PROP_POS_MSEC) / 1000
        # Phones vary their frame rate, so the stamps count; some decoders give none for the last frames.
        self._time = stamp if stamp > self._time or not self._frames else self._time + self._interval
        self._frames += 1
        return Frame(image, round(self._time, 4))

    def close(self) -> None:
        self._capture.release()

    def _check_whole(self) -> None:
        if self._frames < 2:
            raise CameraError(f"{self.path} is not a video: it holds {'one picture' if self._frames else 'no frames'}")
        played = max(self._time, self._frames * self._interval)
        if self.duration and played < self.duration - MISSING_SECONDS:
            raise CameraError(f"{self.path} is cut short: it ends at {played:.0f} s of {self.duration:.0f} s")
