"""Everything that the referee says about classic UNO, in words for a seven-year-old."""

from collections.abc import Sequence

from referee.classic.cards import Card, Symbol
from referee.tiles import Colour
from referee.words import listed

_SYMBOLS = {
    Symbol.SKIP: "Skip",
    Symbol.REVERSE: "Reverse",
    Symbol.DRAW_2: "Draw 2",
    Symbol.WILD: "Wild",
    Symbol.WILD_4: "Wild Draw 4",
}


def name(card: Card) -> str:
    return f"{card.colour} {_value(card)}" if card.colour else _value(card)


def _value(card: Card) -> str:
    return str(card.value) if isinstance(card.value, int) else _SYMBOLS[card.value]


def _cards(count: int) -> str:
    return "1 card" if count == 1 else f"{count} cards"


def _points(count: int) -> str:
    return "1 point" if count == 1 else f"{count} points"


# Moves

WILD_4_GOES_BACK = "A round can't start on a Wild Draw 4. Put it back, and turn up another card."
RESHUFFLED = "All but the top card are shuffled into the draw pile."


def start(players: Sequence[str]) -> str:
    return f"A new game of classic UNO for {listed(players)}."


def turned_up(dealer: str, card: Card, named: Colour | None, starter: str) -> str:
    naming = "" if card.colour else f" and names {named or 'the colour'}"
    return f"{dealer} turns up {name(card)}. {starter} starts{naming}."


def plays(player: str, card: Card, named: Colour | None, skipped: str | None, back_to: str | None) -> str:
    said = f"{player} plays {name(card)}{f' and names {named}' if named else ''}."
    if skipped:
        return f"{said} {skipped} misses a turn."
    return f"{said} Play goes the other way, to {back_to}." if back_to else said


def colour_is(colour: Colour) -> str:
    return f"The colour is {colour}."


def draws(player: str, count: int) -> str:
    return f"{player} draws a card." if count else f"There is no card left for {player} to draw."


def takes(player: str, taken: int, owed: int, loses_turn: bool) -> str:
    said = f"{player} takes {_cards(taken)}{' and misses a turn' if loses_turn else ''}."
    return said if taken == owed else f"{said} There are no more."


def allowed(card: Card) -> str:
    return f"The {name(card)} stays, and the game goes on."


def turn_is(player: str) -> str:
    return f"It's {player}'s turn."


# Where things stand


def on_top(card: Card, colour: Colour | None) -> str:
    named = "" if card.colour else f", and the colour is {colour or 'not known'}"
    return f"The top card is {name(card)}{named}."


def hands(players: Sequence[str], sizes: Sequence[int]) -> str:
    return f"Cards in hand: {_each(players, sizes)}."


def owes(player: str, count: int) -> str:
    return f"{player} has to take {_cards(count)}."


def totals(players: Sequence[str], points: Sequence[int], target: int) -> str:
    return f"Points, in a match to {target}: {_each(players, points)}."


def won_round(player: str, number: int) -> str:
    return f"{player} won round {number}."


def won_match(player: str) -> str:
    return f"{player} won the match."


def _each(players: Sequence[str], numbers: Sequence[int]) -> str:
    return listed([f"{player} {number}" for player, number in zip(players, numbers, strict=True)])


# Fouls


def no_match(card: Card, top: Card, colour: Colour | None) -> str:
    wanted = [
        f"a {colour} card",
        *([f"{'an' if top.value == 8 else 'a'} {_value(top)}"] if top.colour else []),
    ]
    return f"The {name(card)} can't go on the {name(top)}. Play {listed([*wanted, 'a wild'], 'or')}, or draw."


def out_of_turn(player: str, due: str) -> str:
    return f"It's {due}'s turn, not {player}'s."


def stacking(player: str, owed: int) -> str:
    return f"{player} can't pass the cards on with another. Take it back, and take {_cards(owed)}."


def two_cards(player: str, card: Card) -> str:
    return f"{player} can't play the {name(card)} with its twin. It's one card a turn."


def must_draw(player: str) -> str:
    return f"{player} can't just pass. Play a card or draw one."


