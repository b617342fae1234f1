"""Records and reports as files."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from referee import records
from referee.errors import BadInput
from referee.moves import History
from storage.files import check_writable, replacing


@contextmanager
def record_text(path: Path) -> Iterator[str]:
    """The text of a record of either game. An error in reading or using it gets the file's name."""
    try:
        with path.open("rb") as file:
            yield records.decode(file.read(records.MOST_BYTES + 1))
    except OSError as error:
        raise BadInput(
            f"{path}: {error.strerror}. Give the path of a record, a text file of moves."
        ) from None
    except BadInput as error:
        raise BadInput(f"{path}: {error}") from None


def read_record(path: Path) -> records.Record:
    with record_text(path) as text:
        return records.parse(text)


def check_record_path(path: Path) -> None:
    """A slip of the hand must not put a record in place of a video or a profile."""
    check_writable(path)
    if os.path.isfile(path) and os.path.getsize(path):
        try:
            _read_either_record(path)
        except BadInput:
            raise BadInput(
                f"{path} is not a record that this release can read, so it was left. Choose another name."
            ) from None


def _read_either_record(path: Path) -> None:
    try:
        read_record(path)
    except BadInput:
        from referee.classic.records import parse

        with record_text(path) as text:
            parse(text)


def write_record(path: Path, history: History) -> None:
    write_text_record(path, records.to_text(history))


def write_text_record(path: Path, text: str) -> None:
    check_record_path(path)
    with replacing(path) as file:
        file.write(text.encode())
