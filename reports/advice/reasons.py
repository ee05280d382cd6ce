"""Why a move is good or bad, in a sentence or two: from the cards, or from the solved endgame."""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction

from vandsim.reports.layout.wording import sentences
from vandsim.sim.options.rulebook import RuleSet
from vandsim.sim.players.coaching import catalogue_of
from vandsim.sim.positions.reasons import DECISIVE, Grounds, Point, contrast
from vandsim.sim.positions.solution import Event, SolvedMove
from vandsim.sim.text.cards import SUITS, card_label, suit_label
from vandsim.sim.text.language import N_, _, ngettext, pgettext
from vandsim.sim.text.spelling import capitalised

OUT_OF_REACH = N_("Winning is out of reach, so the aim is now not to come last.")


def reasons_in_a_row(
    options: Sequence[int], words: Callable[[int], str], reason: Callable[[int, set[str]], str]
) -> list[str]:
    """A line for each of `options`, but none for one that would only praise the best again."""
    praised = set[str]()
    reasons = {option: reason(option, praised) for option in options}
    return [f"{capitalised(words(option))}: {text}" for option, text in reasons.items() if text]


def reason_for(
    option: int,
    grounds: Grounds,
    words: Callable[[int], str],
    rules: RuleSet,
    praised: set[str] | None = None,
) -> str:
    """`words` gives an option as what to do, such as "lay 9 9".

    `praised` gathers what has been said for the best option, so that it is not said again.
    """
    is_best, praised = option == grounds.best, set() if praised is None else praised
    rival = grounds.rival if is_best else grounds.best
    theirs = [] if rival is None else grounds.points[rival]
    own, others = contrast(grounds.points[option], theirs, is_better=is_best)
    said = [_worded(point, pgettext("a move", "It")) for point in own]
    praise = [_worded(point, _("The best choice")) for point in (own if is_best else others)]
    if not is_best:
        said += [sentence for sentence in praise if sentence not in praised]
    elif rival is not None:
        subject = _("By contrast, “{move}”").format(move=words(rival))
        said += [_worded(point, subject) for point in others]
    praised.update(praise)
    if is_best and grounds.tip:
        said.append(_tip(grounds.tip, rules))
    if rival is None:
        return sentences(*said) or _("There is no other choice.")
    is_explained = bool(said) if is_best else bool(others) or any(p.weight < 0 for p in own)
    if is_explained or any(point.weight >= DECISIVE for point in own):
        return sentences(*said)
    return sentences(*said, _("Its place was only measured: the cards do not show why."))


def _worded(point: Point, subject: str) -> str:
    plays = (" ".join(card_label(*card) for card in play) for play in point.plays)
    return _(point.text).format(
        it=subject,
        cards=f", {_('then')} ".join(plays),
        number=point.number,
        suit=suit_label(point.number) if point.number in SUITS else "",
    )


def _tip(name: str, rules: RuleSet) -> str:
    """Nothing, if a saved run names a tip that this version does not have."""
    tip = catalogue_of(rules.game).tips.get(name)
    return _("Tip: {tip}").format(tip=tip.words(rules)[0]) if tip else ""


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
