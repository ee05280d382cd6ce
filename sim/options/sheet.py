"""Making the rule sheet from the options, which are declared in the order of play."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from vandsim.sim.options.option import Option
from vandsim.sim.options.rulebook import RuleSet
from vandsim.sim.text.language import _

Wording = Callable[[RuleSet], Iterable[str]]


class Said(NamedTuple):
    """An entry of the sheet that is not said just as it stands.

    Args:
        entry: An option, a fixed sentence, or a function that gives sentences.
        when: Whether the rules call for it.
        by: Gives an option's sentences, where they depend on other options.
    """

    entry: Option | str | Wording
    when: Callable[[RuleSet], object] = lambda rules: True
    by: Callable[[RuleSet, Option], Iterable[str]] | None = None


Sections = Mapping[str, Sequence[Said | Option | str | Wording]]
"""The entries under each heading."""


def if_it_matters(option: Option) -> Said:
    """An option that is not mentioned while the others leave it without effect."""
    return Said(option, when=lambda rules: option.name not in _without_effect(rules))


def if_it_is_set(option: Option) -> Said:
    """An option that people at a table need not hear of, unless they have changed it."""
    return Said(option, when=lambda rules: option.name in rules.differences())


def options_in(sections: Sections) -> dict[str, Option]:
    entries = [_said(each).entry for section in sections.values() for each in section]
    return {entry.name: entry for entry in entries if isinstance(entry, Option)}


def sheet_of(sections: Sections, rules: RuleSet) -> dict[str, list[str]]:
    """An option that has no effect is said as its default is."""
    without_effect, places = _without_effect(rules), rules.rulebook.places(rules)

    def sentences(said: Said) -> Iterator[str]:
        entry = said.entry
        if not isinstance(entry, Option):
            yield from [_(entry).format(**places)] if isinstance(entry, str) else entry(rules)
        elif said.by:
            yield from said.by(rules, entry)
        else:
            value = entry.read(entry.default) if entry.name in without_effect else rules[entry.name]
            yield entry.sentence(value, **places)

    return {
        _(heading): [s for said in map(_said, section) if said.when(rules) for s in sentences(said)]
        for heading, section in sections.items()
    }


def _without_effect(rules: RuleSet) -> set[str]:
    return {each.option for each in rules.rulebook.idle(rules) if not each.part}


def _said(entry: Said | Option | str | Wording) -> Said:
    return entry if isinstance(entry, Said) else Said(entry)
