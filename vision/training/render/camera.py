"""What a cheap camera makes of the traced light. It runs on batches, and is drawn anew each time a scene is used."""

import math
from functools import cache

import torch
from torch import Tensor
from torch.nn import functional

LUMA_AND_CHROMA = ((0.114, 0.587, 0.299), (0.5, -0.331, -0.169), (-0.081, -0.419, 0.5))  # from BGR


class Camera:
    """One setting for each picture of a batch. Pictures are count × BGR × rows × columns."""

    def __init__(self, light: Tensor, shots: int) -> None:
        """Each run of this many `shots` is taken by one camera, at different moments."""
        self._count, self._device, self._shots = len(light), light.device, shots
        light = light[::shots].repeat_interleave(shots, 0)
        # Automatic exposure brightens a dark scene, but only part of the way.
        metered = (0.4 / (light.mean((1, 2, 3), keepdim=True) + 0.03)) ** self.between(0, 0.6)
        warmth = self.normal(0.2) * torch.linspace(-1, 1, 3, device=self._device).view(1, 3, 1, 1)
        self._gain = metered * torch.exp(self.between(-0.95, 0.4) + warmth + self.normal(0.05, 3))
        self._saturation, self._gamma = self.between(0.7, 1.35), self.between(0.38, 0.58)
        self._contrast, self._black = self.between(-0.1, 0.6), self.between(-0.03, 0.06)
        self._blur = 0.3 + self.between(0, 1) ** 4
        self._sharpening = self.between(0, 1.5) * self.sometimes(0.4)
        self._noise = 0.002 + 0.03 * self.between(0, 1) ** 4
        self._coarseness = 0.002 + 0.07 * self.between(0, 1) ** 3
        self._shots = 1
        self._drift()

    def between(self, low: float, high: float) -> Tensor:
        drawn = torch.empty(self._count // self._shots, 1, 1, 1, 1, device=self._device).uniform_(low, high)
        return drawn.expand(-1, self._shots, -1, -1, -1).flatten(0, 1)

    def normal(self, spread: float, channels: int = 1) -> Tensor:
        drawn = torch.empty(self._count // self._shots, 1, channels, 1, 1, device=self._device).normal_(0, spread)
        return drawn.expand(-1, self._shots, -1, -1, -1).flatten(0, 1)

    def sometimes(self, share: float) -> Tensor:
        return (self.between(0, 1) < share).float()

    def _drift(self) -> None:
        """Between shots the exposure and white balance hunt, and the focus may."""
        far = 1 + 3 * self.sometimes(0.15)
        self._gain = self._gain * torch.exp(far * (self.normal(0.06) + self.normal(0.02, 3)))
        self._blur = (self._blur * torch.exp(far * self.normal(0.1))).clamp(0.25, 1.6)

    def develop(self, light: Tensor) -> Tensor:
        """Colours alone, from 0 to 1."""
        exposed = (light * self._gain).clamp(min=1e-5)
        rolled_off = (1.08 * exposed * (1 + exposed.square().square()).sqrt().rsqrt()).clamp(max=1)
        levels = (rolled_off.log() * self._gamma).exp()  # quicker than a power, on a CPU
        levels = torch.lerp(levels, levels * levels * (3 - 2 * levels), self._contrast)
        levels = torch.lerp(levels.mean(1, keepdim=True).expand_as(levels), levels, self._saturation)
        return (self._black + (1 - self._black) * levels).clamp(0, 1)

    def shoot(self, light: Tensor) -> Tensor:
        """The finished pictures, from 0 to 255."""
        shade = torch.sigmoid((self._field(light) - 0.4) * torch.exp(self.between(0.5, 3.5)))
        depth = self.between(0.1, 0.75) * self.sometimes(0.3) * (1 + self.normal(0.06, 3))
        glare = self._field(light).clamp(min=0) ** 2 * self.between(0, 0.2) * self.sometimes(0.15)
        picture = self._blurred(self.develop(light * (1 - depth * shade) + glare), self._blur)
        picture = picture + self._noise * (torch.randn_like(picture[:, :1]) + 0.6 * torch.randn_like(picture))
        picture = picture + self._sharpening * (picture - functional.avg_pool2d(picture, 3, 1, 1, False, False))
        return (255 * self._compressed(picture)).clamp(0, 255)

    def _field(self, like: Tensor) -> Tensor:
        coarse = torch.randn(self._count, 1, 3, 3, device=self._device)
        return functional.interpolate(coarse, like.shape[2:], mode="bilinear")

    def _blurred(self, picture: Tensor, spread: Tensor) -> Tensor:
        """Unequal across and down, as when something moves."""
        steps = torch.arange(-3, 4, device=self._device) ** 2
        planes = functional.pad(picture, (3, 3, 3, 3), "replicate").flatten(0, 1)[None]
        for shape in ((1, 7), (7, 1)):
            kernel = torch.softmax(-steps / (2 * (spread * torch.exp(self.normal(0.15))) ** 2), 3)
            planes = functional.conv2d(
                planes, kernel.view(-1, 1, *shape).repeat_interleave(3, 0), groups=3 * len(picture)
            )
        return planes.view_as(picture)

    def _compressed(self, picture: Tensor) -> Tensor:
        """As JPEG and video do it: colour at half size, and each block's faint frequencies dropped."""
        to_luma, from_luma = _colour_spaces(self._device)
        planes = torch.einsum("oc,nchw->nohw", to_luma, picture)
        halved = functional.interpolate(functional.avg_pool2d(planes[:, 1:], 2), scale_factor=2, mode="bilinear")
        planes[:, 1:] = torch.lerp(planes[:, 1:], halved, self.sometimes(0.6))
        steps = torch.arange(8, device=self._device)
        cosines = functional.normalize(torch.cos((steps + 0.5) * steps[:, None] * math.pi / 8), dim=1)
        blocks = planes.reshape(len(planes), 3, -1, 8, planes.shape[3] // 8, 8).transpose(3, 4)
        quantum = self._coarseness[..., None, None] * (1 + (steps + steps[:, None]) / 3)
        blocks = cosines.T @ (torch.round(cosines @ blocks @ cosines.T / quantum) * quantum) @ cosines
        return torch.einsum("oc,nchw->nohw", from_luma, blocks.transpose(3, 4).reshape_as(planes))


@cache
def _colour_spaces(device: torch.device) -> tuple[Tensor, Tensor]:
    to_luma = torch.tensor(LUMA_AND_CHROMA)
    return to_luma.to(device), torch.linalg.inv(to_luma).to(device)
