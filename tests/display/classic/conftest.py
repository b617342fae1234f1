import pytest

from tests.display.classic.parlour import Parlour


@pytest.fixture
def parlour():
    """`parlour("camera")` starts a server with a classic table."""
    opened = []

    def start(*way, **options):
        opened.append(Parlour(*way, **options))
        return opened[-1]

    yield start
    for one in opened:
        one.close()
    assert not [warning for one in opened for warning in one.warnings if "failed" in warning]
