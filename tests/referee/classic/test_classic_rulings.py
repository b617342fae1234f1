"""What the published rules leave open, the settings, and the corrections."""

import pytest

from referee.classic.rules import Rules, Wild4Rule
from referee.errors import BadInput
from tests.referee.classic.games import Played

TWO = "Ann, Bob"


def test_an_illegal_card_is_taken_back_and_the_same_player_goes_again():
    game = Played("blue skip")
    assert game.round == Played("").round
    assert (
        game.last.message == "The blue Skip can't go on the red 5. Play a red card, a 5 or a wild, or draw."
    )


def test_an_illegal_card_may_be_let_stand():
    game = Played("blue skip allowed / blue 1")
    assert [event.kind for event in game.events[1:4]] == ["illegal", "allowed", "play"]
    assert game.movers == ["Ann", "Cy"]


@pytest.mark.parametrize("move", ["red 1", "draw", "draw and play red 1"])
def test_a_skipped_player_who_moves_is_out_of_turn(move):
    game = Played(f"red skip / Bob: {move}")
    assert (game.fouls, game.round) == ([("Bob", "out-of-turn")], Played("red skip").round)


@pytest.mark.parametrize(
    ("top", "starter", "second", "ann_holds"),
    [("red skip", "Bob", "Cy", 7), ("red draw2", "Bob", "Cy", 9), ("red reverse", "Cy", "Bob", 7)],
)
def test_an_action_card_turned_up_first_takes_effect(top, starter, second, ann_holds):
    game = Played("red 1 / red 2", top=top)
    assert (game.movers, game.round.hands[0]) == ([starter, second], ann_holds)


@pytest.mark.parametrize(("top", "lines"), [("wild green", "red 1"), ("wild", "colour: green / red 1")])
def test_after_a_wild_turned_up_the_first_player_names_the_colour(top, lines):
    assert Played(lines, top=top).fouls == [("Ann", "no-match")]


def test_a_wild_draw_4_turned_up_goes_back():
    assert Played("top: red 5", top="wild4").round == Played("").round
    with pytest.raises(BadInput, match="No card has been turned up"):
        Played("red 1", top="wild4")


def test_any_card_fits_a_wild_whose_colour_nobody_knows():
    game = Played("wild ? / green 1")
    assert (game.fouls, game.round.colour) == ([], "green")


@pytest.mark.parametrize(("rules", "second"), [("", "Cy"), ("draw2_skips=no", "Bob")])
def test_a_draw_2_costs_the_turn_unless_set_otherwise(rules, second):
    game = Played("red draw2 / blue draw2", rules=rules)
    assert (game.fouls, game.movers, game.penalties) == ([], ["Ann", second], [("Bob", 2)])


@pytest.mark.parametrize(("rules", "second"), [("", "Ann"), ("reverse_skips=no", "Bob")])
def test_with_two_players_a_reverse_skips_unless_set_otherwise(rules, second):
    assert Played("red reverse / red 1", TWO, rules).movers == ["Ann", second]


@pytest.mark.parametrize(
    "noted", ["draw 2", "Bob draws 2", "Bob draws", "Bob draws 2 / Bob is skipped", "pass"]
)
def test_a_penalty_that_is_written_out_is_taken_once(noted):
    assert Played(f"red draw2 / {noted} / red 1").round == Played("red draw2 / red 1").round


def test_a_bare_draw_after_a_penalty_is_the_next_players():
    assert Played("red draw2 / draw").round.hands == (6, 9, 8)


def test_the_drawn_card_may_follow_on_its_own_line_until_the_next_player_moves():
    assert Played("draw / Ann: red 1").round == Played("draw and play red 1").round
    assert Played("draw / draw / Ann: red 1").fouls == [("Ann", "out-of-turn")]
    assert Played("draw / pass / Ann: red 1").fouls == [("Ann", "out-of-turn")]


def test_a_bluffer_takes_the_four_and_the_challenger_plays_on_the_colour_named():
    game = Played("wild4 blue / challenge: red 3 / blue 1")
    assert (game.penalties, game.movers) == ([("Ann", 4)], ["Ann", "Bob"])


