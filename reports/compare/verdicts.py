"""What each variant does to the game, in words that claim only what the games bear out."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from functools import partial
from typing import NamedTuple

from vandsim.reports.statistics import intervals
from vandsim.reports.statistics.intervals import ALPHA, Difference, Estimate
from vandsim.reports.statistics.pairing import Change, Pairing
from vandsim.reports.statistics.tally import TOO_MANY_UNFINISHED
from vandsim.reports.wording import PERCENT, Unit, roughly, small_share
from vandsim.sim.running.settings import MAX_GAMES
from vandsim.sim.text.spelling import counted, listed

LENGTH, UNFINISHED, STARTER, SEATS, SKILL = (
    "length",
    "unfinished games",
    "the starter's edge",
    "the seats",
    "skill",
)
SIZE = Unit(100)


class Status(Enum):
    DETECTED = auto()
    UNDETECTED = auto()
    WITHHELD = auto()
    """The unfinished games could overturn it."""


class Question(NamedTuple):
    topic: str
    change: Change
    shown: Estimate
    """The difference as it is told: a share of the base's length, or of all games."""
    words: Callable[[Estimate], str]

    @property
    def paired(self) -> Difference:
        assert self.change.paired
        return self.change.paired


class Finding(NamedTuple):
    question: Question
    status: Status

    @property
    def size(self) -> float:
        return abs(self.question.shown.value)

    @property
    def clause(self) -> str:
        return self.question.words(self.question.shown)


@dataclass(frozen=True)
class Verdict:
    pairing: Pairing
    findings: Sequence[Finding]
    alpha: float
    """The level that Holm's correction would ask of one more finding."""

    def having(self, status: Status) -> list[Finding]:
        """Only the seat that changes most speaks for the seats."""
        found = [finding for finding in self.findings if finding.status is status]
        seats = sorted((each for each in found if each.question.topic == SEATS), key=_size)
        return [each for each in found if not any(each is seat for seat in seats[:-1])]

    def withholds(self, topic: str) -> bool:
        return any(each.question.topic == topic for each in self.having(Status.WITHHELD))

    def detects(self, topic: str) -> bool:
        return any(each.question.topic == topic for each in self.having(Status.DETECTED))

    @property
    def effect(self) -> float:
        """The largest change that was detected: in length as a share, in the rest as points."""
        return max(map(_size, self.having(Status.DETECTED)), default=0.0)

    @property
    def games_to_settle(self) -> int | None:
        """If nothing was detected: the games that would detect the clearest hint of a change."""
        if self.having(Status.DETECTED):
            return None
        copies = self.pairing.base.games_per_deal
        needed = [
            (finding.question.paired.deals_to_settle(self.alpha) or 0) * copies
            for finding in self.having(Status.UNDETECTED)
        ]
        return min((games for games in needed if games and games <= MAX_GAMES), default=None)

    @property
    def text(self) -> str:
        """To follow the variant's name and a colon."""
        if self.pairing.is_exact:
            return "no change at all, since these are the base rules."
        if self.pairing.no_deal_differed:
            games = counted(self.pairing.base.games, "game")
            return f"no change in any of {games}. These strategies may never meet the difference."
        detected, withheld = self.having(Status.DETECTED), self.having(Status.WITHHELD)
        sentences = []
        if detected:
            sentences.append("; ".join(finding.clause for finding in detected))
        elif not withheld:
            sentences.append(self._nothing_found())
        if withheld:
            sentences.append(self._withholding(withheld))
        return " ".join(f"{_capital(each) if i else each}." for i, each in enumerate(sentences))

    @property
    def topics(self) -> str:
        """What was judged. Scores, and what happens in a game, may change without a verdict."""
        return "length, fairness or skill" if self.pairing.stronger else "length or fairness"

    def _nothing_found(self) -> str:
        games = self.games_to_settle
        more = f"; about {roughly(games)} games would settle it" if games else ""
        return f"no detectable change in {self.topics}{more}"

    def _withholding(self, withheld: Sequence[Finding]) -> str:
        topics = listed((finding.question.topic for finding in withheld), "or")
        share = _unfinished(self.pairing)
        return f"no verdict on {topics}, which the unfinished games ({share}) could overturn"


