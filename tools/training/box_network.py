"""The network that finds a tile's numeral and icons."""

from pathlib import Path

import numpy as np
import torch
from torch import nn
from torch.nn import functional

from tools.training.closeups import BOX_STEPS, glyph_examples
from tools.training.exporting import export, in_bytes
from tools.training.fitting import as_batch, conv, fit, quickly, recoloured
from tools.training.shards import sample, shards
from vision.glyphs import answers_for, boxes_from, halved
from vision.grid import CROP, Image, Points

_BATCH = 64
_WEIGHTS = "glyph-boxes.pt"


def _box_network() -> nn.Module:
    return nn.Sequential(
        conv(3, 16, 2, 4),
        conv(16, 32, 2),
        conv(32, 40, 2),
        conv(40, 40),
        conv(40, 12, size=1),
        nn.Flatten(),
        nn.Linear(12 * (CROP // 16) ** 2, 64),
        nn.ReLU(True),
        nn.Linear(64, 12),
    )


def trained_box_network(work: Path) -> nn.Module:
    if not (work / _WEIGHTS).exists():
        raise SystemExit("Train the box network first: python -m tools.train --only glyph-boxes")
    net = _box_network()
    net.load_state_dict(torch.load(work / _WEIGHTS))
    return net.to(memory_format=torch.channels_last).eval()


def predicted_boxes(net: nn.Module, crops: Image) -> Points:
    with torch.no_grad():
        said = [net(as_batch(halved(crops[at : at + _BATCH]))) for at in range(0, len(crops), _BATCH)]
    return boxes_from(torch.cat(said).numpy())


def _boxes(labels: np.ndarray) -> Points:
    return np.asarray(labels[:, 3:].reshape(-1, 3, 4) / BOX_STEPS)


def train_boxes(work: Path, out: Path, shard_count: int, steps: int, rate: float) -> None:
    rng = np.random.default_rng(steps)
    data = shards(glyph_examples, work, shard_count)
    ((held_out, held_out_labels),) = shards(glyph_examples, work, 1, held_out=True)
    net = _box_network()

    def loss() -> torch.Tensor:
        crops, labels = sample(data, rng, _BATCH)
        said = quickly(net, as_batch(np.stack([recoloured(crop, rng) for crop in halved(crops)])))
        return functional.smooth_l1_loss(said, torch.from_numpy(answers_for(_boxes(labels))), beta=0.3)

    def report() -> str:
        misses = abs(predicted_boxes(net, held_out) - _boxes(held_out_labels))
        return f"held-out styles: middles {misses[..., :2].mean():.2f} px, sizes {misses[..., 2:].mean():.2f}"

    fit(net, loss, steps, rate, report, work / _WEIGHTS)
    export(net, (CROP // 2, CROP // 2), out, packing=in_bytes)
