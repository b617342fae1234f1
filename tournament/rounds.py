"""Seating a round, changing it by hand, publishing it, and its clock."""

import secrets

from referee.errors import BadInput
from tournament.book import Change
from tournament.model import Game, Player, Round, State
from tournament.seating import plan

MOST_EXTRA_MINUTES = 120


def seat(change: Change) -> Round:
    """A preview, which only staff see. It replaces an earlier one."""
    state = change.state
    if state.current and (waiting := state.current.unfinished):
        tables = ", ".join(str(game.table) for game in waiting[:20])
        raise BadInput(f"Round {state.current.number} has no result yet at table {tables}. Enter that first.")
    if plan.is_last(state):
        raise BadInput("Every round has been played. See the standings, or add a round or a final.")
    is_final, seats = plan.next_round(state)
    if not seats or (len(state.present) < 2 and not is_final):
        raise BadInput("Fewer than two players are here. Add some, or check them in.")
    number = len(state.published) + 1
    change.add("seated", f"Round {number} is seated", {"round": number, "final": is_final, "tables": seats})
    return state.rounds[-1]


def swap(change: Change, one: Player, other: Player) -> None:
    draft = _draft(change.state)
    seats = {player: game.table for game in draft.games for player in game.players}
    for player in (one, other):
        if player.id not in seats:
            raise BadInput(f"{player.name} has no seat in round {draft.number}. Choose someone who has.")
    is_robin = change.state.settings.system == "round-robin" and not draft.is_final
    if is_robin and seats[one.id] != seats[other.id]:
        raise BadInput("In a round robin that would repeat a game later. Only swap who starts.")
    if change.state.division(one.id) != change.state.division(other.id):
        raise BadInput("Age groups play apart in this event. Swap two players of the same group.")
    places = {one.id: other.id, other.id: one.id}
    tables = [[places.get(player, player) for player in game.players] for game in draft.games]
    change.add(
        "seated",
        f"Round {draft.number}: <{one.id}> and <{other.id}> change places",
        {"round": draft.number, "final": draft.is_final, "tables": tables},
        was=f"<{one.id}> at table {seats[one.id]}, <{other.id}> at table {seats[other.id]}",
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
        raise BadInput("The players or results have changed since this preview. Seat the round again.")
    body = {"token": secrets.token_hex(4), "seconds": change.state.settings.minutes * 60}
    change.add("published", f"Round {draft.number} is published", body)
    return draft


def undo(change: Change) -> int:
    """Takes back the newest round. Once play has begun, that needs a reason."""
    if not change.state.rounds:
        raise BadInput("No round is seated, so there is nothing to undo.")
    last = change.state.rounds[-1]
    begun = [game for game in last.games if len(game.players) > 1 and (game.result or game.moves)]
    if begun and not change.why:
        raise BadInput(f"Play has begun in round {last.number}. To throw its games away, give a reason.")
    was = "; ".join(f"table {game.table}: {game.result or 'in play'}" for game in begun)
    change.add("unseated", f"Round {last.number} is taken back", {}, was)
    return last.number


def run_clock(change: Change, running: bool) -> None:
    round_ = current(change.state)
    if running != (round_.running_since is not None):
        what = f"Round {round_.number}: the clock {'runs' if running else 'is paused'}"
        change.add("clock", what, {"round": round_.number, "running": running, "extra_s": 0})


def give_time(change: Change, minutes: int, table: int | None = None) -> None:
    if not 0 < abs(minutes) <= MOST_EXTRA_MINUTES:
        raise BadInput(f"{minutes} minutes cannot be added. Give from 1 to {MOST_EXTRA_MINUTES}.")
    round_, what = current(change.state), f"{minutes:+} min on the clock"
    if table is None:
        body = {"round": round_.number, "running": round_.running_since is not None, "extra_s": minutes * 60}
        change.add("clock", f"Round {round_.number}: {what}", body, f"{round_.length_s / 60:g} min")
    else:
        change.add_to(find_game(change.state, table), "extra-time", what, {"seconds": minutes * 60})


def current(state: State) -> Round:
    if not state.current:
        raise BadInput("No round is published yet. Seat one first.")
    return state.current


def find_game(state: State, table: int, round_: int | None = None) -> Game:
    last = current(state).number
    number = last if round_ is None else round_
    if not 1 <= number <= last:
        raise BadInput(f"There is no round {number}. Give one from 1 to {last}.")
    tables = len(state.rounds[number - 1].games)
    if not 1 <= table <= tables:
        raise BadInput(f"Round {number} has no table {table}. Give one from 1 to {tables}.")
    return state.game(number, table)


def _draft(state: State) -> Round:
    if not state.draft:
        raise BadInput("No round is in preview. Seat the next one, or undo the one that is published.")
    return state.draft
