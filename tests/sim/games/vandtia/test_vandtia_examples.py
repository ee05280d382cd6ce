"""A worked example, with its values found by hand, for each rule and option of Vändtia."""

import pytest

from tests.sim.games.by_hand import ByHand
from tests.sim.games.vandtia.bridge import NAMES, VandtiaBridge, as_ranks, as_set, as_stack
from vandsim.sim.games.vandtia.set_up import deal_from_deck
from vandsim.sim.games.vandtia.turns import begin_turn, put_on_pile
from vandsim.strategies.vandtia import PICK_UP, STOP, TURN_CARD, lay, stack_on

RANK = {name: rank for rank, name in NAMES.items()}
DEAL = "3 4 5  6 7 8  2 9 10    J Q K  4 9 A  5 5 9    A 6 K"
"""Hidden, face up and hand for each of two seats, and then the top of the stock."""


def ranks(text):
    return [RANK[name] for name in text.split()]


def cards(text):
    return as_set(ranks(text))


def lays(text):
    (rank,) = set(ranks(text))
    return lay(rank, len(ranks(text)))


def spelt(card_set):
    return " ".join(NAMES[rank] for rank in as_ranks(card_set))


def hands(game):
    return [spelt(game.table.hand[seat]) for seat in game.seats]


def dealt(rules="", deck=DEAL):
    game = ByHand("vandtia", rules, 2)
    for place, rank in enumerate(ranks(deck)):
        game.table.deck[place] = rank
    deal_from_deck(game.table, game.rules)
    return game.play()


def position(hand, pile="", rules="", *, stock="", face_up="", hidden="", others=("2 A",) * 3):
    """Seat 0 is to play. The pile's top card, and the next hidden card, are named last."""
    game = ByHand("vandtia", f"{rules} opening=dealer_left", 1 + len(others))
    table = game.table
    for seat, held in enumerate([hand, *others]):
        table.hand[seat], table.face_up[seat], table.hidden[seat] = cards(held), 0, 0
    table.face_up[0], table.hidden[0] = cards(face_up), as_stack(ranks(hidden))
    table.dealt = game.rules.pack_size - len(ranks(stock))
    for place, rank in enumerate(ranks(stock), table.dealt):
        table.deck[place] = rank
    for rank in ranks(pile):
        put_on_pile(table, game.rules, rank, 1)
    begin_turn(table, game.rules)
    return game.play()


def test_rule_1_three_hidden_three_face_up_and_three_in_hand():
    game = dealt()
    assert game.table.hidden[0] == as_stack([3, 4, 5])
    assert (spelt(game.view.face_up), hands(game)) == ("6 7 8", ["2 9 10", "5 5 9"])
    assert game.view.stock_size == 34


@pytest.mark.parametrize(
    ("rules", "players", "hand", "table_cards", "stock"),
    [
        ("", 5, 3, 3, 7),
        ("", 6, 3, 3, 50),
        ("", 10, 3, 3, 14),
        ("decks=2", 2, 3, 3, 86),
        ("jokers=4", 2, 3, 3, 38),
        ("jokers=2", 6, 3, 3, 52),
        ("decks=1 jokers=2", 6, 3, 3, 0),
        ("hand_size=5 table_cards=4", 4, 5, 4, 0),
        ("hand_size=2 table_cards=2", 2, 2, 2, 40),
    ],
)
def test_options_of_the_deal(rules, players, hand, table_cards, stock):
    game = ByHand("vandtia", rules, players)
    places = VandtiaBridge.cards(game.table, game.rules)
    assert len(places["stock"]) == game.view.stock_size == stock
    for seat in game.seats:
        held = [len(places[place, seat]) for place in ("hand", "face up", "hidden")]
        assert held == [hand, table_cards, table_cards]


