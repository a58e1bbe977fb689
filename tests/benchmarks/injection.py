"""Referees fair games without pixels, with misreadings, gaps and restarts at ten times their measured rates."""

import argparse
import sys
import time

from tests.benchmarks.accuracy import report
from tests.benchmarks.marking import Marks, mark
from tests.companion.referee.noisy_games import TABLES, Noise

HELD_OUT = 250_000
TURNS_A_GAME = 46
MOST_FALSE_FOULS = 1e-4  # a turn
# For each look. docs/performance.md says where they come from.
RATES = {"barricade": Noise(0.01, 0.002, 0.0005), "roulapik": Noise(0.01, 0.002, 0.0005)}


def parse():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--game", choices=list(TABLES), help="default: both")
    parser.add_argument("--seed", type=int, default=HELD_OUT, help="the first game's (default: %(default)s)")
    parser.add_argument("--turns", type=int, default=50_000, help="for each game (default: %(default)s)")
    parser.add_argument("--times", type=float, default=10, help="the measured rates (default: %(default)s)")
    parser.add_argument("-v", "--verbose", action="store_true", help="list the false fouls and the stuck games")
    return parser.parse_args()


def play(game, seed, times):
    """A game is stuck if calm play leaves the record unlike the table, with no ending and nothing asked."""
    table = TABLES[game](seed, Noise(*(rate * times for rate in RATES[game])), fouls=0)
    playthrough = table.play(TURNS_A_GAME)
    referee, calls = playthrough.replay()
    marks = mark(playthrough.truth, calls)
    if table.rules.pieces(referee.state) != table.rules.pieces(table.state):
        what = "ended misplaced" if referee.ending else "asking" if referee.standing else "stuck"
        (marks.remark if what == "asking" else marks.error)(what, {"t": table.time})
    return marks


def main():
    options, results = parse(), {}
    for game in [options.game] if options.game else TABLES:
        total = results[game] = Marks()
        while total.counts["turns"] < options.turns:
            seed = options.seed + total.counts["games"]
            total.add(marks := play(game, seed, options.times))
            for at, what, event in marks.errors + marks.remarks if options.verbose else ():
                if what in ("false foul", "stuck", "asking"):
                    print(game, seed, at, what, event.get("code", ""))
    report(results, ("stuck", "asking", "ended misplaced"))
    print(f"Without pixels, from seed {options.seed}; {time.process_time():.0f} s of CPU.")
    counts = [marks.counts for marks in results.values()]
    return all(not each["stuck"] and each["false foul"] <= MOST_FALSE_FOULS * each["turns"] for each in counts)


if __name__ == "__main__":
    sys.exit(not main())
