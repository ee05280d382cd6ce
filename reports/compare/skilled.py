"""Setting what a variant does among casual players beside what it does among skilled ones."""

import itertools
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from vandsim.reports.compare.variants import Variants
from vandsim.reports.compare.verdicts import NEGLIGIBLE, Finding, Status, Topic, Verdict
from vandsim.reports.layout.wording import sentences
from vandsim.sim.text.language import _, ngettext

COMPARED = (Topic.LENGTH, Topic.STARTER, Topic.SKILL)


@dataclass(frozen=True)
class BothTables:
    """The same variants, as the two line-ups played them."""

    casual: Variants
    skilled: Variants

    @cached_property
    def disputed(self) -> dict[str, Topic]:
        """What the tables disagree most about, for each such variant. The widest gap is first."""
        gaps = [
            (gap, each.name, topic)
            for each in self.casual.listing
            for gap, topic in disagreements(each.verdict, self._skilled_verdicts[each.name])
        ]
        found: dict[str, Topic] = {}
        for _gap, name, topic in sorted(gaps, key=lambda each: -each[0]):
            found.setdefault(name, topic)
        return found

    @cached_property
    def _skilled_verdicts(self) -> dict[str, Verdict]:
        return {each.name: each.verdict for each in self.skilled.listing}

    def verdicts(self) -> dict[str, str]:
        """What each variant does at both tables, in words, by its name."""
        casual, skilled = self.casual.verdicts(), self.skilled.verdicts()
        return {
            name: casual[name] if verdict.pairing.is_exact else _both(casual[name], skilled[name])
            for name, _rules, verdict in self.casual.listing
        }

    def headline(self) -> str:
        listing = self.casual.listing
        if self.disputed:
            name, topic = next(iter(self.disputed.items()))
            dispute = ngettext(
                "Casual and skilled players disagree about “{title}”.",
                "Casual and skilled players disagree about {number} variants, “{title}” the most.",
                len(self.disputed),
            ).format(number=len(self.disputed), title=self.casual.titles()[name])
            casual = next(each.verdict for each in listing if each.name == name)
            skilled = self._skilled_verdicts[name]
            return sentences(dispute, _both(casual.text_on(topic), skilled.text_on(topic)))
        if not all(each.verdict.is_untested for each in listing):
            return self.casual.headline()
        if all(each.is_untested for each in self._skilled_verdicts.values()):
            return self.casual.headline()
        text = _("Casual players never met or used what was changed, but skilled players did.")
        return sentences(text, self.skilled.headline())


def disagreements(one: Verdict, other: Verdict) -> Iterator[tuple[float, Topic]]:
    """Where two changes tell different stories: the gap between them, and their topic."""
    for first, second in itertools.product(one.findings, other.findings):
        is_compared = first.topic is second.topic and first.topic in COMPARED
        if is_compared and (_is_contradicted(first, second) or _is_contradicted(second, first)):
            yield abs(first.shown.value - second.shown.value), first.topic


def _is_contradicted(found: Finding, other: Finding) -> bool:
    """Whether a noticeable change was detected, and `other` rules out one of even half its size."""
    if found.status is not Status.DETECTED or found.size <= NEGLIGIBLE:
        return False
    if other.status is Status.WITHHELD:
        return False
    if found.shown.value > 0:
        return other.shown.high < found.shown.low / 2
    return other.shown.low > found.shown.high / 2


def _both(casual: str, skilled: str) -> str:
    casual, skilled = (text[0].lower() + text[1:] for text in (casual, skilled))
    text = _("Among casual players: {casual} Among skilled players: {skilled}")
    return text.format(casual=casual, skilled=skilled)
