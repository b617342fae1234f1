"""The options that every command with a picture shares."""

from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from vision.profile import Profile

PANEL = "Seeing the stand"

CornersOption = Annotated[
    str | None,
    typer.Option(
        metavar="X,Y,...",
        help="The slots' four outer corners in pixels, clockwise from top left, if they are not found.",
        rich_help_panel=PANEL,
    ),
]
RowsOption = Annotated[
    int | None,
    typer.Option(metavar="N", help="Tiles in a full tray: the profile's, or 6.", rich_help_panel=PANEL),
]


def chosen_rows(rows: int | None, profile: "Profile | None" = None) -> int:
    from referee.board import ROWS
    from referee.records import check_rows

    return check_rows(rows) if rows is not None else profile.rows if profile else ROWS
