"""`quatro uno`: the classic card game."""

from pathlib import Path
from typing import Annotated

import typer

from quatro.commands.check import EventsOption, RecordsArgument, judge_each
from quatro.output import counted, emit, say
from referee.errors import BadInput

_CHECK_EXAMPLES = """
A record has 'players: Ann, Bob' and 'top: red 5', then one move a line: 'red skip', 'wild green', 'draw'.

Also: 'draw and play blue 2', 'green 7 uno', 'catch', 'challenge: red 3, blue 9'.

Exit status: 0 if every move is legal, 1 if one is not, 2 if a record cannot be read.
"""

uno = typer.Typer(help="Judge and score the classic card game.", no_args_is_help=True)


def register(app: typer.Typer) -> None:
    app.add_typer(uno, name="uno")


@uno.command(epilog=_CHECK_EXAMPLES)
def check(paths: RecordsArgument, as_json: EventsOption = False) -> None:
    """Judge typed games of classic UNO."""
    judge_each(paths, lambda path: _count_fouls(path, as_json))


@uno.command(epilog="quatro uno score red-5 blue-skip wild4")
def score(
    words: Annotated[list[str], typer.Argument(metavar="CARD...", help="The cards that the losers hold.")],
    as_json: Annotated[bool, typer.Option("--json", help="Print the points as JSON.")] = False,
) -> None:
    """Add up what cards are worth."""
    from referee.classic.cards import points
    from referee.classic.names import cards_in_words
    from referee.classic.words import name

    cards = cards_in_words(words)
    if not cards:
        raise BadInput("No card was given. Name some, like red-5 blue-skip wild4.")
    if as_json:
        emit({"points": points(cards)})
        return
    for card in cards:
        say(f"{card.points:>4}  {name(card)}")
    say(f"{counted(points(cards), 'point')} for {counted(len(cards), 'card')}.")


def _count_fouls(path: Path, as_json: bool) -> int:
    from quatro.files import record_text
    from quatro.terminal.text import labelled
    from referee.classic.events import Kind
    from referee.classic.records import parse
    from referee.classic.summary import summary

    with record_text(path) as text:
        match, verdicts = parse(text).judge()
    fouls = sum(event.kind is Kind.ILLEGAL for _, event in verdicts)
    start = match.start_event(str(path))
    if as_json:
        emit(start.as_json())
        for line, event in verdicts:
            emit(event.as_json() | {"line": line})
        return fouls

    say(f"{path}: {start.message}")
    for line, event in verdicts:
        say(f"{line:>4}  {labelled(event.kind, event.message)}")
    say()
    for sentence in summary(match):
        say(sentence)
    say(f"{counted(fouls, 'foul')}.")
    return fouls
