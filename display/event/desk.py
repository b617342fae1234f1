"""Reading the event, signing in, entering players, and its files."""

import tempfile
from pathlib import Path
from typing import Any, Literal

from fastapi import APIRouter, Request
from pydantic import Field
from starlette.concurrency import run_in_threadpool
from starlette.responses import JSONResponse, Response

from display.access import HOST
from display.api.pictures import Jpeg
from display.api.values import Body
from display.event import views
from display.event.venue import Director, Staff, TheVenue, Venue
from display.links import qr_code
from display.refusing import Denied
from display.site import TheSite
from referee.errors import BadInput
from referee.words import say
from tournament import exports, names, players
from tournament.importing import read_roster
from tournament.settings import MOST_PLAYERS

router = APIRouter(prefix="/api/event", tags=["running an event"])

LOG_LINES_A_PAGE = 200


class SignIn(Body):
    name: str
    passcode: str


class Entrant(Body):
    name: str
    group: str = ""
    apart: str = ""
    someone_else: bool = Field(default=False, description="It is meant, though the name is taken.")


class Entries(Body):
    entrants: list[Entrant] = Field(max_length=MOST_PLAYERS)


@router.get("/live")
def get_live(venue: TheVenue) -> JSONResponse:
    """The clock and each table's stand. When `revision` changes, ask for the event again."""
    with venue.book.reading() as state:
        return JSONResponse(views.live(state, venue.exchange, venue.book.clock()))


@router.get("")
def get_event(venue: TheVenue) -> JSONResponse:
    """The published rounds, the standings and the rules."""
    with venue.book.reading() as state:
        return JSONResponse(views.public(state))


@router.post("/sign-in")
def sign_in(request: Request, venue: TheVenue, given: SignIn) -> dict[str, str]:
    """The passcode decides the role. The name goes in the log."""
    if not (name := names.checked(given.name)):
        raise BadInput(say("tournament.desk.typeName"))
    who, token = venue.doors.sign_in(request.scope["client"][0], name, given.passcode)
    return {"role": who.role, "token": token}


@router.get("/desk")
def get_desk(venue: TheVenue, site: TheSite, who: Staff) -> JSONResponse:
    """The event, with the players, the preview and the calls."""
    key = site.links.access.key(HOST)
    with venue.book.reading() as state:
        return JSONResponse(views.for_staff(state) | who._asdict() | {"key": key, "hosted": len(site.tables)})


@router.get("/codes")
def get_codes(venue: TheVenue, site: TheSite, _: Director) -> dict[str, Any]:
    address = f"{site.links.hosts[0]}:{site.links.port}"

    def invitation(link: str) -> dict[str, str]:
        return {"link": link, "qr_code": qr_code(link).svg_data_uri(scale=6, light="white")}

    with venue.book.reading() as state:
        needed = -(-len(state.players) // state.settings.table_size)
        count = max(needed, 1, *(len(round_.games) for round_ in state.rounds))
    codes = {table: venue.doors.table_code(table) for table in range(1, count + 1)}
    return {
        "address": address,
        "is_local": not site.links.leave_this_computer,
        "judges": {"code": venue.doors.passcode("judge"), **invitation(f"http://{address}/desk")},
        "tables": [
            {"table": table, "code": code, **invitation(f"http://{address}/#code={code}")}
            for table, code in codes.items()
        ],
    }


@router.post("/lists")
async def read_list(request: Request, venue: TheVenue, _: Director) -> list[dict[str, Any]]:
    """The body is a CSV or xlsx file, or text. Nobody is entered yet."""
    return await run_in_threadpool(_read_list, venue, await request.body())


def _read_list(venue: Venue, data: bytes) -> list[dict[str, Any]]:
    entrants = read_roster(data)
    with venue.book.reading() as state:
        same = players.duplicates(state, entrants)
    return [entrant._asdict() | {"same_as": same.get(at)} for at, entrant in enumerate(entrants)]


@router.post("/entries", status_code=204)
def enter_players(venue: TheVenue, who: Director, given: Entries) -> None:
    entrants = [players.Entrant(one.name, one.group, one.apart) for one in given.entrants]
    with venue.book.changing(who) as change:
        players.enter(change, entrants, {at for at, one in enumerate(given.entrants) if one.someone_else})


@router.get("/log")
def get_log(venue: TheVenue, _: Staff, before: int | None = None) -> list[dict[str, Any]]:
    """Newest first. For older ones, ask again with `before` set to the last `entry`."""
    lines = [line for line in reversed(venue.book.log()) if before is None or line.entry < before]
    return [line._asdict() for line in lines[:LOG_LINES_A_PAGE]]


@router.get("/pictures/{entry}", response_class=Jpeg)
def get_call_picture(venue: TheVenue, _: Staff, entry: int) -> Jpeg:
    if not (0 < entry < 2**62 and (picture := venue.book.picture(entry))):
        raise Denied(404, "no-picture")
    return Jpeg(picture)


@router.get("/files/{kind}")
def get_file(venue: TheVenue, _: Director, kind: Literal["csv", "xlsx", "json", "db"]) -> Response:
    """An export, or as `db` a backup."""
    if kind != "db":
        return Response(exports.FORMATS[kind](venue.book), media_type="application/octet-stream")
    with tempfile.TemporaryDirectory() as folder:
        venue.book.back_up(Path(folder, "backup.db"))
        return Response(Path(folder, "backup.db").read_bytes(), media_type="application/octet-stream")


@router.delete("/people", status_code=204)
def erase_people(venue: TheVenue, who: Director) -> None:
    """Deletes all names and pictures for good. Each table deletes its games when it next hears."""
    venue.book.erase(who)
    venue.sweep()
