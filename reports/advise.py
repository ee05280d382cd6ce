"""What `vandsim.advise` returns."""

from typing import Any

from vandsim.reports.charts import Chart, Phrase
from vandsim.reports.race import RaceResult
from vandsim.reports.tables import Column, Table
from vandsim.reports.wording import IN_100, PERCENT, sentences
from vandsim.sim.text.cards import card_label
from vandsim.sim.text.language import N_, _, ngettext

ADVICE = {
    "win": N_("{move}: you win {rate} of games."),
    "not-last": N_("{move}: you avoid last place in {rate} of games."),
}


class AdviceResult(RaceResult, kind="advise"):
    """Every legal move in one position, best first."""

    @property
    def move(self) -> str:
        """The move to make, such as "lay 9 9"."""
        return str(self._moves[self.ranking.best.index]["text"])

    @property
    def assumptions(self) -> list[str]:
        """What was assumed or dealt at random, because the position left it out."""
        return list(self.record.findings["assumptions"])

    @property
    def _moves(self) -> list[dict[str, Any]]:
        return list(self.record.findings["moves"])

    def option_phrase(self, index: int) -> Phrase:
        parts = self._moves[index]["phrase"]
        return [_(part) if isinstance(part, str) else (part[0], part[1]) for part in parts]

    def _worded(self, index: int) -> str:
        parts = self.option_phrase(index)
        return " ".join(part if isinstance(part, str) else card_label(*part) for part in parts)

    def describe_headline(self) -> str:
        best = self.ranking.best
        move, rate = self._worded(best.index), PERCENT(best.rate.value)
        advice = _(ADVICE[self.ranking.aim]).format(move=move[0].upper() + move[1:], rate=rate)
        return sentences(advice, self._on_the_rest())

    def _on_the_rest(self) -> str:
        if ties := self.ranking.ties:
            return ngettext(
                "It ties with “{move}”, which may be just as good.",
                "It ties with {number} other moves, such as “{move}”, which may be just as good.",
                len(ties),
            ).format(number=len(ties), move=self._worded(ties[0].index))
        if len(self._moves) == 1:
            return _("That is your only legal move.")
        second = self.ranking.options[1].index
        gain = IN_100.size(self.ranking.gain_over({second: 1}).value)
        text = _("That is {gain} games in 100 better than “{move}”, the next best.")
        return text.format(gain=gain, move=self._worded(second))

    def describe_json(self) -> dict[str, Any]:
        asked = {"position": self.record.settings["position"], "assumptions": self.assumptions}
        return asked | self.race_json([{"move": move["text"]} for move in self._moves])

    def describe_tables(self) -> list[Table]:
        moves = [[self._worded(index)] for index in range(len(self._moves))]
        columns = [Column("place", _("Where")), Column("cards", _("What"))]
        return [
            self.options_table([Column("move", _("Move"))], moves),
            Table("position", _("The position"), columns, self.record.findings["summary"]),
        ]

    def describe_charts(self) -> list[Chart]:
        return [self.options_chart(_("Which move to make"))]

    def describe_notes(self) -> list[str]:
        assumed = _("Assumed: {assumption}")
        return [
            *(assumed.format(assumption=each[0].lower() + each[1:]) for each in self.assumptions),
            _("The cards that you cannot see are dealt afresh, at random, for every game."),
            *super().describe_notes(),
        ]
