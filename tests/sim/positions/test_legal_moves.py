"""Whatever position a real game reaches is accepted, and has the moves of the plain rules."""

import random

import pytest

from tests.plain.table import SeededChance
from tests.plain.vandatta import Vandatta
from tests.plain.vandtia import Vandtia
from tests.sim.positions import plain_positions as plain
from vandsim.sim.games.registry import find_game

GAMES = {
    "vandtia": (Vandtia, plain.vandtia_details, plain.vandtia_moves),
    "vandatta": (Vandatta, plain.vandatta_details, plain.vandatta_moves),
}


@pytest.mark.parametrize(
    ("name", "players", "preset", "rule"),
    [
        ("vandtia", 2, "standard", ""),
        ("vandtia", 3, "swedish", "swap_stacking=any chance_card=any_time"),
        ("vandtia", 4, "backpacker", "reverse=9 jokers=2"),
        ("vandtia", 10, "shithead", "opening=dealer_left"),
        ("vandtia", 5, "standard", "hand_size=2 table_cards=4 burn=none quads_burn=false"),
        ("vandtia", 3, "swedish", "swap_again=true cover=2,5 cut_in=true refill_follows=true"),
        ("vandtia", 3, "palace", "pickup_takes_face_up=rank hand_with_face_up=true pair_burns=A"),
        ("vandtia", 2, "standard", "table_cards=0 opening=lowest_all opening_order=two_low"),
        ("vandtia", 2, "shithead", "pickup_takes_face_up=optional face_up_singly=true cover=J"),
        ("vandtia", 4, "backpacker", "opening=lowest_holder starter_card=true on_anything=2"),
        ("vandtia", 3, "standard", "refill=turn_end play_again=2,5,6 cut_in=true pair_burns=5,6"),
        ("vandatta", 2, "standard", ""),
        ("vandatta", 3, "swedish", ""),
        ("vandatta", 4, "crazy-eights", "empty_stock=pass"),
        ("vandatta", 3, "standard", "decks=2 max_draws=unlimited hand_size=3"),
        ("vandatta", 9, "standard", "stacking=regular"),
    ],
)
def test_positions_from_real_games(name, players, preset, rule):
    new_game, details, moves = GAMES[name]
    rules = find_game(name).rulebook.resolve(preset, rule, players=players)
    rng, checked = random.Random(1), 0
    for seed in range(2):
        game = new_game(players, dict(rules.values), SeededChance(seed))
        while not game.over and game.turns < 400:
            is_rare = game.decision in ("follow", "cut_in")
            if is_rare or (game.decision == "play" and (game.turns == 0 or rng.random() < 0.15)):
                position, _ = plain.settled(name, rules, **details(game))
                assert sorted(move.text for move in position.moves) == sorted(moves(game))
                checked += 1
            legal = sorted(game.legal_moves())
            lays = [move for move in legal if move[0] == "lay"]
            game.apply(rng.choice(lays if lays and rng.random() < 0.9 else legal))
    assert checked > 10
