"""The network that finds the stand."""

from pathlib import Path

import numpy as np
import torch
from torch import nn
from torch.nn import functional

from referee.board import TRAYS
from simulator.paint import turned
from tools.training.exporting import export
from tools.training.fitting import as_batch, conv, fit
from tools.training.shards import Shard, shards
from tools.training.stand_examples import stand_examples
from vision.glance import CELLS, SIDE, UNIT, WINDOW, aimed_at
from vision.grid import Image, Points, cut_out, homography, rectangle, transform

_BATCH = 32


class StandNetwork(nn.Module):  # type: ignore[misc]
    """For each cell: is it on the slots, where across and down, how doubtfully, and where in its tray."""

    def __init__(self) -> None:
        super().__init__()
        self.fine = nn.Sequential(conv(3, 16, 2, 4), conv(16, 32, 2), conv(32, 48, 2, 4))
        self.fine_more = conv(48, 48)
        self.coarse = conv(48, 64, 2)
        self.coarse_more = nn.ModuleList(
            nn.Sequential(conv(64, 64, dilation=first), conv(64, 64, dilation=second))
            for first, second in ((1, 2), (3, 1))
        )
        self.up = nn.Sequential(conv(64, 4 * 48, size=1), nn.PixelShuffle(2))
        self.mix = conv(48, 40)
        self.answers = nn.Conv2d(40, 6, 1)
        self.register_buffer("scale", torch.tensor([1, 0.25, 0.25, 1, 1, 1]).view(1, 6, 1, 1))
        self.register_buffer("middle", torch.tensor([0, 0.5, 0.5, -2, 0, 0]).view(1, 6, 1, 1))

    def forward(self, pictures: torch.Tensor) -> torch.Tensor:
        fine = self.fine(pictures)
        fine = fine + self.fine_more(fine)
        coarse = self.coarse(fine)
        for block in self.coarse_more:
            coarse = coarse + block(coarse)
        return self.answers(self.mix(fine + self.up(coarse))) * self.scale + self.middle


def _window(corners: Points, rng: np.random.Generator, aimed: bool) -> Points:
    """Aimed roughly at the stand, as in closing in, or a square that happens on it, as in searching."""
    size = np.sqrt(np.ptp(corners, axis=0).prod())
    if aimed:
        miss = rng.choice((0.015, 0.04, 0.08))
        return aimed_at(corners + rng.normal(0, miss * 0.7, (4, 2)) * size + rng.normal(0, miss, 2) * size)
    side = size * SIDE / rng.uniform(50, 112)
    reach = max(side - size, 0) / 2 + size * rng.choice((0.05, 0.05, 0.3))
    square = turned(rectangle(-1, -1, 1, 1) * side / 2, rng.normal(0, 11))
    return np.asarray(square + corners.mean(0) + rng.uniform(-reach, reach, 2))


def _example(
    picture: Image, label: np.ndarray, rng: np.random.Generator, aimed: bool
) -> tuple[Image, np.ndarray]:
    corners, is_stand = label[:8].reshape(4, 2).astype(np.float64), bool(label[9])
    if rng.random() < 0.15:
        # Photos are often framed tightly.
        start = np.maximum(corners.min(0) - rng.uniform(0, 25, 2), 0).astype(int)
        end = (corners.max(0) + rng.uniform(3, 35, 2)).astype(int)
        picture, corners = picture[start[1] : end[1], start[0] : end[0]], corners - start
    window = _window(corners, rng, aimed)
    if rng.random() < 0.05:
        window, is_stand = np.roll(window, rng.choice((1, 2, 2, 3)), axis=0), False
    if rng.random() < 0.5:
        window, corners = window[[1, 0, 3, 2]], corners[[1, 0, 3, 2]]
    view = cut_out(picture, window, (SIDE, SIDE))
    places = transform(CELLS, homography(corners, UNIT) @ homography(WINDOW, window))
    inside = np.clip((0.5 - np.abs(places - 0.5).max(1)) * 20 + 0.5, 0, 1) * is_stand
    colours = rng.permutation(3) if rng.random() < 0.3 else [0, 1, 2]
    return view[..., colours], np.vstack([inside, np.clip(places.T, -1, 2)]).astype(np.float32)


def _batch(examples: list[tuple[Image, np.ndarray]]) -> tuple[torch.Tensor, torch.Tensor]:
    views, targets = map(np.stack, zip(*examples, strict=True))
    return as_batch(views), torch.from_numpy(targets)


def _pick(data: list[Shard], rng: np.random.Generator) -> tuple[Image, np.ndarray]:
    pictures, labels = data[rng.integers(len(data))]
    row = rng.integers(len(labels))
    return np.asarray(pictures[row]), labels[row]


def train_stand(work: Path, out: Path, shard_count: int, steps: int, rate: float) -> None:
    data, rng = shards(stand_examples, work, shard_count), np.random.default_rng(steps)
    held_out = shards(stand_examples, work, 2, held_out=True)
    exams = {
        aimed: _batch([_example(*_pick(held_out, rng), rng, aimed) for _ in range(300)])
        for aimed in (True, False)
    }
    net = StandNetwork()

    def loss() -> torch.Tensor:
        views, targets = _batch([_example(*_pick(data, rng), rng, rng.random() < 0.6) for _ in range(_BATCH)])
        said, inside = net(views).flatten(2), targets[:, 0]
        error = (said[:, 1:3] - targets[:, 1:]).abs().sum(1)
        angle = targets[:, 1] * TRAYS * 2 * torch.pi
        phase = (said[:, 4] - angle.cos()) ** 2 + (said[:, 5] - angle.sin()) ** 2
        doubt = (said[:, 3] - (error.detach() + 0.005).log()).abs()
        # The logarithm keeps hopeless pictures from drowning the last fraction of a tray in the others.
        placed = ((error + 0.05).log() + 3 + 0.4 * phase + 0.1 * doubt) * inside
        return (
            2 * functional.binary_cross_entropy_with_logits(said[:, 0], inside) + placed.sum() / inside.sum()
        )

    def report() -> str:
        lines = []
        for aimed, (views, targets) in exams.items():
            said, inside = net(views).flatten(2), targets[:, 0] > 0.5
            stands = inside.any(1)
            errors = ((said[:, 1:3] - targets[:, 1:]).abs() * inside[:, None]).sum(2)[stands] / inside.sum(1)[
                stands, None
            ]
            found = ((said[:, 0] > 0) & inside).sum() / inside.sum()
            trays = (errors * TRAYS).quantile(torch.tensor([0.5, 0.95]), dim=0).numpy().round(2).tolist()
            lines.append(
                f"{'aimed' if aimed else 'searching'}: found {found:.1%}, trays off (median, 95%) {trays}"
            )
        return "held-out styles, " + "; ".join(lines)

    fit(net, loss, steps, rate, report, work / "stand.pt")
    export(net, (SIDE, SIDE), out)
