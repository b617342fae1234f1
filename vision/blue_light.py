"""Takes a blue cast out of a crop, judged by the whitest print in it.

A camera that is set for lamplight sees daylight bluer than anything that the networks learned from, and they
then call red and green print blue. Amber casts need no help.
"""

import numpy as np

from vision.grid import Image

# Half the logarithm of blue over red. More than the most would turn blue print into another colour.
_HARMLESS, _MOST = 0.06, 0.3
_WHITEST_SHARE = 0.05
# A tile need have no white on it, and a cast this strong may be its blue ink.
MAY_BE_INK = 0.22


def blueness(crop: Image) -> float:
    """How much to take out: 0 in any ordinary light."""
    height, width = crop.shape[:2]
    pixels = crop[height * 3 // 14 : -height * 3 // 14 : 2, width // 4 : -width // 4 : 2].reshape(-1, 3)
    count = round(_WHITEST_SHARE * len(pixels))
    blue, _, red = pixels[np.argpartition(pixels.min(1), -count)[-count:]].mean(0) + 4
    cast = float(np.log(blue / red)) / 2
    return min(cast, _MOST) if cast > _HARMLESS else 0


def less_blue(crop: Image, cast: float) -> Image:
    return np.asarray(np.minimum(crop * np.exp(np.array([-1.5, -0.5, 0.5]) * cast), 255), np.uint8)
