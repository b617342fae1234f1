"""What anyone who can reach the server may see: the drawn board."""

from fastapi import APIRouter
from starlette.responses import StreamingResponse
from starlette.types import Receive, Scope, Send

from display import limits
from display.refusing import Denied
from display.site import AnyonesTable, TheSite
from display.state import TableState, describe

router = APIRouter(tags=["watching"])


class EventStream(StreamingResponse):
    media_type = "text/event-stream"

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        viewers, address = scope["app"].state.site.viewers, scope["client"][0]
        if viewers[address] >= limits.VIEWERS_AN_ADDRESS or viewers.total() >= limits.VIEWERS:
            raise Denied(429, "too-many-viewers")
        viewers[address] += 1
        try:
            await super().__call__(scope, receive, send)
        finally:
            viewers[address] -= 1
            if not viewers[address]:
                del viewers[address]


@router.get("/tables")
async def list_tables(site: TheSite) -> list[TableState]:
    return [describe(hosted.number, hosted.station) for hosted in site.tables]


@router.get("/tables/{table}")
async def get_table(hosted: AnyonesTable) -> TableState:
    return describe(hosted.number, hosted.station)


@router.get("/tables/{table}/events", response_class=EventStream, status_code=200)
async def follow_table(hosted: AnyonesTable) -> EventStream:
    """Server-sent events. Each is the table's whole state: at once, at every change, and once a second."""
    return EventStream(hosted.feed.messages())
