"""An endless supply of traced samples. Other processes invent them, and each is used a few times."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import cv2
import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor
from torch.utils.data import DataLoader, IterableDataset, get_worker_info

from vision.training.render.atlas import Atlas
from vision.training.render.tracer import ON_GPU, trace
from vision.training.scenes.shot import ANGLE, LEAN_X, LEAN_Y, SIDE_PIXELS, Sample, X, Y

DEVICE = torch.device("cuda" if ON_GPU else "cpu")
REUSE = 12 if ON_GPU else 24  # times that a sample is used, on average
MEMORY = 160  # batches of samples that are kept

Inventor = Callable[[Generator, Atlas], Sample]


class Batch(NamedTuple):
    """The shots of all samples, one after another. A label's place is in pixels from the picture's middle."""

    light: Tensor
    owners: Tensor  # of each pixel
    labels: Tensor


class _Samples(IterableDataset[Sample]):
    def __init__(self, invent: Inventor, atlas: Atlas, seed: int) -> None:
        self._invent, self._atlas, self._seed = invent, atlas, seed

    def __iter__(self) -> Iterator[Sample]:
        worker = get_worker_info()
        rng = np.random.default_rng([self._seed, worker.id if worker else 0])
        while True:
            yield self._invent(rng, self._atlas)


def batches(invent: Inventor, atlas: Atlas, seed: int, size: int, workers: int) -> Iterator[Batch]:
    cv2.setNumThreads(0)  # its threads do not survive a fork
    fresh = -(-2 * size // REUSE)
    loader = iter(DataLoader(_Samples(invent, atlas, seed), fresh, num_workers=workers, pin_memory=ON_GPU))
    outlines, decals = (torch.from_numpy(np.stack(each)).to(DEVICE) for each in (atlas.outlines, atlas.decals))
    room, count = fresh * (MEMORY * size // fresh), 0
    kept: list[Tensor] = []
    rng = np.random.default_rng(seed)
    for invented in loader:
        rows = {name: each.to(DEVICE, non_blocking=True).flatten(0, 1) for name, each in invented.items()}
        light, seen = trace(rows["stage"], rows["solids"], rows["grounds"], outlines, decals, SIDE_PIXELS)
        owners = rows["owners"].gather(1, seen.flatten(1).long()).view_as(seen).byte()
        traced = [each.unflatten(0, (fresh, -1)) for each in (light.half(), owners, rows["labels"])]
        kept = kept or [each.new_empty(room, *each.shape[1:]) for each in traced]
        for store, new in zip(kept, traced, strict=True):
            store[count % room :][:fresh] = new
        count += fresh
        for _ in range(REUSE * fresh // size):
            chosen = torch.randint(min(count, room), (size,), device=DEVICE)
            light, owners, labels = (store[chosen].flatten(0, 1) for store in kept)
            yield _mirrored(Batch(light.float(), owners.long(), labels), *rng.random(3) < 0.5)


def _mirrored(batch: Batch, across: bool, down: bool, diagonally: bool) -> Batch:
    light, owners, labels = batch
    for wanted, axis, fields in ((across, -1, [X, LEAN_X, ANGLE]), (down, -2, [Y, LEAN_Y, ANGLE])):
        if wanted:
            light, owners = light.flip(axis), owners.flip(axis)
            labels[..., fields] *= -1
    if diagonally:
        light, owners = light.mT.contiguous(), owners.mT.contiguous()
        labels[..., [X, Y, LEAN_X, LEAN_Y]] = labels[..., [Y, X, LEAN_Y, LEAN_X]]
        labels[..., ANGLE] *= -1  # give or take a quarter turn
    return Batch(light, owners, labels)
