"""Retrain the networks in vision/networks/: `python -m tools.train`.

Needs the fonts in tools/training/fonts.txt, and texlive-fonts-extra.
"""

import argparse
from pathlib import Path

import cv2
import torch

from tools.training.box_network import train_boxes
from tools.training.cards.finder_network import train_finder
from tools.training.cards.reader_networks import train_cards, train_indices
from tools.training.glyph_network import train_glyphs
from tools.training.icon_network import train_icons
from tools.training.numeral_network import train_numerals
from tools.training.stand_network import train_stand
from tools.training.tile_network import train_tiles
from tools.training.typefaces import typefaces
from vision.network import FOLDER

# The trainer, the shards of examples, and the steps.
RECIPES = {
    "tiles": (train_tiles, 130, 20000),
    "icons": (train_icons, 100, 20000),
    "numerals": (train_numerals, 100, 30000),
    "glyph-boxes": (train_boxes, 180, 6000),
    "glyphs": (train_glyphs, 180, 25000),
    "stand": (train_stand, 80, 10000),
    "card-finder": (train_finder, 18, 10000),
    "cards": (train_cards, 48, 25000),
    "card-indices": (train_indices, 36, 14000),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=list(RECIPES))
    parser.add_argument(
        "--work", type=Path, default=Path("build/training"), help="examples and weights, about 40 GB"
    )
    parser.add_argument("--out", type=Path, default=FOLDER)
    parser.add_argument("--shards", type=int)
    parser.add_argument("--steps", type=int)
    parser.add_argument("--rate", type=float, default=4e-3)
    parser.add_argument("--threads", type=int, default=2)
    options = parser.parse_args()
    if len(typefaces(held_out=False)) < 250:
        parser.error(
            "too few typefaces. Install them: "
            "sudo apt-get install --no-install-recommends texlive-fonts-extra $(cat tools/training/fonts.txt)"
        )
    torch.manual_seed(0)
    torch.set_num_threads(options.threads)
    cv2.setNumThreads(1)
    for name, (train, shards, steps) in RECIPES.items():
        if options.only in (None, name):
            out = options.out / f"{name}.onnx"
            train(options.work, out, options.shards or shards, options.steps or steps, options.rate)


if __name__ == "__main__":
    main()
