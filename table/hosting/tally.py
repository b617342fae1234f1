"""The running score of one sitting."""

from collections import Counter

from referee.status import Phase, Status


class Tally:
    """The game in play counts as it stands, so a win that is undone or given to another is taken back."""

    def __init__(self) -> None:
        self._wins: Counter[str] = Counter()
        self._players: frozenset[str] = frozenset()
        self._winner: str | None = None

    def follow(self, status: Status, new_game: bool) -> None:
        if new_game and self._winner:
            self._wins[self._winner] += 1
        if self._players != frozenset(status.players):
            self._players, self._wins = frozenset(status.players), Counter()
        self._winner = status.players[status.turn] if status.phase is Phase.WON else None

    def wins(self, player: str) -> int:
        return self._wins[player] + (player == self._winner)
