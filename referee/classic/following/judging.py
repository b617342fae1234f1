"""What becomes of a card that is laid: it counts, it is a foul, or it is a question."""

from dataclasses import replace

from referee.classic import moves, playing
from referee.classic.cards import DECK, WILD, WILD_4, Card, Symbol
from referee.classic.events import Kind
from referee.classic.following import odds
from referee.classic.following.log import Step
from referee.classic.following.notebook import Cannot, Notebook
from referee.classic.following.spread import Spread
from referee.classic.following.status import About
from referee.classic.reading import CardOdds

# A tap this long before the camera reports a card is about that card.
EARLY_TAP_S = 4.0
# With a pile this high, a card that is one too many means a shuffle that nobody saw, and not a misreading.
_WORTH_SHUFFLING = 20
_ABOUT_A_CALL = (About.WHO_CALLED, About.WHO_IS_CAUGHT)
# These have no meaning without the card before them.
_TIED_TO_A_CARD = (moves.NameColour, moves.CallUno, moves.Catch, moves.Challenge, moves.Take)


def lay(book: Notebook, card: Card, read: CardOdds | None = None, alone: bool = True) -> None:
    """`read` is None for a card that a person has named."""
    if book.log.match.winner is not None:
        raise Cannot("matchOver")
    if book.held is not None:
        _go_on_over(book, book.held, card, alone)
    question = book.question
    if not (question and question.about in _ABOUT_A_CALL and book.t - book.asked_at <= EARLY_TAP_S):
        book.close_question()
    move: moves.Move = moves.Top(card)
    if book.in_play:
        pile = book.round.pile
        if pile.count(card) >= DECK[card] and len(pile) >= _WORTH_SHUFFLING:
            book.make(moves.Reshuffle(), guess=True)
        move = moves.Play(card, seat=book.round.drew if book.plays_drawn else None, allowed=True)
    else:
        book.spread = Spread()
    book.log = book.log.then(Step(move, read, held=True, alone=not read or (alone and not book.shaky)))
    book.shaky = book.plays_drawn = book.cleared = False
    book.challenged_at = None
    judge(book)


def judge(book: Notebook) -> None:
    """The held card. One that does not simply count waits for the camera's second look."""
    at = book.held
    if at is None:
        return
    step, read = book.log.steps[at], book.log.steps[at].odds
    if fits(book, at) and (not read or odds.is_sure(read)):
        accept(book, at)
    elif read and step.looks < 2:
        book.close_question()
    elif read and (fits(book, at) or not _surely_unfit(book, at)):
        book.ask(About.WHICH_CARD, odds.choices(read), card=step.card)
    elif under := _doubt_under(book, at):
        book.ask(About.WHICH_UNDER, odds.choices(under), card=step.card, under=odds.likeliest(under))
    elif not step.alone:
        book.ask(About.MISSED, _bridges(book, at), card=step.card, under=book.log.matches[at].round.top)
    else:
        call_foul(book, at)


def fits(book: Notebook, at: int) -> bool:
    step = book.log.steps[at]
    return isinstance(step.move, moves.Top) or book.log.matches[at].round.fits(step.card)


def is_plain_foul(book: Notebook, at: int) -> bool:
    alone = book.log.steps[at].alone
    return alone and not fits(book, at) and _surely_unfit(book, at) and not _doubt_under(book, at)


def call_foul(book: Notebook, at: int) -> None:
    move, round = book.log.steps[at].move, book.log.matches[at].round
    assert isinstance(move, moves.Play)
    foul = playing.check(round, move if move.seat == round.drew else replace(move, seat=None))
    if foul and foul != book.foul:
        book.events.append(foul)
    book.foul, book.question = foul, None


def accept(book: Notebook, at: int, guess: bool = False) -> None:
    step = replace(book.log.steps[at], held=False)
    book.put(at, step)
    if not (book.question and book.question.about in _ABOUT_A_CALL):
        book.close_question()
    winner = book.log.matches[at + 1].round.winner
    if winner is not None and step.odds and winner not in book.log.matches[at].round.called:
        # A draw that nobody tapped looks just the same. Play may go on until somebody answers.
        book.log = book.log.with_hand(at, winner, 2)
        book.announce(at + 1, guess)
        book.ask(About.IS_OUT, player=book.round.players[winner])
    else:
        book.announce(at, guess)
    if step.move == moves.Top(WILD_4):
        book.log = book.log.spliced(at, 1)
    early, book.early_colour = book.early_colour, None
    if early and book.t - early[1] <= EARLY_TAP_S and book.in_play and book.round.colour is None:
        book.make(moves.NameColour(early[0]))


