"""What each variant does to the game, in words that claim only what the games bear out."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto

from vandsim.reports.layout.wording import (
    COUNT,
    IN_100,
    NUMBER,
    PERCENT,
    WHOLE_PERCENT,
    round_number,
    sentences,
)
from vandsim.reports.statistics.intervals import ALPHA, Difference, Estimate, holm
from vandsim.reports.statistics.pairing import Change, Pairing
from vandsim.reports.statistics.tally import TOO_MANY_UNFINISHED
from vandsim.sim.running.settings import MAX_GAMES
from vandsim.sim.text.language import _

NEGLIGIBLE = 0.02
"""A change in length, or in a share of the games, that nobody at the table would notice."""


class Topic(Enum):
    LENGTH = auto()
    UNFINISHED = auto()
    STARTER = auto()
    SEATS = auto()
    SKILL = auto()


WHO_WINS = (Topic.STARTER, Topic.SEATS, Topic.SKILL)


class Status(Enum):
    DETECTED = auto()
    UNDETECTED = auto()
    WITHHELD = auto()
    """The unfinished games could overturn it."""


@dataclass(frozen=True)
class Finding:
    """One question about a variant, with its answer."""

    topic: Topic
    change: Change
    shown: Estimate
    """The difference as a share of the base's length, of all games, or of all possible skill."""
    seat: int = 0
    status: Status = Status.UNDETECTED

    @property
    def paired(self) -> Difference:
        assert self.change.paired
        return self.change.paired

    @property
    def size(self) -> float:
        return abs(self.shown.value)


@dataclass(frozen=True)
class Verdict:
    pairing: Pairing
    findings: Sequence[Finding]
    alpha: float
    """The level that Holm's correction would ask of one more finding."""

    def having(self, status: Status, *topics: Topic) -> list[Finding]:
        """On any of `topics`, or by default on any topic at all."""
        return [f for f in self.findings if f.status is status and f.topic in (topics or Topic)]

    @property
    def is_untested(self) -> bool:
        """Whether the rules differ from the base's, and yet no game did."""
        return self.pairing.no_deal_differed and not self.pairing.is_exact

    @property
    def effect(self) -> float:
        """The size of the largest change that was detected."""
        return max((finding.size for finding in self.having(Status.DETECTED)), default=0.0)

    @property
    def games_to_settle(self) -> int | None:
        """If nothing was detected: the games that would detect the clearest hint of a change."""
        if self.having(Status.DETECTED):
            return None
        deals = [each.paired.deals_to_settle(self.alpha) for each in self.having(Status.UNDETECTED)]
        games = [each * self.pairing.base.games_per_deal for each in deals if each]
        return min((each for each in games if each <= MAX_GAMES), default=None)

    @property
    def main_sentence(self) -> str:
        """The largest change that was detected. There must be one."""
        return self._sentence(max(self.having(Status.DETECTED), key=lambda each: each.size))

    @property
    def text(self) -> str:
        """A few sentences: on length, on unfinished games, and on who wins."""
        if self.pairing.is_exact:
            return _("These are the base rules, so nothing changes.")
        if self.is_untested:
            return _(
                "These players never met or used this rule: all {games} games went as they do "
                "without it. It may matter to players who do."
            ).format(games=COUNT(self.pairing.base.games))
        if not self.having(Status.DETECTED) and not self.having(Status.WITHHELD):
            return self._on_nothing_found()
        unfinished = map(self._sentence, self.having(Status.DETECTED, Topic.UNFINISHED))
        if self.having(Status.WITHHELD, Topic.LENGTH):
            return sentences(*unfinished, self._on_length(), self._on_who_wins())
        return sentences(self._on_length(), *unfinished, self._on_who_wins())

    def text_on(self, topic: Topic) -> str:
        """The part of `text` that answers for length, or for one way of changing who wins."""
        if self.is_untested:
            return _("They never met or used this rule.")
        if found := self.having(Status.DETECTED, topic):
            return self._sentence(found[0])
        return self._on_length() if topic is Topic.LENGTH else self._on_who_wins()

    def _is_negligible(self, *topics: Topic) -> bool:
        """Whether the intervals rule out any change that would be noticed."""
        estimates = [each.shown for each in self.having(Status.UNDETECTED, *topics)]
        return all(max(-each.low, each.high) <= NEGLIGIBLE for each in estimates)

    def _on_nothing_found(self) -> str:
        if self._is_negligible():
            return _("With these players, neither the length nor who wins changes noticeably.")
        text = _("There is no detectable change in length or in who wins, in so few games.")
        games = self.games_to_settle
        more = _("About {games} games would settle it.").format(games=round_number(games or 0))
        return sentences(text, more * bool(games))

    def _on_length(self) -> str:
        if found := self.having(Status.DETECTED, Topic.LENGTH):
            return self._sentence(found[0])
        if self.having(Status.WITHHELD, Topic.LENGTH):
            return _("The unfinished games allow no verdict on length.")
        if self._is_negligible(Topic.LENGTH):
            return _("Games stay about as long.")
        return _("More games are needed to tell whether the length changes.")

    def _on_who_wins(self) -> str:
        """Only the seat that changes most speaks for the seats."""
        seats = sorted(self.having(Status.DETECTED, Topic.SEATS), key=lambda each: -each.size)
        found = self.having(Status.DETECTED, Topic.SKILL, Topic.STARTER) + seats[:1]
        if found:
            return sentences(*map(self._sentence, found))
        if self.having(Status.WITHHELD, *WHO_WINS):
            return _("The unfinished games allow no verdict on who wins.")
        if self._is_negligible(*WHO_WINS):
            return _("It does not noticeably change who wins.")
        return _("More games are needed to tell whether it changes who wins.")

    def _sentence(self, finding: Finding) -> str:
        rises, change = finding.shown.value > 0, finding.change
        if finding.topic is Topic.LENGTH:
            return _length_sentence(change, finding.shown.value)
        if finding.topic is Topic.UNFINISHED:
            text = _("Unfinished games go from {before} to {after}.")
        elif finding.topic is Topic.SKILL:
            change = self.pairing.strategy_win_rates[self.pairing.stronger or ""]
            more = _("Skill counts for more: the stronger player wins {after} instead of {before}.")
            less = _("Skill counts for less: the stronger player wins {after} instead of {before}.")
            text = more if rises else less
        elif finding.topic is Topic.STARTER:
            more = _("Whoever starts wins {size} more games in 100.")
            text = more if rises else _("Whoever starts wins {size} fewer games in 100.")
        else:
            more = _("Seat {seat} wins {size} more games in 100.")
            text = more if rises else _("Seat {seat} wins {size} fewer games in 100.")
        before, after = PERCENT.apart(change.before or 0, change.after or 0)
        size = IN_100.size(finding.size)
        return text.format(before=before, after=after, size=size, seat=finding.seat)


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
    before, after = COUNT.apart(turns.before or 0, turns.after or 0)
    sizes = {"size": WHOLE_PERCENT.size(relative), "times": NUMBER(1 + relative)}
    text = at_least if hidden > margin > against else about
    return text.format(before=before, after=after, **sizes)


