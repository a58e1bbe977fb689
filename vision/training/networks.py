"""The networks' shapes. They use only layers that OpenCV 4.6 runs on any size of picture."""

import copy
import warnings
from collections.abc import Iterable
from itertools import pairwise
from pathlib import Path

import onnx
import torch
from torch import Tensor, nn


def layer(inputs: int, outputs: int, kernel: int = 3, stride: int = 1, padding: int = 1) -> nn.Sequential:
    return nn.Sequential(
        nn.Conv2d(inputs, outputs, kernel, stride, padding, bias=False), nn.BatchNorm2d(outputs), nn.ReLU()
    )


def stack(layers: Iterable[tuple[int, int, int, int]], outputs: int, inputs: int = 3) -> nn.Sequential:
    """Each layer is (channels, kernel, stride, padding)."""
    modules, before = [], inputs
    for channels, *shape in layers:
        modules.append(layer(before, channels, *shape))
        before = channels
    return nn.Sequential(*modules, nn.Conv2d(before, outputs, 1))


class Residual(nn.Module):
    def __init__(self, channels: int) -> None:
        super().__init__()
        self.branch = nn.Sequential(layer(channels, channels), layer(channels, channels)[:2])

    def forward(self, features: Tensor) -> Tensor:
        return torch.relu(features + self.branch(features))


class Detector(nn.Module):
    """A small U-Net that answers at a quarter of the picture's size. The widths are at a half, quarter and eighth."""

    def __init__(self, half: int, quarter: int, eighth: int, *, inputs: int, answers: int, odds: int) -> None:
        """The first `odds` of its answers say whether something is there."""
        super().__init__()
        self.detail = nn.Sequential(
            layer(inputs, half, 4, 2), layer(half, half), layer(half, quarter, 4, 2), Residual(quarter)
        )
        self.context = nn.Sequential(
            layer(quarter, eighth, 4, 2), Residual(eighth), Residual(eighth), nn.ConvTranspose2d(eighth, quarter, 2, 2)
        )
        last = nn.Conv2d(2 * quarter, answers, 1)
        assert last.bias is not None
        nn.init.constant_(last.bias[:odds], -3.5)  # most cells show nothing
        self.head = nn.Sequential(layer(quarter, quarter), layer(quarter, 2 * quarter, 1, 1, 0), last)

    def forward(self, pictures: Tensor) -> Tensor:
        detail = self.detail(pictures)
        answers: Tensor = self.head(detail + self.context(detail))
        return answers


def resume(network: nn.Module, path: Path) -> None:
    """Takes up exported weights. Their normalisation was folded away, so it is measured again on the next batch."""
    stored = [torch.tensor(onnx.numpy_helper.to_array(each)) for each in _weights(onnx.load(path))]
    modules = [*network.modules(), nn.Identity()]
    layers = [pair for pair in pairwise(modules) if isinstance(pair[0], nn.Conv2d | nn.ConvTranspose2d)]
    for weight, bias, (convolution, after) in zip(stored[::2], stored[1::2], layers, strict=True):
        if isinstance(after, nn.BatchNorm2d):
            sizes = weight.flatten(1).norm(dim=1).clamp(min=1e-6)
            convolution.load_state_dict({"weight": weight / sizes[:, None, None, None]})
            _calibrate(after, sizes, bias)
        else:
            convolution.load_state_dict({"weight": weight, "bias": bias})


def blend(path: Path, start: Path) -> None:
    """Averages a network's weights with those that it started from. It then keeps most of what either knew."""
    model = onnx.load(path)
    for new, old in zip(_weights(model), _weights(onnx.load(start)), strict=True):
        mean = (onnx.numpy_helper.to_array(new) + onnx.numpy_helper.to_array(old)) / 2
        new.CopyFrom(onnx.numpy_helper.from_array(mean, new.name))
    onnx.save(model, path)


def _weights(model: onnx.ModelProto) -> list[onnx.TensorProto]:
    """The filters and the bias of each layer in turn."""
    stored = {each.name: each for each in model.graph.initializer}
    return [stored[name] for node in model.graph.node if node.op_type.startswith("Conv") for name in node.input[1:]]


def _calibrate(normalisation: nn.BatchNorm2d, gain: Tensor, bias: Tensor) -> None:
    def measure(_: nn.Module, given: tuple[Tensor, ...]) -> None:
        spread, mean = torch.std_mean(given[0].detach().float().cpu(), (0, 2, 3), correction=0)
        normalisation.weight.data.copy_(gain * spread)
        normalisation.bias.data.copy_(gain * mean + bias)
        hook.remove()

    hook = normalisation.register_forward_pre_hook(measure)


def export(network: nn.Module, path: Path) -> None:
    inputs = next(module for module in network.modules() if isinstance(module, nn.Conv2d)).in_channels
    free = {end: {0: "batch", 2: f"{end}_rows", 3: f"{end}_columns"} for end in ("input", "output")}
    with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
        # The newer exporter cannot write the old operator set that OpenCV 4.6 reads.
        torch.onnx.export(
            copy.deepcopy(network).cpu().eval(),
            (torch.zeros(1, inputs, 40, 40),),
            path,
            input_names=["input"],
            output_names=["output"],
            dynamic_axes=free,
            opset_version=11,
            dynamo=False,
        )
