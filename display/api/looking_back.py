"""Saved games."""

from datetime import datetime
from itertools import islice

from fastapi import APIRouter
from pydantic import BaseModel, Field
from starlette.responses import PlainTextResponse

from display.api.pictures import Jpeg
from display.site import OwnTable
from display.state import Trays, Verdict, trays_of
from referee.status import Phase
from table.hosting.archive import steps
from table.saved import SavedGame

router = APIRouter(prefix="/tables/{table}/games", tags=["looking back"])

GAMES_A_PAGE = 12


class Summary(BaseModel):
    game: int
    started: datetime
    players: list[str]
    moves: int
    phase: Phase
    winner: str | None
    rows: int
    trays: Trays


class Games(BaseModel):
    games: list[Summary]
    more: bool = Field(description="Older ones follow: ask again with `before` set to the last number.")


class Step(BaseModel):
    entry: int
    seconds: float
    verdicts: list[Verdict]
    trays: Trays
    has_picture: bool


class Replay(Summary):
    steps: list[Step]


@router.get("")
def list_games(hosted: OwnTable, before: int | None = None) -> Games:
    """Newest first. Where a server has several tables, each has only its own."""
    games = list(islice(hosted.archive.games(before), GAMES_A_PAGE + 1))
    return Games(games=list(map(_summary, games[:GAMES_A_PAGE])), more=len(games) > GAMES_A_PAGE)


@router.get("/{game}")
def get_game(hosted: OwnTable, game: int) -> Replay:
    saved = hosted.archive.game(game)
    return Replay(
        **dict(_summary(saved)),
        steps=[
            Step(
                entry=step.entry,
                seconds=step.seconds,
                verdicts=step.verdicts,
                trays=trays_of(step.board),
                has_picture=step.has_picture,
            )
            for step in steps(saved)
        ],
    )


@router.get("/{game}/pictures/{entry}", response_class=Jpeg)
def get_game_picture(hosted: OwnTable, game: int, entry: int) -> Jpeg:
    return Jpeg(hosted.archive.picture(game, entry))


@router.get("/{game}/record", response_class=PlainTextResponse)
def export_game(hosted: OwnTable, game: int) -> str:
    """The game as a record, which `quatro check` replays."""
    return hosted.archive.record(game)


@router.delete("/{game}", status_code=204)
def delete_game(hosted: OwnTable, game: int) -> None:
    hosted.archive.delete(game)


def _summary(game: SavedGame) -> Summary:
    status = game.status
    return Summary(
        game=int(game.path.stem),
        started=game.started,
        players=list(status.players),
        moves=status.moves,
        phase=status.phase,
        winner=game.winner,
        rows=status.board.rows,
        trays=trays_of(status.board),
    )
