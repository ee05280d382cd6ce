"""Observations show the view and nothing more, and actions are exactly the legal moves."""

import random
import re

import numpy as np
import pytest
from hypothesis import given, reject, settings
from hypothesis import strategies as st

from tests.docs.manual import ROOT
from tests.sim.engine.matches import match_of, plain_python
from tests.sim.games.bridge import bridge_of
from tests.sim.games.test_conformance import SEEDED
from vandsim.sim.compiler.primitives import address_of_array
from vandsim.sim.compiler.structs import struct_at
from vandsim.sim.engine.encoding import Encoder, encoding_of
from vandsim.sim.engine.lane import NO_MOVE, OVER
from vandsim.sim.engine.step_kernels import row_layout
from vandsim.sim.engine.stepping import Tables
from vandsim.sim.games.vandatta import cards as suited
from vandsim.sim.games.vandtia import cards as ranked
from vandsim.sim.text.errors import InputError

each_game = pytest.mark.parametrize("game", ["vandtia", "vandatta"])
EVERY_DECISION = {
    "vandtia": "decks=2 jokers=4 hand_size=6 table_cards=6 swap_stacking=any swap_again=true "
    "pickup_takes_face_up=rank refill_follows=true cut_in=true chance_card=any_time",
    "vandatta": "decks=2 hand_size=10 stacking=all eight_calls=card ace_follow=required "
    "draw_two=7 rounds=3",
}


def as_counts(game, cards):
    if game == "vandtia":
        return [ranked.count(cards, rank) for rank in ranked.RANKS]
    cards = cards if isinstance(cards, suited.Cards) else suited.Cards(cards, 0)
    return np.bincount(suited.cards_in(cards), minlength=64)[8:60].tolist()


def expected_fields(game, view, decision):
    """Each field, read from the view by its name unless it is listed here."""

    def one_hot(value, first, size):
        return [int(value == first + index) for index in range(size)]

    encoding, found = encoding_of(game), {}
    special = {
        "decision": lambda size: one_hot(decision, 0, size),
        "top": lambda size: one_hot(view.top if view.pile else 0, 2, size),
        "swap_cards": lambda size: [
            *ranked.ranks_of((view.hand + view.face_up) * (decision == 1)),
            *[0] * size,
        ][:size],
        "drawn": lambda size: one_hot(view.drawn, 8, size),
        "top_rank": lambda size: one_hot(suited.rank_of(view.top), 2, size),
        "top_suit": lambda size: one_hot(suited.suit_of(view.top), 0, size),
        "suit": lambda size: one_hot(view.suit, 0, size),
        "called_rank": lambda size: one_hot(view.called_rank, 2, size),
        "may_draw": lambda size: [view.may_decline and view.may_draw],
    }

    def columns(field, value):
        counts = as_counts(game, value) if field.size > 1 else [value]
        return [min(each, 1) for each in counts] if field.high == 1 else counts

    for field in encoding.fields:
        read = special.get(field.name)
        found[field.name] = read(field.size) if read else columns(field, getattr(view, field.name))
    for distance, field in ((d, f) for d in range(view.seats) for f in encoding.seat_fields):
        seat = (view.seat + distance) % view.seats
        method = {"face_up": "face_up_of"}.get(field.name, field.name)
        value = seat == view.next_seat if method == "is_next" else getattr(view, method)(seat)
        found[f"{field.name}_{distance}"] = columns(field, value)
    return found


def check_table(game, tables, encoder, chance, *, every_action):
    """Checks table 0, and returns its legal moves."""
    mechanics, seats, first = tables.cache.mechanics, tables.cache.seats, np.array([0])
    view, encoding = tables.view(0), encoder.encoding
    [observation], [mask] = encoder.observe(tables.rows, first)
    legal, allowed = view.legal_moves(), np.flatnonzero(mask)
    moves = encoder.moves(tables.rows, allowed * 0, allowed)
    assert sorted(moves) == sorted(legal)
    assert np.array_equal(encoder.actions(tables.rows, allowed * 0, moves), allowed)
    others = np.append(np.flatnonzero(~mask), [-1, encoding.actions, 2**40])
    others = others if every_action else others[chance.randrange(97) :: 97]
    assert set(encoder.moves(tables.rows, others * 0, others)) == {NO_MOVE}

    assert np.all((observation >= 0) & (observation <= encoding.highs(seats)))
    decision = [each.phase for each in mechanics.decisions].index(tables.table(0).phase)
    shown = {name: observation[place].tolist() for name, place in encoding.columns(seats).items()}
    assert shown == expected_fields(game, view, decision)
    return legal


