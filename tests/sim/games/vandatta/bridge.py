"""Translating between the engine's Vändåtta and the plain one."""

from collections import Counter
from itertools import product
from typing import ClassVar

from hypothesis import strategies as st

from tests.plain.table import without
from tests.plain.vandatta import ACE, RANKS, SUITS, Vandatta
from tests.sim.games.bridge import NONSENSE, Bridge
from vandsim.sim.engine.streams import FIRST_ROUND, advanced, below, stream_for
from vandsim.sim.text.cards import RANK_NAMES
from vandsim.strategies.vandatta import DRAW, Cards, PublicTable, lay, lay_stack

CALLS = ("call", "call_rank")
DECK = list(product(RANKS, SUITS))
BIT = {(rank, suit): 1 << 4 * rank + suit for rank, suit in DECK}


def pack_of(options):
    return [card for card in DECK if card[0] >= options["lowest_rank"]] * options["decks"]


def number(card):
    return 4 * card[0] + card[1]


def masks(cards):
    once = twice = 0
    for card in cards:
        twice |= once & BIT[card]
        once |= BIT[card]
    return once, twice


def as_set(cards):
    return Cards(*masks(cards))


def as_list(cards):
    return sorted(card for mask in (cards.once, cards.twice) for card in DECK if mask & BIT[card])


def every_stack(rank):
    for held in product(range(3), repeat=4):
        yield as_set([(rank, suit) for suit in SUITS for _ in range(held[suit])])


ALMOST_MOVES = [
    *(lay_stack(cards, number(top)) for top in DECK for cards in every_stack(top[0])),
    *(lay(number(card)) | stray for card in DECK for stray in (64, 1 << 16, DRAW)),
    *(lay(no_card) for no_card in (0, 7, 60, 63)),
    lay_stack(as_set([(5, 0), (6, 0)]), number((5, 0))),
    DRAW,
    *range(16),
    *NONSENSE,
]


class EngineLuck:
    """Keeps the stock in the engine's order, and picks from it with the round's stream."""

    def __init__(self, key, forgetful_seats):
        self.key, self.forgetful_seats = key, forgetful_seats
        self.rounds = 0

    def shuffle_for_round(self, pack):
        self.order, self.stream = pack, stream_for(self.key, FIRST_ROUND + self.rounds)
        self.rounds += 1

    def draw(self, stock):
        if len(stock) > len(self.order):  # an 8 has gone back, or the pile has been reshuffled
            added = sorted(without(stock, self.order))
            self.order += [*sorted(set(added)), *without(added, set(added))]
        self.stream = advanced(self.stream)
        place = below(self.stream, len(self.order))
        self.order[place], self.order[-1] = self.order[-1], self.order[place]
        return self.order.pop()

    def forgets(self, seat):
        return seat in self.forgetful_seats


class LuckyVandatta(Vandatta):
    def deal(self):
        self.chance.shuffle_for_round(pack_of(self.options))
        super().deal()


def any_options():
    flags = "voluntary_draw ace_plays_again ace_on_ace eight_on_ace eight_on_eight ace_on_eight"
    flags += " ace_then_out"
    ranks = st.sampled_from([*map(str, range(2, 11)), *"JQKA", "other"])
    points = st.dictionaries(ranks, st.integers(0, 30) | st.just(1000), min_size=1)
    choices = {
        "decks": ["auto", 2],
        "max_draws": [1, 2, 3, 7, "unlimited"],
        "lowest_rank": [2, 2, 4, 7],
        "starter": ["redraw_eight", "redraw_special", "stands"],
        "eight_calls": ["suit", "card"],
        "ace_follow": ["free", "required", "draw_one"],
        "after_debt": ["pass", "play"],
        "after_draw": ["drawn_card", "any_card", "pass"],
        "stacking": ["all", "regular", "off"],
        "last_special": ["draw_one", "forbidden", "allowed"],
        "empty_stock": ["reshuffle", "pass"],
        "turn_limit": [150, 100, 120, 30, 1],
    }
    numbers = {
        "hand_size": (2, 10),
        "ace_draws": (0, 4),
        "missed_call_penalty": (0, 10),
        "rounds": (1, 3),
    }
    independent = st.fixed_dictionaries(
        {name: st.booleans() for name in flags.split()}
        | {name: st.sampled_from(values) for name, values in choices.items()}
        | {name: st.integers(*limits) for name, limits in numbers.items()}
        | {"points": points.map(lambda given: ",".join(f"{k}:{v}" for k, v in given.items()))}
    )
    return st.builds(with_powers_and_ending, independent, st.randoms(use_true_random=True))


def with_powers_and_ending(options, rng):
    """The options that could contradict others are chosen so that they do not."""
    wild = rng.choice([8, *range(options["lowest_rank"], ACE)])
    regular = [rank for rank in range(options["lowest_rank"], ACE) if rank != wild]
    skip, reverse, draw_two = (set(rng.sample(regular, rng.randrange(3))) for _ in range(3))
    powers = {"skip": skip - draw_two, "reverse": reverse, "draw_two": draw_two}
    goal, scoring = rng.choice(
        [("first_out", "penalty"), ("first_out", "collect"), ("last_left", "penalty")]
    )
    total = rng.choice([0, 2, 3] if goal == "last_left" else [0, 5, 25])
    is_target = scoring == "collect" or rng.random() < 0.5
    return options | {
        **{name: [RANK_NAMES[rank] for rank in ranks] or "none" for name, ranks in powers.items()},
        **{"wild": RANK_NAMES[wild], "goal": goal, "scoring": scoring},
        **{"target": total * is_target, "out_at": total * (not is_target)},
    }


