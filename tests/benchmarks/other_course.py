"""Measures how well a Roulapik course with other tiles is told from one that is only hard to see.

python -m tests.benchmarks.other_course [--tables N] [--seed FIRST]
"""

import argparse
from collections import Counter
from dataclasses import replace

from companion.games.roulapik.camera import reader
from companion.games.roulapik.demo.table import roulapik_taps
from companion.setup_file import Setup
from hardware.simulator.light import LIGHTINGS
from hardware.simulator.roulapik.table import RoulapikTable

SIZE = (1230, 924)


class Forest:
    """A simulated co-op table, and a reader that has seen its start."""

    def __init__(self, seed, **wishes):
        self._wishes = {"seed": seed, "size": SIZE, "varied": True} | wishes
        table = self.table = RoulapikTable(**self._wishes)
        fields = {"game": "roulapik", "mode": "solo", "players": list(table.colours)} | roulapik_taps(table)
        self.reader = reader(Setup.parse(fields), table.picture())
        self.chance, self.sheets = table.chance, table.scene.sheets
        self.tiles = list(self.sheets)[2:-1]

    def is_other(self):
        self.table.time += 2
        return self.reader.read(self.table.picture()).other_course

    def swap(self):
        one, other = self.chance.sample(self.tiles, 2)
        first, second = self.sheets[one], self.sheets[other]
        self.sheets[one], self.sheets[other] = replace(first, at=second.at), replace(second, at=first.at)

    def turn_round(self):
        self.table.slide(self.chance.choice(self.tiles), 0, 180)

    def turn_over(self):
        tile = self.chance.choice(self.tiles)
        back = tile[0] + "ab"[tile[1] == "a"]
        printed = RoulapikTable(**self._wishes | {"row": [back]}).scene.sheets[back].print
        self.sheets[tile] = replace(self.sheets[tile], print=printed)

    def shift_all(self):
        places = [self.sheets[tile].at for tile in self.tiles]
        for tile, at in zip(self.tiles, places[1:] + places[:1], strict=True):
            self.sheets[tile] = replace(self.sheets[tile], at=at)

    def hide(self):
        """A head or a hand, for the next picture."""
        at = self.table.near(self.sheets[self.chance.choice(self.tiles)].at, 120)
        self.chance.choice((self.table.lean_over, self.table.rest_hand))(at, 2)

    def slip(self):
        self.table.slide(self.chance.choice(self.tiles), self.chance.uniform(2, 9), self.chance.uniform(-2, 2), 90)

    def relight(self):
        self.table.switch_light(self.chance.choice(list(LIGHTINGS)))

    def bump(self):
        self.table.bump_camera(self.chance.uniform(3, 30), self.chance.uniform(-3, 3))

    def mug(self):
        self.table.set_down_mug(self.table.near(self.sheets[self.chance.choice(self.tiles)].at, 120))


REBUILDS = (Forest.swap, Forest.turn_round, Forest.turn_over, Forest.shift_all)
MISHAPS = (*4 * [Forest.hide], Forest.slip, Forest.relight, Forest.hide, Forest.bump, Forest.mug, *3 * [Forest.hide])


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, default=20)
    parser.add_argument("--seed", type=int, default=3000)
    options, right, tried = parser.parse_args(), Counter(), Counter()

    def note(what, is_right):
        tried[what] += 1
        right[what] += is_right
        if not is_right:
            print(f"seed {seed}: {what}: wrong", flush=True)

    for seed in range(options.seed, options.seed + options.tables):
        forest = Forest(seed)
        for rebuild in REBUILDS:
            before = dict(forest.sheets)
            rebuild(forest)
            note(f"{rebuild.__name__} noticed", forest.is_other())
            forest.sheets.update(before)
            note("put right again", not forest.is_other() and forest.reader.trouble != "board-not-found")
        for mishap in MISHAPS:
            mishap(forest)
            note(f"{mishap.__name__} ignored", not forest.is_other())
    for what, count in tried.items():
        print(f"{what}: {right[what]} of {count}")


if __name__ == "__main__":
    main()
