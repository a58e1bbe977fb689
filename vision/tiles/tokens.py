"""What the food tokens look like, and how much something else looks like them."""

from collections.abc import Mapping, Sequence

import cv2
import numpy as np

from vision.circles import Array, cut_out, rescale, shrink
from vision.protocol import Image, Point, VisionError
from vision.tiles.course import FOODS, point
from vision.tiles.tones import around, band, length, main_tones, peaks, to_tones, working_scale

Token = Image  # square, centred and as large as in the photo, with a fourth channel that is opaque on the token

WINDOW = 0.075  # of the photo's longer side: from a tap to well beyond its token
REACH = 12  # pictures are compared at 25 pixels a side
TURNS = 24


def cut_tokens(photo: Image, samples: Mapping[str, Point]) -> dict[str, Token]:
    for food in FOODS:
        if food not in samples:
            raise VisionError(f"tap one {food} token")
        if not (0 <= samples[food][0] < photo.shape[1] and 0 <= samples[food][1] < photo.shape[0]):
            raise VisionError(f"the tap on the {food} token is outside the photo")
    return {food: _cut_token(photo, complex(*samples[food]), food) for food in FOODS}


def _cut_token(photo: Image, tap: complex, food: str) -> Token:
    step, reach = WINDOW * max(photo.shape[:2]) / 80, 80
    tones = to_tones(cv2.GaussianBlur(cut_out(photo, tap, step, 1j * step, reach), (0, 0), 0.7))
    # The table has the colours that are common on every side of the tap; a neighbouring token is on one side only.
    means, labels = main_tones(tones[::2, ::2].reshape(-1, 3), 10)
    offsets = np.arange(-reach, reach + 1, 2) + 1j * np.arange(-reach, reach + 1, 2)[:, None]
    sides = ((np.angle(offsets) + np.pi) * 4 / np.pi).astype(int).ravel() % 8
    alike = length(means[:, None] - means)[:, labels] < 0.08
    shares = np.array([alike[:, (sides == side) & (abs(offsets).ravel() > 0.45 * reach)].mean(1) for side in range(8)])
    common = np.median(shares, axis=0)
    table = means[common >= min(0.12, common.max())]
    # A token's shadow is the table, darker.
    strange = np.min([length((tones - tone) * np.where(tones < tone, [0.45, 1, 1], 1)) for tone in table], axis=0)
    noise = np.median(strange)
    mask = cv2.morphologyEx((strange > max(0.09, 3 * noise)).astype(np.uint8), cv2.MORPH_CLOSE, np.ones((3, 3)))
    cv2.drawContours(mask, cv2.findContours(mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0], -1, (1,), -1)
    depth = cv2.distanceTransform(np.pad(mask, 1), cv2.DIST_L2, 5)[1:-1, 1:-1]
    rows, columns = np.indices(depth.shape)
    away = np.hypot(rows - reach, columns - reach)
    row, column = np.unravel_index(np.where(away < depth + 5, depth - 0.2 * away, -99).argmax(), depth.shape)
    thickness = depth[row, column]
    if thickness < 3:
        raise VisionError(f"there is no token where the {food} was tapped")
    # Necks are cut, since they lead to tokens that touch this one.
    cores = cv2.connectedComponents((depth > 0.6 * thickness).astype(np.uint8))[1]
    own = cores == cores[row, column]
    from_own, from_other = (
        cv2.distanceTransform((~core).astype(np.uint8), cv2.DIST_L2, 5) for core in (own, (cores > 0) & ~own)
    )
    mask &= (from_own < np.minimum(1.3 * thickness, from_other)) & (np.hypot(rows - row, columns - column) < 3 * thickness)
    parts = cv2.connectedComponents(mask, connectivity=4)[1]
    mask = (parts == parts[row, column]).astype(np.uint8)
    places = (columns + 1j * rows)[mask > 0]
    middle = places.mean()
    size = round(float(np.quantile(abs(places - middle), 0.99)) * step * 1.1)
    picture = cut_out(photo, tap + (middle - reach * (1 + 1j)) * step, 1, 1j, size)
    return np.dstack([picture, cut_out(mask * 255, middle, 1 / step, 1j / step, size)])


