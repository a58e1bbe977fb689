"""Proposes a course from a photo of tiles that were never taught."""

from collections.abc import Mapping

import numpy as np

from vision.circles import rescale, shrink
from vision.protocol import Image, Point
from vision.tiles.clearings import find_clearings
from vision.tiles.course import FOODS, Clearing, Course, point
from vision.tiles.paths import find_paths
from vision.tiles.pictures import read_pictures
from vision.tiles.tokens import Token, cut_tokens, radius
from vision.tiles.tones import to_tones, working_scale

SURE_ALONE = 0.75  # a clearing with no path must be this clear, as a share of the usual


def propose(photo: Image, samples: Mapping[str, Point]) -> Course:
    """The clearings and paths that seem to be there, given a point on one token of each food. It may be empty."""
    return propose_with(photo, cut_tokens(photo, samples))


def propose_with(photo: Image, tokens: Mapping[str, Token]) -> Course:
    scale = working_scale(photo)
    tones = to_tones(shrink(photo, scale))
    patches = find_clearings(tones, scale * float(np.median([radius(tokens[food]) for food in FOODS])))
    links = find_paths(tones, patches)
    linked = {index for link in links for index in link}
    if not linked:
        return Course({}, ())
    usual = np.median([patches[index].score for index in linked])
    kept = [index for index, patch in enumerate(patches) if index in linked or patch.score > SURE_ALONE * usual]
    links = [(kept.index(first), kept.index(second)) for first, second in links]
    patches = [
        patch._replace(at=complex(rescale(np.array(patch.at), 1 / scale)), radius=patch.radius / scale)
        for patch in (patches[index] for index in kept)
    ]
    shows = read_pictures(photo, patches, links, tokens)
    return Course.named([Clearing(point(patch.at), what) for patch, what in zip(patches, shows, strict=True)], links)
