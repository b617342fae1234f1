"""Tables joining the event, and those with their own computer reporting to it."""

import hmac

from fastapi import APIRouter, Request
from fastapi.exceptions import RequestValidationError
from pydantic import Field, ValidationError
from starlette.concurrency import run_in_threadpool

from display.api.values import Body
from display.event.venue import TheVenue, Token
from display.refusing import Denied
from display.site import TheSite
from tournament.book import Who
from tournament.link.exchange import move_table
from tournament.link.messages import Admission, Orders, Parcel

router = APIRouter(prefix="/api/event", tags=["tables of an event"])


class Join(Body):
    code: str
    remote: bool = Field(default=False, description="The table does its own refereeing from now on.")


@router.post("/join")
def join(request: Request, venue: TheVenue, site: TheSite, given: Join) -> Admission:
    table = venue.passcodes.table_of(request.scope["client"][0], given.code)
    if given.remote:
        with venue.book.changing(Who(f"table {table}")) as change:
            move_table(change, table, remote=True)
    elif table > len(site.tables):
        raise Denied(409, "not-hosted")
    return Admission(event=venue.book.event, table=table, key=site.links.access.key(table))


@router.post("/tables/{table}/reports")
async def report(request: Request, venue: TheVenue, site: TheSite, token: Token, table: int) -> Orders:
    """The body is a `Parcel` of `tournament/link/messages.py`. Sending it again does no harm."""
    if table < 1 or not hmac.compare_digest(token.encode(), site.links.access.key(table).encode()):
        raise Denied(401, "join-again")
    try:
        parcel = Parcel.model_validate_json(await request.body())
    except ValidationError as error:
        raise RequestValidationError(error.errors()) from None
    return await run_in_threadpool(venue.exchange.take, table, parcel, remote=True)
