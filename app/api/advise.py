"""Which move to make in a position in mid-game."""

from collections.abc import Sequence, Sized
from typing import Any, cast

from vandsim.api._advice import seat, table_flags
from vandsim.api._inputs import Amount, read_rules, read_size
from vandsim.api._keywords import StudyKeywords, declared, takes
from vandsim.api._run import perform, read_settings, resumed_identity
from vandsim.api.lineup import StrategyLike
from vandsim.reports.advice.advise import AdviceResult
from vandsim.sim.games.registry import find_game
from vandsim.sim.positions.position import position_from
from vandsim.sim.positions.reading import PositionLike, read_position
from vandsim.sim.running.runner import Runner
from vandsim.sim.running.settings import RunSettings
from vandsim.sim.studies import StudyOutput, race
from vandsim.sim.studies.advise import Attempt, race_of, sequels_of, try_to_solve
from vandsim.sim.text.commands import flags
from vandsim.sim.text.language import ENGLISH, in_language


@takes(StudyKeywords)
def advise(
    game: str,
    position: PositionLike = None,
    *,
    players: int | None = None,
    aim: str = race.WIN,
    play_as: StrategyLike | None = None,
    against: Sequence[StrategyLike] | StrategyLike = (),
    games: Amount | None = None,
    precision: Amount | None = None,
    **details: Any,
) -> AdviceResult:
    """Rank every legal move in a position, by playing the game out after each.

    A Vändtia endgame with both hands known is solved exactly instead, unless it is too large or
    `play_as` or `against` is given.

    Args:
        game: "vandtia" or "vandatta".
        position: A TOML file, or a mapping with the same keys.
        players: The table size. By default two, or as many as the position describes.
        aim: "win", or "not-last".
        play_as: The strategy that plays your cards after the move. By default "master".
        against: The opponents' strategies, repeated to fill the table. By default "master".
        games: Play this many with every move, instead of spending them where the race is close.
        precision: The best move's margin in percentage points. By default what a few
            seconds allow, down to 0.5; or 0.3 if nobody at the table has a network.
        details: The position, or changes to it, named as the flags of `vandsim advise` are:
            `hand="4 9 10", face_up="K A 2"`. One that starts with `opponent_` takes a list with an
            entry for each opponent, from your left.

    The other arguments, and the exceptions, are those of `simulate`.
    """
    chosen, size, aim = find_game(game), read_size(games, precision), race.read_aim(aim)
    shared = cast(StudyKeywords, {name: details.pop(name) for name in declared(StudyKeywords)})
    run = read_settings(shared)
    said = read_position(chosen, position, details | {"players": players})
    seated = seat(chosen, play_as, against, said.asked_players, fewest=said.players, run=run)
    said = said.at_table_of(len(seated))
    rule_set = read_rules(chosen, said.players, shared)
    with in_language(ENGLISH):
        settled = position_from(said, rule_set)
    task = race_of(settled, rule_set, seated, run.seed, aim, said.typed())
    settings: dict[str, Any] = {"position": said.typed(), "aim": aim}
    attempt = Attempt()
    if not _resumes_run_without_reasons(run):
        is_named = bool(play_as or (len(against) if isinstance(against, Sized) else against))
        attempt = try_to_solve(settled, aim, run.progress.compiling, strategies_named=is_named)
        settings["reasons"] = True
    strategies = [] if attempt.solution else seated
    findings: dict[str, Any] = {
        "may_win": settled.may_win,
        "not_exact": attempt.obstacle,
        "cards": list(settled.cards.values()),
        "moves": [{"text": move.text, "phrase": move.phrase} for move in settled.moves],
        "summary": settled.summary,
        "assumptions": settled.assumptions,
    }

    def play(runner: Runner) -> StudyOutput:
        runner.count_compiling(attempt.compile_seconds)
        if attempt.solution:
            return StudyOutput({}, findings | {"solution": attempt.solution.to_json()})
        raced = race.run(runner, task, games=size.games, precision=size.precision, quick=True)
        if "reasons" in settings:
            findings["sequels"] = sequels_of(runner, task, raced.counts["all"].deals).to_json()
        return StudyOutput(raced.counts, raced.findings | findings)

    return perform(
        run,
        AdviceResult,
        play,
        rules=rule_set,
        strategies=strategies,
        settings=settings,
        arguments=[
            chosen.name,
            *flags(said.typed()),
            *table_flags(rule_set, strategies, aim),
            *flags(size._asdict()),
        ],
    )


def _resumes_run_without_reasons(run: RunSettings) -> bool:
    """A run that the first release began is finished as that would have done it."""
    stored = resumed_identity(run)
    return bool(stored) and "reasons" not in stored["settings"]
