"""In every game: no card is lost, views leak nothing, and what they claim is true."""

import functools
import random
from collections import Counter

import pytest

from tests.sim.engine.matches import match_of, mixed_table
from tests.sim.engine.uniformity import is_uniform
from tests.sim.games.bridge import bridge_of
from tests.sim.games.by_hand import ByHand
from vandsim.sim.compiler.structs import Layout, copy_struct
from vandsim.sim.engine.kernels import kernel_cache
from vandsim.strategies import vandatta, vandtia

TABLES = [
    ("vandtia", 2, ""),
    ("vandtia", 3, "swedish"),
    ("vandtia", 4, "backpacker decks=2 hand_size=5"),
    ("vandtia", 3, "jokers=4 swap_stacking=any chance_card=any_time lower=7 opening=dealer_left"),
    ("vandtia", 3, "swedish swap_again=true cut_in=true refill_follows=true cover=2"),
    ("vandatta", 2, ""),
    ("vandatta", 3, "swedish"),
    ("vandatta", 4, "crazy-eights"),
    ("vandatta", 3, "hand_size=2 last_special=forbidden"),
    ("vandatta", 4, "decks=2 hand_size=10 ace_draws=2 max_draws=1 rounds=1"),
    ("vandatta", 2, "hand_size=2 last_special=forbidden after_draw=any_card empty_stock=pass"),
    ("vandatta", 3, "mau-mau eight_calls=card ace_then_out=false"),
    ("vandatta", 4, "goal=last_left draw_two=7,9 reverse=Q lowest_rank=7 ace_follow=required"),
]
BLUFFS = {"vandtia": set(), "vandatta": {vandatta.DRAW}}
"""Moves after which `lacks` need not be true."""
GIVES_UP = {"vandtia": 0, "vandatta": 0.05}
"""The largest share of redeals that may run out of attempts to respect `lacks`."""
QUESTIONS = {
    "vandtia": {
        "weakest": lambda view: [[view.unseen]],
        "strongest": lambda view: [[view.unseen]],
        "is_special": lambda view: zip(vandtia.RANKS),
        "accepts_after": lambda view: zip(vandtia.RANKS),
        "burns": lambda view: [[rank, 2] for rank in vandtia.RANKS],
    },
    "vandatta": {
        "points": lambda view: zip(vandatta.RANKS),
        "regular": lambda view: [[view.unseen]],
        "may_stack": lambda view: zip(vandatta.RANKS),
        "fitting": lambda view: [[view.top, view.suit]],
        "may_lay": lambda view: [[vandatta.single(card), card] for card in range(8, 60, 3)],
    },
}
"""What to ask of each method of a view that does not take a seat."""
GENERAL_QUESTIONS = {"legal_moves": lambda view: [[]], "random": lambda view: [[]]}
each_table = pytest.mark.parametrize(("game", "players", "options"), TABLES)


layout_for = functools.cache(Layout)


def copy_of(table):
    copy = layout_for(type(table), table.seats).new()
    copy_struct(copy, table)
    return copy


class Position:
    """A copy of a table at which a player is to decide."""

    def __init__(self, game, table, rules):
        self.game, self.table, self.rules = game, copy_of(table), rules
        self.bridge, self.cache = bridge_of(game), kernel_cache(game, table.seats)

    @property
    def cards(self):
        return self.bridge.cards(self.table, self.rules)

    @property
    def view(self):
        return self.cache.mechanics.view(self.table, self.rules, 0, 0)

    def false_claims(self):
        return set(self.bridge.false_claims(self.view, self.cards))

    def everything_shown(self):
        """Every public member of the view. `play_out` reads the table only by redealing it."""
        view, shown = self.cache.mechanics.view(copy_of(self.table), self.rules, 0, 0), {}
        questions = QUESTIONS[self.game] | GENERAL_QUESTIONS
        for name in dir(view):
            if not name.startswith("_") and name != "play_out":
                shown[name] = member = getattr(view, name)
                if callable(member):
                    asked = questions.get(name, lambda view: zip(range(view.seats)))(view)
                    shown[name] = [member(*arguments) for arguments in asked]
        return shown

    def reshuffled(self, rng):
        other = Position(self.game, self.table, self.rules)
        self.bridge.reshuffle_unseen(other.table, self.rules, rng)
        return other

    def redealt(self, key):
        """The seats keep their own streams, so that views can be compared."""
        other = Position(self.game, self.table, self.rules)
        other.table.key = key
        self.cache.mechanics.redeal_unseen(other.table, self.rules)
        return other


