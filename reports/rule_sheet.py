"""A table's rules on one page, to print."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

from vandsim.reports.charts.paper import STAR, Item, Paper
from vandsim.sim.options.naming import change_labels, rules_title
from vandsim.sim.options.rulebook import RuleSet
from vandsim.sim.text.language import _

MOST_NAMED = 5
"""So many house rules are also named under the title, where a phone shows them at once."""


class RuleSheet(Paper):
    """`rules` in the reader's language. `names` say who has any head starts, in seat order."""

    def __init__(self, rules: RuleSet, names: Sequence[str] = ()) -> None:
        lines = rules.sheet(names=names)
        subtitle = _("For {players} players.").format(players=rules.players)
        if any(line.differs for line in lines):
            key = _("{mark} marks what differs from the standard rules.")
            subtitle += " " + key.format(mark=STAR)
        standard = rules.rulebook.resolve(players=rules.players)
        labels = change_labels(replace(rules, code=None), standard)
        if len(labels) <= MOST_NAMED:
            subtitle += "".join(f" {STAR}\N{NO-BREAK SPACE}{label}." for label in labels)
        sections = {
            _(heading): [Item(line.text, line.differs) for line in group]
            for heading, group in groupby(lines, lambda line: line.heading)
        }
        super().__init__(f"{rules.rulebook.title}: {rules_title(rules)}", subtitle, sections)
