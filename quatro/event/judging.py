"""The clock, the calls and rulings, for a director with no browser."""

from enum import StrEnum
from typing import Annotated, cast, get_args

import typer

from quatro import output
from quatro.event.options import EventFile, Json, Why, changing
from referee.errors import BadInput
from tournament import judging, players, rounds
from tournament.book import Book, with_names


class Switch(StrEnum):
    START = "start"
    PAUSE = "pause"


def clock(
    path: EventFile,
    switch: Annotated[Switch | None, typer.Argument(metavar="[start|pause]")] = None,
    more: Annotated[int | None, typer.Option("--add", metavar="MINUTES", help="Extra time.")] = None,
    table: Annotated[int | None, typer.Option(metavar="N", help="Only for this table.")] = None,
    why: Why = "",
) -> None:
    """Show, start, pause or extend the round's clock."""
    if switch and table is not None:
        raise BadInput("The clock starts and pauses for all tables at once. Leave --table out.")
    with changing(path, why) as change:
        if switch:
            rounds.run_clock(change, switch is Switch.START)
        if more is not None:
            rounds.give_time(change, more, table)
        round_ = rounds.current(change.state)
        game = None if table is None else rounds.find_game(change.state, table)
    minutes, seconds = divmod(max(0, round(round_.seconds_left(change.now, game))), 60)
    is_stopped = round_.running_since is None or (game and game.stopped_at is not None)
    output.say(
        f"{game or f'Round {round_.number}'}: {minutes}:{seconds:02} left{', stopped' if is_stopped else ''}."
    )


def calls(path: EventFile, as_json: Json = False) -> None:
    """List the tables that wait for a judge, oldest first."""
    with Book(path) as book, book.reading() as state:
        for call in state.calls.values():
            verdict = (
                with_names(state, call.claimed)
                if call.claimed
                else call.subject.message
                if call.subject
                else ""
            )
            if as_json:
                output.emit(
                    {
                        "round": call.game.round,
                        "table": call.game.table,
                        "call": call.kind,
                        "verdict": verdict,
                    }
                )
            else:
                output.say(f"{call.game} ({call.kind}): {verdict or 'no move was reported'}")
        if not (state.calls or as_json):
            output.say("No table is waiting for a judge.")


def rule(
    path: EventFile,
    ruling: Annotated[
        str, typer.Argument(metavar="RULING", help="uphold, overturn, warn, forfeit or replay.")
    ],
    table: Annotated[int, typer.Option(metavar="N")],
    player: Annotated[
        str | None, typer.Option(metavar="NAME", help="To warn, forfeit or name as winner.")
    ] = None,
    round_: Annotated[int | None, typer.Option("--round", metavar="N", help="Otherwise the newest.")] = None,
    why: Why = "",
) -> None:
    """Rule on a table's oldest call, or on its game if it has not called."""
    if ruling not in (rulings := get_args(judging.Ruling)):
        raise BadInput(f"There is no ruling called {ruling[:40]!r}. Use one of: {', '.join(rulings)}.")
    with changing(path, why) as change:
        state = change.state
        game = rounds.find_game(state, table, round_)
        if not judging.calls_at(state, game):
            judging.call_judge(change, game)
        named = None if player is None else players.find(state, player, game.players).id
        judging.rule(change, judging.calls_at(state, game)[0].id, cast(judging.Ruling, ruling), named)
    output.say(
        with_names(state, f"{game}: the ruling is in the log. Its result: {game.result or 'none yet'}.")
    )
