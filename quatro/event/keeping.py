"""The event's file: its settings, log, exports, backup, and the deleting of names."""

import shutil
from pathlib import Path
from typing import Annotated

import typer

from quatro import folders, output
from quatro.event.changing import changing, director
from quatro.event.options import EventFile, Why
from quatro.options.common import JsonOption
from quatro.terminal.presence import has_terminal
from referee.errors import BadInput
from storage.files import replacing
from tournament import exports
from tournament.book import Book, change_settings
from tournament.settings import parse_changes


def settings(
    path: EventFile,
    changes: Annotated[list[str] | None, typer.Argument(metavar="[NAME=VALUE]...")] = None,
    why: Why = "",
    as_json: JsonOption = False,
) -> None:
    """Show the settings, or change some: foul_penalty=1 minutes=15."""
    with changing(path, why) as change:
        change_settings(change, parse_changes(changes or ()))
    now = change.state.settings.model_dump(mode="json")
    if as_json:
        output.emit(now)
    for name, value in () if as_json else now.items():
        output.say(f"{name}={value}")


def log(path: EventFile, as_json: JsonOption = False) -> None:
    """Who changed what, when and why, with the earlier value."""
    with Book(path) as book:
        lines = book.log()
    for line in lines:
        if as_json:
            output.emit(line._asdict())
        else:
            more = (f" | was: {line.was}" if line.was else "") + (f" | why: {line.why}" if line.why else "")
            output.say(f"{line.when}  {line.who}: {line.what}{more}")


def export(path: EventFile, out: Annotated[Path, typer.Argument(metavar="OUT")]) -> None:
    """Write the standings as .csv, or them with the games and the log as .xlsx or .json."""
    write = exports.FORMATS.get(out.suffix.lower()[1:])
    if not write or out.resolve() == path.resolve():
        raise BadInput(f"{out} cannot be the export. Name another file that ends in .csv, .xlsx or .json.")
    with Book(path) as book, replacing(out) as file:
        file.write(write(book))
    output.say(f"{out} is written.")


def backup(path: EventFile, out: Annotated[Path, typer.Argument(metavar="OUT")]) -> None:
    """Copy the whole event to one new file, even while it runs."""
    with Book(path) as book:
        book.back_up(out)
    output.say(f"{out} holds the whole event.")


def restore(backup: Annotated[Path, typer.Argument(metavar="BACKUP")], path: EventFile) -> None:
    """Check a backup, and make a new event file from it."""
    with Book(backup) as book:
        book.back_up(path)
    output.say(f"{path} is restored from {backup}.")


def erase(path: EventFile, yes: Annotated[bool, typer.Option("--yes", help="Do not ask.")] = False) -> None:
    """Delete all names and pictures for good. Results stay, under numbers."""
    with Book(path) as book:
        if not (yes or (has_terminal() and typer.confirm("Delete all names and pictures?", err=True))):
            raise BadInput("Nothing was deleted. To delete all names and pictures for good, add --yes.")
        book.erase(director())
        folder = folders.event(book.event)
    shutil.rmtree(folder, ignore_errors=True)
    if any(folder.rglob("*.sqlite")):
        raise BadInput(f"The games in {folder} could not be deleted. Stop the event, and erase again.")
    output.say("All names and pictures are deleted. Backups and exports are yours to delete.")
