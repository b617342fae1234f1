"""Players, rules, the turn clock, and how moves come in."""

from typing import Annotated

from fastapi import APIRouter
from pydantic import Field

from display.api.values import Body, Seat
from display.site import OwnTable
from display.state import HouseRules, TableState, describe
from referee import words
from referee.errors import BadInput
from referee.records import checked_players
from referee.rules import Rules
from table.hosting.intake import Input

router = APIRouter(prefix="/tables/{table}", tags=["setting up"])


class NewGame(Body):
    players: list[str] = Field(description="Two to four different names, in playing order.")
    first: Seat = 0
    rules: HouseRules = HouseRules()


class Clock(Body):
    seconds: Annotated[int, Field(ge=5, le=600)] | None


class Way(Body):
    input: Input


@router.post("/game")
def start_game(hosted: OwnTable, game: NewGame) -> TableState:
    """The game in play is put away with the saved ones."""
    players = checked_players(game.players)
    if len(players) != len(game.players) or game.first >= len(players):
        raise BadInput(words.no_such_seat(players))
    hosted.station.start(players, game.first, Rules(game.rules.push, game.rules.win, game.rules.foul))
    return describe(hosted.number, hosted.station)


@router.delete("/score")
def start_score_again(hosted: OwnTable) -> TableState:
    hosted.station.start_score_again()
    return describe(hosted.number, hosted.station)


@router.put("/clock")
def set_clock(hosted: OwnTable, clock: Clock) -> TableState:
    """The time for a turn, or null for no clock. Running out of it has no penalty."""
    hosted.station.time_turns(clock.seconds)
    return describe(hosted.number, hosted.station)


@router.put("/input")
def set_input(hosted: OwnTable, way: Way) -> TableState:
    """How the referee learns of moves. It can be changed in the middle of a game."""
    hosted.station.use(way.input)
    return describe(hosted.number, hosted.station)
