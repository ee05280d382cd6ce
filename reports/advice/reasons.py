"""Why a move is good or bad, in a sentence: from its play-outs, or from the solved endgame."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction

from vandsim.reports.layout.wording import WHOLE_PERCENT, sentences
from vandsim.sim.engine.counts import Counts
from vandsim.sim.positions.solution import Event, SolvedMove
from vandsim.sim.text.cards import card_label
from vandsim.sim.text.language import N_, _, ngettext

CLEAR, LEAST_LEAD = 3.0, 0.03
"""Two moves are said to differ only by so many standard errors, and this share of the games."""
OFTEN = 0.4
"""A card is said to be saved only if it is the last to go in this share of the games."""
AGAIN_WEIGHT, SAVED_WEIGHT = 0.2, 0.15
"""What these weigh beside a difference in setbacks, in choosing what to say."""

SETBACKS = {
    "pick_ups": {
        "next_setback": N_(
            "The next player then picks up in {rate} of games, against {other} after “{move}”."
        ),
        "own_setback": N_(
            "You pick up on your next turn in {rate} of games, against {other} after “{move}”."
        ),
        "both": N_("The next player then picks up in {next} of games, and you next in {own}."),
    },
    "draws": {
        "next_setback": N_(
            "The next player then draws in {rate} of games, against {other} after “{move}”."
        ),
        "own_setback": N_(
            "You draw on your next turn in {rate} of games, against {other} after “{move}”."
        ),
        "both": N_("The next player then draws in {next} of games, and you next in {own}."),
    },
}
"""By the name of a game's first counter."""
SAVED = N_(
    "It saves your {card} for the end: of the cards that you have now, that is the last to go in "
    "{rate} of games, against {other} after “{move}”."
)
NOT_SAVED = N_(
    "Of the cards that you have now, your {card} is then the last to go in only {rate} of games, "
    "against {other} after “{move}”."
)


@dataclass(frozen=True)
class Sequels:
    """What followed each move in its play-outs. Moves are known by their index.

    Attributes:
        counts: As `count_sequels` gives them.
        setback: A key of `SETBACKS`.
        moves: The moves in words.
        cards: The player's cards in words, in the order in which they were counted.
    """

    counts: Counts
    setback: str
    moves: Sequence[str]
    cards: Sequence[str]

    def reason(self, move: int, other: int | None, *, in_favour: bool) -> str:
        """What speaks most for `move`, or against it, beside the `other` one if there is any."""
        contrasts = [] if other is None else self._contrasts(move, other, in_favour=in_favour)
        rates = {name: self._percent(f"{name}_setback", move) for name in ("next", "own")}
        return max(contrasts, default=(0, _(SETBACKS[self.setback]["both"]).format(**rates)))[1]

    def _contrasts(self, move: int, other: int, *, in_favour: bool) -> Iterator[tuple[float, str]]:
        """Each clear difference of the wanted kind: its weight, and its sentence."""
        sums = self.counts.sums
        better, worse = (move, other) if in_favour else (other, move)
        for name, (more, less) in (
            ("next_setback", (better, worse)),
            ("own_setback", (worse, better)),
        ):
            if lead := self._lead(sums[name][more], sums[name][less]):
                rates = {"rate": self._percent(name, move), "other": self._percent(name, other)}
                yield lead, _(SETBACKS[self.setback][name]).format(**rates, move=self.moves[other])
        if (sums["again"][better], sums["again"][worse]) == (self.counts.deals, 0):
            text = _("It gives you another turn at once, which “{move}” does not.")
            text = text if in_favour else _("It ends your turn, where “{move}” gives you another.")
            yield AGAIN_WEIGHT, text.format(move=self.moves[other])
        for card, saved in zip(self.cards, sums["saved"].T, strict=True):
            lead = self._lead(saved[better], saved[worse])
            if lead and saved[better] >= OFTEN * self.counts.deals:
                text = _(SAVED if in_favour else NOT_SAVED)
                rate, rival = (
                    WHOLE_PERCENT(saved[each] / self.counts.deals) for each in (move, other)
                )
                words = {"card": card, "rate": rate, "other": rival, "move": self.moves[other]}
                yield SAVED_WEIGHT * lead, text.format(**words)

    def _lead(self, more: int, less: int) -> float:
        """By what share of the games one count is above another; 0 if that is not clear."""
        deals, mean = self.counts.deals, (more + less) / (2 * self.counts.deals)
        lead = (more - less) / deals
        error = math.sqrt(2 * mean * (1 - mean) / deals)
        return lead if lead > max(CLEAR * error, LEAST_LEAD) else 0.0

    def _percent(self, name: str, move: int) -> str:
        return WHOLE_PERCENT(self.counts.sums[name][move] / self.counts.deals)


