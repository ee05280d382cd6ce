"""Measuring what house rules do to a game."""

from collections.abc import Sequence

from vandsim.api._inputs import Amount, Folder, read_rules, read_size
from vandsim.api._run import Played, Run, Scheduler
from vandsim.api._variants import (
    Variants,
    distinct_names,
    read_variants,
    single_changes,
    variant_text,
)
from vandsim.api.lineup import StrategyLike, line_up
from vandsim.reports.compare.result import BASE, ComparisonResult
from vandsim.sim.games.registry import find_game
from vandsim.sim.options.naming import rule_flags
from vandsim.sim.options.rulebook import Changes, RulesLike
from vandsim.sim.studies import compare as study
from vandsim.sim.text.commands import flags
from vandsim.sim.text.errors import InputError

YARDSTICK_MISTAKES = 0.2


def compare(
    game: str,
    strategies: Sequence[StrategyLike] = (),
    *,
    variants: Variants = (),
    each_rule: bool = False,
    players: int | None = None,
    games: Amount | None = None,
    precision: Amount | None = None,
    seed: int | None = None,
    rules: RulesLike = None,
    rule: Changes = (),
    fixed_seats: bool = False,
    threads: int | None = None,
    scheduler: Scheduler = None,
    out: Folder | None = None,
    resume: bool = False,
    force: bool = False,
    debug: bool = False,
) -> ComparisonResult:
    """Play variants of the rules on the same deals, and measure how each differs from the base.

    The keywords that are not described here are those of `simulate`.

    Args:
        game: "vandtia" or "vandatta".
        strategies: One for each seat. By default, the game's reference strategy against itself
            with `mistakes=0.2`.
        variants: A list, or a mapping from names of your own. A preset or a file replaces the
            base rules; "NAME=VALUE" pairs, or a mapping of options, change them.
        each_rule: Also change one option at a time, through its usual values, and rank by effect.
        games: Under each set of rules. By default one million, or fewer if that would take long.
        precision: Instead of `games`: enough for every rate and edge, and every change in one, to
            be within this many percentage points.
        rules: The base rules.
        rule: Changes on top of those, which are part of the base.

    Raises:
        InputError: Something given cannot be used. Nothing has been played or written.
        RunError: The run failed; a `StrategyError` if a strategy was at fault.
        Interrupted: Ctrl-C was pressed. Its `result` holds the deals that were finished.
    """
    chosen, size = find_game(game), read_size(games, precision)
    run = Run(
        seed=seed,
        threads=threads,
        scheduler=scheduler,
        out=out,
        resume=resume,
        force=force,
        debug=debug,
    )
    usual = [chosen.reference, f"{chosen.reference}:mistakes={YARDSTICK_MISTAKES}"]
    seated = line_up(chosen, strategies or usual, players, debug=debug)
    base = read_rules(chosen, rules, rule, len(seated))
    given = read_variants(base, variants)
    tried = [*given, *(single_changes(base) if each_rule else ())]
    if not tried:
        raise InputError(
            "There is nothing to compare. Add --variant with a preset, a file or NAME=VALUE, "
            "or add --each-rule."
        )
    # Rules that are named twice, the base's too, are played once.
    tables = list(dict.fromkeys([base, *(each for _, each in tried)]))
    _, *names = distinct_names([BASE, *(name for name, _ in tried)])
    switches = {"each_rule": bool(each_rule), "fixed_seats": bool(fixed_seats)}
    described = [
        {"name": name, "rules": each.to_json(), "table": tables.index(each)}
        for name, (_, each) in zip(names, tried, strict=True)
    ]
    task = study.Comparison(tables, seated, run.seed, bool(fixed_seats))
    options = {"variant": [variant_text(base, each) for _, each in given]} | switches
    arguments = [*rule_flags(base), *flags(options | size._asdict())]
    return run.perform(
        ComparisonResult,
        lambda runner: Played(
            {"games": study.run(runner, task, games=size.games, precision=size.precision)}
        ),
        rules=base,
        strategies=seated,
        settings=switches | {"variants": described},
        arguments=[chosen.name, *(each.label for each in seated), *arguments],
    )