def judge(pairings: Sequence[Pairing]) -> list[Verdict]:
    """One family of questions, so that the chance of any false alarm in the whole run is 5%."""
    asked = [[] if pairing.is_exact else list(_questions(pairing)) for pairing in pairings]
    adjusted = intervals.holm([q.paired.p_value for each in asked for q in each])
    alpha = ALPHA / max(sum(p >= ALPHA for p in adjusted), 1)
    significant = (p < ALPHA for p in adjusted)
    return [
        Verdict(pairing, [Finding(q, _status(pairing, q, next(significant))) for q in each], alpha)
        for pairing, each in zip(pairings, asked, strict=True)
    ]


def _status(pairing: Pairing, question: Question, is_significant: bool) -> Status:
    change = question.change
    assert change.difference
    if is_significant:
        low, high = change.difference.low, change.difference.high
        is_safe = low > change.could_fall or high < -change.could_rise
        return Status.DETECTED if is_safe else Status.WITHHELD
    could_hide_one = max(change.could_fall, change.could_rise) > change.difference.margin
    is_doubtful = could_hide_one and _unfinished_share(pairing) > TOO_MANY_UNFINISHED
    return Status.WITHHELD if is_doubtful else Status.UNDETECTED


def _questions(pairing: Pairing) -> Iterator[Question]:
    def ask(topic: str, change: Change, phrase: str, ways: str = "more less") -> Question:
        assert change.difference
        return Question(topic, change, change.difference, _in_points(phrase, *ways.split()))

    relative = pairing.relative_turns.difference
    assert relative
    yield Question(LENGTH, pairing.mean_turns, relative, partial(_on_length, pairing.mean_turns))
    yield ask(UNFINISHED, pairing.unfinished, "unfinished games {way} by {size}", "rise fall")
    yield ask(STARTER, pairing.starter_edge, "starting is worth {size} {way}")
    # Of two seats, one gains what the other loses. Where a seat always starts, it has been asked.
    for seat, change in enumerate(
        pairing.seat_edges[: 1 if len(pairing.seat_edges) == 2 else None]
    ):
        if change.paired != pairing.starter_edge.paired:
            yield ask(SEATS, change, f"seat {seat} is worth {{size}} {{way}}")
    if pairing.stronger:
        yield ask(SKILL, pairing.skill, "skill counts for {size} {way}")


def _on_length(turns: Change, change: Estimate) -> str:
    """Where only the longer side has games cut short, the true change is larger than was seen."""
    hidden, against = turns.could_rise, turns.could_fall
    if change.value < 0:
        hidden, against = against, hidden
    assert turns.difference
    at_least = "at least " * (hidden > turns.difference.margin > against)
    size, way = _unsigned(change), "longer" if change.value > 0 else "shorter"
    return f"games are {at_least}{PERCENT.value(size)} {way} {PERCENT.interval(size)}"


def _in_points(phrase: str, up: str, down: str) -> Callable[[Estimate], str]:
    def words(change: Estimate) -> str:
        size, way = _unsigned(change), up if change.value > 0 else down
        return f"{phrase.format(size=f'{SIZE.value(size)} points', way=way)} {SIZE.interval(size)}"

    return words


def _unsigned(change: Estimate) -> Estimate:
    return change if change.value > 0 else change.scaled(-1)


def _size(finding: Finding) -> float:
    return finding.size


def _unfinished_share(pairing: Pairing) -> float:
    return max(pairing.base.unfinished, pairing.variant.unfinished) / pairing.base.games


def _unfinished(pairing: Pairing) -> str:
    where = " in the base" if pairing.base.unfinished > pairing.variant.unfinished else ""
    return small_share(_unfinished_share(pairing)) + where


def _capital(sentence: str) -> str:
    return sentence[:1].upper() + sentence[1:]
