import cv2
import numpy as np
import pytest

from vision.dice.handling import HandlingDetector
from vision.roulapik.rolling import RollDetector
from vision.watcher import Watcher

WIDTH, HEIGHT = 480, 360
AREA = [(100, 60), (340, 60), (340, 300), (100, 300)]
NOISE = np.random.default_rng(1).standard_normal((7, HEIGHT, WIDTH, 1), np.float32)


def checked_table():
    rows, columns = np.indices((HEIGHT, WIDTH))
    table = np.where(((rows // 23 + columns // 23) % 2)[..., None], (60, 70, 170), (190, 200, 205)).astype(np.uint8)
    table[60:300, 100:340] = (110, 170, 200)
    return cv2.GaussianBlur(table, (0, 0), 0.8)


TABLE = checked_table()


class Recorder:
    area = AREA
    trouble = None

    def read(self, image, moving=None):
        return image, moving


def disc(x, y, radius=30, image=TABLE, colour=(50, 60, 90)):
    return cv2.circle(image.copy(), (round(x), round(y)), radius, colour, -1)


def exposed(gain, noise=0.0, time=0.0):
    return np.clip(TABLE * np.float32(gain) + NOISE[round(time * 10) % 7] * noise, 0, 255).astype(np.uint8)


def watch(film, seconds, rate=10, reader=None, detector=None):
    watcher = Watcher(reader or Recorder(), detector)
    return [watcher.watch(film(frame / rate), frame / rate) for frame in range(round(seconds * rate))]


def read_at(sightings):
    return [sighting.time for sighting in sightings if sighting.reading]


def a_move(time):
    """A hand is over the game from 1 s to 2 s, and leaves a piece behind."""
    if time < 1:
        return TABLE
    return disc(120 + 200 * (time - 1), 180) if time < 2 else disc(300, 180, 5)


@pytest.mark.parametrize("rate", [5, 10, 30])
@pytest.mark.parametrize("with_arm", [False, True])
def test_a_ball_rolls_by_itself_and_a_hand_does_not(rate, with_arm):
    def film(time):
        x = 120 + 200 * min(max(time - 1, 0), 1)
        picture = disc(x, 180, 20)
        if with_arm and 1 < time < 2:
            cv2.line(picture, (0, 180), (round(x), 180), (120, 60, 30), 30)
        return picture

    cues = [sighting.cues for sighting in watch(film, 4, rate, detector=RollDetector()) if sighting.reading]
    assert cues == [set(), set() if with_arm else {"rolled"}]


@pytest.mark.parametrize("rate", [5, 10, 30])
@pytest.mark.parametrize(("y", "cues"), [(270, {"die-left-alone"}), (180, set())])
def test_a_die_is_left_alone_unless_a_hand_passes_over_it(rate, y, cues):
    detector = HandlingDetector(lambda: (complex(220, y) / WIDTH, 10 / WIDTH))
    assert [each.cues for each in watch(a_move, 4, rate, detector=detector) if each.reading] == [set(), cues]


def test_a_die_that_went_unwatched_for_a_while_may_have_been_thrown():
    detector = HandlingDetector(lambda: (complex(220, 270) / WIDTH, 10 / WIDTH))
    assert [each.cues for each in watch(a_move, 4, 2, detector=detector) if each.reading] == [set(), set()]


def test_a_still_table_is_read_once():
    assert read_at(watch(lambda _: TABLE, 5)) == [0.2]


@pytest.mark.parametrize("rate", [5, 10, 30])
def test_a_move_is_read_at_the_same_moment_at_any_frame_rate(rate):
    sightings = watch(a_move, 4, rate)
    assert read_at(sightings) == pytest.approx([0.2, 2.2])
    assert all(sighting.busy == (0.99 < sighting.time < 2.19) for sighting in sightings)


def test_a_hand_that_leaves_no_trace_still_has_the_table_read():
    assert read_at(watch(lambda time: a_move(time) if time < 2 else TABLE, 4)) == [0.2, 2.2]


def test_a_short_still_before_a_quick_reply_is_read():
    def film(time):
        return disc(120 + 200 * (time - 2.3), 100) if time > 2.25 else a_move(time)

    assert read_at(watch(film, 3, rate=5)) == [0.2, 2.2]


@pytest.mark.parametrize(
    "film",
    [
        pytest.param(lambda time: exposed(1 + 0.15 * np.sin(5 * time)), id="hunting exposure"),
        pytest.param(lambda time: exposed(1.35 + 0.15 * np.sin(5 * time)), id="hunting with burnt highlights"),
        pytest.param(lambda time: exposed(1 + 0.08 * np.sin(7 * time) * np.array([1, 0, -1])), id="white balance"),
        pytest.param(
            lambda time: exposed(1 + 0.08 * np.sin(np.arange(HEIGHT) / 20 + 17 * time)[:, None, None]), id="flicker"
        ),
        pytest.param(lambda time: exposed(0.3, 9, time), id="noise in dim light"),
        pytest.param(
            lambda time: cv2.warpAffine(
                TABLE, np.array([[1, 0, 0.3 * np.sin(20 * time)], [0, 1, 0]]), None, borderMode=cv2.BORDER_REPLICATE
            ),
            id="trembling mount",
        ),
    ],
)
def test_what_the_camera_does_is_not_motion(film):
    sightings = watch(film, 3)
    assert read_at(sightings) == [0.2]
    assert not any(sighting.busy for sighting in sightings)


def test_a_lamp_switched_off_has_the_table_read_again():
    assert 1 < read_at(watch(lambda time: exposed(1 if time < 1 else 0.3), 3))[-1] < 2


def test_a_change_too_slow_to_be_motion_is_noticed():
    sightings = watch(lambda time: disc(200, 200, colour=(110, 170, 200 - round(12 * time))), 4)
    assert len(read_at(sightings)) > 1
    assert not any(sighting.busy for sighting in sightings)


def test_a_small_die_thrown_beside_the_game_is_read_without_making_it_busy():
    sightings = watch(lambda time: disc(420, 100 + 100 * min(time, 1), 4, colour=(20, 20, 20)), 3)
    assert read_at(sightings)[-1] == 1.2
    assert not any(sighting.busy for sighting in sightings)


def test_a_move_is_read_while_somebody_fidgets_at_the_edge():
    sightings = watch(
        lambda time: disc(440 + 15 * np.cos(6 * time), 180 + 15 * np.sin(6 * time), image=a_move(time)), 6
    )
    assert 2.4 in read_at(sightings)
    assert min(np.diff(read_at(sightings))) > 0.55
    _, moving = sightings[24].reading
    assert moving[90, 220] and not moving[90, 150]
    assert not any(sighting.busy for sighting in sightings[24:])


def test_the_table_is_read_round_a_hand_that_hovers():
    def film(time):
        hand = (150 + 15 * np.cos(6 * time), 110 + 15 * np.sin(6 * time))
        return disc(*hand, image=disc(300, 250, 5) if time > 2 else TABLE)

    late = [sighting for sighting in watch(film, 5) if sighting.reading and sighting.time > 2]
    assert late and late[0].busy
    _, moving = late[0].reading
    assert moving[55, 75] and not moving[125, 150]


def test_a_reader_in_trouble_is_given_another_try():
    blind = Recorder()
    blind.trouble = "out-of-focus"
    assert len(read_at(watch(lambda _: TABLE, 6, reader=blind))) == 3
