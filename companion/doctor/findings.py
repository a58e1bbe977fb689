"""What a check has to say."""

from collections.abc import Iterator
from typing import Literal, NamedTuple


class Finding(NamedTuple):
    verdict: Literal["ok", "skip", "warn", "FAIL"]  # with a warning, games can still be played
    text: str
    mend: str = ""


Findings = Iterator[Finding]
REINSTALL = "Run `sudo systemd/install` again, from the project's folder."


def ok(text: str) -> Finding:
    return Finding("ok", text)


def skip(text: str) -> Finding:
    return Finding("skip", text)


def warn(text: str, mend: str) -> Finding:
    return Finding("warn", text, mend)


def fail(text: str, mend: str) -> Finding:
    return Finding("FAIL", text, mend)
