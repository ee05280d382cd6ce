"""Translating between the engine's Vändtia and the plain one."""

from collections import Counter
from itertools import combinations
from typing import ClassVar

from hypothesis import strategies as st

from tests.plain.table import ScriptedChance, without
from tests.plain.vandtia import JOKER, Vandtia
from tests.sim.games.bridge import NONSENSE, Bridge, members
from vandsim.sim.engine.streams import below, stream_for
from vandsim.sim.games.vandtia.set_up import OPENING_TIE
from vandsim.sim.games.vandtia.table import encode
from vandsim.strategies.vandtia import (
    PASS,
    PICK_UP,
    STOP,
    TURN_CARD,
    PublicTable,
    exchange_for,
    lay,
    number_laid,
    rank_laid,
    stack_on,
    take_cards,
)

RANKS = range(2, JOKER + 1)
ONE = {rank: 16 ** (rank - 2) for rank in RANKS}
NAMES = dict(zip(RANKS, [*map(str, range(2, 11)), *"JQKAX"], strict=True))
ALMOST_MOVES = [
    *(lay(rank, number) for rank in range(16) for number in range(12)),
    *(lay(rank) | stray for rank in RANKS for stray in (16, 1 << 20, PICK_UP, STOP)),
    PICK_UP,
    TURN_CARD,
    STOP,
    PASS,
    *NONSENSE,
]
ALMOST_EXCHANGES = [
    *(
        exchange_for(given, taken, n)
        for given in range(16)
        for taken in range(16)
        for n in range(9)
    ),
    *ALMOST_MOVES,
]


def as_set(ranks):
    return sum(map(ONE.__getitem__, ranks))


