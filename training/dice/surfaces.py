"""Tables, cloths, carpets and printed boards, with every flat thing that could pass for a die."""

import cv2
import numpy as np
from numpy.random import Generator

from training.dice.paint import PIPS, colour
from training.dice.solids import Array


def noise(rng: Generator, size: int, across: float, down: float) -> Array:
    """Smooth noise whose blobs are about `across` × `down` pixels."""
    coarse = rng.standard_normal((int(size / down) + 2, int(size / across) + 2), np.float32)
    return cv2.resize(coarse, (size, size), interpolation=cv2.INTER_CUBIC)


def surface(rng: Generator, size: int, *, patterned: bool = False) -> tuple[Array, list[tuple[float, float, float]]]:
    """A picture from 0 to 1, and the (x, y, width) of the marks printed on it."""
    picture = _material(rng, size, rng.uniform(0.5 if patterned else 0, 1))
    if rng.random() < 0.3:  # the edge of a board, a tray or a sheet
        side = np.zeros((size, size), np.uint8)
        corners = cv2.boxPoints((tuple(rng.uniform(-60, size + 60, 2)), (size, 2.0 * size), rng.uniform(0, 180)))
        cv2.fillConvexPoly(side, corners.astype(np.int32), 1)
        cv2.copyTo(_material(rng, size, rng.random()), side, picture)
        if rng.random() < 0.5:
            cv2.polylines(picture, [corners.astype(np.int32)], True, _ink(rng), int(rng.integers(1, 8)), cv2.LINE_AA)
    marks = []
    if rng.random() < 0.6:
        for _ in range(rng.integers(1, 6)):
            draw = (_squares, _artwork, _camp, _target, _writing)[rng.choice(5, p=[0.35, 0.3, 0.13, 0.12, 0.1])]
            at, width = rng.uniform(10, size - 10, 2), rng.uniform(16, 50)
            draw(rng, picture, at, width)
            marks.append((at[0], at[1], width))
    return picture.astype(np.float32) / 255, marks


def _ink(rng: Generator) -> list[float]:
    return list(map(float, 255 * colour(rng)))


def _material(rng: Generator, size: int, kind: float) -> Array:
    """As `kind` goes from 0 to 1, the material goes from plain to patterned."""
    first = colour(rng) if kind > 0.15 else rng.uniform(0.6, 0.95) + rng.normal(0, 0.02, 3)
    second = first * rng.uniform(0.35 if kind > 0.15 else 0.8, 0.95)
    if kind < 0.3:
        mix = 0.1 * noise(rng, size, 60, 60)
    elif kind < 0.5:  # wood
        mix = 0.3 * noise(rng, size, 90, rng.uniform(1.5, 5)) + 0.25 * noise(rng, size, 150, 18)
    elif kind < 0.67:
        mix, second = _weave(rng, size), first * rng.uniform(0.05, 0.6) if rng.random() < 0.6 else colour(rng)
        first, second = (first, second) if rng.random() < 0.4 else (second, first)
    elif kind < 0.84:  # carpet, felt or stone
        grain = rng.uniform(1.5, 9)
        mix = rng.uniform(0.1, 0.7) * noise(rng, size, grain, grain * rng.uniform(0.6, 1.6))
        if rng.random() < 0.5:  # tufts with creases between them
            mix = 0.6 * mix - np.exp(-np.abs(noise(rng, size, 1.5 * grain, 1.5 * grain)) * 3) * rng.uniform(0.3, 1)
        second = second if rng.random() < 0.7 else colour(rng)
    else:  # checks, stripes and polka dots
        wave = np.sin(np.arange(size, dtype=np.float32) * 2 * np.pi / np.exp(rng.uniform(1.6, 5.2)))
        band = np.clip(wave * 8, -1, 1)
        patterns = (band + band[:, None], band * band[:, None], band + 0 * band[:, None], wave + wave[:, None])
        choice = rng.integers(4)
        mix = np.clip(patterns[choice] * 5 - 6.5, -0.5, 0.5) if choice == 3 else patterns[choice] / 4
        mix = mix + rng.uniform(0, 0.35) * noise(rng, size, 2.5, 2.5)
        second = colour(rng)
    turn = cv2.getRotationMatrix2D((size / 2, size / 2), rng.uniform(0, 180), 1)
    mix = cv2.warpAffine(np.clip(mix + 0.5, 0, 1), turn, (size, size), borderMode=cv2.BORDER_REFLECT)
    ends = (255 * np.c_[first, second]).tolist()
    return cv2.merge([cv2.convertScaleAbs(mix, alpha=end - start, beta=start) for start, end in ends])


