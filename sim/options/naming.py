"""Naming a set of rules, in a sentence or as flags."""

from contextlib import suppress
from dataclasses import replace

from vandsim.sim.options.kinds import Ranks
from vandsim.sim.options.rulebook import RuleSet
from vandsim.sim.text.commands import flags
from vandsim.sim.text.errors import InputError
from vandsim.sim.text.language import _, ngettext

_MOST_LABELS = 3


def preset_of(rules: RuleSet) -> str | None:
    """The name of the preset that these rules amount to, if there is one."""
    for name in rules.rulebook.presets:
        with suppress(InputError):
            if (
                rules.rulebook.resolve(name, players=rules.players, head_starts=rules.head_starts)
                == rules
            ):
                return name
    return None


def rule_flags(rules: RuleSet) -> list[str]:
    """Options that give these rules anywhere, without the rule file that they were read from."""
    pairs = [f"{name}={text}" for name, text in rules.differences().items()]
    preset = preset_of(replace(rules, code=None)) if pairs else None
    code = rules.code.path if rules.code else None
    return flags({"rules": preset, "rule": None if preset else pairs, "rule_code": code})


def changed_options(rules: RuleSet, base: RuleSet) -> list[str]:
    """The options that are not as in `base`, in the order of the rule sheet.

    An automatic option that only follows the others, as the number of decks does, is left out.
    """
    set_in_either = rules.differences() | base.differences()
    return [name for name in rules.values if name in set_in_either and rules[name] != base[name]]


def dropped_part(rules: RuleSet, base: RuleSet, name: str) -> str:
    """If an option has only lost some of its ranks, the name of the rule for those ranks."""
    option = rules.rulebook.options[name]
    if type(option.kind) is not Ranks or not set() < set(rules[name]) < set(base[name]):
        return ""
    return option.label(tuple(rank for rank in base[name] if rank not in rules[name]))


def _change_label(rules: RuleSet, base: RuleSet, name: str) -> str:
    dropped = dropped_part(rules, base, name)
    return _("Dropping “{rule}”").format(rule=dropped) if dropped else rules.label(name)


def change_labels(rules: RuleSet, base: RuleSet) -> list[str]:
    """The name at the table of each rule that is not as in `base`: "Chancing a card when stuck"."""
    labels = [_change_label(rules, base, name) for name in changed_options(rules, base)]
    if rules.code != base.code:
        own = _("The rule in {file}") if rules.code else _("Without the rule in {file}")
        code = rules.code or base.code
        labels += [own.format(file=code.file_name)] if code else []
    return labels


def variant_title(rules: RuleSet, base: RuleSet) -> str:
    """What `rules` change in `base`, as a heading for the reader: "Chancing a card when stuck"."""
    labels = change_labels(rules, base)
    if len(labels) > 1 and (preset := preset_of(rules)):
        return preset_title(preset)
    if len(labels) > _MOST_LABELS:
        named, rest = labels[: _MOST_LABELS - 1], len(labels) - _MOST_LABELS + 1
        more = ngettext("{number} more change", "{number} more changes", rest)
        labels = [*named, more.format(number=rest)]
    return " + ".join(labels) or _("The same rules")


def rules_title(rules: RuleSet) -> str:
    """A heading for the reader: "Swedish rules", or else "House rules"."""
    preset = preset_of(rules)
    return preset_title(preset) if preset else _("House rules")


def preset_title(preset: str) -> str:
    name = preset.replace("-", " ").title()
    own_words = {"standard": _("Standard rules"), "swedish": _("Swedish rules")}
    return own_words.get(preset) or _("{preset} rules").format(preset=name)
