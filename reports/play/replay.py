"""What `vandsim.replay` returns: one game, as lines to read or as JSON."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any, NamedTuple

from vandsim.reports.layout.wording import (
    players_text,
    printable,
    rules_in_words,
)
from vandsim.reports.play.ending import ending_lines, ending_of
from vandsim.reports.play.review import review_json, review_lines
from vandsim.sim.games.narrator import Deed, seat_does, seat_name, shortened
from vandsim.sim.games.registry import find_game
from vandsim.sim.studies.replay import Step, Story
from vandsim.sim.studies.review import Review
from vandsim.sim.text.language import ENGLISH, _, in_language
from vandsim.sim.text.spelling import capitalised

TURN_WIDTH, WORDS_WIDTH = 5, 46


class Line(NamedTuple):
    text: str
    aside: str = ""
    """The cards that the mover is left with."""
    is_heading: bool = False


class Replay:
    """One game, turn by turn. `print` it, or go through its `steps`."""

    def __init__(self, story: Story, warnings: list[str], reviews: Sequence[Review] = ()) -> None:
        self._story, self._match, self._reviews = story, story.match, reviews
        self._game = find_game(story.match.rules.game)
        self.warnings = warnings

    @property
    def strategies(self) -> list[str]:
        """The strategy in each seat."""
        return [self._match.players[player].label for player in self._story.seating]

    @property
    def row(self) -> dict[str, Any] | None:
        """The game's row as `--save-games` writes it, or None if a strategy failed."""
        return self._story.row

    @property
    def fault(self) -> str | None:
        """What a strategy did to end the game early, if one did."""
        return self._story.fault

    @property
    def steps(self) -> list[dict[str, Any]]:
        """Each move or chore: its `turn`, its `events`, and the `table` afterwards."""
        return [
            {
                "turn": step.turn,
                "events": [_event(deed) for deed in step.deeds],
                "table": step.position,
            }
            for step in self._story.steps
        ]

    @property
    def review(self) -> list[dict[str, Any]]:
        """An entry for each seat that was reviewed."""
        return [review_json(each) for each in self._reviews]

    def to_json(self) -> dict[str, Any]:
        """What `--json` prints."""
        story, match = self._story, self._match
        return {
            "game": match.rules.game,
            "rules": match.rules.to_json(),
            "seed": match.seed,
            "fixed_seats": match.fixed_seats,
            "number": story.number,
            "seat": story.watcher,
            "strategies": self.strategies,
            "steps": self.steps,
            "row": self.row,
            "fault": self.fault,
            "warnings": self.warnings,
            "review": self.review,
        }

    def lines(self) -> Iterator[Line]:
        """What the command prints, without the fault."""
        with in_language(self._story.language):
            return iter(list(self._lines()))

    def _lines(self) -> Iterator[Line]:
        yield Line(self._title, is_heading=True)
        labels = dict(enumerate(map(printable, self.strategies)))
        for seat, label in labels.items():
            yield Line(_about_seat(seat, label))
        rules = self._match.rules.with_head_starts(
            self._match.players[player].head_start for player in self._story.seating
        )
        for sentence in rules.head_start_sentences([seat_name(seat) for seat in labels]):
            yield Line(capitalised(sentence))
        for turn, steps in groupby(self._story.translated_steps, key=lambda step: step.turn):
            if turn is None:
                yield from (line for step in steps for line in _lines_between_turns(step))
            else:
                yield _line_of_turn(turn, list(steps))
        if self.row:
            ending = ending_of(self._match.rules, self.row)
            yield from (Line(""), Line(ending.headline, is_heading=True))
            yield from map(Line, ending_lines(ending, labels))
        for review in self._reviews:
            heading = _("Review of seat {seat}, {strategy}").format(
                seat=review.seat, strategy=labels[review.seat]
            )
            yield from (Line(""), Line(heading, is_heading=True), *map(Line, review_lines(review)))

    @property
    def _title(self) -> str:
        story, rules = self._story, self._match.rules
        seen = _("all cards shown") if story.watcher is None else _("as seat {seat} saw it")
        game = _("game {number} of seed {seed}").format(number=story.number, seed=self._match.seed)
        table = [self._game.title, players_text(rules.players), rules_in_words(rules)]
        return " · ".join([*table, game, seen.format(seat=story.watcher)])

    def __str__(self) -> str:
        fault = ["", self.fault] if self.fault else []
        return "\n".join([*("".join(columns(line)) for line in self.lines()), *fault])

    def __repr__(self) -> str:
        return f"<Replay: {self._title}>"

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(str(self))


def columns(line: Line) -> tuple[str, str]:
    """A line's text, padded so that the asides stand under each other, and its aside."""
    return f"{line.text:{TURN_WIDTH + WORDS_WIDTH}}  " if line.aside else line.text, line.aside


def _event(deed: Deed) -> dict[str, Any]:
    with in_language(ENGLISH):
        text = sentences([deed])
    return {
        "seat": deed.seat,
        "action": deed.action,
        "cards": None if deed.cards is None else list(deed.cards),
        "count": deed.unseen or len(deed.cards or ()),
        "text": text,
    }


def sentences(deeds: list[Deed]) -> str:
    """What one seat does in a row makes one sentence."""
    told = []
    for seat, own in groupby(deeds, key=lambda deed: deed.seat):
        words = list(shortened(own))
        told.append(" ".join(words) if seat is None else seat_does(seat, words))
    return " ".join(told)


def _about_seat(seat: int, text: str) -> str:
    return _("Seat {seat}: {text}").format(seat=seat, text=text)


def _line_of_turn(turn: int, steps: list[Step]) -> Line:
    deeds = [deed for step in steps for deed in step.deeds]
    aside = steps[-1].holdings[deeds[0].seat or 0]
    return Line(f"{turn:{TURN_WIDTH}}  {sentences(deeds)}", aside)


def _lines_between_turns(step: Step) -> Iterator[Line]:
    margin = " " * (TURN_WIDTH + 2)
    is_scoring = any(deed.action == "score" for deed in step.deeds)
    for seat, group in groupby(step.deeds, key=lambda deed: deed.seat):
        deeds = list(group)
        if deeds[0].action == "deal":
            yield from (Line(""), Line(sentences(deeds), is_heading=True))
            held = [(each, cards) for each, cards in enumerate(step.holdings) if cards]
            yield from (Line(margin + _about_seat(each, cards)) for each, cards in held)
        else:
            aside = "" if seat is None or is_scoring else step.holdings[seat]
            yield Line(margin + sentences(deeds), aside)
