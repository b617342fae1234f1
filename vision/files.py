"""Writing a file so that a crash or a full disk loses nothing."""

import contextlib
import os
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

from referee.errors import BadInput


@contextlib.contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """Whatever happens, `path` holds either all that it held or all that was written."""
    check_writable(path)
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


def check_writable(path: Path) -> None:
    in_a_folder = os.path.isdir(path.parent) and os.access(path.parent, os.W_OK)
    if not in_a_folder or (os.path.exists(path) and not os.path.isfile(path)):
        raise BadInput(f"{path} cannot be written. Name a file in a folder that exists and is yours.")
