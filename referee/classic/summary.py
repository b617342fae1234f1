"""Where a match stands, in a few lines."""

from collections.abc import Iterator

from referee.classic import words
from referee.classic.match import Match


def summary(match: Match) -> Iterator[str]:
    round = match.round
    if round.pile and not round.over:
        yield words.on_top(round.top, round.colour)
        yield words.hands(round.players, round.hands)
        yield words.owes(round.player, round.owed) if round.owed else words.turn_is(round.player)
    if any(score.counted for score in match.sheet):
        yield words.totals(round.players, match.totals, round.rules.target)
    if match.winner is not None:
        yield words.won_match(round.players[match.winner])
    elif round.winner is not None:
        yield words.won_round(round.players[round.winner], len(match.sheet))
