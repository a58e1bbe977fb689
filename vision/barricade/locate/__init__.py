"""Finds the board, and what stands on it, in a single photo."""

from vision.barricade.locate.board import locate

__all__ = ["locate"]
