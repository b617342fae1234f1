"""The pages. They hold no data, so anyone may have them."""

from fastapi import APIRouter
from starlette.responses import FileResponse, Response

from display.site import AnyonesTable, TheSite
from display.words import AS_MODULE, STATIC

router = APIRouter(include_in_schema=False)


@router.get("/")
async def front_page(site: TheSite) -> FileResponse:
    return FileResponse(STATIC / ("table.html" if len(site.tables) == 1 else "hall.html"))


@router.get("/words.js")
async def words() -> Response:
    return Response(AS_MODULE, media_type="text/javascript")


@router.get("/tables/{table}")
async def table_page(_: AnyonesTable) -> FileResponse:
    return FileResponse(STATIC / "table.html")


@router.get("/tables/{table}/phone")
async def phone_page(_: AnyonesTable) -> FileResponse:
    return FileResponse(STATIC / "phone.html")
