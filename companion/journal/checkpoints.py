"""What vision has learned, as bytes."""

import io
import zipfile
import zlib

import numpy as np

from companion.files import MEGABYTE, FileError
from vision.protocol import Checkpoint

FORMAT = 1
FORMAT_KEY = "_format"
MAX_BYTES = 20 * MEGABYTE
UNREADABLE = (zipfile.BadZipFile, zlib.error, ValueError, KeyError, EOFError, OSError, MemoryError, RuntimeError)


def pack(checkpoint: Checkpoint) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, array in {FORMAT_KEY: np.array(FORMAT), **checkpoint}.items():
            with archive.open(f"{name}.npy", "w") as file:
                np.save(file, array, allow_pickle=False)
    return buffer.getvalue()


def unpack(data: bytes) -> Checkpoint:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(member.file_size for member in archive.infolist()) > MAX_BYTES:
                raise ValueError("too large")
            arrays = {name.removesuffix(".npy"): np.load(io.BytesIO(archive.read(name))) for name in archive.namelist()}
        if arrays.pop(FORMAT_KEY) != FORMAT:
            raise ValueError("written by a newer version")
    except UNREADABLE as error:
        raise FileError(f"vision's checkpoint cannot be read: {error}") from error
    return arrays
