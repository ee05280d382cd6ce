"""Vändåtta in plain words: the options' own sentences, in the order of play."""

from collections.abc import Iterator

from vandsim.sim.options.rulebook import RuleSet
from vandsim.sim.text.spelling import counted


def sheet(rules: RuleSet) -> dict[str, list[str]]:
    say = rules.sentence
    return {
        "Deal": [say("decks"), say("hand_size"), *_start(rules)],
        "What fits": [
            "On a regular card, lay a card of its suit (the ace too), one of its rank, or any 8.",
            "On an ace, lay a regular card of its suit.",
            say("ace_on_ace"),
            say("eight_on_ace"),
            "On an 8, lay a regular card of the called suit.",
            say("eight_on_eight"),
            say("ace_on_eight"),
        ],
        "Stacking": [say("stacking"), *_stacking_specials(rules)],
        "Drawing": [say("voluntary_draw"), say("after_draw"), say("max_draws")],
        "Aces and 8s": [
            "A player who lays an 8 calls a suit.",
            say("ace_draws"),
            say("ace_plays_again"),
        ],
        "Last turn": [
            "A play that takes a hand from two or more cards to one or none must be declared.",
            say("missed_call_penalty"),
        ],
        "Going out": ["The round ends as soon as a player is out of cards.", say("last_special")],
        "Empty stock": [
            say("empty_stock"),
            "With nothing to draw, owed cards lapse, and a player who has not drawn this turn "
            "must lay if they can. When everyone in a row passes without drawing, the round ends.",
        ],
        "Winning": [
            say("points"),
            say("out_at") or say("rounds"),
            "The lowest total wins and the highest comes last. Ties are shared.",
            say("turn_limit"),
            "A game that reaches a 1,000th round is unfinished too." if rules["out_at"] else "",
        ],
    }


def _start(rules: RuleSet) -> Iterator[str]:
    yield "Turn one card up to start the pile. If it is an 8, shuffle it back and turn another."
    if rules["ace_draws"]:
        cards = counted(rules["ace_draws"], "card")
        yield f"If it is an ace, everyone but the dealer draws {cards}."
    yield "The player at the dealer's left starts, and play goes clockwise."


def _stacking_specials(rules: RuleSet) -> Iterator[str]:
    if rules["stacking"] == "all":
        yield "Only the first card has to fit, so aces and 8s may be stacked too."
