"""Which changes of a variant the games bear out, and which of those are large enough to matter."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto

from vandsim.reports.layout.wording import NOTICEABLE
from vandsim.reports.statistics.intervals import ALPHA, Difference, Estimate, holm
from vandsim.reports.statistics.pairing import Change, Pairing
from vandsim.reports.statistics.tally import TOO_MANY_UNFINISHED
from vandsim.sim.running.settings import MAX_GAMES

NEGLIGIBLE = 0.02
"""A smaller change in length is about the same. So is one in a rate that is surely smaller."""


class Topic(Enum):
    LENGTH = auto()
    UNFINISHED = auto()
    STARTER = auto()
    SEATS = auto()
    SKILL = auto()
    PLAYERS = auto()


WHO_WINS = (Topic.STARTER, Topic.SEATS, Topic.SKILL, Topic.PLAYERS)


class Status(Enum):
    DETECTED = auto()
    SMALL = auto()
    """It is real, but nobody at the table would notice it."""
    UNDETECTED = auto()
    WITHHELD = auto()
    """The unfinished games could overturn it."""


@dataclass(frozen=True)
class Finding:
    """One question about a variant, with its answer."""

    topic: Topic
    change: Change
    shown: Estimate
    """The difference as a share of the base's length, or of all games."""
    subject: int = 0
    """The number of the seat or of the strategy that it is about."""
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
        """On any of `topics`, or by default on any topic at all. The largest is first."""
        found = (f for f in self.findings if f.status is status and f.topic in (topics or Topic))
        return sorted(found, key=lambda finding: -finding.size)

    @property
    def is_untested(self) -> bool:
        """Whether the rules differ from the base's, and yet no game did."""
        return self.pairing.no_deal_differed and not self.pairing.is_exact

    @property
    def matters(self) -> bool:
        return bool(self.having(Status.DETECTED))

    @property
    def effect(self) -> float:
        """The size of the largest change that is real."""
        real = self.having(Status.DETECTED) or self.having(Status.SMALL)
        return real[0].size if real else 0.0

    @property
    def games_to_settle(self) -> int | None:
        """If nothing was detected: the games that would detect the clearest hint of a change."""
        if self.effect:
            return None
        deals = [each.paired.deals_to_settle(self.alpha) for each in self.having(Status.UNDETECTED)]
        games = [each * self.pairing.base.games_per_deal for each in deals if each]
        return min((each for each in games if each <= MAX_GAMES), default=None)

    def is_negligible(self, *topics: Topic) -> bool:
        """Whether the intervals rule out that a change which would be noticed went undetected."""
        estimates = [each.shown for each in self.having(Status.UNDETECTED, *topics)]
        return all(max(-each.low, each.high) <= NEGLIGIBLE for each in estimates)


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
    def ask(topic: Topic, change: Change, subject: int = 0) -> Finding:
        shown = pairing.relative_turns if topic is Topic.LENGTH else change
        assert shown.difference
        return Finding(topic, change, shown.difference, subject)

    yield ask(Topic.LENGTH, pairing.mean_turns)
    yield ask(Topic.UNFINISHED, pairing.unfinished)
    yield ask(Topic.STARTER, pairing.starter_edge)
    # Of two seats or strategies, one gains what the other loses. A seat may also always start.
    edges = pairing.seat_edges
    for seat, change in enumerate(edges[:1] if len(edges) == 2 else edges):
        if change.paired != pairing.starter_edge.paired:
            yield ask(Topic.SEATS, change, seat)
    for number, (label, change) in enumerate(pairing.strategy_rates.items()):
        if label == pairing.yardstick:
            yield ask(Topic.SKILL, change, number)
        elif len(pairing.strategy_rates) > 2:
            yield ask(Topic.PLAYERS, change, number)


def _answered(question: Finding, pairing: Pairing, is_significant: bool) -> Finding:
    change, found = question.change, question.change.difference
    assert found
    unfinished = max(pairing.base.unfinished_share, pairing.variant.unfinished_share)
    could_hide_one = max(change.could_fall, change.could_rise) > found.margin
    is_doubtful = could_hide_one and unfinished > TOO_MANY_UNFINISHED
    is_safe = found.value > change.could_fall or found.value < -change.could_rise
    if not is_significant:
        status = Status.WITHHELD if is_doubtful else Status.UNDETECTED
    elif question.size < (NEGLIGIBLE if question.topic is Topic.LENGTH else NOTICEABLE):
        status = Status.WITHHELD if is_doubtful else Status.SMALL
    else:
        status = Status.DETECTED if is_safe else Status.WITHHELD
    return replace(question, status=status)
