"""A table's eyes, which can be pointed anew in the middle of a game."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from referee.board import ROWS, Board, Slot
from referee.errors import BadInput
from referee.reading import Reading
from vision.corners import Corners
from vision.sources.source import Frame, Image
from vision.watcher import Watcher

if TYPE_CHECKING:
    from vision.profile import Profile


class Sight:
    """A change to `corners` or `profile` takes effect at `restart`. The profile is kept at `profile_path`."""

    def __init__(
        self,
        corners: Corners | None = None,
        rows: int = ROWS,
        profile: "Profile | None" = None,
        profile_path: Path | None = None,
        mirrored: bool | None = None,
    ) -> None:
        self.corners, self.rows = corners, rows
        self.profile, self.profile_path = profile, profile_path
        self._mirrored = mirrored
        self._has_learned = False
        # The last frame that was looked at.
        self.image: Image | None = None
        self.restart()

    def restart(self) -> None:
        self.watcher = Watcher(self.corners, self.rows, self.profile, self._mirrored)

    def look(self, frame: Frame) -> Reading | None:
        def keep() -> Image:
            self.image = frame.image
            return self.image

        # Most frames are never turned into pixels, and must not be for the sake of a preview.
        return self.watcher.look(Frame(frame.t, keep))

    def picture(self) -> Image | None:
        return self.watcher.picture()

    def learn(self, board: Board, corrected: Slot | None = None) -> None:
        self.watcher.learn(board, corrected)
        self._has_learned = self.image is not None

    def keep_what_was_learned(self, warn: Callable[[str], None]) -> None:
        """The profile is fitted again, which takes a moment, so this is for between games."""
        if self._has_learned and self.profile and self.profile_path:
            self._has_learned = False
            try:
                self.profile_path.parent.mkdir(parents=True, exist_ok=True)
                self.profile.save(self.profile_path)
            except (BadInput, OSError) as error:
                warn(f"What this game taught about the set was not kept: {error}")
