"""A table's side: reports what its journal holds, and plays what it is told to."""

import threading
import time
from collections.abc import Callable

from referee.commands import Accept, SetTurn
from referee.errors import BadInput
from referee.rules import Rules
from referee.status import Phase
from referee.words import say
from table.entries import Setup
from table.shelf import Shelf
from tournament.link.messages import Fixture, Health, Orders, Parcel, Slip
from tournament.link.outbox import SOURCE, Outbox
from tournament.link.station import EventStation

_SPEAK_EVERY_S = 1.0


class Unreachable(BadInput):
    """The director's computer does not answer."""


class Envoy:
    """`post` carries a parcel to the director. No lock of the table's is held meanwhile, so play goes on."""

    def __init__(
        self,
        station: EventStation,
        shelf: Shelf,
        post: Callable[[Parcel], Orders],
        camera: Callable[[], Health],
        warn: Callable[[str], None],
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self._station, self._outbox = station, Outbox(shelf, station.table)
        self._post, self._camera, self._warn, self._clock = post, camera, warn, clock
        self._speaking = threading.Lock()
        self._due = self._heard_at = 0.0
        self._has_forgotten = False
        self._accepted: tuple[str, int] | None = None
        self._skipped: int | None = None
        self.orders: Orders | None = None
        self.trouble: str | None = None

    @property
    def seconds_left(self) -> float | None:
        """The clock runs on while the director is not heard."""
        fixture = self.orders and self.orders.fixture
        if not fixture:
            return None
        return fixture.seconds_left - (self._clock() - self._heard_at if fixture.running else 0)

    def step(self) -> None:
        """Call it often. It speaks when there is news, and otherwise once a second."""
        with self._speaking:
            try:
                if self._clock() >= self._due or (not self.trouble and self._parcel().reports):
                    self._speak()
            except BadInput as error:
                if self.trouble != str(error):
                    self.trouble = str(error)
                    self._warn(f"{error} Play goes on, and is reported later.")
            if self.orders:
                self._follow(self.orders)

    def hand_in(self, slip: Slip) -> None:
        with self._speaking:
            if self._speak(slip).elsewhere:
                raise BadInput(say("tournament.link.elsewhere"))

    def _parcel(self, slip: Slip | None = None) -> Parcel:
        is_ours = self.orders and not (self.orders.elsewhere or self.orders.erased)
        reports = self._outbox.undelivered(self.orders.delivered) if self.orders and is_ours else []
        return Parcel(camera=self._camera(), reports=reports, slip=slip)

    def _speak(self, slip: Slip | None = None) -> Orders:
        self._due = self._clock() + _SPEAK_EVERY_S
        self.orders, self._heard_at = self._post(self._parcel(slip)), self._clock()
        if self.trouble:
            self.trouble = None
            self._warn("The director's computer answers again.")
        return self.orders

    def _follow(self, orders: Orders) -> None:
        station, fixture = self._station, orders.fixture
        if orders.erased and not self._has_forgotten:
            self._has_forgotten = True
            station.seat(Setup())
            self._outbox.forget()
        elif fixture and station.table.setup.source != SOURCE + fixture.game:
            station.seat(Setup(SOURCE + fixture.game, tuple(fixture.players), Rules.parse(fixture.rules)))
        elif fixture and (fixture.let_stand or fixture.forfeits):
            with station.acting():
                self._carry_out_rulings(fixture)

    def _carry_out_rulings(self, fixture: Fixture) -> None:
        station = self._station
        if station.table.status.foul and fixture.let_stand == self._outbox.last_foul() != self._accepted:
            self._accepted = fixture.let_stand
            station.obey(Accept())
        status = station.table.status
        seats = [(status.turn + step) % len(status.players) for step in range(len(status.players))]
        playing = [seat for seat in seats if seat not in fixture.forfeits]
        # Once for each move, in case the referee will not have it.
        is_due = status.phase is Phase.PLAYING and self._skipped != station.scene.revision
        if is_due and playing[1:] and playing[0] != status.turn:
            station.obey(SetTurn(playing[0]))
            self._skipped = station.scene.revision
