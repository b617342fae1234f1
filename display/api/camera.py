"""Seeing through the camera, and pointing it."""

from fastapi import APIRouter
from pydantic import BaseModel, Field

from display.api.pictures import Jpeg
from display.api.values import Body
from display.site import OwnTable
from table.hosting.viewfinder import Point

router = APIRouter(prefix="/tables/{table}", tags=["camera"])

_SHARES = "As shares of the picture's width and height, clockwise from top left."


class View(BaseModel):
    size: tuple[int, int]
    corners: list[Point] = Field(description=f"{_SHARES} Empty until the stand is found.")
    lines: list[list[Point]] = Field(description="The edges of trays and rows.")
    by_hand: bool = Field(description="Whether a person gave the corners.")
    advice: list[str] = Field(description="On light, focus and distance.")


class Corners(Body):
    corners: tuple[Point, Point, Point, Point] | None = Field(description=f"{_SHARES} Null: find the stand.")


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
