from contextlib import ExitStack, closing

import pytest

from tests.hardware.mock_pi import pi
from tools.virtual_uno.board import Uno
from tools.virtual_uno.build import TOOLS, build

__all__ = ["pi"]


@pytest.fixture(scope="session")
def built(need, tmp_path_factory):
    for tool in TOOLS:
        need(tool)
    return build(tmp_path_factory.mktemp("uno"))


@pytest.fixture
def cleanup():
    with ExitStack() as stack:
        yield lambda thing: stack.enter_context(closing(thing))


@pytest.fixture
def uno(built, tmp_path, cleanup):
    """The real sketch, running in real time behind a serial port."""
    return cleanup(Uno(built, tmp_path / "ttyUNO"))
