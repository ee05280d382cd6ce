"""What the games that start from a position look like."""

from collections import Counter

from tests.sim.positions.plain_positions import settled
from vandsim.api.lineup import line_up
from vandsim.sim.compiler.structs import snapshot
from vandsim.sim.engine.match import Match, Start
from vandsim.sim.games.registry import find_game
from vandsim.sim.games.vandtia.cards import count, ranks_of, size, stack_size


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