def radius(token: Token) -> float:
    return len(token) / 2.2


def views(token: Token, sizes: Sequence[float]) -> Array:
    """The token at every turn and at these shares of the picture's width, as rows of pixels from 0 to 1."""
    found = []
    for size in sizes:
        scale = 2 * size * (2 * REACH + 1) / len(token)
        small = np.pad(cv2.resize(token, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA), ((2,), (2,), (0,)))
        small, middle = cv2.blur(small, (3, 3)), (len(small) - 1) * (0.5 + 0.5j)
        found += [cut_out(small, middle, 2 * turn, 2j * turn, REACH) for turn in around(TURNS)]
    return np.array(found, np.float32).reshape(len(found), -1, 4) / 255


def glimpses(photo: Image, at: complex, reach: float) -> Array:
    """What lies within `reach` of a place, cut out like `views`, from several places close by."""
    step, play = reach / REACH, 2
    fine = cut_out(photo, at, step / 3, 1j * step / 3, 3 * (REACH + play) + 1)
    patch = cv2.blur(fine, (4, 4))[1::3, 1::3].astype(np.float32) / 255
    windows = np.lib.stride_tricks.sliding_window_view(patch, (2 * REACH + 1, 2 * REACH + 1, 3))
    return windows.reshape((2 * play + 1) ** 2, -1, 3)


def find_tokens(photo: Image, tokens: Mapping[str, Token], tiles: Sequence[Array]) -> dict[str, Point]:
    """A token of each food that can be found off the tiles."""
    scale = working_scale(photo) / 2
    tones = to_tones(shrink(photo, scale))
    free = np.ones(tones.shape[:2], np.float32)
    for outline in tiles:
        cv2.fillConvexPoly(free, np.round(outline * scale).astype(np.int32), (0,))
    found = {}
    for food, token in tokens.items():
        size = radius(token)
        inner, outer = (cv2.filter2D(tones, -1, band(a * size * scale, b * size * scale)) for a, b in _BLOB)
        rows, columns = peaks(length(inner - outer) * free, 0.05, max(1, round(size * scale / 2)), 60)
        places = rescale(columns + 1j * rows, 1 / scale)
        turned = views(token, [1.0])
        unlike = [_unlike(glimpses(photo, place, 1.1 * size), turned) for place in places]
        if unlike and min(unlike) < 0.3:
            found[food] = point(places[np.argmin(unlike)])
    return found


_BLOB = ((0.0, 0.6), (1.1, 1.5))


def _unlike(seen: Array, turned: Array) -> float:
    """What is left of the token's pattern, from 0 to 1, after the best turn and the best change of light."""
    weights = turned[..., 3] ** 2
    rim = (turned[..., 3].max(axis=0) < 0.5).nonzero()[0]
    table = np.median(seen[:, rim], axis=(0, 1))
    colours = turned[..., :3]
    means = np.einsum("vp,vpc->c", weights, colours) / weights.sum()
    gains = np.einsum("sp,spc->c", np.broadcast_to(weights.mean(0), seen.shape[:2]), seen) / len(seen)
    gains = gains / weights.mean(axis=0).sum() / (means + 1e-3)
    brightness = np.clip(gains.mean(), 0.4, 2.5)
    gains = np.clip(gains, 0.8 * brightness, 1.25 * brightness)
    drawn = (colours * gains - table) * turned[..., 3:]
    return float(difference((seen - table).reshape(len(seen), -1), drawn.reshape(len(drawn), -1)).min())


def difference(first: Array, second: Array) -> Array:
    """Between each row of one and each of the other: 0 when equal, 1 when unrelated."""
    energy = (first**2).sum(axis=1)[:, None] + (second**2).sum(axis=1)
    return np.asarray(1 - 2 * (first @ second.T) / (energy + 1e-6))
