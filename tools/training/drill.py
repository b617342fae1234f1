"""Most examples soon teach nothing, so those that the network gets wrong come up more often."""

import numpy as np
import torch

from tools.training.shards import Shard

# An example's share goes by its last loss, within bounds: none is dropped, and no illegible one takes over.
_LEAST, _UNTRIED, _MOST = 0.03, 0.15, 0.5


class Drill:
    def __init__(self, data: list[Shard], rng: np.random.Generator, fade: float = 1) -> None:
        """Each time that an example is drawn, what it can gain by being hard shrinks by `fade`."""
        self._rng, self._fade = rng, fade
        self._rows = [(pictures, row) for pictures, _ in data for row in range(len(pictures))]
        self._labels = np.concatenate([labels for _, labels in data])
        self._shares = np.full(len(self._rows), _UNTRIED)
        self._freshness = np.ones(len(self._rows))
        self._drawn = np.zeros(0, np.int64)

    def draw(self, count: int) -> tuple[list[np.ndarray], torch.Tensor]:
        """Pictures, and their labels."""
        ends = self._shares.cumsum()
        self._drawn = ends.searchsorted(self._rng.uniform(0, ends[-1], count))
        rows = (self._rows[at] for at in self._drawn)
        return [pictures[row] for pictures, row in rows], torch.from_numpy(self._labels[self._drawn])

    def note(self, losses: torch.Tensor) -> None:
        """The loss on each picture of the last draw."""
        hardness = losses.detach().numpy().clip(max=_MOST) * self._freshness[self._drawn]
        self._shares[self._drawn] = hardness.clip(min=_LEAST)
        self._freshness[self._drawn] *= self._fade
