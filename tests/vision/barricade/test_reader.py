from dataclasses import replace

import numpy as np
import pytest

from companion.games.barricade.demo.table import barricade_table
from companion.games.barricade.rules.layout import CLASSIC
from vision import quality
from vision.barricade.reader import Board, BoardReader
from vision.barricade.reading import BARRICADE, SURE
from vision.barricade.survey import pawns_at_home
from vision.protocol import VisionError

COLOURS = ("red", "green", "yellow", "blue")
PLAIN = {"camps": COLOURS, "height": 560, "field_of_view": 62, "glare": 0, "lighting": "daylight", "turn": 5}


class Game:
    """A simulated table, and a reader that has seen its start."""

    def __init__(self, seed=1, **wishes):
        self.table = barricade_table(seed=seed, size=(1024, 768), **PLAIN | wishes)
        self.pieces = dict.fromkeys(CLASSIC.barricades, BARRICADE)
        self.photo, self.centres = self.table.picture(), self.table.pixels()
        self.reader = self.new_reader()

    def new_reader(self):
        board = Board(CLASSIC.squares, CLASSIC.links, [BARRICADE, *self.table.camps])
        homes = zip(self.table.camps, pawns_at_home(self.photo, self.centres, CLASSIC.entries, {}), strict=True)
        taught = {colour: [pawn.example for pawn in pawns] for colour, pawns in homes}
        return BoardReader(self.photo, board, self.centres, [(BARRICADE, site) for site in CLASSIC.barricades], taught)

    def move(self, name, origin, target, **how):
        self.table.put(self.table.piece(name, origin), target, **how)
        self.pieces.pop(origin, None)
        self.pieces[target] = name

    def open_play(self):
        self.move(BARRICADE, "e3", "h5")
        self.move(BARRICADE, "i3", "b13")
        for colour, square in zip(self.table.camps, ("e3", "f3", "q1", "i5"), strict=True):
            self.move(colour, "home", square)

    def read(self, moving=None):
        return self.reader.read(self.table.picture(), moving)

    def accept(self):
        self.reader.accept([(name, square) for square, name in self.pieces.items()])

    def mistakes(self, reading):
        return {square: seen for square, seen in reading.squares.items() if seen.piece != self.pieces.get(square)}

    def assert_reads_all(self):
        reading = self.read()
        assert self.mistakes(reading) == {}
        assert reading.squares.keys() == CLASSIC.squares.keys()
        # Artwork that a barricade has hidden until now, or leans over, may leave a harmless doubt.
        doubted = {square for square, seen in reading.squares.items() if seen.confidence < SURE}
        assert doubted <= {CLASSIC.goal, *CLASSIC.barricades} - self.pieces.keys()
        assert not reading.hand and self.reader.trouble is None


@pytest.fixture
def game():
    return Game()


@pytest.mark.parametrize(
    "wishes",
    [
        pytest.param({"artwork": "white-discs", "barricade_colour": "white"}, id="white on white"),
        pytest.param({"artwork": "rings", "barricade_colour": "wood"}, id="wood on wood"),
        pytest.param(
            {"artwork": "dark-discs", "camps": ("red", "black", "yellow", "blue"), "lighting": "lamp"},
            id="black on black",
            marks=pytest.mark.slow,
        ),
        pytest.param({"artwork": "hollows", "lighting": "dim"}, id="dim light", marks=pytest.mark.slow),
    ],
)
def test_pieces_are_read_before_any_turn_has_been_accepted(wishes):
    game = Game(seed=7, **wishes)
    game.open_play()
    game.assert_reads_all()


def test_a_capture_changes_only_the_colour(game):
    game.open_play()
    game.read()
    game.accept()
    game.table.put(game.table.piece("red", "e3"), "home")
    game.move("green", "f3", "e3")
    game.assert_reads_all()


@pytest.mark.parametrize(
    "mishap",
    [
        pytest.param(lambda table: table.slide("board", 4, turn=1), id="nudged", marks=pytest.mark.slow),
        pytest.param(
            lambda table: table.slide("board", 2 * table.choices.made["pitch"], towards=5), id="two squares along"
        ),
        pytest.param(lambda table: table.slide("board", 15, turn=180), id="turned round", marks=pytest.mark.slow),
        pytest.param(lambda table: table.bump_camera(25, 4), id="camera bumped", marks=pytest.mark.slow),
    ],
)
def test_a_move_made_during_a_mishap_is_read(game, mishap):
    game.open_play()
    game.read()
    game.accept()
    mishap(game.table)
    game.move("yellow", "q1", "p3")
    game.assert_reads_all()


