"""The director's computer on the day."""

import contextlib
import shutil
import time
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from display.event.app import add_event
from display.event.passcodes import Passcodes
from display.event.venue import Venue
from display.links import Links
from quatro import folders, hall, hosting, output
from quatro.event.tables import EventTable, open_table, set_going
from quatro.no_camera import TAPS
from quatro.options.common import MOST_TABLES, check_tables
from quatro.options.serving import Serving
from quatro.stopping import Stop, Stopped
from quatro.terminal.presence import has_terminal
from referee.errors import BadInput
from table.hosting.refusals import Refused
from table.shelf import InPlay, Lease
from table.sight import Sight
from tournament.book import Book
from tournament.link.exchange import Exchange

# Tables cost nothing while nobody plays, and more players may yet be entered.
_FEWEST_TABLES, _SPARE_TABLES = 20, 2
_TICK_S = 0.25


class Day(NamedTuple):
    venue: Venue
    links: Links
    tables: Sequence[EventTable]


@contextlib.contextmanager
def directing(
    book: Book, specs: Sequence[str], new_sight: Callable[[], Sight], serving: Serving, count: int | None
) -> Iterator[Day]:
    with book.reading() as state:
        needed = -(-len(state.players) // state.settings.table_size) + _SPARE_TABLES
    least = max(len(specs), 2)
    count = min(max(needed, least, _FEWEST_TABLES), MOST_TABLES) if count is None else count
    check_tables(count, least)
    hall.allow_open_files(count)
    folder = folders.event(book.event)
    hosted = {f"hosted-{number}" for number in range(1, count + 1)}

    def sweep() -> None:
        for games in folder.glob("hosted-*"):
            if games.name not in hosted:
                shutil.rmtree(games, ignore_errors=True)

    venue = Venue(book, Exchange(book), Passcodes(book.secret, book.clock), sweep)
    with contextlib.ExitStack() as stack:
        stack.callback(_claim(book).release)
        sources = hall.open_sources(stack, [*specs, *[TAPS] * (count - len(specs))], _warn)
        server = stack.enter_context(hosting.open_server(serving, sources, output.warn, book.secret))
        tables = []
        for number, source in enumerate(sources, 1):
            post, warn = partial(venue.exchange.take, number, remote=False), partial(_warn, number)
            tables.append(
                open_table(stack, number, folder / f"hosted-{number}", source, new_sight(), post, warn)
            )
        add = partial(add_event, venue=venue, reporters=[table.reporter for table in tables])
        stack.enter_context(server.hosting([table.hosted for table in tables], add=add))
        set_going(stack, tables)
        yield Day(venue, server.links, tables)


def direct(
    path: Path,
    specs: Sequence[str],
    new_sight: Callable[[], Sight],
    serving: Serving,
    count: int | None,
    as_json: bool,
    meanwhile: Callable[[Sequence[EventTable]], None] = lambda _: None,
) -> None:
    """Until Ctrl-C or SIGTERM. When the browser puts another event in the file, the day begins again."""
    stop, opens_desk = Stop(), has_terminal() and not as_json
    with contextlib.suppress(Stopped), stop.on_signals():
        while True:
            with Book(path) as book, directing(book, specs, new_sight, serving, count) as day:
                serving = serving._replace(port=day.links.port)
                _invite(day, as_json)
                if opens_desk:
                    opens_desk, passcode = False, day.venue.passcodes.passcode()
                    hosting.open_in_browser(f"http://localhost:{day.links.port}/desk#code={passcode}")
                with contextlib.suppress(Refused):
                    _keep_time(day, stop, meanwhile)
            output.warn(f"{path} holds another event now, with its own passcodes.")


def _keep_time(day: Day, stop: Stop, meanwhile: Callable[[Sequence[EventTable]], None]) -> None:
    trouble = None
    while True:
        time.sleep(_TICK_S)
        stop.check()
        meanwhile(day.tables)
        try:
            day.venue.exchange.watch_the_clock()
        except BadInput as error:
            if trouble != str(error):
                output.warn(trouble := str(error))


def _claim(book: Book) -> Lease:
    """Two servers would each referee a copy of every table."""
    folder = folders.event(book.event)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        return Lease(folder / "served")
    except InPlay:
        raise BadInput("This event is being served already. Use that page, or stop it first.") from None
    except OSError as error:
        raise BadInput(f"{folder} cannot be made: {error.strerror}. Point QUATRO_HOME elsewhere.") from None


def _warn(number: int, text: str) -> None:
    output.warn(f"Table {number}: {text}")


def _invite(day: Day, as_json: bool) -> None:
    address, passcodes = f"http://{day.links.hosts[0]}:{day.links.port}", day.venue.passcodes
    judges = {name: passcodes.passcode(number) for number, name in day.venue.judges().items()}
    if as_json:
        output.emit({"address": address, "director": passcodes.passcode(), "judges": judges})
        return
    output.say(f"Director and judges: {address}/desk")
    output.say(f"  The director's passcode: {passcodes.passcode()}")
    for name, passcode in judges.items():
        output.say(f"  {name}: {passcode}")
    output.say(f"Projector, spectators and tables: {address}/")
    if not day.links.access.lan:
        output.say("To let other devices connect, add --lan.")
    output.say("Ctrl-C stops it, and loses nothing.")