def check_secrecy(tables, encoder, chance):
    """Returns whether the cards really changed places."""
    layout, has_changed = row_layout(tables.cache.layouts), False
    for seat in (None, chance.randrange(tables.cache.seats)):
        rows = tables.rows[[0, 0]]
        other, same = (struct_at(layout, address_of_array(row), 0) for row in rows)
        if seat is not None:  # one who is not being asked, and has not seen what was drawn
            other.seat, other.phase = same.seat, same.phase = seat, OVER
            if "drawn" in layout.fields:
                other.drawn = chance.randrange(8, 60)
        other.key = chance.getrandbits(60)
        tables.cache.mechanics.redeal_unseen(other, tables.rules)
        has_changed |= any(other.hand[each] != same.hand[each] for each in range(same.seats))
        for pair in encoder.observe(rows, np.arange(2)):
            assert np.array_equal(*pair)
    return has_changed


def walk(game, match, steps, *, every_action=True):
    """Plays at random, checking every decision. Returns their names, and how many hid something."""
    tables, chance = Tables(match, 1, range(len(match.players))), random.Random(match.seed)
    encoder, decisions, secrets = Encoder(match.lineup()), set(), 0
    tables.deal([0])
    for step in range(steps):
        if tables.over[0]:
            tables.deal([step + 1])
            continue
        legal = check_table(game, tables, encoder, chance, every_action=every_action)
        secrets += step % 4 == 0 and check_secrecy(tables, encoder, chance)
        decisions.add(tables.cache.mechanics.decision(tables.table(0).phase).name)
        tables.apply([chance.choice(legal)])
    return decisions, secrets


@each_game
@settings(max_examples=25, **SEEDED)
@given(data=st.data())
def test_any_options(game, data):
    options, seed = data.draw(bridge_of(game).OPTIONS), data.draw(st.integers(0, 2**63 - 1))
    try:
        match = match_of(game, "random", options, players=3, seed=seed)
    except InputError:
        reject()
    walk(game, match, 40)


@each_game
def test_every_kind_of_decision(game):
    """A rare kind is searched for among many games, so that only its own tables are checked."""
    match, chance = match_of(game, "random", EVERY_DECISION[game], players=3), random.Random(1)
    tables, encoder = Tables(match, 300, range(3)), Encoder(match.lineup())
    tables.deal(np.arange(300))
    left = {decision.phase: 6 for decision in tables.cache.mechanics.decisions}
    secrets, numbers = 0, np.random.default_rng(1)
    while any(left.values()):
        playing = np.flatnonzero(~tables.over)
        assert playing.size, f"Too few decisions arose in some phases: {left}"
        for phase in filter(left.get, left):
            for index in np.flatnonzero(tables.column("phase") == phase)[: min(left[phase], 2)]:
                alone, left[phase] = tables.copy(), left[phase] - 1
                alone.rows[0] = tables.rows[index]
                check_table(game, alone, encoder, chance, every_action=True)
                secrets += check_secrecy(alone, encoder, chance)
        places, actions = np.nonzero(encoder.observe(tables.rows, playing)[1])
        counts = np.bincount(places)
        chosen = actions[counts.cumsum() - 1 - numbers.integers(counts)]
        tables.apply(encoder.moves(tables.rows, playing, chosen), playing)
    assert secrets > 10


@each_game
def test_a_table_of_ten(game):
    rules = {"vandtia": "swap_stacking=any", "vandatta": "reverse=Q"}[game]
    with plain_python():
        decisions, secrets = walk(
            game, match_of(game, "random", rules, players=10), 30, every_action=False
        )
    assert len(decisions) > 1
    assert secrets


@pytest.mark.parametrize(("game", "title"), [("vandtia", "Vändtia"), ("vandatta", "Vändåtta")])
def test_the_manual_has_every_column_and_action(game, title):
    """Trained models depend on these numbers, so this also keeps them from changing."""
    page = (ROOT / "docs" / "reference" / "observations.md").read_text("utf-8")
    section = page.split(f"\n## {title}\n")[1].split("\n## ")[0]
    encoding, span = encoding_of(game), r"(\d+)(?:–(\d+))?"
    fields = re.findall(rf"`(\w+)` \({span}\)", section)
    spans = [(name, int(first), int(last or first) + 1) for name, first, last in fields]
    assert spans == [(name, place.start, place.stop) for name, place in encoding.columns(1).items()]
    actions = re.findall(rf"^\| {span} \|", section, re.M)
    starts, ends = zip(*[(int(a), int(b or a) + 1) for a, b in actions], strict=True)
    assert (*starts, encoding.actions) == (0, *ends)
