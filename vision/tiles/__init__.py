"""Sets up a Roulapik course: proposes one, learns its tiles, and knows them again."""

from vision.tiles.course import Clearing, Course
from vision.tiles.face import Face
from vision.tiles.pawns import find_pawns
from vision.tiles.proposal import propose
from vision.tiles.recognition import Placed, Recognition, recognise
from vision.tiles.teaching import teach

__all__ = ["Clearing", "Course", "Face", "Placed", "Recognition", "find_pawns", "propose", "recognise", "teach"]
