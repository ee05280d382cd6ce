"""The parts of `advise`'s answer that are about an endgame's exact solution, or the lack of one."""

from collections.abc import Callable, Mapping
from fractions import Fraction
from typing import Any

from vandsim.reports.advice.reasons import event_text
from vandsim.reports.layout.report import Section
from vandsim.reports.layout.wording import PERCENT, sentences
from vandsim.reports.statistics.intervals import Estimate
from vandsim.reports.statistics.ranking import RankedOption, Ranking
from vandsim.sim.options.aims import NOT_LAST, WIN
from vandsim.sim.positions.solution import Solution, SolvedMove
from vandsim.sim.text.language import N_, _, ngettext
from vandsim.sim.text.spelling import capitalised

ADVICE = {
    WIN: N_("{move}: your exact chance of winning is {rate}."),
    NOT_LAST: N_("{move}: your exact risk of coming last is {rate}."),
}
OBSTACLES = {
    "strategies": N_("This was played out, not solved, because --as or --against was given."),
    "not_an_endgame": N_("This was played out, as only two players with no stock can be solved."),
    "unknown_hand": N_(
        "This was played out, not solved, because some of your opponent’s hand is unknown."
    ),
    "unknown_cards": N_(
        "This was played out, not solved, because some cards that were seen are not named."
    ),
    "too_large": N_("This was played out, because the position is too large to solve."),
}


class ExactRanking(Ranking):
    """Reads a `Solution` in a run's findings. No figure has an interval."""

    def __init__(self, findings: Mapping[str, Any]) -> None:
        self.solution, self.aim = Solution.from_json(findings["solution"]), findings["aim"]
        self._may_win = findings["may_win"]

    def solved(self, index: int) -> SolvedMove:
        return next(move for move in self.solution.moves if move.option == index)

    def rate(self, index: int, aim: str | None = None) -> Estimate:
        """If the other aim was out of reach, it gets bounds, and its value if all games end."""
        low, high = map(float, self._bounds(index, aim or self.aim))
        return Estimate(high if aim == WIN else low, low, high)

    def _ranked(self) -> list[RankedOption]:
        chances = {
            move.option: self._bounds(move.option, self.aim)[0] for move in self.solution.moves
        }
        best, most = next(iter(chances.items()))
        return [
            RankedOption(
                index,
                0,
                _exactly(each),
                None if index == best else _exactly(each - most),
                each == most,
            )
            for index, each in chances.items()
        ]

    def _bounds(self, index: int, aim: str) -> tuple[Fraction, Fraction]:
        move = self.solved(index)
        win, loss = Fraction(*move.win or (0, 1)), Fraction(*move.loss or (0, 1))
        if aim == WIN and not self._may_win:
            return Fraction(0), Fraction(0)
        if aim == WIN:
            return win, win if move.win else 1 - loss
        return 1 - loss if move.loss else win, 1 - loss

    def headline(self, words: Callable[[int], str]) -> str:
        """`words` gives a move by its index."""
        best, *others = self.options
        rate = self._figure(best)
        advice = _(ADVICE[self.aim]).format(move=capitalised(words(best.index)), rate=rate)
        if not others:
            return sentences(advice, _("That is your only legal move."))
        if not best.rate.value:
            return _("No move helps against best play: with each of them your exact chance is 0%.")
        if self.ties:
            text = ngettext(
                "“{move}” is just as good.",
                "{number} other moves, such as “{move}”, are just as good.",
                len(self.ties),
            )
        else:
            text = _("With “{move}”, the next best, it is {rate}.")
        rate = self._figure(others[0])
        move = words(others[0].index)
        move = capitalised(move) if len(self.ties) == 1 else move
        rest = text.format(number=len(self.ties), move=move, rate=rate)
        return sentences(advice, rest)

    def _figure(self, option: RankedOption) -> str:
        return exact_percent(option.rate.value if self.aim == WIN else 1 - option.rate.value)

    def line(self) -> list[Section]:
        """How a forced win goes, if there is one."""
        if not self.solution.line:
            return []
        text = sentences(*map(event_text, self.solution.line))
        if self.solution.is_quickest:
            heading = _("The forced win, against the longest defence")
            return [Section(heading, [sentences(text, _("You are out."))])]
        return [Section(_("One way for the forced win to begin"), [text])]

    def notes(self) -> list[str]:
        hidden, pool = self.solution.hidden, self.solution.pool
        unnamed = _(
            "Each hidden card is taken to be any of the {cards} cards that you have not named, for "
            "your opponent too. Naming the burnt cards makes it more exact."
        )
        two_left = _("Somebody is out already, so to win here is to get out before your opponent.")
        return [
            *[unnamed.format(cards=pool)] * (0 < hidden < pool),
            *[two_left] * (not self._may_win),
        ]


def exact_percent(chance: float) -> str:
    """Never rounded to 0% or 100%."""
    doubt = min(chance, 1 - chance)
    return PERCENT(chance, PERCENT.decimals_to_see(doubt) if doubt else 0)


def _exactly(chance: Fraction) -> Estimate:
    return Estimate.around(float(chance), 0.0)
