"""Moving pictures of a script, as a camera at the virtual table would take them."""

from collections.abc import Iterable
from random import Random

from referee.board import Board
from simulator.acts import Act
from simulator.paint import Picture, Points
from simulator.painter import Painter
from simulator.reel import Reel
from simulator.scene import Scene
from simulator.staging import Staging


class Film(Reel):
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
        self._staging = Staging(acts, board, self.scene, Random(f"staging {seed}"))
        self._painter = Painter(self.scene, self._staging, Random(f"painting {seed}"))
        super().__init__(self.scene.view.size, fps, self._staging.seconds)
        self.times = tuple(self._staging.times)
        self.corners = self.corners_at(0)

    def corners_at(self, t: float) -> Points:
        """Of the slots, clockwise from top left. A knock moves them."""
        return self.scene.stand.corners(self._staging.surroundings.placing.at(t).view(self.scene.view))

    def picture(self, t: float) -> Picture:
        return self._painter.picture(t)
