"""What people tell the referee, from a keyboard, a button or a page."""

from dataclasses import dataclass

from referee.board import Slot
from referee.tiles import Tile


@dataclass(frozen=True, slots=True)
class Pass:
    """The player to move cannot play, even after an exchange."""


@dataclass(frozen=True, slots=True)
class Undo:
    """Take back the last move, and wait for the stand to match."""


@dataclass(frozen=True, slots=True)
class Accept:
    """Carry on from the stand as it is: lets a foul stand, takes the likeliest answer, or ends the turn."""


@dataclass(frozen=True, slots=True)
class Correct:
    """The tile in this slot is really that one."""

    slot: Slot
    tile: Tile


@dataclass(frozen=True, slots=True)
class Answer:
    """One of the status's `choices`: what the tile in question is, or which tile went in first."""

    tile: Tile


@dataclass(frozen=True, slots=True)
class SetTurn:
    """After a win, this says who made the winning move."""

    seat: int


@dataclass(frozen=True, slots=True)
class SetPlayers:
    """Only before the first move."""

    players: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class NewGame:
    pass


@dataclass(frozen=True, slots=True)
class CallJudge:
    pass


Command = Pass | Undo | Accept | Correct | Answer | SetTurn | SetPlayers | NewGame | CallJudge
