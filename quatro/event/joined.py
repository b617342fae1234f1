"""A table with a computer of its own."""

import contextlib
import time
from collections.abc import Sequence
from functools import partial

from display.event.app import add_joined_table
from hardware.panel import Panel
from quatro import folders, hosting
from quatro.event.tables import open_table, set_going
from quatro.no_camera import open_any_source
from quatro.options.rig import RigOptions
from quatro.options.serving import Serving
from quatro.rig import open_rig
from quatro.stopping import Stop, Stopped
from quatro.terminal.screens import Screen
from referee.events import Event
from referee.status import Status
from table.sight import Sight
from table.table import Listener, Table
from tournament.link.client import Client

_BUTTONS_S = 0.05


def run_joined(
    address: str,
    code: str,
    spec: str,
    realtime: bool,
    sight: Sight,
    serving: Serving,
    rig: RigOptions,
    screen: Screen,
) -> None:
    """Until Ctrl-C or SIGTERM."""
    stop = Stop()
    panels: list[Panel] = []

    def show(events: Sequence[Event], status: Status) -> None:
        try:
            screen.announce(events, status)
        except BrokenPipeError as error:
            stop.ask(error)

    def listeners(table: Table) -> list[Listener]:
        panels.append(stack.enter_context(open_rig(*rig, table.command, screen.warn)))
        return [*panels, show]

    with contextlib.suppress(Stopped), stop.on_signals(), contextlib.ExitStack() as stack:
        source = stack.enter_context(open_any_source(spec, realtime, screen.warn))
        server = stack.enter_context(hosting.open_server(serving, [source], screen.warn))
        client = stack.enter_context(contextlib.closing(Client(address)))
        admission = client.join(code, folders.home() / "joined")
        screen.tell(f"This is table {admission.table}.")
        hosting.invite(server.links, screen)
        folder = folders.event(admission.event) / f"joined-{admission.table}"
        table = open_table(stack, 1, folder, source, sight, client.post, screen.warn, listeners)
        stack.enter_context(
            server.hosting([table.hosted], add=partial(add_joined_table, reporter=table.reporter))
        )
        set_going(stack, [table])
        station = table.hosted.station
        while True:
            time.sleep(_BUTTONS_S)
            stop.check()
            station.attend()
            with station.table.lock:
                panels[0].trouble(station.trouble)
            hosting.report_rigs(station, panels[0].rigs)
