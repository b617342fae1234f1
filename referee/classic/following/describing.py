"""The follower's notebook as a status: the phase, and what is wanted next from whom."""

from referee.classic import words
from referee.classic.cards import points
from referee.classic.following import counting, taps
from referee.classic.following.notebook import Notebook
from referee.classic.following.status import Phase, Status


def describe(book: Notebook) -> Status:
    phase, seat, prompt = _wanted(book)
    held, wild4, showing = book.held, book.round.wild4, phase in (Phase.CHALLENGE, Phase.COUNTING)
    return Status(
        phase,
        book.log.match,
        prompt,
        seat,
        book.log.played(),
        held=book.log.steps[held].card if held is not None and (book.foul or book.question) else None,
        foul=book.foul,
        question=book.question,
        shown=book.spread.shown if showing else (),
        expected=wild4.held if wild4 and phase is Phase.CHALLENGE else counting.expected(book),
        drawer=taps.drawer(book),
        spreading=showing or book.spread.settled or (book.cleared and book.in_play),
    )


def _wanted(book: Notebook) -> tuple[Phase, int, str]:
    match, round, said = book.log.match, book.round, words.said
    name = round.players.__getitem__
    if match.winner is not None:
        return Phase.WON, match.winner, said("score.match", player=name(match.winner))
    if book.foul:
        seat = round.players.index(book.foul.player or round.player)
        return Phase.FOUL, seat, said("prompt.takeBack", card=book.foul.card)
    if book.question:
        return Phase.UNSURE, round.due, book.question.message
    if book.counting:
        assert round.winner is not None
        key, worth = "prompt.counted" if book.spread.cards else "prompt.count", points(book.spread.cards)
        return Phase.COUNTING, round.winner, said(key, player=name(round.winner), points=words.points(worth))
    if not book.in_play:
        dealer = (round.dealer + round.over) % len(round.players)
        return Phase.DEALING, dealer, said("prompt.deal", dealer=name(dealer))
    if book.challenged_at is not None and round.wild4:
        key = "prompt.shown" if book.spread.cards else "prompt.show"
        return Phase.CHALLENGE, round.wild4.seat, said(key, player=name(round.wild4.seat))
    if round.colour is None and round.drew is None:
        seat = round.turn if round.just_played is None else round.just_played
        return Phase.NAMING, seat, said("prompt.colour", player=name(seat))
    if round.owed:
        key = "prompt.owesThen" if round.loses_turn and not round.rules.stacking else "prompt.owes"
        owes = said(key, player=round.player, cards=words.cards(round.owed), next=name(round.due))
        return Phase.PLAYING, round.turn, owes
    seat = round.drew if book.plays_drawn and round.drew is not None else round.turn
    return Phase.PLAYING, seat, said("move.turn", player=name(seat))
