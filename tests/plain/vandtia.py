"""Vändtia, stated plainly and slowly, as the oracle for the engine. It shares no code with it.

A card is its rank: 2 to 14, and 15 for a joker. `options` holds every key of STANDARD and any of
HOUSE_DEFAULTS. They are taken on trust: nothing is refused here.

The game always rests at a `decision` of the player at `seat`, who answers with one of
`legal_moves()`:

    "swap"    ("swap", the sorted ranks that go face up)
    "stack"   ("stack", seat, rank), ("stop",), and under `swap_again`
              ("exchange", hand rank, face-up rank, the number of cards in that place)
    "play"    ("lay", rank, count), ("pick_up",), ("turn",) for the chance card or a hidden card,
              ("pass",) where rule code leaves nothing to lay and there is no pick-up.
              A count beyond the hand's comes from the face-up cards. `covering` marks a cover.
    "take"    ("take", rank), the face-up card that goes with a pick-up; under `optional` also
              ("stop",); under `rank` always ("take", rank, count)
    "follow"  ("follow", count) of the cards that the refill brought, 0 to stop
    "cut_in"  ("cut_in", True), ("cut_in", False); the turn that is due is that of `to_move`

"stack", "follow" and "cut_in" are put only to a player who could do more than decline. The others
are put even if there is only one answer.

Luck comes from `chance`. `chance.draw(stock)` names each card that leaves the stock. Under
`opening_tie=random`, if several players are tied, `chance.break_tie(seats)` names the starter from
a list with one entry for each tied card. That comes before the starter card is drawn.

Rule code is given as `fits=` and `burns=`, functions of (Table, rank, usual).

Where the specification is silent:

- An exchange may be for a place of the same rank, and may give the only hand card.
- Only the latest refill's cards may follow, and more of them than a burn needs.
- A burn rank that fits by its number is still stopped by `lower_blocks_burn`.
- A starter card that leaves the game is not counted as a burn. Others may cut in on one that stays.
- A cover rank still reverses. If it takes its player out it still skips, as `play_again` does.
- Under `refill=turn_end`, the lead after one's own pick-up is another turn, so has no refill.
  Whether a cut-in would finish is judged by the stock that the mover's refill would leave.
- `fits` is asked about covers (`usual` is true) and forced leads too. A player whom it leaves
  nothing passes, and the duty lapses. A chance card is on offer beside a pass, as when stuck.
- `fits` is not asked about a follow or a cut-in. A cut-in is offered where `burns` says that it
  would burn. `burns` sees the stock before the refill that follows the play, and `fits` sees it
  before a chance card is turned.
"""

from itertools import combinations, takewhile
from math import inf
from typing import NamedTuple

from tests.plain.table import places_by, take_from, without

ACE, JOKER = 14, 15
ACTION_LIMIT = 30  # stacked cards and exchanges of one player, under `swap_again`

STANDARD = {
    "decks": 1,
    "jokers": 0,
    "hand_size": 3,
    "table_cards": 3,
    "swap": True,
    "swap_stacking": "off",
    "opening": "lowest_card",
    "reset": (2,),
    "burn": (10,),
    "transparent": (),
    "lower": (),
    "lower_blocks_burn": False,
    "skip": (),
    "reverse": (),
    "play_again": (),
    "quads_burn": True,
    "burn_plays_again": True,
    "chance_card": "off",
    "voluntary_pickup": False,
    "pickup_takes_face_up": False,
    "no_finish": (),
    "goal": "first_out",
    "turn_limit": 1000,
}

HOUSE_DEFAULTS = {
    "swap_again": False,
    "opening_order": "strength",
    "opening_tie": "seat",
    "starter_card": False,
    "on_anything": "auto",
    "lay_singly": (),
    "face_up_singly": False,
    "hand_with_face_up": False,
    "cover": (),
    "pair_burns": (),
    "no_finish_burn": False,
    "effects_per": "play",
    "refill": "at_once",
    "refill_follows": False,
    "cut_in": False,
    "after_pickup": "next",
    "chance_on_empty": True,
}


class Table(NamedTuple):
    """What rule code sees."""

    pile: list  # the top card is last
    top: int | None  # the top card, transparent or not
    ruling: int | None  # the highest-lying card that is not transparent
    run: int  # how many cards of the top card's rank lie unbroken on top
    stock_size: int
    rules: dict


