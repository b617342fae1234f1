"""Short games, typed as records."""

from referee.classic.events import Kind
from referee.classic.records import parse


class Played:
    """Lines are apart by ' / '. Ann starts."""

    def __init__(self, lines, players="Ann, Bob, Cy", rules="", top="red 5"):
        opening = [f"players: {players}", f"rules: {rules}", f"top: {top}" if top else ""]
        self.match, verdicts = parse("\n".join(opening + lines.split(" / "))).judge()
        self.round = self.match.round
        self.events = [event for _, event in verdicts]

    def all(self, kind):
        return [event for event in self.events if event.kind == kind]

    @property
    def fouls(self):
        return [(foul.player, foul.reason) for foul in self.all(Kind.ILLEGAL)]

    @property
    def movers(self):
        return [play.player for play in self.all(Kind.PLAY)]

    @property
    def penalties(self):
        return [(penalty.player, penalty.cards) for penalty in self.all(Kind.PENALTY)]

    @property
    def last(self):
        return self.events[-1]
