"""Teaches the network of `vision.roulapik.spotting`. A token's place is the middle of what shows of it."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from vision.roulapik import spotting as say
from vision.roulapik.tones import BLACK, OPPONENTS
from vision.training.fitting import Losses, run
from vision.training.lessons import cells
from vision.training.networks import stack
from vision.training.render.camera import Camera
from vision.training.scenes import shot as field
from vision.training.scenes.shot import OCCLUDER, SIDE_PIXELS
from vision.training.scenes.tokens import BALL, STRANGER
from vision.training.stream import Batch

LAYERS = (20, 4, 2, 1), (32, 4, 2, 1), (32, 3, 1, 1), (56, 4, 2, 1), (56, 3, 1, 1), (56, 3, 1, 1), (96, 1, 1, 0)
ON_PIXELS, NEAR = 3.0, 1.8  # cells this near a token must find it; those so many times as far may
FOUND, NAMED = 0.3, 0.42  # the shares in view from which a token must be found, and told from the others
STRANGE = 9.0  # the squared distance between two looks at which they are as likely to be different pictures
SHARE = field.LABEL_SIZE  # a fact beside the label's


class TokensLesson(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.networks = nn.ModuleDict({"tokens": stack(LAYERS, 4 * say.ANSWERS, inputs=6)})

    def forward(self, batch: Batch) -> Losses:
        camera, (in_view, middles) = Camera(batch.light, cells.SHOTS), cells.in_view(batch)
        pictures = camera.shoot(batch.light)
        asked, references = cells.questions(len(pictures), pictures.device)
        white = whites(camera, pictures)[references]
        # The setup photo must be read too, with nothing but itself to go by.
        itself = torch.rand_like(white[:, :1]) < 0.12
        photos = torch.where(itself, pictures[asked], cells.out_of_line(pictures[references]))
        shown = network_input(tones(pictures[asked], white), tones(photos, white))
        answers = functional.pixel_shuffle(run(self.networks["tokens"], shown), 2).flatten(2)

        labels, marker = torch.cat([batch.labels, in_view[..., None]], 2)[asked], cells.Marker(answers)
        kinds, centres = labels[..., field.KIND], torch.complex(labels[..., field.X], labels[..., field.Y])
        seen = (kinds > 0) & (labels[..., SHARE] > cells.HARDLY_SEEN)
        # What the picture's edge cuts off is no lesson about heaps.
        cut = torch.view_as_real(centres).abs().amax(2) > SIDE_PIXELS / 2 - labels[..., field.RADIUS]
        places, reach = torch.where(cut, centres, middles[asked]), torch.full_like(kinds, ON_PIXELS)
        gaps, ways, facts = cells.nearest(places, reach, seen & (kinds != BALL), labels)
        on, near = (gaps < 1) & (facts[:, SHARE] > FOUND), gaps < NEAR
        ball_gaps, ball_ways, ball = cells.nearest(centres, 2 * reach, seen & (kinds == BALL), labels)
        on_ball, near_ball = (ball_gaps < 1) & (ball[:, SHARE] > FOUND), ball_gaps < NEAR
        placed = marker.values(say.RIGHT, _pose(ways, facts), near & ~near_ball)
        return {
            "token": marker.odds(say.TOKEN, on, 1.5 * on + ~near),
            "ball": marker.odds(say.BALL, on_ball, on_ball | ~near_ball),
            "hand": 0.1 * marker.odds(say.HAND, cells.shares(batch.owners[asked] == OCCLUDER)),
            "side": 0.5 * marker.odds(say.FACE_UP, facts[:, field.FIRST_TRAIT], near & (facts[:, SHARE] > FOUND)),
            "place": 0.15 * (placed + marker.values(say.RIGHT, _pose(ball_ways, ball), near_ball)),
            "look": _telling_apart(*cells.sampled(answers[:, say.LOOK], places), labels),
        }


def whites(camera: Camera, pictures: Tensor) -> Tensor:
    """The colour of white in each, as roughly as the reader knows it."""
    white = 255 * camera.develop(torch.full_like(pictures[..., :1, :1], 0.8))
    return white * torch.exp(0.1 * torch.randn_like(white[:, :1]) + 0.04 * torch.randn_like(white))


def tones(pictures: Tensor, white: Tensor) -> Tensor:
    """As `vision.roulapik.tones.tones` makes them."""
    opponents = torch.einsum("oc,nchw->nohw", pictures.new_tensor(OPPONENTS), pictures / white)
    light = opponents[:, :1] + BLACK
    return torch.cat([light.log(), opponents[:, 1:] / light], 1)


def network_input(now: Tensor, photo: Tensor) -> Tensor:
    """As `vision.roulapik.spotting.network_input` makes it."""
    gains, offsets = now.new_tensor([say.GAINS, say.OFFSETS])[..., None, None]
    return torch.cat([now * gains + offsets, (now - photo) * gains], 1)


def _pose(ways: Tensor, facts: Tensor) -> Tensor:
    return torch.cat([ways, 3 * torch.log(facts[:, field.RADIUS, None].clamp(min=1) / say.RADIUS)], 1)


def _telling_apart(looks: Tensor, inside: Tensor, labels: Tensor) -> Tensor:
    """Each picture must look like the whole tokens of its food on the sample's other table, and like no others."""
    tables = len(looks) // 2
    looks, share = looks.reshape(tables, -1, looks.shape[2]), (labels[..., SHARE] * inside).view(tables, -1)
    designs, other = labels[..., field.KIND].long().view(tables, -1) - 1, torch.arange(tables, device=looks.device) ^ 1
    whole = (designs[:, None] == torch.arange(STRANGER, device=looks.device)[:, None]) & (share[:, None] > 0.8)
    usual, shown = (whole.float() @ looks / whole.sum(2, keepdim=True).clamp(min=1))[other], whole.any(2)[other]
    distances = (looks[:, :, None] - usual[:, None]).square().sum(3).masked_fill(~shown[:, None], 1e3)
    asked, designs = (designs >= 0) & (designs <= STRANGER) & (share > NAMED), designs.clamp(0, STRANGER)
    designs = designs.where(functional.pad(shown, (0, 1)).gather(1, designs), STRANGER)
    errors = functional.cross_entropy(-functional.pad(distances, (0, 1), value=STRANGE).mT, designs, reduction="none")
    return 2 * (errors * asked).sum() / (25 * 2 * tables)
