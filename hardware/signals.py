"""The one vocabulary of the LEDs and the buzzer.

A rhythm is a string that repeats, one character a beat: `#` is lit and `.` is dark. No two signals share a rhythm,
so none depends on seeing colour, and no LED flashes more than three times a second.
"""

from collections.abc import Mapping
from dataclasses import dataclass

LEDS = ("green", "amber", "red")  # in the order in which they are mounted
BEAT_SECONDS = 0.1
DARK = "."
COUNTING_PAUSE = DARK * 12


@dataclass(frozen=True)
class Signal:
    name: str
    rhythms: Mapping[str, str]  # an LED that is not named stays free for a less urgent signal
    tune: tuple[int, ...] = ()  # hertz, one note a beat, played once; 0 is a rest
    counted: bool = False  # the rhythm comes as often as the count says, and then a pause

    def rhythm(self, led: str, count: int) -> str:
        return self.rhythms[led] * max(count, 1) + COUNTING_PAUSE if self.counted else self.rhythms[led]


def _all(green: str, amber: str, red: str) -> dict[str, str]:
    return dict(zip(LEDS, (green, amber, red), strict=True))


# The most urgent comes first. During play nothing takes amber from the fox, so its count runs until it has moved.
VOCABULARY = (
    Signal("stopping", _all("#", "#", "#"), tune=(784, 523)),
    Signal("starting", _all("#########...", "...######...", "......###...")),
    Signal("pairing", _all("###...", "...###", "###..."), tune=(1047, 0, 1047)),
    Signal("cannot-see", dict.fromkeys(LEDS, "#####...............")),
    Signal("won", _all("##......", "..##..##", "....##.."), tune=(523, 659, 784, 1047, 0, 784, 1047, 1047, 1047)),
    Signal(
        "lost",
        _all("#" * 8 + DARK * 24, "#" * 16 + DARK * 16, "#" * 24 + DARK * 8),
        tune=(523, 523, 494, 494, 466, 466, 440, 440, 440),
    ),
    Signal("foul", {"red": "##..", "green": DARK}, tune=(523, 523, 392, 392, 392)),
    Signal("unsure", {"green": "#####.....", "red": ".....#####"}, tune=(587, 0, 740, 880)),
    Signal("fox-steps", {"amber": "###..."}, counted=True),
    Signal("accepted", {"green": "#"}, tune=(1047,)),
    Signal("tokens-back", {"green": "##########..#......."}, tune=(880, 880, 880, 0, 880)),
    Signal("fox-close", {"red": "##################.."}, tune=(440, 466, 440, 466)),
    Signal("reminder", dict.fromkeys(("green", "amber"), "##########.........."), tune=(784, 784)),
    Signal("ready", {"green": "#" + DARK * 29}),
)
SIGNALS = {signal.name: signal for signal in VOCABULARY}


def share_out(names: Mapping[str, int]) -> dict[str, Signal]:
    """Gives each LED to the most urgent signal that wants it; the first LED listed shows the most urgent of all."""
    # `ready` says that there is nothing to say; beside the fox it would spoil the counting.
    wanted = [SIGNALS[name] for name in names if name != "ready" or len(names) == 1]
    shown: dict[str, Signal] = {}
    for signal in sorted(wanted, key=VOCABULARY.index):
        for led in signal.rhythms:
            shown.setdefault(led, signal)
    return shown


def beats(seconds: float) -> int:
    # Frame times such as 0.3 fall a hair short of their beat.
    return int(seconds / BEAT_SECONDS + 1e-6)
