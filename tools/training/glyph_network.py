"""The network that reads a numeral or an icon, cut out where the box network finds it."""

from pathlib import Path

import numpy as np
import torch
from torch import nn
from torch.nn import functional

from referee.tiles import Action
from tools.training.box_network import predicted_boxes, trained_box_network
from tools.training.closeups import ACTIONS, glyph_examples
from tools.training.drill import Drill
from tools.training.exporting import export, in_bytes
from tools.training.fitting import as_batch, conv, fit, quickly, recoloured
from tools.training.shards import Shard, shards
from vision.glyphs import FEATURES, GLYPH, cut_glyph, whitened, window
from vision.grid import Image, Points

# Of numerals, and as many of icons.
_BATCH = 48
# Spread of the stretch, shear and shift of a window, as shares of its size.
_JITTER = np.array([(0.07, 0.06, 0.03), (0.04, 0.06, 0.03)])


class GlyphNetwork(nn.Module):  # type: ignore[misc]
    """Gives a score for each of the six numbers, then for each `Action`, then features."""

    def __init__(self) -> None:
        super().__init__()
        self.fine = nn.Sequential(conv(3, 24, 2, 4), conv(24, 24), conv(24, 48, 2))
        self.fine_more = nn.Sequential(conv(48, 48), conv(48, 48))
        self.coarse = conv(48, 80, 2)
        self.coarse_more = conv(80, 80)
        self.answers = nn.Sequential(
            conv(80, 80, 2),
            conv(80, FEATURES, size=1),
            nn.AvgPool2d(3),
            nn.Flatten(),
            nn.Linear(FEATURES, 10),
        )

    def forward(self, pictures: torch.Tensor) -> torch.Tensor:
        fine = self.fine(pictures)
        coarse = self.coarse(fine + self.fine_more(fine))
        features = self.answers[:-1](coarse + self.coarse_more(coarse))
        return torch.cat([self.answers[-1](features), features], 1)


def _found(shard: Shard, finder: nn.Module) -> Shard:
    """With the boxes that will be met in use. The true ones would give away the glyph by their shape."""
    crops, labels = shard
    return crops, np.hstack([labels[:, :3], predicted_boxes(finder, crops).reshape(-1, 12)])


def _varied(crop: Image, boxes: Points, part: int, rng: np.random.Generator) -> Image:
    jitter = np.eye(3)
    jitter[:2] += rng.normal(0, _JITTER)
    return recoloured(cut_glyph(crop, window(boxes, part) @ jitter), rng)


def train_glyphs(work: Path, out: Path, shard_count: int, steps: int, rate: float) -> None:
    rng = np.random.default_rng(steps)
    finder = trained_box_network(work)
    data = [_found(shard, finder) for shard in shards(glyph_examples, work, shard_count)]
    numerals, icons = Drill(data, rng, fade=0.85), Drill(data, rng, fade=0.85)
    held_out, answers = _found(shards(glyph_examples, work, 1, held_out=True)[0], finder)
    net = GlyphNetwork()

    def drawn(drill: Drill, parts: tuple[int, ...]) -> tuple[list[Image], torch.Tensor]:
        crops, labels = drill.draw(_BATCH)
        jobs = zip(crops, labels[:, 3:].numpy().reshape(-1, 3, 4), rng.choice(parts, _BATCH), strict=True)
        return [_varied(*job, rng) for job in jobs], labels[:, :3].long()

    def loss() -> torch.Tensor:
        (digits, numbers), (corners, actions) = drawn(numerals, (0,)), drawn(icons, (1, 2))
        said = quickly(net, as_batch(whitened(np.stack(digits + corners))))
        numerals.note(first := functional.cross_entropy(said[:_BATCH, :6], numbers[:, 0], reduction="none"))
        icons.note(second := functional.cross_entropy(said[_BATCH:, 6:10], actions[:, 2], reduction="none"))
        return first.mean() + second.mean()

    def read(part: int) -> np.ndarray:
        jobs = zip(held_out, answers[:, 3:].reshape(-1, 3, 4), strict=True)
        glyphs = whitened(np.stack([cut_glyph(crop, window(boxes, part)) for crop, boxes in jobs]))
        return np.concatenate([net(as_batch(some)).numpy() for some in np.array_split(glyphs, 25)])

    def report() -> str:
        number = (read(0)[:, :6].argmax(1) == answers[:, 0]).mean()
        action = ((read(1) + read(2))[:, 6:10].argmax(1) == answers[:, 2]).mean()
        return f"held-out styles: number {number:.2%} action {action:.2%}"

    fit(net, loss, steps, rate, report, work / "glyphs.pt")
    # The scores are to be likelihoods, so the examples' leaning to Swap and Push is taken out.
    net.answers[-1].bias.data[6:] -= torch.tensor([ACTIONS.count(action) for action in Action]).log()
    export(net, (GLYPH, GLYPH), out, packing=in_bytes)