def test_a_challenger_who_is_wrong_takes_six_and_loses_the_turn():
    game = Played("wild4 blue / challenge lost / Bob draws 6 / blue 1")
    assert (game.fouls, game.penalties, game.movers) == ([], [("Bob", 6)], ["Ann", "Cy"])


@pytest.mark.parametrize(
    ("before", "rules", "card", "upheld"),
    [
        ("red 5", "wild4=colour-only", "blue 5", False),
        ("red 5", "wild4=colour-only", "wild", False),
        ("red 5", "wild4=colour-only", "red 0", True),
        ("red 5", "", "wild4", False),
        ("red skip", "", "blue skip", False),
        ("wild green", "", "green 1", True),
        ("wild green", "", "red 5", False),
        ("wild ?", "", "red 5", False),
    ],
)
def test_what_forbids_a_wild_draw_4(before, rules, card, upheld):
    game = Played(f"{before} / hands: 2, 2, 2 / wild4 blue / challenge: {card}", rules=rules)
    assert game.all("challenge")[0].upheld is upheld


def test_a_challenge_is_judged_on_the_hand_as_it_was_before_a_catch():
    game = Played("hands: 2, 7, 7 / wild4 blue / catch / challenge: green 1")
    assert game.penalties == [("Ann", 4), ("Bob", 6)]


def test_with_stacking_a_penalty_grows_until_somebody_takes_it():
    for taking in ("draw / ", "Ann draws 8 / ", ""):
        game = Played(f"red draw2 / blue draw2 / wild4 green / {taking}green 1", rules="stacking")
        assert (game.movers, game.penalties) == (["Ann", "Bob", "Cy", "Bob"], [("Ann", 8)])


def test_with_stacking_the_card_must_still_fit():
    assert Played("wild4 green / red draw2", rules="stacking").fouls == [("Bob", "no-match")]


def test_the_penalty_for_a_forgotten_uno_is_a_setting_and_is_paid_once():
    assert Played("hands: 2, 7, 7 / red 1 / catch / catch", rules="uno_penalty=2").penalties == [("Ann", 2)]


def test_uno_is_due_again_after_drawing():
    again = "hands: 2, 7 / red 1 uno / draw / draw and play red 2 / catch"
    assert Played(again, TWO).penalties == [("Ann", 4)]


def test_uno_may_be_called_before_stacking_or_after_a_draw_2():
    assert not Played("hands: 2, 2, 2 / red draw2 / uno / catch").all("catch")
    assert not Played("hands: 7, 2, 7 / red draw2 / uno / blue draw2 / catch", rules="stacking").all("catch")


def test_the_pile_is_shuffled_when_a_card_is_needed_and_none_is_left():
    game = Played("hands: 53, 53 / red 1 / red 2 / draw / draw", TWO)
    assert [event.kind for event in game.events[-3:]] == ["draw", "reshuffle", "draw"]
    assert (str(game.round.top), game.round.draw_pile) == ("red-2", 1)


def test_a_reshuffle_keeps_the_colour_named():
    game = Played("wild green / reshuffle")
    assert (len(game.round.pile), game.round.colour) == (1, "green")


def test_with_every_card_in_hand_a_player_takes_what_there_is():
    game = Played("hands: 54, 53 / wild4 red / draw", TWO)
    assert (game.penalties, game.last.cards, game.round.player) == ([("Bob", 1)], 0, "Bob")


def test_a_card_that_the_deck_lacks_is_doubted_and_is_no_foul():
    game = Played("red 0 / red 0")
    assert (game.fouls, game.last.kind) == ([], "unsure")
    assert not Played("red 0 / red 1 / reshuffle / red 0").all("unsure")


def test_a_last_card_still_costs_the_next_player_its_penalty():
    game = Played("hands: 1, 1, 1 / wild4 / Bob draws 4")
    assert (game.round.hands, game.last.message) == ((0, 5, 1), "Ann has no cards left, and wins the round!")


