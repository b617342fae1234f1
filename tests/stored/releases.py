"""The folders that `python -m tools.write_stored` wrote, one for each release."""

from pathlib import Path

RELEASES = sorted(Path(__file__).parent.glob("[0-9]*"), key=lambda path: [*map(int, path.name.split("."))])
NEWEST = RELEASES[-1]
