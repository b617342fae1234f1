"""What several of the commands take, and how they print a table."""

import contextlib
import getpass
import sys
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Annotated

import typer
from rich.cells import cell_len

from quatro import output, settings
from tournament import judging
from tournament.book import Book, Change, Who

EventFile = Annotated[Path, typer.Argument(metavar="FILE", help="The event, such as cup.db.")]
Why = Annotated[str, typer.Option(metavar="TEXT", help="The reason, for the log.")]


def director() -> Who:
    try:
        return Who("director", getpass.getuser())
    except (OSError, KeyError):
        return Who("director")


@contextlib.contextmanager
def changing(path: Path, why: str = "") -> Iterator[Change]:
    """The clock has its say before and after, since no server may be watching it."""
    with Book(path) as book:
        _call_time(book)
        with book.changing(director(), why) as change:
            yield change
        _call_time(book)


def _call_time(book: Book) -> None:
    with book.changing(Who("clock")) as change:
        judging.call_time(change)


def event_folder(event: str) -> Path:
    """For the games of the event's tables that are refereed on this computer."""
    return settings.home() / "events" / event


def has_terminal() -> bool:
    return bool(sys.stdin and sys.stdin.isatty())


def print_table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """A column with nothing in it is left out."""
    columns = [list(map(output.plain, column)) for column in zip(headings, *rows, strict=True)]
    shown = [column for column in columns if any(column[1:])]
    widths = [max(map(cell_len, column)) for column in shown]
    for line in zip(*shown, strict=True):
        cells = (cell + " " * (width - cell_len(cell)) for cell, width in zip(line, widths, strict=True))
        output.say("  ".join(cells).rstrip())
