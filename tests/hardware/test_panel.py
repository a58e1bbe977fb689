import json
import logging
import threading
from itertools import groupby

import pytest
from gpiozero import LED
from gpiozero.pins.mock import MockFactory, MockPWMPin

from companion.games.roulapik.signals import SIGNALS as OWN
from hardware import panel as panel_module
from hardware.panel import Panel
from hardware.pins import Pins
from hardware.signals import LEDS, SHARED_SIGNALS

PINS = Pins()


class Bench:
    """A panel on gpiozero's mock pins, and a clock that the test turns."""

    def __init__(self, **options):
        self.factory = MockFactory(pin_class=MockPWMPin)
        self.gestures = []
        self.panel = Panel(pin_factory=self.factory, on_gesture=self.gestures.append, **options)
        self.ticks = 0

    def pin(self, part):
        return self.factory.pin(getattr(PINS, part))

    def wait(self, seconds):
        for _ in range(round(seconds * 40)):
            self.panel.tick(self.ticks / 40)
            self.ticks += 1

    def watch(self, beats):
        seen = {part: [] for part in (*LEDS, "buzzer")}
        for _ in range(beats):
            self.wait(0.1)
            for led in LEDS:
                seen[led].append("#" if self.pin(led).state else ".")
            seen["buzzer"].append(self.pin("buzzer").frequency or 0)
        return {part: beats if part == "buzzer" else "".join(beats) for part, beats in seen.items()}

    def press(self, *steps):
        for buttons, seconds in (((), 0.1), *steps, ((), 0.1)):
            for name in ("confirm", "undo"):
                (self.pin(name).drive_low if name in buttons else self.pin(name).drive_high)()
            self.wait(seconds)
        return self.gestures


@pytest.fixture
def bench():
    made = Bench()
    with made.panel:
        yield made


@pytest.mark.parametrize("signal", (*SHARED_SIGNALS, *OWN), ids=lambda signal: signal.name)
def test_the_pins_do_what_the_page_is_told(bench, signal):
    bench.wait(1.3)
    bench.panel.show({signal.name: 2}, OWN)
    told = json.loads(json.dumps(bench.panel.describe()))
    seen = bench.watch(70)
    assert told["signal"] == signal.name
    assert {led: seen[led] for led in LEDS} == {led: (told["leds"][led] * 70)[:70] for led in LEDS}
    assert seen["buzzer"] == [*signal.tune, *[0] * (70 - len(signal.tune))]


@pytest.mark.parametrize("steps", [2, 3])
def test_amber_blinks_the_steps_until_the_fox_has_moved(bench, steps):
    bench.panel.show({"ready": 0, "fox-steps": steps}, OWN)
    amber = bench.watch(7)["amber"]
    bench.panel.show({"ready": 0, "fox-steps": steps, "accepted": 0}, OWN)  # must not restart the count
    amber += bench.watch(2 * (6 * steps + 12) - 7)["amber"]
    assert [group.count("###") for group in amber.split("." * 15)] == [steps, steps, 0]
    bench.panel.show({"ready": 0})
    assert bench.watch(30)["amber"] == "." * 30


def test_the_first_blink_of_a_count_stands_apart_from_the_light_before_it(bench):
    bench.panel.show({"fox-close": 0}, OWN)
    amber = bench.watch(4)["amber"]
    bench.panel.show({"fox-close": 0, "fox-steps": 2}, OWN)
    assert amber + bench.watch(20)["amber"] == "####.....###...###......"


def test_a_signal_sounds_once_even_if_it_is_hidden_for_a_while(bench):
    heard = []
    for signals in ({"foul": 0}, {"foul": 0, "cannot-see": 0}, {"foul": 0}, {"ready": 0}, {"foul": 0}):
        bench.panel.show(signals)
        heard.append([note for note, _ in groupby(bench.watch(10)["buzzer"]) if note])
    assert heard == [[523, 392], [], [], [], [523, 392]]


