"""What the games that start from a position look like."""

from collections import Counter

import pytest

from tests.sim.positions.plain_positions import settled
from vandsim.api.lineup import line_up
from vandsim.sim.compiler.structs import snapshot
from vandsim.sim.engine.match import Match, Start
from vandsim.sim.games.registry import find_game
from vandsim.sim.games.vandatta.cards import suit_mask
from vandsim.sim.games.vandtia.cards import count, ranks_of, size, stack_size
from vandsim.sim.text.cards import DIAMONDS, HEARTS, SPADES
from vandsim.sim.text.errors import InputError


def tables(name, deals, keep, **details):
    """The table before every step of these deals at which `keep` holds."""
    position, rules = settled(name, **details)
    game, facts, seen = find_game(name), position.facts, []
    start = Start([position.moves[0].play], position.dealer, facts.table(), facts.unknown())
    match = Match(rules, line_up(game, game.reference, rules.players), seed=1)
    match.watch(range(deals), lambda table, _: keep(table) and seen.append(snapshot(table)), start)
    return seen


def hidden_ranks(stack):
    return [stack >> 4 * place & 15 for place in range(stack_size(stack))]


def test_vandtia_deals_the_whole_pack_afresh_around_what_is_known():
    details = {"hand": "4 9 10", "top": "8", "pile_size": 6, "gone": "10", "stock": 7}
    details |= {"opponent_hand_size": 5, "opponent_known": "3 3", "rule": "turn_limit=2"}
    dealt = tables("vandtia", 80, lambda table: table.turns == 1, **details)
    assert len({(table.pile, table.burnt, table.hand[1]) for table in dealt}) == 80
    for table in dealt:
        sets = [
            table.pile,
            table.burnt,
            *(p[s] for p in (table.hand, table.face_up) for s in (0, 1)),
        ]
        assert [size(cards) for cards in sets] == [6, 19, 3, 5, 3, 3]
        pack = Counter(rank for cards in sets for rank in ranks_of(cards))
        pack.update(hidden_ranks(table.hidden[0]) + hidden_ranks(table.hidden[1]))
        pack.update(table.deck[place] for place in range(table.dealt, 52))
        assert pack == dict.fromkeys(range(2, 15), 4)
        assert count(table.pile, 10) == 0 < count(table.burnt, 10)
        assert count(table.hand[1], 3) >= 2
    face_up = Counter(rank for table in dealt for rank in ranks_of(table.face_up[1]))
    assert face_up[14] > 3 * face_up[5]


def test_nobody_holds_a_weaker_card_than_the_opening_lead():
    details = {"hand": "6 9 10", "first_turn": True, "rule": "turn_limit=1"}
    dealt = tables("vandtia", 50, lambda table: table.turns == 0, **details)
    held = {rank for table in dealt for rank in ranks_of(table.hand[1])}
    assert 6 in held
    assert not held & {3, 4, 5}


def test_vandatta_plays_the_later_rounds_with_the_scores_and_the_lead():
    details = {"hand": "4s", "top": "4h", "scores": "7 20 30", "round": 2, "led_by": 1}
    details |= {"opponent_known": ["8d", "As Ks"]}
    first, *_, last = tables("vandatta", 1, lambda table: table.round >= 2, **details)
    assert (first.round, first.seat, last.round, last.finished) == (2, 2, 3, 1)
    assert [first.score[seat] for seat in range(3)] == [7, 30, 36]


def test_a_vandtia_hand_gets_what_it_may_hold_before_the_burnt_cards_can():
    details = {"you": "4 9 / - / 1", "opponent": "5 +3 / - / 1", "opponent_lacks": "2..J"}
    dealt = tables("vandtia", 30, lambda table: table.turns == 1, **details)
    assert {rank for table in dealt for rank in ranks_of(table.hand[1])} == {5, 12, 13, 14}
    assert {(size(table.hand[1]), size(table.known[1])) for table in dealt} == {(4, 1)}


def test_vandatta_hands_that_vie_for_cards_both_lack_what_they_are_said_to():
    lacks = ["clubs diamonds hearts", "clubs diamonds hearts 2..10"]
    details = {"you": "4h", "top": "5h", "opponent": [3, 4], "opponent_lacks": lacks}
    dealt = tables("vandatta", 20, lambda table: table.turns == 0, **details)
    honours = sum(1 << 4 * rank + 3 for rank in range(11, 15))
    assert {table.hand[2] for table in dealt} == {honours}
    assert all(table.hand[1] & 0x8888888888888888 == table.hand[1] for table in dealt)


def test_vandtia_hands_that_can_be_filled_in_only_one_way_always_are():
    """The last can hold only the queens, and so the second the kings, and the first the aces."""
    details = {"you": "4 / - / 0", "opponent": ["+4 / - / 0"] * 3}
    details["opponent_lacks"] = ["2..J", "2..J A", "2..J K A"]
    dealt = tables("vandtia", 30, lambda table: table.turns == 1, **details)
    hands = {tuple(tuple(ranks_of(table.hand[seat])) for seat in (1, 2, 3)) for table in dealt}
    assert hands == {((14,) * 4, (13,) * 4, (12,) * 4)}


def test_vandatta_hands_that_can_be_filled_in_only_one_way_always_are():
    lacks = ["clubs", "clubs diamonds", "clubs diamonds hearts"]
    details = {"you": "4c", "top": "5c", "opponent": ["+13"] * 3, "opponent_lacks": lacks}
    dealt = tables("vandatta", 30, lambda table: table.turns == 0, **details)
    hands = {tuple(table.hand[seat] for seat in (1, 2, 3)) for table in dealt}
    assert hands == {tuple(map(suit_mask, (DIAMONDS, HEARTS, SPADES)))}


@pytest.mark.parametrize(
    ("game", "details", "words"),
    [
        ("vandtia", {"opponent": "+5", "opponent_lacks": "2..K"}, "leaves 4 cards for your opp"),
        ("vandtia", {"opponent": ["+3", "+3"], "opponent_lacks": ["2..K"] * 2}, "1 and opponent 2"),
        ("vandtia", {"opponent_lacks": "9-A"}, r"or 9\.\.A for the range"),
        ("vandatta", {"opponent_lacks": "d"}, "Write diamonds or queen"),
        ("vandatta", {"opponent_lacks": "c h s ruter"}, "leaves 0 cards"),
    ],
)
def test_what_cannot_be_lacking_is_refused(game, details, words):
    with pytest.raises(InputError, match=words):
        settled(game, hand="4h 5h 6h", top="3h", **details)
