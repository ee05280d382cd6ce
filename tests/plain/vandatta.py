"""Vändåtta, stated plainly and slowly, as the oracle for the engine. It shares no code with it.

A card is (rank, suit): ranks 2 to 14, suits 0 to 3 for clubs, diamonds, hearts and spades.
`options` holds every key of STANDARD and any of HOUSE_DEFAULTS. They are taken on trust: nothing is
refused here. `points` maps ranks to points as given, whatever `wild` is; None means the default for
the wild rank.

The game always rests at a `decision` of the player at `seat`, who answers with one of
`legal_moves()`, even if there is only one:

    "play"       ("lay", the sorted cards, the top card), ("pass",),
                 ("draw",) one card, or all of `debt` if there is one
    "call"       ("call", suit), after laying wild cards
    "call_rank"  ("call_rank", rank), straight after the suit under `eight_calls=card`

A draw that ends the turn does so at once, with no ("pass",) after it. Those are the draws under
`after_draw=pass`, in a fresh turn under `ace_follow=draw_one`, and of a debt under
`after_debt=pass`. The count `draws` leaves out cards that were owed, a debt among them.

Luck comes from `chance`: `chance.draw(stock)` names each card that leaves the stock, and
`chance.forgets(seat)` is asked for each play that must be declared.

Rule code is given as `fits=`, a function of (Table, card, usual).

Where the specification is silent:

- `voluntary_draw=false` makes a player pass a debt on if they can, and lay after it if they can
  under `after_debt=play`. Under `after_draw=pass` and `ace_follow=draw_one` it still forbids a draw
  to a player who can lay.
- With nothing to draw, a debt lapses before the player chooses, so it cannot be passed on.
- `ace_follow` and `ace_then_out` judge the whole play. A stack of aces may be legal where one ace
  is not, and its holder then counts as able to lay.
- Under `last_left`, the play that leaves one player with cards ends the round before its effect.
- `fits` is asked about a turn's first card only. It can refuse a card that would pass a debt on,
  but cannot admit another rank. If it leaves nothing for a `required` lay, the turn is ordinary.
"""

from itertools import combinations
from typing import NamedTuple

from tests.plain.table import places_by, take_from, without

EIGHT, ACE = 8, 14
RANKS, SUITS = range(2, 15), range(4)
ROUND_LIMIT = 1000


def default_points(wild):
    return dict.fromkeys(RANKS, 1) | {wild: 10, ACE: 5}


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
    "points": default_points(EIGHT),
    "rounds": 2,  # one a player, so set it for any other size of table
    "out_at": 0,
    "turn_limit": 1000,
}

HOUSE_DEFAULTS = {
    "wild": EIGHT,
    "lowest_rank": 2,
    "starter": "redraw_eight",
    "eight_calls": "suit",
    "ace_follow": "free",
    "ace_then_out": True,
    "skip": (),
    "reverse": (),
    "draw_two": (),
    "after_debt": "pass",
    "goal": "first_out",
    "scoring": "penalty",
    "target": 0,
}


def is_special(rank, wild=EIGHT):
    return rank in (wild, ACE)


class Table(NamedTuple):
    """What rule code sees."""

    pile: list  # the top card is last
    top: tuple
    suit: int  # the called suit on a wild card, else the top card's
    called_rank: int | None
    rules: dict


