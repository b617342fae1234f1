"""`quatro watch`: referee a camera, a stream or a video."""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated, TypeVar

import typer

from quatro.commands import with_groups
from quatro.rig import RigChoice
from quatro.seeing import PANEL, CornersOption, RowsOption, chosen_rows
from quatro.serving import ServeOption, ServingOptions
from referee.errors import BadInput

T = TypeVar("T")

_EXAMPLES = """
quatro watch 0 --players Ann,Bob,Cy: the first webcam

quatro watch 0 --lan: the same, run from a tablet that scans a QR code

quatro watch pi --gpio: a Raspberry Pi's camera, lamps, buzzer and buttons

quatro watch game.mp4 --record game.txt: judge a video, and write down its moves

Keys: p pass, u undo, c correct a tile, t whose turn, a accept or let a foul stand, n new game, q quit.

A camera's game is saved as it goes, and the same command carries on with it.
"""


def register(app: typer.Typer) -> None:
    app.command(epilog=_EXAMPLES)(watch)


@with_groups
def watch(
    spec: Annotated[
        str,
        typer.Argument(
            metavar="SOURCE",
            help="A webcam's number or name, pi, an http or rtsp address, or a video file. "
            "Or phone, for a phone's browser; or taps, for no camera at all.",
        ),
    ],
    players: Annotated[
        str | None, typer.Option(metavar="Ann,Bob", help="Two to four names, in playing order.")
    ] = None,
    rules: Annotated[
        str | None,
        typer.Option(
            metavar="A=B,...",
            help="House rules: push=landing, after or either; win=after-action or on-landing; "
            "foul=retry or lose-turn. The first of each is the default.",
        ),
    ] = None,
    new: Annotated[bool, typer.Option("--new", help="Start afresh instead of carrying on.")] = False,
    record: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write the moves as a record for `quatro check`.")
    ] = None,
    realtime: Annotated[bool, typer.Option("--realtime", help="Play a video at its own speed.")] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON event a line.")] = False,
    set_file: Annotated[
        Path | None,
        typer.Option(
            "--set",
            metavar="FILE",
            help="Your set's profile from `quatro teach`. Play goes on improving it.",
            rich_help_panel=PANEL,
        ),
    ] = None,
    corners: CornersOption = None,
    rows: RowsOption = None,
    mirrored: Annotated[
        bool | None,
        typer.Option(
            "--mirrored/--unmirrored",
            help="Whether the picture is flipped. Otherwise the tiles tell.",
            show_default=False,
            rich_help_panel=PANEL,
        ),
    ] = None,
    serve: ServeOption = None,
    *,
    serving: ServingOptions,
    rig: RigChoice,
) -> None:
    """Referee a game from a camera, a stream or a video."""
    from quatro.files import check_record_path
    from quatro.no_camera import NoCamera, open_any_source
    from quatro.session import Session
    from quatro.terminal.screens import choose_screen
    from referee.records import DEFAULT_PLAYERS, parse_players
    from referee.rules import Rules
    from table.entries import Setup
    from table.sight import Sight
    from vision.corners import parse_corners

    names = given("--players", players, parse_players)
    house_rules = given("--rules", rules, Rules.parse)
    where = None if corners is None else parse_corners(corners)
    profile = None
    if set_file:
        from vision.profile import Profile

        profile = Profile.load(set_file)
    rows = chosen_rows(rows, profile)
    if record:
        check_record_path(record)
    screen = choose_screen(as_json)
    sight = Sight(where, rows, profile, set_file, mirrored)

    with open_any_source(spec, realtime, screen.warn) as source:
        serves = serving.is_wanted(serve, by_default=source.live)
        if isinstance(source, NoCamera) and not serves:
            raise BadInput(f"With {source.name}, the moves come from the page. Leave --no-serve out.")
        session = Session(screen, sight, rig, serving if serves else None, record)
        setup = Setup(source.name, names or DEFAULT_PLAYERS, house_rules or Rules(), rows, named=names or ())

        def is_this_game(saved: Setup) -> bool:
            """An option that is left out is taken from the saved game; one that differs starts a new one."""
            same_table = (saved.source, saved.rows) == (setup.source, setup.rows)
            return same_table and names in (None, saved.named) and house_rules in (None, saved.rules)

        resume = is_this_game if source.live and not new else None
        ended = session.run(source, setup, source.live or realtime, resume)
    if ended and not session.table.has_seen_stand:
        raise BadInput(
            f"{source.name}: no stand was seen in it. "
            "Film the whole stand from the front in good light, or say where it is with --corners."
        )


def given(option: str, text: str | None, parse: Callable[[str], T]) -> T | None:
    try:
        return None if text is None else parse(text)
    except BadInput as error:
        raise BadInput(f"{option}: {error}") from None
