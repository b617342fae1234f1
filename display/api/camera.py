"""Seeing through the camera, pointing it, and being it."""

from typing import Annotated

from fastapi import APIRouter, Query, Request
from pydantic import BaseModel, Field
from starlette.concurrency import run_in_threadpool

from display.api.pictures import UPLOAD, Jpeg
from display.api.values import Body
from display.site import OwnTable
from display.state import Health, describe
from table.hosting.viewfinder import Point

router = APIRouter(prefix="/tables/{table}", tags=["camera"])

_SHARES = "As shares of the picture's width and height, clockwise from top left."


class View(BaseModel):
    size: tuple[int, int]
    corners: list[Point] = Field(description=f"{_SHARES} Empty until the stand is found.")
    lines: list[list[Point]] = Field(description="The edges of trays and rows.")
    by_hand: bool = Field(description="Whether a person gave the corners.")
    advice: list[str] = Field(description="On light, focus and distance.")


class Parts(BaseModel):
    camera: str | None
    camera_trouble: str | None
    rig_trouble: str | None


class Corners(Body):
    corners: tuple[Point, Point, Point, Point] | None = Field(description=f"{_SHARES} Null: find the stand.")


class Received(BaseModel):
    camera: Health
    advice: str | None


@router.get("/parts")
async def name_parts(hosted: OwnTable) -> Parts:
    """What is wrong with the camera or the rig, in words."""
    camera, rig = hosted.station.camera, hosted.station.rig
    return Parts(
        camera=camera.name if camera else None,
        camera_trouble=camera.trouble if camera else None,
        rig_trouble=rig.trouble if rig else None,
    )


@router.get("/camera")
def get_view(hosted: OwnTable) -> View:
    finder = hosted.station.viewfinder()
    return View(
        size=finder.size,
        corners=finder.corners(),
        lines=finder.lines(),
        by_hand=hosted.station.sight.corners is not None,
        advice=finder.advice(),
    )


@router.get("/camera.jpg", response_class=Jpeg)
def get_picture(hosted: OwnTable) -> Jpeg:
    return Jpeg(hosted.station.viewfinder().preview())


@router.get("/question.jpg", response_class=Jpeg)
def get_close_up(hosted: OwnTable) -> Jpeg:
    """The tiles that the referee is asking about."""
    status = hosted.station.scene.status
    slots = list(map(hosted.station.sight.watcher.renumbered, status.marked if status.choices else ()))
    return Jpeg(hosted.station.viewfinder().close_up(slots))


@router.put("/corners", status_code=204)
def set_corners(hosted: OwnTable, given: Corners) -> None:
    hosted.station.aim(given.corners)


@router.post("/frames", openapi_extra=UPLOAD)
async def send_frame(
    hosted: OwnTable,
    request: Request,
    phone: Annotated[
        str, Query(max_length=40, description="Any text that tells this phone from others.")
    ] = "",
) -> Received:
    """Answers once the frame has been looked at. Wait for that before sending the next."""
    await run_in_threadpool(hosted.station.phone_frame, phone, await request.body())
    state = describe(hosted.number, hosted.station)
    return Received(camera=state.camera, advice=state.advice)
