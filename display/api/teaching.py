"""Teaching a set. The referee waits while a lesson is open."""

import base64

from fastapi import APIRouter, Request
from pydantic import BaseModel, Field
from starlette.concurrency import run_in_threadpool

from display.api.pictures import UPLOAD
from display.api.values import Body, Row, TileName, Tray
from display.site import Hosted, OwnTable
from display.state import Trays, trays_of
from referee.board import Slot
from table.hosting.viewfinder import jpeg

router = APIRouter(prefix="/tables/{table}", tags=["teaching"])


class NewLesson(Body):
    guided: bool = Field(description="The stand will be filled as shown, and not in any order.")


class Naming(Body):
    photo: int = Field(ge=0)
    tray: Tray
    row: Row
    tile: TileName | None = Field(description="Null if the slot holds no tile.")


class SeenTile(BaseModel):
    photo: int
    tray: int
    row: int
    tile: str
    sure: bool
    crop: str = Field(description="A JPEG, as a data: address.")


class LessonState(BaseModel):
    layouts: list[Trays] = Field(description="How to fill the stand for each photo of a guided lesson.")
    photos: int
    seen: list[SeenTile]
    missing: list[str]


@router.post("/lesson")
def begin_lesson(hosted: OwnTable, lesson: NewLesson) -> LessonState:
    hosted.teacher.begin(lesson.guided)
    return _lesson(hosted)


@router.get("/lesson")
def get_lesson(hosted: OwnTable) -> LessonState:
    return _lesson(hosted)


@router.post("/lesson/photos", openapi_extra=UPLOAD)
async def add_photo(hosted: OwnTable, request: Request) -> LessonState:
    """With no body, the camera's picture of this moment."""
    await run_in_threadpool(hosted.teacher.add, await request.body() or None)
    return await run_in_threadpool(_lesson, hosted)


@router.put("/lesson/names")
def name_tile(hosted: OwnTable, naming: Naming) -> LessonState:
    hosted.teacher.correct(naming.photo, Slot(naming.tray, naming.row), naming.tile)
    return _lesson(hosted)


@router.post("/lesson/keep", status_code=204)
def keep_lesson(hosted: OwnTable) -> None:
    """Save the profile and use it from now on."""
    hosted.teacher.keep()


@router.delete("/lesson", status_code=204)
def give_up_lesson(hosted: OwnTable) -> None:
    hosted.teacher.give_up()


@router.delete("/set", status_code=204)
def forget_set(hosted: OwnTable) -> None:
    hosted.teacher.forget()


def _lesson(hosted: Hosted) -> LessonState:
    progress = hosted.teacher.progress
    outcome = progress.outcome
    return LessonState(
        layouts=list(map(trays_of, progress.layouts)),
        photos=progress.photos,
        seen=[
            SeenTile(
                photo=seen.photo,
                tray=seen.slot.tray,
                row=seen.slot.row,
                tile=str(seen.tile),
                sure=seen.sure,
                crop=f"data:image/jpeg;base64,{base64.b64encode(jpeg(seen.crop)).decode()}",
            )
            for seen in (outcome.seen if outcome else ())
        ],
        missing=list(map(str, outcome.missing)) if outcome else [],
    )
