"""What both plain games share: luck from outside, and the order of finish."""

import random


class SeededChance:
    """Fair luck. Every player forgets a declaration with the probability `forget`."""

    def __init__(self, seed, forget=0.0):
        self.rng = random.Random(seed)
        self.forget = forget

    def draw(self, stock):
        return self.rng.choice(stock)

    def break_tie(self, seats):
        return self.rng.choice(seats)

    def forgets(self, seat):
        return self.rng.random() < self.forget


class ScriptedChance:
    """Hands out `cards` in order, then the lowest in the stock. The `forgetful` always forget.

    A tie for the opening goes to the seat `tie_winner`, or else to the lowest.
    """

    def __init__(self, cards=(), forgetful=(), tie_winner=None):
        self.cards = list(cards)
        self.forgetful = forgetful
        self.tie_winner = tie_winner

    def draw(self, stock):
        return self.cards.pop(0) if self.cards else min(stock)

    def break_tie(self, seats):
        return self.tie_winner if self.tie_winner in seats else min(seats)

    def forgets(self, seat):
        return seat in self.forgetful


def take_from(stock, chance):
    """The stock has no order: chance names the card that comes off it."""
    card = chance.draw(stock)
    stock.remove(card)
    return card


def without(cards, gone):
    """The cards that remain after one copy of each of `gone` has left."""
    rest = list(cards)
    for card in gone:
        rest.remove(card)
    return rest


def places_by(scores):
    """The lowest score takes place 1, and ties share the better place."""
    return [1 + sum(other < score for other in scores) for score in scores]
