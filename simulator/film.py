"""Moving pictures of a script, as a camera at the virtual table would take them."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from pathlib import Path
from random import Random

import cv2

from referee.board import Board
from referee.errors import BadInput
from simulator.acts import Act
from simulator.paint import Picture, Points
from simulator.painter import Painter
from simulator.scene import Scene
from simulator.staging import Staging

# OpenCV's wheels cannot write H.264.
CODECS = {".mp4": "mp4v", ".avi": "MJPG"}


class Shot:
    """One frame, which is drawn only if its image is asked for."""

    def __init__(self, film: "Film", t: float) -> None:
        self._film, self.t = film, t

    @cached_property
    def image(self) -> Picture:
        return self._film.picture(self.t)


class Film:
    """The seed picks the people and their timing and, unless a scene is given, the set, room and camera."""

    def __init__(
        self,
        acts: Iterable[Act],
        board: Board | None = None,
        seed: int = 0,
        size: tuple[int, int] = (960, 540),
        fps: float = 15,
        scene: Scene | None = None,
    ) -> None:
        board = board or (Board(rows=scene.stand.rows) if scene else Board())
        self.scene = scene or Scene.random(seed, size, board.rows)
        if board.rows != self.scene.stand.rows:
            raise ValueError(
                f"The board has {board.rows} rows, and the scene's stand {self.scene.stand.rows}."
            )
        self.fps = fps
        self._staging = Staging(acts, board, self.scene, Random(f"staging {seed}"))
        self._painter = Painter(self.scene, self._staging, Random(f"painting {seed}"))
        self.seconds = self._staging.seconds
        self.times = tuple(self._staging.times)
        self.corners = self.corners_at(0)

    def corners_at(self, t: float) -> Points:
        """Of the slots, clockwise from top left. A knock moves them."""
        return self.scene.stand.corners(self._staging.surroundings.placing.at(t).view(self.scene.view))

    def picture(self, t: float) -> Picture:
        """Moments may be asked for in any order, but are quickest in order. For one thread at a time."""
        return self._painter.picture(t)

    def frames(self) -> Iterator[Shot]:
        return (Shot(self, number / self.fps) for number in range(int(self.seconds * self.fps) + 1))

    def save(self, path: Path) -> None:
        codec = CODECS.get(path.suffix.lower())
        if codec is None:
            raise BadInput(f"{path} cannot be saved as a video. End its name with .mp4 or .avi.")
        try:
            path.open("wb").close()  # OpenCV would not say why it cannot.
        except OSError as error:
            raise BadInput(f"{path} cannot be saved ({error.strerror}). Choose another place.") from None
        writer = cv2.VideoWriter(
            str(path.absolute()),
            cv2.CAP_FFMPEG,
            cv2.VideoWriter.fourcc(*codec),
            self.fps,
            self.scene.view.size,
        )
        try:
            if not writer.isOpened():
                raise BadInput(
                    f"{path} cannot be saved, as this OpenCV lacks {codec}. Try the other of .mp4 and .avi."
                )
            for shot in self.frames():
                writer.write(shot.image)
        finally:
            writer.release()
