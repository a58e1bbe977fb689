"""Teaches the detector of `vision.detection`."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from vision import detection as say
from vision.colours import PEDESTAL
from vision.training.fitting import Losses, run
from vision.training.lessons import cells
from vision.training.networks import Detector
from vision.training.render.camera import Camera
from vision.training.scenes import shot as field
from vision.training.scenes.shot import OCCLUDER, SIDE_PIXELS
from vision.training.stream import Batch

WIDTHS = 16, 32, 56
NEAR_PIXELS = 4.4  # cells this near a foot must find it; those half as far again may
PLAINLY_SEEN = 0.33  # a share in view
SHARE, PAINT = field.LABEL_SIZE, slice(field.LABEL_SIZE + 1, None)  # facts beside the label's


class PiecesLesson(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        detector = Detector(*WIDTHS, inputs=say.INPUTS, answers=say.ANSWERS, odds=say.COVERED + 1)
        self.networks = nn.ModuleDict({"pieces": detector})

    def forward(self, batch: Batch) -> Losses:
        labels, camera, in_view = batch.labels, Camera(batch.light, cells.SHOTS), cells.in_view(batch)[0]
        feet = torch.complex(labels[..., field.X], labels[..., field.Y])
        is_piece = (labels[..., field.KIND] > 0) & (in_view > cells.HARDLY_SEEN)
        pictures, paints = camera.shoot(batch.light), camera.develop(0.9 * labels[..., field.PAINT].mT[..., None])
        asked, references = cells.questions(len(pictures), pictures.device)
        marks = _marks(feet[references], is_piece[references])
        shown = network_input(pictures[asked], cells.out_of_line(pictures[references]), marks)
        answers = run(self.networks["pieces"], shown).flatten(2)

        labels = torch.cat([labels, in_view[..., None], paints[..., 0].mT], 2)[asked]
        feet, owners, marker = feet[asked], batch.owners[asked], cells.Marker(answers)
        reach = NEAR_PIXELS * (labels[..., field.RADIUS] / 12).clamp(min=1)
        gaps, ways, facts = cells.nearest(feet, reach, is_piece[asked], labels)
        on, near = (gaps < 1) & (facts[:, SHARE] > PLAINLY_SEEN), gaps < 1.5
        size = torch.log(facts[:, field.RADIUS].clamp(min=1) / say.USUAL_RADIUS_PIXELS)
        return {
            "present": 1.5 * marker.odds(say.PRESENT, on, on | ~near),
            "covered": 0.12 * marker.odds(say.COVERED, cells.shares(owners == OCCLUDER)),
            # Outlines are the quickest way to learn what is solid and what is print.
            "outline": 0.35 * marker.odds(say.OUTLINE, cells.shares((owners > 0) & (owners < OCCLUDER))),
            "toppled": 0.7 * marker.odds(say.TOPPLED, facts[:, field.FIRST_TRAIT], on),
            "barricade": 0.4 * marker.odds(say.BLOCKER_SHAPE, facts[:, field.SECOND_TRAIT], on),
            "place": 0.25 * marker.values(say.RIGHT, ways, near),
            "measures": 0.4 * marker.values(say.LOG_RADIUS, torch.stack([size, facts[:, SHARE]], 1), gaps < 1),
            "paint": 0.7 * marker.values(say.PAINT.start, facts[:, PAINT], on),
            "look": _telling_apart(*cells.sampled(answers[:, say.LOOK], feet), labels),
        }


def network_input(pictures: Tensor, references: Tensor, marks: Tensor) -> Tensor:
    """As `vision.detection.network_input` makes it."""
    levels = torch.log(pictures + PEDESTAL) - say.MIDDLE
    change = (levels - torch.log(references + PEDESTAL) + say.MIDDLE) * (marks >= 0)
    padded = functional.pad(levels, (1, 1, 1, 1), "replicate")
    steps = torch.stack(
        [padded[..., 1:-1, 2:] - padded[..., 1:-1, :-2], padded[..., 2:, 1:-1] - padded[..., :-2, 1:-1]], 1
    )
    slopes = steps.mean(2)
    tint = (steps - slopes[:, :, None]).abs().sum((1, 2))[:, None]
    change = 1.5 * change / (change.abs() + say.FAINT_CHANGE)
    slopes = 2 * slopes / (torch.hypot(*slopes.chunk(2, 1)) + say.FAINT_SLOPE)
    return torch.cat([levels, change, marks, slopes, 3 * tint / (tint + say.FAINT_TINT) - 1], 1)


def _marks(feet: Tensor, is_piece: Tensor) -> Tensor:
    """Some are missing, misplaced or false, as in a game. Some pictures get no reference, or only a part of one."""
    count, device = len(feet), feet.device
    luck = torch.rand(feet.shape, device=device)
    marked = torch.where(is_piece, luck > 0.03, (feet != 0) & (luck < 0.02))
    feet = feet + torch.randn_like(feet) * (0.7 + 3 * torch.rand(feet.shape, device=device) ** 4)
    steps = torch.arange(SIDE_PIXELS, device=device) - (SIDE_PIXELS - 1) / 2
    across, down = (
        torch.exp(-(((steps - each[..., None]) / say.MARK_SPREAD_PIXELS) ** 2) / 2) for each in (feet.real, feet.imag)
    )
    marks = ((down * marked[..., None]).mT @ across).clamp(max=1)
    luck = torch.rand(count, 1, 1, device=device)
    patches = functional.interpolate(torch.randn(count, 1, 4, 4, device=device), SIDE_PIXELS, mode="bilinear")[:, 0]
    return marks.masked_fill((luck < 0.42) | ((luck > 0.9) & (patches > 0.3)), say.NO_REFERENCE)[:, None]


def _telling_apart(looks: Tensor, inside: Tensor, labels: Tensor) -> Tensor:
    """In all the shots of a sample, two things must look alike if and only if they are of one kind."""
    kinds, looks = labels[..., field.KIND], looks.reshape(len(looks) // cells.QUESTIONS, -1, looks.shape[2])
    kinds = (kinds * (inside & ((labels[..., SHARE] > PLAINLY_SEEN) | (kinds < 0)))).view(len(looks), -1)
    sizes = looks.square().sum(2)
    distances = sizes[:, :, None] + sizes[:, None] - 2 * looks @ looks.transpose(1, 2)
    same, pairs = kinds[:, :, None] == kinds[:, None], (kinds[:, :, None] > 0) & (kinds[:, None] != 0)
    pairs &= ~torch.eye(kinds.shape[1], dtype=torch.bool, device=kinds.device)
    errors = functional.binary_cross_entropy_with_logits(say.SAME_LOOK - distances, same.float(), reduction="none")
    # Each sample counts alike, however crowded, and so do its like and unlike pairs.
    means = [(errors * each).sum((1, 2)) / (each.sum((1, 2)) + 4) for each in (pairs & same, pairs & ~same)]
    return (means[0] + means[1]).mean() / 2
