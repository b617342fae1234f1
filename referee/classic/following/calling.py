"""What people call out: UNO, a catch, or that somebody has won.

The referee's count of a hand is only as good as the taps for draws. So where a call does not agree with the
count, it asks whom the call is about, and mends the count.
"""

from dataclasses import replace

from referee.classic import calls, moves, playing
from referee.classic.following import challenging, judging
from referee.classic.following.log import Step
from referee.classic.following.notebook import Cannot, Notebook
from referee.classic.following.status import About


def call_uno(book: Notebook) -> None:
    if book.counting:
        # Some call it with the last card.
        return
    if not book.in_play:
        raise Cannot("now")
    if book.question and book.question.about is About.IS_OUT:
        book.close_question()
    after, _ = calls.call_uno(book.round, moves.CallUno())
    if after.called != book.round.called or book.round.forgot is not None:
        book.make(moves.CallUno())
    elif not book.round.called & {book.round.due, book.round.just_played}:
        book.ask(About.WHO_CALLED, seats=_likeliest_seats(book))


def catch(book: Notebook) -> None:
    if not book.in_play:
        raise Cannot("now")
    if book.round.forgot is not None or 1 in book.round.hands or _just_laid(book) is None:
        book.make(moves.Catch())
    else:
        book.ask(About.WHO_IS_CAUGHT, seats=_likeliest_seats(book))


def has_one_card(book: Notebook, seat: int, call: moves.Move) -> None:
    at = _just_laid(book)
    if at is not None:
        _was_laid_by(book, at, seat, 2)
    else:
        book.log = book.log.with_hand(len(book.log.steps), seat, 1)
    book.close_question()
    book.make(call)


def ask_who_is_out(book: Notebook) -> None:
    book.ask(About.WHO_IS_OUT, seats=_likeliest_seats(book))


def was_last_card(book: Notebook) -> None:
    top = book.top
    assert top is not None
    seat = book.log.matches[top + 1].round.just_played
    assert seat is not None
    is_out(book, seat)


def is_out(book: Notebook, seat: int) -> None:
    if book.log.match.winner is not None:
        raise Cannot("matchOver")
    judging.settle_for_a_tap(book)
    if (held := book.held) is not None:
        judging.take_back(book, held)
    book.close_question()
    if book.challenged_at is not None:
        challenging.drop(book)
    at = _just_laid(book) if book.in_play or book.counting else None
    if at is not None:
        _was_laid_by(book, at, seat, 1)
    if book.counting and book.round.winner != seat:
        # An earlier tap named another winner.
        out = max(at for at, match in enumerate(book.log.matches[:-1]) if match.sheet != book.log.match.sheet)
        book.log = book.log.spliced(out, len(book.log.steps) - out)
    if not book.counting:
        book.log = book.log.then(Step(moves.Out(seat)))
    book.events.append(playing.win(book.round))
    book.cleared = False


def _just_laid(book: Notebook) -> int | None:
    """The step of the top card, if it was played and nobody has drawn since."""
    at = book.top
    if at is None or book.log.steps[at].held or not isinstance(book.log.steps[at].move, moves.Play):
        return None
    moved_on = any(isinstance(step.move, moves.Draw | moves.Out) for step in book.log.steps[at + 1 :])
    return None if moved_on else at


def _was_laid_by(book: Notebook, at: int, seat: int, held: int) -> None:
    step = book.log.steps[at]
    assert isinstance(step.move, moves.Play)
    book.log = book.log.spliced(
        at, 1, Step(moves.Turn(seat)), replace(step, move=replace(step.move, seat=None))
    )
    book.log = book.log.with_hand(at + 1, seat, held, guess=False)


def _likeliest_seats(book: Notebook) -> tuple[int, ...]:
    """A draw that was not tapped puts the true player one seat or more past the one who was named."""
    round = book.round
    first = round.due if round.just_played is None else round.just_played
    return tuple((first + step * round.direction) % len(round.players) for step in range(len(round.players)))
