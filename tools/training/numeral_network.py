"""The network that reads a tile's numeral and mark."""

from pathlib import Path

import numpy as np
import torch
from torch import nn
from torch.nn import functional

from tools.training.closeups import numeral_examples
from tools.training.fitting import as_batch, conv, export, fit, quickly, recoloured
from tools.training.shards import Shard, sample, shards
from vision.closeups import MIDDLE

_BATCH = 64


class NumeralNetwork(nn.Module):  # type: ignore[misc]
    """Gives a score for each of the six numbers, then for each of the four marks and none."""

    def __init__(self) -> None:
        super().__init__()
        self.fine = nn.Sequential(conv(3, 16, 2, 4), conv(16, 32, 2))
        self.fine_more = conv(32, 32)
        self.middle = conv(32, 48, 2)
        self.middle_more = conv(48, 48)
        self.parts = nn.Sequential(conv(48, 64, size=1), nn.MaxPool2d((MIDDLE[0] // 8, MIDDLE[1] // 8)))
        self.whole = nn.Sequential(conv(48, 72, 2), conv(72, 96, size=1), nn.MaxPool2d(5))
        self.answers = nn.Linear(64 + 96, 6 + 5)

    def forward(self, pictures: torch.Tensor) -> torch.Tensor:
        fine = self.fine(pictures)
        middle = self.middle(fine + self.fine_more(fine))
        middle = middle + self.middle_more(middle)
        return self.answers(torch.cat([self.parts(middle).flatten(1), self.whole(middle).flatten(1)], 1))


def _batch(data: list[Shard], rng: np.random.Generator) -> tuple[torch.Tensor, torch.Tensor]:
    pictures, labels = sample(data, rng, _BATCH)
    pictures = np.stack([recoloured(picture, rng) for picture in pictures])
    turn = rng.random(_BATCH) < 0.15
    pictures[turn] = pictures[turn, ::-1, ::-1]
    return as_batch(pictures), torch.from_numpy(labels)


def train_numerals(work: Path, out: Path, shard_count: int, steps: int, rate: float) -> None:
    data, rng = shards(numeral_examples, work, shard_count), np.random.default_rng(steps)
    ((pictures, labels),) = shards(numeral_examples, work, 1, held_out=True)
    net = NumeralNetwork()

    def loss() -> torch.Tensor:
        batch, truth = _batch(data, rng)
        number, mark = quickly(net, batch).split((6, 5), 1)
        entropy = functional.cross_entropy
        return entropy(number, truth[:, 0]) + 0.25 * entropy(mark, truth[:, 1])

    def report() -> str:
        said = torch.cat([net(as_batch(pictures[at : at + 250])) for at in range(0, len(pictures), 250)])
        number, mark = (np.stack([part.argmax(1) for part in said.split((6, 5), 1)], 1) == labels).mean(0)
        return f"held-out styles: number {number:.2%} mark {mark:.2%}"

    fit(net, loss, steps, rate, report, work / "numerals.pt")
    export(net, MIDDLE, out)
