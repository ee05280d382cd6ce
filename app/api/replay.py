"""Showing one game of a run."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any, Unpack

import vandsim
from vandsim.api._advice import judge_for
from vandsim.api._inputs import read_folder, read_seed
from vandsim.api._keywords import Folder, ReplayKeywords, RuleKeywords, takes
from vandsim.api._run import current_listener, load
from vandsim.api._seating import seat_table
from vandsim.api.lineup import StrategyLike, load_players, loader_for
from vandsim.reports.play.replay import Replay
from vandsim.reports.runs.record import FILE_NAME, MALFORMED
from vandsim.reports.runs.result import PlayedMatch, Result
from vandsim.sim.engine.match import Match
from vandsim.sim.games.registry import Game, find_game, game_names
from vandsim.sim.options.aims import aim_for
from vandsim.sim.players.saved import Finder
from vandsim.sim.running.settings import MAX_GAMES
from vandsim.sim.studies.replay import tell
from vandsim.sim.text.commands import flags
from vandsim.sim.text.errors import InputError, suggestion
from vandsim.sim.text.language import in_language
from vandsim.sim.text.numbers import read_whole_number
from vandsim.sim.text.spelling import shown


@takes(ReplayKeywords)
def replay(
    run: Folder | Result,
    strategies: Sequence[StrategyLike] = (),
    *,
    game: int,
    seat: int | None = None,
    seed: int | None = None,
    players: int | None = None,
    fixed_seats: bool = False,
    aim: str | None = None,
    table: str | int | None = None,
    stored_source: bool = False,
    review: bool = False,
    debug: bool = False,
    **shared: Unpack[ReplayKeywords],
) -> Replay:
    """Play one game of a run again, and tell it turn by turn.

    Args:
        run: A saved run's folder, or a result. Or else "vandtia" or "vandatta", with the
            `strategies`, `seed`, `players`, rules, `aim` and `fixed_seats` of `simulate`.
        strategies: After a folder or result: those of its strategies that cannot be found by name.
        game: The game's number, from 0.
        seat: Show only what the player in this seat could see. By default, all cards.
        table: Which of the run's tables, by name or number, if it had several.
        stored_source: Run the copies of strategy files and rule code that the run keeps. They are
            code, and run with your rights.
        review: Find the costliest decisions of `seat`, or of every seat, by play-outs.
        debug: Run your own strategies and rule code as plain Python, for print and breakpoints.

    Returns:
        The game. If a strategy failed in it, the game up to there, and `fault` says how.

    Raises:
        InputError: Something given cannot be used, or a strategy has changed since the run.
    """
    number, warnings = _whole(game, "The game's number", MAX_GAMES), []
    setting = {
        "seed": seed,
        "players": players,
        "aim": aim,
        **shared,
        "lang": None,
        "rule_code": None,
    }
    if chosen := _game_named(run, seed):
        _refuse({"table": table, "stored_source": stored_source}, "goes with a saved run's folder")
        match = _described(
            chosen, strategies, fixed_seats, debug, seed=seed, players=players, shared=shared
        )
    else:
        _refuse(setting | {"fixed_seats": fixed_seats}, "cannot be given: the run has its own")
        result = run if isinstance(run, Result) else load(run)
        played = _table(result, table)
        _whole(number, "In this run, the game's number", played.games)
        match = _saved(result, played, strategies, shared["rule_code"], stored_source, debug)
        aim = played.aim
        if (version := result.record.version) != vandsim.__version__:
            warnings.append(f"The run was played by vandsim {shown(version)}, not by this version.")
    aim = aim_for(match.rules, aim)
    match = replace(match, players=[player.for_aim(aim) for player in match.players])
    watcher = None if seat is None else _whole(seat, "The seat", len(match.players))
    with in_language(shared["lang"]):
        on_compile = current_listener().compiling
        story, reviews = tell(match, number, watcher, on_compile), []
        if review and not story.fault:
            seats = range(len(match.players)) if watcher is None else [watcher]
            reviews = judge_for(match, aim).review_game(match, number, seats, on_compile)
        return Replay(story, warnings, reviews)


def _game_named(run: Folder | Result, seed: object) -> Game | None:
    """A folder may be called after its game, but then it comes without a seed."""
    if isinstance(run, Result):
        return None
    path = read_folder(run)
    with suppress(OSError):
        if seed is None and (path / FILE_NAME).is_file():
            return None
        with suppress(InputError):
            return find_game(str(run))
        if path.exists():
            return None
    hint = suggestion(str(run), game_names())
    fix = hint if hint.endswith("?") else "Name a game, or a folder written by --out."
    raise InputError(f"There is no game or folder called {shown(str(run))}. {fix}")


def _described(
    game: Game,
    strategies: Sequence[StrategyLike],
    fixed_seats: bool,
    debug: bool,
    *,
    seed: int | None,
    players: int | None,
    shared: RuleKeywords,
) -> Match:
    if seed is None:
        raise InputError("Give the run's --seed, or name its folder instead of the game.")
    rule_set, seated = seat_table(game, strategies, players, shared, debug=debug)
    return Match(rule_set, seated, _any_seed(seed), bool(fixed_seats))


def _any_seed(seed: int | str) -> int:
    """Pilot runs have negative seeds, and a strategy may fail in one."""
    text = str(seed).strip()
    is_negative = re.fullmatch("-[0-9]{1,19}", text) and int(text) >= -(2**63)
    return int(text) if is_negative else read_seed(seed)


def _table(result: Result, name: str | int | None) -> PlayedMatch:
    matches = result.describe_matches()
    if not matches:
        raise InputError(f"The games of a {result.kind} run cannot be replayed.")
    numbered = {str(number): match for number, match in enumerate(matches.values())}
    if name is None and len(matches) == 1:
        return numbered["0"]
    if found := (numbered | matches).get(str(name)) if name is not None else None:
        return found
    choices = ", ".join(f"{number} for {shown(each)}" for number, each in enumerate(matches))
    fault = "has several tables" if name is None else f"has no table called {shown(name)}"
    raise InputError(f"This run {fault}. Give --table a name or its number: {choices}.")


def _saved(
    result: Result,
    played: PlayedMatch,
    strategies: Sequence[StrategyLike],
    rule_code: Folder | None,
    stored_source: bool,
    debug: bool,
) -> Match:
    rules = played.rules
    if rule_code is not None and not rules.code:
        raise InputError("--rule-code cannot be given: the run was played without rule code.")
    offered = load_players(result.game, strategies, debug=debug)
    loader = loader_for(result.game, debug=debug)
    finder = Finder(loader, result.folder, offered, bool(stored_source))
    try:
        distinct = {each["label"]: each for each in played.strategies}
        found = {label: finder.player(each) for label, each in distinct.items()}
        if rules.code:
            rules = replace(rules, code=finder.rule_code(rules.code, rule_code))
    except InputError:
        raise
    except (*MALFORMED, SyntaxError) as error:
        raise InputError("The run's record of its strategies is damaged.") from error
    seated = [found[each["label"]] for each in played.strategies]
    return Match(rules, seated, played.seed, played.fixed_seats)


def _whole(value: object, what: str, limit: int) -> int:
    if (number := read_whole_number(value, 0, limit - 1)) is None:
        raise InputError(f"{what} must be from 0 to {limit - 1:,}, not {shown(value)}.")
    return number


def _refuse(options: dict[str, Any], reason: str) -> None:
    for name, value in options.items():
        if value or (value == 0 and value is not False):
            raise InputError(f"{flags({name: True})[0]} {reason}.")