def test_rule_2_each_chooses_three_of_six_in_seat_order():
    game = dealt()
    assert (game.view.seat, len(game.legal)) == (0, 20)
    game.play(cards("2 9 10"))
    assert (game.view.seat, len(game.legal)) == (1, 10)  # 4 5 5 9 9 A: 4 unlike, 6 with a pair
    assert (hands(game)[0], spelt(game.view.face_up_of(0))) == ("6 7 8", "2 9 10")


def test_rule_3_the_weakest_hand_card_after_the_swap_must_lead():
    game = dealt().play(cards("6 7 8"), cards("4 9 A"))
    assert (game.view.seat, game.legal) == (1, {lays("5"), lays("5 5")})
    game = dealt().play(cards("6 7 8"), cards("5 9 A"))
    assert (game.view.seat, game.legal) == (1, {lays("4")})


def test_rule_3_a_tie_goes_to_the_lowest_seat():
    game = dealt("swap=false", DEAL.replace("2 9 10", "2 5 10"))
    assert (game.view.seat, game.table.starter, game.legal) == (0, 0, {lays("5")})


@pytest.mark.parametrize(
    ("rules", "order"),
    [
        ("", "3 4 5 6 7 8 9 J Q K A 2 10"),
        ("jokers=1 transparent=3 reset=2,5 burn=4,10 lower=7", "6 7 8 9 J Q K A 3 X 2 5 4 10"),
    ],
)
def test_rule_3_strength(rules, order):
    view, left = dealt(rules).view, ranks(order)
    for first in range(len(left)):
        assert view.weakest(as_set(left[first:])) == left[first]
        assert view.strongest(as_set(left[: first + 1])) == left[first]


@pytest.mark.parametrize(
    ("opening", "seat", "leads"),
    [
        ("lowest_card", 1, ["5", "5 5"]),
        ("lowest_holder", 1, ["5", "5 5", "9"]),
        ("dealer_left", 0, ["2", "9", "10"]),
    ],
)
def test_opening_without_a_swap(opening, seat, leads):
    game = dealt(f"swap=false opening={opening}")
    assert (game.view.seat, game.legal) == (seat, set(map(lays, leads)))


def test_stacking_on_ones_own_cards_refills_and_repeats():
    game = dealt("swap=false swap_stacking=own")
    assert (game.view.seat, game.legal) == (1, {stack_on(1, 9), STOP})
    game.play(stack_on(1, 9), stack_on(1, 14))
    assert (spelt(game.view.face_up_of(1)), hands(game)[1]) == ("4 9 9 A A", "5 5 6")
    assert (game.view.turns, game.legal) == (0, {lays("5"), lays("5 5")})


def test_stacking_on_anyones_cards_leaves_one_in_hand():
    game = dealt("swap=false swap_stacking=any")
    assert (game.view.seat, game.legal) == (0, {stack_on(1, 9), STOP})
    game.table.hand[0], game.table.dealt = cards("9 9"), 52
    game.play(stack_on(1, 9))
    assert (hands(game)[0], game.view.seat, spelt(game.view.face_up)) == ("9", 1, "4 9 9 A")


@pytest.mark.parametrize(
    ("pile", "rules", "fitting"),
    [
        ("", "", "2 3 7 9 10 X"),
        ("9", "", "2 9 10 X"),
        ("A", "", "2 10 X"),
        ("A 2", "", "2 3 7 9 10 X"),
        ("9 X", "", "2 9 10 X"),
        ("9 X", "reset=X", "2 3 7 9 10 X"),
        ("J", "reset=none burn=none", "X"),
        ("J", "reset=3 burn=7", "3 7 X"),
        ("9 3 3", "transparent=3", "2 3 9 10 X"),
        ("9", "lower=7", "2 9 10 X"),
        ("7", "lower=7", "2 3 7 10 X"),
        ("7 X", "lower=7 lower_blocks_burn=true", "2 3 7 X"),
    ],
)
def test_rules_4_and_6_what_fits(pile, rules, fitting):
    game = position("2 3 7 9 10 X", pile, f"jokers=2 {rules}")
    assert game.legal == set(map(lays, fitting.split()))


