"""Searching the house rules and head starts for the game that a table wishes for."""

from collections.abc import Sequence
from dataclasses import asdict
from functools import partial
from typing import Unpack

from vandsim.api._inputs import Amount, read_games
from vandsim.api._keywords import StudyKeywords, takes
from vandsim.api._run import perform, read_settings, resumed_identity
from vandsim.api._seating import choose_aim, seat_table, usual_strategies
from vandsim.api.lineup import StrategyLike
from vandsim.reports.design.result import DesignResult
from vandsim.sim.games.registry import find_game
from vandsim.sim.options.levels import CASUAL
from vandsim.sim.options.naming import rule_flags
from vandsim.sim.options.rulebook import RuleSet
from vandsim.sim.studies.design import study
from vandsim.sim.studies.design.space import ENDING, Space
from vandsim.sim.studies.design.wishes import SKILLS, Wishes
from vandsim.sim.text.commands import flags
from vandsim.sim.text.errors import InputError, suggestion
from vandsim.sim.text.numbers import read_whole_number
from vandsim.sim.text.spelling import match, shown

MOST_CHANGES, MOST_TURNS = 6, 1_000_000
MOST_GAMES = 10**9


@takes(StudyKeywords)
def design(
    game: str,
    strategies: Sequence[StrategyLike] = (),
    *,
    even: bool = False,
    turns: int | str | None = None,
    skill: str | None = None,
    changes: int | str = 3,
    keep: Sequence[str] | str = (),
    vary: Sequence[str] | str = (),
    players: int | None = None,
    aim: str | None = None,
    games: Amount | None = None,
    **shared: Unpack[StudyKeywords],
) -> DesignResult:
    """Search for house rules and head starts that meet some wishes, and propose a few designs.

    With no wish it measures what each single change does to length and skill. The keywords that
    are not described here are those of `simulate`.

    Args:
        game: "vandtia" or "vandatta".
        strategies: The people at the table, such as ["skilled", "casual", "beginner"]. By default
            all are at the rule file's level, or else casual.
        even: Everybody should get a fair share of the wins, or of the last places, by the aim.
        turns: Games should take at most so many turns on average, and few of them twice that.
        skill: "more", "same" or "less": how much better play should count. By default it should
            not count for much less than now.
        changes: The most rules that may be changed. Head starts are not counted.
        keep: The names of options that must stay as they are.
        vary: The names of options that may change although they say how the game ends.
        games: Fresh games for each design that is shown. The search grows with it.

    Raises:
        InputError: Something given cannot be used. Nothing has been played or written.
        RunError: The run failed; a `StrategyError` if a strategy was at fault.
        Interrupted: Ctrl-C was pressed. It has a `result` only if the search was over.
    """
    chosen, size = find_game(game), None if games is None else read_games(games)
    if size and size > MOST_GAMES:
        raise InputError(f"Too many games: the limit for each design is {MOST_GAMES:,}.")
    most_turns = None if turns is None else _read_number("--turns", turns, 1, MOST_TURNS)
    wishes = Wishes(even, most_turns, _read_skill(skill))
    most_changes = _read_number("--changes", changes, 0, MOST_CHANGES)
    run, usual = read_settings(shared), partial(usual_strategies, otherwise=CASUAL)
    base, seated = seat_table(chosen, strategies, players, shared, usual=usual, debug=run.debug)
    goal = choose_aim(base, aim, resumed_identity(run))
    seated = [each.for_aim(goal.name) for each in seated]
    held, freed = _read_options("--keep", keep, base), _read_options("--vary", vary, base)
    for name in (name for name in held if name in freed):
        raise InputError(f"{name} is given to both --keep and --vary. Choose one.")
    kept = [name for name in base.values if name in held or (name in ENDING and name not in freed)]
    space = Space(base, seated, kept, most_changes, with_head_starts=even)
    options = asdict(wishes) | {"changes": most_changes, "keep": held, "vary": freed, "games": size}
    table = [*(each.label for each in seated), *rule_flags(base), *goal.flags]
    return perform(
        run,
        DesignResult,
        lambda runner: study.run(runner, space, wishes, aim=goal.name, seed=run.seed, games=size),
        rules=base,
        strategies=seated,
        settings={
            "aim": goal.name,
            "wishes": asdict(wishes),
            "changes": most_changes,
            "keep": kept,
        },
        arguments=[chosen.name, *table, *flags(options)],
    )


def _read_number(flag: str, value: int | str, least: int, most: int) -> int:
    if (number := read_whole_number(value, least, most)) is None:
        raise InputError(
            f"{flag} takes a whole number from {least} to {most:,}, not {shown(value)}."
        )
    return number


def _read_skill(skill: str | None) -> str | None:
    if skill is None:
        return None
    if name := match(skill, SKILLS):
        return name
    raise InputError(f"--skill takes more, same or less, not {shown(skill)}.")


def _read_options(flag: str, given: Sequence[str] | str, rules: RuleSet) -> list[str]:
    texts = [given] if isinstance(given, str) else given
    names = []
    for typed in (word for text in texts for word in text.replace(",", " ").split()):
        if not (name := match(typed, rules.values)):
            hint = "Give its name alone." if "=" in typed else suggestion(typed, rules.values)
            raise InputError(f"{flag}: {rules.rulebook.title} has no option {shown(typed)}. {hint}")
        names.append(name)
    return names
