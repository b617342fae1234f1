"""The network that reads a tile's numeral and mark."""

from pathlib import Path

import numpy as np
import torch
from torch import nn
from torch.nn import functional

from tools.training.closeups import closeup_examples, jostled
from tools.training.drill import Drill
from tools.training.exporting import export
from tools.training.fitting import as_batch, conv, fit, quickly, recoloured
from tools.training.shards import shards
from vision.closeups import MIDDLE, middles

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


def _varied(crops: list[np.ndarray], rng: np.random.Generator) -> torch.Tensor:
    pictures = middles(np.stack([jostled(crop, rng) for crop in crops]))
    pictures = np.stack([recoloured(picture, rng) for picture in pictures])
    turn = rng.random(len(crops)) < 0.15
    pictures[turn] = pictures[turn, ::-1, ::-1]
    return as_batch(pictures)


def train_numerals(work: Path, out: Path, shard_count: int, steps: int, rate: float) -> None:
    rng = np.random.default_rng(steps)
    drill = Drill(shards(closeup_examples, work, shard_count), rng)
    ((held_out, labels),) = shards(closeup_examples, work, 1, held_out=True)
    net = NumeralNetwork()

    def loss() -> torch.Tensor:
        crops, truth = drill.draw(_BATCH)
        number, mark = quickly(net, _varied(crops, rng)).split((6, 5), 1)
        drill.note(losses := functional.cross_entropy(number, truth[:, 0], reduction="none"))
        return losses.mean() + 0.15 * functional.cross_entropy(mark, truth[:, 1])

    def report() -> str:
        said = torch.cat([net(as_batch(part)) for part in np.array_split(middles(held_out), 10)])
        answers = np.stack([part.argmax(1) for part in said.split((6, 5), 1)], 1)
        number, mark = (answers == labels[:, :2]).mean(0)
        return f"held-out styles: number {number:.2%} mark {mark:.2%}"

    fit(net, loss, steps, rate, report, work / "numerals.pt")
    export(net, MIDDLE, out)
