"""What each tap does."""

from dataclasses import replace
from typing import assert_never

from referee.classic import moves
from referee.classic.cards import DECK_SIZE, Card
from referee.classic.events import Kind
from referee.classic.following import calling, challenging, commands, counting, judging
from referee.classic.following.log import Step
from referee.classic.following.notebook import Cannot, Notebook
from referee.classic.following.spread import Spread
from referee.classic.following.status import About
from referee.tiles import Colour

# Play has gone on, so a card that is still in question counts first.
_MOVES = (commands.Draw, commands.NameColour, commands.CallUno, commands.Catch, commands.Challenge)


def obey(book: Notebook, command: commands.Command) -> None:
    if getattr(command, "seat", 0) not in range(len(book.round.players)):
        raise Cannot("seat")
    if isinstance(command, _MOVES):
        judging.settle_for_a_tap(book)
    match command:
        case commands.Lay(card):
            counting.close_round(book)
            judging.lay(book, card)
            # The camera may yet report it.
            book.unwatched, book.spread = True, Spread()
        case commands.Draw():
            _draw(book)
        case commands.PlayDrawn():
            _play_drawn(book)
        case commands.NameColour(colour):
            _name(book, colour)
        case commands.CallUno():
            calling.call_uno(book)
        case commands.Catch():
            calling.catch(book)
        case commands.Challenge(upheld):
            challenging.challenge(book, upheld)
        case commands.Show(cards):
            _check_showing(book)
            if len(book.spread.cards) + len(cards) > DECK_SIZE:
                raise Cannot("tooManyCards")
            book.spread = book.spread.with_cards(cards)
        case commands.Strike(card):
            _check_showing(book)
            if card in book.spread.cards:
                book.spread = book.spread.without(card)
        case commands.Accept():
            _accept(book)
        case commands.Decline():
            _decline(book)
        case commands.Answer(card):
            _answer(book, card)
        case commands.Choose(seat):
            _choose(book, seat)
        case commands.Correct(card, under):
            _correct(book, card, under)
        case commands.SetTurn(seat):
            _mend(book, moves.Turn(seat))
        case commands.SetHands(sizes):
            if not book.round.could_hold(sizes):
                raise Cannot("hands")
            _mend(book, moves.Hands(sizes))
        case commands.Out(seat):
            calling.is_out(book, seat)
        case commands.Score(points):
            counting.score(book, moves.Left(points))
        case commands.Rescore(number, seat, points):
            counting.rescore(book, number, seat, points)
        case commands.Reopen():
            book.unwatched, book.unlifted = True, 0
        case commands.Undo():
            raise AssertionError("only the follower remembers earlier logs")
        case _:
            assert_never(command)


def drawer(book: Notebook) -> int | None:
    """Who drew last, while it can still be said that they played that card."""
    if book.in_play and book.held is None and book.round.drew is not None:
        return None if book.plays_drawn else book.round.drew
    at = book.top
    if at is None or not isinstance(move := book.log.steps[at].move, moves.Play) or move.seat is not None:
        return None
    said_since = (step.move for step in book.log.steps[at + 1 :])
    is_newest = all(isinstance(since, moves.NameColour | moves.CallUno) for since in said_since)
    return book.log.matches[at].round.drew if is_newest else None


def _draw(book: Notebook) -> None:
    if book.challenged_at is not None:
        challenging.drop(book)
    # After a last card that is a penalty, the tap is for the cards of that.
    if book.counting and book.round.pile and not book.round.top.penalty:
        counting.play_on(book)
    if book.held is None and book.in_play:
        book.close_question()
        if book.cleared:
            book.return_to_pile()
    book.plays_drawn = False
    book.make(moves.Draw())


def _play_drawn(book: Notebook) -> None:
    seat, at = drawer(book), book.top
    if seat is None or at is None:
        raise Cannot("noDraw")
    book.tell(Kind.CORRECTED, "told.drawnCard", player=book.round.players[seat])
    if book.held is None and book.round.drew is not None:
        book.plays_drawn = True
        return
    step = book.log.steps[at]
    assert isinstance(step.move, moves.Play)
    book.put(at, replace(step, move=replace(step.move, seat=seat)))
    if step.held:
        judging.judge(book)
    else:
        judging.accept(book, at)


