"""`quatro watch`: referee a camera, a stream or a video."""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated, TypeVar

import typer

from quatro.rig import GpioOption, QuietOption, SerialOption, WiringOption
from referee.errors import BadInput

T = TypeVar("T")

_EXAMPLES = """
quatro watch 0 --players Ann,Bob,Cy: the first webcam

quatro watch pi --gpio: a Raspberry Pi's camera, lamps, buzzer and buttons

quatro watch game.mp4 --record game.txt: judge a video, and write down its moves

Keys: p pass, u undo, c correct a tile, t whose turn, a accept or let a foul stand, n new game, q quit.

A camera's game is saved as it goes, and the same command carries on with it.
"""
_STAND = "Seeing the stand"


def register(app: typer.Typer) -> None:
    app.command(epilog=_EXAMPLES)(watch)


def watch(
    spec: Annotated[
        str,
        typer.Argument(
            metavar="SOURCE", help="A webcam's number or name, pi, an http or rtsp address, or a video file."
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
            rich_help_panel=_STAND,
        ),
    ] = None,
    corners: Annotated[
        str | None,
        typer.Option(
            metavar="X,Y,...",
            help="The slots' four outer corners in pixels, clockwise from top left, if they are not found.",
            rich_help_panel=_STAND,
        ),
    ] = None,
    rows: Annotated[
        int | None,
        typer.Option(metavar="N", help="Tiles in a full tray: the profile's, or 6.", rich_help_panel=_STAND),
    ] = None,
    mirrored: Annotated[
        bool | None,
        typer.Option(
            "--mirrored/--unmirrored",
            help="Whether the picture is flipped. Otherwise the tiles tell.",
            show_default=False,
            rich_help_panel=_STAND,
        ),
    ] = None,
    gpio: GpioOption = False,
    serial: SerialOption = None,
    wiring: WiringOption = None,
    quiet: QuietOption = False,
) -> None:
    """Referee a game from a camera, a stream or a video."""
    from vision.corners import parse_corners
    from vision.profile import Profile
    from vision.watcher import Watcher

    from quatro.files import check_record_path
    from quatro.session import RigOptions, Session
    from quatro.terminal.screens import choose_screen
    from referee.board import ROWS
    from referee.records import DEFAULT_PLAYERS, check_rows, parse_players
    from referee.rules import Rules
    from table.entries import Setup
    from vision.sources import open_source

    names = _given("--players", players, parse_players)
    house_rules = _given("--rules", rules, Rules.parse)
    where = None if corners is None else parse_corners(corners)
    profile = Profile.load(set_file) if set_file else None
    rows = check_rows(rows) if rows is not None else profile.rows if profile else ROWS
    if record:
        check_record_path(record)
    screen = choose_screen(as_json)
    watcher = Watcher(corners=where, rows=rows, profile=profile, mirrored=mirrored)
    session = Session(screen, watcher, RigOptions(gpio, serial, wiring, quiet), record)

    with open_source(spec, realtime=realtime, warn=screen.warn) as source:
        setup = Setup(source.name, names or DEFAULT_PLAYERS, house_rules or Rules(), rows, named=names or ())

        def is_this_game(saved: Setup) -> bool:
            """An option that is left out is taken from the saved game; one that differs starts a new one."""
            same_table = (saved.source, saved.rows) == (setup.source, setup.rows)
            return same_table and names in (None, saved.named) and house_rules in (None, saved.rules)

        resume = is_this_game if source.live and not new else None
        try:
            ended = session.run(source, setup, source.live or realtime, resume)
        finally:
            if set_file and session.table.has_taught:
                try:
                    watcher.profile.save(set_file)
                except (BadInput, OSError) as error:
                    screen.warn(f"What this game taught about the set was not kept: {error}")
    if ended and not session.table.has_seen_stand:
        raise BadInput(
            f"{source.name}: no stand was seen in it. "
            "Film the whole stand from the front in good light, or say where it is with --corners."
        )


def _given(option: str, text: str | None, parse: Callable[[str], T]) -> T | None:
    try:
        return None if text is None else parse(text)
    except BadInput as error:
        raise BadInput(f"{option}: {error}") from None
