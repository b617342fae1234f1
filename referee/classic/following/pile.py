"""What a reading of the pile means."""

from dataclasses import replace

from referee.classic import moves
from referee.classic.cards import DECK
from referee.classic.events import Kind
from referee.classic.following import calling, counting, judging, odds
from referee.classic.following.notebook import Notebook
from referee.classic.following.status import About
from referee.classic.reading import CardOdds, Change, PileReading

# At this chance or more, a reading may be of a card that the log already has.
_RECOGNISED = 0.2


def see(book: Notebook, reading: PileReading) -> None:
    if reading.change is Change.CLEARED:
        _cleared(book)
    elif not reading.top or book.counting or book.log.match.winner is not None:
        return
    elif book.top is None or (not book.in_play and book.held is None):
        # What is left of the last round may still lie there.
        if reading.change is Change.LAID and not (book.unwatched and _is(book, 0, reading.top)):
            _lay(book, reading.top)
        book.unwatched = False
    elif book.unwatched or (book.t < book.looks_back_until and _is(book, 0, reading.top)):
        _found_again(book, reading.top)
    elif reading.change is Change.LAID:
        _laid(book, reading)
    elif reading.change is Change.LIFTED:
        _lifted(book, reading)
    elif reading.change is Change.SHIFTED and _is(book, 0, reading.top):
        _shifted(book)
    else:
        _looked_again(book, reading.top, reading.alone)


def _lay(book: Notebook, read: CardOdds, alone: bool = True) -> None:
    book.unlifted = 0
    judging.lay(book, odds.likeliest(read), read, alone)


def _is(book: Notebook, depth: int, read: CardOdds) -> bool:
    """Either the log or the camera may have named that card wrongly before."""
    at = book.below(depth)
    if at is None:
        return False
    step = book.log.steps[at]
    return (
        read.get(step.card, 0) >= _RECOGNISED or (step.odds or {}).get(odds.likeliest(read), 0) >= _RECOGNISED
    )


def _laid(book: Notebook, reading: PileReading) -> None:
    held = book.held
    if held is not None and not judging.fits(book, held) and _is(book, 1, reading.top):
        # The card was taken back, and the one under it moved as it went.
        _held_lifted(book, held)
    else:
        _lay(book, reading.top, reading.alone)


def _lifted(book: Notebook, reading: PileReading) -> None:
    gone = max(reading.lifted, 1) - book.unlifted
    book.unlifted = max(-gone, 0)
    if gone <= 0:
        book.shaky = book.shaky and not _is(book, 0, reading.top)
        return
    # A card that was missed or only inferred puts the camera's count one out.
    depth = next((one for one in (gone, gone - 1, gone + 1) if _is(book, one, reading.top)), None)
    if depth is None and book.held is not None and gone == 1:
        depth = 1
    if depth is None and book.below(gone) is not None:
        book.shaky = True
        return
    for _ in range(gone if depth is None else depth):
        if book.held is not None:
            _held_lifted(book, book.held)
        elif book.top is not None and book.in_play:
            judging.take_back(book, book.top)
    book.shaky = not (_is(book, 0, reading.top) and odds.is_sure(reading.top))


def _held_lifted(book: Notebook, at: int) -> None:
    # Gone before the second look. That people took it back is confirmation enough.
    if not book.question and judging.is_plain_foul(book, at):
        judging.call_foul(book, at)
    judging.take_back(book, at)


def _shifted(book: Notebook) -> None:
    if book.held is not None or book.question:
        return
    top = book.round.top
    if book.round.pile.count(top) < DECK[top]:
        book.ask(About.TWIN, card=top)


def _looked_again(book: Notebook, read: CardOdds, alone: bool = True) -> None:
    at = book.top
    assert at is not None
    step = book.log.steps[at]
    if step.odds is None or book.unlifted:
        return
    both = odds.merged(step.odds, read)
    again = replace(
        step.with_card(odds.likeliest(both), both), looks=step.looks + 1, alone=step.alone and alone
    )
    if not step.held and (again.card != step.card or not _is(book, 0, read)):
        book.tell(Kind.CORRECTED, "told.lookedAgain", card=step.card)
        again = replace(again, held=True)
    book.put(at, again)
    judging.judge(book)


def _found_again(book: Notebook, read: CardOdds) -> None:
    """The first reading after a time in which the pile was not followed."""
    book.unwatched = book.cleared = False
    if book.question and book.question.about is About.WHO_IS_OUT:
        book.close_question()
    if _is(book, 0, read):
        _looked_again(book, read)
    elif book.held is not None and _is(book, 1, read):
        judging.take_back(book, book.held)
    else:
        _lay(book, read, alone=False)


def _cleared(book: Notebook) -> None:
    judging.settle_for_a_tap(book)
    if (held := book.held) is not None:
        judging.take_back(book, held)
    top = book.top
    if top == len(book.log.steps) - 1 and isinstance(book.log.steps[top].move, moves.Top):
        # Nobody has moved, so it is being dealt again.
        judging.take_back(book, top)
    if book.question and book.question.about is About.IS_OUT:
        calling.was_last_card(book)
    book.cleared, book.unwatched, book.unlifted = book.in_play, book.in_play, 0
    if book.in_play:
        calling.ask_who_is_out(book)
        counting.doubt_shuffle(book)
        counting.clear_view(book)
