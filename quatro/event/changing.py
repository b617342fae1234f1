"""Changing an event from the command line, as its director."""

import contextlib
import getpass
from collections.abc import Iterator
from pathlib import Path

from tournament import judging
from tournament.book import Book, Change, Who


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
