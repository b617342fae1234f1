"""What people call out: UNO, a catch, a challenge, or that somebody has won.

The referee's count of a hand is only as good as the taps for draws. So where a call does not agree with the
count, it asks whom the call is about, and mends the count.
"""

from dataclasses import replace

from referee.classic import calls, moves, playing, words
from referee.classic.cards import points
from referee.classic.events import Kind
from referee.classic.following import judging, odds
from referee.classic.following.log import Step
from referee.classic.following.notebook import Cannot, Notebook
from referee.classic.following.spread import Spread
from referee.classic.following.status import About
from referee.classic.reading import SpreadReading

# Cards that move after this long, with no verdict tapped, are play going on.
CHALLENGE_S = 90.0
_LOOKING_BACK_S = 1.5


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
        book.log = book.log.then(judging.holding(book, len(book.log.steps), seat, 1))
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
        drop_challenge(book)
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


def challenge(book: Notebook, upheld: bool | None) -> None:
    if not book.in_play or book.round.wild4 is None or book.held is not None:
        raise Cannot("challenge")
    if upheld is not None:
        _rule(book, upheld)
    elif book.challenged_at is None:
        book.close_question()
        book.challenged_at, book.spread = book.t, Spread()
        book.tell(Kind.NOTE, "told.challenge", challenger=book.round.player)


def see_hand(book: Notebook, reading: SpreadReading) -> None:
    assert book.challenged_at is not None
    if reading.t - book.challenged_at > CHALLENGE_S:
        drop_challenge(book)
        book.shaky, book.spread = True, Spread()
        return
    before = book.spread
    if reading.cards and not before.settled:
        # A hand is shown in one go, and still counts once it has been picked up again.
        book.spread = replace(before, in_view=(), last=()).seen(reading, None)
    if sorted(map(str, cards := book.spread.cards)) != sorted(map(str, before.cards)):
        book.tell(Kind.NOTE, "told.shown", cards=words.cards(len(cards)), points=words.points(points(cards)))


def judge_hand(book: Notebook) -> None:
    """A person has confirmed the cards, so they are the whole hand whatever the referee has counted."""
    wild4 = book.round.wild4
    if not (wild4 and book.spread.cards):
        raise Cannot("noCards")
    forbidding = wild4.forbidden_by(book.spread.cards, book.round.rules.wild4)
    _rule(book, moves.Challenge(tuple(forbidding[: wild4.held]) or False))


def drop_challenge(book: Notebook) -> None:
    book.tell(Kind.NOTE, "told.challengeDropped")
    _put_hand_away(book)


def _rule(book: Notebook, verdict: moves.Challenge | bool) -> None:
    book.make(moves.Challenge(verdict) if isinstance(verdict, bool) else verdict)
    if book.challenged_at is not None:
        _put_hand_away(book)


def _put_hand_away(book: Notebook) -> None:
    """If it still lies under the camera, the pile is not read again until it has gone."""
    book.spread = book.spread.emptied()
    book.challenged_at = None


def see_hand_go(book: Notebook, reading: SpreadReading) -> None:
    faces = {odds.likeliest(read) for read in reading.cards if read}
    if 2 * len(faces & set(book.spread.last)) < len(set(book.spread.last)):
        book.spread, book.looks_back_until = Spread(), book.t + _LOOKING_BACK_S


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
    book.log = book.log.spliced(at + 1, 0, replace(judging.holding(book, at + 1, seat, held), guess=False))


def _likeliest_seats(book: Notebook) -> tuple[int, ...]:
    """A draw that was not tapped puts the true player one seat or more past the one who was named."""
    round = book.round
    first = round.due if round.just_played is None else round.just_played
    return tuple((first + step * round.direction) % len(round.players) for step in range(len(round.players)))
