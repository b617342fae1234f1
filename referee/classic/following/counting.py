"""From the last card of a round to its row on the score sheet."""

from referee.classic import moves, words
from referee.classic.events import Kind
from referee.classic.following import judging, odds
from referee.classic.following.log import Step
from referee.classic.following.notebook import Cannot, Notebook
from referee.classic.following.spread import Spread
from referee.classic.reading import CardOdds, SpreadReading

# Shuffling and dealing take at least this long. One card that comes after it begins the next round.
DEALING_S = 30.0


def expected(book: Notebook) -> int | None:
    """How many cards the losers hold, if the round was followed."""
    return sum(book.round.hands) if book.counting and book.round.pile else None


def play_on(book: Notebook) -> bool:
    """Takes back a win that came with the top card, if it did."""
    top = book.top
    if not (book.counting and top is not None and book.log.matches[top + 1].round.over):
        return False
    judging.was_not_last(book, top)
    return True


def clear_view(book: Notebook) -> None:
    book.spread = book.spread.seen(SpreadReading(book.t, ()), None)


def doubt_shuffle(book: Notebook) -> None:
    """The pile has gone again with no move since, so what came back may have been a loser's only card."""
    steps = book.log.steps
    if steps[-1] == Step(moves.Reshuffle()):
        book.log = book.log.spliced(len(steps) - 1, 1)
        book.spread = Spread().with_cards((book.round.top,))


def see(book: Notebook, reading: SpreadReading) -> None:
    """While the losers' cards are wanted, or the pile has gone and nobody has said who won."""
    spread, wanted = book.spread, expected(book)
    if len(reading.cards) == 1 and spread.empty_since is not None:
        read = reading.cards[0]
        card = odds.likeliest(read)
        if book.in_play and card == book.round.top and spread.cards in ((), (card,)):
            # The pile was only away to be shuffled.
            book.return_to_pile()
            book.close_question()
            book.make(moves.Reshuffle())
            return
        is_last_to_count = wanted == len(spread.shown) + 1
        if reading.t - spread.empty_since >= DEALING_S and not is_last_to_count:
            _begin_next_round(book, read)
            return
    book.spread = spread.seen(reading, wanted)
    if book.counting:
        book.tell_shown(spread)


def see_leftovers(book: Notebook, reading: SpreadReading) -> None:
    """The round is scored, and the next begins once its cards have gone."""
    lone = len(reading.cards) == 1 and odds.likeliest(reading.cards[0]) not in book.spread.last
    if lone or not reading.cards:
        book.spread = Spread()


def confirm(book: Notebook, guess: bool = False) -> None:
    if not book.spread.cards:
        raise Cannot("noCards")
    score(book, moves.Left(book.spread.cards), guess)


def score(book: Notebook, left: moves.Left, guess: bool = False) -> None:
    if not book.counting:
        raise Cannot("now")
    book.make(left, guess)
    # The count that was expected has been in plain sight all along.
    book.events = [event for event in book.events if event.kind is not Kind.UNSURE]
    book.spread = book.spread.emptied()


def close_round(book: Notebook) -> None:
    """The next round is beginning, whether or not this one has been scored."""
    if book.counting and book.spread.cards:
        book.tell(Kind.NOTE, "told.unconfirmed")
        confirm(book, guess=True)
    elif book.counting:
        book.tell(Kind.NOTE, "told.unscored", round=len(book.log.match.sheet))


def rescore(book: Notebook, number: int, seat: int, worth: int) -> None:
    log = book.log
    if not 1 <= number <= len(log.match.sheet):
        raise Cannot("round", round=number)
    span, left = log.steps_of_round(number), Step(moves.Left(worth))
    if log.match.sheet[number - 1].winner == seat:
        kept = [step for step in log.steps[span.start : span.stop] if not isinstance(step.move, moves.Left)]
    else:
        kept = [Step(moves.Out(seat))]
    # A round that was never scored would take 'Out' to be about itself.
    unscored = [Step(moves.Left(0))] if number > 1 and not log.match.sheet[number - 2].counted else []
    after = log.spliced(span.start, len(span), *unscored, *kept, left)
    end = span.start + len(unscored) + len(kept) + 1
    won_at = next((at for at, match in enumerate(after.matches) if match.winner is not None), None)
    if won_at is not None and len(after.matches[won_at].sheet) < len(log.match.sheet):
        raise Cannot("endsEarlier")
    # A round that has begun since the match was won is void.
    book.log = after if won_at is None else after.spliced(max(won_at, end), len(after.steps))
    player = book.round.players[seat]
    book.tell(Kind.CORRECTED, "told.rescored", round=number, player=player, points=words.points(worth))
    if book.log.match.winner is not None and log.match.winner is None:
        book.tell(Kind.MATCH, "score.match", player=book.round.players[book.log.match.winner])
    if number == len(log.match.sheet) and log.round.over:
        book.spread = book.spread.emptied()


def _begin_next_round(book: Notebook, read: CardOdds) -> None:
    if book.in_play:
        first = min(book.log.cards())
        book.log = book.log.spliced(first, len(book.log.steps) - first)
        book.tell(Kind.NOTE, "told.roundDropped")
        book.close_question()
    close_round(book)
    if book.log.match.winner is None:
        judging.lay(book, odds.likeliest(read), read)
        book.unwatched = True
    book.spread = Spread()
