from collections import Counter

import pytest

from vandsim.api.lineup import line_up
from vandsim.sim.engine.match import Match, Start
from vandsim.sim.engine.seating import entry
from vandsim.sim.games.registry import find_game
from vandsim.sim.games.vandtia.cards import count, ranks_of
from vandsim.sim.games.vandtia.known_cards import known_dealer, listed_dealer
from vandsim.sim.games.vandtia.swaps import set_of, strength_order, swaps_of
from vandsim.sim.games.vandtia.table import SWAP

GAME = find_game("vandtia")


def match(players, *rule):
    return Match(
        GAME.rulebook.resolve(None, rule, players=players), line_up(GAME, "lowest", players), 5
    )


def as_dealt(played, start, deals):
    """For each deal: player 0's seat, each player's face-up cards and hand, and the deck."""
    tables = {}

    def look(game, rules):
        if game.phase == SWAP and game.seat == 0:
            seats = sorted(range(game.seats), key=lambda seat: entry(game.players, seat))
            deck = [game.deck[place] for place in range(rules.pack_size)]
            assert set_of(deck) == rules.pack
            cards = [(game.face_up[seat], game.hand[seat]) for seat in seats]
            tables[game.number] = seats, cards, deck

    played.watch(range(deals), look, start)
    assert len(tables) == deals
    return list(tables.values())


@pytest.mark.parametrize(
    ("players", "rule", "own", "last"),
    [
        (3, ["jokers=2"], [3, 5, 9, 13, 14, 15], [14, 14, 14]),
        (4, ["hand_size=5", "table_cards=4"], [2, 2, 2, 2, 3, 4, 5, 6, 7], [3, 3, 3, 4]),
        (2, ["decks=2"], [7] * 6, [7, 7, 8]),
    ],
)
def test_known_cards_lie_where_they_should_and_the_pack_is_whole(players, rule, own, last):
    data = [set_of(own), *[0] * (players - 2), set_of(last)]
    start = Start([set_of(own[: len(last)])], known_dealer, data=data)
    tables = as_dealt(match(players, *rule, "turn_limit=1"), start, 40)
    for seats, cards, _ in tables:
        assert ranks_of(sum(cards[0])) == own
        assert ranks_of(cards[-1][0]) == last
        assert seats == [(seats[0] + step) % players for step in range(players)]
    assert {seats[0] for seats, _, _ in tables} == set(range(players))


def test_the_seat_the_dealt_swap_and_the_other_cards_are_fair():
    own, deals = set_of([3, 5, 9, 13, 14, 14]), 3000
    start = Start([set_of([3, 5, 9])], known_dealer, data=[own, 0])
    tables = as_dealt(match(2, "turn_limit=1"), start, deals)

    def is_near(seen, chance):
        return abs(seen - deals * chance) < 4 * (deals * chance * (1 - chance)) ** 0.5

    assert is_near(sum(seats[0] for seats, _, _ in tables), 1 / 2)
    dealt = Counter(cards[0][0] for _, cards, _ in tables)
    ways = swaps_of(own, 3, strength_order(match(2).rules))
    assert dealt.keys() == ways.keys()
    assert all(is_near(dealt[swap], ways[swap] / 20) for swap in ways)
    for place in (0, 9, 18, 51):  # a hidden card of each seat, and both ends of the stock
        ranks = Counter(deck[place] for _, _, deck in tables)
        assert all(is_near(ranks[rank], (4 - count(own, rank)) / 46) for rank in range(2, 15))


def test_listed_hands_are_played_as_each_would_be_alone():
    played, hands = match(2), [set_of([3, 5, 9, 13, 14, 10]), set_of([2, 2, 4, 7, 11, 12])]
    swaps = [list(swaps_of(hand, 3, strength_order(played.rules)))[::5][:2] for hand in hands]
    rows = [word for n in range(100, 300) for word in (hands[n % 2], *swaps[n % 2])]
    listed = played.play(range(100, 300), start=Start([0, 0], listed_dealer, data=[100, *rows]))
    for n in (0, 1):
        alone = played.play(
            range(100, 300), start=Start(swaps[n], known_dealer, data=[hands[n], 0])
        )
        turns = [each.by_deal(each.column("turns"))[n::2].tolist() for each in (listed, alone)]
        assert turns[0] == turns[1]
