"""Which kind of round comes next, and its seats."""

import itertools
from typing import NamedTuple

from referee.words import say
from tournament.model import Round, State
from tournament.seating.finals import seat_finals
from tournament.seating.past import Past
from tournament.standings import before_finals, goes_through

Tables = list[list[int]]


class Plan(NamedTuple):
    is_final: bool
    tables: Tables


def main_rounds(state: State) -> int:
    """How many come before the finals."""
    if state.settings.system == "swiss":
        return state.settings.rounds
    sizes = [len(field) for field in _divided(state, _robin_field(state))]
    return max((size - 1 + size % 2 for size in sizes), default=1)


def is_last(state: State) -> bool:
    """Whether no round follows those that are published."""
    if len(state.published) < main_rounds(state):
        return False
    last = state.current
    if not (last and last.is_final):
        return not state.settings.final
    return all(len(tables) == 1 for tables in _divided(state, [game.players[0] for game in last.games]))


def next_round(state: State) -> Plan:
    number = len(state.published) + 1
    is_final = number > main_rounds(state)
    if is_final:
        tables = _finals(state)
    elif state.settings.system == "swiss":
        tables = _swiss(state, number)
    else:
        tables = _robin(state, number)
    return Plan(is_final, sorted(tables, key=lambda table: len(table) == 1))


def flaws(state: State, round_: Round) -> dict[int, list[str]]:
    """By table, what a director should know before publishing a round. `<7>` stands for a name."""
    past = Past(state)
    found: dict[int, list[str]] = {}
    for game in round_.games:
        for one, other in itertools.combinations(game.players, 2):
            if frozenset((one, other)) in past.apart:
                found.setdefault(game.table, []).append(say("tournament.seating.apart", one=one, other=other))
            elif past.met[frozenset((one, other))] and not round_.is_final:
                found.setdefault(game.table, []).append(say("tournament.seating.met", one=one, other=other))
    return found


def _swiss(state: State, number: int) -> Tables:
    # These load numpy and networkx, which typing in a result can do without.
    if state.settings.table_size == 2:
        from tournament.seating.pairs import seat_pairs
    else:
        from tournament.seating.groups import seat_groups

    past, size = Past(state), state.settings.table_size
    points = {row.player.id: row.points for row in before_finals(state)}
    ranked = sorted(state.present, key=lambda player: (-points[player], state.lot(player, f" {number}")))
    tables: Tables = []
    for field in _divided(state, ranked):
        seated = seat_pairs(field, points, past) if size == 2 else seat_groups(field, points, past, size)
        tables += sorted(seated, key=lambda table: -sum(points[player] for player in table) / len(table))
    return [past.in_playing_order(table) for table in tables]


def _robin(state: State, number: int) -> Tables:
    """Whoever was to meet a player who has left gets a bye."""
    from tournament.seating.pairs import robin_rounds, seat_robin

    present = set(state.present)
    fields = [field for field in _divided(state, _robin_field(state)) if number <= robin_rounds(len(field))]
    pairs = (pair for field in fields for pair in seat_robin(field, number))
    return [left for pair in pairs if (left := [player for player in pair if player in present])]


def _robin_field(state: State) -> list[int]:
    begun = state.published
    field = [player for game in begun[0].games for player in game.players] if begun else state.present
    return sorted(field, key=state.lot)


def _finals(state: State) -> Tables:
    rows = {row.player.id: row for row in before_finals(state)}
    seeds = [player for player, row in rows.items() if row.player.presence == "present"]
    last = state.current
    if last and last.is_final:
        tables = _divided(state, [game.players[0] for game in last.games])
        playing_on = {state.division(firsts[0]) for firsts in tables if len(firsts) > 1}
        through = {goes_through(game, rows) for game in last.games}
        seeds = [player for player in seeds if player in through and state.division(player) in playing_on]
    size, cut = state.settings.table_size, state.settings.final
    return [table for field in _divided(state, seeds) for table in seat_finals(field[:cut], size)]


def _divided(state: State, players: list[int]) -> Tables:
    return [
        list(field) for _, field in itertools.groupby(sorted(players, key=state.division), state.division)
    ]
