"""The variants that are worth trying when the user names none."""

from collections.abc import Iterator
from contextlib import suppress

from vandsim.sim.options.rulebook import RuleSet
from vandsim.sim.text.errors import InputError


def single_changes(base: RuleSet) -> Iterator[tuple[str, RuleSet]]:
    """Each option's usual values, less those that `base` has, refuses, or makes idle."""
    seen = {base}
    for option in base.rulebook.options.values():
        for value in option.usual:
            change = f"{option.name}={value}"
            with suppress(InputError):
                rules = base.changed(change)
                if rules not in seen and set(rules.warnings) <= set(base.warnings):
                    seen.add(rules)
                    yield change, rules
