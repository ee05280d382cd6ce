"""Cards that are tapped in: the places that hold them, and the keys that add them.

A place is a text field, which `static/picker.js` shows as cards. So it can also be typed in.
"""

from contextlib import suppress
from typing import NamedTuple

from flask import request

from vandsim.sim.options.rulebook import RuleSet
from vandsim.sim.text.cards import JOKER, RANK_NAMES, SUITS, card_name, read_cards
from vandsim.sim.text.errors import InputError
from vandsim.sim.text.language import _


class Slot(NamedTuple):
    name: str
    """Its key in the address."""
    label: str
    size: int | None = None
    """How many cards it holds when it is full, if that is known."""

    @property
    def text(self) -> str:
        """What the address says. Cards that can be read are spelt as the keys spell them."""
        typed = request.args.get(self.name, "").strip()
        with suppress(InputError):
            return " ".join(card_name(*card) for card in read_cards(typed))
        return typed


class Keypad(NamedTuple):
    ranks: list[int]
    suits: list[int | None]
    """Only None, where suits do not matter."""


def keypad_for(rules: RuleSet, *, has_suits: bool) -> Keypad:
    ranks = [rank for rank in RANK_NAMES if rank != JOKER or rules.values.get("jokers")]
    return Keypad(ranks, list(SUITS) if has_suits else [None])


def opponent_names(players: int) -> dict[int, str]:
    """What to call each opponent, by their number from the left."""
    if players == 2:
        return {1: _("Your opponent")}
    names = {n: _("Player {number} from your left").format(number=n) for n in range(1, players)}
    return names | {1: _("On your left"), players - 1: _("On your right")}
