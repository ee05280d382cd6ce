import re

import pytest

from tests.reports.legibility import plainly_refused
from vandsim.sim.games.vandtia.options import RULEBOOK

ALL_BUT_10 = "2,3,4,5,6,7,8,9,J,Q,K,A"


def rules(changes="", players=3, preset=None):
    return RULEBOOK.resolve(preset, changes, players=players)


def test_the_defaults():
    assert rules().to_json() == {
        **dict.fromkeys(["swap", "quads_burn", "burn_plays_again"], True),
        **dict.fromkeys(["lower_blocks_burn", "voluntary_pickup", "pickup_takes_face_up"], False),
        **{name: [] for name in ["transparent", "lower", "skip", "reverse", "play_again"]},
        **{"decks": 1, "jokers": 0, "hand_size": 3, "table_cards": 3, "turn_limit": 1000},
        **{"reset": ["2"], "burn": ["10"], "no_finish": [], "goal": "first_out"},
        **{"swap_stacking": "off", "chance_card": "off", "opening": "lowest_card"},
        **dict.fromkeys(["swap_again", "starter_card", "no_finish_burn", "cut_in"], False),
        **dict.fromkeys(["face_up_singly", "hand_with_face_up", "refill_follows"], False),
        **{name: [] for name in ["lay_singly", "cover", "pair_burns"]},
        **{"opening_order": "strength", "opening_tie": "seat", "on_anything": "auto"},
        **{"effects_per": "play", "refill": "at_once", "after_pickup": "next"},
        "chance_on_empty": True,
    }


def test_the_presets():
    shithead = {"goal": "last_left", "voluntary_pickup": "true", "pickup_takes_face_up": "true"}
    powers = {"transparent": "3", "lower": "7", "skip": "8", "lower_blocks_burn": "true"}
    assert {name: rules(preset=name).differences() for name in RULEBOOK.presets} == {
        "standard": {},
        "swedish": {"chance_card": "when_stuck", "swap_stacking": "own", "no_finish": "2,10"},
        "shithead": shithead,
        "backpacker": shithead | powers,
        "palace": {
            **{"goal": "last_left", "lower": "9", "voluntary_pickup": "true"},
            **{"hand_size": "6", "table_cards": "6", "opening_tie": "random"},
        },
    }


@pytest.mark.parametrize(
    ("changes", "players", "decks"),
    [
        ("", 5, 1),
        ("", 6, 2),
        ("jokers=2", 6, 2),
        ("jokers=2 decks=1", 6, 1),
        ("hand_size=5 table_cards=4", 4, 1),
        ("hand_size=5 table_cards=4", 8, 2),
    ],
)
def test_decks_cover_the_deal(changes, players, decks):
    assert rules(changes, players)["decks"] == decks
    assert rules(players=2).changed(changes).changed(players=players)["decks"] == decks


@pytest.mark.parametrize(
    ("changes", "players", "message"),
    [
        ("decks=1 jokers=1", 6, "needs 54, but the pack has 53. Use decks=2"),
        ("hand_size=5", 10, "needs 110, but the pack has 104. Use fewer players"),
        ("reset=2,10", 3, "10 burns the pile.* a 10 cannot have both.*burn=none"),
        ("transparent=2", 3, "a 2 cannot have both.*reset=none"),
        ("burn=9,10 lower=9", 3, "a 9 cannot have both.*burn=10,"),
        ("jokers=2 lower=X", 3, "Remove X from lower"),
        (f"no_finish={ALL_BUT_10},10", 3, "nobody could go out"),
        (f"no_finish={ALL_BUT_10} no_finish_burn=true", 3, "nobody.*no_finish_burn=.* no_finish="),
        ("starter_card=true", 3, "must be led.*starter_card=true, use opening="),
        ("starter_card=true opening=lowest_all", 3, "all of that rank must be led"),
        ("refill=turn_end refill_follows=true", 3, "refill_follows=true .* refill=turn_end"),
    ],
)
def test_impossible_rules_are_refused(changes, players, message):
    assert re.search(message, plainly_refused(lambda: rules(changes, players)))


