"""Hours of simulated play, run fast, while a phone comes and goes. Memory, threads and file handles must stay flat.

The product runs in a process of its own, so the simulator's memory is not counted. Needs Linux.
"""

import argparse
import re
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path
from statistics import median
from typing import NamedTuple
from urllib.request import urlopen

from tqdm import tqdm

from companion.journal.journal import Journal
from hardware.cameras.protocol import Frame
from tests.benchmarks.appliance import FRAME_RATE, Appliance, evening

TURNS_A_GAME = 60  # so that every hour sees both games
THINKING_SECONDS = 10
VISIT = ("/api/state", "/api/camera.jpg", "/api/games", "/api/players")
MOST_GROWTH = {"megabytes": 10, "threads": 0, "handles": 1}


class Usage(NamedTuple):
    megabytes: float
    threads: int
    handles: int


def usage_of(pid):
    status = Path(f"/proc/{pid}/status").read_text()
    kibibytes, threads = (int(re.search(rf"{key}:\s+(\d+)", status)[1]) for key in ("VmRSS", "Threads"))
    return Usage(kibibytes * 1024 / 1e6, threads, len(list(Path(f"/proc/{pid}/fd").iterdir())))


def visit(address, appliance, phone):
    """The phone looks around, and then follows the event stream until its next visit."""
    phone.close()
    appliance.give(None)
    for path in VISIT:
        with urlopen(address + path, timeout=60) as answer:
            answer.read()
    phone.enter_context(urlopen(f"{address}/api/events", timeout=60)).readline()
    appliance.give(None)
    list(appliance.reports())


def run(folder, minutes, seed):
    """Returns the usage at each minute of play."""
    appliance, usages, frames = Appliance(folder), [], 0
    with ExitStack() as phone, tqdm(total=minutes, unit=" minutes", disable=None) as progress:
        try:
            address = f"http://127.0.0.1:{dict(appliance.reports())['resumed']['port']}"
            for item in evening(seed, [], TURNS_A_GAME, THINKING_SECONDS):
                appliance.give(item)
                list(appliance.reports())
                if isinstance(item, Frame) and (frames := frames + 1) % (60 * FRAME_RATE) == 0:
                    usages.append(usage_of(appliance.process.pid))
                    progress.set_postfix(usages[-1]._asdict(), refresh=False)
                    progress.update()
                    if len(usages) == minutes:
                        return usages
                    visit(address, appliance, phone)
        finally:
            appliance.kill()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--minutes", type=int, default=240)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        usages = run(Path(folder), max(options.minutes, 4), options.seed)
        with Journal(Path(folder)) as journal:
            turns = [game.summary["turns"] for game in journal.games(10_000)]
    print(f"{len(usages)} minutes of play: {len(turns)} games, {sum(turns)} turns")
    print("quarter  median MB  most MB  threads  handles")
    typical = []
    for quarter in range(4):
        part = usages[quarter * len(usages) // 4 : (quarter + 1) * len(usages) // 4]
        typical.append(usual := Usage(*map(median, zip(*part, strict=True))))
        print(f"{quarter + 1:7}{usual.megabytes:11.1f}{max(part).megabytes:9.1f}{usual.threads:9g}{usual.handles:9g}")
    # In the first quarter the caches fill.
    grown = [name for name, most in MOST_GROWTH.items() if getattr(typical[3], name) - getattr(typical[1], name) > most]
    print(f"Not flat: {', '.join(grown)}" if grown else "Flat.")
    return int(bool(grown) or not sum(turns))


if __name__ == "__main__":
    sys.exit(main())
