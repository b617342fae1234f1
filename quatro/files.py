"""Records and reports as files."""

import os
from pathlib import Path

from referee import records
from referee.errors import BadInput
from referee.moves import History
from vision.files import check_writable, replacing


def read_record(path: Path) -> records.Record:
    try:
        with path.open("rb") as file:
            return records.parse(records.decode(file.read(records.MOST_BYTES + 1)))
    except OSError as error:
        raise BadInput(
            f"{path}: {error.strerror}. Give the path of a record, a text file of moves."
        ) from None
    except BadInput as error:
        raise BadInput(f"{path}: {error}") from None


def check_record_path(path: Path) -> None:
    """A slip of the hand must not put a record in place of a video or a profile."""
    check_writable(path)
    if os.path.isfile(path) and os.path.getsize(path):
        try:
            read_record(path)
        except BadInput:
            raise BadInput(
                f"{path} exists and is not a record, so it was left. Choose another name."
            ) from None


def write_record(path: Path, history: History) -> None:
    check_record_path(path)
    with replacing(path) as file:
        file.write(records.to_text(history).encode())