@functools.cache
def positions(game, players, options, *, bluffing=False):
    """Every decision of some compiled games, in which one move in five is any legal one."""
    strategies = mixed_table(game, players, forgetful=True)
    match = match_of(game, strategies, f"{options} turn_limit=150", fixed_seats=True)
    rng, found = random.Random(0), []
    rules = kernel_cache(game, players).mechanics.encode(match.rules, {})

    def see(table, _):
        if phase := bridge_of(game).phase_answered(table):
            found.append(position := Position(game, table, rules))
            position.table.phase = phase
            if rng.random() < 0.2:
                barred = set() if bluffing else BLUFFS[game]
                table.move = rng.choice(sorted(set(position.view.legal_moves()) - barred))

    deal = 0
    while len(found) < 1000:
        match.watch(range(deal, deal + 1), see)
        deal += 1
    return found


def all_cards(position):
    return sorted(card for place in position.cards.values() for card in place)


def pack_of(game, players, options):
    return bridge_of(game).pack(match_of(game, "random", options, players=players).rules)


@each_table
def test_cards_are_conserved(game, players, options):
    pack = pack_of(game, players, options)
    for position in positions(game, players, options)[::3]:
        assert all_cards(position) == pack


@each_table
def test_what_the_view_claims_is_true(game, players, options):
    found = positions(game, players, options)
    for position in found:
        assert not position.false_claims(), position.cards
    assert any(position.view.lacks(position.table.seat + 1) for position in found)


@each_table
def test_no_view_changes_with_the_hidden_cards(game, players, options):
    rng, moved = random.Random(1), 0
    sample = positions(game, players, options)[::23]
    for key, position in enumerate(sample):
        shown, reshuffled = position.everything_shown(), position.reshuffled(rng)
        assert reshuffled.everything_shown() == shown
        assert position.redealt(key).everything_shown() == shown
        moved += reshuffled.cards != position.cards
    assert moved > len(sample) / 2


@each_table
def test_a_redeal_is_possible_and_blind_to_where_the_cards_lay(game, players, options):
    rng, pack = random.Random(2), pack_of(game, players, options)
    sample, false_claims = positions(game, players, options)[::11], Counter()
    for key, position in enumerate(sample):
        redealt = position.redealt(key)
        assert all_cards(redealt) == pack
        assert position.reshuffled(rng).redealt(key).cards == redealt.cards
        false_claims.update(redealt.false_claims())
    assert set(false_claims) <= {"lacks"}
    assert false_claims["lacks"] <= GIVES_UP[game] * len(sample)


def test_a_redeal_survives_bluffs():
    table = ("vandatta", 4, "hand_size=10 rounds=1")
    sample = positions(*table, bluffing=True)[::11]
    assert any("lacks" in position.false_claims() for position in sample)
    for key, position in enumerate(sample):
        redealt = position.redealt(key)
        assert all_cards(redealt) == pack_of(*table)
        assert redealt.false_claims() <= {"lacks"}
        assert redealt.everything_shown() == position.everything_shown()


@pytest.mark.parametrize(
    ("game", "place"),
    [
        ("vandtia", ("hand", 1)),
        ("vandtia", ("hidden", 0)),
        ("vandtia", "stock"),
        ("vandatta", ("hand", 1)),
    ],
)
def test_a_redeal_is_fair(game, place):
    dealt = ByHand(game, "decks=2", 2)
    position, landed = Position(game, dealt.table, dealt.rules), Counter()
    for key in range(400):
        landed.update(position.redealt(key).cards[place][:7])
    hidden = ["stock", ("hand", 1), ("hidden", 0), ("hidden", 1)]
    unseen = Counter(card for each in hidden for card in position.cards.get(each, ()))
    assert is_uniform([landed[card] for card in unseen], weights=list(unseen.values()))
