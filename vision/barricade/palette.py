"""The colours of this set's pieces, learned from the pieces themselves."""

from collections.abc import Sequence

import numpy as np

from vision.barricade.network import OUTLINE_SIZE
from vision.barricade.patches import PEDESTAL, Array, Patches
from vision.colours import PAINTS

KEPT = 24  # the latest samples of each colour
HUE_SPREAD, BRIGHTNESS_SPREAD = 0.1, 0.3  # in logarithms; shadows make brightness the weaker sign
GUESS_SPREAD = 2.5  # times wider for a colour that is only known by its name
STRANGER = -9.0  # the score of something that is none of the pieces


def colours_within(patches: Patches, outlines: Array) -> Array:
    """Each piece's BGR colour, without its shaded side and its highlights."""
    pixels = patches.reshape(len(patches), OUTLINE_SIZE, 2, OUTLINE_SIZE, 2, 3).mean(axis=(2, 4))
    colours = np.zeros((len(patches), 3))
    for colour, picture, outline in zip(colours, pixels, outlines, strict=True):
        inside = picture[outline >= 0.7 * outline.max()]
        by_brightness = inside[inside.sum(axis=1).argsort()]
        colour[:] = np.median(by_brightness[len(inside) // 4 :], axis=0)
    return colours


class Palette:
    """All colours are as they would be under the light of the setup photo."""

    def __init__(self, names: Sequence[str], white: float) -> None:
        self.samples = np.full((len(names), KEPT, 3), np.nan)
        self._guesses = [np.array(PAINTS.get(name.lower(), ())).reshape(-1, 3)[:, ::-1] * white / 240 for name in names]

    def learn(self, number: int, colour: Array) -> None:
        self.samples[number] = np.vstack([colour, self.samples[number, :-1]])

    def scores(self, colours: Array) -> Array:
        """count × names: the logarithm of how well each colour suits each name, from 0 down."""
        scores = np.full((len(colours), len(self.samples)), STRANGER + 4)
        for number, (samples, guesses) in enumerate(zip(self.samples, self._guesses, strict=True)):
            known = samples[~np.isnan(samples[:, 0])]
            if len(known):
                # The nearest few, so that neither an odd sample nor those from other light can decide alone.
                nearest = np.sort(_gaps(colours, known), axis=1)[:, : 1 + len(known) // 4]
                scores[:, number] = -5 * np.log1p(nearest.mean(axis=1) / 8)
            elif len(guesses):
                scores[:, number] = -2 - 5 * np.log1p(_gaps(colours, guesses).min(axis=1) / GUESS_SPREAD**2 / 8)
        return scores


def _gaps(colours: Array, samples: Array) -> Array:
    """Squared distances, in spreads."""
    logs, known = np.log(colours + PEDESTAL)[:, None], np.log(samples + PEDESTAL)
    brightness = (logs - known).mean(axis=2)
    tints, known_tints = logs - logs.mean(axis=2, keepdims=True), known - known.mean(axis=1, keepdims=True)
    # Gloss and glare wash a vivid colour out, but keep its hue.
    vividness = np.linalg.norm(known_tints, axis=1)
    along = ((tints - known_tints) * known_tints).sum(axis=2) / (vividness + 1e-6)
    across = ((tints - known_tints) ** 2).sum(axis=2) - along**2
    gaps = across / (HUE_SPREAD * (1 + 0.3 * vividness)) ** 2 + (along / (HUE_SPREAD * (1 + 2 * vividness))) ** 2
    return np.asarray(gaps + (brightness / BRIGHTNESS_SPREAD) ** 2)
