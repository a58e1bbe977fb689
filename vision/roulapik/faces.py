"""Learns what a token looks like from one tap on it.

The tap says neither how large the token is nor where it ends, and the table may be patterned. But the photo holds
other copies, turned every way: what they share, and the table around them lacks, is the token.
"""

from typing import NamedTuple

import cv2
import numpy as np

from vision.circles import Array, cut_out, edge_directions, roundness
from vision.protocol import Image
from vision.roulapik.tones import best_response, disc, peaks

COPIES = 5  # besides the tapped one
SHARED, STRIKING = 0.75, 1.7
SPREAD = np.array([0.12, 0.07, 0.07], np.float32)  # how much two views of the same spot differ in each tone
ROUGH_TURNS, FINE_TURNS = 16, 48
_SUM = np.ones((1, 3))


class Face(NamedTuple):
    tones: Array  # a square patch with the token at its centre
    mask: Image
    places: tuple[complex, ...] = ()  # of the copies in the photo


class Pose(NamedTuple):
    at: complex
    turn: complex = 1


def learn_face(picture: Array, table: Image, tap: complex, pitch: float) -> Face | None:
    """`picture` is in tones, and `table` masks where tokens may lie. None if nothing stands out at the tap."""
    flat = picture.copy()
    flat[..., 0] -= cv2.blur(picture[..., 0], (round(3 * pitch),) * 2)
    flat /= SPREAD
    reach = round(0.7 * pitch)
    # A wide first look finds the copies best, unless it takes in a neighbour that touches the sample.
    poses: list[Pose] = []
    for within in (0.36 * pitch, 0.22 * pitch, 0.14 * pitch):
        if len(poses) <= 3:
            first = _blob(_evidence(_patches(flat, [Pose(tap)], reach))[0] > STRIKING, within)
            first = (
                cv2.dilate(first, disc(1))
                if first is not None
                else (_distances(2 * reach + 1) < within).astype(np.uint8)
            )
            face = Face(cut_out(flat, tap, 1, 1j, reach), first)
            poses = max(poses, _copies(flat, face, tap, _search(flat, table, face, pitch), pitch), key=len)
    for attempt in range(3):
        masks = _masks(_patches(flat, poses, reach), pitch)
        if masks is None:
            return None
        rows, columns = np.nonzero(masks[0])
        offset = complex(round(columns.mean()) - reach, round(rows.mean()) - reach)
        poses = [Pose(at + offset * turn, turn) for at, turn in poses]
        mask, core = (cut_out(each, complex(reach, reach) + offset, 1, 1j, reach) for each in masks)
        if attempt < 2:
            face = Face(np.median(_patches(flat, poses, reach), axis=0), core)
            places = [pose.at for pose in poses] if attempt else _search(flat, table, face, pitch)
            poses = _copies(flat, face, poses[0].at, places, pitch)
    patches = _patches(picture, poses, reach)
    lightness = patches[:, mask > 0, 0].mean(axis=1)
    patches[..., 0] += (np.median(lightness) - lightness)[:, None, None]
    return Face(np.median(patches, axis=0), mask, tuple(pose.at for pose in poses))


def turned(patch: Array, turn: complex, reach: int | None = None) -> Array:
    """A square patch turned, and by the size of `turn` enlarged, about its centre."""
    middle = patch.shape[0] // 2
    return cut_out(patch, complex(middle, middle), 1 / turn, 1j / turn, middle if reach is None else reach)


def turns(count: int) -> list[complex]:
    return list(np.exp(2j * np.pi * np.arange(count) / count))


