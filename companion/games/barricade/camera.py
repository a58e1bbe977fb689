"""Builds the vision for a Barricade setup."""

from collections.abc import Mapping

from companion import examples, fields
from companion.games.barricade.rules.layout import Layout
from companion.games.barricade.rules.options import layout_of, rules_of
from companion.setup_file import Setup
from vision.barricade.locate import locate, match_camps
from vision.barricade.reader import Board, BoardReader
from vision.barricade.reading import BARRICADE, BoardReading
from vision.barricade.survey import pawns_at_home
from vision.dice.handling import HandlingDetector
from vision.protocol import Image, Point
from vision.watcher import Watcher


def complete(setup: Setup) -> Setup:
    """Finds the board and the camps in the photo, where the setup leaves them out."""
    given, photo = setup.fields, setup.photo
    rules_of(given)  # a mistake in the setup is named before any time is spent on its photo
    if photo is None or ("taps" in given and "camps" in given):
        return setup
    layout = layout_of(given)
    centres = _centres(setup, photo, layout)
    found: dict[str, object] = {"taps": {square: [round(x, 1), round(y, 1)] for square, (x, y) in centres.items()}}
    if "camps" not in given:
        found["camps"] = list(match_camps(photo, centres, layout.entries, setup.players))
    return Setup(found | dict(given), photo)


def watcher(setup: Setup, photo: Image) -> Watcher[BoardReading]:
    board = reader(setup, photo)
    return Watcher(board, HandlingDetector(board.die_place))


def reader(setup: Setup, photo: Image) -> BoardReader:
    rules = rules_of(setup.fields)
    layout, start = rules.layout, rules.start()
    centres, taught = _centres(setup, photo, layout), examples.of_setup(setup.fields)
    homes = dict(zip(layout.entries, pawns_at_home(photo, centres, layout.entries, taught), strict=True))
    for colour, entry in rules.entries.items():
        taught.setdefault(colour, []).extend(pawn.example for pawn in homes[entry][: rules.at_home(start, colour)])
    players = sorted(rules.entries, key=lambda colour: layout.entries.index(rules.entries[colour]))
    pieces = rules.pieces(start)
    names = [BARRICADE, *players] if any(name == BARRICADE for name, _ in pieces) else players
    return BoardReader(photo, Board(layout.squares, layout.links, names), centres, pieces, taught)


def _centres(setup: Setup, photo: Image, layout: Layout) -> Mapping[str, Point]:
    if "taps" not in setup.fields:
        return locate(photo, layout.squares, layout.links)
    taps = {
        fields.choice(square, "taps", layout.squares): fields.point_in_photo(at, f"taps.{square}", photo.shape)
        for square, at in fields.table(setup.fields["taps"], "taps").items()
    }
    return locate(photo, layout.squares, layout.links, taps)
