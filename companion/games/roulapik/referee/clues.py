"""What a reading of the table says, set beside the one before."""

from collections.abc import Collection, Iterable, Mapping
from typing import NamedTuple

from companion.games.roulapik.rules.tokens import ALL_TOKENS, BOX, NONE, Tokens
from companion.referee.tracker import PLAINLY
from vision.roulapik.reading import Ball, Standing, TableReading

FAINT = 0.25  # an animal seen less clearly than this is not seen
SURE_FOOD = 0.8
COUNTABLE = 12  # with fewer tokens in view, the Velcro sides do not show on this table
ROLL_SECONDS = 3.0  # no two rolls are closer together


class Clues(NamedTuple):
    pawns: Mapping[str, Standing]
    hidden: frozenset[str]  # the animals that are not among them
    missing: frozenset[str]  # of those, the ones that nothing hides
    faint: frozenset[str]  # the animals that are seen, but not well enough to be accused
    toppled: frozenset[str]
    faces: Tokens
    total: int  # tokens in view, either side up
    doubtful: bool
    handled: bool  # a hand has just come, or something has begun to move
    time: float
    covered: int = 0  # Velcro sides that are only remembered, under a resting hand
    held: bool = False  # the ball is in a hand, or out of view
    # What has changed:
    steady: frozenset[str] = frozenset()  # the animals that were seen in the same place before
    gained: Tokens = NONE
    glimpsed: Tokens = NONE  # pictures that, before this reading, were only seen with a hand about or in doubt
    caught: int = 0  # Velcro sides that have gone; negative if some have come
    ball: Ball = Ball.STILL
    stirred: bool = False  # something has crossed the table by itself
    rolling: float = 0.0  # how sure it is that this was the ball
    blind: bool = False
    miscounting: bool = False  # the tokens have not added up in one of the last few turns

    @property
    def countable(self) -> bool:
        return self.total >= COUNTABLE

    @property
    def all_in_view(self) -> bool:
        return self.total == ALL_TOKENS and not self.doubtful

    def elsewhere(self, pieces: Iterable[tuple[str, str]]) -> dict[str, str]:
        """The animals that are seen on another clearing than this, plainly and not for the first time."""
        plain = {name: self.pawns[name].clearing for name in self.steady - self.faint}
        return {name: plain[name] for name, site in pieces if plain.get(name, site) != site}


def clues_in(reading: TableReading, places: Mapping[str, str], overruled: Collection[str], time: float) -> Clues:
    """`places` are where the animals are believed to stand."""
    toppled = frozenset(each.pawn for each in reading.toppled)
    # To fall over is no move. But one that lies far from its clearing has been carried there.
    fallen = {each.pawn for each in reading.toppled if places.get(each.pawn) in each.clearings}
    seen = {name: at for name, at in reading.pawns.items() if at.confidence >= FAINT and name not in fallen}
    missing = {name for name, site in places.items() if name not in seen and site not in reading.hidden}
    # An animal that turns up just where another has vanished may be that other, in a deceiving light.
    vanished = {places[name] for name in missing}
    pawns = {
        name: Standing(site, min(confidence, 0.5) if site in vanished or name in toppled else confidence)
        for name, (site, confidence) in seen.items()
        if name not in overruled
    }
    total = reading.backs + len(reading.faces)
    unsure_food = any(max(odds.values(), default=1) < SURE_FOOD for odds in reading.face_odds)
    # Under a hand, a token that is being turned over may be counted by both its sides.
    too_many = total > ALL_TOKENS and not (reading.hand and reading.faces)
    return Clues(
        pawns,
        frozenset(places.keys() - pawns.keys()),
        frozenset(missing - set(overruled)),
        frozenset(name for name, seen in pawns.items() if seen.confidence < PLAINLY),
        toppled,
        Tokens.of(reading.faces) & BOX,
        total,
        reading.doubtful or unsure_food or too_many,
        reading.hand,
        time,
        reading.covered_backs,
        reading.ball is Ball.AWAY,
    )
