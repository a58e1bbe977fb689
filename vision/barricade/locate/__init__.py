"""Finds the board, and what stands on it, in a single photo."""

from vision.barricade.locate.board import locate
from vision.barricade.locate.camps import match_camps
from vision.barricade.locate.pawns import pawns_at_home
from vision.barricade.locate.survey import Camp, survey_camps, survey_squares

__all__ = ["Camp", "locate", "match_camps", "pawns_at_home", "survey_camps", "survey_squares"]
