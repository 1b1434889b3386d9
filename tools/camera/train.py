"""Draw scenes and train both networks: `python -m tools.camera.train`. Needs torch and onnx."""

import argparse
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np
import onnx
import torch
from torch import Tensor, nn
from torch.nn import functional

from firmware.camera import counter, finder
from tools.camera import lessons
from tools.camera.paint import Rng
from tools.camera.scene import Scene, hard_scene, plain_scene


class Course(NamedTuple):
    seed: int
    draw: Callable[[Rng], Scene]
    scenes: int
    finder_steps: int
    counter_steps: int
    rate: float  # of learning, at its peak
    brisk: bool = False  # in numbers of 16 bits, which takes half the time


PLAIN = Course(1, plain_scene, 20_000, 9_000, 16_000, 5e-3)
HARD = Course(2, hard_scene, 16_000, 4_500, 22_000, 2.5e-3, brisk=True)
HAS_16_BITS = bool(torch.cpu.get_capabilities().get("avx512_bf16"))


def stack(*layers: tuple[int, int]) -> list[nn.Module]:
    """Convolutions of 3 by 3, each given as its channels and its stride."""
    parts, before = [], 3
    for channels, stride in layers:
        convolution = nn.Conv2d(before, channels, 3, stride, 1, bias=False)
        parts += [convolution, nn.BatchNorm2d(channels), nn.ReLU(inplace=True)]
        before = channels
    return parts


def new_finder() -> nn.Module:
    last = nn.Conv2d(48, 4, 1)
    nn.init.constant_(last.bias[:1], -3)  # most cells hold no die
    return nn.Sequential(*stack((16, 2), (24, 2), (24, 1), (48, 2), (48, 1), (48, 1)), last)


def new_counter() -> nn.Module:
    layers = stack((16, 1), (32, 2), (32, 1), (48, 2), (48, 1), (64, 2), (64, 1), (64, 2))
    return nn.Sequential(*layers, nn.Conv2d(64, 7, 3))


def finder_loss(answers: Tensor, truth: Tensor) -> Tensor:
    on, weight = truth[:, 0], truth[:, 4]
    found = functional.binary_cross_entropy_with_logits(answers[:, 0], on, weight, reduction="sum")
    off = functional.smooth_l1_loss(answers[:, 1:], truth[:, 1:4], reduction="none", beta=0.1)
    return (found + ((off[:, 0] + off[:, 1] + 3 * off[:, 2]) * on).sum()) / (on.sum() + 1)


def counter_loss(answers: Tensor, faces: Tensor) -> Tensor:
    return functional.cross_entropy(answers.flatten(1), faces, label_smoothing=0.01)


def teach(
    network: nn.Module,
    batches: Iterator[lessons.Batch],
    loss: Callable[..., Tensor],
    steps: int,
    course: Course,
) -> None:
    network.to(memory_format=torch.channels_last)
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.05, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, course.rate, steps, pct_start=0.1)
    losses = []
    for step in range(1, steps + 1):
        pictures, truth = map(torch.from_numpy, next(batches))
        with torch.autocast("cpu", enabled=course.brisk and HAS_16_BITS):
            answers = network(pictures.contiguous(memory_format=torch.channels_last))
        error = loss(answers.float(), truth)
        optimiser.zero_grad()
        error.backward()
        optimiser.step()
        schedule.step()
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


def recall(network: nn.Module, path: Path, batches: Iterator[lessons.Batch]) -> None:
    """Take up an exported network's weights.

    Exporting folded each normalisation into its convolution. They are parted again, by what
    the convolution gives on some pictures, so that the network answers as it did.
    """
    graph = onnx.load(path).graph
    stored = {t.name: torch.tensor(onnx.numpy_helper.to_array(t)) for t in graph.initializer}
    *hidden, last = ([stored[n] for n in node.input[1:]] for node in graph.node if node.input[1:])
    flow = torch.cat([torch.from_numpy(next(batches)[0]) for _ in range(8)])
    for index, (weight, bias) in enumerate(hidden):
        convolution, norm = network[3 * index : 3 * index + 2]
        length = weight.flatten(1).norm(dim=1) + 1e-9
        convolution.weight.copy_(weight / length[:, None, None, None])
        flow = convolution(flow)
        variance, mean = torch.var_mean(flow, (0, 2, 3))
        norm.weight.copy_(length * (variance + norm.eps).sqrt())
        norm.bias.copy_(length * mean + bias)
        flow = norm(flow).relu()
    network[-1].load_state_dict({"weight": last[0], "bias": last[1]})


def take(course: Course, effort: float, before: Path | None, into: Path) -> None:
    """Train both networks, from nothing or from those in the folder `before`."""

    def train(
        new: Callable[[], nn.Module],
        name: str,
        batches: Iterator[lessons.Batch],
        loss: Callable[..., Tensor],
        steps: int,
    ) -> nn.Module:
        torch.manual_seed(course.seed)
        network = new()
        if before:
            with torch.no_grad():
                recall(network, before / name, batches)
        teach(network, batches, loss, round(steps * effort), course)
        return network

    def rng(*stream: int) -> Rng:
        return np.random.default_rng([course.seed, *stream])

    into.mkdir(parents=True, exist_ok=True)
    scenes = [course.draw(rng(0, index)) for index in range(round(course.scenes * effort))]

    name, batches = finder.MODEL.name, lessons.finder_batches(scenes, rng(1))
    network = train(new_finder, name, batches, finder_loss, course.finder_steps)
    export(network, lessons.SHOT, {2: "high", 3: "wide"}, into / name)

    trained = finder.Finder(into / name)
    scenes = [lessons.with_false_finds(scene, trained) for scene in scenes]
    name, batches = counter.MODEL.name, lessons.counter_batches(scenes, rng(2))
    network = train(new_counter, name, batches, counter_loss, course.counter_steps)
    export(network, counter.SIDE, {0: "views"}, into / name)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--into", type=Path, default=finder.MODEL.parent, help="the models' folder")
    parser.add_argument("--effort", type=float, default=1, help="0.1 for a quick trial")
    parser.add_argument("--after", type=Path, help="skip the plain course: its models are in here")
    args = parser.parse_args()
    torch.set_num_threads(1)  # more threads would add up in another order, and give other weights
    cv2.setNumThreads(1)
    if not args.after:
        take(PLAIN, args.effort, None, args.into / "plain")
    take(HARD, args.effort, args.after or args.into / "plain", args.into)


if __name__ == "__main__":
    main()