@pytest.mark.parametrize("options", [{"sound": False}, {"pins": Pins(buzzer=None, confirm=None, undo=None)}])
def test_silence(options):
    bench = Bench(**options)
    with bench.panel:
        bench.panel.show({"won": 0})
        seen = bench.watch(8)
    assert seen["buzzer"] == [0] * 8 and seen["amber"] == "##..##.."


@pytest.mark.parametrize(
    ("steps", "gestures"),
    [
        ([({"confirm"}, 0.1)], ["confirm"]),
        ([({"confirm"}, 2.5)], ["confirm"]),
        ([({"undo"}, 0.2), ((), 0.2), ({"undo"}, 0.2)], ["undo", "undo"]),
        ([({"confirm"}, 10)], ["pair"]),
        ([({"undo"}, 10)], ["lock"]),
        ([({"confirm"}, 2), ({"confirm", "undo"}, 3.1), ({"undo"}, 0.3)], ["shut-down"]),
        ([({"confirm", "undo"}, 1), ({"undo"}, 0.3)], []),
        ([({"confirm", "undo"}, 1), ({"confirm"}, 5)], []),
        ([({"undo"}, 0.2), ((), 0.025), ({"undo"}, 0.025)], ["undo"]),
    ],
    ids=["tap", "slow tap", "twice", "hold", "lock", "both held", "both tapped", "thought better", "bounce"],
)
def test_gestures(bench, steps, gestures):
    assert bench.press(*steps) == gestures


def test_the_child_lock_takes_only_long_presses_and_says_why(bench):
    bench.panel.show({"foul": 0})
    bench.press(({"undo"}, 3.1))
    bench.wait(2)
    assert bench.press(({"confirm"}, 0.3)) == ["lock", "refused"]
    assert bench.watch(10)["green"] == "#..##....."
    bench.wait(1)
    assert bench.watch(8)["green"] == "." * 8
    assert bench.press(({"undo"}, 0.9), ((), 0.2), ({"confirm"}, 1.2))[2:] == ["refused", "confirm"]
    assert bench.press(({"undo"}, 3.1), ((), 0.2), ({"confirm"}, 0.1))[4:] == ["lock", "confirm"]


def test_buttons_that_are_down_from_the_start_do_nothing(bench):
    bench.pin("confirm").drive_low()
    bench.pin("undo").drive_low()
    bench.wait(10)
    assert bench.press(({"undo"}, 0.1)) == ["undo"]


def test_closing_darkens_the_leds_and_frees_the_pins():
    bench = Bench()
    with bench.panel:
        bench.panel.show({"stopping": 0})
        bench.wait(0.1)
    assert [state for _, state in bench.pin("red").states] == [0, 1, 0]
    LED(PINS.red, pin_factory=bench.factory).close()


def test_off_a_pi_it_says_so_and_its_mock_pins_do_not_grow(caplog, monkeypatch):
    monkeypatch.setattr(panel_module, "pi_model", lambda: None)
    with caplog.at_level(logging.INFO), Panel() as panel:
        panel.show({"foul": 0})
        for beat in range(1000):
            panel.tick(beat / 10)
        assert len(panel.pin_factory.pin(PINS.red).states) == 100
    assert "mock pins" in caplog.text


def test_pins_in_use_do_not_stop_the_game(monkeypatch):
    header = MockFactory(pin_class=MockPWMPin)
    monkeypatch.setattr(panel_module, "pi_model", lambda: "Raspberry Pi 5")
    monkeypatch.setattr(panel_module, "header_factory", lambda _chip: header)
    with LED(PINS.red, pin_factory=header), Panel() as panel:
        panel.show({"accepted": 0})
        panel.tick(0)
        assert "in use" in panel.trouble and panel.pin_factory.pin(PINS.green).state


def test_the_thread_ticks_on_after_a_failure_and_ends_with_the_panel():
    bench, ticked, failures = Bench(), threading.Event(), [OSError("GPIO busy")]

    def tick(_now):
        if failures:
            raise failures.pop()
        ticked.set()

    bench.panel.tick = tick
    before = set(threading.enumerate())
    with bench.panel:
        bench.panel.start()
        assert ticked.wait(10)
    assert bench.panel.trouble == "GPIO busy" and set(threading.enumerate()) <= before
