"""What `vandsim.advise` returns."""

from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property
from typing import Any

from vandsim.reports.advice.race import RaceResult
from vandsim.reports.advice.reasons import event_text, solved_reason
from vandsim.reports.advice.solved import OBSTACLES, ExactRanking, exact_percent
from vandsim.reports.layout.report import Chart, Phrase, Section
from vandsim.reports.layout.tables import Column, Table
from vandsim.reports.layout.wording import PERCENT, sentences
from vandsim.reports.statistics.intervals import Estimate
from vandsim.reports.statistics.ranking import RankedOption, Ranking
from vandsim.sim.options.aims import NOT_LAST, WIN
from vandsim.sim.positions.position import player_label, position_from
from vandsim.sim.positions.reading import read_position
from vandsim.sim.text.cards import Card, card_label
from vandsim.sim.text.errors import InputError
from vandsim.sim.text.language import ENGLISH, N_, _, current_language, listed
from vandsim.sim.text.spelling import capitalised, uncapitalised

CERTAIN = {WIN: N_("you are certain to win"), NOT_LAST: N_("you are certain not to come last")}
AGAINST_CASUAL = {
    WIN: N_(
        "Against a casual opponent, “{move}” wins {rate} of games, and “{other}” only {others}."
    ),
    NOT_LAST: N_(
        "Against a casual opponent, you come last in {rate} of games after “{move}”, and in "
        "{others} after “{other}”."
    ),
}


