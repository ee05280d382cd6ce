"""The variants that are worth trying when the user names none."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import combinations

from vandsim.sim.options.kinds import Ranks
from vandsim.sim.options.rulebook import RuleSet
from vandsim.sim.text.errors import InputError


def single_changes(base: RuleSet, *, dropping: bool = False) -> Iterator[tuple[str, RuleSet]]:
    """Each option's usual values, less those that `base` has, refuses, or makes idle.

    With `dropping`, an option that has several ranks is also tried without each of them.
    """
    seen = {base}
    for option in base.rulebook.options.values():
        ranks = base[option.name] if dropping and type(option.kind) is Ranks else ()
        fewer = combinations(ranks, len(ranks) - 1) if len(ranks) > 1 else ()
        for value in (*option.usual, *map(option.kind.text, fewer)):
            change = f"{option.name}={value}"
            with suppress(InputError):
                rules = base.changed(change)
                if rules not in seen and set(rules.warnings) <= set(base.warnings):
                    seen.add(rules)
                    yield change, rules
