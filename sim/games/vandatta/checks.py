"""Which of Vändåtta's options cannot be played together, and which would change nothing."""

from collections.abc import Iterator, Mapping
from typing import Any

from vandsim.sim.options.rulebook import Idle, RuleSet
from vandsim.sim.text.cards import DECK_SIZE, SUITS
from vandsim.sim.text.errors import InputError
from vandsim.sim.text.spelling import counted


def most_dealt(decks: int) -> int:
    """The deal must leave more cards than there are 8s, or none might start the pile."""
    return decks * (DECK_SIZE - len(SUITS)) - 1


def fewest_decks(options: Mapping[str, Any], players: int) -> int:
    return 1 if players * options["hand_size"] <= most_dealt(1) else 2


def check(rules: RuleSet) -> None:
    dealt, most = rules.players * rules["hand_size"], most_dealt(rules["decks"])
    if dealt > most:
        raise InputError(
            f"Too few cards: the deal for {rules.players} players needs {dealt}, but at most "
            f"{most} can be dealt from {counted(rules['decks'], 'deck')}, since more cards than "
            f"there are 8s must be left. Use {'decks=2, ' if dealt <= most_dealt(2) else ''}"
            f"hand_size={most // rules.players} or fewer players."
        )
    if rules["out_at"] and not any(rules["points"].values()):
        raise InputError(
            f"Nobody could reach out_at={rules['out_at']}, since every card scores 0. "
            "Give some ranks points, or use out_at=0."
        )


def idle(rules: RuleSet) -> Iterator[Idle]:
    if rules["out_at"]:
        yield Idle("rounds", f"out_at={rules['out_at']} decides when the game ends")
    # Under "forbidden" a draw can free a last ace or 8, so a card other than the drawn one fits.
    if not rules["voluntary_draw"] and rules["last_special"] != "forbidden":
        yield Idle(
            "after_draw", "with voluntary_draw=false, only the drawn card can fit after a draw"
        )
