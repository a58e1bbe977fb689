"""Finds the texts that must be translated."""

import json
import re
from pathlib import Path

from babel.messages.extract import extract_from_file

STRING = r'("(?:[^"\\]|\\.)*")'
IN_SCRIPTS = re.compile(rf"\bt\(\s*{STRING}|\btn\(\s*{STRING},\s*{STRING}")


def texts_in(path: Path):
    """Each is a string, or a pair of singular and plural."""
    if path.suffix == ".js":
        for text, one, many in IN_SCRIPTS.findall(path.read_text("utf-8")):
            yield json.loads(text) if text else (json.loads(one), json.loads(many))
    else:
        yield from (message for _, message, *_ in extract_from_file("python", str(path)))


def sources(folder: Path):
    return sorted(path for path in folder.rglob("*") if path.suffix in (".py", ".js"))
