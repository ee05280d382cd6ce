"""Vändåtta, stated plainly and slowly, as the oracle for the engine. It shares no code with it.

A card is (rank, suit): ranks 2 to 14, suits 0 to 3 for clubs, diamonds, hearts and spades. The
game always rests at a decision:

    "play"  ("lay", the sorted cards, the top card), ("draw",) one card, ("pass",)
    "call"  ("call", suit), after laying 8s
"""

from itertools import combinations

from tests.plain.table import places_by, take_from, without

EIGHT, ACE = 8, 14
RANKS, SUITS = range(2, 15), range(4)
ROUND_LIMIT = 1000

STANDARD = {
    "decks": 1,
    "hand_size": 7,
    "max_draws": 3,
    "voluntary_draw": True,
    "after_draw": "drawn_card",
    "stacking": "all",
    "ace_draws": 1,
    "ace_plays_again": True,
    "ace_on_ace": True,
    "eight_on_ace": False,
    "eight_on_eight": False,
    "ace_on_eight": False,
    "last_special": "draw_one",
    "missed_call_penalty": 3,
    "empty_stock": "reshuffle",
    "points": dict.fromkeys(RANKS, 1) | {EIGHT: 10, ACE: 5},
    "rounds": 2,  # one a player, so set it for any other size of table
    "out_at": 0,
    "turn_limit": 1000,
}


def is_special(rank):
    return rank in (EIGHT, ACE)


