"""Draw scenes and train both networks: `python -m tools.camera.train`. Needs torch and onnx.

The scenes are ray-traced dice of many kinds, among game pieces, through a poor lens. Few are badly
blurred: a finder that is taught murky dice sees them in every smudge.

The defaults made the shipped networks, in 157 minutes on two cores of an AMD EPYC. It trains in
bfloat16 where the processor has it, so another machine gives other weights from the same seed.
"""

import argparse
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import cv2
import numpy as np
import torch
from torch import Tensor, nn
from torch.utils import data

from firmware.camera import counter, finder
from tools.camera import lessons, networks
from tools.camera.paint import Rng

SEED = 1
FINDER_STEPS, COUNTER_STEPS = 44_000, 76_000
FILTER_RATE, OTHER_RATE = 7e-3, 3e-3  # of learning, at their peak
SHORT_FLOATS = torch.cpu.get_capabilities().get("avx512_bf16", False)  # a third faster
Lessons = Callable[[Rng], Iterator[lessons.Batch]]


class Course(data.IterableDataset):  # type: ignore[misc]
    """Lessons for a process of their own to draw."""

    def __init__(self, batches: Lessons, number: int) -> None:
        self._batches, self._number = batches, number

    def __iter__(self) -> Iterator[lessons.Batch]:
        cv2.setNumThreads(1)
        return self._batches(np.random.default_rng([SEED, self._number]))


def muon(filters: Tensor, momentum: Tensor, rate: float) -> None:
    """A step of Muon, which learns faster than Adam. Torch's own takes no convolutions."""
    momentum.lerp_(filters.grad, 0.1)
    step = filters.grad.lerp(momentum, 0.9).flatten(1)
    step /= step.norm() + 1e-7
    for _ in range(5):  # Newton-Schulz: every direction gets a step of much the same length
        square = step @ step.T
        step = 3.4445 * step + (2.0315 * square @ square - 4.775 * square) @ step
    filters *= len(filters) ** 0.5 / filters.norm()
    filters -= rate * step.view(filters.shape)


def _is_hidden(weights: Tensor) -> bool:
    """Only the layers that give answers have filters narrower than 3."""
    return bool(weights.ndim == 4 and weights.shape[-1] >= 3)


def teach(network: nn.Module, course: Course, loss: Callable[..., Tensor], steps: int) -> None:
    network.to(memory_format=torch.channels_last)
    hidden = [each for each in network.parameters() if _is_hidden(each)]
    momenta = [torch.zeros_like(filters) for filters in hidden]
    others = [each for each in network.parameters() if not _is_hidden(each)]
    adam = torch.optim.AdamW(others, fused=True)
    batches = iter(data.DataLoader(course, batch_size=None, num_workers=1, prefetch_factor=24))
    losses = []
    for step in range(1, steps + 1):
        pictures, *truth = next(batches)
        with torch.autocast("cpu", enabled=SHORT_FLOATS):
            error = loss(network(pictures.contiguous(memory_format=torch.channels_last)), *truth)
        network.zero_grad()
        error.backward()
        pace = min(20 * step / steps, (1 - step / steps) / 0.95)  # up quickly, then down to 0
        adam.param_groups[0]["lr"] = OTHER_RATE * pace
        adam.step()
        with torch.no_grad():
            for filters, momentum in zip(hidden, momenta, strict=True):
                muon(filters, momentum, FILTER_RATE * pace)
        losses.append(error.item())
        if step % 500 == 0:
            print(f"step {step} of {steps}: loss {np.mean(losses[-500:]):.3f}", flush=True)


def export(network: nn.Module, side: int, free: dict[int, str], path: Path) -> None:
    """Opset 11, which OpenCV 4.6 reads."""
    torch.onnx.export(
        network.eval().to(memory_format=torch.contiguous_format),
        (torch.zeros(1, 3, side, side),),
        str(path),
        input_names=["pictures"],
        dynamic_axes={"pictures": free},
        opset_version=11,
        dynamo=False,
    )


def train_finder(steps: int, path: Path) -> None:
    torch.manual_seed(SEED)
    network = networks.new_finder()
    teach(network, Course(lessons.finder_batches, 1), networks.finder_loss, steps)
    export(network, lessons.WINDOW, {2: "high", 3: "wide"}, path)


def train_counter(steps: int, path: Path, finder_model: Path) -> None:
    torch.manual_seed(SEED)
    network = networks.Counter()
    course = Course(partial(lessons.counter_batches, finder_model), 2)
    teach(network, course, networks.counter_loss, steps)
    export(network, counter.SIDE, {0: "views"}, path)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--into", type=Path, default=finder.MODEL.parent, help="the models' folder")
    parser.add_argument("--effort", type=float, default=1, help="0.1 for a quick trial")
    args = parser.parse_args()
    torch.set_num_threads(1)  # more threads would add up in another order, and give other weights
    args.into.mkdir(parents=True, exist_ok=True)
    finder_model, counter_model = (args.into / each.MODEL.name for each in (finder, counter))
    train_finder(round(FINDER_STEPS * args.effort), finder_model)
    train_counter(round(COUNTER_STEPS * args.effort), counter_model, finder_model)


if __name__ == "__main__":
    main()
