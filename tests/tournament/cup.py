"""An event with a clock that the test moves."""

from random import Random

from tournament import judging, players, rounds
from tournament.book import Book, Who
from tournament.model import Result
from tournament.settings import Settings
from tournament.standings import standings


class Cup:
    def __init__(self, path, entrants, settings):
        if isinstance(entrants, int):
            entrants = [players.Entrant(f"P{number}") for number in range(1, entrants + 1)]
        Book.create(path, Settings().changed(settings), lambda change: players.enter(change, entrants))
        self.path, self.now = path, 1000.0
        self.book = Book(path, lambda: self.now)

    @property
    def state(self):
        with self.book.reading() as state:
            return state

    def do(self, deed, *given, why="", **named):
        with self.book.changing(Who("director", "Ms Hill"), why) as change:
            return deed(change, *given, **named)

    def pair(self):
        self.do(rounds.seat)
        return self.do(rounds.publish).games

    def seat(self, *tables):
        """Publishes just these tables."""
        body = {"round": len(self.state.published) + 1, "final": False, "tables": tables}
        self.do(lambda change: change.add("seated", "By hand", body))
        return self.do(rounds.publish).games

    def finish(self, choose):
        """`choose(players)` gives the winner, or None for a draw."""
        with self.book.changing(Who("director")) as change:
            for game in change.state.current.unfinished:
                winner = choose(game.players)
                judging.record(change, game, Result("win", winner) if winner else Result("draw"))

    def play(self, count, seed=0):
        rng, played = Random(seed), []
        for _ in range(count):
            played.append([game.players for game in self.pair()])
            self.finish(lambda table: rng.choice(table) if rng.random() > 0.1 else None)
        return played

    def standings(self):
        return [row.as_json() for row in standings(self.state)]
