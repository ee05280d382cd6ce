"""One numbered game of a match, played alone on the engine and written down as it goes."""

from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from vandsim.sim.compiler.structs import snapshot
from vandsim.sim.engine.faults import FaultError
from vandsim.sim.engine.job import Control
from vandsim.sim.engine.kernels import OnCompile, quietly
from vandsim.sim.engine.match import Match
from vandsim.sim.engine.outcomes import Outcomes
from vandsim.sim.engine.seating import IN_ORDER, entry, rotated, shuffled
from vandsim.sim.engine.streams import SEATING, deal_key, stream_for
from vandsim.sim.games.narrator import Deed, narrator_for
from vandsim.sim.running.settings import patience
from vandsim.sim.running.threads import call_with_watchdog
from vandsim.sim.studies.saved_rows import card_rows, game_rows
from vandsim.sim.text.language import ENGLISH, current_language, in_language


class Step(NamedTuple):
    """What came of one move or automatic step, and how the table stood afterwards."""

    turn: int | None
    deeds: list[Deed]
    position: dict[str, Any]
    holdings: list[str]


@dataclass
class Story:
    """It holds nothing that the seat `watcher` could not know."""

    match: Match
    number: int
    watcher: int | None
    seating: list[int]
    """The player of the line-up in each seat."""
    language: str = field(default_factory=current_language)
    """The reader's."""
    steps: list[Step] = field(default_factory=list)
    """In English, as JSON has them."""
    translated_steps: list[Step] = field(default_factory=list)
    """The same in `language`."""
    row: dict[str, Any] | None = None
    """The game's row, as `--save-games` writes it. None if it ended in a fault.

    With a `watcher` it lacks the dealt cards.
    """
    fault: str | None = None


def seating(match: Match, number: int) -> list[int]:
    """Who sits where in a game, as the engine seats them."""
    seats, listing = len(match.players), IN_ORDER
    deal, rotation = divmod(number, match.games_per_deal)
    if not match.fixed_seats and seats > 2:
        listing = shuffled(seats, stream_for(deal_key(match.seed, deal), SEATING))
    for _ in range(rotation):
        listing = rotated(listing, seats)
    return [entry(listing, seat) for seat in range(seats)]


def tell(match: Match, number: int, watcher: int | None, on_compile: OnCompile = quietly) -> Story:
    """Cards and random streams go by seat, so the game is its deal with the seats fixed. Played
    that way, a fault in another of the deal's rotations cannot get in the way."""
    story = Story(match, number, watcher, seating(match, number))
    alone = replace(match, players=[match.players[n] for n in story.seating], fixed_seats=True)
    deal, recorder = number // match.games_per_deal, _StepRecorder(story, alone, on_compile)
    try:
        outcomes = _watch(alone, range(deal, deal + 1), recorder)
    except FaultError as fault:
        recorder.see(fault.table)
        story.fault = fault.told_of(f"game {number} of seed {match.seed}")
        if not recorder.narrator.sees(fault.table.seat):
            story.fault = f"{fault.culprit} failed in seat {fault.table.seat}."
    else:
        row = {name: int(each[0]) for name, each in game_rows(match.rules.game, outcomes).items()}
        if watcher is None:
            row |= {
                k: v[0].as_py() for k, v in card_rows(alone, outcomes.deals, on_compile).items()
            }
        players = {f"player_{seat}": player for seat, player in enumerate(story.seating)}
        story.row = row | {"game": number} | players
    return story


class _StepRecorder:
    def __init__(self, story: Story, match: Match, on_compile: OnCompile) -> None:
        lineup = match.lineup(on_compile)
        lineup.cache.step(on_compile, remembering=True)  # compiled now, so that the user is told
        rules = lineup.rules
        self.narrator = narrator_for(match.rules.game, rules, story.watcher)
        self._story = story
        self._before: Any = None

    def observe(self, table: Any, rules: Any) -> None:
        self.see(snapshot(table))

    def see(self, table: Any) -> None:
        """It is called in the engine's thread, which does not know the reader's language."""
        story, before, self._before = self._story, self._before, table
        told = {each: self._step(before, table, each) for each in {ENGLISH, story.language}}
        if told[ENGLISH].deeds:
            story.steps.append(told[ENGLISH])
            story.translated_steps.append(told[story.language])

    def _step(self, before: Any, table: Any, language: str) -> Step:
        narrator = self.narrator
        with in_language(language):
            deeds = list(narrator.between(before, table) if before else narrator.opening(table))
            if not deeds:
                return Step(None, [], {}, [])
            turn = narrator.turn(before) if before else None
            holdings = [narrator.holding(table, seat) for seat in range(table.seats)]
            return Step(turn, deeds, narrator.position(table), holdings)


def _watch(match: Match, deals: range, recorder: _StepRecorder) -> Outcomes:
    """Under the watchdog, unless a debugger may want the main thread and all the time there is."""

    def play(control: Control) -> Outcomes:
        return match.watch(deals, recorder.observe, control=control)

    if any(player.debug for player in match.players):
        return play(Control())
    return call_with_watchdog(play, patience())