def test_the_winner_scores_all_other_hands():
    for left in ("left: red 5, blue skip, wild4", "Bob left: red 5, blue skip / Cy left: 50"):
        game = Played(f"hands: 1, 2, 1 / red 1 / Ann wins / {left}")
        assert (game.match.totals, game.all("unsure")) == ((75, 0, 0), [])


def test_cards_that_do_not_add_up_to_the_hands_are_scored_with_a_doubt():
    game = Played("hands: 1, 2, 1 / red 1 / left: red 5")
    assert (game.match.totals, len(game.all("unsure"))) == ((5, 0, 0), 1)


def test_the_deal_passes_to_the_left():
    game = Played("hands: 1, 1, 1 / red reverse / uno / Round 2 / top: blue 1 / blue 2 / blue 3")
    assert (game.movers, game.round.hands) == (["Ann", "Bob", "Cy"], (7, 6, 6))


@pytest.mark.parametrize(("rules", "target"), [("", 500), ("target=200", 200)])
def test_a_match_is_won_on_reaching_the_target(rules, target):
    nearly = f"winner: Bob / points: {target - 1}"
    assert Played(nearly, rules=rules, top=None).match.winner is None
    game = Played(f"{nearly} / winner: Bob / Ann left: 1 / Cy left: 9", rules=rules, top=None)
    assert [(won.player, won.total) for won in game.all("match")] == [("Bob", target)]
    assert game.match.totals == (0, target + 9, 0)


def test_people_can_correct_the_turn_and_the_winner():
    game = Played("turn: Cy / red 1 / winner: Bob")
    assert game.movers == ["Cy"] and [event.kind for event in game.events[-2:]] == ["unsure", "win"]


@pytest.mark.parametrize(
    ("lines", "says"),
    [
        ("challenge won", "Only a Wild Draw 4"),
        ("wild4 red / draw 4 / challenge won", "before its cards are taken"),
        ("wild4 red / Cy: challenge won", "Only Bob"),
        ("wild4 red / challenge: blue 1", "held 6 cards besides the Wild Draw 4, not 1"),
        ("hands: 2, 2, 2 / wild4 red / challenge: red 1, red 2", "held 1 card besides"),
        ("draw 0", "Nobody has to take"),
        ("draw 2", "Nobody has to take 2 cards"),
        ("red draw2 / draw 4", "Bob has to take 2 cards"),
        ("green", "no wild"),
        ("wild red / green", "already named red"),
        ("top: red 1", "nobody is out yet"),
        ("points: 5", "nothing to score"),
        ("hands: 1, 1, 1 / red 1 / red 2", "Ann has already won this round"),
        ("hands: 1, 1, 1 / red 1 / Bob wins", "Ann has already won this round"),
        ("hands: 1, 1, 1 / red 1 and red 1 allowed", "only one card"),
        ("winner: Ann / points: 5 / Bob left: 5", "each loser's once"),
        ("winner: Ann / points: 500 / top: red 1", "already won the match"),
        ("hands: 7, 7", "each of the 3 hands"),
        ("hands: 7, 7, 0", "at least 1"),
        ("hands: 50, 50, 8", "at most 107"),
    ],
)
def test_what_cannot_have_happened_is_an_error_at_its_line(lines, says):
    with pytest.raises(BadInput, match=f"^line {4 + lines.count(' / ')}: .*{says}"):
        Played(lines)


def test_settings_as_people_type_them():
    typed = "Wild4 = color_only, draw2-skips=OFF; stacking target=200"
    assert Rules.parse(typed) == Rules(Wild4Rule.COLOUR_ONLY, draw2_skips=False, stacking=True, target=200)


@pytest.mark.parametrize("text", ["push=after", "wild4=any", "stacking=maybe", "target=0", "uno_penalty=x"])
def test_an_unknown_setting_gets_the_choices(text):
    with pytest.raises(BadInput, match=r"\. Use "):
        Rules.parse(text)