def test_rule_4_any_number_of_one_rank():
    assert position("4 9 9 9", "9").legal == {lays("9"), lays("9 9"), lays("9 9 9")}


def test_rule_4_one_who_cannot_lay_picks_up_and_the_next_leads():
    game = position("4 5", "3 9")
    assert (hands(game)[0], game.view.pile, game.view.seat) == ("3 4 5 9", 0, 1)
    assert (game.view.turns, game.table.pick_ups) == (1, 1)


@pytest.mark.parametrize(
    ("hand", "stock", "rules", "after"),
    [
        ("4 9 9", "J Q K", "", "4 J Q"),
        ("4 9 9", "J", "", "4 J"),
        ("3 4 5 9 9", "J", "", "3 4 5"),
        ("3 4 5 9 9", "J Q K", "hand_size=5", "3 4 5 J Q"),
    ],
)
def test_rule_5_refill(hand, stock, rules, after):
    assert hands(position(hand, "", rules, stock=stock).play(lays("9 9")))[0] == after


@pytest.mark.parametrize(
    ("pile", "laid", "rules", "seat", "following", "burnt"),
    [
        ("A", "2", "", 1, 2, ""),
        ("A", "10", "", 0, 1, "10 A"),
        ("3", "9 9 9 9", "", 0, 1, "3 9 9 9 9"),
        ("9 9", "9 9", "", 0, 1, "9 9 9 9"),
        ("K 2 2 2", "2", "", 0, 1, "2 2 2 2 K"),
        ("9 9 2", "9 9", "", 1, 2, ""),
        ("9 9 9", "9 9", "decks=2", 0, 1, "9 9 9 9 9"),
        ("9 9", "9 9", "quads_burn=false", 1, 2, ""),
        ("9 9 3", "9 9", "transparent=3", 1, 2, ""),
        ("K 3 3", "3 3", "transparent=3", 0, 1, "3 3 3 3 K"),
        ("K", "X", "jokers=1 burn=X", 0, 1, "K X"),
        ("A", "10", "burn_plays_again=false skip=10 reverse=10", 1, 2, "10 A"),
        ("9 9", "9 9", "burn_plays_again=false play_again=9", 1, 2, "9 9 9 9"),
        ("", "9 9", "skip=9", 2, 3, ""),
        ("", "9 9", "reverse=9", 3, 2, ""),
        ("", "9 9", "skip=9 reverse=9", 2, 1, ""),
        ("", "9 9", "play_again=9 skip=9", 0, 1, ""),
    ],
)
def test_rules_6_and_7_what_follows_a_play(pile, laid, rules, seat, following, burnt):
    view = position(f"{laid} Q", pile, rules).play(lays(laid)).view
    assert (view.seat, view.next_seat, spelt(view.burnt)) == (seat, following, burnt)


def test_rule_7_any_card_may_lead_after_a_burn():
    game = position("3 10 K", "A", stock="4").play(lays("10"))
    assert (game.legal, game.table.burns) == ({lays("3"), lays("4"), lays("K")}, 1)


def test_rule_8_face_up_cards_come_only_after_the_hand():
    game = position("10", "5", face_up="10 10 K")
    assert game.legal == {lays("10")}
    assert game.play(lays("10")).legal == {lays("10"), lays("10 10"), lays("K")}


def test_rule_8_after_a_pick_up_the_hand_must_be_emptied_again():
    game = position("", "9 K", face_up="4 Q", others=["3 3"]).play(lays("3"))
    assert (game.view.seat, game.legal) == (0, {lays("9"), lays("K")})


def test_rule_9_a_failed_blind_card_ends_the_turn():
    game = position("", "5 9", hidden="A 4")
    assert (hands(game)[0], game.view.hidden_size(0)) == ("4 5 9", 1)
    assert (game.view.seat, game.view.pile, game.view.turns) == (1, 0, 1)


