"""Trains the judge. For a crop it gives the classes, then the die's offset, log width and turn within the crop."""

import math
from pathlib import Path

import cv2
import numpy as np
import torch
from numpy.random import Generator
from torch.nn import functional

from training.dice.scenes import NARROWEST, SIZE, Die, Scene
from training.dice.solids import Array
from training.learning import export, fit, recolour, stack, tensor
from vision.dice.finder import propose
from vision.dice.networks import CLASSES, NO_DIE, UNREADABLE, WEIGHTS, Pose, cut, standardise

LAYERS = [(24, 4, 2, 1), (32, 4, 2, 1), (48, 3, 1, 1), (48, 3, 1, 1), (64, 4, 2, 1), (64, 3, 1, 0), (96, 3, 1, 0)]
STEPS, BATCH = 14_000, 96

Example = tuple[Array, list[int], list[float]]  # a crop, the classes that count as right, and the pose with a weight


def train(scenes: list[Scene], folder: Path) -> None:
    rng, network = np.random.default_rng(0), stack(LAYERS, CLASSES + 5)
    dice = [(scene, die) for scene in scenes for die in scene.dice if die.covered < 0.6]
    decoys = [(scene, pose) for scene in scenes for pose in scene.decoys if _clear(scene, pose)]
    mistakes = [(scene, pose) for scene in scenes for pose in _mistakes(scene)]
    print(f"{len(dice)} dice, {len(decoys)} decoys, {len(mistakes)} mistakes of the finder", flush=True)

    def example() -> Example:
        kind = rng.random()
        if kind < 0.74:
            return _die(rng, *dice[rng.integers(len(dice))])
        if kind < 0.78:
            return _part(rng, *dice[rng.integers(len(dice))])
        pool = decoys if kind < 0.86 else mistakes
        scene, pose = pool[rng.integers(len(pool))]
        return cut(scene.image, _jitter(rng, pose, 0.07, math.pi)), [NO_DIE], [0] * 6

    def loss() -> torch.Tensor:
        crops, classes, poses = zip(*(_mirror(rng, example()) for _ in range(BATCH)), strict=True)
        answer = network(tensor(standardise(np.stack([recolour(rng, crop) for crop in crops])))).flatten(1)
        right = torch.tensor([[label in allowed for label in range(CLASSES)] for allowed in classes])
        chances, pose = answer[:, :CLASSES].log_softmax(1), torch.tensor(poses, dtype=torch.float32)
        named = -chances.masked_fill(~right, -1e4).logsumexp(1)
        placed = functional.smooth_l1_loss(answer[:, CLASSES:], pose[:, :5], reduction="none", beta=0.05)
        return (named - 0.01 * chances.mean(1) + placed @ torch.tensor([1, 1, 1, 0.25, 0.25]) * pose[:, 5]).mean()

    fit(network, loss, STEPS)
    torch.save(network.state_dict(), folder / "judge.pt")
    export(network, WEIGHTS / "judge.onnx")


def _clear(scene: Scene, pose: Pose) -> bool:
    return 0 < min(pose[:2]) < max(pose[:2]) < SIZE and all(
        pose.distance(die.pose) > 0.7 * die.pose.width for die in scene.dice
    )


def _mistakes(scene: Scene) -> list[Pose]:
    width = NARROWEST * 1.2
    return [pose for _, pose in propose(scene.image, width, 2 * width) if _clear(scene, pose)]


def _jitter(rng: Generator, pose: Pose, spread: float, turn: float) -> Pose:
    right, down, size = rng.normal(0, spread, 3).tolist()
    angle = pose.angle + rng.normal(0, turn) + rng.integers(4) * math.pi / 2
    return Pose(pose.x + right * pose.width, pose.y + down * pose.width, pose.width * math.exp(size), angle)


def _die(rng: Generator, scene: Scene, die: Die) -> Example:
    """As the finder proposes it, or as the judge's own first look has squared it up."""
    view = _jitter(rng, die.pose, 0.11, math.pi) if rng.random() < 0.35 else _jitter(rng, die.pose, 0.05, 0.09)
    offset = complex(die.pose.x - view.x, die.pose.y - view.y) / view.width * np.exp(-1j * view.angle)
    turn = 4 * (die.pose.angle - view.angle)
    pose = [offset.real, offset.imag, math.log(die.pose.width / view.width), math.cos(turn), math.sin(turn), 1]
    if die.covered > 0.22 or die.cocked > 0.92:
        classes = [UNREADABLE, NO_DIE] if die.covered > 0.45 else [UNREADABLE]
    else:
        classes = [die.face, UNREADABLE] if die.covered > 0.1 or die.cocked > 0.75 else [die.face]
    return cut(scene.image, view), classes, pose


def _part(rng: Generator, scene: Scene, die: Die) -> Example:
    """A pip or a corner, which the finder may take for a small die."""
    view = _jitter(rng, die.pose, 0.25, math.pi)._replace(width=die.pose.width * rng.uniform(0.25, 0.5))
    return cut(scene.image, view), [NO_DIE], [0] * 6


def _mirror(rng: Generator, example: Example) -> Example:
    crop, classes, (right, down, size, cos, sin, weight) = example
    return (cv2.flip(crop, 1), classes, [-right, down, size, cos, -sin, weight]) if rng.random() < 0.5 else example
