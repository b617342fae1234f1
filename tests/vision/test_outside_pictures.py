"""Pictures that others made, which nothing was trained on. They lie beside the project, not in it."""

import pytest

from tools.measuring import real_print, rest_states
from tools.measuring.outside import STANDARDS, run_scorer


@pytest.mark.parametrize("name", STANDARDS)
def test_the_standards(shared, name):
    done = run_scorer(shared, name)
    assert done.returncode == 0, done.stdout + done.stderr


def test_real_cards_are_read_as_tiles(shared):
    tally = real_print.measure(shared / "photos/uno-cards")
    assert tally["cards"] > 215
    assert tally["both"] >= 0.97 * tally["cards"]


def test_the_ten_moves_in_real_videos_and_no_others(shared):
    folder = shared / "photos/connect4" / rest_states.SOURCE
    found, labelled = list(rest_states.found(folder)), list(rest_states.labelled(folder))
    assert len(labelled) == 10
    assert [change[:2] for change in found] == [change[:2] for change in labelled]
    assert [change.t for change in found] == pytest.approx([change.t for change in labelled], abs=1)
