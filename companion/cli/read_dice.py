"""Prints the top face of every die in some pictures."""

import argparse
import os
import sys
from pathlib import Path

from tqdm import tqdm

from companion.files import FileError, read_picture
from vision.dice.reader import read_dice


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("images", nargs="+", metavar="IMAGE", help="a JPEG or PNG picture of dice, seen from above")
    parser.epilog = (
        "Prints a line for each picture: its path, a tab, and the top faces from left to right. "
        "A die that is cocked, half hidden or doubtful is a question mark. "
        "This is the referee's own reader, so use it to try your die."
    )


def run(options: argparse.Namespace) -> int:
    """A file that cannot be read is reported, and the others are still read."""
    status = 0
    with tqdm(options.images, unit="picture", delay=1, leave=False, disable=sys.stdout.isatty() or None) as names:
        for name in names:
            try:
                dice = read_dice(read_picture(Path(name)))
            except FileError as error:
                names.write(f"companion: {error}", file=sys.stderr)
                status = 1
                continue
            faces = " ".join(str(die.face or "?") for die in dice)
            # As bytes, so that a name in any encoding comes back as it was given.
            sys.stdout.buffer.write(os.fsencode(f"{name}\t{faces}\n"))
            sys.stdout.buffer.flush()
    return status
