"""Draws all that is flat: the table top and the sheets on it, in the light of the room."""

from collections.abc import Iterable

import cv2
import numpy as np

from hardware.simulator.geometry import Array, Point, at_height, spin
from hardware.simulator.lens import Lens
from hardware.simulator.light import Light
from hardware.simulator.sheets import SUBPIXEL_BITS, Sheet
from hardware.simulator.sprites import LENS_BLUR, Box, bounds, crop, fixed_point, overlap

VIGNETTE = 0.14  # the share of light lost in the corners
GAIN_LEVELS = 180  # gains are held in bytes, with room for those above one


def gain_at(point: Point, lens: Lens, light: Light) -> Array:
    return _gain(np.array(point), lens.project((*point, 0)), lens, light)


def backdrop(top: Sheet, sheets: Iterable[Sheet], lens: Lens, light: Light) -> Array:
    pixels = lens.coarse_pixels()
    points = lens.ground(pixels)
    ground = lens.refine(points.astype(np.float32))
    glare = lens.refine(np.asarray(light.glare_on(points) * np.full(3, 255), np.uint8)) if light.glare else None
    image = _seen(top, ground, lens)
    boxes = {sheet: overlap(bounds(_edge(sheet, lens), 60), (0, 0, *lens.size)) for sheet in sheets}
    for sheet, box in boxes.items():
        if box:
            shadow = _mask(lens.project(light.shadow_of(_rim(sheet, sheet.thickness))), box, light.direct)
            width = 2 * round(lens.pixels_per_mm) + 1
            shade = cv2.cvtColor(255 - cv2.blur(shadow, (width, width)), cv2.COLOR_GRAY2BGR)
            cv2.multiply(crop(image, box), shade, crop(image, box), 1 / 255)
    for sheet, box in boxes.items():
        if box:
            face = _seen(sheet, crop(ground, box), lens)
            if glare is not None:
                face = cv2.add(face, cv2.multiply(255 - face, crop(glare, box), scale=1 / 255))
            cover = cv2.cvtColor(_mask(_edge(sheet, lens), box, 1), cv2.COLOR_GRAY2BGR)
            behind = cv2.multiply(crop(image, box), 255 - cover, scale=1 / 255)
            cv2.add(behind, cv2.multiply(face, cover, scale=1 / 255), crop(image, box))
    gain = lens.refine(cv2.convertScaleAbs(_gain(points, pixels, lens, light), alpha=GAIN_LEVELS))
    return cv2.GaussianBlur(cv2.multiply(image, gain, scale=1 / GAIN_LEVELS), (3, 3), LENS_BLUR)


def _gain(points: Array, pixels: Array, lens: Lens, light: Light) -> Array:
    middle = np.array(lens.size) / 2
    outwards = np.minimum(((pixels - middle) ** 2).sum(-1, keepdims=True) / (middle @ middle), 1)
    return np.asarray(light.falling_on(points) * (1 - VIGNETTE * outwards))


def _seen(sheet: Sheet, ground: Array, lens: Lens) -> Array:
    source = sheet.print
    turn = spin(-sheet.turn)[:2, :2] * source.pixels_per_mm
    xs, ys = cv2.split(cv2.transform(ground, np.column_stack([turn, source.middle - turn @ sheet.at])))
    shrink = source.pixels_per_mm / lens.pixels_per_mm
    image = cv2.GaussianBlur(source.image, (0, 0), 0.35 * shrink) if shrink > 1.3 else source.image
    return cv2.remap(image, xs, ys, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REFLECT)


def _rim(sheet: Sheet, z: float) -> Array:
    """Many points, since the lens bends straight edges."""
    corners = sheet.corners
    return at_height(np.linspace(corners, np.roll(corners, -1, 0), 12, endpoint=False, axis=1).reshape(-1, 2), z)


def _edge(sheet: Sheet, lens: Lens) -> Array:
    return lens.project(_rim(sheet, 0))


def _mask(outline: Array, box: Box, level: float) -> Array:
    mask = np.zeros((box[3] - box[1], box[2] - box[0]), np.uint8)
    return cv2.fillPoly(mask, [fixed_point(outline - box[:2])], (255 * level,), cv2.LINE_AA, SUBPIXEL_BITS)
