"""The players' side of the referee: the game goes out as signals, and presses come in as commands."""

import threading
from collections.abc import Callable, Sequence
from dataclasses import replace

from hardware import tunes
from hardware.buttons import Press
from hardware.lamps import SEATS, Lamps, Rhythm
from hardware.rig import Rig
from hardware.signals import before_first_move, lamps_for, tune_for
from referee.commands import Accept, CallJudge, Command, NewGame, Pass, SetPlayers, Undo
from referee.events import Event, Kind
from referee.status import Phase, Status

_COMMANDS: dict[Press, Command] = {
    Press.PASS: Pass(),
    Press.UNDO: Undo(),
    Press.OK: Accept(),
    Press.OK_HELD: NewGame(),
    Press.JUDGE: CallJudge(),
}


class Panel:
    """A table's listener. Rigs are added to `rigs`, and report to `pressed` from their own threads."""

    def __init__(self, send: Callable[[Command], None], quiet: bool = False) -> None:
        self.rigs: list[Rig] = []
        self._send = send
        self._quiet = quiet
        self._lock = threading.Lock()
        self._status: Status | None = None
        self._shown = Lamps()
        self._blind = False
        self._judge_called = False
        # Everyone who has had a seat, so that stepping down to two players and up again loses no name.
        self._names: tuple[str, ...] = ()
        # Runs ahead of the status when Pass is pressed again before the table has answered.
        self._seats = 0

    def __call__(self, events: Sequence[Event], status: Status) -> None:
        with self._lock:
            tune = tune_for(events, status)
            before, self._status = self._status, status
            if before is None or before.players != status.players:
                self._seat(status.players)
                if before is not None:
                    tune = tunes.PLAYERS[len(status.players)]
            for event in events:
                if event.kind not in (Kind.NOTE, Kind.UNSURE):
                    self._judge_called = event.kind is Kind.JUDGE
            self._signal(tune)

    def trouble(self, advice: str | None) -> None:
        """Say that the camera cannot see the stand, or with `None` that it can again."""
        with self._lock:
            self._blind = advice is not None
            self._signal(None)

    def pressed(self, press: Press) -> None:
        with self._lock:
            command = _COMMANDS[press]
            if press is Press.PASS and self._status and before_first_move(self._status):
                command = self._next_seating()
            elif press is Press.OK and self._judge_called:
                self._judge_called = False
                self._signal(None)
        # Outside the lock: the table may answer before this returns.
        self._send(command)

    def _seat(self, players: tuple[str, ...]) -> None:
        self._seats = len(players)
        self._names = players + tuple(name for name in self._names[len(players) :] if name not in players)

    def _next_seating(self) -> SetPlayers:
        self._seats = 2 if self._seats >= SEATS else self._seats + 1
        number = len(self._names)
        while len(self._names) < self._seats:
            number += 1
            if f"player {number}" not in map(str.casefold, self._names):
                self._names += (f"Player {number}",)
        return SetPlayers(self._names[: self._seats])

    def _signal(self, tune: tunes.Tune | None) -> None:
        lamps = lamps_for(self._status) if self._status else Lamps()
        if self._blind:
            watching = self._status is None or self._status.phase is Phase.PLAYING
            lamps = replace(lamps, yellow=Rhythm.ON, green=Rhythm.OFF if watching else lamps.green)
        if self._judge_called:
            lamps = replace(lamps, yellow=Rhythm.FAST)
        # Showing the same lamps again would restart their rhythm and cut a nod short.
        if tune is None and lamps == self._shown:
            return
        self._shown = lamps
        if tune is tunes.LEGAL:
            lamps = replace(lamps, green=Rhythm.NOD)
        elif tune is tunes.FOUL and lamps.red is Rhythm.OFF:
            lamps = replace(lamps, red=Rhythm.NOD)
        for rig in self.rigs:
            rig.show(lamps)
            if tune and not self._quiet:
                rig.play(tune)
