"""The network's shape, and what it is taught."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import nn

from training.learning import export, fit, stack, tensor
from training.squares.examples import Source, batch
from training.squares.scenes import Scene
from vision.barricade.network import KINDS, OUTLINE_SIZE, WEIGHTS

LAYERS = ((32, 4, 2, 1), (48, 3, 2, 1), (48, 3, 1, 1), (64, 3, 2, 1), (64, 3, 1, 1), (96, 4, 1, 0))
STEPS, BATCH = 11_000, 128
OUTLINE_WEIGHT = 3.0


def loss(network: nn.Sequential, rng: np.random.Generator, sources: Sequence[Source]) -> torch.Tensor:
    examples = batch(rng, sources, BATCH)
    odds, outlines = network(tensor(examples.inputs)).flatten(1).split([len(KINDS), OUTLINE_SIZE**2], dim=1)
    right = odds.log_softmax(1).masked_fill(~torch.from_numpy(examples.allowed), -1e4).logsumexp(1)
    drawn = nn.functional.binary_cross_entropy_with_logits(outlines, torch.from_numpy(examples.outlines))
    return OUTLINE_WEIGHT * drawn - right.mean()


def train(scenes: Sequence[Scene]) -> nn.Sequential:
    rng, sources = np.random.default_rng(0), [Source(scene) for scene in scenes]
    network = stack(LAYERS, len(KINDS) + OUTLINE_SIZE**2, inputs=9)
    fit(network, lambda: loss(network, rng, sources), STEPS)
    export(network, WEIGHTS)
    return network
