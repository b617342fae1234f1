"""A challenge to a Wild Draw 4: asking for the hand, reading it, and the verdict."""

from dataclasses import replace

from referee.classic import moves
from referee.classic.cards import WILD_4
from referee.classic.events import Kind
from referee.classic.following import counting, odds
from referee.classic.following.notebook import Cannot, Notebook
from referee.classic.following.spread import Spread
from referee.classic.reading import SpreadReading

# Cards that move after this long, with no verdict tapped, are play going on.
CHALLENGE_S = 90.0
_LOOKING_BACK_S = 1.5


def challenge(book: Notebook, upheld: bool | None) -> None:
    if book.counting and book.round.pile[-1:] == (WILD_4,) and not book.spread.cards:
        # A last card cannot be a bluff, so its player holds more than was counted.
        counting.play_on(book)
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
        drop(book)
        book.shaky, book.spread = True, Spread()
        return
    before = book.spread
    if reading.cards and not before.settled:
        # A hand is shown in one go, and still counts once it has been picked up again.
        book.spread = replace(before, in_view=(), last=()).seen(reading, None)
    book.tell_shown(before)


def judge_hand(book: Notebook) -> None:
    """A person has confirmed the cards, so they are the whole hand whatever the referee has counted."""
    wild4 = book.round.wild4
    if not (wild4 and book.spread.cards):
        raise Cannot("noCards")
    forbidding = wild4.forbidden_by(book.spread.cards, book.round.rules.wild4)
    _rule(book, moves.Challenge(tuple(forbidding[: wild4.held]) or False))


def drop(book: Notebook) -> None:
    book.tell(Kind.NOTE, "told.challengeDropped")
    _put_hand_away(book)


def see_hand_go(book: Notebook, reading: SpreadReading) -> None:
    faces = {odds.likeliest(read) for read in reading.cards if read}
    if 2 * len(faces & set(book.spread.last)) < len(set(book.spread.last)):
        book.spread, book.looks_back_until = Spread(), book.t + _LOOKING_BACK_S


def _rule(book: Notebook, verdict: moves.Challenge | bool) -> None:
    book.make(moves.Challenge(verdict) if isinstance(verdict, bool) else verdict)
    if book.challenged_at is not None:
        _put_hand_away(book)


def _put_hand_away(book: Notebook) -> None:
    """If it still lies under the camera, the pile is not read again until it has gone."""
    book.spread = book.spread.emptied()
    book.challenged_at = None
