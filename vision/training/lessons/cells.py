"""What the lessons for pieces and for tokens share: both networks answer for each cell of a picture.

A sample is two tables, each in a background shot and two others. Those four are the questions.
"""

import torch
from torch import Tensor
from torch.nn import functional

from vision.detection import CELL_PIXELS
from vision.training.scenes import shot as field
from vision.training.scenes.shot import MOST_LABELS, SIDE_PIXELS
from vision.training.stream import Batch

SHOTS, QUESTIONS = 6, 4  # in a sample
CELLS = SIDE_PIXELS // CELL_PIXELS
HARDLY_SEEN = 0.1  # a share in view


class Marker:
    """Marks pictures × answers × cells."""

    def __init__(self, answers: Tensor) -> None:
        self._answers = answers
        self._count = 25 * len(answers)  # about the number of cells that are on a thing

    def odds(self, answer: int, target: Tensor, weight: Tensor | float = 1) -> Tensor:
        errors = functional.binary_cross_entropy_with_logits(self._answers[:, answer], target.float(), reduction="none")
        return (errors * weight).sum() / self._count

    def values(self, first: int, targets: Tensor, weight: Tensor) -> Tensor:
        said = self._answers[:, first : first + targets.shape[1]]
        errors = functional.smooth_l1_loss(said, targets, reduction="none", beta=0.05)
        return (errors.sum(1) * weight).sum() / self._count


def questions(count: int, device: torch.device) -> tuple[Tensor, Tensor]:
    """The shots to be read, and the reference of each: its background as a rule, and otherwise its twin."""
    backgrounds = torch.arange(0, count, 3, device=device).repeat_interleave(2)
    moments = 1 + torch.arange(len(backgrounds), device=device) % 2
    twins = (3 - moments) * (torch.rand(len(moments), device=device) < 0.12)
    return backgrounds + moments, backgrounds + twins


def nearest(places: Tensor, reach: Tensor, is_thing: Tensor, facts: Tensor) -> tuple[Tensor, Tensor, Tensor]:
    """For each cell: how many times its `reach` away the nearest thing is, the way to it in cells, and its facts."""
    offsets = places[:, :, None] - grid(CELLS, places.device).flatten()
    gaps, things = (offsets.abs() / reach[..., None] + 99 * ~is_thing[..., None]).min(1)
    ways = torch.view_as_real(offsets.gather(1, things[:, None])[:, 0]).mT / CELL_PIXELS
    return gaps, ways, facts.mT.gather(2, things[:, None].expand(-1, facts.shape[2], -1))


def shares(mask: Tensor) -> Tensor:
    """Of each cell."""
    return functional.avg_pool2d(mask[:, None].float(), CELL_PIXELS).flatten(1)


def sampled(answers: Tensor, places: Tensor) -> tuple[Tensor, Tensor]:
    """The answers at about these places, as pictures × places × answers, and which places are in the picture."""
    where = torch.view_as_real(places + torch.randn_like(places))[:, None] / (SIDE_PIXELS / 2)
    said = functional.grid_sample(torch.unflatten(answers, 2, (CELLS, CELLS)), where, align_corners=False)
    return said[:, :, 0].mT, where.abs().amax(3)[:, 0] < 0.95


def out_of_line(pictures: Tensor) -> Tensor:
    count, device = len(pictures), pictures.device
    spread = 0.15 + 1.5 * torch.rand(count, 1, 1, 1, device=device) ** 5
    points = torch.view_as_real(grid(SIDE_PIXELS, device)) + spread * torch.randn(count, 1, 1, 2, device=device)
    return functional.grid_sample(pictures, points / (SIDE_PIXELS / 2), padding_mode="border", align_corners=False)


def grid(count: int, device: torch.device) -> Tensor:
    """The middles of this many cells across and down, from the picture's middle."""
    steps = (torch.arange(count, device=device) - (count - 1) / 2) * (SIDE_PIXELS / count)
    return torch.complex(steps.expand(count, -1), steps[:, None].expand(-1, count))


def in_view(batch: Batch) -> tuple[Tensor, Tensor]:
    """For each label, the share of it that shows, and the middle of that."""
    owners = batch.owners[:, ::2, ::2].flatten(1)
    pixels = grid(SIDE_PIXELS, owners.device)[::2, ::2].flatten()
    totals = pixels.real.new_zeros(len(owners), field.OCCLUDER + 1)
    count, across, down = (
        totals.scatter_add(1, owners, each.expand_as(owners))[:, 1 : MOST_LABELS + 1]
        for each in (torch.ones_like(pixels.real), pixels.real, pixels.imag)
    )
    share = 4 * count / batch.labels[..., field.AREA].clamp(min=1)
    return share.clamp(max=1), torch.complex(across, down) / count.clamp(min=1) + (0.5 + 0.5j)
