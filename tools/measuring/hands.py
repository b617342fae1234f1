"""Simulated hands of classic UNO, refereed from their pixels in decks that training never saw.

    python -m tools.measuring.hands [--hands 40] [--hurried 0.1] [--show SEED]

Every draw, colour and call is tapped. No question is answered, and the only other taps confirm a challenged
hand and the count.
"""

import argparse
from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from referee.classic.events import Event, Kind, Reason
from referee.classic.following.status import Status
from simulator.cards.film import PileFilm
from simulator.cards.hands import Habits, Hand, deal_hand, timed_taps
from table.classic.entries import Setup
from table.classic.table import ClassicTable
from table.shelf import Shelf
from vision.sources import Frame

HANDS = 40
# An ordinary webcam, of which the watcher looks at eight frames a second at most.
VIDEO_SIZE = (1280, 720)
FPS = 8


class Followed(NamedTuple):
    cards: int
    # Cards missed, misnamed or made up.
    card_errors: int
    mismatches: int
    mismatches_called: int
    # A mismatch or a bluff that was none.
    false_fouls: int
    questions: int
    # Whether the cards, turns, hand sizes, challenges and the winner were all right.
    play_right: bool
    score_right: bool

    @property
    def needs_correction(self) -> bool:
        return not (self.play_right and self.score_right)


def refereed(hand: Hand, film: PileFilm, listen: Callable[[Sequence[Event], Status], None]) -> None:
    taps = timed_taps(hand.script, film.times)
    with TemporaryDirectory() as folder:
        table = ClassicTable(Shelf(Path(folder)), print)
        table.listeners.append(listen)
        table.open(Setup("film", hand.players))
        for shot in film.frames():
            while taps and taps[0][0] <= shot.t:
                table.command(taps.pop(0)[1])
            table.look(Frame(shot.t, partial(film.picture, shot.t)))
        table.close()


def measure_hand(seed: int, habits: Habits | None = None, show: bool = False) -> Followed:
    hand = deal_hand(seed, habits)
    film = PileFilm(hand.acts, seed, VIDEO_SIZE, FPS, held_out=True)
    events: list[Event] = []
    statuses: list[Status] = []

    def listen(said: Sequence[Event], status: Status) -> None:
        events.extend(said)
        statuses.append(status)

    refereed(hand, film, listen)
    if show:
        deeds = [(t, f"    {deed}") for t, deed in zip(film.times, hand.script, strict=True)]
        for t, line in sorted([*deeds, *((event.t or 0, event.message) for event in events)]):
            print(f"{t:6.1f}  {line}")
    return compare(hand, events, statuses[-1])


def compare(hand: Hand, events: Sequence[Event], last: Status) -> Followed:
    counted = Counter(_cards_that_stayed(events))
    called = Counter(event.card for event in events if event.reason is Reason.NO_MATCH)
    planted, round = Counter(hand.mismatches), last.match.round
    bluffs = sum(event.reason is Reason.BLUFF for event in events)
    errors = max((counted - Counter(hand.cards)).total(), (Counter(hand.cards) - counted).total())
    return Followed(
        cards=len(hand.cards),
        card_errors=errors,
        mismatches=planted.total(),
        mismatches_called=(called & planted).total(),
        false_fouls=(called - planted).total() + max(bluffs - hand.bluffs, 0),
        questions=sum(event.kind is Kind.UNSURE for event in events),
        play_right=not errors and round.hands == hand.left,
        score_right=[row[:2] for row in last.match.sheet] == [(hand.winner, hand.points)],
    )


def _cards_that_stayed(events: Sequence[Event]) -> list[object]:
    cards: list[object] = []
    for event in events:
        if event.kind in (Kind.TOP, Kind.PLAY):
            cards.append(event.card)
        elif event.kind in (Kind.UNDO, Kind.CORRECTED) and cards[-1:] == [event.card]:
            cards.pop()
    return cards


def summary(hands: Sequence[Followed]) -> str:
    totals = {
        name: sum(values) for name, values in zip(Followed._fields, zip(*hands, strict=True), strict=True)
    }
    clean = sum(not hand.needs_correction for hand in hands)
    return f"hands={len(hands)} clean={clean} " + " ".join(f"{name}={n}" for name, n in totals.items())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--hands", type=int, default=HANDS)
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--hurried", type=float, default=0, help="the chance that a card is covered at once")
    parser.add_argument("--show", type=int, metavar="SEED", help="print one hand's acts and verdicts")
    given = parser.parse_args()
    seeds = range(given.first, given.first + given.hands) if given.show is None else [given.show]
    hands = []
    for seed in seeds:
        hands.append(measure_hand(seed, Habits(hurried=given.hurried), given.show is not None))
        print(f"seed {seed}: {hands[-1]}", flush=True)
    print(summary(hands))


if __name__ == "__main__":
    main()
