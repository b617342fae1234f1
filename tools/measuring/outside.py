"""The standards that the product is held to on outside pictures, as calls of their scorer."""

import os
import subprocess
import sys
from pathlib import Path

_SETS = "scenes/set-[ab]"
# The scorer's job, its pictures, its options and what is needed.
STANDARDS = {
    "photos with corners": ("photos", [_SETS], ["--corners"], ["right>=95"]),
    "photos": ("photos", [_SETS], [], ["right>=98", "wrong<=0.3", "boards>=75"]),
    "photos after teaching": ("photos", [_SETS], ["--teach"], ["right>=99.5", "wrong<=0", "boards>=90"]),
    "photos with no stand": ("blank", ["photos/connect4", "photos/backgrounds"], [], ["named<=0"]),
    "cards": ("cards", ["photos/uno-cards"], [], ["right>=97", "wrong<=1"]),
    "games with corners": ("games", ["scenes/games/*.mp4"], ["--corners"], ["clean>=3", "late<=1"]),
    "games": (
        "games",
        ["scenes/games/*.mp4"],
        [],
        ["clean>=3", "asked<=1", "delay<=0.4", "late<=1", "early<=0"],
    ),
}


def run_scorer(folder: Path, name: str) -> subprocess.CompletedProcess[str]:
    job, patterns, options, needs = STANDARDS[name]
    paths = [str(path) for pattern in patterns for path in sorted(folder.glob(pattern))]
    command = [str(folder / "score"), job, *paths, *options, *(f"--need={need}" for need in needs)]
    # The scorer calls whichever `quatro` is first on the path.
    env = os.environ | {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    return subprocess.run([sys.executable, *command], capture_output=True, text=True, env=env)
