"""The network that reads a tile's icon."""

from pathlib import Path

import numpy as np
import torch
from torch import nn
from torch.nn import functional

from referee.tiles import Action
from tools.training.closeups import ACTIONS, closeup_examples, jostled
from tools.training.drill import Drill
from tools.training.exporting import export
from tools.training.fitting import as_batch, conv, fit, quickly, recoloured
from tools.training.shards import shards
from vision.closeups import CORNER, corner_pairs

_BATCH = 64


class IconNetwork(nn.Module):  # type: ignore[misc]
    """Gives a score for each `Action`, then features for teaching."""

    def __init__(self) -> None:
        super().__init__()
        self.fine = nn.Sequential(conv(3, 16, 2, 4), conv(16, 40, 2))
        self.fine_more = conv(40, 40)
        self.coarse = conv(40, 64, 2)
        self.coarse_more = conv(64, 64)
        self.anywhere = nn.Sequential(conv(64, 128, size=1), nn.MaxPool2d((CORNER // 8, CORNER // 4)))
        self.answers = nn.Linear(128, len(Action))

    def forward(self, pictures: torch.Tensor) -> torch.Tensor:
        fine = self.fine(pictures)
        coarse = self.coarse(fine + self.fine_more(fine))
        features = self.anywhere(coarse + self.coarse_more(coarse)).flatten(1)
        return torch.cat([self.answers(features), features], 1)


def _varied(crops: list[np.ndarray], rng: np.random.Generator) -> torch.Tensor:
    pairs = corner_pairs(np.stack([jostled(crop, rng) for crop in crops]))
    pairs = np.stack([recoloured(pair, rng) for pair in pairs])
    pairs[::2] = np.roll(pairs[::2], CORNER, 2)
    return as_batch(pairs)


def train_icons(work: Path, out: Path, shard_count: int, steps: int, rate: float) -> None:
    rng = np.random.default_rng(steps)
    drill = Drill(shards(closeup_examples, work, shard_count), rng)
    ((held_out, labels),) = shards(closeup_examples, work, 1, held_out=True)
    net = IconNetwork()

    def loss() -> torch.Tensor:
        crops, truth = drill.draw(_BATCH)
        scores = quickly(net, _varied(crops, rng))[:, : len(Action)]
        drill.note(losses := functional.cross_entropy(scores, truth[:, 2], reduction="none"))
        return losses.mean()

    def report() -> str:
        said = torch.cat([net(as_batch(part)) for part in np.array_split(corner_pairs(held_out), 10)])
        scores, truth = said[:, : len(Action)], torch.from_numpy(labels[:, 2])
        right = (scores.argmax(1) == truth).float().mean()
        return f"held-out styles: action {right:.2%} loss {functional.cross_entropy(scores, truth):.3f}"

    fit(net, loss, steps, rate, report, work / "icons.pt")
    # The scores are to be likelihoods, so the examples' leaning to Swap and Push is taken out.
    net.answers.bias.data -= torch.tensor([ACTIONS.count(action) for action in Action]).log()
    export(net, (CORNER, 2 * CORNER), out)
