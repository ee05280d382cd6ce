"""Reading and naming the variants of a comparison."""

import os
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from typing import TypeAlias

from vandsim.api._inputs import warn_of
from vandsim.sim.options.naming import preset_of
from vandsim.sim.options.reading import read_variant
from vandsim.sim.options.rulebook import RuleSet, RulesLike
from vandsim.sim.text.errors import InputError
from vandsim.sim.text.spelling import match, shown, tidy

Variants: TypeAlias = RulesLike | Iterable[RulesLike] | Mapping[str, RulesLike]


def read_variants(base: RuleSet, variants: Variants) -> list[tuple[str, RuleSet]]:
    """Each variant's name and rules, after a warning for each option that has no effect."""
    found = []
    for name, variant in _with_names(base, variants):
        if variant is None or (isinstance(variant, str) and not tidy(variant)):
            raise InputError("A variant is empty. Give a preset, a file or NAME=VALUE pairs.")
        try:
            rules = read_variant(base, variant)
        except InputError as error:
            raise InputError(f"In the variant {shown(name or variant)}: {error}") from None
        name = name or variant_text(base, rules)
        warn_of(f"In {shown(name)}: {each}" for each in rules.warnings if each not in base.warnings)
        found.append((name, rules))
    return found


def _with_names(base: RuleSet, variants: Variants) -> list[tuple[str, RulesLike]]:
    """A mapping is one variant if it sets options; otherwise it gives variants their names."""
    if variants is None:
        return []
    if isinstance(variants, Mapping):
        options = [*base.rulebook.options, "preset"]
        if not variants or not all(match(str(key), options) for key in variants):
            return [(str(name).strip(), variant) for name, variant in variants.items()]
    is_one = isinstance(variants, str | Mapping) or not isinstance(variants, Iterable)
    listing: list[RulesLike] = [variants] if is_one else list(variants)  # type: ignore[list-item, arg-type]
    return [
        (str(each).strip() if isinstance(each, str | os.PathLike) else "", each) for each in listing
    ]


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


def distinct_names(names: Iterable[str]) -> list[str]:
    """A name that has been used gets a number after it."""
    taken: dict[str, None] = {}
    for name in names:
        number, free = 1, name
        while free in taken:
            number += 1
            free = f"{name} ({number})"
        taken[free] = None
    return list(taken)


def variant_text(base: RuleSet, rules: RuleSet) -> str:
    """What `--variant` must say to give `rules` anywhere, without any file they were read from."""
    if preset := preset_of(rules):
        return preset
    # As `rule_flags` gives the base: an automatic option then follows the others.
    typed_base = base.rulebook.resolve(None, base.differences(), players=base.players)
    options = base.rulebook.options
    changed = [name for name in options if rules[name] != base[name]] or list(rules.differences())
    pairs = {name: rules.text(name) for name in changed}
    with suppress(InputError):
        if typed_base.changed(pairs) == rules:
            return _joined(pairs)
    return _joined(pairs | {name: rules.text(name) for name in options if options[name].automatic})


def _joined(pairs: Mapping[str, str]) -> str:
    return " ".join(f"{name}={text}" for name, text in pairs.items())
