"""The shapes of the two networks, and what counts as a mistake. Together they must fit in 1 MB."""

import torch
from torch import Tensor, nn
from torch.nn import functional


def _layer(before: int, after: int, width: int, stride: int, padding: int = 1) -> nn.Sequential:
    convolution = nn.Conv2d(before, after, width, stride, padding, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(after), nn.ReLU(inplace=True))


class _Residual(nn.Module):  # type: ignore[misc]
    def __init__(self, channels: int) -> None:
        super().__init__()
        self.change = _layer(channels, channels, 3, 1)[:2]

    def forward(self, planes: Tensor) -> Tensor:
        return (planes + self.change(planes)).relu_()


def new_finder() -> nn.Module:
    last = nn.Conv2d(48, 4, 1)
    nn.init.constant_(last.bias[:1], -3)  # most cells hold no die
    return nn.Sequential(
        *(_layer(3, 16, 3, 2), _layer(16, 24, 3, 2), _layer(24, 24, 3, 1)),
        *(_layer(24, 48, 3, 2), _layer(48, 48, 3, 1), _layer(48, 48, 3, 1)),
        last,
    )


class Counter(nn.Module):  # type: ignore[misc]
    """While it learns, it also points at the pips. That teaches more than their number does."""

    def __init__(self) -> None:
        super().__init__()
        self.look = nn.Sequential(
            *(_layer(3, 32, 4, 2), _Residual(32)),
            *(_layer(32, 48, 4, 2), _Residual(48), _Residual(48), _Residual(48)),
        )
        self.count = nn.Sequential(
            *(_layer(48, 48, 4, 2), _Residual(48)),
            _layer(48, 64, 3, 2, padding=0),
            nn.Conv2d(64, 7, 2),
        )
        self.point = nn.Sequential(nn.Conv2d(48, 4, 1), nn.PixelShuffle(2))
        nn.init.constant_(self.point[0].bias, -4)  # most places hold no pip

    def forward(self, close_ups: Tensor) -> Tensor | tuple[Tensor, Tensor]:
        planes = self.look(close_ups)
        return (self.count(planes), self.point(planes)) if self.training else self.count(planes)


def finder_loss(answers: Tensor, truth: Tensor) -> Tensor:
    on, weight = truth[:, 0], truth[:, 4]
    found = functional.binary_cross_entropy_with_logits(answers[:, 0], on, weight, reduction="sum")
    off = functional.smooth_l1_loss(answers[:, 1:], truth[:, 1:4], reduction="none", beta=0.1)
    return (found + ((off[:, 0] + off[:, 1] + 3 * off[:, 2]) * on).sum()) / (on.sum() + 1)


def counter_loss(answers: tuple[Tensor, Tensor], faces: Tensor, pips: Tensor) -> Tensor:
    counted, pointed = answers[0].flatten(1), answers[1][:, 0]
    side = pointed.shape[-1]
    places = 2 * torch.arange(side) - (side - 1)  # in pixels from the middle, as the pips are
    across, down = (-((pips[..., None] - places) ** 2 / 6).clamp(max=25)).exp().unbind(2)
    marks = (down.mT @ across).clamp(max=1)
    miscounted = functional.cross_entropy(counted, faces, label_smoothing=0.005)
    return miscounted + 30 * functional.binary_cross_entropy_with_logits(pointed, marks)
