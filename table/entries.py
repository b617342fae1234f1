"""What a journal's entries hold.

Each has a time `t`, and one of `begin`, `reading`, `command` or `resumed`. If anything was announced it also
has the `verdicts` and the `standing` of the game.
"""

from collections.abc import Callable
from dataclasses import asdict, dataclass, field, fields
from typing import Any, get_args

from referee.board import ROWS, Slot
from referee.commands import Command
from referee.records import DEFAULT_PLAYERS, check_rows
from referee.rules import Rules
from referee.status import Status
from referee.tiles import TILE, Tile


@dataclass(frozen=True, slots=True)
class Setup:
    """All that a referee needs before its first reading."""

    source: str = ""
    players: tuple[str, ...] = DEFAULT_PLAYERS
    rules: Rules = field(default_factory=Rules)
    rows: int = ROWS
    # The seat that starts.
    first: int = 0
    # The last game's tiles are still on the stand.
    clearing: bool = False
    # The players named when the table was opened. A button may have changed `players` since.
    named: tuple[str, ...] = ()

    def as_json(self) -> dict[str, Any]:
        return asdict(self) | {"rules": str(self.rules)}

    @classmethod
    def from_json(cls, keys: dict[str, Any]) -> "Setup":
        players, named = (tuple(map(str, keys[key])) for key in ("players", "named"))
        rows, first = check_rows(int(keys["rows"])), int(keys["first"])
        if first not in range(len(players)):
            raise ValueError("nobody has the first seat")
        rules = Rules.parse(keys["rules"])
        return cls(str(keys["source"]), players, rules, rows, first, bool(keys["clearing"]), named)


_COMMANDS = {kind.__name__: kind for kind in get_args(Command)}
_FIELDS: dict[str, Callable[[Any], object]] = {
    "slot": lambda pair: Slot(*map(int, pair)),
    "tile": TILE.__getitem__,
    "seat": int,
    "players": lambda names: tuple(map(str, names)),
}


def command_as_json(command: Command) -> dict[str, Any]:
    values = {field.name: getattr(command, field.name) for field in fields(command)}
    named = {key: str(value) if isinstance(value, Tile) else value for key, value in values.items()}
    return {"name": type(command).__name__, **named}


def command_from_json(keys: dict[str, Any]) -> Command:
    kind = _COMMANDS[keys["name"]]
    command: Command = kind(**{field.name: _FIELDS[field.name](keys[field.name]) for field in fields(kind)})
    return command


def standing_as_json(status: Status) -> dict[str, Any]:
    """Enough to list and show a game as it was announced, without judging it again."""
    return {
        "phase": str(status.phase),
        "players": list(status.players),
        "turn": status.turn,
        "moves": status.moves,
        "board": str(status.board),
    }