def bluff(player: str, forbidding: Sequence[Card]) -> str:
    held = listed([name(card) for card in forbidding]) if forbidding else "a card that fits"
    return f"{player} held {held}, so the Wild Draw 4 was not allowed."


# Calls

NOBODY_TO_CATCH = "There is nobody to catch."


def uno(player: str) -> str:
    return f"{player} calls UNO!"


def uno_too_soon(player: str, held: int) -> str:
    return f"It's too soon for UNO: {player} holds {_cards(held)}."


def uno_too_late(player: str) -> str:
    return f"That UNO is too late. {player} can be caught until the next card is played."


def caught(player: str) -> str:
    return f"{player} forgot to call UNO, and is caught."


def did_call(player: str) -> str:
    return f"{player} called UNO, and can't be caught."


def catch_too_soon(player: str, held: int) -> str:
    return f"{player} holds {_cards(held)}, and can't be caught."


def catch_too_late(player: str) -> str:
    return f"It's too late to catch {player}. Another card has been played."


def challenges(challenger: str, player: str, upheld: bool) -> str:
    return f"{challenger} challenges {player}'s Wild Draw 4, and is {'right' if upheld else 'wrong'}."


# Scores


def win(player: str) -> str:
    return f"{player} has no cards left, and wins the round!"


def scores(player: str, points: int, total: int) -> str:
    return f"{player} scores {_points(points)}, and now has {total}."


def wins_match(player: str) -> str:
    return f"{player} wins the match!"


# Doubts


def one_too_many(card: Card, copies: int) -> str:
    return f"That is one {name(card)} too many: a deck has {copies}. Check the card."


def count_differs(shown: int, expected: int) -> str:
    return f"I add up {_cards(shown)}, but I expected {expected}. Check them."


def out_early(player: str, held: int) -> str:
    return f"I thought that {player} still held {_cards(held)}. I may have missed some moves."


# Moves that cannot have happened

NO_TOP_CARD = "No card has been turned up to start on. Put a line like 'top: red 5' above this one."
ROUND_NOT_OVER = (
    "This round has its first card, and nobody is out yet. Add the missing moves, or 'winner: NAME'."
)
NOTHING_TO_COUNT = (
    "Nobody is out yet, so there is nothing to score. Add the missing moves, or 'winner: NAME'."
)
NOTHING_TO_CHALLENGE = (
    "Only a Wild Draw 4 can be challenged, before its cards are taken. Move or remove this line."
)


def wrong_player_count(count: int) -> str:
    return f"Classic UNO is for 2 to 10 players, not {count}. Give two to ten names."


def round_is_over(winner: str) -> str:
    return f"{winner} has already won this round. Remove this move, or start the next with 'top:'."


def match_is_over(winner: str) -> str:
    return f"{winner} has already won the match. Start a new record, or raise 'rules: target='."


def already_counted(winner: str) -> str:
    return f"There are no such cards left to score for {winner}. Give each loser's once, or all on one line."


def not_owed(count: int, player: str, owed: int) -> str:
    who = f"{player} has to take {_cards(owed)}" if owed else f"Nobody has to take {_cards(count)}"
    return f"{who} here. Write 'draw' for one card, and a card with its colour: 'red draw2', 'wild4 red'."


def not_the_challenger(challenger: str) -> str:
    return f"Only {challenger}, who would take the cards, can challenge. Check the name."


def not_the_whole_hand(player: str, held: int, shown: int) -> str:
    return (
        f"{player} held {_cards(held)} besides the Wild Draw 4, not {shown}. "
        "List them all, or write 'challenge won' or 'challenge lost'."
    )


def only_one_card(player: str) -> str:
    return f"{player} has only one card, so can't lay two. Check the line."


def no_wild_on_top(colour: Colour, top: Card) -> str:
    return f"The {name(top)} is no wild, so no colour is named. Write a card in full, like '{colour} 5'."


def colour_already_named(colour: Colour, named: Colour | None) -> str:
    return f"The wild was already named {named}. Write a card in full, like '{colour} 5'."


def impossible_hands(players: int, most: int) -> str:
    return f"Give the size of each of the {players} hands: at least 1 card each, and at most {most} in all."
