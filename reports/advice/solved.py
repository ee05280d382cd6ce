"""The parts of `advise`'s answer that are about an endgame's exact solution, or the lack of one."""

from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property

from vandsim.reports.advice.reasons import event_text
from vandsim.reports.layout.tables import Cell, Column, Table
from vandsim.reports.layout.wording import PERCENT, sentences
from vandsim.reports.statistics.intervals import Estimate
from vandsim.reports.statistics.ranking import RankedOption, Ranking
from vandsim.sim.positions.solution import Solution
from vandsim.sim.text.language import N_, _, ngettext

ADVICE = {
    "win": N_("{move}: your exact chance of winning is {rate}."),
    "not-last": N_("{move}: your exact chance of avoiding last place is {rate}."),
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


@dataclass(frozen=True)
class ExactRanking(Ranking):
    """Reads a `Solution` in `findings`. No game was played, and no figure has an interval."""

    @cached_property
    def solution(self) -> Solution:
        return Solution.from_json(self.findings["solution"])

    @cached_property
    def options(self) -> list[RankedOption]:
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

    @property
    def is_fresh(self) -> bool:
        return True

    @property
    def unfinished(self) -> int:
        return 0

    def rate(self, index: int, aim: str | None = None) -> Estimate:
        """If the other aim was out of reach, it gets bounds, and its value if all games end."""
        low, high = map(float, self._bounds(index, aim or self.aim))
        return Estimate(high if aim == "win" else low, low, high)

    def _bounds(self, index: int, aim: str) -> tuple[Fraction, Fraction]:
        move = next(each for each in self.solution.moves if each.option == index)
        win, loss = Fraction(*move.win or (0, 1)), Fraction(*move.loss or (0, 1))
        if aim == "win" and not self.findings["may_win"]:
            return Fraction(0), Fraction(0)
        if aim == "win":
            return win, win if move.win else 1 - loss
        return 1 - loss if move.loss else win, 1 - loss

    def headline(self, moves: list[str]) -> str:
        """`moves` are in words, by index."""
        best, *others = self.options
        move = moves[best.index]
        rate = exact_percent(best.rate.value)
        advice = _(ADVICE[self.aim]).format(move=move[0].upper() + move[1:], rate=rate)
        if not others:
            return sentences(advice, _("That is your only legal move."))
        if not best.rate.value:
            return _("No move helps against best play: your exact chance is 0% with each.")
        if self.ties:
            text = ngettext(
                "“{move}” is just as good.",
                "{number} other moves, such as “{move}”, are just as good.",
                len(self.ties),
            )
        else:
            text = _("With “{move}”, the next best, it is {rate}.")
        rate = exact_percent(others[0].rate.value)
        rest = text.format(number=len(self.ties), move=moves[others[0].index], rate=rate)
        return sentences(advice, rest)

    def doubt(self) -> str:
        perfect = _("This is against a perfect opponent who knows your hand.")
        weaker = _(
            "To see how the moves fare against one who makes mistakes, add --against lowest."
        )
        return sentences(perfect, weaker * (not self.best.rate.value))

    def without_intervals(self, table: Table) -> Table:
        """A race's table of options, with its data as it is, and its figures shown plainly."""
        hidden = [each._replace(heading=None) if each.unit else each for each in table.columns]
        rows = [
            [row[0], Cell(exact_percent(option.rate.value)), *row[1:]]
            for row, option in zip(table.rows, self.options, strict=True)
        ]
        columns = [hidden[0], Column(None, _("Exact chance"), PERCENT), *hidden[1:]]
        return replace(table, columns=columns, rows=rows, caption="")

    def line(self) -> dict[str, str]:
        """How a forced win goes, under its heading."""
        if not self.solution.line:
            return {}
        text = sentences(*map(event_text, self.solution.line))
        if self.solution.is_quickest:
            return {
                _("The forced win, against the longest defence"): sentences(text, _("You are out."))
            }
        return {_("One way for the forced win to begin"): text}

    def notes(self) -> list[str]:
        hidden, pool = self.solution.hidden, self.solution.pool
        unnamed = _(
            "Each hidden card is taken to be any of the {cards} cards that you have not named, for "
            "your opponent too. If you remember burnt cards, name them with --gone."
        )
        two_left = _("Somebody is out already, so to win here is to get out before your opponent.")
        return [
            *[unnamed.format(cards=pool)] * (0 < hidden < pool),
            *[two_left] * (not self.findings["may_win"]),
        ]


def exact_percent(chance: float) -> str:
    """Never rounded to 0% or 100%."""
    doubt = min(chance, 1 - chance)
    return PERCENT(chance, PERCENT.decimals_to_see(doubt) if doubt else 0)


def _exactly(chance: Fraction) -> Estimate:
    return Estimate.around(float(chance), 0.0)
