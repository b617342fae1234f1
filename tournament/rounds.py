"""Seating a round, changing it by hand, publishing it, and its clock."""

import secrets

from referee.errors import BadInput
from referee.wording import say
from tournament.book import Change
from tournament.model import Game, Player, Round, State
from tournament.seating import plan

MOST_EXTRA_MINUTES = 120


def seat(change: Change) -> Round:
    """A preview, which only staff see. It replaces an earlier one."""
    state = change.state
    if state.current and (waiting := state.current.unfinished):
        tables = ", ".join(str(game.table) for game in waiting[:20])
        raise BadInput(say("tournament.rounds.unfinished", round=state.current.number, tables=tables))
    if plan.is_last(state):
        raise BadInput(say("tournament.rounds.allPlayed"))
    is_final, seats, reserve = plan.next_round(state)
    if not seats or (len(state.present) < 2 and not is_final):
        raise BadInput(say("tournament.rounds.tooFew"))
    number = len(state.published) + 1
    change.add(
        "seated",
        say("tournament.rounds.seated", round=number),
        {"round": number, "final": is_final, "tables": seats, "reserve": reserve},
    )
    return state.rounds[-1]


def swap(change: Change, one: Player, other: Player) -> None:
    draft = _draft(change.state)
    seats = {player: game.table for game in draft.games for player in game.players}
    for player in (one, other):
        if player.id not in seats:
            raise BadInput(say("tournament.rounds.noSeat", name=player.name, round=draft.number))
    is_robin = change.state.settings.system == "round-robin" and not draft.is_final
    if is_robin and seats[one.id] != seats[other.id]:
        raise BadInput(say("tournament.rounds.robinSwap"))
    if change.state.division(one.id) != change.state.division(other.id):
        raise BadInput(say("tournament.rounds.groupSwap"))
    places = {one.id: other.id, other.id: one.id}
    tables = [[places.get(player, player) for player in game.players] for game in draft.games]
    change.add(
        "seated",
        say("tournament.rounds.swapped", round=draft.number, one=one.id, other=other.id),
        {"round": draft.number, "final": draft.is_final, "tables": tables, "reserve": draft.reserve},
        was=say(
            "tournament.rounds.swappedFrom",
            one=one.id,
            first=seats[one.id],
            other=other.id,
            second=seats[other.id],
        ),
    )


def is_stale(state: State, draft: Round) -> bool:
    """Whether someone has come or gone, or a result has been taken back, since the preview was made."""
    seated, present = {player for game in draft.games for player in game.players}, set(state.present)
    is_for_all = not draft.is_final and (state.settings.system == "swiss" or draft.number == 1)
    is_early = bool(state.current and state.current.unfinished)
    return is_early or (seated != present if is_for_all else not seated <= present)


def publish(change: Change) -> Round:
    draft = _draft(change.state)
    if is_stale(change.state, draft):
        raise BadInput(say("tournament.rounds.stale"))
    body = {"token": secrets.token_hex(4), "seconds": change.state.settings.minutes * 60}
    change.add("published", say("tournament.rounds.published", round=draft.number), body)
    return draft


def undo(change: Change) -> int:
    """Takes back the newest round. Once play has begun, that needs a reason."""
    if not change.state.rounds:
        raise BadInput(say("tournament.rounds.nothingToUndo"))
    last = change.state.rounds[-1]
    begun = [game for game in last.games if len(game.players) > 1 and (game.result or game.moves)]
    if begun and not change.why:
        raise BadInput(say("tournament.rounds.begun", round=last.number))
    was = "; ".join(
        say("tournament.rounds.lost", table=game.table, result=game.result or say("tournament.inPlay"))
        for game in begun
    )
    change.add("unseated", say("tournament.rounds.undone", round=last.number), {}, was)
    return last.number


def run_clock(change: Change, running: bool) -> None:
    round_ = current(change.state)
    if running != (round_.running_since is not None):
        what = say(
            "tournament.log.clockRuns" if running else "tournament.log.clockPaused", round=round_.number
        )
        change.add("clock", what, {"round": round_.number, "running": running, "extra_s": 0})


def give_time(change: Change, minutes: int, table: int | None = None) -> None:
    if not 0 < abs(minutes) <= MOST_EXTRA_MINUTES:
        raise BadInput(say("tournament.rounds.minutes", minutes=minutes, most=MOST_EXTRA_MINUTES))
    round_, what = current(change.state), say("tournament.rounds.moreTime", minutes=format(minutes, "+"))
    if table is None:
        body = {"round": round_.number, "running": round_.running_since is not None, "extra_s": minutes * 60}
        change.add(
            "clock",
            say("tournament.rounds.roundLog", round=round_.number, what=what),
            body,
            say("tournament.rounds.length", minutes=format(round_.length_s / 60, "g")),
        )
    else:
        change.add_to(find_game(change.state, table), "extra-time", what, {"seconds": minutes * 60})


def current(state: State) -> Round:
    if not state.current:
        raise BadInput(say("tournament.rounds.notPublished"))
    return state.current


def find_game(state: State, table: int, round_: int | None = None) -> Game:
    last = current(state).number
    number = last if round_ is None else round_
    if not 1 <= number <= last:
        raise BadInput(say("tournament.rounds.noRound", number=number, last=last))
    tables = len(state.rounds[number - 1].games)
    if not 1 <= table <= tables:
        raise BadInput(say("tournament.rounds.noTable", round=number, table=table, tables=tables))
    return state.game(number, table)


def _draft(state: State) -> Round:
    if not state.draft:
        raise BadInput(say("tournament.rounds.noPreview"))
    return state.draft
