"""The variants of a comparison as one line-up played them: their names and their verdicts."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import PurePath
from typing import Any, NamedTuple, Self

from vandsim.reports.compare.telling import Telling
from vandsim.reports.compare.verdicts import Status, Verdict, judge
from vandsim.reports.layout.names import Name, strategy_names
from vandsim.reports.layout.wording import IN_100, WHOLE_PERCENT, chance_doubt, is_code, sentences
from vandsim.reports.statistics.intervals import Estimate
from vandsim.reports.statistics.pairing import Pairing
from vandsim.reports.statistics.tally import Tally
from vandsim.sim.engine.counts import Counts
from vandsim.sim.options.levels import SKILLED
from vandsim.sim.options.naming import change_labels, changed_options, variant_title
from vandsim.sim.options.rulebook import RuleSet
from vandsim.sim.text.language import _, current_language, ngettext
from vandsim.sim.text.spelling import capitalised, uncapitalised

BASE = "base"


class Variant(NamedTuple):
    name: str
    """As it was given: the key of JSON, of data and of `replay --table`."""
    rules: RuleSet
    verdict: Verdict

    @property
    def pairing(self) -> Pairing:
        return self.verdict.pairing


@dataclass(frozen=True)
class Variants:
    base: RuleSet
    listing: Sequence[Variant]
    """In the order given or, for `each_rule`, by effect. The base is not among them."""
    is_of_one_level: bool
    """Whether the line-up is a level against a weaker copy of itself."""
    _titles: dict[str, dict[str, str]] = field(default_factory=dict, init=False, compare=False)
    """By language. They are slow to find for a hundred variants."""

    @classmethod
    def judged(
        cls, base: RuleSet, settings: Mapping[str, Any], counts: Counts, labels: list[str]
    ) -> Self:
        """From a record's `settings`, and the `counts` of the line-up with these `labels`."""
        given = settings["variants"]
        tallies = [
            Tally(counts.part(str(number)), labels, settings["fixed_seats"], settings["aim"])
            for number in range(1 + max(each["table"] for each in given))
        ]
        verdicts = judge([Pairing(tallies[0], tallies[each["table"]]) for each in given])
        listing = [
            Variant(each["name"], base.rulebook.resolve(each["rules"], players=base.players), found)
            for each, found in zip(given, verdicts, strict=True)
        ]
        in_order = _by_effect(listing) if settings["each_rule"] else listing
        return cls(base, in_order, bool(settings[SKILLED]))

    def __getitem__(self, name: str) -> Variant:
        return next(each for each in self.listing if each.name == name)

    @property
    def by_effect(self) -> list[Variant]:
        return _by_effect(self.listing)

    @property
    def tallies(self) -> dict[str, Tally]:
        """By name, the base first."""
        base = self.listing[0].pairing.base
        return {BASE: base} | {each.name: each.pairing.variant for each in self.listing}

    @property
    def rules(self) -> dict[str, RuleSet]:
        """By name, the base first."""
        return {BASE: self.base} | {each.name: each.rules for each in self.listing}

    def players(self) -> dict[str, Name]:
        """What a reader knows each strategy as, by label."""
        labels = self.listing[0].pairing.base.strategies
        if not self.is_of_one_level:
            return strategy_names(labels)
        phrases = _("the stronger player"), _("the weaker player")
        if len(labels) > 2:
            phrases = _("a stronger player"), _("a weaker player")
        names = (Name(capitalised(each), each, each) for each in phrases)
        return dict(zip(labels, names, strict=False))

    def titles(self) -> dict[str, str]:
        """What a reader knows each set of rules as, by name. No two are the same."""
        if (language := current_language()) not in self._titles:
            self._titles[language] = self._worded_titles()
        return self._titles[language]

    def _worded_titles(self) -> dict[str, str]:
        short = {each.name: variant_title(each.rules, self.base) for each in self.listing}
        titles = {BASE: _("The base rules")}
        for name, rules, _verdict in self.listing:
            title, typed = short[name], re.sub(r" \(\d+\)$", "", name)
            if any(short[each.name] == title and each.rules != rules for each in self.listing):
                title = " + ".join(change_labels(rules, self.base))
            if not is_code(typed, self.base):
                own = PurePath(typed).stem if typed.lower().endswith(".toml") else typed
                title = f"{own} ({title})"
            repeats = sum(re.sub(r" \(\d+\)$", "", each) == title for each in titles.values())
            titles[name] = f"{title} ({repeats + 1})" if repeats else title
        return titles

    def telling(self, name: str) -> Telling:
        variant = self[name]
        return Telling(variant.verdict, self.players(), self.is_idle(variant))

    def is_idle(self, variant: Variant) -> bool:
        """Whether the rules themselves say that nothing which it changes can have an effect."""
        if not variant.verdict.is_untested or variant.rules.code != self.base.code:
            return False
        found = (
            each for rules in (variant.rules, self.base) for each in rules.rulebook.idle(rules)
        )
        idle = {each.option for each in found if not each.part}
        return idle.issuperset(changed_options(variant.rules, self.base))

    def verdicts(self) -> dict[str, str]:
        """What each variant does, in words, by its name."""
        texts, titles = {}, self.titles()
        twin_text = _("These players never used what sets it apart from “{title}”.")
        for index, each in enumerate(self.listing):
            twin = next((other for other in self.listing[:index] if _are_twins(each, other)), None)
            note = twin_text.format(title=titles[twin.name]) if twin else ""
            texts[each.name] = sentences(self.telling(each.name).text, note)
        return texts

    def headline(self, tested_elsewhere: Collection[str] = ()) -> str:
        first, tried = self.by_effect[0], len(self.listing)
        title = self.titles()[first.name]
        if tried == 1:
            return f"{title}: {uncapitalised(self.telling(first.name).text)}"
        untested = sum(
            each.verdict.is_untested
            and each.name not in tested_elsewhere
            and not self.is_idle(each)
            for each in self.listing
        )
        if untested == tried:
            return _("These players never met or used any of these rules, so all are untested.")
        unused = ngettext(
            "One variant is untested, since these players never met or used it.",
            "{number} variants are untested, since these players never met or used them.",
            untested,
        ).format(number=untested)
        return sentences(self._on_changes(title), unused * bool(untested))

    def _on_changes(self, leader: str) -> str:
        verdicts = [each.verdict for each in self.listing]
        if (found := sum(verdict.matters for verdict in verdicts)) == len(verdicts):
            text = _("Every variant clearly changes the game, “{title}” the most.")
            return text.format(title=leader)
        if found:
            return ngettext(
                "Of {tried} variants, one clearly changes the game: “{title}”.",
                "Of {tried} variants, {found} clearly change the game, “{title}” the most.",
                found,
            ).format(tried=len(verdicts), found=found, title=leader)
        text = _("These games show no noticeable change from any of the {tried} variants.")
        withheld = any(verdict.having(Status.WITHHELD) for verdict in verdicts)
        doubt = _("Unfinished games leave that in doubt.") * withheld
        return sentences(text.format(tried=len(verdicts)), doubt)

    def doubt(self, *other_tables: "Variants") -> str:
        """Who played, and how far chance may have moved the changes, if that could be noticed."""
        who = _("A computer played these games, and people may use a rule differently.")
        pairing = self.by_effect[0].pairing
        pairings = [table[self.by_effect[0].name].pairing for table in (self, *other_tables)]
        length = _widest(each.relative_turns.difference for each in pairings)
        edge = _widest(each.starter_edge.difference for each in pairings)
        if pairing.no_deal_differed or not length or not edge or edge.margin < 0.005:
            return who
        if length.margin > 1:
            return sentences(who, chance_doubt(edge))
        text = _("By chance, lengths may be off by {length}, and chances by {wins} games in 100.")
        margins = {"length": WHOLE_PERCENT.size(length.margin), "wins": IN_100.size(edge.margin)}
        return sentences(who, text.format(**margins))


def _widest(estimates: Iterable[Estimate | None]) -> Estimate | None:
    return max(filter(None, estimates), key=lambda each: each.margin, default=None)


def _are_twins(one: Variant, other: Variant) -> bool:
    """Whether two sets of rules changed the games, and in just the same way."""
    first, second = one.pairing, other.pairing
    if first.variant.lengths != second.variant.lengths or first.no_deal_differed:
        return False
    return one.rules != other.rules and first.variant.counts == second.variant.counts


def _by_effect(variants: Sequence[Variant]) -> list[Variant]:
    """Those that matter come first, and those that changed no game come last."""

    def rank(each: Variant) -> tuple[bool, float, bool]:
        return not each.verdict.matters, -each.verdict.effect, each.pairing.no_deal_differed

    return sorted(variants, key=rank)
