"""Judges, codes and paper, for a director with no browser."""

import time
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from quatro import output
from quatro.event.changing import changing
from quatro.event.options import EventFile
from quatro.options.common import JsonOption
from quatro.terminal.columns import print_table
from referee.errors import BadInput
from storage.files import replacing
from tournament import names, staff
from tournament.book import Book

if TYPE_CHECKING:
    from display.event.cards import Cards

At = Annotated[
    str | None,
    typer.Option(metavar="HOST:PORT", help="Where the event is served. Otherwise this computer, port 8044."),
]


def judges(
    path: EventFile,
    appointed: Annotated[list[str] | None, typer.Argument(metavar="[NAME]...", help="To appoint.")] = None,
    dismissed: Annotated[str | None, typer.Option("--dismiss", metavar="NAME")] = None,
    as_json: JsonOption = False,
) -> None:
    """List, appoint or dismiss judges. Each has a passcode of their own."""
    with changing(path) as change:
        if dismissed is not None:
            numbers = {names.fold(name): number for number, name in staff.judges(change.state).items()}
            staff.dismiss(change, numbers.get(names.fold(dismissed), 0))
        for name in appointed or ():
            staff.appoint(change, name)
    with Book(path) as book:
        found = _cards(book, None).judges
    if not as_json:
        print_table(("Judge", "Passcode"), ((card.name, card.code) for card in found))
        if not found:
            output.say("There is no judge yet. Give names to appoint some.")
    for card in found if as_json else ():
        output.emit({"judge": card.name, "code": card.code})


def codes(path: EventFile, at: At = None, as_json: JsonOption = False) -> None:
    """Show the passcodes, and the code with which each table joins."""
    with Book(path) as book:
        cards = _cards(book, at)
    if as_json:
        output.emit(cards.model_dump())
        return
    rows = [(card.name, card.code, card.link) for card in (*cards.judges, *cards.tables)]
    print_table(
        ("For", "Code", "Link"), [("Director", cards.director, f"http://{cards.address}/desk"), *rows]
    )


def print_page(
    path: EventFile,
    what: Annotated[str, typer.Argument(metavar="PAGE", help="seats, slips, rules, standings or codes.")],
    out: Annotated[Path, typer.Argument(metavar="OUT.html")],
    at: At = None,
) -> None:
    """Write a page to print, as one HTML file that needs no server."""
    from display.event import paper

    if what not in list(paper.Kind):
        raise BadInput(f"There is no page called {what[:40]!r}. Use one of: {', '.join(paper.Kind)}.")
    if out.suffix.lower() not in (".html", ".htm"):
        raise BadInput(f"{out} cannot be the page. Name a file that ends in .html.")
    with Book(path) as book, book.reading() as state, replacing(out) as file:
        file.write(paper.document(paper.Kind(what), state, _cards(book, at), standalone=True).encode())
    output.say(f"{out} is written. Open it in a browser, and print it.")


def _cards(book: Book, at: str | None) -> "Cards":
    from display.event.cards import cards
    from display.event.passcodes import Passcodes
    from display.listening import PORT, lan_addresses
    from tournament.link.client import read_invitation

    address, _ = read_invitation("", at or f"{next(iter(lan_addresses()), 'localhost')}:{PORT}")
    with book.reading() as state:
        return cards(address.removeprefix("http://"), state, Passcodes(book.secret, time.time))