def as_ranks(cards):
    return [rank for rank in RANKS for _ in range(cards // ONE[rank] % 16)]


def as_stack(ranks):
    """The last is turned first."""
    return sum(rank * 16**place for place, rank in enumerate(reversed(ranks)))


def unstacked(stack):
    return [int(digit, 16) for digit in f"{stack:x}"] if stack else []


def named(ranks):
    return ",".join(NAMES[rank] for rank in ranks) or "none"


@st.composite
def any_options(draw):
    some_ranks = st.sets(st.sampled_from(RANKS), max_size=4).map(sorted).map(named)
    numbers = {"jokers": (0, 4), "hand_size": (2, 6), "table_cards": (0, 6)}
    choices = {
        "decks": ["auto", 2],
        "swap_stacking": ["off", "own", "any"],
        "opening": ["lowest_card", "lowest_holder", "dealer_left", "lowest_all"],
        "opening_order": ["strength", "two_low", "two_high"],
        "opening_tie": ["seat", "next_card", "random"],
        "effects_per": ["play", "card"],
        "refill": ["at_once", "turn_end"],
        "after_pickup": ["next", "same"],
        "pickup_takes_face_up": [False, True, "optional", "rank"],
        "chance_card": ["off", "when_stuck", "any_time"],
        "goal": ["first_out", "last_left"],
        "turn_limit": [250, 150, 200, 40, 1],
    }
    flags = (
        "swap lower_blocks_burn quads_burn burn_plays_again voluntary_pickup swap_again "
        "starter_card face_up_singly hand_with_face_up no_finish_burn refill_follows cut_in "
        "chance_on_empty"
    )
    lists = "skip reverse play_again no_finish cover pair_burns"
    options = {name: draw(st.integers(*limits)) for name, limits in numbers.items()}
    options |= {name: draw(st.sampled_from(values)) for name, values in choices.items()}
    options |= {name: draw(st.booleans()) for name in flags.split()}
    options |= {name: draw(some_ranks) for name in lists.split()}
    options["on_anything"] = draw(st.just("auto") | some_ranks)
    options["lay_singly"] = draw(some_ranks | st.sampled_from(["none", "all"]))
    options["starter_card"] &= options["opening"] in ("lowest_holder", "dealer_left")
    options["refill_follows"] &= options["refill"] == "at_once"
    ranks = iter(draw(st.permutations(RANKS)))
    for power in ("reset", "burn", "transparent", "lower"):
        chosen = [next(ranks) for _ in range(draw(st.integers(0, 3)))]
        options[power] = named(rank for rank in chosen if (power, rank) != ("lower", JOKER))
    return options


class EnginesChance(ScriptedChance):
    def __init__(self, deck, key):
        super().__init__(deck)
        self.key = key

    def break_tie(self, seats):
        return seats[below(stream_for(self.key, OPENING_TIE), len(seats))]


class StacksThenExchanges(Vandtia):
    """The engine asks in two decisions what the oracle asks in one: to stack, else to exchange."""

    has_declined = False

    def legal_moves(self):
        moves = super().legal_moves()
        if self.decision != "stack":
            return moves
        left_out = "stack" if self.is_exchanging() else "exchange"
        return {move for move in moves if move[0] != left_out}

    def is_exchanging(self):
        return self.decision == "stack" and (self.has_declined or not self.legal_stacks(self.seat))

    def apply(self, move):
        is_first_of_two = self.decision == "stack" and self.options["swap_again"]
        if move == ("stop",) and is_first_of_two and not self.is_exchanging():
            self.has_declined = True
        else:
            super().apply(move)
            self.has_declined = False


class VandtiaBridge(Bridge):
    KINDS: ClassVar = {
        *("swap", "swap nothing", "stack on own", "stack on another's", "stop", "take"),
        *("lay one", "lay all", "lay some", "lay face up", "turn hidden"),
        *("chance when stuck", "chance by choice", "pick up when stuck", "pick up by choice"),
        *("exchange", "follow", "cut_in", "cover"),
    }
    EVERY_CHOICE = (
        "swap_stacking=any chance_card=any_time voluntary_pickup=true pickup_takes_face_up=rank "
        "goal=last_left jokers=3 lower=7 skip=8,J reverse=9,J play_again=4 no_finish=2,A "
        "swap_again=true refill_follows=true cut_in=true cover=5 hand_with_face_up=true"
    )
    OPTIONS = any_options()

    def __init__(self, table, options, forgetful_seats, head_starts):
        deck = [table.deck[place] for place in range(len(self.pack(options)))]
        self.rules = encode(options, {})
        code = {name: self.for_oracle(name, each) for name, each in options.functions.items()}
        chance = EnginesChance(deck, table.key)
        self.oracle = StacksThenExchanges(
            options.players, options.values, chance, head_starts=head_starts, **code
        )

    def for_oracle(self, name, function):
        """Rule code that is written for the engine's table, as a function of the oracle's."""

        def adapted(table, rank, usual):
            game = self.oracle
            is_covering = game.covering if name == "fits" else rank in game.options["cover"]
            cards = as_set(table.pile), as_set(game.burnt), table.stock_size
            public = PublicTable(table.top or 0, table.run, *cards, is_covering, self.rules)
            return function(public, rank, usual)

        return adapted

    def is_forced(self, legal):
        return legal in ({("pick_up",)}, {("turn",)}, {("pass",)})

    def encoded(self, move):
        game, (kind, *details) = self.oracle, move
        if kind in ("follow", "cut_in"):
            top = game.pile[-1]
            number = details[0] * (game.cards_in_play().count(top) if kind == "cut_in" else 1)
            return lay(top, number) if number else STOP
        makers = {"swap": as_set, "stack": stack_on, "lay": lay, "take": take_cards}
        makers["exchange"] = exchange_for
        if kind in makers:
            return makers[kind](*details)
        return {"stop": STOP, "pick_up": PICK_UP, "turn": TURN_CARD, "pass": PASS}[kind]

    def taken_as(self, number):
        """Too many cards, if they are held, are trimmed, and too few for the lead are made up."""
        game, rank, named = self.oracle, rank_laid(number), number_laid(number)
        if game.decision != "play":
            return number
        if number == PICK_UP and ("pass",) in game.legal_moves():
            return PASS
        held = (game.hands[game.seat] + game.face_up[game.seat]).count(rank)
        if number != lay(rank, named) or not 0 < named <= held:
            return number
        is_limited = game.goes_singly(rank) or game.options["face_up_singly"]
        most = game.most_to_lay(rank) if is_limited else named
        return lay(rank, max(min(named, most), game.fewest_to_lay(rank)))

    def near_misses(self):
        game = self.oracle
        if game.decision != "swap":
            return ALMOST_EXCHANGES if game.is_exchanging() else ALMOST_MOVES
        number, visible = len(game.face_up[game.seat]), game.hands[game.seat]
        visible = visible + game.face_up[game.seat]
        too_few = {as_set(cards) for cards in combinations(visible, number - 1)}
        too_many = {as_set(cards) for cards in combinations(visible, number + 1)}
        one_more = {cards + card for cards in too_few for card in [*ONE.values(), 16**14]}
        return [*too_few, *too_many, *one_more, 0, *NONSENSE]

    def kinds_of(self, move, legal):
        game, kind = self.oracle, move[0]
        why = "by choice" if any(each[0] == "lay" for each in legal) else "when stuck"
        if kind == "swap":
            return {"swap nothing" if list(move[1]) == sorted(game.face_up[game.seat]) else "swap"}
        if kind == "stack":
            return {"stack on own" if move[1] == game.seat else "stack on another's"}
        if kind == "turn":
            return {"turn hidden" if game.on_hidden_cards() else f"chance {why}"}
        if kind == "lay" and game.covering:
            return {"cover"}
        if kind == "lay":
            amounts = {game.cards_in_play().count(move[1]): "lay all", 1: "lay one"}
            return {"lay face up" if game.on_table_cards() else amounts.get(move[2], "lay some")}
        return {f"pick up {why}" if kind == "pick_up" else kind}

    def lying(self, table):
        game, seats = self.oracle, range(table.seats)
        # The engine counts a pick-up's turn before the face-up card that goes with it is chosen.
        turns = game.turns + (game.decision == "take")
        return (
            [(table.hand[seat], table.face_up[seat], table.hidden[seat]) for seat in seats],
            (table.pile, table.burnt, table.turns, table.pick_ups, table.burns),
        ), (
            [
                (as_set(hand), as_set(face_up), as_stack(hidden))
                for hand, face_up, hidden in zip(game.hands, game.face_up, game.hidden, strict=True)
            ],
            (as_set(game.pile), as_set(game.burnt), turns, game.pick_ups, game.burns),
        )

    def shown(self, view):
        game, seats = self.oracle, range(view.seats)
        top = game.pile[-1] if game.pile else 0
        breaks = (depth for depth, rank in enumerate(reversed(game.pile)) if rank != top)
        in_pack = sorted(set(self.pack(game.options)))
        return {
            "next": view.next_seat,
            "in": members(sum(view.is_in(seat) << seat for seat in seats), view.seats),
            "own": (view.hand, view.face_up),
            "pile": (view.pile, view.top, view.run, view.burnt, view.stock_size),
            "accepts": [rank for rank in in_pack if view.accepts & ONE[rank]],
            "seats": [
                (view.face_up_of(s), view.hand_size(s), view.hidden_size(s), view.cards_left(s))
                for s in seats
            ],
        }, {
            "next": game.next_still_in(game.seat),
            "in": [seat for seat in seats if seat not in game.gone_out],
            "own": (as_set(game.hands[game.seat]), as_set(game.face_up[game.seat])),
            "pile": (
                *(as_set(game.pile), top, next(breaks, len(game.pile))),
                *(as_set(game.burnt), len(game.stock)),
            ),
            "accepts": list(filter(game.fits, in_pack)),
            "seats": [
                (as_set(game.face_up[s]), len(game.hands[s]), len(game.hidden[s]), left)
                for s, left in enumerate(map(game.cards_left, seats))
            ],
        }

    @staticmethod
    def cards(table, rules):
        places = {"pile": as_ranks(table.pile), "burnt": as_ranks(table.burnt)}
        places["stock"] = [table.deck[place] for place in range(table.dealt, rules.pack_size)]
        for seat in range(table.seats):
            places["hand", seat] = as_ranks(table.hand[seat])
            places["face up", seat] = as_ranks(table.face_up[seat])
            places["hidden", seat] = unstacked(table.hidden[seat])
        return places

    @staticmethod
    def pack(options):
        return sorted([*range(2, JOKER)] * 4 * options["decks"] + [JOKER] * options["jokers"])

    @staticmethod
    def reshuffle_unseen(table, rules, rng):
        cards, seats = VandtiaBridge.cards(table, rules), range(table.seats)
        unknown = {
            seat: without(cards["hand", seat], as_ranks(table.known[seat]))
            for seat in seats
            if seat != table.seat
        }
        heaps = [cards["stock"], *unknown.values(), *(cards["hidden", seat] for seat in seats)]
        unseen = [card for heap in heaps for card in heap]
        rng.shuffle(unseen)
        for seat, hand in unknown.items():
            table.hand[seat] = table.known[seat] + as_set(unseen.pop() for _ in hand)
        for seat in seats:
            table.hidden[seat] = as_stack([unseen.pop() for _ in cards["hidden", seat]])
        for place, card in enumerate(unseen, table.dealt):
            table.deck[place] = card

    @staticmethod
    def false_claims(view, cards):
        unseen = Counter(cards["stock"])
        for seat in range(view.seats):
            hand, known = Counter(cards["hand", seat]), Counter(as_ranks(view.known(seat)))
            if known - hand:
                yield "known"
            lacked = [rank for rank in (hand - known).elements() if view.lacks(seat) & ONE[rank]]
            if len(lacked) > view.fresh(seat):
                yield "lacks"
            unseen += Counter(cards["hidden", seat]) + (
                hand - (hand if seat == view.seat else known)
            )
        if as_set(unseen.elements()) != view.unseen:
            yield "unseen"


BRIDGE = VandtiaBridge
