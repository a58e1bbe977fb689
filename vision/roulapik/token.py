"""One token as it is seen."""

from typing import NamedTuple

BACK = -1
ALL_TOKENS = 18
# Chances. A token in full view is nearly always plain; a dot of the cloth or a mushroom's stem is hardly ever likely.
POSSIBLE, LIKELY, FIRM, PLAIN = 0.4, 0.8, 0.96, 0.985
OVERLAP_RADII, TOUCHING_RADII = 1.05, 2.0  # between two tokens


class Token(NamedTuple):
    at: complex
    shows: int  # the number of a food, or BACK
    chance: float  # that there is a token; 0 for an impostor, which was found to be one too many
    clarity: float  # the chance that it shows this
    oddness: float
    first: float = 0  # the chance of each food
    second: float = 0
    third: float = 0

    @property
    def odds(self) -> list[float]:
        return [
            self.clarity if food == self.shows else each
            for food, each in enumerate((self.first, self.second, self.third))
        ]

    @property
    def face_up(self) -> bool:
        return self.shows != BACK
