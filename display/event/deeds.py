"""What staff do to an event."""

from typing import Annotated, Any, Literal

from fastapi import APIRouter
from pydantic import Field

from display.api.values import Body
from display.event.venue import Staff, TheVenue
from display.refusing import Denied
from referee.errors import BadInput
from referee.wording import say
from tournament import judging, players, rounds, staff
from tournament.book import Change, change_settings
from tournament.link.exchange import move_table
from tournament.model import Ending, Player, Presence, Result

router = APIRouter(prefix="/api/event", tags=["running an event"])


class _Deed(Body):
    why: str = ""


class Step(_Deed):
    """`round` is the one that the person means, so that a second click cannot undo another."""

    do: Literal["seat", "publish", "undo", "start-clock", "pause-clock"]
    round: int


class Swap(_Deed):
    do: Literal["swap"]
    players: tuple[int, int]


class ExtraTime(_Deed):
    do: Literal["extra-time"]
    minutes: int
    table: int | None = None


class Record(_Deed):
    """With no `ending`, the game is open again. Changing a result needs a reason."""

    do: Literal["result"]
    round: int
    table: int
    ending: Ending | None
    winner: int | None = None


class AtTable(_Deed):
    """`take-back` gives a table that has its own computer to the director's."""

    do: Literal["call", "take-back"]
    table: int


class Rule(_Deed):
    do: Literal["rule"]
    call: int
    ruling: judging.Ruling
    player: int | None = None


class Attend(_Deed):
    do: Literal["presence"]
    players: list[int]
    presence: Presence


class Edit(_Deed):
    do: Literal["edit"]
    player: int
    name: str
    group: str
    apart: str


class Appoint(_Deed):
    do: Literal["appoint"]
    name: str


class Dismiss(_Deed):
    do: Literal["dismiss"]
    judge: int


class Configure(_Deed):
    do: Literal["settings"]
    changes: dict[str, Any]


Deed = Step | Swap | ExtraTime | Record | AtTable | Rule | Attend | Edit | Appoint | Dismiss | Configure


@router.post("/deeds", status_code=204)
def do_deed(venue: TheVenue, who: Staff, deed: Annotated[Deed, Field(discriminator="do")]) -> None:
    """Answers once it is on the disk. A judge may call, rule, enter results, and give one table time."""
    is_for_judges = deed.do in ("call", "rule", "result") or (isinstance(deed, ExtraTime) and deed.table)
    if who.role != "director" and not is_for_judges:
        raise Denied(403, "director-only")
    with venue.book.changing(who, deed.why) as change:
        _do(change, deed)


def _do(change: Change, deed: Deed) -> None:
    match deed:
        case Step():
            _step(change, deed)
        case Swap():
            rounds.swap(change, *(_player(change, id_) for id_ in deed.players))
        case ExtraTime():
            rounds.give_time(change, deed.minutes, deed.table)
        case Record():
            _record(change, deed)
        case AtTable(do="call"):
            judging.call_judge(change, rounds.find_game(change.state, deed.table))
        case AtTable():
            move_table(change, deed.table, remote=False)
        case Rule():
            judging.rule(change, deed.call, deed.ruling, deed.player)
        case Attend():
            for id_ in deed.players:
                players.set_presence(change, _player(change, id_), deed.presence)
        case Edit():
            players.edit(
                change, _player(change, deed.player), players.Entrant(deed.name, deed.group, deed.apart)
            )
        case Appoint():
            staff.appoint(change, deed.name)
        case Dismiss():
            staff.dismiss(change, deed.judge)
        case Configure():
            change_settings(change, deed.changes)


def _step(change: Change, step: Step) -> None:
    published = len(change.state.published)
    meant = {"seat": published + 1, "publish": published + 1, "undo": len(change.state.rounds)}
    if step.round != meant.get(step.do, published):
        raise Denied(409, "event-moved-on")
    if step.do in meant:
        {"seat": rounds.seat, "publish": rounds.publish, "undo": rounds.undo}[step.do](change)
    else:
        rounds.run_clock(change, step.do == "start-clock")


def _record(change: Change, deed: Record) -> None:
    game = rounds.find_game(change.state, deed.table, deed.round)
    if deed.ending == "bye" or (deed.ending == "win") != (deed.winner is not None):
        raise BadInput(say("tournament.desk.ending"))
    result = deed.ending and Result(deed.ending, deed.winner)
    if not result and game.round != len(change.state.published):
        raise BadInput(say("tournament.desk.earlierRound"))
    if game.result not in (None, result) and game.source != "unheard" and not change.why:
        raise BadInput(say("tournament.desk.changeReason"))
    judging.record(change, game, result)


def _player(change: Change, id_: int) -> Player:
    if id_ not in change.state.players:
        raise BadInput(say("tournament.desk.noPlayer", id=id_))
    return change.state.players[id_]
