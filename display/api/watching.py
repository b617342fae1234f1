"""What anyone who can reach the server may see: the drawn board."""

from fastapi import APIRouter

from display.site import AnyonesTable, TheSite
from display.state import TableState, describe

router = APIRouter(tags=["watching"])


@router.get("/tables")
async def list_tables(site: TheSite) -> list[TableState]:
    return [describe(hosted.number, hosted.station) for hosted in site.tables]


@router.get("/tables/{table}")
async def get_table(hosted: AnyonesTable) -> TableState:
    return describe(hosted.number, hosted.station)
