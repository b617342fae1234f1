"""Where a match stands, in a few lines."""

from collections.abc import Iterator

from referee.classic import words
from referee.classic.match import Match


def summary(match: Match) -> Iterator[str]:
    round = match.round
    if round.pile and not round.over:
        yield words.on_top(round.top, round.colour)
        yield words.said("standing.hands", hands=words.each(round.players, round.hands))
        yield words.said(
            "standing.owes" if round.owed else "move.turn", player=round.player, cards=words.cards(round.owed)
        )
    if any(score.counted for score in match.sheet):
        yield words.said(
            "standing.totals", totals=words.each(round.players, match.totals), target=round.rules.target
        )
    if match.winner is not None:
        yield words.said("standing.wonMatch", player=round.players[match.winner])
    elif round.winner is not None:
        yield words.said("standing.wonRound", player=round.players[round.winner], number=len(match.sheet))