@pytest.mark.parametrize(
    ("changes", "players", "idle", "cure"),
    [
        ("lower_blocks_burn=true", 3, "lower_blocks_burn=true", "lower=7"),
        ("lower_blocks_burn=true lower=7 burn=none", 3, "lower_blocks_burn=true", "burn=9"),
        ("reset=2,X", 3, "reset=X", "jokers=1"),
        ("no_finish=X", 3, "no_finish=X", "jokers=1"),
        ("transparent=3,X jokers=2", 3, "transparent=X", "transparent=3"),
        ("skip=8,10", 3, "skip=10", "burn=9"),
        ("reverse=10", 2, "reverse=10", "reverse=none"),
        ("play_again=10", 3, "play_again=10", "burn=9"),
        ("skip=8 play_again=8", 3, "skip=8", "play_again=7"),
        ("reverse=9", 2, "reverse=9", "reverse=none"),
        ("goal=last_left", 2, "goal=last_left", "goal=first_out"),
        ("chance_card=any_time hand_size=5 table_cards=4", 4, "chance_card=any_time", "jokers=1"),
        ("burn_plays_again=no burn=none quads_burn=no", 3, "burn_plays_again=false", "burn=9"),
        (f"reset={ALL_BUT_10} chance_card=when_stuck", 3, "chance_card=when_stuck", "reset=2"),
        (f"reset={ALL_BUT_10} pickup_takes_face_up=on", 3, "pickup_takes_face_up=true", "reset=2"),
        (f"reset=none burn={ALL_BUT_10},10 quads_burn=no", 3, "quads_burn=false", "burn=10"),
        ("swap_again=true", 3, "swap_again=true", "swap_stacking=own"),
        ("table_cards=0 swap_stacking=own", 3, "swap_stacking=own", "table_cards=1"),
        ("table_cards=0 face_up_singly=true", 3, "face_up_singly=true", "table_cards=1"),
        ("opening=dealer_left opening_tie=random", 3, "opening_tie=random", "opening=lowest_all"),
        ("burn=none opening_order=two_high", 3, "opening_order=two_high", "burn=10"),
        ("on_anything=2,10", 3, "on_anything=2,10", "reset=2,5"),
        ("cover=2,10", 3, "cover=10", "burn=9"),
        ("cover=8 skip=8", 3, "skip=8", "cover=2"),
        ("pair_burns=10", 3, "pair_burns=10", "burn=9"),
        ("effects_per=card", 3, "effects_per=card", "reverse=9"),
        ("cut_in=true quads_burn=false", 3, "cut_in=true", "pair_burns=A"),
        ("chance_on_empty=false", 3, "chance_on_empty=false", "chance_card=any_time"),
        ("lay_singly=all refill_follows=true", 3, "refill_follows=true", "lay_singly=2"),
    ],
)
def test_an_option_without_effect_gets_one_warning(changes, players, idle, cure):
    [warning] = rules(changes, players).warnings
    assert warning.startswith(f"{idle} has no effect: ")
    assert rules(changes, players).changed(cure).warnings == ()


def test_only_what_the_user_set_is_warned_of():
    assert rules("lower=none", preset="backpacker").warnings == ()


def test_the_sheet_follows_the_options():
    sheet = rules("jokers=2 reset=2,5 hand_size=4 skip=8,10", preset="backpacker").sheet()
    marked = " ".join(line.text for line in sheet if line.differs)
    assert "the highest: a 3, then a joker, then a 2, then a 5, then a 10" in marked
    assert "A 2 or 5 goes on anything, and anything goes on it." in marked
    assert "A 3 or joker goes on anything and is transparent" in marked
    assert "An 8 makes the next player miss a turn" in marked
    assert "refill the hand to 4 cards" in marked
    assert ("Special cards", "A 10 goes on anything and burns the pile.", False) in sheet
