"""Short ways to write down what the referee says, and what a lamp did."""

from hardware.lamps import LAMP_NAMES, STEP_MS
from referee.board import Board, Slot
from referee.events import Event
from referee.status import Phase, Status

BOARD = Board.parse("///R3P/B3 B5//")


def status(phase=Phase.PLAYING, trays=(), turn=0, players=("Ann", "Bob"), moves=3):
    marked = tuple(Slot(tray, 1) for tray in trays)
    return Status(phase, BOARD if moves else Board(), players, turn, "", moves=moves, marked=marked)


def events(*kinds):
    return [Event(kind, "") for kind in kinds]


def lit_at(edges, t):
    return next((level for when, level in reversed(edges) if when <= t), False)


def lit(board):
    return {name for name in LAMP_NAMES if lit_at(board.lamp(name), float("inf"))}


def drawn(edges, start, steps=16):
    """A lamp at the middle of each step, as in "##..##.."."""
    return "".join(".#"[lit_at(edges, start + (step + 0.5) * STEP_MS / 1000)] for step in range(steps))