def radius_of(mask: Image) -> float:
    rows, columns = np.nonzero(mask)
    return float(np.hypot(rows - mask.shape[0] // 2, columns - mask.shape[1] // 2).max())


def _patches(picture: Array, poses: list[Pose], reach: int) -> Array:
    return np.stack([cut_out(picture, at, turn, 1j * turn, reach) for at, turn in poses])


def _distances(size: int) -> Array:
    steps = np.arange(size) - size // 2
    return np.asarray(np.hypot(steps[:, None], steps))


def _masks(patches: Array, pitch: float) -> tuple[Image, Image] | None:
    """The whole token, and the part of it that the table cannot mimic.

    Copies are fitted by that part, or they would be turned until the cloth around them agrees as well.
    """
    evidence, agreed = _evidence(patches)
    chance = np.quantile(evidence[_distances(len(evidence)) > 0.45 * pitch], 0.97)
    shared = cv2.morphologyEx(
        ((evidence > max(SHARED, 1.6 * chance)) & agreed).astype(np.uint8), cv2.MORPH_OPEN, disc(2)
    )
    core = _blob(evidence > STRIKING, 0.6 * pitch)
    mask = _blob((evidence > STRIKING) | (shared > 0), 0.6 * pitch) if len(patches) > 3 else core
    if mask is None:
        return None
    mask = mask | _backing(patches, np.sqrt(mask.sum() / np.pi) * 1.1, 0.5 * pitch)
    return mask, mask if core is None or core.sum() < 0.25 * mask.sum() else core


def _backing(patches: Array, least: float, most: float) -> Image:
    """The disc on which the picture is printed, if there is one: on a pale table only its rim shows."""
    size, middle = patches.shape[1], patches.shape[1] // 2
    cosine, sine = np.mean([edge_directions(25 * patch) for patch in patches], axis=0)
    mask, best = np.zeros((size, size), np.uint8), 0.35
    for radius in np.arange(least + 1.5, most, 0.7):
        support = roundness((cosine, sine), radius)[middle - 3 : middle + 4, middle - 3 : middle + 4]
        _, score, _, (x, y) = cv2.minMaxLoc(support)
        if score > best:
            mask, best = cv2.circle(0 * mask, (middle - 3 + x, middle - 3 + y), round(radius + 0.5), (1,), -1), score
    return mask


def _evidence(patches: Array) -> tuple[Array, Image]:
    """For each pixel, the log odds that the copies resemble each other there rather than their surroundings.

    And where all copies agree, but for one that a neighbour may overlap.
    """
    size = patches.shape[1]
    distance = _distances(size)
    usual, odds = np.median(patches, axis=0), []
    for patch in patches:
        around = patch[distance > 0.44 * size][::13]
        gaps = np.square(patch).sum(axis=2)[..., None] - 2 * patch @ around.T + np.square(around).sum(axis=1)
        like_table = np.exp(-0.5 * gaps).mean(axis=2)
        like_token = np.exp(-0.25 * np.square(patch - usual).sum(axis=2))
        odds.append(np.log((like_token + 0.05) / (like_table + 0.05)))
    dissent = (np.square(patches - usual).sum(axis=3) > 4).sum(axis=0)
    agreed = cv2.morphologyEx((dissent <= 1).astype(np.uint8), cv2.MORPH_OPEN, disc(2))
    return cv2.GaussianBlur(np.mean(odds, axis=0), (0, 0), 0.7), cv2.dilate(agreed, disc(1)) > 0


def _blob(found: Image, within: float) -> Image | None:
    """The blob near the centre, with its holes filled."""
    size = len(found)
    distance = _distances(size)
    found = found & (distance < within)
    count, labels = cv2.connectedComponents(cv2.morphologyEx(found.astype(np.uint8), cv2.MORPH_OPEN, disc(1)))
    nearness = np.bincount(labels.ravel(), np.exp(-np.square(distance / (0.15 * size))).ravel(), count)[1:]
    if count < 2 or nearness.max() < 0.004 * size**2:
        return None
    outlines, _ = cv2.findContours((labels == 1 + nearness.argmax()).astype(np.uint8), cv2.RETR_EXTERNAL, 1)
    return cv2.drawContours(np.zeros((size, size), np.uint8), outlines, -1, 1, -1)


def _search(flat: Array, table: Image, face: Face, pitch: float) -> list[complex]:
    """Roughly where the picture is most like this face."""
    small = cv2.pyrDown(flat)
    reach = round(radius_of(face.mask) / 2) + 1
    blurred, kernels = cv2.GaussianBlur(face.tones, (0, 0), 1), []
    for turn in turns(ROUGH_TURNS):
        look, weight = turned(blurred, turn / 2, reach), turned(face.mask.astype(np.float32), turn / 2, reach)
        kernels.append(np.dstack([2 * look, -np.ones_like(weight)]) * weight[..., None] / weight.sum())
    off_colour = cv2.transform(
        np.square(cv2.blur(small, (reach, reach)) - face.tones[face.mask > 0].mean(axis=0)), _SUM
    )
    allowed = table[::2, ::2] > 0
    zone = allowed & (off_colour <= np.quantile(off_colour[allowed], 0.1))
    # The squared difference from the face, but for a constant and the sign.
    closeness = best_response(np.dstack([small, cv2.transform(np.square(small), _SUM)]), np.stack(kernels), zone)
    return list(2 * peaks(closeness, -np.inf, pitch / 8, 14))


def _copies(flat: Array, face: Face, sample: complex, places: list[complex], pitch: float) -> list[Pose]:
    """The sample, and the best of the other places once each is fitted exactly."""
    reach, angles = round(radius_of(face.mask)) + 1, turns(FINE_TURNS)
    looks = np.stack([turned(face.tones, turn, reach).ravel() for turn in angles])
    weights = np.stack([turned(face.mask.astype(np.float32), turn, reach).repeat(3) for turn in angles])
    weights /= weights.sum(axis=1, keepdims=True)
    nudges = [complex(x, y) for x in range(-2, 3) for y in range(-2, 3)]
    fits = []
    for place in places:
        if abs(place - sample) > 0.25 * pitch:
            seen = _patches(flat, [Pose(place + nudge) for nudge in nudges], reach).reshape(len(nudges), -1)
            errors = np.square(seen) @ weights.T - 2 * seen @ (weights * looks).T + (weights * looks**2).sum(axis=1)
            nudge, angle = np.unravel_index(errors.argmin(), errors.shape)
            fits.append((float(errors.min()), Pose(place + nudges[nudge], angles[angle])))
    fits.sort(key=lambda fit: fit[0])
    fits = [
        fit for rank, fit in enumerate(fits) if all(abs(fit[1].at - pose.at) > 0.25 * pitch for _, pose in fits[:rank])
    ]
    # A game that is picked up half-way may show no other copy: then nothing fits much better than bare table.
    table = np.median(face.tones[face.mask == 0], axis=0)
    worst = 0.45 * np.square(face.tones[face.mask > 0] - table).mean()
    return [Pose(sample), *(pose for error, pose in fits[:COPIES] if error < min(worst, 3 * fits[0][0] + 0.5))]
