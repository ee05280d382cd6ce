"""What `vandsim.advise` returns."""

from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property
from typing import Any

from vandsim.reports.advice.race import RaceResult
from vandsim.reports.advice.reasons import Sequels, event_text, solved_reason
from vandsim.reports.advice.solved import OBSTACLES, ExactRanking
from vandsim.reports.charts import Chart, Phrase
from vandsim.reports.layout.tables import Column, Table
from vandsim.reports.layout.wording import IN_100, PERCENT, sentences
from vandsim.reports.statistics.ranking import Ranking
from vandsim.sim.engine.counts import Counts
from vandsim.sim.positions.position import position_from
from vandsim.sim.positions.reading import read_position
from vandsim.sim.text.cards import card_label
from vandsim.sim.text.errors import InputError
from vandsim.sim.text.language import ENGLISH, N_, _, current_language, ngettext

ADVICE = {
    "win": N_("{move}: you win {rate} of games."),
    "not-last": N_("{move}: you avoid last place in {rate} of games."),
}
MOST_EXPLAINED = 3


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
    def assumptions(self) -> list[str]:
        """What was assumed or dealt at random, because the position left it out."""
        return list(self.record.findings["assumptions"])

    @cached_property
    def ranking(self) -> Ranking:
        kind = ExactRanking if self.exact else Ranking
        return kind(self.record.counts, self.record.findings, self.record.settings["aim"])

    def option_phrase(self, index: int) -> Phrase:
        parts = self._moves[index]["phrase"]
        return [_(part) if isinstance(part, str) else (part[0], part[1]) for part in parts]

    def describe_headline(self) -> str:
        moves, best = self._worded(), self.ranking.best
        if isinstance(self.ranking, ExactRanking):
            return self.ranking.headline(moves)
        move, rate = _capitalised(moves[best.index]), PERCENT(best.rate.value)
        advice = _(ADVICE[self.ranking.aim]).format(move=move, rate=rate)
        return sentences(advice, self._on_the_rest(moves))

    def describe_doubt(self) -> str:
        if isinstance(self.ranking, ExactRanking):
            return self.ranking.doubt()
        obstacle = self.record.findings.get("not_exact")
        why = _(OBSTACLES[obstacle]) if obstacle and obstacle != "not_an_endgame" else ""
        return sentences(why, super().describe_doubt())

    def describe_warnings(self) -> list[str]:
        return [] if self.exact else super().describe_warnings()

    def describe_answers(self) -> dict[str, str]:
        moves, reasons = self._worded(), self._reasons()
        best = [each.index for each in self.ranking.options[:MOST_EXPLAINED]]
        answers = {_capitalised(moves[index]): reasons[index] for index in best if reasons}
        return answers | (self.ranking.line() if isinstance(self.ranking, ExactRanking) else {})

    def describe_json(self) -> dict[str, Any]:
        reasons = self._reasons()
        names = [
            {"move": move["text"], "reason": reasons.get(index)}
            for index, move in enumerate(self._moves)
        ]
        line = self.ranking.solution.line if isinstance(self.ranking, ExactRanking) else []
        return {
            "position": self.record.settings["position"],
            "assumptions": self.assumptions,
            "exact": self.exact,
            "not_exact": self.record.findings.get("not_exact"),
            "line": [event_text(event) for event in line],
            **self.race_json(names),
        }

    def describe_tables(self) -> list[Table]:
        moves, column = self._worded(), Column("move", _("Move"))
        options = self.options_table([column], [[move] for move in moves])
        if isinstance(self.ranking, ExactRanking):
            options = self.ranking.without_intervals(options)
        columns = [Column("place", _("Where")), Column("cards", _("What"))]
        return [options, Table("position", _("The position"), columns, self._position()[0])]

    def describe_charts(self) -> list[Chart]:
        return [self.options_chart(_("Which move to make"))]

    def describe_notes(self) -> list[str]:
        assumed = _("Assumed: {assumption}")
        notes = [assumed.format(assumption=s[0].lower() + s[1:]) for s in self._position()[1]]
        if isinstance(self.ranking, ExactRanking):
            return notes + self.ranking.notes()
        notes.append(
            _("The cards that you cannot see are dealt afresh, at random, for every game.")
        )
        if self.record.findings.get("not_exact") == "not_an_endgame":
            notes.append(_(OBSTACLES["not_an_endgame"]))
        return notes + super().describe_notes()

    @property
    def _moves(self) -> list[dict[str, Any]]:
        return list(self.record.findings["moves"])

    def _worded(self) -> list[str]:
        """The moves in the reader's language."""
        phrases = map(self.option_phrase, range(len(self._moves)))
        return [
            " ".join(part if isinstance(part, str) else card_label(*part) for part in phrase)
            for phrase in phrases
        ]

    def _on_the_rest(self, moves: Sequence[str]) -> str:
        if ties := self.ranking.ties:
            return ngettext(
                "It ties with “{move}”, which may be just as good.",
                "It ties with {number} other moves, such as “{move}”, which may be just as good.",
                len(ties),
            ).format(number=len(ties), move=moves[ties[0].index])
        if len(moves) == 1:
            return _("That is your only legal move.")
        second = self.ranking.options[1].index
        gain = IN_100.size(self.ranking.gain_over({second: 1}).value)
        text = _("That is {gain} games in 100 better than “{move}”, the next best.")
        return text.format(gain=gain, move=moves[second])

    def _reasons(self) -> dict[int, str]:
        """By index. A run that was interrupted, or saved before there were reasons, has none."""
        if isinstance(self.ranking, ExactRanking):
            return {move.option: solved_reason(move) for move in self.ranking.solution.moves}
        counted = self.record.findings.get("sequels")
        if not counted or not (counts := Counts.from_json(counted)).deals:
            return {}
        cards = [card_label(*card) for card in self.record.findings["cards"]]
        sequels = Sequels(counts, next(iter(self.game.mechanics.counters)), self._worded(), cards)
        best, *others = self.ranking.options
        runner_up = next((each.index for each in others), None)
        reasons = {o.index: sequels.reason(o.index, best.index, in_favour=o.tied) for o in others}
        return reasons | {best.index: sequels.reason(best.index, runner_up, in_favour=True)}

    def _position(self) -> tuple[Sequence[Sequence[str]], Sequence[str]]:
        """The position as it was understood, and what was assumed, in the reader's language."""
        findings = self.record.findings
        if current_language() != ENGLISH:
            with suppress(InputError):  # it may be possible only under rule code, which is not run
                said = read_position(self.game, None, self.record.settings["position"])
                position = position_from(said.at_table_of(self.record.players), self.rules)
                return position.summary, position.assumptions
        return findings["summary"], findings["assumptions"]


def _capitalised(text: str) -> str:
    return text[0].upper() + text[1:]
