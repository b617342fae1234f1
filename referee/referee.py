"""The referee of one table: readings and commands in, events out."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from referee import commands, words
from referee.board import ROWS, TRAYS, Board, Slot
from referee.commands import Command
from referee.events import Event, Kind
from referee.following.describing import describe
from referee.following.judge import Judge
from referee.following.ledger import Ledger
from referee.following.log import Log
from referee.following.pieces import Piece, as_board, pieces_named, placed
from referee.following.position import Position
from referee.following.tracker import Change, Tracker
from referee.game import PLAYERS, Game
from referee.moves import History, ImpossibleMove, ending, start_event
from referee.reading import Reading
from referee.rules import Rules
from referee.status import Phase, Status
from referee.tiles import Tile


class Referee:
    """Deterministic: the same readings and commands always give the same events.

    `first` is the seat that starts. With `clearing`, the tiles on the stand are left from an earlier game,
    and play begins once they are gone. When a game ends with `start` for the next one, that is the last event
    returned, and a new referee made from `first` and `clearing` would go on just as this one does.
    """

    def __init__(
        self,
        players: Sequence[str],
        rules: Rules | None = None,
        rows: int = ROWS,
        source: str = "",
        first: int = 0,
        clearing: bool = False,
    ) -> None:
        self._source = source
        # The game before this one.
        self.previous: History | None = None
        self._set_up(Game.start(players, rules, rows, first), clearing)

    def _set_up(self, game: Game, clearing: bool) -> None:
        self.first = game.turn
        self.clearing = clearing
        self._follow_from(Ledger(game))
        self._reading = Reading(0.0, {})
        self._described: tuple[Position, object, Status] | None = None

    def _follow_from(self, ledger: Ledger) -> None:
        stacks = pieces_named(ledger.game.board)
        self._tracker = Tracker(ledger.game.board.rows, stacks)
        self._log = Log(ledger, stacks)
        self._judge = Judge(self._log, self._tracker)

    @property
    def game(self) -> Game:
        return self._log.position.game

    @property
    def history(self) -> History:
        """The game so far, as corrected, in moves that replay to the same position."""
        return self._log.position.ledger.history()

    @property
    def status(self) -> Status:
        position, question = self._log.position, self._judge.question
        if not self._described or self._described[0] is not position or self._described[1] != question:
            self._described = position, question, describe(position, question, self._seen)
        status = self._described[2]
        return replace(status, phase=Phase.UNSURE, prompt=words.EMPTY_TO_BEGIN) if self.clearing else status

    @property
    def confirmed(self) -> Board | None:
        """The board, if the last reading showed it at rest and every tile on it is beyond doubt."""
        calm = self._tracker.agrees and self._reading.still and not self._judge.busy
        sure = (
            all(piece.known and piece.beyond_doubt for piece in self._tracker.pieces.values())
            if calm
            else False
        )
        return self.game.board if sure and self._seen == self.game.board else None

    def begin(self, t: float = 0.0) -> list[Event]:
        return _at(t, [start_event(self.game, self._source)])

    def see(self, reading: Reading) -> list[Event]:
        self._reading = reading
        if self.clearing:
            self.clearing = not _shows_empty_stand(reading)
            if self.clearing:
                return []
        return _at(reading.t, self._or_look_afresh(self._follow))

    def obey(self, command: Command, t: float) -> list[Event]:
        match command:
            case commands.CallJudge():
                return _at(t, [Event(Kind.JUDGE, words.JUDGE_CALLED)])
            case commands.NewGame():
                return _at(t, self._next_game(clearing=self.clearing or bool(self._tracker.pieces)))
            case commands.SetPlayers(players):
                return _at(t, self._set_players(players))
        return _at(t, self._or_look_afresh(lambda: self._obey_and_follow(command)))

    def _or_look_afresh(self, judging: Callable[[], list[Event]]) -> list[Event]:
        """Enough misreadings can add up to a stand that cannot be, such as one with a tile twice."""
        before = self.game
        try:
            return judging()
        except ImpossibleMove:
            self._follow_from(self._log.position.ledger)
            return [
                Event(Kind.NOTE, words.LOOKING_AFRESH),
                *([] if before.over else ending(before, self.game)),
            ]

    def _obey_and_follow(self, command: Command) -> list[Event]:
        events = self._log.catch_up() + self._obey(command)
        self._tracker.reconsider()
        return events if self.clearing else events + self._follow()

    @property
    def _seen(self) -> Board:
        return as_board(self._tracker.stacks, self._tracker.rows)

    def _follow(self) -> list[Event]:
        over, before = self.game.over, self._tracker.pieces
        change = self._tracker.see(self._reading, self._judge.goals(), over)
        if change and _emptied(change, list(before.values()), over):
            return self._judge.advance(self._reading, insist=True) + self._next_game(clearing=False)
        # While the stand is being cleared, no new look at a tile may take back the result.
        events = [] if over else self._log.catch_up()
        if change:
            self._judge.take(change)
        return events + self._judge.advance(self._reading)

    def _next_game(self, clearing: bool) -> list[Event]:
        game = self.game
        self.previous = self.history
        first = (self.first + 1) % len(game.players) if game.moves else self.first
        self._set_up(Game.start(game.players, game.rules, game.board.rows, first), clearing)
        return [start_event(self.game, self._source)]

    def _set_players(self, players: tuple[str, ...]) -> list[Event]:
        if len(players) not in PLAYERS:
            return [Event(Kind.NOTE, words.wrong_player_count(len(players)))]
        if self.game.moves:
            return [Event(Kind.NOTE, words.TOO_LATE_FOR_PLAYERS)]
        self.first %= len(players)
        self._log.reopen(Game.start(players, self.game.rules, self._tracker.rows, self.first))
        return [Event(Kind.CORRECTED, words.players_are(players), players=players)]

    def _obey(self, command: Command) -> list[Event]:
        question = self._judge.question
        match command:
            case commands.Correct(slot, tile):
                return self._correct(slot, tile)
            case commands.Answer(tile):
                if question and tile in question.choices:
                    return self._answer(tile)
                return [Event(Kind.NOTE, words.not_a_choice(question.choices if question else ()))]
            case commands.Accept() if question:
                return self._answer(question.choices[0])

        events = self._judge.advance(self._reading, insist=True)
        match command:
            case commands.Pass():
                events += self._log.add(Position.passed)
            case commands.SetTurn(seat):
                self._log.turn_in_doubt = False
                events += self._log.add(lambda position: position.with_turn(seat))
            case commands.Undo():
                events += self._log.undo(self._tracker.stacks)
            case commands.Accept():
                events += self._accept()
        return events

    def _accept(self) -> list[Event]:
        position = self._log.position
        if self.clearing:
            self.clearing = False
            return []
        if position.trouble:
            return self._log.add(Position.let_stand)
        if position.awaiting_ruling() is not None:
            return self._log.add(Position.awarded)
        if self.game.owed:
            return self._log.add(Position.without_action)
        if self._log.turn_in_doubt and not self.game.over:
            return self._obey(commands.SetTurn(self.game.turn))
        return [Event(Kind.NOTE, words.GAME_OVER_NOTE if self.game.over else words.NOTHING_TO_ACCEPT)]

    def _answer(self, tile: Tile) -> list[Event]:
        self._judge.answer(tile)
        return self._log.catch_up()

    def _correct(self, slot: Slot, tile: Tile) -> list[Event]:
        # Once the game is over the stand may be half cleared, but people still see the final position.
        pieces = placed(self._log.base(self.game.board).stacks) if self.game.over else self._tracker.pieces
        piece = pieces.get(slot)
        if piece is None:
            return [Event(Kind.NOTE, words.no_tile_at(slot))]
        piece.tell(tile)
        if events := self._log.catch_up():
            return events
        # The name was right. But a foul or a win may have been held back because it was in doubt.
        return [Event(Kind.CORRECTED, words.corrected(tile, tile), tile=tile), *self._log.rejudge()]


def _at(t: float, events: list[Event]) -> list[Event]:
    return [replace(event, t=t) for event in events]


def _shows_empty_stand(reading: Reading) -> bool:
    bottom = [slot for slot in reading.slots if slot.row == 1]
    empty = all(odds.get(None, 0.0) >= 0.5 for odds in reading.slots.values())
    return empty and len(bottom) == TRAYS and reading.still > 0


def _emptied(change: Change, before: list[Piece], over: bool) -> bool:
    """After a finished game, the next may have begun before the stand was ever seen empty."""
    if change.rebuilt is None or change.rebuilt.put_back or not before:
        return False
    left = placed(change.rebuilt.stacks).values()
    return not left or (over and not any(piece in before for piece in left))
