"""The rules in force, in words for the wall."""

from referee.rules import FoulRule, PushRule, WinRule
from tournament.model import State
from tournament.seating.plan import main_rounds

_HOUSE_RULES = {
    PushRule.LANDING: "A Push tile must match where it lands.",
    PushRule.AFTER: "A Push tile must match where it ends up after the push.",
    PushRule.EITHER: "A Push tile may match where it lands or where it ends up.",
    WinRule.AFTER_ACTION: "Four in a row by colour or number wins, once the tile's Swap or Push is done.",
    WinRule.ON_LANDING: "Four in a row by colour or number wins as soon as the tile lands.",
    FoulRule.RETRY: "After a foul the stand is put back, and the same player plays again.",
    FoulRule.LOSE_TURN: "After a foul the stand is put back, and the player loses the turn.",
}


def rulebook(state: State) -> dict[str, list[str]]:
    s = state.settings
    system = "everyone meets everyone" if s.system == "round-robin" else "with similar scores seated together"
    cut = "play one final" if s.final <= s.table_size else "play a knock-out, in which only winners go on"
    at_time_out = (
        "a judge decides each unfinished game. Unless the judge names a winner, it is a time-out."
        if s.at_time_out == "judge"
        else "each unfinished game ends as a time-out."
    )
    sections: dict[str, list[object]] = {
        "The day": [
            main_rounds(state)
            and f"{_count(main_rounds(state), 'round')} at tables of {s.table_size}, {system}.",
            s.groups_apart and "Each age group plays at its own tables.",
            s.final and f"The best {s.final}{' of each group' if s.groups_apart else ''} {cut}.",
            s.final and "If nobody wins a game of the finals, the player who was ranked highest does.",
            "The first player named at a table starts.",
        ],
        "The game": [
            "A tile must touch one of the same colour or number, or touch none.",
            *(_HOUSE_RULES[rule] for rule in (s.push, s.win, s.foul)),
        ],
        "Time": [
            f"A round lasts {_count(s.minutes, 'minute')}. Then {at_time_out}",
            "Calling a judge stops your table's clock until the ruling.",
        ],
        "Points": [
            f"A win is {_count(s.win_points, 'point')}, and a bye {s.bye_points}.",
            f"A draw gives everyone at the table {_count(s.draw_points, 'point')}, "
            f"and a time-out {s.time_out_points}. A player who forfeits gets none.",
            f"Each foul beyond {s.free_fouls} in a game costs {_count(s.foul_penalty, 'point')}."
            if s.foul_penalty
            else "Fouls cost no points.",
            s.warning_penalty and f"A judge's warning costs {_count(s.warning_penalty, 'point')}.",
        ],
        "Ties": [
            "First, opponents' strength: for each of your games, your opponents' average points, added up.",
            "Next, head-to-head: how often you beat the players who are still level with you.",
            f"Last, a lot drawn from seed {s.seed}. The lower number goes first.",
        ],
    }
    return {
        title: [line for line in lines if isinstance(line, str) and line] for title, lines in sections.items()
    }


def _count(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"
