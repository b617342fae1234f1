"""Acting in a game."""

from functools import partial
from typing import Annotated, Literal

from fastapi import APIRouter
from pydantic import BaseModel, Field

from display.api.values import Body, Row, Seat, TileName, Tray
from display.site import OwnTable
from display.state import TableState, describe
from referee import commands
from referee.board import Slot
from referee.game import HAND
from table.hosting import tapping

router = APIRouter(prefix="/tables/{table}", tags=["playing"])

_COMMANDS: dict[str, commands.Command] = {
    "pass": commands.Pass(),
    "undo": commands.Undo(),
    "accept": commands.Accept(),
    "rematch": commands.NewGame(),
    "judge": commands.CallJudge(),
}


class _Action(Body):
    revision: int | None = Field(None, description="Of the state that the person was looking at.")


class Button(_Action):
    """`accept` lets a foul stand, takes the likeliest answer, or carries on from the stand as it is."""

    do: Literal["pass", "undo", "accept", "rematch", "judge"]


class Answer(_Action):
    do: Literal["answer"]
    tile: TileName


class Correct(_Action):
    """The tile in this slot is really that one."""

    do: Literal["correct"]
    tray: Tray
    row: Row
    tile: TileName


class Turn(_Action):
    """It is this seat's turn or, once the game is won, this seat made the winning move."""

    do: Literal["turn"]
    seat: Seat


class Place(_Action):
    """Only at a table where moves are tapped in."""

    do: Literal["place"]
    tile: TileName
    tray: Tray


class Swap(_Action):
    """Only at a table where moves are tapped in."""

    do: Literal["swap"]
    trays: tuple[Tray, Tray]


class Tap(_Action):
    """Only at a table where moves are tapped in. `mend` puts the stand back as it was before the foul."""

    do: Literal["push", "mend"]


class Hand(Body):
    tiles: list[TileName] = Field(min_length=1, max_length=HAND + 1, description="With the one exchanged.")


class HandVerdict(BaseModel):
    player: str
    passed: bool = Field(description="Whether it was judged at a pass in this round, or else as things are.")
    allowed: bool


@router.post("/actions")
def act(
    hosted: OwnTable,
    action: Annotated[Button | Answer | Correct | Turn | Place | Swap | Tap, Field(discriminator="do")],
) -> TableState:
    """Answers once the action is in the journal. What the referee made of it is in `events`."""
    obey = partial(hosted.station.obey, revision=action.revision)
    tap = partial(hosted.station.tap, revision=action.revision)
    match action:
        case Button():
            obey(_COMMANDS[action.do])
        case Answer():
            obey(commands.Answer(action.tile))
        case Correct():
            obey(commands.Correct(Slot(action.tray, action.row), action.tile))
        case Turn():
            obey(commands.SetTurn(action.seat))
        case Place():
            tap(partial(tapping.place, tile=action.tile, tray=action.tray))
        case Swap():
            tap(partial(tapping.swap, one=action.trays[0], other=action.trays[1]))
        case Tap():
            tap(tapping.push if action.do == "push" else tapping.mend)
    return describe(hosted.number, hosted.station)


@router.post("/hand-check")
def check_hand(hosted: OwnTable, hand: Hand) -> HandVerdict:
    """Whether these tiles allow a pass. It never says which tile fits, or where."""
    return HandVerdict(**hosted.station.check_hand(hand.tiles)._asdict())