def test_the_shadows_of_a_new_lamp_hide_no_piece_and_are_held_against_nobody(game):
    game.open_play()
    game.read()
    game.accept()
    game.table.switch_light("lamp")
    game.move("yellow", "q1", "p3")
    reading = game.read()
    assert {site: seen.piece for site, seen in reading.squares.items() if seen.piece and seen.confidence >= SURE} == (
        game.pieces
    )
    assert len(game.mistakes(reading)) <= 1


def test_an_arm_hides_squares_and_stops_being_a_hand_once_it_rests(game):
    game.table.rest_arm(game.table.where("e5"))
    game.move("blue", "home", "q1")
    first, second = game.read(), game.read()
    assert first.hand and not second.hand
    assert game.mistakes(first) == game.mistakes(second) == {}
    assert second.squares["q1"].piece == "blue"
    assert len(second.squares) <= len(CLASSIC.squares) - 3
    assert game.reader.trouble == quality.IN_THE_WAY
    game.accept()
    game.table.rest_arm(None)
    game.assert_reads_all()


def test_squares_that_have_not_settled_are_left_out(game):
    moving, (x, y) = np.zeros((192, 256), np.uint8), np.array(game.centres["i5"], int) // 4
    moving[y - 2 : y + 3, x - 2 : x + 3] = 255
    reading = game.read(moving)
    assert CLASSIC.squares.keys() - reading.squares.keys() == {"i5"}
    assert reading.hand


def test_nothing_is_held_against_anyone_in_the_dark(game):
    game.open_play()
    game.table.dim(0.01)
    assert all(seen.confidence < SURE for seen in game.read().squares.values())
    assert game.reader.trouble == quality.TOO_DARK
    game.table.dim(100)
    game.assert_reads_all()


@pytest.mark.slow
def test_a_board_that_is_gone_has_no_squares_until_it_is_back(game):
    game.table.slide("board", 900, towards=0)
    assert game.read().squares == {}
    assert game.reader.trouble == quality.BOARD_NOT_FOUND
    game.table.slide("board", 880, towards=180)
    game.assert_reads_all()


def test_what_the_players_accept_outweighs_what_was_read(game):
    game.table.put(game.table.piece("red", "home"), "a1")
    assert game.read().squares["a1"].piece == "red"
    game.pieces["a1"] = "green"
    game.accept()
    assert game.read().squares["a1"].piece == "green"


def test_a_restored_reader_reads_as_the_first(game):
    game.open_play()
    game.table.slide("board", 10, turn=2)
    game.read()
    game.accept()
    checkpoint, twin = game.reader.checkpoint(), game.new_reader()
    twin.restore(checkpoint)
    game.move("blue", "i5", "i3")
    picture = game.table.picture()
    restored, first = (reader.read(picture).squares for reader in (twin, game.reader))
    assert {site: seen[:2] for site, seen in restored.items()} == {
        site: (seen.piece, pytest.approx(seen.confidence)) for site, seen in first.items()
    }
    assert sum(part.nbytes for part in checkpoint.values()) < 2_000_000
    with pytest.raises(VisionError, match="another board"):
        twin.restore({**checkpoint, "held": checkpoint["held"][:50]})


def test_the_owners_word_is_never_refused(game):
    stated = [f"{column}11" for column in "abcdefgh"]
    board = Board(CLASSIC.squares, CLASSIC.links, [BARRICADE, "red"])
    reader = BoardReader(game.photo, board, game.centres, [(BARRICADE, site) for site in stated], {})
    assert {site for site, seen in reader.read(game.photo).squares.items() if seen.piece} == set(stated)


def test_a_checkpoint_of_the_first_release_leaves_the_game_readable(game):
    game.open_play()
    game.table.slide("board", 10, turn=2)
    game.read()
    game.accept()
    kept = ("centres", "usual_share", "failures", "covered", "held", "die_counts", "die_to_photo", "die_dice")
    checkpoint = {key: game.reader.checkpoint()[key] for key in (*kept, "die_crops", "die_sketch")}
    game.reader = game.new_reader()
    game.reader.restore(checkpoint | {"before": np.zeros((112, 32, 32, 3), np.uint8)})
    game.assert_reads_all()


