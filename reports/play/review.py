"""Hints, the coach's warnings and the review of a game, as words or as JSON."""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from vandsim.reports.advice.reasons import OUT_OF_REACH, reason_for, reasons_in_a_row
from vandsim.reports.advice.solved import exact_percent
from vandsim.reports.layout.wording import PERCENT, Unit, sentences
from vandsim.reports.statistics.intervals import Estimate
from vandsim.reports.statistics.ranking import as_chance, with_interval
from vandsim.sim.games.dialogue import Dialogue, dialogue_for
from vandsim.sim.games.narrator import narrator_for
from vandsim.sim.options.aims import NOT_LAST, WIN
from vandsim.sim.studies.review import COACH_THRESHOLD, MOST_DECISIONS, Rating, Review, Verdict
from vandsim.sim.text.language import ENGLISH, N_, _, in_language, ngettext
from vandsim.sim.text.spelling import capitalised

HINTS, MISTAKES_SHOWN = 3, 5
GAMES_IN_100 = Unit(100)
HEADINGS = {
    (WIN, False): N_("Your chance of winning, against the players at this table:"),
    (NOT_LAST, False): N_("Your chance of not coming last, against the players at this table:"),
    (WIN, True): N_("Your chance of winning this round, since the game is too long to play out:"),
    (NOT_LAST, True): N_(
        "Your chance of not coming last in this round, since the game is too long to play out:"
    ),
}
"""By aim, and by whether only the round was played."""
METHODS = {
    WIN: N_("The figures are for winning, if a skilled player takes over after the move."),
    NOT_LAST: N_(
        "The figures are for not coming last, if a skilled player takes over after the move."
    ),
}


class HintedMove(NamedTuple):
    move: int
    words: str
    chance: str
    remark: str
    reason: str


class Hint(NamedTuple):
    heading: str
    moves: list[HintedMove]
    """The best first."""
    why: list[str]
    """Their reasons, to be read one after another."""

    def lines(self) -> list[str]:
        width = max(len(each.chance) for each in self.moves)
        rows = [
            f"  {each.chance:<{width}}  {each.words}" + f" ({each.remark})" * bool(each.remark)
            for each in self.moves
        ]
        return [self.heading, *rows, self.why[0]]


class CoachWarning(NamedTuple):
    text: str
    reason: str
    """Why the better move is better."""
    better: int
    objection: str
    """What speaks for and against the move that the player chose, with its name."""

    def lines(self) -> list[str]:
        return [sentences(self.text, self.reason)]

    def why(self) -> list[str]:
        return [*self.lines(), self.objection]


class Mistake(NamedTuple):
    turn: int | None
    table: Any
    """As it stood when the player was asked."""
    text: str
    reason: str
    position: list[str]

    def lines(self) -> list[str]:
        return [
            f"  {sentences(self.text, self.reason)}",
            *(f"      {line}" for line in self.position),
        ]


class ToldReview(NamedTuple):
    summary: str
    mistakes: list[Mistake]
    """The costliest first."""
    method: str

    def lines(self) -> list[str]:
        shown = [line for mistake in self.mistakes for line in mistake.lines()]
        return [self.summary, *shown, self.method]


def hint(rating: Rating) -> Hint:
    """The best few moves."""
    standings, (best, *others) = rating.standings, rating.order
    heading = _(HEADINGS[standings.aim, rating.is_of_round])
    if rating.exact:
        heading = _("Your exact chance, against a perfect opponent who knows your hand:")
    shown = [best, *others][:HINTS]
    if standings.best not in shown:
        shown[-1] = standings.best
    rival = next((each for each in others if _is_behind(rating, each)), next(iter(others), None))
    reason = _reasons(rating, rival)
    moves = [
        HintedMove(
            rating.moves[option],
            _words(rating, option),
            _chance(rating, option),
            _remark(rating, option),
            reason(option),
        )
        for option in shown
    ]
    return Hint(
        sentences(_(OUT_OF_REACH) * (standings.aim != rating.judge.aim), heading),
        moves,
        reasons_in_a_row(shown, partial(_words, rating), reason),
    )


def warning(rating: Rating, move: int) -> CoachWarning | None:
    """What the coach says of `move`, if it clearly costs more than a few games in 100."""
    if rating.seeming_cost(move) < COACH_THRESHOLD / 2:
        return None
    verdict, best = rating.verdict(move), rating.order[0]
    if not verdict.is_mistake(COACH_THRESHOLD):
        return None
    text = _("Coach: that costs about {games} games in 100. Better: {move}.")
    if rating.is_of_round:
        text = _("Coach: that costs about {games} rounds in 100. Better: {move}.")
    elif rating.standings.aim in rating.standings.certain:
        text = _("Coach: that costs about {games} games in 100. This is certain: {move}.")
    text = text.format(games=GAMES_IN_100(verdict.cost.value, 0), move=_words(rating, best))
    objection = _reasons(rating, None)(verdict.option)
    return CoachWarning(
        sentences(_(OUT_OF_REACH) * (rating.standings.aim != rating.judge.aim), text),
        _reasons(rating, verdict.option)(best),
        rating.moves[best],
        f"{capitalised(_words(rating, verdict.option))}: {objection}",
    )