def let_stand(book: Notebook, at: int) -> None:
    book.tell(Kind.ALLOWED, "move.allowed", card=book.log.steps[at].card)
    accept(book, at)


def settle_for_a_tap(book: Notebook) -> None:
    """Play has gone on, so a card that seems to fit counts. One that does not may be on its way back."""
    if (at := book.held) is not None and fits(book, at):
        accept(book, at, guess=True)


def take_back(book: Notebook, at: int) -> None:
    """With what was said about it. A draw since then stays."""
    step = book.log.steps[at]
    later = book.log.steps[at + 1 :]
    kept = later if step.held else [one for one in later if not isinstance(one.move, _TIED_TO_A_CARD)]
    book.log = book.log.spliced(at, len(later) + 1, *kept)
    book.tell(Kind.RESTORED if step.held else Kind.UNDO, "told.restored", card=step.card)
    book.close_question()
    book.challenged_at = None


def put_under(book: Notebook, at: int, card: Card, guess: bool = False) -> None:
    """A card that went by unseen, just before the held one."""
    step = book.log.steps[at]
    assert isinstance(step.move, moves.Play)
    missed = Step(replace(step.move, card=card), guess=guess)
    after = book.log.spliced(at, 1, missed, replace(step, move=replace(step.move, seat=None), alone=True))
    # A card was played on it, so it cannot have been anybody's last.
    if (winner := after.matches[at + 1].round.winner) is not None:
        after = after.with_hand(at, winner, 2)
        at += 1
    book.log = after
    book.announce(at, guess)


def _go_on_over(book: Notebook, at: int, card: Card, alone: bool) -> None:
    """Another card has come before the held one was settled."""
    step, round = book.log.steps[at], book.log.matches[at].round
    if step.odds and not book.foul and isinstance(step.move, moves.Play):
        # The players can see it, and had no objection to it or to the next.
        links = [one for one in odds.choices(step.odds) if round.fits(one) and odds.goes_on(card, one)]
        if links:
            book.put(at, step.with_card(links[0], step.odds))
    if fits(book, at):
        accept(book, at, guess=True)
    elif round.fits(card) and not (odds.goes_on(card, step.card) and alone):
        # It was taken back and replaced in one movement.
        book.shaky = not book.foul
        take_back(book, at)
    elif book.foul:
        let_stand(book, at)
    else:
        if not step.alone:
            book.tell(Kind.NOTE, "told.missed")
            put_under(book, at, _bridges(book, at)[0], guess=True)
        assert book.held is not None
        accept(book, book.held, guess=True)
    if book.counting and (top := book.top) is not None:
        was_not_last(book, top)


def was_not_last(book: Notebook, at: int) -> None:
    """The card of this step was not its player's last after all."""
    winner = book.round.winner
    if winner is not None and isinstance(book.log.steps[at].move, moves.Play):
        book.log = book.log.with_hand(at, winner, 2)
        book.tell(Kind.CORRECTED, "told.notOut", player=book.round.players[winner])


def _surely_unfit(book: Notebook, at: int) -> bool:
    read = book.log.steps[at].odds
    if not read:
        return True
    fitting = odds.chance_of_fitting(book.log.matches[at].round, read)
    return odds.is_sure(read, odds.SURE_FOR_A_FOUL) and fitting <= odds.MOST_CHANCE_OF_FITTING


def _doubt_under(book: Notebook, at: int) -> CardOdds | None:
    """The odds of the card under the held one, if that may be one on which it fits."""
    below, step = book.below(1), book.log.steps[at]
    if below is None or not (under := book.log.steps[below].odds):
        return None
    fitting = odds.chance_of_fitting(book.log.matches[at].round, {step.card: 1.0}, under)
    return under if fitting > odds.MOST_CHANCE_OF_FITTING else None


def _bridges(book: Notebook, at: int) -> tuple[Card, ...]:
    """Cards that fit the pile and take the held one. Those that change least come first."""
    round, card = book.log.matches[at].round, book.log.steps[at].card
    cards = [
        Card(round.colour, card.value),
        *([Card(card.colour, round.top.value)] if round.top.colour else []),
    ]
    return tuple(sorted((*cards, WILD), key=lambda one: isinstance(one.value, Symbol) and one != WILD))
