"""The box at table level: three LEDs, two buttons and a buzzer."""

import logging
import math
import threading
import time
from collections.abc import Callable, Iterable, Mapping
from contextlib import ExitStack
from typing import Any, Self

from gpiozero import LED, InputDevice, TonalBuzzer
from gpiozero.tones import Tone

from hardware.gestures import Gestures
from hardware.pins import Pins, header_factory, mock_factory, pi_model
from hardware.signals import BEAT_SECONDS, DARK, LEDS, Signal, beats, share_out
from hardware.trial import Trial

TICK_SECONDS = 0.025
ANSWER_SECONDS = 1.2
LEAD_IN_SECONDS = 0.6  # of darkness before a count, or its first blink would join the light before it

log = logging.getLogger(__name__)


class Panel:
    """Shows signals and reports gestures. Pins that cannot be reached never stop a game: mock pins stand in.

    with Panel(on_gesture=gestures.put) as panel:
        panel.start()
        panel.show({"foul": 0})
    """

    def __init__(
        self,
        pins: Pins | None = None,
        *,
        sound: bool = True,
        child_lock: bool = False,
        on_gesture: Callable[[str], object] | None = None,
        pin_factory: Any = None,
    ) -> None:
        self.pins = pins or Pins()
        self.sound = sound  # this and the child lock may be set at any time
        self.child_lock = child_lock
        self.on_gesture = on_gesture  # runs on the thread that ticks, so it should only enqueue
        self.pin_factory = pin_factory
        self.trouble: str | None = None  # why a Pi's real pins are not in use
        self.trial = Trial()
        self._devices = ExitStack()
        self._showing: tuple[dict[str, int], dict[str, Signal]] = {}, {}  # replaced whole, so threads need no lock
        self._answer: tuple[str, float] | None = None  # a signal in answer to a button, and when it ends
        self._began: dict[tuple[str, int], float] = {}
        self._lit = dict.fromkeys(LEDS, False)
        self._lit_at = dict.fromkeys(LEDS, -math.inf)
        self._tune: tuple[int, ...] = ()
        self._tune_began = 0.0
        self._note = 0
        self._gestures = Gestures()
        self._closing = threading.Event()
        self._thread: threading.Thread | None = None
        self._connect()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def show(self, signals: Mapping[str, int], own: Iterable[Signal] = ()) -> None:
        """Takes the name and count of every signal that applies, and the game's `own` signals."""
        if signals != self._showing[0]:
            self._showing = dict(signals), share_out(signals, own)

    def describe(self) -> dict[str, Any]:
        """What is being shown, as JSON, so that a page can mirror it."""
        counts, shown = self._showing
        names = list(dict.fromkeys(signal.name for signal in shown.values()))
        return {
            "signal": names[0] if names else None,
            "signals": {name: counts[name] for name in names},
            "beat": BEAT_SECONDS,
            "leds": {led: shown[led].rhythm(led, counts[shown[led].name]) if led in shown else DARK for led in LEDS},
        }

    def tick(self, now: float) -> None:
        """Sets the pins and reads the buttons for this moment. A signal's rhythm starts with its first tick."""
        counts, shown = self._showing
        if self._answer and now < self._answer[1]:
            counts = counts | {self._answer[0]: 0}
            shown = share_out({self._answer[0]: 0})
        fresh = (signal for signal in shown.values() if (signal.name, counts[signal.name]) not in self._began)
        if tune := next((signal.tune for signal in fresh if signal.tune), None):
            self._tune, self._tune_began = tune, now
        # A signal that was only hidden for a while is not new, and does not sound again.
        visible = {(signal.name, counts[signal.name]): self._first_beat(signal, now) for signal in shown.values()}
        self._began = visible | {key: began for key, began in self._began.items() if key in counts.items()}
        on_trial = self.trial.is_running
        if on_trial:
            self._gestures = Gestures()  # so that a press which outlasts the trial does not count either
            if tune := self.trial.tick(self.pressed()):
                self._tune, self._tune_began = tune, now
        for led in LEDS:
            lit = on_trial and led == self.trial.light
            if not on_trial and (signal := shown.get(led)):
                count = counts[signal.name]
                rhythm, elapsed = signal.rhythm(led, count), now - self._began[signal.name, count]
                lit = elapsed > -1e-6 and rhythm[beats(elapsed) % len(rhythm)] != DARK
            self.light(led, lit)
            self._lit_at[led] = now if lit else self._lit_at[led]
        beat = beats(now - self._tune_began)
        self._play(self._tune[beat] if self.sound and 0 <= beat < len(self._tune) else 0)
        gesture = self._gestures.update(self.pressed(), now, locked=self.child_lock)
        if gesture == "lock":
            self.child_lock = not self.child_lock
        if gesture in ("lock", "refused"):
            self._answer = "locked" if self.child_lock else "unlocked", now + ANSWER_SECONDS
        if gesture and self.on_gesture:
            self.on_gesture(gesture)

    def _first_beat(self, signal: Signal, now: float) -> float:
        return max(now, *(self._lit_at[led] + LEAD_IN_SECONDS for led in signal.rhythms)) if signal.counted else now

    def start(self) -> None:
        """Ticks by the monotonic clock until closed, so that a slow frame never bends a rhythm."""
        self._thread = threading.Thread(target=self._keep_ticking, name="panel", daemon=True)
        self._thread.start()

    def light(self, led: str, lit: bool) -> None:
        """Sets one LED until the next tick."""
        if lit != self._lit[led]:
            self._leds[led].value = self._lit[led] = lit

    def pressed(self) -> set[str]:
        return {name for name, button in self._buttons.items() if button.is_active}

    def close(self) -> None:
        self._closing.set()
        if self._thread:
            self._thread.join()
        self._play(0)
        for led in LEDS:
            self.light(led, False)
        self._devices.close()

    def _connect(self) -> None:
        if self.pin_factory:
            return self._claim(self.pin_factory)
        if pi_model():
            try:
                factory = header_factory(self.pins.chip)
                self._devices.callback(factory.close)
                return self._claim(factory)
            except Exception as error:  # lgpio's errors and gpiozero's share no root
                self.trouble = str(error)
                self._devices.close()
                log.warning("The LEDs and buttons are out of use (%s). `companion doctor` says more.", error)
        else:
            log.info("This is not a Raspberry Pi: the LEDs are on gpiozero's mock pins.")
        return self._claim(mock_factory())

    def _claim(self, factory: Any) -> None:
        def claim(kind: Any, pin: int, **options: object) -> Any:
            return self._devices.enter_context(kind(pin, pin_factory=factory, **options))

        self.pin_factory = factory
        self._leds = {led: claim(LED, getattr(self.pins, led)) for led in LEDS}
        buttons = {"confirm": self.pins.confirm, "undo": self.pins.undo}
        self._buttons = {name: claim(InputDevice, pin, pull_up=True) for name, pin in buttons.items() if pin}
        self._buzzer = claim(TonalBuzzer, self.pins.buzzer, octaves=2) if self.pins.buzzer else None

    def _play(self, note: int) -> None:
        if self._buzzer is not None and note != self._note:
            self._note = note
            self._buzzer.play(Tone(frequency=note) if note else None)

    def _keep_ticking(self) -> None:
        while not self._closing.wait(TICK_SECONDS):
            try:
                self.tick(time.monotonic())
            except Exception as error:  # one failed write must not freeze the LEDs for good
                if self.trouble != str(error):
                    self.trouble = str(error)
                    log.exception("The panel failed")
