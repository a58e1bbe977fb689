"""Puts the whole product together: journal, panel, voice, game loop and dashboard."""

import ctypes
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass

from companion.box.backend import Box
from companion.dashboard.server import Dashboard
from companion.errors import Refused
from companion.journal.journal import Journal
from companion.loop import GameLoop
from companion.messages.words import Words
from companion.narrator import Narrator
from companion.settings import Settings
from hardware.cameras.protocol import Camera
from hardware.network.protocol import Radio
from hardware.panel import Panel
from hardware.voice import Voice
from hardware.watchdog import Watchdog
from web.box import routes as box_routes

M_ARENA_MAX = -8


@dataclass
class Service:
    loop: GameLoop
    panel: Panel
    dashboard: Dashboard
    voice: Voice
    box: Box

    def on_gesture(self, gesture: str) -> None:
        self.loop.wake_camera()
        match gesture:
            case "confirm":
                self.loop.confirm()
            case "undo":
                self.loop.undo()
            case "pair":
                self.dashboard.open_pairing()
            case "lock":
                self.box.choose({"child_lock": self.panel.child_lock})
            case "shut-down":
                self.box.switch_off()

    def tell(self, refusal: Refused) -> None:
        self.voice.say([Words(self.voice.language).refusal(refusal.code, refusal.facts).spoken])

    def notices(self) -> dict[str, int]:
        on = {"pairing": self.dashboard.is_pairing} | self.box.signals() | self.dashboard.next_game.signals()
        return {signal: 0 for signal, is_on in on.items() if is_on}


@contextmanager
def serving(
    settings: Settings,
    camera: Camera,
    panel: Panel | None = None,
    voice: Voice | None = None,
    radio: Radio | None = None,
) -> Iterator[Service]:
    """The dashboard answers from the start; the caller runs the loop. A panel that is passed in is not ticked.

    with serving(settings, settings.make_camera()) as service:
        service.loop.run()
    """
    _share_one_heap()
    watchdog = Watchdog()
    voice = voice or Voice(settings.speaker, language=settings.language, volume=settings.volume, sound=settings.sound)
    with (
        Journal(settings.data_folder, photo_budget_mb=settings.photo_budget_mb) as journal,
        panel or Panel(settings.pins, sound=settings.sound, child_lock=settings.child_lock) as leds,
        voice,
    ):
        leds.show({"starting": 0})
        if panel is None:
            leds.start()
        loop = GameLoop(camera, journal, leds, watchdog)
        loop.subscribe(Narrator(voice, loop.view).follow)
        dashboard = Dashboard(loop, settings)
        box = Box(loop, leds, voice, dashboard, settings, radio)
        dashboard.app.register_blueprint(box_routes.blueprint(box))
        with dashboard, box:
            service = Service(loop, leds, dashboard, voice, box)
            leds.on_gesture, loop.notices = service.on_gesture, service.notices
            loop.next_game, dashboard.next_game.tell = dashboard.next_game.press, service.tell
            watchdog.ready()
            try:
                yield service
            finally:
                watchdog.stopping()


def _share_one_heap() -> None:
    """glibc gives threads heaps of their own, and each of the server's would keep a picture's worth of memory."""
    with suppress(OSError, AttributeError, TypeError):
        ctypes.CDLL(None).mallopt(M_ARENA_MAX, 1)
