"""Which move to make in a position in mid-game."""

from collections.abc import Sequence
from typing import Any, cast

from vandsim.api._advice import Company, level_of, question_flags, seat_tables, unless_finished
from vandsim.api._inputs import Amount, read_size
from vandsim.api._keywords import StudyKeywords, declared, takes
from vandsim.api._run import perform, read_settings
from vandsim.api.lineup import StrategyLike
from vandsim.reports.advice.advise import AdviceResult
from vandsim.sim.games.registry import find_game
from vandsim.sim.options.aims import NOT_LAST, aim_for
from vandsim.sim.options.levels import CASUAL
from vandsim.sim.players.trained import MASTER
from vandsim.sim.positions.position import position_from
from vandsim.sim.positions.reading import PositionLike, read_position
from vandsim.sim.running.runner import Runner
from vandsim.sim.studies import StudyOutput
from vandsim.sim.studies import advise as study
from vandsim.sim.text.commands import flags
from vandsim.sim.text.errors import InputError
from vandsim.sim.text.language import ENGLISH, in_language


@takes(StudyKeywords)
def advise(
    game: str,
    position: PositionLike = None,
    *,
    players: int | None = None,
    aim: str | None = None,
    level: str | None = None,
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
        players: The table size. By default the rule file's or two, or as many as are described.
        details: The position, or changes to it, named as the flags of `vandsim advise` are:
            `hand="4 9 10", face_up="K A 2"`. One that starts with `opponent_` takes a list with an
            entry for each opponent, from your left.

    `aim`, `level`, `play_as`, `against`, `games` and `precision` are as in `keep`. The other
    arguments, and the exceptions, are those of `simulate`.
    """
    chosen, size = find_game(game), read_size(games, precision)
    shared = cast(StudyKeywords, {name: details.pop(name) for name in declared(StudyKeywords)})
    run = read_settings(shared)
    company = Company(aim, level, play_as, against).resuming(run)
    said = read_position(chosen, position, details | {"players": players})
    rules = company.read_rules(chosen, said.asked_players, shared, described=said.players)
    said = said.at_table_of(rules.players)
    position_from(said, rules)  # any complaint is in the user's language, and the record in English
    with in_language(ENGLISH):
        settled = position_from(said, rules)
    asked = aim_for(rules, company.aim)
    aim = asked if settled.may_win else NOT_LAST
    tables = company.seat(rules, aim, debug=run.debug)
    if any(player.head_start for line_up in tables.values() for player in line_up):
        raise InputError("The position says which cards everybody has, so leave out head_start.")
    attempt = study.try_to_solve(
        settled, aim, run.progress.compiling, strategies_named=company.names_strategies
    )
    playing = tables
    if attempt.solution:
        playing, tables = seat_tables(rules, aim=aim, play_as=MASTER, against=CASUAL), {}
    raced = study.race_of(settled, rules, playing, run.seed, aim, said.typed())

    def play(runner: Runner) -> StudyOutput | None:
        return study.run(runner, settled, raced, attempt, **size._asdict())

    settings = {"position": said.typed(), "aim": asked, "level": level_of(tables)}
    return perform(
        run,
        AdviceResult,
        unless_finished(run, settings, size, play),
        rules=rules,
        strategies=[player for line_up in tables.values() for player in line_up],
        settings=settings,
        arguments=[
            chosen.name,
            *flags(said.typed()),
            *question_flags(rules, tables, asked),
            *flags(size._asdict()),
        ],
    )
