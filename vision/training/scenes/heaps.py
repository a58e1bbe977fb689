"""One invented box of Roulapik tokens on one table: spread out as for the setup photo, and then in heaps."""

import numpy as np
from numpy.random import Generator

from vision.roulapik.heaps.network import RADIUS_PIXELS
from vision.training.render.atlas import Atlas
from vision.training.render.stage import Viewpoint, lighting
from vision.training.scenes.shot import Sample, Shot, sample
from vision.training.scenes.tokens import MOST_SLANT, STRANGER, Box, Token, fill, table_for

SHOTS = 5
REACH_PIXELS = 50


def invent(rng: Generator, atlas: Atlas) -> Sample:
    box = Box(rng, atlas, RADIUS_PIXELS * rng.lognormal(0, 0.1))
    viewpoint, light, shots = Viewpoint.random(rng, MOST_SLANT), lighting(rng), []
    for tokens in (_spread(rng, box), *(_heaped(rng, box) for _ in range(SHOTS - 1))):
        shots.append(shot := Shot(viewpoint, lighting(rng) if rng.random() < 0.12 else light))
        fill(rng, atlas, shot, box, tokens)
        if rng.random() < 0.15:
            box.add_ball(shot)
    return sample(shots, [table_for(rng, atlas, box)])


def _spread(rng: Generator, box: Box) -> list[Token]:
    """Two of each food."""
    places = rng.permutation([x + 1j * y for x in (-34, 0, 34) for y in (-34, 0, 34)])
    return [
        box.dropped(number % 3, True, place + complex(*rng.normal(0, 3, 2)), [])
        for number, place in enumerate(places[:6])
    ]


def _heaped(rng: Generator, box: Box) -> list[Token]:
    """A token on its own kind is the hardest to make out, so that is made common."""
    tokens: list[Token] = []
    count, closest = rng.integers(12, 26), rng.uniform(0.65, 1.2)
    for _ in range(6 * count):
        place, design = complex(*rng.uniform(-REACH_PIXELS, REACH_PIXELS, 2)), int(rng.integers(3))
        if tokens and rng.random() < 0.85:
            under = tokens[rng.integers(len(tokens))]
            place = under.place + rng.uniform(closest, 1.75) * box.radius * np.exp(7j * rng.random())
            design = under.design if rng.random() < 0.2 else design
        gaps = np.array([abs(place - other.place) for other in tokens]) / box.radius
        is_free = (gaps > closest).all() and (gaps < 1.5).sum() <= 3
        if is_free and len(tokens) < count and max(abs(place.real), abs(place.imag)) < REACH_PIXELS:
            tokens.append(box.dropped(design if rng.random() < 0.98 else STRANGER, rng.random() < 0.95, place, tokens))
    return tokens