class AdviceResult(RaceResult, kind="advise"):
    """Every legal move in one position, best first."""

    @property
    def move(self) -> str:
        """The move to make, such as "lay 9 9"."""
        return str(self._moves[self.ranking.best.index]["text"])

    @property
    def exact(self) -> bool:
        """Whether the position was solved, rather than played out."""
        return "solution" in self.record.findings

    @property
    def certain(self) -> bool:
        """Whether the move is sure to reach the aim, whatever the others hold and do."""
        return self.ranking.best.rate.low == 1

    @property
    def assumptions(self) -> list[str]:
        """What was assumed or dealt at random, because the position left it out."""
        with self.in_its_language():
            return list(self._position()[1])

    @cached_property
    def ranking(self) -> Ranking:
        return ExactRanking(self.record.findings) if self.exact else super().ranking

    def option_phrase(self, index: int) -> Phrase:
        return _translated(self._moves[index]["phrase"])

    def option_words(self, index: int) -> str:
        parts = self.option_phrase(index)
        return " ".join(part if isinstance(part, str) else card_label(*part) for part in parts)

    def option_reason(self, index: int, praised: set[str] | None = None) -> str:
        if isinstance(self.ranking, ExactRanking) and index != self._way_out:
            return solved_reason(self.ranking.solved(index))
        return super().option_reason(index, praised)

    def shown(self, figure: Estimate) -> str:
        return exact_percent(figure.value) if self.exact else super().shown(figure)

    def describe_headline(self) -> str:
        best = self.ranking.best.index
        if isinstance(self.ranking, ExactRanking) and best != self._way_out:
            advice = self.ranking.headline(self.option_words)
            return sentences(self.on_the_aim(), advice, self._against_casual())
        outcome = _(CERTAIN[self.ranking.aim]) if self.certain else self.outcome()
        advice = f"{capitalised(self.option_words(best))}: {outcome}."
        return sentences(self.on_the_aim(), advice, self._on_the_rest())

    def describe_cards(self) -> dict[str, Phrase]:
        """Opponents of whom the same is known share a row."""
        rows, seats = self.record.findings["cards"], self.record.players

        def name(row: int | str, phrase: Any) -> str:
            if isinstance(row, str):
                return _(row)
            alike = [n for n, same in rows if same == phrase and isinstance(n, int) and n]
            if not (row and alike[1:]):
                return player_label(row, seats)
            if len(alike) == seats - 1:
                return _("each opponent")
            return _("opponents {numbers}").format(numbers=listed(map(str, alike)))

        return {capitalised(name(row, phrase)): _translated(phrase) for row, phrase in rows}

    def describe_doubt(self) -> str:
        if isinstance(self.ranking, ExactRanking):
            return _("This is against a perfect opponent who knows your hand.") * (not self.certain)
        return super().describe_doubt()

    def describe_sections(self) -> list[Section]:
        sections = super().describe_sections()
        if isinstance(self.ranking, ExactRanking) and self._way_out is None:
            sections += self.ranking.line()
        return sections

    def describe_json(self) -> dict[str, Any]:
        line = self.ranking.solution.line if isinstance(self.ranking, ExactRanking) else []
        return {
            "position": self.record.settings["position"],
            "assumptions": self.record.findings["assumptions"],
            "exact": self.exact,
            "not_exact": self.record.findings["not_exact"],
            "certain": self.certain,
            "line": [event_text(event) for event in line],
            **self.race_json([{"move": move["text"]} for move in self._moves]),
            "against_casual": self._against_casual_json(),
        }

    def describe_tables(self) -> list[Table]:
        moves = [[self.option_words(index)] for index in range(len(self._moves))]
        columns = [Column("place", _("Where")), Column("cards", _("What"))]
        return [
            self.options_table([Column("move", _("Move"))], moves),
            Table("position", _("The position"), columns, self._position()[0]),
        ]

    def describe_charts(self) -> list[Chart]:
        return [self.options_chart(_("Which move to make"))]

    def describe_notes(self) -> list[str]:
        if isinstance(self.ranking, ExactRanking):
            return self.ranking.notes()
        return [_("The cards that you cannot see are dealt afresh, at random, for every game.")]

    def describe_method(self) -> list[str]:
        """The assumptions stand here, since they name the flags that would replace them."""
        assumed, obstacle = _("Assumed: {assumption}"), self.record.findings["not_exact"]
        lines = [assumed.format(assumption=uncapitalised(s)) for s in self._position()[1]]
        return [*lines, *([_(OBSTACLES[obstacle])] if obstacle else []), *super().describe_method()]

    @property
    def _moves(self) -> list[dict[str, Any]]:
        return list(self.record.findings["moves"])

    @property
    def _way_out(self) -> int | None:
        index: int | None = self.record.findings["way_out"]
        return index

    def headline_rival(self) -> RankedOption | None:
        is_contested = len(self._moves) > 1 and self.ranking.best.index != self._way_out
        return self.ranking.options[1] if is_contested else None

    def _on_the_rest(self) -> str:
        if len(self._moves) == 1:
            return _("That is your only legal move.")
        if (second := self.headline_rival()) is None:
            return "" if self.certain else _("That is a sure way out of this round.")
        if not second.tied:
            text = _("That is {gain} games in 100 better than “{move}”, the next best.")
        elif self.seems_worse(second):
            text = _("The next best, “{move}”, did {gain} games in 100 worse, which may be chance.")
        else:
            text = _("The next best, “{move}”, did about as well.")
        return text.format(gain=self.lead_over(second.index), move=self.option_words(second.index))

    def _against_casual(self) -> str:
        """A sentence, if a move as good as any against best play is worse against a casual one."""
        if self.played is None:
            return ""
        played, aim = self.played, self.ranking.aim
        perfect = [each.index for each in self.ranking.options if each.tied]
        if played.best.index not in perfect:
            perfect = perfect[:1]
        if (other := next((i for i in perfect if not played.option(i).tied), None)) is None:
            return ""
        rate, others = (played.rate(index).value for index in (played.best.index, other))
        return _(AGAINST_CASUAL[aim]).format(
            move=self.option_words(played.best.index),
            other=self.option_words(other),
            rate=PERCENT(rate if aim == WIN else 1 - rate, 0),
            others=PERCENT(others if aim == WIN else 1 - others, 0),
        )

    def _against_casual_json(self) -> list[dict[str, Any]]:
        if not self.exact or (played := self.played) is None:
            return []
        return [
            {
                "move": self._moves[each.index]["text"],
                "win_rate": played.rate(each.index, WIN).value,
                "last_rate": 1 - played.rate(each.index, NOT_LAST).value,
                "tied_with_best": each.tied,
            }
            for each in played.options
        ]

    def _position(self) -> tuple[Sequence[Sequence[str]], Sequence[str]]:
        """The position as it was understood, and what was assumed, in the reader's language."""
        findings = self.record.findings
        if current_language() != ENGLISH:
            with suppress(InputError):  # it may be possible only under rule code, which is not run
                said = read_position(self.game, None, self.record.settings["position"])
                position = position_from(said.at_table_of(self.record.players), self.rules)
                return position.summary, position.assumptions
        return findings["summary"], findings["assumptions"]


def _translated(phrase: Sequence[Any]) -> Phrase:
    return [_(part) if isinstance(part, str) else Card(*part) for part in phrase]
