"""The network that reads one slot."""

from pathlib import Path

import numpy as np
import torch
from torch import nn
from torch.nn import functional

from tools.training.exporting import export
from tools.training.fitting import as_batch, conv, fit
from tools.training.shards import Shard, sample, shards
from tools.training.slot_examples import IGNORE, OFFSET, SPOTS, slot_examples
from vision.slots import HEADS, SIDE

_BATCH = 128
_WEIGHTS = {
    "state": 1,
    "colour": 1,
    "number": 1,
    "action": 1.5,
    "mark": 0.7,
    "upside_down": 0.25,
    "mirrored": 0.5,
}
_ANSWERS = sum(HEADS.values())
_MAP = SIDE // 4
# Where each cell of the fine map looks, from 0 to 1.
_CELLS = (torch.arange(_MAP) * 4 + 1) / SIDE


class TileNetwork(nn.Module):  # type: ignore[misc]
    """Gives the HEADS, then the tile's offset from the middle of the crop, then features for teaching."""

    def __init__(self) -> None:
        super().__init__()
        self.fine = nn.Sequential(conv(3, 16, 2, 4), conv(16, 40, 2))
        self.fine_more = conv(40, 40)
        self.middle = conv(40, 64, 2)
        self.middle_more = conv(64, 64)
        self.coarse = conv(64, 64, 2)
        self.anywhere = nn.Sequential(conv(64, 96, size=1), nn.MaxPool2d(SIDE // 8))
        self.gist = nn.Sequential(nn.Linear(64 * 16 + 96, 128, bias=False), nn.BatchNorm1d(128), nn.ReLU())
        # Icons and marks are a few pixels wide and may be anywhere: find them, and read the fine map
        # just there.
        self.context = nn.Sequential(conv(64, 4 * 16, size=1), nn.PixelShuffle(2))
        self.detail = conv(40, 32)
        self.shapes = conv(32 + 16, 48, size=1)
        self.spots = nn.ModuleList(nn.Conv2d(48, 1, 1) for _ in ("icon", "mark"))
        self.small_print = nn.Sequential(nn.Linear(2 * 48, 64, bias=False), nn.BatchNorm1d(64), nn.ReLU())
        self.answers = nn.Linear(128 + 64, _ANSWERS + 2)
        self.register_buffer("sharpness", torch.ones(_ANSWERS + 2))

    def forward(self, pictures: torch.Tensor) -> torch.Tensor:
        return self.with_spots(pictures)[0]

    def with_spots(self, pictures: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
        fine = self.fine(pictures)
        fine = fine + self.fine_more(fine)
        middle = self.middle(fine)
        middle = middle + self.middle_more(middle)
        features = torch.cat([self.coarse(middle).flatten(1), self.anywhere(middle).flatten(1)], 1)
        shapes = self.shapes(torch.cat([self.detail(fine), self.context(middle)], 1))
        spots = [spot(shapes) - 3 for spot in self.spots]
        found = (
            torch.cat([functional.avg_pool2d(shapes * spot.sigmoid(), _MAP).flatten(1) for spot in spots], 1)
            * 50
        )
        gist = torch.cat([self.gist(features), self.small_print(found)], 1)
        return torch.cat([self.answers(gist) * self.sharpness, gist, features, found], 1), torch.cat(spots, 1)


def _spot_loss(spots: torch.Tensor, labels: torch.Tensor) -> torch.Tensor:
    gaps = (labels[:, SPOTS].reshape(-1, 3, 2, 1) - _CELLS) * _MAP
    near = (-(gaps**2) / 1.2).exp().nan_to_num(0)
    heat = near[:, :, 1, :, None] * near[:, :, 0, None, :]
    true = torch.stack([heat[:, 0] + heat[:, 1], heat[:, 2]], 1).clamp(max=1)
    legible = labels[:, list(HEADS).index("action")] != IGNORE
    return functional.binary_cross_entropy_with_logits(spots[legible], true[legible])


def _heads(outputs: torch.Tensor, labels: torch.Tensor) -> list[tuple[str, torch.Tensor, torch.Tensor]]:
    parts = outputs[:, :_ANSWERS].split(list(HEADS.values()), 1)
    known = labels[:, : len(HEADS)] != IGNORE
    return [(name, parts[at][known[:, at]], labels[known[:, at], at].long()) for at, name in enumerate(HEADS)]


def _offset_errors(outputs: torch.Tensor, labels: torch.Tensor) -> torch.Tensor:
    known = ~labels[:, OFFSET.start].isnan()
    return (outputs[known, _ANSWERS : _ANSWERS + 2] - labels[known, OFFSET]).abs()


def _batch(data: list[Shard], rng: np.random.Generator) -> tuple[torch.Tensor, torch.Tensor]:
    pictures, labels = sample(data, rng, _BATCH)
    # Half a turn makes a new example for nothing, since a tile can go in upside down.
    turn = rng.random(_BATCH) < 0.12
    pictures[turn] = pictures[turn, ::-1, ::-1]
    labels[turn, OFFSET] *= -1
    labels[turn, SPOTS] = 1 - labels[turn, SPOTS]
    labels[turn, 5] = np.where(labels[turn, 5] == IGNORE, IGNORE, 1 - labels[turn, 5])
    batch = as_batch(pictures)
    gains = torch.from_numpy(
        rng.normal(1, 0.04, (_BATCH, 3, 1, 1)) * rng.uniform(0.8, 1.2, (_BATCH, 1, 1, 1))
    ).float()
    return batch * gains, torch.from_numpy(labels)


def train_tiles(work: Path, out: Path, shard_count: int, steps: int, rate: float) -> None:
    data, rng = shards(slot_examples, work, shard_count), np.random.default_rng(steps)
    held_out = shards(slot_examples, work, 2, held_out=True)
    truth = torch.from_numpy(np.concatenate([labels for _, labels in held_out]))
    net = TileNetwork()

    def loss() -> torch.Tensor:
        pictures, labels = _batch(data, rng)
        outputs, spots = net.with_spots(pictures)
        named = sum(
            _WEIGHTS[name] * functional.cross_entropy(said, true)
            for name, said, true in _heads(outputs, labels)
        )
        return named + 4 * _offset_errors(outputs, labels).mean() + 15 * _spot_loss(spots, labels)

    def examine() -> torch.Tensor:
        chunks = (pictures[at : at + 256] for pictures, _ in held_out for at in range(0, len(pictures), 256))
        return torch.cat([net(as_batch(chunk)) for chunk in chunks])

    def report() -> str:
        outputs = examine()
        right = [
            f"{name} {(said.argmax(1) == true).float().mean():.2%}"
            for name, said, true in _heads(outputs, truth)
        ]
        return f"held-out styles: {' '.join(right)} offset {_offset_errors(outputs, truth).mean():.3f}"

    fit(net, loss, steps, rate, report, work / "tiles.pt")
    with torch.no_grad():
        _calibrate(net.eval(), examine(), truth)
    export(net, (SIDE, SIDE), out)


def _calibrate(net: TileNetwork, outputs: torch.Tensor, truth: torch.Tensor) -> None:
    """Scale each head so that its probabilities are honest on styles that it has never seen."""
    scales, at = torch.linspace(0.4, 1.2, 33), 0
    for _, said, true in _heads(outputs, truth):
        best = min(scales, key=lambda scale: functional.cross_entropy(said * scale, true))
        net.sharpness[at : at + said.shape[1]] *= best
        at += said.shape[1]
