"""Gradient descent for a set time: Muon for the filters and Adam for the rest, which suits a short run."""

import time
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator

import torch
from torch import Tensor, nn
from torch.optim import swa_utils

from vision.training.stream import DEVICE, Batch

MUON_RATE, ADAM_RATE, MOMENTUM, WEIGHT_DECAY = 0.006, 0.003, 0.93, 0.03
WARM_UP_STEPS = 60
AVERAGED_STEPS = 150
REPORT_SECONDS = 60

Losses = dict[str, Tensor]


class Muon:
    """Momentum that is made orthogonal. PyTorch's own works in bfloat16, which on a CPU takes a fifth of each step."""

    def __init__(self, filters: Iterable[Tensor]) -> None:
        self._momenta = {weight: torch.zeros_like(weight) for weight in filters}

    @torch.no_grad()
    def step(self, rate: float) -> None:
        for weight, momentum in self._momenta.items():
            assert weight.grad is not None
            rows = weight.grad.lerp(momentum.lerp_(weight.grad, 1 - MOMENTUM), MOMENTUM).flatten(1)
            rows = rows / (rows.norm() + 1e-7)
            for _ in range(4):  # Newton-Schulz
                gram = rows @ rows.T
                rows = rows.addmm(gram.addmm(gram, gram, beta=-4.775, alpha=2.0315), rows, beta=3.4445)
            weight.mul_(1 - rate * WEIGHT_DECAY).sub_(rows.view(weight.shape), alpha=rate)


def fit(
    networks: nn.ModuleDict, losses: Callable[[Batch], Losses], batches: Iterator[Batch], seconds: float, pace: float
) -> Iterator[tuple[int, nn.Module]]:
    """Now and then, and at the end, yields the number of steps and the networks, averaged over the latest steps."""
    networks.to(DEVICE, memory_format=torch.channels_last)  # type: ignore[call-overload]
    filters = [each.weight for each in networks.modules() if isinstance(each, nn.Conv2d) and each.bias is None]
    others = [each for each in networks.parameters() if all(each is not weight for weight in filters)]
    muon, adam = Muon(filters), torch.optim.Adam(others, betas=(0.9, 0.99))
    averaging = swa_utils.get_ema_multi_avg_fn(1 - 5 / AVERAGED_STEPS)  # type: ignore[no-untyped-call]
    averaged = swa_utils.AveragedModel(networks, multi_avg_fn=averaging, use_buffers=True)
    totals: dict[str, Tensor | float] = defaultdict(float)
    start = reported = time.monotonic()
    counted = 0
    for step, batch in enumerate(batches, 1):
        networks.zero_grad()
        terms = losses(batch)
        torch.stack([*terms.values()]).sum().backward()  # type: ignore[no-untyped-call]
        nn.utils.clip_grad_norm_(filters, 1)  # or one odd scene would outweigh the momentum of many
        now = time.monotonic()
        left = max(0.0, 1 - (now - start) / seconds)
        rate = pace * min(step / WARM_UP_STEPS, 1, 1.1 * left + 0.003)
        adam.param_groups[0]["lr"] = ADAM_RATE * rate
        adam.step()
        muon.step(MUON_RATE * rate)
        if step % 5 == 1:
            averaged.update_parameters(networks)
        for name, term in terms.items():
            totals[name] += term.detach()
        if now - reported > REPORT_SECONDS or not left:
            means = ", ".join(f"{name} {float(total) / (step - counted):.4f}" for name, total in totals.items())
            print(f"{now - start:.0f} s, step {step}: {means}", flush=True)
            totals, reported, counted = defaultdict(float), now, step
            yield step, averaged.module
        if not left:
            return


def run(network: nn.Module, pictures: Tensor) -> Tensor:
    is_quicker = pictures.is_cuda or bool(torch.cpu.get_capabilities().get("avx512_bf16"))
    with torch.autocast(pictures.device.type, torch.bfloat16, enabled=is_quicker):
        answers: Tensor = network(pictures.contiguous(memory_format=torch.channels_last))
    return answers.float()
