"""Hints, the coach's warnings and the review of a game, as lines to read or as JSON."""

from collections.abc import Iterator, Sequence
from typing import Any

from vandsim.reports.layout.wording import printable
from vandsim.sim.games.dialogue import Dialogue, dialogue_for
from vandsim.sim.games.narrator import narrator_for
from vandsim.sim.options.aims import WIN
from vandsim.sim.studies.review import MOST_DECISIONS, Judge, Mean, RatedMove, Review, Verdict
from vandsim.sim.text.language import (
    ENGLISH,
    _,
    format_number,
    format_percent,
    in_language,
    ngettext,
)

MISTAKES_SHOWN = 5
STANDARD_ERRORS = 1.96
"""On each side of a 95% interval."""


def hint_lines(judge: Judge, dialogue: Dialogue, rated: Sequence[RatedMove]) -> Iterator[str]:
    if rated[0].is_exact:
        yield _("Your exact chance, against a perfect opponent who knows your hand:")
    elif judge.aim == WIN:
        heading = _("Your chance of winning, if {strategy} plays every seat from here:")
        yield heading.format(strategy=printable(judge.player.label))
    else:
        heading = _("Your chance of not coming last, if {strategy} plays every seat from here:")
        yield heading.format(strategy=printable(judge.player.label))
    for place, (move, chance, behind, is_exact) in enumerate(rated):
        words, margin = dialogue.answer(move).words, "" if is_exact else f" {_margin(chance)}"
        if place and not (behind.is_clear or is_exact):
            words = _("{move} (too close to call)").format(move=words)
        rate = min(max(chance.value, 0), 1)  # with luck taken off, a mean may stray outside
        yield f"  {format_percent(rate):>7}{margin}  {words}"


def warning(dialogue: Dialogue, verdict: Verdict) -> str:
    """What the coach says of a mistake."""
    return _("Coach: that costs about {games} games in 100. Better: {move}.").format(
        games=_in_100(verdict.cost.value), move=dialogue.answer(verdict.better).words
    )


def review_lines(review: Review) -> Iterator[str]:
    """They suit a person and a strategy alike. The heading is the caller's."""
    judge = review.judge
    judged = min(review.decisions, MOST_DECISIONS)
    if judged < review.decisions:
        only = _("Of {decisions} decisions, only the last {number} were judged.")
        yield only.format(decisions=review.decisions, number=judged)
    if not judged:
        yield _("There was never a choice to make.")
    elif not review.mistakes:
        yield ngettext(
            "The one decision was not a clear mistake.",
            "None of the {number} decisions was a clear mistake.",
            judged,
        ).format(number=judged)
    else:
        yield _("Clear mistakes: {mistakes} in {decisions} decisions. The costliest:").format(
            mistakes=len(review.mistakes), decisions=judged
        )
    for verdict in review.mistakes[:MISTAKES_SHOWN]:
        yield from _mistake_lines(_told(judge, verdict), verdict.cost)
    yield from _luck_lines(review)
    if judge.aim == WIN:
        method = _("The figures are for winning, if {strategy} plays every seat after the move.")
    else:
        method = _(
            "The figures are for not coming last, if {strategy} plays every seat after the move."
        )
    yield method.format(strategy=printable(judge.player.label))


def review_json(review: Review) -> dict[str, Any]:
    judge = review.judge
    with in_language(ENGLISH):
        mistakes = [_told(judge, each) | {"cost": _json(each.cost)} for each in review.mistakes]
    return {
        "seat": review.seat,
        "aim": judge.aim,
        "judge": judge.player.label,
        "decisions": review.decisions,
        "mistakes": mistakes,
        "cost": _json(review.cost),
        "even_chance": review.even_chance,
        "luck": review.luck,
        "result": review.result,
    }


def _told(judge: Judge, verdict: Verdict) -> dict[str, Any]:
    table, game, rules = verdict.made.table, judge.rules.game, judge.match.lineup().rules
    dialogue = dialogue_for(game, table, rules)
    return {
        "turn": narrator_for(game, rules, table.seat).turn(table),
        "cards": dialogue.holding(table.seat),
        "middle": dialogue.middle(),
        "move": dialogue.answer(verdict.made.move).words,
        "better": dialogue.answer(verdict.better).words,
        "exact": verdict.is_exact,
    }


def _mistake_lines(told: dict[str, Any], cost: Mean) -> Iterator[str]:
    if told["exact"]:
        words = _(
            "Turn {turn}: {move}. Better, by {games} games in 100 against best play: {better}."
        )
    elif told["turn"]:
        words = _("Turn {turn}: {move}. Better, by {games} {margin} games in 100: {better}.")
    else:
        words = _("Before play: {move}. Better, by {games} {margin} games in 100: {better}.")
    yield "  " + words.format(**told, games=_in_100(cost.value, 1), margin=_margin(cost))
    yield f"      {told['cards']}"
    if told["turn"]:
        yield f"      {told['middle']}"


def _luck_lines(review: Review) -> Iterator[str]:
    cost = review.cost
    if cost.is_clear:
        total = _("In all, the decisions cost {games} {margin} games in 100.")
    else:
        total = _("In all, the decisions cost too little to be sure of: {games} {margin} in 100.")
    if review.decisions:
        yield total.format(games=_in_100(cost.value, 1), margin=_margin(cost))
    if cost.value > 1:
        yield _("That is over 100, because a chance that was thrown away can come back.")
    if review.result is not None and review.luck is not None:
        yield _(
            "An even chance is {even}, and the result {result}. "
            "That leaves {luck} in 100 to luck and the others' play."
        ).format(
            even=format_percent(review.even_chance, 0),
            result=format_percent(review.result, 0),
            luck=format_number(100 * review.luck, signed=True),
        )


def _in_100(chance: float, decimals: int = 0) -> str:
    return format_number(100 * chance, decimals)


def _margin(mean: Mean) -> str:
    return f"±{_in_100(STANDARD_ERRORS * mean.error, 1)}"


def _json(mean: Mean) -> dict[str, Any]:
    margin = STANDARD_ERRORS * mean.error
    return {"value": mean.value, "ci": [mean.value - margin, mean.value + margin]}