def solved_reason(move: SolvedMove) -> str:
    return sentences(_outcome(move), *_what_follows(move))


def _outcome(move: SolvedMove) -> str:
    win, loss = (None if each is None else Fraction(*each) for each in (move.win, move.loss))
    if win == 1 and move.turns == 0:
        return _("It takes you out at once.")
    if win == 1 and move.turns:
        text = ngettext(
            "It forces a win within {turns} more turn.",
            "It forces a win within {turns} more turns.",
            move.turns,
        )
        return text.format(turns=move.turns)
    if win == 1:
        return _("It forces a win.")
    if loss == 1:
        return _("It loses against best play.")
    if win == loss == 0:
        return _("With best play nobody gets out, and the game goes on for ever.")
    if win:
        text = _("The hidden cards let you win {times} in {of}.")
    elif loss:
        text = _("The hidden cards let your opponent win {times} in {of}.")
    elif win == 0:
        return _("Your opponent can always stop you from winning.")
    else:
        return _("You can always stop your opponent from winning.")
    return text.format(**_odds(win or loss or Fraction()))


def _odds(chance: Fraction) -> dict[str, str]:
    """For the places in "2 times in 3"."""
    times = ngettext("{number} time", "{number} times", chance.numerator)
    return {"times": times.format(number=chance.numerator), "of": str(chance.denominator)}


def _what_follows(move: SolvedMove) -> Iterator[str]:
    own, *later = move.events or [Event(0, "pass", [])]
    forced = [each for each in later if each.seat and each.action == "pick_up"]
    if own.seat == 0 and own.result == "burn" and move.next_seat is not None:
        yield _("It burns the pile.")
    if forced:
        yield _("Your opponent must then pick up {cards}.").format(cards=_cards(forced[0]))
    elif move.fits and move.fits[0] in (0, move.fits[1]):
        mine = _("Your next hidden card is sure to fit."), _("Your next hidden card cannot fit.")
        theirs = (
            _("Your opponent’s next hidden card is sure to fit."),
            _("Your opponent’s next hidden card cannot fit."),
        )
        yield (theirs if move.next_seat else mine)[move.fits[0] == 0]
    elif move.fits and move.next_seat:
        text = _("Your opponent then turns a hidden card, which fits {times} in {of}.")
        yield text.format(**_odds(Fraction(*move.fits)))
    elif move.fits:
        yield _("Your next hidden card fits {times} in {of}.").format(**_odds(Fraction(*move.fits)))
    elif move.reply and move.reply.action == "lay":
        yield _("Your opponent’s best reply is to lay {cards}.").format(cards=_cards(move.reply))
    elif move.reply and move.reply.action == "pick_up":
        yield _("Your opponent’s best reply is to pick up.")


_DEEDS = {
    ("lay", ""): (N_("You lay {cards}."), N_("Your opponent lays {cards}.")),
    ("lay", "burn"): (
        N_("You lay {cards}, which burns the pile."),
        N_("Your opponent lays {cards}, which burns the pile."),
    ),
    ("lay", "pick_up"): (
        N_("You may not go out on {cards}, and pick up."),
        N_("Your opponent may not go out on {cards}, and picks up."),
    ),
    ("turn", ""): (
        N_("You turn a hidden card, say {cards}."),
        N_("Your opponent turns a hidden card, say {cards}."),
    ),
    ("turn", "burn"): (
        N_("You turn a hidden card, say {cards}, which burns the pile."),
        N_("Your opponent turns a hidden card, say {cards}, which burns the pile."),
    ),
    ("turn", "pick_up"): (
        N_("You turn a hidden card, say {cards}, and pick up."),
        N_("Your opponent turns a hidden card, say {cards}, and picks up."),
    ),
    ("pick_up", ""): (N_("You pick up {cards}."), N_("Your opponent picks up {cards}.")),
    ("take", ""): (
        N_("You also take the face-up {cards}."),
        N_("Your opponent also takes the face-up {cards}."),
    ),
    ("pass", ""): (N_("You pass."), N_("Your opponent passes.")),
}
"""By action and result: the sentence for seat 0, and for the other player."""


def event_text(event: Event) -> str:
    return _(_DEEDS[event.action, event.result][event.seat != 0]).format(cards=_cards(event))


def _cards(event: Event) -> str:
    return " ".join(map(card_label, event.ranks))
