"""A variant's verdict in words: in whole sentences, and in a few words for a list."""

from collections.abc import Mapping
from dataclasses import dataclass

from vandsim.reports.compare.verdicts import WHO_WINS, Finding, Status, Topic, Verdict
from vandsim.reports.layout.names import Name, seat_name
from vandsim.reports.layout.wording import (
    COUNT,
    NOTICEABLE,
    NUMBER,
    PERCENT,
    WHOLE_PERCENT,
    round_number,
    sentences,
)
from vandsim.reports.statistics.pairing import Change
from vandsim.sim.options.aims import WIN
from vandsim.sim.text.language import _
from vandsim.sim.text.spelling import capitalised


@dataclass(frozen=True)
class Telling:
    verdict: Verdict
    names: Mapping[str, Name]
    """Of the strategies, by label."""
    is_idle: bool = False
    """Whether the other rules leave no room for what was changed."""

    @property
    def text(self) -> str:
        """A few sentences: on length, on unfinished games, and on who wins or comes last."""
        verdict = self.verdict
        if verdict.pairing.is_exact:
            return _("These are the base rules, so nothing changes.")
        if self.is_idle:
            return _("This changes nothing for anybody, since the other rules override it.")
        if verdict.is_untested:
            return _(
                "These players never met or used this rule: all {games} games went as they do "
                "without it. It may matter to players who do."
            ).format(games=COUNT(verdict.pairing.base.games))
        if not verdict.matters and not verdict.having(Status.WITHHELD):
            return self._on_nothing_found()
        unfinished = map(self._sentence, verdict.having(Status.DETECTED, Topic.UNFINISHED))
        if verdict.having(Status.WITHHELD, Topic.LENGTH):
            return sentences(*unfinished, self._on_length(), self._on_chances())
        return sentences(self._on_length(), *unfinished, self._on_chances())

    @property
    def brief(self) -> str:
        """The two largest changes, without a capital or a full stop."""
        verdict = self.verdict
        if verdict.pairing.is_exact or self.is_idle:
            return _("changes nothing")
        if verdict.is_untested:
            return _("never used by these players")
        if verdict.matters:
            return ", ".join(self._phrases())
        if verdict.having(Status.WITHHELD):
            return _("too many unfinished games to tell")
        return _("about the same") if verdict.is_negligible() else _("too few games to tell")

    def brief_with(self, other: "Telling") -> str:
        """One brief for two tables that differ only in how much the length changes. Else empty."""
        found = [each.verdict.having(Status.DETECTED, Topic.LENGTH) for each in (self, other)]
        lengths = sorted(finding.size for findings in found for finding in findings)
        sizes = list(dict.fromkeys(map(WHOLE_PERCENT.size, lengths)))
        span = _("{low} to {high}").format(low=sizes[0], high=sizes[1]) if sizes[1:] else ""
        own, others = self._phrases(span), other._phrases(span)
        return ", ".join(own) * (set(own) == set(others))

    def _phrases(self, length: str = "") -> list[str]:
        found = self.verdict.having(Status.DETECTED)
        return list(dict.fromkeys(self._phrase(each, length) for each in found))[:2]

    def text_on(self, topic: Topic) -> str:
        """The part of `text` that answers for length, or for one way of changing the chances."""
        if self.verdict.is_untested:
            return _("They never met or used this rule.")
        if found := self.verdict.having(Status.DETECTED, topic):
            return self._sentence(found[0])
        return self._on_length() if topic is Topic.LENGTH else self._on_chances()

    @property
    def _is_about_wins(self) -> bool:
        return self.verdict.pairing.base.aim == WIN

    def _on_nothing_found(self) -> str:
        if self.verdict.is_negligible():
            return _("The length and everybody's chances stay about the same.")
        text = _("There is no detectable change in length or in chances, in so few games.")
        games = self.verdict.games_to_settle
        more = _("About {games} games would settle it.").format(games=round_number(games or 0))
        return sentences(text, more * bool(games))

    def _on_length(self) -> str:
        if found := self.verdict.having(Status.DETECTED, Topic.LENGTH):
            return self._sentence(found[0])
        if self.verdict.having(Status.WITHHELD, Topic.LENGTH):
            return _("The unfinished games allow no verdict on length.")
        if self.verdict.is_negligible(Topic.LENGTH):
            return _("Games stay about as long.")
        return _("More games are needed to tell whether the length changes.")

    def _on_chances(self) -> str:
        """Of the other players and of the seats, only the one that changes most is told."""
        topics = Topic.SKILL, Topic.PLAYERS, Topic.STARTER, Topic.SEATS
        found = [f for topic in topics for f in self.verdict.having(Status.DETECTED, topic)[:1]]
        if found:
            return sentences(*map(self._sentence, found))
        if self.verdict.having(Status.WITHHELD, *WHO_WINS):
            return _("The unfinished games allow no verdict on the players' chances.")
        if self.verdict.is_negligible(*WHO_WINS):
            return _("Everybody's chances stay about the same.")
        return _("More games are needed to tell whether the players' chances change.")

    def _sentence(self, finding: Finding) -> str:
        change, pairing = finding.change, self.verdict.pairing
        tallies = pairing.base, pairing.variant
        if finding.topic is Topic.LENGTH:
            return _length_sentence(change, finding.shown.value)
        if finding.topic is Topic.UNFINISHED:
            before, after = PERCENT.apart(change.before or 0, change.after or 0)
            text = _("Unfinished games go from {before} to {after}.")
            return text.format(before=before, after=after)
        if finding.topic is Topic.STARTER:
            rates = [each.starter_rate.value for each in tallies]
            return self._opened(on_starting(change), _("whoever starts"), *rates)
        if finding.topic is Topic.SEATS:
            seat = seat_name(finding.subject, len(pairing.seat_edges))
            rates = [each.seat_rates[finding.subject].value for each in tallies]
            return capitalised(self._instead(seat, *rates))
        name, rates = (
            list(self.names.values())[finding.subject],
            [change.before or 0, change.after or 0],
        )
        if finding.topic is Topic.PLAYERS:
            return self._instead(name.opening, *rates)
        return self._opened(capitalised(self._phrase(finding)), name.phrase, *rates)

    def _opened(self, opening: str, who: str, before: float, after: float) -> str:
        return f"{opening}: {self._instead(who, before, after)}"

    def _instead(self, who: str, before: float, after: float) -> str:
        text = _("{who} comes last in {after} of games instead of {before}.")
        if self._is_about_wins:
            text = _("{who} wins {after} of games instead of {before}.")
        old, new = PERCENT.apart(before, after)
        return text.format(who=who, before=old, after=new)

    def _phrase(self, finding: Finding, length: str = "") -> str:
        """`length` stands in for the size of a change in length."""
        rises, change = finding.shown.value > 0, finding.change
        if finding.topic is Topic.LENGTH:
            text = _("games {size} longer") if rises else _("games {size} shorter")
            return text.format(size=length or WHOLE_PERCENT.size(finding.shown.value))
        if finding.topic is Topic.UNFINISHED:
            text = _("{share} of games never end") if rises else _("more games come to an end")
            return text.format(share=WHOLE_PERCENT.size(change.after or 0))
        if finding.topic is Topic.SKILL:
            return _("skill counts for more") if rises else _("skill counts for less")
        if finding.topic is Topic.STARTER:
            return _("better for whoever starts") if rises else _("worse for whoever starts")
        who = seat_name(finding.subject, len(self.verdict.pairing.seat_edges))
        if finding.topic is Topic.PLAYERS:
            who, rises = (
                list(self.names.values())[finding.subject].phrase,
                rises == self._is_about_wins,
            )
        return (_("better for {who}") if rises else _("worse for {who}")).format(who=who)


