"""A table's side: reports what its journal holds, and plays what it is told to."""

import threading
import time
from collections.abc import Callable, Sequence

from referee.commands import Accept, CallJudge, SetTurn
from referee.errors import BadInput
from referee.events import Event, Kind
from referee.rules import Rules
from referee.status import Phase, Status
from referee.wording import say
from table.entries import Setup
from table.shelf import Shelf
from tournament.link.errands import Errands
from tournament.link.messages import (
    LONGEST_WAIT_S,
    REPORTS_A_PARCEL,
    Fixture,
    Health,
    Orders,
    Parcel,
    Slip,
    Summons,
)
from tournament.link.outbox import SOURCE, Outbox
from tournament.link.station import EventStation

_SPEAK_EVERY_S = 1.0


class Unreachable(BadInput):
    """The director's computer does not answer."""


class Reporter:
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
        self._errands = Errands(shelf.folder / "errands.json")
        # A call stops this table's clock at once, even if the director has yet to hear of it.
        self._called_at: float | None = None
        self._stood_s = 0.0
        # A call for a judge has yet to reach the director.
        self.is_calling = False
        self.orders: Orders | None = None
        self.trouble: str | None = None
        station.table.listeners.append(self._notice)

    @property
    def game(self) -> str | None:
        """From the journal, so that it is known after a restart with no network."""
        source = self._station.table.setup.source
        return source.removeprefix(SOURCE) if source.startswith(SOURCE) else None

    @property
    def seconds_left(self) -> float | None:
        """The clock runs on while the director is not heard."""
        fixture = self.orders and self.orders.fixture
        if not fixture:
            return None
        passed = self._clock() - self._heard_at - self._stood() if fixture.running else 0
        return fixture.seconds_left - max(0, passed)

    @property
    def is_running(self) -> bool:
        return (
            bool(self.orders and self.orders.fixture and self.orders.fixture.running) and not self._called_at
        )

    @property
    def waiting_slip(self) -> Slip | None:
        """The oldest that has yet to reach the director."""
        arrived = self.orders.slips if self.orders else ()
        return next((slip for slip in self._errands.kept.slips if slip.id not in arrived), None)

    def step(self) -> None:
        """Call it often. It speaks when there is news, and otherwise once a second."""
        with self._speaking:
            try:
                if self._clock() >= self._due or (not self.trouble and self._parcel().has_news):
                    self._speak()
            except BadInput as error:
                if self.trouble != str(error):
                    self.trouble = str(error)
                    self._warn(f"{error} Play goes on, and is reported later.")
            if self.orders:
                self._follow(self.orders)

    def hand_in(self, slip: Slip) -> None:
        """It is kept at once, and delivered when the director answers."""
        self._refuse_if_elsewhere()
        self._errands.add_slip(slip)

    def call_judge(self, summons: Summons) -> None:
        """One that waited until its game was over is dropped."""
        self._refuse_if_elsewhere()
        with self._station.acting():
            if summons.game == self.game and summons.id not in self._errands.kept.calls:
                self._station.obey(CallJudge())
                self._stood_s += summons.waited_s
                self._errands.note_call(summons.id)

    def _refuse_if_elsewhere(self) -> None:
        if self.orders and self.orders.elsewhere:
            raise BadInput(say("tournament.link.elsewhere"))

    def _notice(self, events: Sequence[Event], _: Status) -> None:
        kinds = {event.kind for event in events}
        if Kind.JUDGE in kinds and self.game:
            self.is_calling, self._called_at = True, self._called_at or self._clock()
        elif Kind.PLACE in kinds:
            self._stood_s, self._called_at = self._stood(), None
        if kinds & {Kind.WIN, Kind.DRAW} and self.game:
            self._errands.note_ending(self.game, self.is_running and (self.seconds_left or 0) > 0)

    def _stood(self) -> float:
        return self._stood_s + (self._clock() - self._called_at if self._called_at else 0)

    def _parcel(self) -> Parcel:
        if not self.orders or self.orders.elsewhere or self.orders.erased:
            return Parcel(camera=self._camera())
        reports = self._outbox.undelivered(self.orders.delivered)
        return Parcel(
            camera=self._camera(),
            reports=reports,
            # After the moves, against which it is checked.
            slip=self.waiting_slip if len(reports) < REPORTS_A_PARCEL else None,
            in_time=self._errands.kept.in_time,
            stood_s=min(self._stood(), LONGEST_WAIT_S),
        )

    def _speak(self) -> None:
        self._due, parcel = self._clock() + _SPEAK_EVERY_S, self._parcel()
        self.orders, self._heard_at = self._post(parcel), self._clock()
        if any(verdict.event is Kind.JUDGE for report in parcel.reports for verdict in report.verdicts):
            self._end_call()
        if self.trouble:
            self.trouble = None
            self._warn("The director's computer answers again.")

    def _end_call(self) -> None:
        self.is_calling, self._called_at, self._stood_s = False, None, 0.0

    def _follow(self, orders: Orders) -> None:
        station, fixture = self._station, orders.fixture
        if orders.erased and not self._has_forgotten:
            self._has_forgotten = True
            station.seat(Setup())
            self._outbox.forget()
        elif fixture and station.table.setup.source != SOURCE + fixture.game:
            self._end_call()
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
