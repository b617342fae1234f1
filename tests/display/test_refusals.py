"""Who may do what, as Chromium meets it."""

import http.server
import threading

import pytest
from playwright.sync_api import expect

from display import guard, limits, refusing
from tests.display.stage import NAME

ASK = """async ([method, path, body, key]) => {
  const headers = { "Content-Type": "application/json", ...(key && { Authorization: `Bearer ${key}` }) };
  const answer = await fetch(`/api/tables/1/${path}`, { method, body, headers });
  return [answer.status, (await answer.json()).error];
}"""
MARKUP = '<img src=x onerror="window.ran=1">'


@pytest.mark.parametrize("key", ["none", "another table's"])
def test_without_the_tables_key_a_visitor_only_watches(stage, tablet, film, video, key):
    hall = stage(video, "taps")
    hall.play_video(until=film.times[1].start)
    key = {"none": "", "another table's": hall.key(2)}[key]
    visitor = tablet(f"http://{NAME}:{hall.port}/tables/1#key={key}")
    visitor.shows("You are watching")
    visitor.has_tile("red 3 Push, tray 4, row 1")
    assert visitor.page.get_by_role("button").all_inner_texts() == ["Sound"]
    visitor.passes_axe()
    assert visitor.page.evaluate(ASK, ["POST", "actions", '{"do": "undo"}', key]) == [401, "no-key"]
    for picture in ("camera.jpg", "question.jpg", "games/1/pictures/2"):
        assert visitor.page.evaluate(ASK, ["GET", picture, None, key]) == [401, "no-key"]
    assert hall.state()["moves"] == 1


def test_the_key_leaves_the_address_bar_and_is_remembered(stage, tablet):
    hall = stage()
    ours = tablet(hall.link())
    expect(ours.button("Undo")).to_be_enabled()
    assert ours.page.url == f"http://{NAME}:{hall.port}/"
    ours.page.goto(f"{ours.page.url}?again#key=wrong")
    ours.tap("Set up", "Share")
    ours.has_picture("QR code for this table")
    ours.shows(hall.link())
    ours.passes_axe()


def test_on_this_computer_no_key_is_needed_unless_others_can_connect(stage, tablet):
    hall = stage()
    tablet(f"http://localhost:{hall.port}/").play("blue 3", 4)
    hall.links.access.lan = True
    tablet(f"http://localhost:{hall.port}/").shows("You are watching")


def test_a_mistyped_address_leads_to_the_front_page(stage, tablet):
    hall = stage()
    for path in ("tables/2", "tables/one", "dsek"):
        tablet(f"http://localhost:{hall.port}/{path}").says("Ann starts")


def test_another_name_for_this_computer_is_refused(stage, tablet):
    hall = stage()
    tablet(f"http://elsewhere.test:{hall.port}/#key={hall.key()}").shows("does not answer to this name")


def test_another_sites_page_can_neither_act_nor_see(stage, tablet, film, video, monkeypatch):
    class Blank(http.server.SimpleHTTPRequestHandler):
        def do_GET(self):
            self.send_error(404)

    # The browser hides the answer from such a page, so the server's own word is taken.
    refused = []
    monkeypatch.setattr(guard, "answer", lambda error: refused.append(error.code) or refusing.answer(error))
    hall = stage(video)
    hall.play_video(until=film.times[1].start)
    # Here no key is asked for, so only the origin stands in the way.
    ours = f"http://localhost:{hall.port}/api/tables/1"
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), Blank) as site:
        threading.Thread(target=site.serve_forever, args=(0.05,), daemon=True).start()
        page = tablet(f"http://localhost:{site.server_port}/").page
        site.shutdown()
    post = "url => fetch(url, {method: 'POST', mode: 'no-cors', body: '{\"do\": \"undo\"}'}).catch(() => {})"
    page.evaluate(post, f"{ours}/actions")
    assert refused == ["wrong-origin"]
    load = "src => Object.assign(new Image(), {src}).decode().then(() => 'shown', () => 'blocked')"
    assert page.evaluate(load, f"{ours}/camera.jpg") == "blocked"
    assert hall.state()["moves"] == 1
    assert tablet(f"http://localhost:{hall.port}/").page.evaluate(load, f"{ours}/camera.jpg") == "shown"


def test_a_photo_that_is_too_big_or_no_photo_gets_a_message(stage, tablet):
    hall = stage()
    ours = tablet(hall.link())
    ours.tap("Set up", "Teach")
    ours.sheet.get_by_text("Fill it in any order").tap()
    ours.shows("Step 1 of 3")
    choose = """(input, size) => {
      const files = new DataTransfer();
      files.items.add(new File([new Uint8Array(size).fill(7)], "stand.jpg"));
      input.files = files.files;
      input.dispatchEvent(new Event("change"));
    }"""
    ours.sheet.locator("input[type=file]").evaluate(choose, limits.PHOTO_BYTES + 1)
    expect(ours.toast).to_contain_text("over the limit")
    ours.sheet.locator("input[type=file]").evaluate(choose, 100)
    expect(ours.toast).to_contain_text("is not a photo")


def test_too_many_requests_are_refused_for_a_while(stage, tablet, monkeypatch):
    now = [0.0]
    monkeypatch.setattr(limits, "REQUESTS_AT_ONCE", 80)
    hall = stage(clock=lambda: now[0])
    ours = tablet(hall.link())
    expect(ours.button("Undo")).to_be_enabled()
    while hall.api.get("parts").is_success:
        pass
    ours.tap("Pass")
    expect(ours.toast).to_contain_text("Too many requests")
    now[0] += 1
    ours.play("blue 3", 4)


def test_names_stay_text_and_bad_ones_get_a_message(stage, tablet):
    hall = stage("taps", "taps")
    ours = tablet(hall.link())
    ours.tap("Set up", "Add a player")
    ours.sheet.get_by_label("Player 3", exact=True).fill("ann")
    ours.tap("Start the game")
    expect(ours.toast).to_contain_text("Two players are called")
    ours.sheet.get_by_label("Player 1", exact=True).fill(MARKUP)
    ours.sheet.get_by_label("Player 3", exact=True).fill("{name} and $&, Jr")
    ours.tap("Start the game")
    ours.says(f"{MARKUP} starts")
    hall.tap("B3 4, B5 4")
    ours.says("{name} and $&, Jr's turn")
    ours.tap("Past games")
    expect(ours.sheet).to_contain_text(MARKUP)
    assert ours.page.evaluate("[window.ran, document.querySelector('[src=x]')]") == [None, None]
    ours.page.goto(hall.host_link)
    ours.shows(MARKUP)
    assert ours.page.evaluate("[window.ran, document.querySelector('[src=x]')]") == [None, None]


def test_the_hall_shows_every_table_and_only_the_host_gets_their_keys(stage, tablet):
    hall = stage("taps", "phone", "taps")
    hall.tap("B3 4, G1 4")
    host, player = tablet(hall.host_link), tablet(hall.link(3))
    expect(host.page.get_by_role("link")).to_contain_text(["Foul", "No phone", "Ann's turn"])
    host.passes_axe()
    player.play("red 0", 1)
    player.tap("Correct", "Call a judge")
    expect(host.page.get_by_role("link", name="Table 3")).to_contain_text("Judge called")
    host.tap("QR codes")
    host.shows(hall.link(3))
    host.tap("Close")
    host.page.get_by_role("link", name="Table 1").tap()
    host.tap("Take it out")
    host.says("Bob's turn")

    player.page.get_by_role("link", name="All tables").tap()
    player.page.get_by_role("link", name="Table 1").tap()
    player.shows("You are watching")