def on_starting(edge: Change) -> str:
    """What the change does to the worth of starting, which its direction alone does not tell."""
    before, after = edge.before or 0, edge.after or 0
    if abs(after) < NOTICEABLE <= abs(before):
        if before > 0:
            return _("Starting is no longer an advantage")
        return _("Starting is no longer a disadvantage")
    if abs(after) < NOTICEABLE:
        return _("Starting still matters little")
    if abs(before) < NOTICEABLE or before * after < 0:
        return (
            _("Starting becomes an advantage")
            if after > 0
            else _("Starting becomes a disadvantage")
        )
    if after > 0:
        return (
            _("The advantage of starting grows")
            if after > before
            else _("The advantage of starting shrinks")
        )
    return (
        _("The disadvantage of starting grows")
        if after < before
        else _("The disadvantage of starting shrinks")
    )


def _length_sentence(turns: Change, relative: float) -> str:
    """Where only the longer side has games cut short, the true change is larger than was seen."""
    assert turns.difference
    margin = turns.difference.margin
    if relative >= 1:
        at_least = _(
            "Games get at least {times} times as long ({after} turns instead of {before})."
        )
        about = _("Games get about {times} times as long ({after} turns instead of {before}).")
    elif relative > 0:
        at_least = _("Games get at least {size} longer ({after} turns instead of {before}).")
        about = _("Games get about {size} longer ({after} turns instead of {before}).")
    else:
        at_least = _("Games get at least {size} shorter ({after} turns instead of {before}).")
        about = _("Games get about {size} shorter ({after} turns instead of {before}).")
    hidden, against = (turns.could_rise, turns.could_fall)[:: 1 if relative > 0 else -1]
    before, after = _turns_that_give(relative, turns.before or 0, turns.after or 0)
    sizes = {"size": WHOLE_PERCENT.size(relative), "times": NUMBER(1 + relative)}
    text = at_least if hidden > max(margin, NOTICEABLE * (turns.before or 0)) > against else about
    return text.format(before=before, after=after, **sizes)


def _turns_that_give(relative: float, before: float, after: float) -> tuple[str, str]:
    """The two lengths, with enough decimals for a reader to get the change that is shown."""
    shown = NUMBER if relative >= 1 else WHOLE_PERCENT.size
    for decimals in range(COUNT.decimals_to_see(after - before), 5):
        old, new = round(before, decimals), round(after, decimals)
        if old and shown(new / old - 1) == shown(relative):
            return COUNT(before, decimals), COUNT(after, decimals)
    return COUNT.apart(before, after)
