"""Naming a set of rules, in a sentence or as flags."""

from contextlib import suppress

from vandsim.sim.options.rulebook import RuleSet
from vandsim.sim.text.commands import flags
from vandsim.sim.text.errors import InputError


def preset_of(rules: RuleSet) -> str | None:
    """The name of the preset that these rules amount to, if there is one."""
    for name in rules.rulebook.presets:
        with suppress(InputError):
            if rules.rulebook.resolve(name, players=rules.players) == rules:
                return name
    return None


def rule_flags(rules: RuleSet) -> list[str]:
    """Options that give these rules anywhere, without any file that they were read from."""
    if not (differences := rules.differences()):
        return []
    if preset := preset_of(rules):
        return flags({"rules": preset})
    return flags({"rule": [f"{name}={text}" for name, text in differences.items()]})


def rules_name(rules: RuleSet) -> str:
    """To follow "under" in a sentence."""
    if not (differences := rules.differences()):
        return "standard rules"
    if preset := preset_of(rules):
        return f"{preset} rules"
    return f"house rules ({' '.join(f'{name}={text}' for name, text in differences.items())})"
