"""What was set on a table's page, kept so that a restart does not ask for it again."""

import contextlib
import json
from dataclasses import dataclass
from pathlib import Path

from referee.errors import BadInput
from table.hosting.viewfinder import Point
from vision.files import replacing

VERSION = 1


@dataclass(frozen=True, slots=True)
class Habits:
    turn_seconds: int | None = None
    # Dragged by hand, in the picture of this `camera`.
    corners: tuple[Point, ...] | None = None
    camera: str | None = None

    @classmethod
    def load(cls, path: Path) -> "Habits":
        """Nothing here takes more than a moment to set again, so a file that makes no sense is ignored."""
        try:
            keys = json.loads(path.read_bytes())
            if keys["version"] != VERSION:
                return cls()
            seconds, corners = keys["turn_seconds"], keys["corners"]
            points = tuple((float(x), float(y)) for x, y in corners or ())
            return cls(
                int(seconds) if seconds else None, points if len(points) == 4 else None, keys["camera"]
            )
        except (OSError, ValueError, LookupError, TypeError, OverflowError):
            return cls()

    def save(self, path: Path) -> None:
        """On a full disk they hold until the next start. The journal has warned of that already."""
        keys = {"turn_seconds": self.turn_seconds, "corners": self.corners, "camera": self.camera}
        with contextlib.suppress(OSError, BadInput):
            path.parent.mkdir(parents=True, exist_ok=True)
            with replacing(path) as file:
                file.write(json.dumps({"version": VERSION, **keys}).encode())
