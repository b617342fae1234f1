"""What a table's page gains at an event: its round, its clock, and handing in a result."""

from collections.abc import Sequence
from typing import Any

from fastapi import APIRouter, Request
from starlette.responses import HTMLResponse

from display.pages import TABLE
from display.shell import page
from display.site import AnyonesTable, OwnTable
from tournament.link.envoy import Envoy
from tournament.link.messages import Slip

router = APIRouter(tags=["tables of an event"])


def _envoy(request: Request, number: int) -> Envoy:
    envoys: Sequence[Envoy] = request.app.state.envoys
    return envoys[number - 1]


def table_page() -> HTMLResponse:
    return page("table-page", *TABLE, "event/strip.css", "event/strip.js")


@router.get("/tables/{table}", include_in_schema=False)
def event_table_page(_: AnyonesTable) -> HTMLResponse:
    return table_page()


@router.get("/api/tables/{table}/fixture")
async def get_fixture(request: Request, hosted: AnyonesTable) -> dict[str, Any]:
    """What the director last told this table."""
    envoy = _envoy(request, hosted.number)
    told = envoy.orders.model_dump(exclude={"delivered"}) if envoy.orders else {}
    return told | {"seconds_left": envoy.seconds_left, "cut_off": envoy.trouble is not None}


@router.post("/api/tables/{table}/slip", status_code=204)
def hand_in_slip(request: Request, hosted: OwnTable, slip: Slip) -> None:
    """Answers once the director's computer has it on its disk."""
    _envoy(request, hosted.number).hand_in(slip)
