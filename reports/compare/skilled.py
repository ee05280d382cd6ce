"""Setting what a variant does among casual players beside what it does among skilled ones."""

import itertools
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from vandsim.reports.compare.variants import Variant, Variants
from vandsim.reports.compare.verdicts import NEGLIGIBLE, Finding, Status, Topic, Verdict
from vandsim.reports.layout.wording import sentences
from vandsim.sim.options.levels import CASUAL, SKILLED, table_title
from vandsim.sim.text.language import _
from vandsim.sim.text.spelling import uncapitalised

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
            for gap, topic in disagreements(each.verdict, self.skilled[each.name].verdict)
        ]
        found: dict[str, Topic] = {}
        for _gap, name, topic in sorted(gaps, key=lambda each: -each[0]):
            found.setdefault(name, topic)
        return found

    def paragraphs(self) -> dict[str, list[str]]:
        """A line on each level for each variant, by its name, or one if the rules settle it."""
        casual, skilled = self.casual.verdicts(), self.skilled.verdicts()
        return {
            each.name: [casual[each.name]]
            if self._is_settled(each)
            else [
                f"{table_title(level)}: {uncapitalised(texts[each.name])}"
                for level, texts in ((CASUAL, casual), (SKILLED, skilled))
            ]
            for each in self.casual.listing
        }

    def brief(self, name: str) -> str:
        """It leaves out the skilled table only if that has nothing to add."""
        casual, skilled = self.casual.telling(name), self.skilled.telling(name)
        if casual.brief == skilled.brief:
            return casual.brief
        if name not in self.disputed:
            if shared := casual.brief_with(skilled):
                return shared
            only_skilled_used_it = casual.verdict.is_untested and not skilled.verdict.is_untested
            if not (only_skilled_used_it or skilled.verdict.matters):
                return casual.brief
        text = _("among casual players {casual}; among skilled ones {skilled}")
        return text.format(casual=casual.brief, skilled=skilled.brief)

    def skilled_brief(self) -> str:
        """For a lone variant, whose headline is about the casual table."""
        (variant,) = self.casual.listing
        if self._is_settled(variant) or self.disputed:
            return ""
        brief = self.skilled.telling(variant.name).brief
        return _("with skilled players, {brief}").format(brief=brief)

    def _is_settled(self, variant: Variant) -> bool:
        """Whether the rules alone say that it changes nothing."""
        return variant.pairing.is_exact or self.casual.is_idle(variant)

    def headline(self) -> str:
        listing = self.casual.listing
        if self.disputed and len(listing) == 1:
            ((name, topic),) = self.disputed.items()
            dispute = _("Casual and skilled players disagree about “{title}”.")
            stories = (each.telling(name).text_on(topic) for each in (self.casual, self.skilled))
            return sentences(dispute.format(title=self.casual.titles()[name]), _both(*stories))
        tested = [each.name for each in self.skilled.listing if not each.verdict.is_untested]
        if not tested or not all(each.verdict.is_untested for each in listing):
            is_alone = len(listing) == 1 and not self._is_settled(listing[0])
            if not is_alone:
                return self.casual.headline(tested)
            name = listing[0].name
            title = _("{title}, with casual players").format(title=self.casual.titles()[name])
            return f"{title}: {uncapitalised(self.casual.telling(name).text)}"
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
    casual, skilled = map(uncapitalised, (casual, skilled))
    text = _("Among casual players: {casual} Among skilled players: {skilled}")
    return text.format(casual=casual, skilled=skilled)
