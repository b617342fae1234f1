"""The readings that a camera would give of some acts: hands, trays in the air and misread tiles."""

from collections.abc import Iterable, Sequence
from random import Random

from referee.board import TRAYS, Board, Slot, all_slots
from referee.reading import BRIEF_REST_S, RESTS_S, Odds, Reading
from referee.tiles import Colour, Tile
from simulator import acts
from simulator.acts import Act
from simulator.misreading import Eyesight, Reader

SETTLE_S = 0.15
_TINTS = (Colour.RED, Colour.GREEN, Colour.BLUE)


def readings(
    script: Sequence[Act], board: Board | None = None, seed: int = 0, eyesight: Eyesight | None = None
) -> list[Reading]:
    table = _Table(board or Board(), Random(seed), eyesight or Eyesight())
    for act in script:
        table.do(act)
    table.let_go(rest=4.0)
    return table.readings


class _Table:
    def __init__(self, board: Board, rng: Random, eyesight: Eyesight) -> None:
        self.readings: list[Reading] = []
        self._board, self._rng, self._reader = board, rng, Reader(eyesight, rng)
        self._rows, self._slots = board.rows, all_slots(board.rows)
        self._t = self._moved_at = 0.0
        self._shown: dict[Slot, Odds] = {}
        self._at_last_rest: set[Tile | None] = set()
        self._hovering: Slot | None = None
        # What a hand that has not left yet goes on hiding.
        self._held: set[Slot] = set()
        # How many rows up each tray is that is not in the base.
        self._lift: dict[int, int] = {}
        self._gaps_look_empty, self._notices_lifts = rng.random() < 0.7, rng.random() < 0.5
        self._light, self._flicker_until = 1.0, 0.0
        self._led: tuple[int, Colour, float] | None = None
        self.let_go()

    def do(self, act: Act) -> None:
        match act:
            case acts.Drop():
                self._drop(act)
            case acts.PushOut(tray, hidden):
                self._move(self._over(tray) | self._tray(tray), 0.6)
                self._board = acts.after(self._board, act)
                self._finish(tray, hidden)
            case acts.SwapTrays(one, other):
                self._handle([one, other], act)
            case acts.Refill(tray):
                self._handle([tray], act)
            case acts.EmptyStand():
                for tray in range(1, TRAYS + 1):
                    if self._board.tray(tray):
                        self._handle([tray], acts.Refill(tray, ()), linger=0.5)
            case acts.Wait(seconds):
                self._rest(seconds)
            case _:
                self._disturb(act)

    def let_go(self, rest: float | None = None) -> None:
        self._held = set()
        self._move((), 0.3)
        self._rest(rest or self._rng.choice((0.7, 1.2, 2.0, 4.0)))

    def _disturb(self, act: Act) -> None:
        match act:
            case acts.Point(slot):
                self._move(self._reaching(slot), 0.4)
                self._rest(1.0)
            case acts.RestArm(row, seconds):
                self._move({slot for slot in self._slots if 0 <= slot.row - row <= 1}, 0.5)
                self._rest(seconds)
            case acts.Hover(tile, slot, seconds):
                self._hover(tile, slot, seconds)
            case acts.WalkBehind():
                for tray in range(1, TRAYS + 1):
                    self._move({s for s in self._tray(tray) if not self._board.at(s)}, 0.2, cluttered=True)
                self._move({slot for slot in self._slots if not self._board.at(slot)}, 0.2)
            case acts.Knock():
                self._move(self._slots, 0.2)
                self._t += self._rng.uniform(0.3, 1.8)
            case acts.SwitchLamp(kelvin, brightness):
                self._light = max(0.7, 1 - abs(kelvin - 5000) / 10000 - abs(1 - brightness) / 5)
                self._move(self._slots, 0.1)
            case acts.HuntExposure(seconds):
                light, self._light = self._light, self._light * 0.7
                for _ in range(int(seconds / 0.6)):
                    self._move(self._slots, 0.3)
                    self._move((), 0.3)
                self._light = light
                self._move(self._slots, 0.2)
            case acts.Flicker(seconds):
                self._flicker_until = self._t + seconds
            case acts.ShineLed(tray, rgb, seconds):
                self._led = tray, _TINTS[rgb.index(max(rgb))], self._t + seconds
                self._move(self._tray(tray), 0.1)
        self.let_go()

    def _drop(self, drop: acts.Drop) -> None:
        hand = self._over(drop.tray)
        if self._rng.random() < 0.25:
            hand |= self._reaching(Slot(drop.tray, self._rows - 2))
        if drop.hidden:
            self._held |= {slot for slot in self._slots if abs(slot.tray - drop.tray) <= 1}
        self._move(self._rng.sample(sorted(hand), len(hand) // 2), 0.2)
        self._move(hand, 0.2)
        self._move(hand | {slot for slot in self._tray(drop.tray) if not self._board.at(slot)}, 0.2)
        self._board = acts.after(self._board, drop)
        self._move(hand, SETTLE_S)
        if not drop.hurried:
            self._finish(drop.tray, drop.hidden)

    def _finish(self, tray: int, hidden: bool) -> None:
        if hidden:
            self._held |= self._tray(tray)
        else:
            self._move(self._over(tray), SETTLE_S)
            self.let_go()

    def _handle(self, trays: list[int], act: Act, linger: float = 2.5) -> None:
        """Take trays out one by one, change what they hold, and put them back in any order."""
        for tray in trays:
            self._slide(tray, self._rows)
            self._rest(self._rng.uniform(0, linger) * (self._rng.random() < 0.5))
        self._board = acts.after(self._board, act)
        for tray in self._rng.sample(trays, len(trays)):
            self._slide(tray, 0)
            if self._lift:
                self._rest(self._rng.uniform(0, linger))
        self.let_go(rest=0.5 if linger < 1 else None)

    def _slide(self, tray: int, to: int) -> None:
        pauses = [self._rng.randint(1, 3)] if self._rng.random() < 0.3 else []
        for lift in (*pauses, to):
            self._move(self._over(tray) | self._tray(tray), 0.4)
            self._lift = {t: rows for t, rows in (self._lift | {tray: lift}).items() if rows}
            self._move(self._over(tray), SETTLE_S)
            if lift != to:
                self._rest(self._rng.uniform(0, 0.8))
        self._move((), 0.3)

    def _hover(self, tile: Tile, slot: Slot, seconds: float) -> None:
        hand = self._reaching(slot) | {
            s for s in self._slots if s.tray == slot.tray and s.row == slot.row + 1
        }
        self._move(hand, 0.4)
        if self._rng.random() < 0.5 and len(hand) > 1:
            self._shown[slot] = self._reader.tile(tile, self._light)
            self._emit(0.0)
        self._hovering = slot
        self._rest(seconds)
        self._hovering = None
        self._move(hand, 0.2)

    def _tray(self, tray: int) -> set[Slot]:
        return {Slot(tray, row) for row in range(1, self._rows + 1)}

    def _over(self, tray: int) -> set[Slot]:
        return {slot for slot in self._slots if abs(slot.tray - tray) <= 1 and slot.row == self._rows}

    def _reaching(self, target: Slot) -> set[Slot]:
        """An arm from the left or the right, as far as this slot."""
        side = self._rng.choice((-1, 1))
        return {s for s in self._slots if (s.tray - target.tray) * side >= 0 and 0 <= s.row - target.row <= 1}

    def _move(self, hiding: Iterable[Slot], seconds: float, cluttered: bool = False) -> None:
        """Something moves and hides these slots. Those that come back into view are read afresh."""
        self._t += seconds
        self._moved_at = self._t
        hidden = self._held.union(hiding)
        if self._t < self._flicker_until:
            band = self._rng.randint(1, self._rows)
            self._shown = {slot: odds for slot, odds in self._shown.items() if slot.row != band}
        if self._led and self._t > self._led[2]:
            self._shown = {slot: odds for slot, odds in self._shown.items() if slot.tray != self._led[0]}
            self._led = None
        if not self._gaps_look_empty:
            hidden |= {slot for slot in self._slots if slot.row <= self._lift.get(slot.tray, 0)}
        self._shown = {
            slot: self._shown.get(slot) or self._read(slot, cluttered)
            for slot in self._slots
            if slot not in hidden
        }
        self._emit(0.0)

    def _read(self, slot: Slot, cluttered: bool) -> Odds:
        tile = self._board.at(Slot(slot.tray, slot.row - self._lift.get(slot.tray, 0)))
        if tile is None:
            return self._reader.empty(cluttered)
        light = self._light * (0.9 if self._t < self._flicker_until else 1.0)
        if self._led and self._led[0] == slot.tray:
            return self._reader.tile(tile, light * 0.7, tint=self._led[1])
        return self._reader.tile(tile, light)

    def _rest(self, seconds: float) -> None:
        end = self._t + seconds
        for span in RESTS_S:
            if self._t < self._moved_at + span <= end:
                self._t = self._moved_at + span
                if span == BRIEF_REST_S:
                    self._read_newcomers()
                self._emit(span)
        self._t = end

    def _read_newcomers(self) -> None:
        """As the watcher does, take a second look at each new tile when the stand comes to rest."""
        names = {slot: max(odds, key=odds.__getitem__) for slot, odds in self._shown.items()}
        for slot, name in names.items():
            if name and name not in self._at_last_rest and slot != self._hovering:
                self._shown[slot] = self._read(slot, cluttered=False)
        self._at_last_rest = set(names.values())

    def _emit(self, still: float) -> None:
        lifted = frozenset(self._lift if self._notices_lifts else ())
        self.readings.append(Reading(round(self._t, 3), dict(self._shown), still, lifted, self._rows))