class Vandatta:
    def __init__(self, players, options, chance):
        self.players = players
        self.options = options
        self.chance = chance

        self.still_in = list(range(players))
        self.totals = [0] * players
        self.round = 0  # counts from 0
        self.lead = self.starter = 0

        self.over = self.finished = False
        self.places = None
        self.turns = self.draws = self.reshuffles = 0

        self.deal()

    @property
    def scores(self):
        return list(self.totals)

    def others(self, seat):
        """The other players still in, clockwise from `seat`."""
        clockwise = [(seat + step) % self.players for step in range(1, self.players)]
        return [other for other in clockwise if other in self.still_in]

    # Rule 1: the deal

    def deal(self):
        self.stock = [(rank, suit) for rank in RANKS for suit in SUITS] * self.options["decks"]
        self.hands = [[] for _ in range(self.players)]
        self.pile = []  # the top card is last
        self.called = None  # the called suit, while an 8 is on top
        self.laid = []  # the cards of the latest play
        self.round_turns = 0
        self.idle_passes = 0  # passes in a row without drawing

        for seat in self.still_in:
            self.give(seat, self.options["hand_size"])
        card = take_from(self.stock, self.chance)
        while card[0] == EIGHT:
            self.stock.append(card)
            card = take_from(self.stock, self.chance)
        self.pile.append(card)

        self.dealer = self.others(self.lead)[-1]
        if card[0] == ACE:
            for seat in self.others(self.dealer):
                self.give(seat, self.options["ace_draws"])
        self.begin_turn(self.lead)

    def begin_turn(self, seat):
        self.seat, self.decision = seat, "play"
        self.drawn = []  # the cards drawn this turn, the latest last

    # Rules 2 to 4: legal moves

    def fits(self, card):
        rank, suit = card
        top_rank, top_suit = self.pile[-1]
        if top_rank == ACE:
            if rank == ACE:
                return self.options["ace_on_ace"]
            if rank == EIGHT:
                return self.options["eight_on_ace"]
            return suit == top_suit
        if top_rank == EIGHT:
            if rank == ACE:
                return self.options["ace_on_eight"] and suit == self.called
            if rank == EIGHT:
                return self.options["eight_on_eight"]
            return suit == self.called
        return suit == top_suit or rank in (top_rank, EIGHT)

    def openers(self):
        """The cards that may come first in a play."""
        only_drawn = self.drawn and self.options["after_draw"] == "drawn_card"
        cards = self.drawn[-1:] if only_drawn else self.hands[self.seat]
        return {card for card in cards if self.fits(card)}

    def may_stack(self, rank):
        return {"all": True, "regular": not is_special(rank), "off": False}[
            self.options["stacking"]
        ]

    def plays_opened_by(self, opener):
        """Every (cards, top card) that begins with `opener`."""
        yield (opener,), opener
        if self.may_stack(opener[0]):
            rest = without(self.hands[self.seat], [opener])
            same_rank = [card for card in rest if card[0] == opener[0]]
            for count in range(1, len(same_rank) + 1):
                for behind in combinations(same_rank, count):
                    for top in behind:
                        yield tuple(sorted([opener, *behind])), top

    def is_forbidden(self, cards):
        empties_hand = len(cards) == len(self.hands[self.seat])
        forbidden = self.options["last_special"] == "forbidden"
        return forbidden and empties_hand and is_special(cards[0][0])

    def legal_moves(self):
        if self.over:
            return set()
        if self.decision == "call":
            return {("call", suit) for suit in SUITS}

        lays = {
            ("lay", cards, top)
            for opener in self.openers()
            for cards, top in self.plays_opened_by(opener)
            if not self.is_forbidden(cards)
        }
        if lays and not self.options["voluntary_draw"]:
            return lays
        limit = self.options["max_draws"]
        if (limit == "unlimited" or len(self.drawn) < limit) and self.anything_to_draw():
            return lays | {("draw",)}
        if lays and not self.drawn:
            return lays
        return lays | {("pass",)}

    def apply(self, move):
        if move not in self.legal_moves():
            raise ValueError(f"{move} is not legal for seat {self.seat}")
        actions = {"lay": self.lay, "call": self.call, "draw": self.draw, "pass": self.pass_turn}
        actions[move[0]](*move[1:])

    # Rules 4 and 9: drawing and passing

    def anything_to_draw(self):
        can_reshuffle = self.options["empty_stock"] == "reshuffle" and len(self.pile) > 1
        return bool(self.stock) or can_reshuffle

    def give(self, seat, count):
        """The player draws `count` cards. Those that are not to be had lapse."""
        for _ in range(count):
            if not self.anything_to_draw():
                return
            if not self.stock:
                self.stock, self.pile = self.pile[:-1], self.pile[-1:]
                self.reshuffles += 1
            self.hands[seat].append(take_from(self.stock, self.chance))

    def draw(self):
        self.give(self.seat, 1)
        self.drawn.append(self.hands[self.seat][-1])
        self.draws += 1

    def pass_turn(self):
        self.idle_passes = 0 if self.drawn else self.idle_passes + 1
        self.end_turn(ends_round=self.idle_passes == len(self.still_in))

    # Rules 5 to 8: a play and what follows from it

    def lay(self, cards, top):
        self.hands[self.seat] = without(self.hands[self.seat], cards)
        self.laid = [*without(cards, [top]), top]
        self.pile += self.laid
        self.called = None
        self.idle_passes = 0
        if top[0] == EIGHT:
            self.decision = "call"
        else:
            self.settle_play()

    def call(self, suit):
        self.called = suit
        self.settle_play()

    def settle_play(self):
        hand = self.hands[self.seat]
        rank = self.laid[-1][0]

        held_before = len(hand) + len(self.laid)
        if held_before >= 2 and len(hand) <= 1 and self.chance.forgets(self.seat):
            self.give(self.seat, self.options["missed_call_penalty"])
        if not hand and is_special(rank) and self.options["last_special"] == "draw_one":
            self.give(self.seat, 1)

        if not hand:
            self.end_turn(ends_round=True)
        elif rank == ACE:
            for other in self.others(self.seat):
                self.give(other, len(self.laid) * self.options["ace_draws"])
            self.end_turn(again=self.options["ace_plays_again"])
        else:
            self.end_turn()

    def end_turn(self, again=False, ends_round=False):
        self.turns += 1
        self.round_turns += 1
        if ends_round:
            self.end_round()
        elif self.round_turns >= self.options["turn_limit"]:
            self.end_game(finished=False)
        else:
            self.begin_turn(self.seat if again else self.others(self.seat)[0])

    # Rules 10 and 11: scoring, and the end of the game

    def end_round(self):
        for seat in self.still_in:
            self.totals[seat] += sum(self.options["points"][rank] for rank, _ in self.hands[seat])

        rounds_played = self.round + 1
        if out_at := self.options["out_at"]:
            self.still_in = [seat for seat in self.still_in if self.totals[seat] < out_at]
            was_last = len(self.still_in) <= 1
        else:
            was_last = rounds_played == self.options["rounds"]

        if was_last or rounds_played == ROUND_LIMIT:
            self.end_game(finished=was_last)
        else:
            self.round += 1
            self.lead = self.others(self.lead)[0]
            self.deal()

    def end_game(self, finished):
        self.over, self.finished, self.decision = True, finished, None
        if finished:
            self.places = places_by(self.totals)