def _name(book: Notebook, colour: Colour) -> None:
    if (
        book.question
        and book.question.about is About.TWIN
        and book.round.colour
        and not book.round.top.colour
    ):
        # The first wild has its colour, so this one is for a second.
        judging.lay(book, book.round.top)
    held = book.held
    at = book.below(0 if held is None else 1)
    if at is None or book.log.steps[at].card.colour or not book.in_play:
        book.early_colour = colour, book.t
        raise Cannot("noWild")
    steps = book.log.steps
    later = [step for step in steps[at + 1 :] if not isinstance(step.move, moves.NameColour)]
    book.log = book.log.spliced(at + 1, len(steps), Step(moves.NameColour(colour)), *later)
    book.announce(at + 1)
    judging.judge(book)


def _check_showing(book: Notebook) -> None:
    if not book.counting and book.challenged_at is None:
        raise Cannot("now")


def _accept(book: Notebook) -> None:
    question, held = book.question, book.held
    if book.foul and held is not None:
        judging.let_stand(book, held)
    elif question and question.cards:
        _answer(book, question.cards[0])
    elif question and question.seats:
        _choose(book, question.seats[0])
    elif question and question.about is About.IS_OUT:
        calling.was_last_card(book)
    elif question:
        judging.lay(book, book.round.top)
    elif book.challenged_at is not None:
        challenging.judge_hand(book)
    elif book.counting:
        counting.confirm(book)
    elif book.in_play and book.round.owed:
        book.make(moves.Take(book.round.owed))
    else:
        raise Cannot("now")


def _decline(book: Notebook) -> None:
    about, held = book.question and book.question.about, book.held
    if held is not None and about is About.MISSED:
        book.put(held, replace(book.log.steps[held], alone=True))
        judging.judge(book)
    elif held is not None and about in (None, About.WHICH_CARD, About.WHICH_UNDER):
        book.unlifted += book.log.steps[held].odds is not None
        judging.take_back(book, held)
        book.shaky = book.unlifted > 0
    elif about:
        book.close_question()
        if about is About.WHO_IS_OUT:
            book.return_to_pile()
    elif book.challenged_at is not None:
        challenging.drop(book)
    elif not counting.play_on(book):
        raise Cannot("now")


def _answer(book: Notebook, card: Card) -> None:
    about, held = book.question and book.question.about, book.held
    if held is None or about not in (About.WHICH_CARD, About.WHICH_UNDER, About.MISSED):
        raise Cannot("now")
    if about is About.MISSED:
        judging.put_under(book, held, card)
        judging.judge(book)
    else:
        _correct(book, card, under=about is About.WHICH_UNDER)


def _choose(book: Notebook, seat: int) -> None:
    match book.question and book.question.about:
        case About.WHO_CALLED:
            calling.has_one_card(book, seat, moves.CallUno(seat))
        case About.WHO_IS_CAUGHT:
            calling.has_one_card(book, seat, moves.Catch(seat))
        case About.WHO_IS_OUT:
            calling.is_out(book, seat)
        case _:
            raise Cannot("now")


def _correct(book: Notebook, card: Card, under: bool) -> None:
    at = book.below(under)
    if at is None or not (book.in_play or book.counting or book.held is not None):
        raise Cannot("noTop")
    step = book.log.steps[at]
    if card != step.card:
        book.tell(Kind.CORRECTED, "told.reallyIs", card=card)
    # A card that counted is judged anew.
    book.put(at, replace(step.with_card(card, None), held=step.held or (not under and card != step.card)))
    if book.challenged_at is not None:
        challenging.drop(book)
    judging.judge(book)


def _mend(book: Notebook, move: moves.Move) -> None:
    """It goes before a card that is held, so that the card is the right player's."""
    held = book.held
    if held is None or not book.in_play:
        book.make(move)
        return
    step = book.log.steps[held]
    book.log = book.log.spliced(held, 1)
    book.make(move)
    book.log = book.log.then(step)
    judging.judge(book)