def judge(pairings: Sequence[Pairing]) -> list[Verdict]:
    """One family of questions, so that the chance of any false alarm among them all is 5%."""
    asked = [[] if pairing.is_exact else list(_questions(pairing)) for pairing in pairings]
    adjusted = holm([question.paired.p_value for each in asked for question in each])
    alpha = ALPHA / max(sum(p >= ALPHA for p in adjusted), 1)
    significant = (p < ALPHA for p in adjusted)
    return [
        Verdict(pairing, [_answered(q, pairing, next(significant)) for q in questions], alpha)
        for pairing, questions in zip(pairings, asked, strict=True)
    ]


def _questions(pairing: Pairing) -> Iterator[Finding]:
    def ask(topic: Topic, change: Change, seat: int = 0) -> Finding:
        shown = pairing.relative_turns if topic is Topic.LENGTH else change
        assert shown.difference
        return Finding(topic, change, shown.difference, seat)

    yield ask(Topic.LENGTH, pairing.mean_turns)
    yield ask(Topic.UNFINISHED, pairing.unfinished)
    yield ask(Topic.STARTER, pairing.starter_edge)
    # Of two seats, one gains what the other loses. Where a seat always starts, it has been asked.
    edges = pairing.seat_edges
    for seat, change in enumerate(edges[:1] if len(edges) == 2 else edges):
        if change.paired != pairing.starter_edge.paired:
            yield ask(Topic.SEATS, change, seat)
    if pairing.stronger:
        yield ask(Topic.SKILL, pairing.skill)


def _answered(question: Finding, pairing: Pairing, is_significant: bool) -> Finding:
    change, found = question.change, question.change.difference
    assert found
    if is_significant:
        is_safe = found.low > change.could_fall or found.high < -change.could_rise
        return replace(question, status=Status.DETECTED if is_safe else Status.WITHHELD)
    unfinished = max(pairing.base.unfinished_share, pairing.variant.unfinished_share)
    could_hide_one = max(change.could_fall, change.could_rise) > found.margin
    is_doubtful = could_hide_one and unfinished > TOO_MANY_UNFINISHED
    return replace(question, status=Status.WITHHELD if is_doubtful else Status.UNDETECTED)
