"""Vändtia, stated plainly and slowly, as the oracle for the engine. It shares no code with it.

A card is its rank: 2 to 14, and 15 for a joker. The game always rests at a decision:

    "swap"   ("swap", the sorted ranks that go face up)
    "stack"  ("stack", seat, rank), ("stop",)
    "play"   ("lay", rank, count), ("pick_up",), ("turn",) for the chance card or a hidden card
    "take"   ("take", rank), the face-up card that goes with a pick-up
"""

from itertools import combinations

from tests.plain.table import places_by, take_from, without

JOKER = 15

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


class Vandtia:
    def __init__(self, players, options, chance):
        self.players = players
        self.options = options
        self.chance = chance

        self.stock = list(range(2, 15)) * 4 * options["decks"] + [JOKER] * options["jokers"]
        self.hidden, self.face_up, self.hands = [], [], []
        self.pile = []  # the top card is last
        self.burnt = []
        self.direction = 1
        self.must_lead = None  # the rank of a forced opening lead
        self.gone_out = []  # seats, in the order in which they went out

        self.over = self.finished = False
        self.starter = self.scores = self.places = None
        self.turns = self.pick_ups = self.burns = 0

        self.deal()
        if options["swap"]:
            self.seat, self.decision = 0, "swap"
        else:
            self.offer_stacking(from_seat=0)

    # Ranks

    def power(self, rank):
        """A `lower` rank is laid as an ordinary card, so it is ordinary here."""
        for power in ("reset", "burn", "transparent"):
            if rank in self.options[power]:
                return power
        return "transparent" if rank == JOKER else "ordinary"

    def strength(self, rank):
        return ["ordinary", "transparent", "reset", "burn"].index(self.power(rank)), rank

    def fits(self, rank):
        ruling = [card for card in self.pile if self.power(card) != "transparent"]
        if not ruling or self.power(ruling[-1]) == "reset":
            return True
        top = ruling[-1]
        on_lower = top in self.options["lower"]
        if self.power(rank) == "burn":
            return not (on_lower and self.options["lower_blocks_burn"])
        if self.power(rank) in ("reset", "transparent"):
            return True
        return rank <= top if on_lower else rank >= top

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

    # Legal moves

    def legal_moves(self):
        if self.over:
            return set()
        if self.decision == "swap":
            visible = sorted(self.hands[self.seat] + self.face_up[self.seat])
            return {("swap", up) for up in combinations(visible, self.options["table_cards"])}
        if self.decision == "stack":
            return self.legal_stacks(self.seat) | {("stop",)}
        if self.decision == "take":
            return {("take", rank) for rank in self.face_up[self.seat]}
        return self.legal_plays()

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

    def legal_plays(self):
        cards = self.cards_in_play()
        moves = {
            ("lay", rank, count)
            for rank in set(cards)
            if self.fits(rank)
            for count in range(1, cards.count(rank) + 1)
        }
        if self.must_lead is not None:
            return {move for move in moves if move[1] == self.must_lead}

        stuck = not moves and not self.on_hidden_cards()
        if stuck or (self.options["voluntary_pickup"] and self.pile):
            moves.add(("pick_up",))
        may_chance = {"off": False, "when_stuck": stuck, "any_time": True}
        if self.on_hidden_cards() or (self.stock and may_chance[self.options["chance_card"]]):
            moves.add(("turn",))
        return moves

    def apply(self, move):
        if move not in self.legal_moves():
            raise ValueError(f"{move} is not legal for seat {self.seat}")
        actions = {
            "swap": self.swap,
            "stack": self.stack,
            "stop": self.stop_stacking,
            "lay": self.lay,
            "turn": self.turn_blind,
            "pick_up": self.pick_up,
            "take": self.take_face_up,
        }
        actions[move[0]](*move[1:])

    # Rules 1 to 3: deal, swap and opening

    def deal(self):
        for _ in range(self.players):
            self.hidden.append(self.from_stock(self.options["table_cards"]))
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
            self.offer_stacking(from_seat=0)

    def offer_stacking(self, from_seat):
        for seat in range(from_seat, self.players):
            if self.legal_stacks(seat):
                self.seat, self.decision = seat, "stack"
                return
        self.open_play()

    def stack(self, target, rank):
        self.hands[self.seat].remove(rank)
        self.face_up[target].append(rank)
        self.refill()
        self.offer_stacking(from_seat=self.seat)

    def stop_stacking(self):
        self.offer_stacking(from_seat=self.seat + 1)

    def open_play(self):
        weakest = min((card for hand in self.hands for card in hand), key=self.strength)
        holder = min(seat for seat in range(self.players) if weakest in self.hands[seat])
        self.starter = 0 if self.options["opening"] == "dealer_left" else holder
        if self.options["opening"] == "lowest_card":
            self.must_lead = weakest
        self.seat, self.decision = self.starter, "play"

    # Rules 4 to 9: a turn

    def lay(self, rank, count):
        cards = self.cards_in_play()
        for _ in range(count):
            cards.remove(rank)
        self.must_lead = None
        self.land_on_pile(rank, count)

    def turn_blind(self):
        if self.on_hidden_cards():
            card = self.hidden[self.seat].pop()
        else:
            card = take_from(self.stock, self.chance)
        if self.fits(card):
            self.land_on_pile(card, 1)
        else:
            self.hands[self.seat].append(card)
            self.pile_to_hand()
            self.end_turn()

    def land_on_pile(self, rank, count):
        self.pile += [rank] * count
        self.refill()
        if rank in self.options["no_finish"] and self.cards_left(self.seat) == 0:
            self.pile_to_hand()
            self.end_turn()
        elif self.power(rank) == "burn" or self.four_burn(rank):
            self.burnt += self.pile
            self.pile = []
            self.burns += 1
            self.end_turn(again=self.options["burn_plays_again"])
        else:
            if rank in self.options["reverse"]:
                self.direction = -self.direction
            self.end_turn(
                again=rank in self.options["play_again"], skip=rank in self.options["skip"]
            )

    def four_burn(self, rank):
        return self.options["quads_burn"] and self.pile[-4:] == [rank] * 4

    def refill(self):
        while len(self.hands[self.seat]) < self.options["hand_size"] and self.stock:
            self.hands[self.seat].append(take_from(self.stock, self.chance))

    def pick_up(self):
        takes_face_up = self.options["pickup_takes_face_up"] and self.on_face_up_cards()
        self.pile_to_hand()
        if takes_face_up:
            self.decision = "take"
        else:
            self.end_turn()

    def take_face_up(self, rank):
        self.face_up[self.seat].remove(rank)
        self.hands[self.seat].append(rank)
        self.end_turn()

    def pile_to_hand(self):
        self.hands[self.seat] += self.pile
        self.pile = []
        self.pick_ups += 1

    # Rule 10: who is next, and who has won

    def end_turn(self, again=False, skip=False):
        self.turns += 1
        if self.cards_left(self.seat) == 0:
            self.go_out()
            again = False
        if self.finished or self.turns >= self.options["turn_limit"]:
            self.over, self.decision = True, None
            return
        self.decision = "play"
        if not again:
            self.seat = self.next_still_in(self.seat)
            if skip:
                self.seat = self.next_still_in(self.seat)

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
