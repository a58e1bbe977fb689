"""Writes a simulated game as a recording that `companion replay` takes."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import cv2

from companion.demo.players import Players
from companion.files import FileError, encode_jpeg, write_file

FRAME_RATE = 10
VIDEO, SETUP, PHOTO, TRUTH = FILES = "video.mp4", "setup.json", "setup.jpg", "truth.jsonl"


def record(players: Players[Any, Any], folder: Path) -> Iterator[float]:
    """Yields the time of each frame as it is written. Overwrites nothing."""
    try:
        if taken := [name for name in FILES if (folder / name).exists()]:
            raise FileError(f"{folder / taken[0]} is already there: choose another folder")
        folder.mkdir(parents=True, exist_ok=True)
        write_setup(players, folder)
        yield from _film(players, folder / VIDEO)
        write_file(folder / TRUTH, "".join(json.dumps(event) + "\n" for event in players.truth).encode())
    except OSError as error:
        raise FileError(f"cannot write to {folder}: {error.strerror}") from error


def write_setup(players: Players[Any, Any], folder: Path) -> None:
    assert players.setup.photo is not None
    write_file(folder / PHOTO, encode_jpeg(players.setup.photo, 92))
    write_file(folder / SETUP, json.dumps(players.setup.fields, indent=1).encode())


def _film(players: Players[Any, Any], path: Path) -> Iterator[float]:
    codec = int.from_bytes(b"mp4v", "little")  # the one that every build of OpenCV can write
    video = cv2.VideoWriter(str(path.absolute()), codec, FRAME_RATE, players.table.scene.lens.size)
    if not video.isOpened():
        raise FileError(f"cannot write {path}")
    camera = players.camera(frame_rate=FRAME_RATE)
    camera.open()
    try:
        while frame := camera.read():
            video.write(frame.image)
            yield frame.time
    finally:
        video.release()