class Vandatta:
    def __init__(self, players, options, chance, fits=None, head_starts=None):
        self.players = players
        self.head_starts = head_starts or [0] * players  # by seat
        self.options = HOUSE_DEFAULTS | options
        self.chance = chance
        self.own_fits = fits

        self.wild = self.options["wild"]
        self.ranks = range(self.options["lowest_rank"], ACE + 1)

        self.still_in = list(range(players))  # in the game, that is: see `gone_out` for the round
        self.totals = [0] * players
        self.rounds_lasted = [0] * players  # those after which the player was still in
        self.round = 0  # counts from 0
        self.lead = self.starter = 0

        self.over = self.finished = False
        self.places = None
        self.turns = self.draws = self.reshuffles = 0

        self.deal()

    @property
    def scores(self):
        return list(self.totals)

    def is_regular(self, rank):
        return not is_special(rank, self.wild)

    def others(self, seat):
        """The other players still in, clockwise from `seat`."""
        clockwise = [(seat + step) % self.players for step in range(1, self.players)]
        return [other for other in clockwise if other in self.still_in]

    def in_round(self):
        return [seat for seat in self.still_in if seat not in self.gone_out]

    def next_in_round(self, seat):
        seat = (seat + self.direction) % self.players
        return seat if seat in self.in_round() else self.next_in_round(seat)

    # Rule 1: the deal

    def deal(self):
        self.stock = [(rank, suit) for rank in self.ranks for suit in SUITS] * self.options["decks"]
        self.hands = [[] for _ in range(self.players)]
        self.pile = []  # the top card is last
        self.called = self.called_rank = None  # the suit and rank, while a wild card is on top
        self.laid = []  # the cards of the latest play
        self.direction = 1
        self.debt = 0
        self.gone_out = []  # seats, in the order in which they went out of this round
        self.round_turns = 0
        self.idle_passes = 0  # passes in a row without drawing

        for seat in self.still_in:
            self.give(seat, self.options["hand_size"] - self.head_starts[seat])
        rank, suit = self.turn_starting_card()
        self.dealer = self.others(self.lead)[-1]
        if rank == self.wild:
            self.called = suit
        if rank == ACE:
            for seat in self.others(self.dealer):
                self.give(seat, self.options["ace_draws"])
        self.begin_turn(self.lead)

    def turn_starting_card(self):
        goes_back = {"redraw_eight": [self.wild], "redraw_special": [self.wild, ACE], "stands": []}
        card = take_from(self.stock, self.chance)
        while card[0] in goes_back[self.options["starter"]]:
            self.stock.append(card)
            card = take_from(self.stock, self.chance)
        self.pile.append(card)
        return card

    def begin_turn(self, seat, fresh=False):
        self.seat, self.decision = seat, "play"
        self.fresh = fresh  # the turn that follows the player's own ace
        self.drawn = []  # the cards drawn this turn, the latest last
        self.drew_debt = False
        if not self.anything_to_draw():
            self.debt = 0

    # Rules 2 to 4: legal moves

    def table(self):
        top = self.pile[-1]
        suit = self.called if top[0] == self.wild else top[1]
        return Table(list(self.pile), top, suit, self.called_rank, self.options)

    def fits(self, card):
        usual = self.fits_on_pile(card)
        return self.own_fits(self.table(), card, usual) if self.own_fits else usual

    def fits_on_pile(self, card):
        rank, suit = card
        top_rank, top_suit = self.pile[-1]
        if top_rank == ACE:
            if rank == ACE:
                return self.options["ace_on_ace"]
            if rank == self.wild:
                return self.options["eight_on_ace"]
            return suit == top_suit
        if top_rank == self.wild:
            if rank == ACE:
                return self.options["ace_on_eight"] and suit == self.called
            if rank == self.wild:
                return self.options["eight_on_eight"]
            return suit == self.called or rank == self.called_rank
        return suit == top_suit or rank in (top_rank, self.wild)

    def openers(self):
        """The cards that may come first in a play."""
        cards = self.hands[self.seat]
        if self.debt:
            cards = [card for card in cards if card[0] == self.pile[-1][0]]
        elif self.drawn and not self.drew_debt and self.options["after_draw"] == "drawn_card":
            cards = self.drawn[-1:]
        return {card for card in cards if self.fits(card)}

    def may_stack(self, rank):
        return {"all": True, "regular": self.is_regular(rank), "off": False}[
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

    def is_forbidden(self, cards, top):
        rest = without(self.hands[self.seat], cards)
        if top[0] == ACE and not self.may_lay_aces(top, rest):
            return True
        ends_on_special = not rest and not self.is_regular(top[0])
        return ends_on_special and self.options["last_special"] == "forbidden"

    def may_lay_aces(self, top, rest):
        if len(rest) == 1 and not self.options["ace_then_out"]:
            return False
        if self.options["ace_plays_again"] and self.options["ace_follow"] == "required":
            return any(self.is_regular(rank) and suit == top[1] for rank, suit in rest)
        return True

    def must_lay_if_able(self):
        follows_ace = self.fresh and self.options["ace_follow"] == "required"
        return follows_ace or not self.options["voluntary_draw"]

    def may_draw(self):
        limit = self.options["max_draws"]
        below_limit = limit == "unlimited" or len(self.drawn) < limit
        return below_limit and not self.drew_debt and self.anything_to_draw()

    def legal_moves(self):
        if self.over:
            return set()
        if self.decision == "call":
            return {("call", suit) for suit in SUITS}
        if self.decision == "call_rank":
            return {("call_rank", rank) for rank in self.ranks if self.is_regular(rank)}

        lays = {
            ("lay", cards, top)
            for opener in self.openers()
            for cards, top in self.plays_opened_by(opener)
            if not self.is_forbidden(cards, top)
        }
        if lays and self.must_lay_if_able():
            return lays
        if self.may_draw():
            return lays | {("draw",)}
        if lays and not self.drawn:
            return lays
        return lays | {("pass",)}

    def apply(self, move):
        if move not in self.legal_moves():
            raise ValueError(f"{move} is not legal for seat {self.seat}")
        actions = {
            "lay": self.lay,
            "call": self.call,
            "call_rank": self.call_rank,
            "draw": self.draw_debt if self.debt else self.draw,
            "pass": self.pass_turn,
        }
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
        only_one_after_ace = self.fresh and self.options["ace_follow"] == "draw_one"
        if only_one_after_ace or self.options["after_draw"] == "pass":
            self.pass_turn()

    def draw_debt(self):
        held = len(self.hands[self.seat])
        self.give(self.seat, self.debt)
        self.drawn = self.hands[self.seat][held:]
        self.debt, self.drew_debt = 0, True
        if self.options["after_debt"] == "pass":
            self.pass_turn()

    def pass_turn(self):
        self.idle_passes = 0 if self.drawn else self.idle_passes + 1
        self.end_turn(ends_round=self.idle_passes == len(self.in_round()))

    # Rules 5 to 8: a play and what follows from it

    def lay(self, cards, top):
        self.hands[self.seat] = without(self.hands[self.seat], cards)
        self.laid = [*without(cards, [top]), top]
        self.pile += self.laid
        self.called = self.called_rank = None
        self.idle_passes = 0
        if top[0] == self.wild:
            self.decision = "call"
        else:
            self.settle_play()

    def call(self, suit):
        self.called = suit
        if self.options["eight_calls"] == "card":
            self.decision = "call_rank"
        else:
            self.settle_play()

    def call_rank(self, rank):
        self.called_rank = rank
        self.settle_play()

    def settle_play(self):
        hand = self.hands[self.seat]
        rank = self.laid[-1][0]

        held_before = len(hand) + len(self.laid)
        if held_before >= 2 and len(hand) <= 1 and self.chance.forgets(self.seat):
            self.give(self.seat, self.options["missed_call_penalty"])
        if not hand and not self.is_regular(rank) and self.options["last_special"] == "draw_one":
            self.give(self.seat, 1)

        if not hand:
            self.gone_out.append(self.seat)
        if not hand and (self.options["goal"] == "first_out" or len(self.in_round()) == 1):
            self.end_turn(ends_round=True)
        elif rank == ACE:
            self.use_aces()
        else:
            self.use_powers(rank)

    def use_aces(self):
        for other in self.others(self.seat):
            if other not in self.gone_out:
                self.give(other, len(self.laid) * self.options["ace_draws"])
        self.end_turn(again=self.options["ace_plays_again"] and self.seat not in self.gone_out)

    def use_powers(self, rank):
        if rank in self.options["reverse"]:
            self.direction = -self.direction
        if rank in self.options["draw_two"]:
            self.debt += 2 * len(self.laid)
        self.end_turn(skip=rank in self.options["skip"])

    def end_turn(self, again=False, skip=False, ends_round=False):
        self.turns += 1
        self.round_turns += 1
        if ends_round:
            self.end_round()
        elif self.round_turns >= self.options["turn_limit"]:
            self.end_game(finished=False)
        elif again:
            self.begin_turn(self.seat, fresh=True)
        else:
            seat = self.next_in_round(self.seat)
            self.begin_turn(self.next_in_round(seat) if skip else seat)

    # Rules 10 and 11: scoring, and the end of the game

    def points_held(self, seat):
        points = self.options["points"] or default_points(self.wild)
        return sum(points[rank] for rank, _ in self.hands[seat])

    def round_score(self, seat):
        if self.options["goal"] == "last_left":
            return [*self.gone_out, seat].index(seat)
        if self.options["scoring"] == "collect":
            return sum(map(self.points_held, self.still_in)) if seat in self.gone_out else 0
        return self.points_held(seat)

    def end_round(self):
        for seat in self.still_in:
            self.totals[seat] += self.round_score(seat)

        rounds_played = self.round + 1
        if out_at := self.options["out_at"]:
            self.still_in = [seat for seat in self.still_in if self.totals[seat] < out_at]
            for seat in self.still_in:
                self.rounds_lasted[seat] += 1
            was_last = len(self.still_in) <= 1
        elif target := self.options["target"]:
            was_last = max(self.totals) >= target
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
            sign = -1 if self.options["scoring"] == "collect" else 1
            records = zip(self.rounds_lasted, self.totals, strict=True)
            self.places = places_by([(-lasted, sign * total) for lasted, total in records])