@pytest.mark.parametrize("shape", ["carved", "pegs", "marbles", "counters"])
def test_pieces_of_any_shape_are_read(shape):
    game = Game(seed=3, pawn_shape=shape, barricade_colour="black", artwork="white-discs")
    game.open_play()
    assert game.mistakes(game.read()) == {}


def test_a_pawn_well_off_centre_is_on_its_square(game):
    for colour, square in zip(COLOURS, ("b3", "h5", "p3", "d11"), strict=True):
        game.move(colour, "home", square, off_centre=0.4)
    assert game.mistakes(game.read()) == {}


def test_a_toppled_pawn_is_reported_with_its_squares_and_held_against_nobody(game):
    game.move("red", "home", "d11")
    game.read()
    game.accept()
    game.table.topple(game.table.piece("red", "d11"))
    reading = game.read()
    ((piece, squares),) = reading.toppled
    assert piece == "red" and "d11" in squares
    assert all(reading.squares[square].confidence < SURE for square in squares)


def test_a_reading_has_odds_for_every_alternative(game):
    game.open_play()
    for seen in game.read().squares.values():
        odds = [seen.probability(piece) for piece in (None, BARRICADE, *COLOURS)]
        assert min(odds) > 0 and 0.9 < sum(odds) <= 1


def test_each_stage_is_a_picture(game):
    game.open_play()
    game.read()
    assert all(picture.dtype == np.uint8 and picture.any() for picture in game.reader.stages().values())


@pytest.mark.slow
def test_the_hard_shadows_of_pawns_are_no_pieces():
    game = Game(seed=17, artwork="hollows", lighting="lamp", barricade_colour="wood")
    game.open_play()
    assert game.mistakes(game.read()) == {}


def test_a_hollow_that_a_pawn_has_left_is_surely_empty():
    game = Game(seed=20_002, artwork="hollows", surface="beech")
    for square in ("e1", "f1", "g1"):
        game.move("yellow", "home", square)
    game.read()
    game.accept()
    for square in ("e1", "f1", "g1"):
        game.move("yellow", square, f"{square[0]}11")
    game.assert_reads_all()


@pytest.mark.parametrize("shape", ["marbles", "counters"])
def test_a_painted_square_is_no_pawn_when_it_is_first_uncovered(shape):
    game = Game(artwork="hollows", marked=True, pawn_shape=shape)
    for origin, target in (("e3", "h5"), ("i3", "b13"), ("m3", "l7")):
        game.move(BARRICADE, origin, target)
    assert all(seen.confidence < SURE for seen in game.mistakes(game.read()).values())
    game.accept()
    game.move(BARRICADE, "q3", "p13")
    game.move(BARRICADE, "a3", "g13")
    game.move("red", "home", "a3")
    assert game.mistakes(game.read()) == {}


def test_a_dark_square_that_a_pawn_has_left_is_not_surely_a_dark_barricade():
    game, colour = Game(122007, varied=True), "yellow"
    for origin, target in (("e3", "h5"), ("i3", "b13"), ("m3", "l7")):
        game.move(BARRICADE, origin, target)
        game.move(colour, "home", origin)
    game.read()
    game.accept()
    for origin, target in (("e3", "c5"), ("i3", "k5"), ("m3", "o5")):
        game.move(colour, origin, target)
    assert all(seen.confidence < SURE for seen in game.mistakes(game.read()).values())


def test_two_pawns_on_one_square_are_both_seen(game):
    game.move("red", "home", "f11")
    assert not game.read().shared
    game.accept()
    table, second = game.table, game.table.piece("red", "home")
    beside = np.add(table.where("f11"), 0.4 * np.subtract(table.where("f13"), table.where("f11")))
    table.scene.things[second] = replace(table.scene.things[second], at=tuple(beside))
    assert game.read().shared == {"f11"}


def test_a_head_over_most_of_the_board_is_not_taken_for_a_change_of_light():
    game = Game(artwork="dark-discs", barricade_colour="white")
    picture = game.table.picture().copy()
    edge = int(np.quantile([x for x, _ in game.centres.values()], 0.6))
    picture[:, :edge] = 240, 220, 90
    reading = game.reader.read(picture)
    beyond = [square for square in CLASSIC.barricades if game.centres[square][0] > edge + 60]
    assert beyond and all(reading.squares[square].probability(BARRICADE) > 0.95 for square in beyond)
    assert game.mistakes(reading) == {}
