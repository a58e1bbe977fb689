"""Kinds of value that several commands take."""

import argparse


def port_number(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise argparse.ArgumentTypeError("a port is a number up to 65535, or 0 for any free one")
    return int(text)
