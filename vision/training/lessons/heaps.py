"""Teaches the network of `vision.roulapik.heaps.network`. A picture's place is the middle of what shows of it."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from vision.roulapik.heaps import network as say
from vision.training.fitting import Losses, run
from vision.training.lessons import cells
from vision.training.lessons.tokens import SHARE, network_input, tones, whites
from vision.training.networks import Detector
from vision.training.render.camera import Camera
from vision.training.scenes import shot as field
from vision.training.scenes.heaps import SHOTS
from vision.training.scenes.tokens import STRANGER
from vision.training.stream import Batch

WIDTHS = 32, 48, 64
ON_PIXELS, NEAR = 3.0, 1.7  # cells this near a picture must find it; those so many times as far may
FOUND = 0.25  # the share in view from which it must be found and named


class HeapsLesson(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.networks = nn.ModuleDict({"heaps": Detector(*WIDTHS, inputs=6, answers=say.ANSWERS, odds=1)})

    def forward(self, batch: Batch) -> Losses:
        camera, (in_view, places) = Camera(batch.light, SHOTS), cells.in_view(batch)
        pictures = camera.shoot(batch.light)
        first = torch.arange(len(pictures), device=pictures.device) // SHOTS * SHOTS
        white, photos = whites(camera, pictures)[first], cells.out_of_line(pictures[first])
        answers = run(self.networks["heaps"], network_input(tones(pictures, white), tones(photos, white))).flatten(2)

        labels, marker = torch.cat([batch.labels, in_view[..., None]], 2), cells.Marker(answers)
        kinds = labels[..., field.KIND]
        seen = (kinds > 0) & (kinds <= 1 + STRANGER) & (in_view > cells.HARDLY_SEEN)
        gaps, ways, facts = cells.nearest(places, torch.full_like(kinds, ON_PIXELS), seen, labels)
        on, near = (gaps < 1) & (facts[:, SHARE] > FOUND), gaps < NEAR
        return {
            "picture": marker.odds(say.PICTURE, on, 1.5 * on + ~near),
            "place": 0.2 * marker.values(say.RIGHT, ways, near),
            "share": 0.2 * marker.values(say.SHARE, facts[:, SHARE, None], near),
            "look": _naming(cells.sampled(answers[:, say.LOOK], places)[0], kinds.long() - 1, in_view),
        }


def _naming(looks: Tensor, designs: Tensor, shares: Tensor) -> Tensor:
    """Each picture must look like the whole tokens of its food in the setup photo, and like no others."""
    foods = torch.arange(STRANGER, device=looks.device)[:, None]
    whole = (designs[::SHOTS, None] == foods) & (shares[::SHOTS, None] > 0.7)
    usual = whole.float() @ looks[::SHOTS] / whole.sum(2, keepdim=True).clamp(min=1)
    usual, shown = (each.repeat_interleave(SHOTS, 0) for each in (usual, whole.any(2)))
    distances = (looks[:, :, None] - usual[:, None]).square().sum(3).masked_fill(~shown[:, None], 1e3)
    asked, designs = (designs >= 0) & (designs <= STRANGER) & (shares > FOUND), designs.clamp(0, STRANGER)
    asked &= functional.pad(shown, (0, 1), value=True).gather(1, designs)
    errors = functional.cross_entropy(
        -functional.pad(distances, (0, 1), value=say.STRANGE).mT, designs, reduction="none"
    )
    return (errors * asked).sum() / (25 * len(looks))