def told(review: Review) -> ToldReview:
    """The words suit a person and a strategy alike. The heading is the caller's."""
    judged, mistakes = min(review.decisions, MOST_DECISIONS), len(review.mistakes)
    only = _("Of {decisions} decisions, only the last {number} were judged.")
    if not judged:
        summary = _("There was never a choice to make.")
    elif not mistakes:
        summary = ngettext(
            "The one decision was not a clear mistake.",
            "None of the {number} decisions was a clear mistake.",
            judged,
        )
    else:
        summary = _("Clear mistakes: {mistakes} in {number} decisions. The costliest:")
    summary = sentences(only * (judged < review.decisions), summary)
    of_rounds = _("Early in so long a game, only the round was played out.")
    return ToldReview(
        summary.format(decisions=review.decisions, number=judged, mistakes=mistakes),
        [_mistake(verdict) for verdict in review.mistakes[:MISTAKES_SHOWN]],
        sentences(
            _(METHODS[review.judge.aim]),
            of_rounds * any(verdict.rating.is_of_round for verdict in review.mistakes),
        ),
    )


def review_lines(review: Review) -> list[str]:
    return told(review).lines()


def review_json(review: Review) -> dict[str, Any]:
    with in_language(ENGLISH):
        mistakes = [_mistake_json(verdict) for verdict in review.mistakes]
    return {
        "seat": review.seat,
        "aim": review.judge.aim,
        "judge": review.judge.players[0].name,
        "decisions": review.decisions,
        "mistakes": mistakes,
        "cost": with_interval(review.cost).to_json(),
        "even_chance": review.even_chance,
        "luck": review.luck,
        "result": review.result,
    }


def _mistake(verdict: Verdict) -> Mistake:
    rating, cost = verdict.rating, with_interval(verdict.cost)
    table, best = rating.decision.game, rating.order[0]
    turn = narrator_for(rating.judge.rules.game, rating.decision.view.rules, table.seat).turn(table)
    if rating.exact:
        text = _(
            "Turn {turn}: {move}. Better, by {games} games in 100 against best play: {better}."
        )
    elif turn:
        text = _("Turn {turn}: {move}. Better, by {games} games in 100: {better}.")
    else:
        text = _("Before play: {move}. Better, by {games} games in 100: {better}.")
    text = text.format(
        turn=turn,
        move=_words(rating, verdict.option),
        games=GAMES_IN_100(cost.value if rating.exact else cost, 1),
        better=_words(rating, best),
    )
    reason = _reasons(rating, verdict.option)(best)
    return Mistake(turn, table, text, reason, _dialogue(rating).table_lines())


def _mistake_json(verdict: Verdict) -> dict[str, Any]:
    rating, mistake, dialogue = verdict.rating, _mistake(verdict), _dialogue(verdict.rating)
    return {
        "turn": mistake.turn,
        "cards": dialogue.holding(mistake.table.seat),
        "middle": dialogue.middle(),
        "position": mistake.position,
        "move": _words(rating, verdict.option),
        "better": _words(rating, rating.order[0]),
        "reason": mistake.reason,
        "exact": bool(rating.exact),
        "cost": with_interval(verdict.cost).to_json(),
    }


def _chance(rating: Rating, option: int) -> str:
    if rating.exact:
        return exact_percent(rating.exact[option])
    chance: Estimate = as_chance(rating.standings.chance(option))
    return PERCENT(chance, 1) if chance.margin else _("certain")


def _is_behind(rating: Rating, option: int) -> bool:
    if rating.exact:
        return rating.exact[option] < rating.exact[rating.order[0]]
    return rating.standings.could_gain(option) < 0


def _remark(rating: Rating, option: int) -> str:
    standings, best = rating.standings, rating.order[0]
    if option == best:
        return ""
    if option == standings.best and standings.could_gain(best) < 0:
        own, other = (PERCENT(standings.chance(each).value) for each in (option, best))
        return _("better against this opponent: {own} to {other}").format(own=own, other=other)
    is_close = not (rating.exact or rating.decision.way_out == best or _is_behind(rating, option))
    return _("too close to call") * is_close


def _reasons(rating: Rating, rival: int | None) -> Callable[..., str]:
    """`reason_for` any option of this rating. `rival` is what the best move is compared with."""
    grounds = rating.decision.grounds(rating.order[0], rival)

    def reason(option: int, praised: set[str] | None = None) -> str:
        return reason_for(option, grounds, partial(_words, rating), rating.judge.rules, praised)

    return reason


def _words(rating: Rating, option: int) -> str:
    return _dialogue(rating).answer(rating.moves[option]).words


def _dialogue(rating: Rating) -> Dialogue:
    decision = rating.decision
    return dialogue_for(decision.rules.game, decision.game, decision.view.rules)
