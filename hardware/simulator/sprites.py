"""Draws one thing and its shadow, as the camera sees them."""

from dataclasses import dataclass

import cv2
import numpy as np

from hardware.simulator.geometry import Array, spin, tip, unit
from hardware.simulator.lens import Lens
from hardware.simulator.light import Light
from hardware.simulator.sheets import SUBPIXEL_BITS
from hardware.simulator.solids import Facets, Thing

Box = tuple[int, int, int, int]  # left, top, right, bottom
FLAT = 5  # things lower than this lie under the shadows of others
CONTACT_SHADE = 0.3
LENS_BLUR = 0.6  # pixels


@dataclass(frozen=True)
class Sprite:
    box: Box
    colour: Array  # already multiplied by its opacity
    clear: Array  # how much of what is behind shows through, of 255
    shadow: Array  # how much of the light reaches the table, of 255
    flat: bool
    distance: float


def bounds(pixels: Array, margin: float) -> Box:
    (left, top), (right, bottom) = pixels.min(0) - margin, pixels.max(0) + margin + 1
    return int(left), int(top), int(right), int(bottom)


def overlap(one: Box, other: Box) -> Box | None:
    left, top = max(one[0], other[0]), max(one[1], other[1])
    right, bottom = min(one[2], other[2]), min(one[3], other[3])
    return (left, top, right, bottom) if left < right and top < bottom else None


def crop(image: Array, box: Box, origin: Box = (0, 0, 0, 0)) -> Array:
    return image[box[1] - origin[1] : box[3] - origin[1], box[0] - origin[0] : box[2] - origin[0]]


def fixed_point(pixels: Array) -> Array:
    return np.asarray(pixels * 2**SUBPIXEL_BITS + 0.5, np.int32)


def sprite_of(thing: Thing, lens: Lens, light: Light, gain: Array) -> Sprite:
    """`gain` is the light on the table where the thing stands."""
    turn = spin(thing.turn) @ tip(thing.tip)
    upright = thing.solid.layers[0].corners[:, ::2].reshape(-1, 3)
    body = upright @ turn.T
    shift = np.array([*thing.at, thing.lift - body[:, 2].min()])
    body += shift
    shadow = lens.project(light.shadow_of(body))
    softness = light.softness * lens.pixels_per_mm * min(1, (body[:, 2].max() + 3) / 20)
    margin = 2.5 * softness + 4 * lens.pixels_per_mm
    box = bounds(np.concatenate([shadow, lens.project(body)]), margin)

    layers = [layer.moved(turn, shift) for layer in thing.solid.layers]
    flat, waist = body[:, 2].max() < FLAT, thing.solid.waist
    if flat:
        outlines = [lens.project(light.shadow_of(layers[1].corners[0]))]
    elif waist:
        outlines = [_hull(shadow[upright[:, 2] <= waist + 1]), _hull(shadow[upright[:, 2] >= waist - 1])]
    else:
        outlines = [_hull(shadow)]
    dark = _blot(outlines, box, softness, light.direct)
    if not flat and len(foot := body[body[:, 2] < 3]):
        contact = _hull(lens.project(foot * (1, 1, 0)))
        dark = cv2.add(dark, _blot([contact], box, 1.5 * lens.pixels_per_mm, CONTACT_SHADE))

    painted = _body(layers, thing, box, lens, light, gain)
    return Sprite(
        box,
        cv2.cvtColor(painted, cv2.COLOR_BGRA2BGR),
        cv2.cvtColor(255 - painted[..., 3], cv2.COLOR_GRAY2BGR),
        cv2.cvtColor(255 - dark, cv2.COLOR_GRAY2BGR),
        flat=flat,
        distance=float(np.linalg.norm(shift[:2] - lens.position[:2])) - 100 * thing.lift,
    )


def _hull(points: Array) -> Array:
    return cv2.convexHull(points.astype(np.float32))[:, 0]


def _blot(outlines: list[Array], box: Box, blur: float, depth: float) -> Array:
    blot = np.zeros((box[3] - box[1], box[2] - box[0]), np.uint8)
    for outline in outlines:
        cv2.fillPoly(blot, [fixed_point(outline - box[:2])], (255 * depth,), cv2.LINE_8, SUBPIXEL_BITS)
    # Two box filters are nearly a Gaussian, at a cost that does not grow with the blur.
    width = 2 * round(1.2 * max(blur, 0.8)) + 1
    return cv2.blur(cv2.blur(blot, (width, width)), (width, width))


def _body(layers: list[Facets], thing: Thing, box: Box, lens: Lens, light: Light, gain: Array) -> Array:
    width, height = box[2] - box[0], box[3] - box[1]
    fineness = 4 if width * height < 6000 else 2
    canvas = np.zeros((height * fineness, width * fineness, 4), np.uint8)
    middle = layers[0].corners[:, 0].mean(0)
    to_eye = unit(lens.position - middle)
    for layer in layers:
        rays = lens.position - layer.corners[:, 0]
        facing = np.flatnonzero((rays * layer.normals).sum(1) > 0)
        if not len(facing):
            continue
        order = facing[np.argsort(layer.corners[facing].sum(1) @ to_eye)]
        colours = light.shade(layer.colours[order], layer.normals[order], middle, to_eye, thing.solid.gloss) * gain
        outlines = fixed_point((lens.project(layer.corners[order]) - box[:2] + 0.5) * fineness - 0.5)
        for outline, colour in zip(outlines, colours.tolist(), strict=True):
            cv2.fillPoly(canvas, [outline], (*colour, 255), cv2.LINE_8, SUBPIXEL_BITS)
    return cv2.GaussianBlur(cv2.resize(canvas, (width, height), interpolation=cv2.INTER_AREA), (3, 3), LENS_BLUR)