def plain_fits(fits):
    """Rule code for the engine, as the oracle calls it."""

    def translated(table, card, usual):
        rank = table.called_rank or 0
        seen = PublicTable(
            number(table.top), table.suit, rank, as_set(table.pile), None, None, None
        )
        return fits(seen, number(card), usual)

    return translated


class VandattaBridge(Bridge):
    KINDS: ClassVar = {
        *("lay one", "stack all", "stack some", "stack twins", "stack aces", "stack 8s"),
        *("lay the drawn card", "lay another after a draw", "call"),
        *("draw", "draw by choice", "pass", "pass by choice"),
    }
    EVERY_CHOICE = "decks=2 after_draw=any_card ace_on_eight=true max_draws=2 rounds=1"
    OPTIONS = any_options()

    def __init__(self, table, options, forgetful_seats, head_starts):
        luck = EngineLuck(table.key, forgetful_seats)
        fits = options.functions.get("fits")
        self.oracle = LuckyVandatta(
            options.players, options.values, luck, fits and plain_fits(fits), head_starts
        )

    def is_forced(self, legal):
        return legal in ({("draw",)}, {("pass",)})

    def encoded(self, move):
        if move[0] == "lay":
            return lay_stack(as_set(move[1]), number(move[2]))
        return move[1] if move[0] in CALLS else DRAW

    def near_misses(self):
        return ALMOST_MOVES

    def kinds_of(self, move, legal):
        game = self.oracle
        if move[0] != "lay":
            return {move[0] if move[0] in CALLS or len(legal) == 1 else f"{move[0]} by choice"}
        _, cards, (rank, _) = move
        is_stack, held = len(cards) > 1, sum(card[0] == rank for card in game.hands[game.seat])
        kinds = {
            "lay one": not is_stack,
            "stack all": is_stack and len(cards) == held,
            "stack some": is_stack and len(cards) < held,
            "stack twins": len(set(cards)) < len(cards),
            "stack aces": is_stack and rank == ACE,
            "stack 8s": is_stack and rank == game.wild,
            "lay the drawn card": game.drawn and game.drawn[-1] in cards,
            "lay another after a draw": game.drawn and game.drawn[-1] not in cards,
        }
        return set(filter(kinds.get, kinds))

    def lying(self, table):
        game, seats = self.oracle, range(table.seats)
        return (
            [(table.hand[seat], table.hand_twice[seat]) for seat in seats],
            ((table.pile, table.pile_twice), table.top, table.stock_size),
            (table.turns, table.cards_drawn, table.reshuffles),
            [table.score[seat] for seat in seats],
        ), (
            list(map(masks, game.hands)),
            (masks(game.pile), number(game.pile[-1]), len(game.stock)),
            (game.turns, game.draws, game.reshuffles),
            game.totals,
        )

    def shown(self, view):
        game, seats = self.oracle, range(view.seats)
        draws = [] if game.drew_debt else game.drawn
        drawn = number(draws[-1]) if draws else 0
        suit = game.pile[-1][1] if game.called is None else game.called
        return {
            "next": view.next_seat,
            "powers": (view.wild, view.called_rank, view.debt, view.is_clockwise),
            "own": (view.hand, view.draws, view.drawn),
            "table": (view.pile, view.top, view.suit, view.stock_size, view.round),
            "seats": [(view.is_in(s), view.hand_size(s), view.total(s)) for s in seats],
            "points": {rank: view.points(rank) for rank in RANKS},
        }, {
            "next": game.next_in_round(game.seat),
            "powers": (game.wild, game.called_rank or 0, game.debt, game.direction == 1),
            "own": (as_set(game.hands[game.seat]), len(draws), drawn),
            "table": (as_set(game.pile), number(game.pile[-1]), suit, len(game.stock), game.round),
            "seats": [(s in game.in_round(), len(game.hands[s]), game.totals[s]) for s in seats],
            "points": game.options["points"],
        }

    @staticmethod
    def cards(table, rules):
        places = {"pile": as_list(Cards(table.pile, table.pile_twice))}
        places["stock"] = [divmod(table.stock[place], 4) for place in range(table.stock_size)]
        for seat in range(table.seats):
            places["hand", seat] = as_list(Cards(table.hand[seat], table.hand_twice[seat]))
        return places

    @staticmethod
    def pack(options):
        return sorted(pack_of(options))

    @staticmethod
    def reshuffle_unseen(table, rules, rng):
        cards = VandattaBridge.cards(table, rules)
        others = [seat for seat in range(table.seats) if seat != table.seat]
        unseen = cards["stock"] + [card for seat in others for card in cards["hand", seat]]
        rng.shuffle(unseen)
        for seat in others:
            hand = [unseen.pop() for _ in cards["hand", seat]]
            table.hand[seat], table.hand_twice[seat] = masks(hand)
        for place, card in enumerate(unseen):
            table.stock[place] = number(card)
        table.rng_state = rng.getrandbits(63)

    @staticmethod
    def false_claims(view, cards):
        unseen = list(cards["stock"])
        if Counter(unseen) - Counter(as_list(view.recycled)):
            yield "recycled"
        for seat in range(view.seats):
            hand = cards["hand", seat]
            if sum(view.lacks(seat) & BIT[card] != 0 for card in hand) > view.fresh(seat):
                yield "lacks"
            unseen += hand if seat != view.seat else []
        if as_set(unseen) != view.unseen:
            yield "unseen"


BRIDGE = VandattaBridge
