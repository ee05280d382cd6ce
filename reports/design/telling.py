"""Wishes and designs in plain sentences."""

from collections.abc import Sequence
from dataclasses import dataclass

from vandsim.reports.design.proposals import Measured, Proposal
from vandsim.reports.layout.names import Name, head_start_names
from vandsim.reports.layout.wording import COUNT, WHOLE_PERCENT, meaning_of_change, sentences
from vandsim.sim.options.aims import WIN
from vandsim.sim.options.naming import change_labels
from vandsim.sim.studies.design.wishes import LESS, MORE, SAME, Wishes
from vandsim.sim.text.language import _, listed, ngettext


@dataclass(frozen=True)
class DesignWords:
    now: Proposal
    wishes: Wishes
    names: Sequence[Name]
    """Of the players, in the order of the line-up."""
    most_changes: int

    def wished(self) -> str:
        if not self.wishes:
            return _("one rule changed at a time")
        stated = [name for name in ("even", "turns", "skill") if getattr(self.wishes, name)]
        return _("wished for: {wishes}").format(wishes=listed(map(self._wish, stated)))

    def heading(self, number: int) -> str:
        return _("Design {number}").format(number=number)

    def title(self, design: Measured) -> str:
        """What it changes, in a few words."""
        parts = change_labels(design.rules, self.now.rules)
        if design.rules.head_starts != self.now.rules.head_starts:
            parts.append(_("Head starts") if design.rules.head_starts else _("No head starts"))
        return " + ".join(parts) or _("The rules as they are now")

    def headline(self, designs: Sequence[Proposal]) -> str:
        first = designs[0]
        is_unchanged = (first.changes, first.strategies) == ([], self.now.strategies)
        if not self.wishes:
            return _("No rule is free to change.") if is_unchanged else self._on_the_trade(designs)
        if first.meets_wishes:
            opening = _("Design 1 meets your wishes.")
            if is_unchanged:
                opening = _("Your rules already meet your wishes.")
        else:
            opening = ngettext(
                "With at most {number} changed rule, no design was found that gives {wishes}.",
                "With at most {number} changed rules, no design was found that gives {wishes}.",
                self.most_changes,
            ).format(number=self.most_changes, wishes=listed(map(self._wish, first.unmet)))
            nearest = (
                _("Your own rules come nearest.") if is_unchanged else _("Design 1 is nearest.")
            )
            opening = sentences(opening, nearest)
        shares = self._on_shares(first) * self.wishes.even
        length = self._on_length(first)
        return sentences(opening, shares, length, self._on_skill(first) * bool(self.wishes.skill))

    def paragraphs(self, design: Proposal) -> list[str]:
        """What to do, and what comes of it."""
        steps = meaning_of_change(design.rules.with_head_starts(()), self.now.rules)
        head_starts = design.rules.head_start_sentences(head_start_names(design.strategies))
        figures = sentences(
            self._on_shares(design), self._on_length(design), self._on_skill(design)
        )
        unmet = _("It falls short of {wishes}.").format(
            wishes=listed(map(self._wish, design.unmet))
        )
        parts = [*steps, sentences(*head_starts), figures, unmet * bool(design.unmet)]
        return list(filter(None, parts))

    def _wish(self, name: str) -> str:
        if name == "even":
            return _("even chances")
        if name == "turns":
            return _("at most {turns} turns").format(turns=COUNT(self.wishes.turns or 0))
        return {
            MORE: _("more room for skill"),
            LESS: _("less room for skill"),
            SAME: _("as much room for skill as now"),
        }.get(self.wishes.skill or "", _("nearly as much room for skill as now"))

    def _on_the_trade(self, designs: Sequence[Proposal]) -> str:
        turns = min(each.turns.value for each in designs)
        skills = [each.skill.value for each in (self.now, *designs)]
        return _(
            "One changed rule can take a game from {before} turns to {after}, and skill from {now} "
            "down to {least} or up to {most}."
        ).format(
            before=COUNT(self.now.turns.value),
            after=COUNT(turns),
            now=WHOLE_PERCENT(self.now.skill.value),
            least=WHOLE_PERCENT(min(skills)),
            most=WHOLE_PERCENT(max(skills)),
        )

    def _on_shares(self, design: Proposal) -> str:
        if design.tally.aim == WIN:
            text = _("Everybody wins {after} of games{instead}.")
        else:
            text = _("Everybody comes last in {after} of games{instead}.")
        return _compared(text, _span(self.now), _span(design))

    def _on_length(self, design: Proposal) -> str:
        before, after = (COUNT(each.turns.value) for each in (self.now, design))
        return _compared(_("A game takes {after} turns{instead}."), before, after)

    def _on_skill(self, design: Proposal) -> str:
        before, after = (WHOLE_PERCENT(each.skill.value) for each in (self.now, design))
        return _compared(_("Skill is {after}{instead}."), before, after)


def _span(design: Measured) -> str:
    """The least and the greatest share, rounded as in the table of figures."""
    shown = zip(
        (each.value for each in design.shares), WHOLE_PERCENT.parts(design.shares, 0), strict=True
    )
    (_least, low), *_rest, (_most, high) = sorted(shown)
    return low if low == high else _("{low} to {high}").format(low=low, high=high)


def _compared(text: str, before: str, after: str) -> str:
    instead = _(", instead of {before}").format(before=before)
    return text.format(after=after, instead="" if before == after else instead)
