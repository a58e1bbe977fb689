"""Referees simulated games on randomised tables, from pixels to calls, and marks the calls.

The default seeds are kept for the published figures: tune on lower ones, or move these up.
"""

import argparse
import ast
import json
import sys
import time
from pathlib import Path

import cv2
import numpy as np

from companion.demo.games import simulate, simulations
from companion.demo.players import Manners
from companion.errors import CompanionError
from companion.setup_file import Setup
from tests.benchmarks.marking import Marks, mark
from tests.benchmarks.playthroughs import Playthrough

HELD_OUT = {"barricade": 128_000, "roulapik": 143_000}
TURNS = {"barricade": 1650, "roulapik": 350}
LEAST_RIGHT = 0.995
SHARES = {
    "turns right": "turns",
    "fouls caught": "fouls",
    "fouls named": "fouls",
    "lapses reminded": "lapses",
    "fox moves signalled": "fox moves",
    "games with no error": "games",
}
TALLIES = (
    "false foul",
    "wrong but verified",
    "invented turn",
    "invented empty roll",
    "wrong end",
    "refused setup",
    "unverified",
    "unsure",
    "needless reminder",
)


def parse():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--game", choices=list(simulations()), help="default: both")
    parser.add_argument("--mode", help="default: as the seed has it")
    parser.add_argument("--seed", type=int, help=f"the first game's; the next take the next (default: {HELD_OUT})")
    parser.add_argument("--turns", type=int, help=f"play whole games until there are this many (default: {TURNS})")
    parser.add_argument("--games", type=int, help="play this many games instead")
    parser.add_argument("--stop-after", type=int, metavar="TURNS", help="cut each game short")
    parser.add_argument("--frame-rate", type=float, default=10)
    for name in ("fouls", "mishaps", "habits"):
        parser.add_argument(f"--{name}", type=float, default=getattr(Manners, name), help="default: %(default)s")
    parser.add_argument("--family", action="store_true", help="with a family's habits, any pieces and any room")
    parser.add_argument("--wish", action="append", default=[], metavar="NAME=VALUE", help="such as lighting=lamp")
    parser.add_argument("--no-taps", action="store_true", help="leave the taps and camps out of Barricade setups")
    parser.add_argument("--store", type=Path, metavar="FOLDER", help="keep what vision saw there, and use it next time")
    parser.add_argument("-v", "--verbose", action="count", default=0, help="list errors; twice, every event too")
    parser.add_argument("--pictures", nargs=3, metavar=("FROM", "TO", "FOLDER"), help="save what was read meanwhile")
    return parser.parse_args()


def wishes_of(options):
    def value(text):
        try:
            return ast.literal_eval(text)
        except (ValueError, SyntaxError):
            return text

    return {name: value(text) for name, _, text in (wish.partition("=") for wish in options.wish)}


def film(game, seed, options):
    """Nobody answers the referee, so one error may spoil the turns after it."""
    manners = Manners(options.fouls, options.mishaps, options.habits, options.stop_after, options.family)
    players = simulate(game, seed, options.mode, manners, **wishes_of(options))
    camera, setup = players.camera(frame_rate=options.frame_rate), players.setup
    if options.no_taps:
        setup = Setup({name: told for name, told in setup.fields.items() if name not in ("taps", "camps")}, setup.photo)

    def watch(pipeline, frame):
        if options.pictures and pipeline.sighting.reading is not None:
            save_pictures(pipeline, frame, *options.pictures)

    try:
        playthrough = Playthrough.record(setup, camera, watch)
    except CompanionError as error:
        players.rehearse()
        playthrough = Playthrough(dict(setup.fields), refusal=str(error))
    playthrough.truth, playthrough.choices = players.truth, players.table.choices.made
    return playthrough


def save_pictures(pipeline, frame, start, end, folder):
    if float(start) <= frame.time <= float(end):
        Path(folder).mkdir(parents=True, exist_ok=True)
        for name, image in {"frame": frame.image, "read": pipeline.reader.draw(frame.image)}.items():
            cv2.imwrite(f"{folder}/{frame.time:06.1f}-{name}.png", image)


def play(game, seed, options):
    stored = options.store and options.store / f"{game}-{seed}.playthrough"
    playthrough = Playthrough.load(stored) if stored and stored.exists() else film(game, seed, options)
    if stored and not stored.exists():
        playthrough.save(stored)
    calls = [] if playthrough.refusal else playthrough.calls()
    marks = mark(playthrough.truth, calls)
    if playthrough.refusal:
        marks.errors.clear()
        marks.error("refused setup", {"t": 0, "why": playthrough.refusal})
    counts = marks.counts
    print(
        f"{game} {seed}: {counts['turns right']}/{counts['turns']} turns, {counts['fouls caught']}/{counts['fouls']}"
        f" fouls, {counts['false foul']} false, {len(marks.errors)} errors",
        file=sys.stderr,
    )
    if options.verbose and (marks.errors or marks.remarks or options.verbose > 1):
        explain(playthrough, calls, marks, everything=options.verbose > 1)
    return marks


def explain(playthrough, calls, marks, *, everything):
    lines = [(at, what.upper(), event) for at, what, event in marks.errors] + marks.remarks
    if everything:
        lines += [(event["t"], "played", event) for event in playthrough.truth]
        lines += [(call["t"], "    called", call) for call in calls]
    print("   ", playthrough.setup.get("mode", ""), playthrough.setup["players"], playthrough.choices)
    for at, what, event in sorted(lines, key=lambda line: line[0])[: None if everything else 8]:
        print(f"  {at:7.1f} {what}: {json.dumps({name: fact for name, fact in event.items() if name != 't'})}")
    sys.stdout.flush()


def report(results, more=()):
    def share(counts, part, whole):
        return f"{counts[part]}/{counts[whole]} ({counts[part] / counts[whole]:.1%})" if counts[whole] else "-"

    def spread(delays):
        return "{:.1f} s, {:.1f} s".format(*np.percentile(delays, (50, 95))) if delays else "-"

    rows = {"": list(results)}
    rows |= {part: [share(marks.counts, part, whole) for marks in results.values()] for part, whole in SHARES.items()}
    rows |= {name: [marks.counts[name] for marks in results.values()] for name in (*TALLIES, *more)}
    for kind in ("turn", "foul"):
        rows[f"{kind} delay: median, 95%"] = [spread(marks.delays[kind]) for marks in results.values()]
    for name, cells in rows.items():
        print(f"{name:26}", *(f"{cell:>20}" for cell in cells))


def main():
    options = parse()
    cv2.setNumThreads(1)
    results, total = {}, Marks()
    games = [options.game] if options.game else simulations()
    seeds = {game: HELD_OUT[game] if options.seed is None else options.seed for game in games}
    for game, seed in seeds.items():
        marks = results[game] = Marks()
        unit, wanted = ("games", options.games) if options.games else ("turns", options.turns or TURNS[game])
        while marks.counts[unit] < wanted:
            marks.add(play(game, seed + marks.counts["games"], options))
        total.add(marks)
    report(results if options.game else results | {"both": total})
    print(f"Synthetic tables, from seeds {seeds}; {time.process_time():.0f} s of CPU.")
    counts = total.counts
    return counts["turns right"] - counts["invented turn"] >= LEAST_RIGHT * counts["turns"] and not counts["false foul"]


if __name__ == "__main__":
    sys.exit(not main())
