"""Records and reports as files."""

import contextlib
import os
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

from referee import records
from referee.errors import BadInput
from referee.moves import History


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
    _check_writable(path)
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


@contextlib.contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """Whatever happens, `path` holds either all that it held or all that was written."""
    _check_writable(path)
    target = Path(os.path.realpath(path))
    draft = target.with_name(f".quatro-{os.getpid()}.part")
    try:
        with draft.open("wb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        os.replace(draft, target)
    except OSError as error:
        raise BadInput(f"{path} cannot be written: {error.strerror}. Choose another place.") from None
    finally:
        with contextlib.suppress(OSError):
            draft.unlink()


def _check_writable(path: Path) -> None:
    in_a_folder = os.path.isdir(path.parent) and os.access(path.parent, os.W_OK)
    if not in_a_folder or (os.path.exists(path) and not os.path.isfile(path)):
        raise BadInput(f"{path} cannot be written. Name a file in a folder that exists and is yours.")
