"""Pages that lose touch, act at once, or cannot keep up."""

import contextlib
import json
import socket
from concurrent.futures import ThreadPoolExecutor

from playwright.sync_api import expect

from referee.commands import CallJudge
from tests.display.classic.parlour import Parlour
from tests.display.relay import Relay
from tests.display.stage import NAME

SLEEP = """hidden => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""


def test_a_page_whose_wifi_goes_silent_says_so_and_catches_up(stage, tablet):
    hall = stage()
    with Relay(hall.port) as wifi:
        ours = tablet(hall.link().replace(f":{hall.port}", f":{wifi.port}"))
        ours.play("blue 3", 4)
        wifi.is_out = True
        hall.tap("B5 4, G1 1")
        expect(ours.banner).to_contain_text("Not connected")
        expect(ours.button("Undo")).to_be_disabled()
        ours.says("Bob's turn")
        ours.passes_axe()
        wifi.is_out = False
        expect(ours.banner).to_be_empty()
        expect(ours.page.locator(".board .tile")).to_have_count(3)
        expect(ours.button("Undo")).to_be_enabled()


def test_a_page_that_slept_is_stale_until_it_has_caught_up(stage, tablet):
    hall = stage()
    ours = tablet(hall.link())
    ours.says("Ann starts")
    ours.page.evaluate(SLEEP, True)
    expect(ours.banner).to_contain_text("Not connected")
    hall.tap("B3 4")
    ours.page.evaluate(SLEEP, False)
    ours.says("Bob's turn")
    expect(ours.banner).to_be_empty()


def test_a_page_outlives_a_restart_with_its_key_and_its_game(stage, tablet):
    hall = stage()
    ours = tablet(hall.link())
    ours.play("blue 3", 4)
    hall.api.put("clock", json={"seconds": 600})
    hall.close()
    expect(ours.banner).to_contain_text("The referee has been stopped")
    again = stage(port=hall.port)
    ours.play("blue 5", 4)
    assert (again.state()["trays"][3], again.state()["clock"]["seconds"]) == (["B3", "B5"], 600)


def test_a_tab_that_was_left_open_turns_into_the_page_of_the_next_command(stage, tablet):
    hall = stage()
    ours = tablet(hall.link())
    ours.says("Ann starts")
    hall.close()
    with contextlib.closing(Parlour(port=hall.port)):
        expect(ours.button("UNO!")).to_be_visible()
    several = stage("taps", "taps", port=hall.port)
    expect(ours.page.get_by_role("heading", name="Table 2")).to_be_visible()
    several.close()
    expect(ours.banner).to_contain_text("Not connected")
    stage(port=hall.port)
    expect(ours.button("Pass")).to_be_enabled()


def test_two_people_who_tap_undo_at_once_undo_one_move(stage, tablet):
    hall = stage()
    hall.tap("B3 4, B5 4, G1 1")
    both, held = [tablet(hall.link()), tablet(hall.link())], []
    for one in both:
        one.says("Bob's turn")
        one.page.route("**/actions", lambda route: held.append(route))
        one.tap("Undo")
    while len(held) < 2:
        both[0].page.wait_for_timeout(20)
    for route in held:
        route.continue_()
    for one in both:
        one.says("Ann's turn")
    while not any(one.toast.count() for one in both):
        both[0].page.wait_for_timeout(20)
    assert hall.state()["moves"] == 2


def test_of_many_undos_for_one_state_one_is_done(stage):
    hall = stage()
    undo = {"do": "undo", "revision": hall.tap("B3 4, B5 4, G1 1")["revision"]}
    with ThreadPoolExecutor(8) as pool:
        answers = list(pool.map(lambda _: hall.api.post("actions", json=undo), range(8)))
    assert sorted(answer.status_code for answer in answers) == [200] + [409] * 7
    assert hall.state()["moves"] == 2


def test_a_viewer_that_never_reads_holds_up_neither_the_referee_nor_the_others(stage):
    hall = stage(players=("A" * 60, "B" * 60))
    with socket.socket() as stuck, hall.visitor.stream("GET", "events") as stream:
        stuck.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
        stuck.connect(("127.0.0.1", hall.port))
        stuck.sendall(f"GET /api/tables/1/events HTTP/1.1\r\nHost: {NAME}\r\n\r\n".encode())
        messages = (line for line in stream.iter_lines() if line)
        sent = 0
        # More than any system's buffers hold for one socket.
        while sent < 5_000_000:
            hall.station.on_change()
            sent += len(next(messages))
            if sent < 20_000:
                hall.station.obey(CallJudge())
        hall.tap("B3 4")
        assert any(json.loads(message.removeprefix("data: "))["moves"] for message in messages)


def test_the_score_outlives_restarts_until_it_is_started_again(stage, tablet):
    def restarted():
        hall.close()
        return stage()

    def wins():
        return [player["wins"] for player in hall.state()["players"]]

    hall = stage()
    hall.tap("B3 1, Y3 2, G3 3, R3P 4")
    hall = restarted()
    assert wins() == [0, 1]
    hall.tap("rematch, B3 1, Y3 2, G3 3, R3P 4")
    winner = hall.state()["turn"]
    hall.act("turn", seat=1 - winner)
    hall = restarted()
    hall.tap("rematch")
    hall = restarted()
    assert wins() == [winner, 2 - winner]
    hall.tap("B3 1, Y3 2, G3 3, R3P 4")
    ours = tablet(hall.link())
    ours.tap("Set up", "Start the score again", "Close")
    expect(ours.page.get_by_role("img", name="0 wins")).to_have_count(2)
    hall = restarted()
    hall.tap("rematch")
    assert wins() == [0, 0]
