"""The referee of a watched game of classic UNO: readings and commands in, events out."""

from collections import deque
from collections.abc import Callable

from referee.classic.events import Event, Kind
from referee.classic.following import challenging, commands, counting, judging, pile, taps
from referee.classic.following.describing import describe
from referee.classic.following.log import Log
from referee.classic.following.notebook import Cannot, Notebook
from referee.classic.following.spread import Spread
from referee.classic.following.status import About
from referee.classic.match import Match
from referee.classic.reading import PileReading, SpreadReading

UNDO_STEPS = 200


class Follower:
    """It follows one match. The same inputs always give the same events."""

    def __init__(self, opening: Match) -> None:
        self._book = Notebook(opening)
        # Each log as it was before something that people were told of, with the words for that.
        self._earlier: deque[tuple[Log, str]] = deque(maxlen=UNDO_STEPS)
        self.status = describe(self._book)

    @property
    def log(self) -> Log:
        return self._book.log

    def see(self, reading: PileReading | SpreadReading) -> list[Event]:
        return self._attend(reading.t, lambda book: _see(book, reading))

    def obey(self, command: commands.Command, t: float) -> list[Event]:
        if isinstance(command, commands.Undo):
            return self._attend(t, self._undo, undoable=False)
        return self._attend(t, lambda book: taps.obey(book, command))

    def _attend(self, t: float, work: Callable[[Notebook], None], undoable: bool = True) -> list[Event]:
        book, before, held = self._book, self._book.log, self._book.held
        book.t, book.events, was_counting = t, [], book.counting
        try:
            work(book)
        except Cannot as why:
            book.events.append(Event(Kind.NOTE, str(why)))
        if undoable and book.log.match != before.match:
            # Undo goes back to before the card was laid, and not to the question about it.
            earlier = before if held is None else before.spliced(held, 1)
            self._earlier.append((earlier, next((event.message for event in book.events), "")))
        if was_counting and book.in_play and book.log.match.sheet == before.match.sheet[:-1]:
            # The round goes on after all, and the pile may have done so unwatched.
            book.spread, book.cleared, book.shaky = Spread(), False, True
        if book.held is None:
            book.foul = None
            if book.question and (not book.in_play or book.question.cards):
                book.question = None
        if book.challenged_at is not None and not (book.in_play and book.round.wild4 and book.held is None):
            book.challenged_at, book.spread = None, Spread()
        self.status = describe(book)
        return [event.at(t) for event in book.events]

    def _undo(self, book: Notebook) -> None:
        if book.held is not None or book.question or book.challenged_at is not None:
            if book.held is not None and book.question and book.question.about is About.MISSED:
                book.close_question()
            taps.obey(book, commands.Decline())
            return
        if book.plays_drawn:
            book.plays_drawn = False
            book.tell(Kind.UNDO, "told.undoneQuietly")
            return
        if not self._earlier:
            raise Cannot("undo")
        log, (book.log, what) = book.log, self._earlier.pop()
        book.tell(Kind.UNDO, "told.undone" if what else "told.undoneQuietly", what=what)
        fewer = _cards_seen(log) - _cards_seen(book.log)
        # The card that was undone may stay on the pile, or one that was lifted may stay off it.
        book.unlifted = max(book.unlifted + fewer, 0)
        book.shaky = book.shaky or fewer != 0
        if book.in_play:
            book.spread, book.unwatched, book.cleared = Spread(), book.unwatched or book.cleared, False
        elif book.counting and log.match.sheet[-1:] != book.log.match.sheet[-1:]:
            left = getattr(log.steps[-1].move, "held", ())
            book.spread = book.spread.emptied().with_cards(left if isinstance(left, tuple) else ())
        judging.judge(book)


def _cards_seen(log: Log) -> int:
    return sum(log.steps[at].odds is not None for at in log.cards())


def _see(book: Notebook, reading: PileReading | SpreadReading) -> None:
    if isinstance(reading, PileReading):
        if book.challenged_at is None:
            pile.see(book, reading)
    elif reading.on_pile and _plays_on(book):
        book.spread = Spread()
    elif book.challenged_at is not None:
        challenging.see_hand(book, reading)
    elif book.counting or (book.in_play and book.cleared):
        counting.see(book, reading)
    elif book.in_play:
        challenging.see_hand_go(book, reading)
    else:
        counting.see_leftovers(book, reading)


def _plays_on(book: Notebook) -> bool:
    """A card has gone on the pile while others were awaited. The camera reports it once it looks back."""
    if book.challenged_at is not None:
        challenging.drop(book)
    if book.counting:
        return not book.spread.cards and counting.play_on(book)
    return book.in_play and not book.cleared