def _weave(rng: Generator, size: int) -> Array:
    """Rows of stitches, studs or holes, with some missing: any few of them look like pips."""
    pitch = np.exp(rng.uniform(1.3, 2.8)) * rng.uniform(0.75, 1.3, 2)
    wobble = rng.uniform(0, 0.25)
    y, x = (
        places / float(step) + wobble * noise(rng, size, 14, 14) + 2
        for places, step in zip(np.indices((size, size), np.float32), pitch, strict=True)
    )
    x += np.floor(y) % 2 * float(rng.choice([0, 0.5]))
    stitches = (rng.random((128, 128)) < rng.uniform(0.5, 1.2)) * rng.uniform(0.6, 1, (128, 128))
    reach = np.hypot((x % 1 - 0.5) / rng.uniform(0.2, 0.55), (y % 1 - 0.5) / rng.uniform(0.2, 0.45))
    mix = np.clip((1.1 - reach) * 3, 0, 1) * stitches[y.astype(int), x.astype(int)].astype(np.float32)
    return mix - 0.45 + rng.uniform(0, 0.15) * noise(rng, size, 2, 2)


def _pixel(at: Array) -> tuple[int, int]:
    return round(at[0]), round(at[1])


def _disc(picture: Array, at: Array, radius: float, ink: list[float], thickness: int = -1) -> None:
    cv2.circle(picture, _pixel(at * 8), round(radius * 8), ink, thickness, cv2.LINE_AA, 3)


def _axes(rng: Generator) -> Array:
    angle = rng.uniform(0, 2 * np.pi)
    return np.array([[np.cos(angle), np.sin(angle)], [-np.sin(angle), np.cos(angle)]])


def _squares(rng: Generator, picture: Array, at: Array, width: float) -> None:
    """A chain of a board's squares, turning corners as it goes."""
    pitch = width * rng.choice([1, 1, 0.4])
    steps, fill, line = _axes(rng) * pitch, _ink(rng), _ink(rng) if rng.random() < 0.4 else [20.0] * 3
    radius, thickness, style = pitch * rng.uniform(0.3, 0.48), int(rng.integers(1, 4)), rng.integers(3)
    for heading in rng.choice(4, 2, replace=False):
        here = at
        for _ in range(rng.integers(2, 8)):
            step = steps[heading % 2] * (1 if heading < 2 else -1)
            gap = step * radius / pitch
            cv2.line(picture, _pixel(here + gap), _pixel(here + step - gap), line, thickness + 1, cv2.LINE_AA)
            if style:
                _disc(picture, here, radius, fill if rng.random() < 0.9 else _ink(rng))
            if style < 2:
                _disc(picture, here, radius, line, thickness)
            here, heading = here + step, (heading + (rng.random() < 0.2)) % 4


def _artwork(rng: Generator, picture: Array, at: Array, width: float) -> None:
    inks = [_ink(rng) for _ in range(4)]
    for _ in range(rng.integers(2, 16)):
        centre, ink = at + rng.normal(0, width * 0.45, 2), inks[rng.integers(4)]
        sides, kind = width * np.exp(rng.uniform(-2.4, 0.1, 2)), rng.integers(4)
        box = (tuple(centre), tuple(sides), rng.uniform(0, 180))
        scribble = (centre + rng.normal(0, sides[0] / 2, (4, 2))).astype(np.int32)
        if kind == 0:
            cv2.ellipse(picture, box, ink, -1, cv2.LINE_AA)
        elif kind == 1:
            cv2.fillConvexPoly(picture, cv2.boxPoints(box).astype(np.int32), ink, cv2.LINE_AA)
        elif kind == 2:
            cv2.fillPoly(picture, [scribble], ink, cv2.LINE_AA)
        else:
            cv2.polylines(picture, [scribble], False, ink, int(rng.integers(1, 3)), cv2.LINE_AA)


def _camp(rng: Generator, picture: Array, at: Array, width: float) -> None:
    """Dots in a die's pattern, with no die under them."""
    axes, ink, radius = _axes(rng) * width * 0.27, _ink(rng), width * rng.uniform(0.07, 0.15)
    thickness = int(rng.choice([-1, -1, 1]))
    for place in np.flatnonzero(PIPS[rng.choice([1, 2, 3, 4, 5, 5, 5, 6])]):
        _disc(picture, at + (np.array(divmod(place, 3)) - 1) @ axes, radius, ink, thickness)


def _target(rng: Generator, picture: Array, at: Array, width: float) -> None:
    inks = _ink(rng), _ink(rng)
    for ring, share in enumerate([0.55, *sorted(rng.uniform(0.08, 0.5, rng.integers(1, 4)), reverse=True)]):
        _disc(picture, at, width * share, inks[ring % 2])


def _writing(rng: Generator, picture: Array, at: Array, width: float) -> None:
    text = "".join(rng.choice(list("aeoBOQ8690%:.i#"), 6))
    cv2.putText(picture, text, _pixel(at - [width, 0]), 0, width / 40, _ink(rng), int(rng.integers(1, 4)), cv2.LINE_AA)