class Vandtia:
    def __init__(self, players, options, chance, fits=None, burns=None, head_starts=None):
        self.players = players
        self.head_starts = head_starts or [0] * players  # by seat
        self.options = HOUSE_DEFAULTS | options
        self.chance = chance
        self.own_fits, self.own_burns = fits, burns

        self.stock = list(range(2, 15)) * 4 * options["decks"] + [JOKER] * options["jokers"]
        self.hidden, self.face_up, self.hands = [], [], []
        self.stacks = []  # while stacking: each seat's face-up places, as lists of cards
        self.actions = [0] * players  # cards stacked and exchanges made
        self.pile = []  # the top card is last
        self.burnt = []
        self.direction = 1
        self.to_move = None  # whose turn it is, even while another is asked to cut in
        self.must_lead = None  # the rank of a forced opening lead
        self.covering = False
        self.laid = []  # the cards of this turn's play
        self.is_burning = False  # whether that play burns the pile
        self.followers = 0  # how many cards of the latest refill may join it
        self.gone_out = []  # seats, in the order in which they went out

        self.over = self.finished = False
        self.starter = self.scores = self.places = None
        self.turns = self.pick_ups = self.burns = 0

        self.deal()
        if options["swap"] and options["table_cards"]:
            self.seat, self.decision = 0, "swap"
        else:
            self.begin_stacking()

    # Ranks

    def power(self, rank):
        """A `lower` rank is laid as an ordinary card, so it is ordinary here."""
        for power in ("reset", "burn", "transparent"):
            if rank in self.options[power]:
                return power
        return "transparent" if rank == JOKER else "ordinary"

    def strength(self, rank):
        return ["ordinary", "transparent", "reset", "burn"].index(self.power(rank)), rank

    def goes_on_anything(self, rank):
        ranks = self.options["on_anything"]
        return self.power(rank) != "ordinary" if ranks == "auto" else rank in ranks

    def goes_singly(self, rank):
        return self.options["lay_singly"] == "all" or rank in self.options["lay_singly"]

    # The pile: what fits and what burns

    def ruling_rank(self):
        ruling = [card for card in self.pile if self.power(card) != "transparent"]
        return ruling[-1] if ruling else None

    def run(self):
        return len(list(takewhile(lambda card: card == self.pile[-1], reversed(self.pile))))

    def table(self):
        top = self.pile[-1] if self.pile else None
        return Table(
            list(self.pile), top, self.ruling_rank(), self.run(), len(self.stock), self.options
        )

    def fits(self, rank):
        usual = self.covering or self.fits_on_pile(rank)
        return self.own_fits(self.table(), rank, usual) if self.own_fits else usual

    def fits_on_pile(self, rank):
        top = self.ruling_rank()
        if top is None or self.power(top) == "reset":
            return True
        on_lower = top in self.options["lower"]
        if self.power(rank) == "burn" and on_lower and self.options["lower_blocks_burn"]:
            return False
        return self.goes_on_anything(rank) or (rank <= top if on_lower else rank >= top)

    def run_burns(self, rank, length):
        if rank in self.options["pair_burns"]:
            return length >= 2
        return self.options["quads_burn"] and length >= 4

    def would_burn(self, rank, count, stock_size):
        pile = self.pile
        self.pile = pile + [rank] * count
        table, self.pile = self.table()._replace(stock_size=stock_size), pile
        usual = self.power(rank) == "burn" or self.run_burns(rank, table.run)
        return self.own_burns(table, rank, usual) if self.own_burns else usual

    def may_not_finish(self, rank, burns):
        return rank in self.options["no_finish"] or (burns and self.options["no_finish_burn"])

    # What a player holds

    def cards_left(self, seat):
        return len(self.hands[seat]) + len(self.face_up[seat]) + len(self.hidden[seat])

    def on_table_cards(self):
        return not self.hands[self.seat] and not self.stock

    def on_face_up_cards(self):
        return self.on_table_cards() and bool(self.face_up[self.seat])

    def on_hidden_cards(self):
        return self.on_table_cards() and not self.face_up[self.seat]

    def cards_in_play(self):
        return self.face_up[self.seat] if self.on_table_cards() else self.hands[self.seat]

    def cards_short(self, seat):
        """How many cards a refill would bring."""
        return min(max(self.options["hand_size"] - len(self.hands[seat]), 0), len(self.stock))

    # Legal moves

    def legal_moves(self):
        if self.over:
            return set()
        if self.decision == "swap":
            visible = sorted(self.hands[self.seat] + self.face_up[self.seat])
            return {("swap", up) for up in combinations(visible, self.options["table_cards"])}
        if self.decision == "stack":
            return self.legal_stacking_actions(self.seat) | {("stop",)}
        if self.decision == "take":
            return self.legal_takes()
        if self.decision == "follow":
            return {("follow", count) for count in range(self.followers + 1)}
        if self.decision == "cut_in":
            return {("cut_in", True), ("cut_in", False)}
        return self.legal_plays()

    def legal_stacking_actions(self, seat):
        if not self.options["swap_again"] or self.options["swap_stacking"] == "off":
            return self.legal_stacks(seat)
        if self.actions[seat] >= ACTION_LIMIT:
            return set()
        return self.legal_stacks(seat) | self.legal_exchanges(seat)

    def legal_stacks(self, seat):
        if len(self.hands[seat]) < 2:
            return set()
        targets = {"off": [], "own": [seat], "any": range(self.players)}
        return {
            ("stack", target, rank)
            for target in targets[self.options["swap_stacking"]]
            for rank in self.hands[seat]
            if rank in self.face_up[target]
        }

    def legal_exchanges(self, seat):
        return {
            ("exchange", rank, place[0], len(place))
            for rank in self.hands[seat]
            for place in self.stacks[seat]
        }

    def legal_takes(self):
        face_up, how = self.face_up[self.seat], self.options["pickup_takes_face_up"]
        if how == "rank":
            return {
                ("take", rank, count)
                for rank in face_up
                for count in range(1, face_up.count(rank) + 1)
            }
        one_card = {("take", rank) for rank in face_up}
        return one_card | {("stop",)} if how == "optional" else one_card

    def legal_plays(self):
        moves = {
            ("lay", rank, count)
            for rank in set(self.cards_in_play())
            if self.must_lead in (None, rank) and self.fits(rank)
            for count in range(self.fewest_to_lay(rank), self.most_to_lay(rank) + 1)
        }
        if self.on_hidden_cards():
            moves.add(("turn",))
        if self.must_lead is not None or self.covering:
            return moves or {("pass",)}

        stuck = not moves
        if self.pile and (stuck or self.options["voluntary_pickup"]):
            moves.add(("pick_up",))
        elif stuck:
            moves.add(("pass",))
        if self.may_chance(stuck):
            moves.add(("turn",))
        return moves

    def fewest_to_lay(self, rank):
        leads_all = self.must_lead is not None and self.options["opening"] == "lowest_all"
        return self.hands[self.seat].count(rank) if leads_all and not self.goes_singly(rank) else 1

    def most_to_lay(self, rank):
        if self.goes_singly(rank):
            return 1
        hand, face_up = self.hands[self.seat], self.face_up[self.seat].count(rank)
        if self.options["face_up_singly"]:
            face_up = min(face_up, 1)
        if self.on_table_cards():
            return face_up
        if self.options["hand_with_face_up"] and not self.stock and set(hand) == {rank}:
            return len(hand) + face_up
        return hand.count(rank)

    def may_chance(self, stuck):
        if not self.stock or not (self.pile or self.options["chance_on_empty"]):
            return False
        return {"off": False, "when_stuck": stuck, "any_time": True}[self.options["chance_card"]]

    def apply(self, move):
        if move not in self.legal_moves():
            raise ValueError(f"{move} is not legal for seat {self.seat}")
        actions = {
            "swap": self.swap,
            "stack": self.stack,
            "exchange": self.exchange,
            "stop": self.stop_stacking if self.decision == "stack" else self.end_pick_up,
            "lay": self.lay,
            "follow": self.follow,
            "cut_in": self.answer_cut_in,
            "turn": self.turn_blind,
            "pick_up": self.pick_up,
            "take": self.take_face_up,
            "pass": self.end_turn,
        }
        actions[move[0]](*move[1:])

    # Rules 1 and 2: deal, swap and stacking

    def deal(self):
        for head_start in self.head_starts:
            self.hidden.append(self.from_stock(self.options["table_cards"] - head_start))
            self.face_up.append(self.from_stock(self.options["table_cards"]))
            self.hands.append(self.from_stock(self.options["hand_size"]))

    def from_stock(self, count):
        return [take_from(self.stock, self.chance) for _ in range(count)]

    def swap(self, face_up):
        self.hands[self.seat] = without(self.hands[self.seat] + self.face_up[self.seat], face_up)
        self.face_up[self.seat] = list(face_up)
        if self.seat + 1 < self.players:
            self.seat += 1
        else:
            self.begin_stacking()

    def begin_stacking(self):
        self.stacks = [[[card] for card in face_up] for face_up in self.face_up]
        self.offer_stacking(from_seat=0)

    def offer_stacking(self, from_seat):
        for seat in range(from_seat, self.players):
            if self.legal_stacking_actions(seat):
                self.seat, self.decision = seat, "stack"
                return
        self.open_play()

    def stack(self, target, rank):
        self.hands[self.seat].remove(rank)
        self.face_up[target].append(rank)
        tallest = max((place for place in self.stacks[target] if place[0] == rank), key=len)
        tallest.append(rank)
        self.refill()
        self.end_stacking_action()

    def exchange(self, given, taken, height):
        seat, place = self.seat, [taken] * height
        self.hands[seat] = without(self.hands[seat], [given]) + place
        self.face_up[seat] = [*without(self.face_up[seat], place), given]
        self.stacks[seat] = [*without(self.stacks[seat], [place]), [given]]
        self.end_stacking_action()

    def end_stacking_action(self):
        self.actions[self.seat] += 1
        self.offer_stacking(from_seat=self.seat)

    def stop_stacking(self):
        self.offer_stacking(from_seat=self.seat + 1)

    # Rule 3: the opening

    def open_play(self):
        weakest = min((card for hand in self.hands for card in hand), key=self.opening_strength)
        self.starter = 0 if self.options["opening"] == "dealer_left" else self.holder_of(weakest)
        if self.options["opening"] in ("lowest_card", "lowest_all"):
            self.must_lead = weakest
        if self.options["starter_card"] and self.stock:
            self.turn_starter_card()
        self.begin_turn(self.starter)

    def opening_strength(self, rank):
        orders = {
            "strength": sorted(range(2, JOKER + 1), key=self.strength),
            "two_low": [*range(2, ACE + 1), JOKER],
            "two_high": [*range(3, ACE + 1), 2, JOKER],
        }
        return orders[self.options["opening_order"]].index(rank)

    def holder_of(self, weakest):
        tied = [seat for seat, hand in enumerate(self.hands) for card in hand if card == weakest]
        if self.options["opening_tie"] == "random" and len(set(tied)) > 1:
            return self.chance.break_tie(tied)
        if self.options["opening_tie"] == "next_card":
            return min(tied, key=self.hand_weakest_first)
        return tied[0]

    def hand_weakest_first(self, seat):
        """The end of a hand counts as stronger than any card, so that it loses."""
        return [*sorted(map(self.opening_strength, self.hands[seat])), inf]

    def turn_starter_card(self):
        card = take_from(self.stock, self.chance)
        (self.burnt if self.power(card) == "burn" else self.pile).append(card)

    # Before a turn: cutting in

    def begin_turn(self, seat):
        self.to_move, self.laid = seat, []
        self.offer_cut_in(after=seat)

    def offer_cut_in(self, after):
        """Ask the next player who could cut in. If none is left, the turn that is due begins."""
        seat = self.next_still_in(after)
        while seat != self.to_move and not self.may_cut_in(seat):
            seat = self.next_still_in(seat)
        self.seat, self.decision = seat, "play" if seat == self.to_move else "cut_in"

    def may_cut_in(self, seat):
        if not (self.options["cut_in"] and self.pile):
            return False
        rank = self.pile[-1]
        count = (self.hands[seat] or self.face_up[seat]).count(rank)
        stock_size = len(self.stock) - self.cards_short(self.to_move)
        if not count or not self.would_burn(rank, count, stock_size):
            return False
        finishes = count == self.cards_left(seat) and not stock_size
        return not (finishes and self.may_not_finish(rank, burns=True))

    def answer_cut_in(self, cuts_in):
        if not cuts_in:
            self.offer_cut_in(after=self.seat)
            return
        self.refill_as_turn_passes(self.to_move)
        self.to_move, self.covering = self.seat, False
        self.lay(self.pile[-1], self.cards_in_play().count(self.pile[-1]))

    # Rules 4 to 9: a play

    def lay(self, rank, count):
        hand = self.hands[self.seat]
        from_hand = rank in hand
        for _ in range(count):
            (hand if rank in hand else self.face_up[self.seat]).remove(rank)
        brought = self.land_on_pile(rank, count)
        self.followers = brought.count(rank) if from_hand and self.may_follow(rank) else 0
        if self.followers:
            self.decision = "follow"
        else:
            self.settle_play()

    def may_follow(self, rank):
        allowed = self.options["refill_follows"] and not self.goes_singly(rank)
        return allowed and not self.is_burning

    def follow(self, count):
        if count:
            self.lay(self.laid[-1], count)
        else:
            self.settle_play()

    def turn_blind(self):
        fitting = list(filter(self.fits, range(2, JOKER + 1)))
        if self.on_hidden_cards():
            card = self.hidden[self.seat].pop()
        else:
            card = take_from(self.stock, self.chance)
        if card in fitting:
            self.land_on_pile(card, 1)
            self.settle_play()
        else:
            self.hands[self.seat].append(card)
            self.pile_to_hand()
            self.end_pick_up()

    def land_on_pile(self, rank, count):
        """Returns the cards that the refill brought."""
        self.is_burning = self.would_burn(rank, count, len(self.stock))
        self.pile += [rank] * count
        self.laid += [rank] * count
        refill_waits = self.options["refill"] == "turn_end" and self.hands[self.seat]
        return [] if refill_waits else self.refill()

    def settle_play(self):
        rank, burns = self.laid[-1], self.is_burning
        if self.cards_left(self.seat) == 0 and self.may_not_finish(rank, burns):
            self.take_back_finish()
        elif burns:
            self.burn_pile()
        else:
            self.use_powers(rank)

    def take_back_finish(self):
        was_on_empty_pile = self.pile == self.laid
        self.pile_to_hand()
        if was_on_empty_pile:
            self.end_turn()
        else:
            self.end_pick_up()

    def burn_pile(self):
        self.burnt += self.pile
        self.pile = []
        self.burns += 1
        self.end_turn(again=self.options["burn_plays_again"])

    def use_powers(self, rank):
        times = len(self.laid) if self.options["effects_per"] == "card" else 1
        if rank in self.options["reverse"]:
            self.direction *= (-1) ** times
        cover = rank in self.options["cover"]
        self.end_turn(
            again=cover or rank in self.options["play_again"],
            cover=cover,
            skips=times if rank in self.options["skip"] else 0,
        )

    # Rule 5: refilling

    def refill(self, seat=None):
        seat = self.seat if seat is None else seat
        brought = self.from_stock(self.cards_short(seat))
        self.hands[seat] += brought
        return brought

    def refill_as_turn_passes(self, seat):
        if self.options["refill"] == "turn_end":
            self.refill(seat)

    # Rule 4: picking up

    def pick_up(self):
        takes_face_up = self.options["pickup_takes_face_up"] and self.on_face_up_cards()
        self.pile_to_hand()
        if takes_face_up:
            self.decision = "take"
        else:
            self.end_pick_up()

    def take_face_up(self, rank, count=1):
        self.face_up[self.seat] = without(self.face_up[self.seat], [rank] * count)
        self.hands[self.seat] += [rank] * count
        self.end_pick_up()

    def pile_to_hand(self):
        self.hands[self.seat] += self.pile
        self.pile = []
        self.pick_ups += 1

    def end_pick_up(self):
        self.end_turn(again=self.options["after_pickup"] == "same")

    # Rule 10: who is next, and who has won

    def end_turn(self, again=False, cover=False, skips=0):
        self.turns += 1
        if self.cards_left(self.seat) == 0:
            self.go_out()
            again = cover = False
        if not again:
            self.refill_as_turn_passes(self.seat)
        self.must_lead, self.covering = None, cover
        if self.finished or self.turns >= self.options["turn_limit"]:
            self.over, self.decision = True, None
        else:
            self.begin_turn(self.seat if again else self.next_after_skips(skips))

    def next_after_skips(self, skips):
        seat = self.seat
        for _ in range(1 + skips):
            seat = self.next_still_in(seat)
        return seat

    def next_still_in(self, seat):
        seat = (seat + self.direction) % self.players
        return self.next_still_in(seat) if seat in self.gone_out else seat

    def go_out(self):
        seats = range(self.players)
        if not self.gone_out:
            self.scores = [self.cards_left(seat) for seat in seats]
        self.gone_out.append(self.seat)
        if self.options["goal"] == "first_out":
            self.finished = True
            self.places = places_by(self.scores)
        elif len(self.gone_out) == self.players - 1:
            self.finished = True
            order = [*self.gone_out, self.next_still_in(self.seat)]
            self.places = [order.index(seat) + 1 for seat in seats]
