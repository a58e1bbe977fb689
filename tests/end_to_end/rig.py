"""The whole product above a simulated table: camera, vision, referee, journal, mock pins and HTTP."""

import json
import time
import urllib.request
from contextlib import contextmanager

from companion.demo.games import showcase
from companion.demo.players import Manners
from companion.service import serving
from companion.settings import Settings
from hardware.panel import Panel
from hardware.pins import mock_factory
from hardware.signals import BEAT_SECONDS, LEDS

DIRECT = urllib.request.build_opener(urllib.request.ProxyHandler({}))
LOOKING_SECONDS = 300  # only a look that hangs meets it
GREEN_MOVE = {"player": "green", "from": "e7", "to": "g7"}
ENDING = [
    {"event": "throw", "player": "green", "roll": 2},
    {"event": "foul", "code": "barricade-on-goal", **GREEN_MOVE, "barricade": "i14", "sites": ["i14"]},
    {"event": "turn", "roll": 2, **GREEN_MOVE, "barricade": "o4", "verified": True},
    {"event": "throw", "player": "blue", "roll": 6},
    {"event": "turn", "player": "blue", "roll": 6, "from": "m2", "to": "l5", "barricade": "c4", "verified": True},
    {"event": "throw", "player": "red", "roll": 1},
    {"event": "turn", "player": "red", "roll": 1, "from": "i13", "to": "i14", "barricade": None, "verified": True},
    {"event": "end", "winners": ["red"]},
]


def barricade_ending():
    """The last three turns of a game, in a small picture. `ENDING` holds their calls."""
    manners = Manners(fouls=0.3, mishaps=0, habits=0)
    return showcase("barricade", 0, "three-pawns", manners, size=(820, 616), last_turns=3)


def untimed(calls):
    return [{name: fact for name, fact in call.items() if name != "t"} for call in calls]


class Rig:
    def __init__(self, service):
        self.loop, self._service = service.loop, service
        self.pins = dict.fromkeys(LEDS, "")  # one character for each beat so far: # lit, . dark

    def play(self, until=lambda: False):
        panel = self._service.panel
        while not until() and self._step():
            panel.tick(len(self.pins["green"]) * BEAT_SECONDS)
            for led in LEDS:
                self.pins[led] += ".#"[int(panel.pin_factory.pin(getattr(panel.pins, led)).state)]

    def _step(self):
        """The table waits while OK looks for the next game, so that a slow machine is shown the same frames."""
        next_game, deadline = self._service.dashboard.next_game, time.monotonic() + LOOKING_SECONDS
        while next_game.signals()["starting"] and self.loop._requests.empty():
            assert time.monotonic() < deadline
            time.sleep(0.01)
        return self.loop.step()

    def wait(self, seconds, until=lambda: False):
        """In the camera's time."""
        end = len(self.pins["green"]) + seconds / BEAT_SECONDS
        self.play(lambda: until() or len(self.pins["green"]) >= end)

    def tap(self, button):
        panel = self._service.panel
        pin = panel.pin_factory.pin(getattr(panel.pins, button))
        for drive in (pin.drive_low, pin.drive_high):
            drive()
            self.wait(0.3)

    @property
    def calls(self):
        """As the journal has them."""
        return [call.as_json() for call in self.loop.journal.calls(self.loop.view["game"]["id"])]

    def open(self, path):
        return DIRECT.open(self._service.dashboard.address + path, timeout=20)

    def get(self, path):
        with self.open(path) as response:
            return json.load(response)


@contextmanager
def running(camera, folder, setup=None, voice=None):
    """The pins are read once a frame, so they keep time with a camera at 10 frames a second."""
    settings = Settings(data_folder=folder, listen="127.0.0.1", port=0)
    with serving(settings, camera, Panel(pin_factory=mock_factory()), voice) as service:
        if setup:
            service.loop.begin(setup)
        yield Rig(service)
