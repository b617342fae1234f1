"""Everything that the referee says, in words for a seven-year-old. To translate it, translate this file."""

from collections.abc import Sequence

from referee.board import TRAYS, Slot
from referee.events import Line
from referee.tiles import Action, Tile

_ACTIONS = {Action.SWAP: "Swap", Action.PUSH: "Push", Action.MINUS_2: "Minus 2"}


def name(tile: Tile) -> str:
    return f"{tile.colour} {tile.number}"


def full_name(tile: Tile) -> str:
    return f"{name(tile)} {_ACTIONS[tile.action]}" if tile.action else name(tile)


def listed(things: Sequence[object], last: str = "and") -> str:
    *others, final = map(str, things)
    return f"{', '.join(others)} {last} {final}" if others else final


def _capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def _deed(tile: Tile) -> str:
    return "swap two trays" if tile.action is Action.SWAP else f"push {name(tile)} down"


# Moves

DRAW = "No tile that is left can go anywhere. It's a draw!"
EMPTY_TRAYS_SWAPPED = "Two empty trays change places."
STAND_TAKEN = "We carry on with the stand as it is."
LINE_NEEDS_RULING = "There are four in a row, but I can't call it a win. A person has to say if it counts."


def start(players: Sequence[str]) -> str:
    return f"A new game for {listed(players)}."


def place(player: str, tile: Tile, tray: int, next_player: str, guess: bool) -> str:
    said = f"{player} plays {full_name(tile)} in tray {tray}{', I think' if guess else ''}."
    return f"{said} Take 2 tiles from {next_player}." if tile.action is Action.MINUS_2 else said


def swapped(one: int, other: int) -> str:
    return f"Trays {one} and {other} change places."


def pushed(out: Tile, tray: int) -> str:
    return f"{_capital(name(out))} drops out of tray {tray}. Put it in the bag."


def passes(player: str) -> str:
    return f"{player} can't play, and passes."


def turn_is(player: str) -> str:
    return f"It's {player}'s turn."


def last_move_by(player: str) -> str:
    return f"It was {player} who made the last move."


def win(player: str, lines: Sequence[Line]) -> str:
    runs = [f"{len(line.cells)} in a row of the same {line.by}" for line in lines]
    return f"{player} wins with {listed(runs)}!"


def allowed(tile: Tile) -> str:
    return f"{_capital(name(tile))} stays in, and the game goes on."


# Fouls


def no_match(tile: Tile, tray: int, neighbours: Sequence[Tile]) -> str:
    touches = listed([name(neighbour) for neighbour in neighbours])
    verdict = "and none is" if len(neighbours) > 1 else "which is not"
    return (
        f"{_capital(name(tile))} can't go in tray {tray}. "
        f"It touches {touches}, {verdict} {tile.colour} or a {tile.number}."
    )


def tray_full(tile: Tile, tray: int) -> str:
    return f"{_capital(name(tile))} can't go in tray {tray}. It is full, and only a Push fits in a full tray."


def action_skipped(player: str, owing: Tile, early: Tile, tray: int) -> str:
    return (
        f"Wait! {_capital(name(early))} went in tray {tray} too soon. First {player} has to {_deed(owing)}."
    )


def action_before_pass(player: str, owing: Tile) -> str:
    return f"Nobody can pass yet. First {player} has to {_deed(owing)}."


def must_play(player: str) -> str:
    return f"{player} can't pass. At least one of your tiles fits somewhere, so look again."


TILES_MOVED = "Some tiles have been moved, and no rule asked for that."


def uncalled_action(push: bool) -> str:
    if push:
        return "A tile was pushed out, but no Push tile asked for that."
    return "Two trays changed places, but no Swap tile asked for that."


# Mending

LOOKING_AFRESH = "I got muddled, so I will look at the whole stand again."
MORE_TO_MEND = "Then I'll tell you the rest."


def swap_back(one: int, other: int) -> str:
    return f"Swap trays {one} and {other} back."


def take_out(tiles: Sequence[Tile], tray: int) -> str:
    return f"Take {listed([name(tile) for tile in tiles])} out of tray {tray}."


def put_back(tiles: Sequence[Tile], tray: int) -> str:
    return f"Put {', then '.join(map(name, tiles))} back in tray {tray}."


def put_back_at_bottom(tile: Tile, tray: int) -> str:
    return f"Put {name(tile)} back at the bottom of tray {tray}."


def refill(tiles: Sequence[Tile], tray: int) -> str:
    return f"Fill tray {tray} from the bottom with {', then '.join(map(name, tiles))}."