def test_rule_9_a_blind_card_that_fits_has_its_full_effect():
    view = position("", "9", hidden="3 4 10").view
    assert (spelt(view.burnt), spelt(view.pile), view.hidden_size(0)) == ("9 10", "4", 1)
    assert (view.seat, view.turns) == (1, 2)


def test_rule_10_scores_and_shared_places():
    game = position("9", others=["3 4 5", "6", "7 7 7"])
    game.table.face_up[2], game.table.hidden[2] = 0, as_stack([13])
    assert game.play(lays("9")).result == ([0, 3, 2, 3], [1, 3, 2, 3])


@pytest.mark.parametrize(("card", "hand", "pile"), [("9", "3 3 4", "8 9"), ("7", "3 3 4 7 8", "")])
def test_a_chance_card_is_laid_or_picked_up(card, hand, pile):
    game = position("3 3 4", "8", "chance_card=when_stuck", stock=f"{card} K")
    assert game.legal == {TURN_CARD, PICK_UP}
    view = game.play(TURN_CARD).view
    assert (hands(game)[0], spelt(view.pile), view.seat, view.stock_size) == (hand, pile, 1, 1)


def test_when_a_chance_may_be_taken():
    assert position("9", "8", "chance_card=when_stuck", stock="K").legal == {lays("9")}
    assert position("9", "8", "chance_card=any_time", stock="K").legal == {lays("9"), TURN_CARD}
    assert position("9", "8", "chance_card=any_time").legal == {lays("9")}
    assert TURN_CARD not in dealt("swap=false chance_card=any_time").legal
    assert TURN_CARD in dealt("swap=false chance_card=any_time opening=lowest_holder").legal


def test_only_a_pile_with_cards_may_be_picked_up_at_will():
    assert position("9", "8", "voluntary_pickup=true").legal == {lays("9"), PICK_UP}
    assert position("9", "", "voluntary_pickup=true").legal == {lays("9")}
    assert position("", "8", "voluntary_pickup=true", hidden="3").legal == {TURN_CARD, PICK_UP}


def test_a_pick_up_takes_a_face_up_card_of_the_players_choice():
    game = position("", "K", "pickup_takes_face_up=true", face_up="4 Q")
    assert game.legal == {4, 12}
    view = game.play(4).view
    assert (hands(game)[0], spelt(view.face_up_of(0)), view.seat, view.turns) == ("4 K", "Q", 1, 1)


def test_no_finish_takes_the_play_back_with_the_pile():
    game = position("10 10", "9", "no_finish=10").play(lays("10 10"))
    assert (hands(game)[0], game.view.burnt, game.view.seat) == ("9 10 10", 0, 1)
    assert hands(position("", "9", "no_finish=2", hidden="2"))[0] == "2 9"
    assert position("10 10", "9", "no_finish=10").play(lays("10")).view.burnt == cards("9 10")


def test_last_left_plays_on_and_gives_no_extra_turn():
    game = position("10", "", "goal=last_left", others=["5 6", "6 7 7"]).play(lays("10"))
    assert (game.result, game.view.seat) == (None, 1)
    game.play(lays("6"), lays("7 7"), lays("6"))  # seat 1 picks up between the last two
    assert game.result == ([0, 2, 3], [1, 3, 2])


def test_a_skip_passes_over_the_next_player_still_in():
    game = position("3", "", "goal=last_left skip=8", others=["4 A", "4 A", "8 A"])
    assert game.play(lays("3"), lays("4"), lays("4"), lays("8")).view.seat == 2


def test_the_turn_limit_cuts_off_only_an_undecided_game():
    assert position("9 9", "", "turn_limit=1").play(lays("9")).result == "unfinished"
    won = position("9", "", "turn_limit=1").play(lays("9"))
    assert won.result == ([0, 2, 2, 2], [1, 2, 2, 2])