def draw_again(victim: str) -> str:
    return f"If {victim} lost two tiles, {victim} draws two again."


def restored(player: str) -> str:
    return f"Thank you, the stand is right again. {turn_is(player)}"


def lost_track(mending: str) -> str:
    return f"I can't tell how the stand got like this. {mending} {OR_ACCEPT}"


def moves_missed(count: int, player: str) -> str:
    return f"I missed {'a move' if count == 1 else f'{count} moves'}, so I think it's {player}'s turn."


def undone(mending: str) -> str:
    return f"The last move is taken back. {mending}".strip()


def came_later(tile: Tile) -> str:
    return f"My mistake: {name(tile)} went in later than I said."


def was_never_in(tile: Tile) -> str:
    return f"My mistake: {name(tile)} was not played."


# What is wanted next

OR_ACCEPT = "Or press OK to carry on with the stand as it is."
EMPTY_THE_STAND = "Empty the stand to play again."
EMPTY_TO_BEGIN = f"Empty the stand to begin. {OR_ACCEPT}"
RULE_ON_LINE = f"{LINE_NEEDS_RULING} Press OK if it does, or just play on."


def owed(player: str, tile: Tile, to_finish: bool) -> str:
    return f"{player}, {_deed(tile)}{' to finish!' if to_finish else '.'}"


def which_tile(slot: Slot | None, choices: Sequence[Tile]) -> str:
    where = f"in tray {slot.tray}, row {slot.row}" if slot else "that was pushed out"
    return f"I'm not sure about the tile {where}. Is it {listed([full_name(t) for t in choices], 'or')}?"


def which_first(choices: Sequence[Tile]) -> str:
    return f"That was too quick for me. Which went in first: {listed([full_name(t) for t in choices], 'or')}?"


# Answers to commands

MEND_FIRST = "Put the stand right first, or press OK to carry on as it is."
GAME_OVER_NOTE = f"The game is over. {EMPTY_THE_STAND}"
NOTHING_TO_UNDO = "There is no move to take back."
NOTHING_TO_ACCEPT = "All is well. There is nothing to answer."
TOO_LATE_FOR_PLAYERS = "The players can only be changed before the first move."
JUDGE_CALLED = "A judge has been called."


def corrected(was: Tile, tile: Tile) -> str:
    if was == tile:
        return f"Thank you, it is {full_name(tile)}."
    return f"That tile is {full_name(tile)}, not {full_name(was)}."


def players_are(players: Sequence[str]) -> str:
    return f"The players are {listed(players)}."


def no_tile_at(slot: Slot) -> str:
    return f"I see no tile in tray {slot.tray}, row {slot.row}, so there is none to correct."


def not_a_choice(choices: Sequence[Tile]) -> str:
    return f"Choose {listed([full_name(tile) for tile in choices], 'or')}." if choices else NOTHING_TO_ACCEPT


# Moves that cannot have happened

GAME_IS_OVER = "The game is already over. Remove this move, or start a new record."
KEEP_OR_OUT_MISPLACED = "Only a Push in an empty tray can be kept or pushed out. Remove 'keep' or 'out'."
SWAP_WITH_ITSELF = "A tray can't be swapped with itself. Name two different trays."
NO_LINE_TO_AWARD = "There are not four in a row on the stand, so nobody can be given the win."


def wrong_player_count(count: int) -> str:
    return f"UNO Quatro is for 2 to 4 players, not {count}. Give two, three or four names."


def no_such_tray(tray: int) -> str:
    return f"There is no tray {tray}. Trays are 1 to {TRAYS}, from the left."


def no_such_seat(players: Sequence[str]) -> str:
    return f"That player is not in this game. Choose {listed(players, 'or')}."


def already_played(tile: Tile, slot: Slot) -> str:
    return (
        f"{_capital(full_name(tile))} is already in tray {slot.tray}, and there is only one. Check the tile."
    )


def not_a_swap(tile: Tile) -> str:
    return f"{_capital(full_name(tile))} is not a Swap tile. Remove the swap, or check the tile."


def swap_needs_trays(tile: Tile, tray: int) -> str:
    return f"There are not two empty trays to swap. Say which trays moved, as in '{tile} {tray} swap 1 2'."


def not_owed(action: Action) -> str:
    return f"No {_ACTIONS[action]} is owed here. It belongs with a {_ACTIONS[action]} tile."


def cannot_stay(tile: Tile, tray: int) -> str:
    return f"Tray {tray} is full, so {name(tile)} can't stay in it. Check the tray."


def impossible_stand(rows: int) -> str:
    return f"No stand looks like that. It has {TRAYS} trays of at most {rows} tiles, and no tile twice."
