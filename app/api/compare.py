"""Reading and naming the variants of a comparison."""

import os
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from typing import TypeAlias, Unpack

from vandsim.api._inputs import Amount, read_size, warn_of, with_code
from vandsim.api._keywords import StudyKeywords, takes
from vandsim.api._run import perform, read_settings, resumed_identity
from vandsim.api._seating import built_in_labels, choose_aim, seat_table
from vandsim.api.lineup import StrategyLike, line_up, loader_for
from vandsim.reports.compare import BASE, ComparisonResult
from vandsim.sim.games.registry import find_game
from vandsim.sim.options import reading
from vandsim.sim.options.levels import CASUAL, SKILLED
from vandsim.sim.options.naming import preset_of, rule_flags
from vandsim.sim.options.rulebook import Rulebook, RuleSet, RulesLike
from vandsim.sim.players.rule_code import is_code_file
from vandsim.sim.running.runner import Runner
from vandsim.sim.studies import StudyOutput
from vandsim.sim.studies.compare import comparison, levels
from vandsim.sim.studies.compare.variants import single_changes
from vandsim.sim.text.commands import flags
from vandsim.sim.text.errors import InputError
from vandsim.sim.text.spelling import match, shown, tidy
from vandsim.strategies import built_in

Variants: TypeAlias = RulesLike | Iterable[RulesLike] | Mapping[str, RulesLike]
Named: TypeAlias = list[tuple[str, RulesLike]]


def read_variants(base: RuleSet, variants: Named, debug: bool) -> list[tuple[str, RuleSet]]:
    """Each variant's name and rules, after a warning for each option that has no effect."""
    found = []
    for name, variant in variants:
        if variant is None or (isinstance(variant, str) and not tidy(variant)):
            raise InputError("A variant is empty. Give a preset, a file or NAME=VALUE pairs.")
        try:
            file = variant if is_code_file(variant) else None
            rules = with_code(base if file else base.variant(variant), file, debug=debug)
        except InputError as error:
            raise InputError(f"In the variant {shown(name or variant)}: {error}") from None
        name = name or variant_text(base, rules)
        warn_of(f"In {name!r}: {each}" for each in rules.warnings if each not in base.warnings)
        found.append((name, rules))
    return found


def table_size_in(book: Rulebook, base: RulesLike, variants: Named) -> int | None:
    """How many play by the variants' rule files, unless the base says so itself."""

    def players_of(rules: RulesLike) -> int | None:
        with suppress(InputError):  # It is no rule file, or its fault is told when it is read.
            return reading.read_rules(book, rules).players
        return None

    sizes = {players_of(variant) for _name, variant in variants} - {None}
    if not sizes or isinstance(base, RuleSet) or players_of(base):
        return None
    if len(sizes) > 1:
        raise InputError("The variants' files are for tables of different sizes. Add --players.")
    return sizes.pop()


def _with_names(book: Rulebook, variants: Variants) -> Named:
    """A mapping is one variant if it sets options; otherwise it gives variants their names."""
    if variants is None:
        return []
    if isinstance(variants, Mapping):
        options = [*book.options, "preset"]
        if not variants or not all(match(str(key), options) for key in variants):
            return [(str(name).strip(), variant) for name, variant in variants.items()]
    is_one = isinstance(variants, str | Mapping) or not isinstance(variants, Iterable)
    listing: list[RulesLike] = [variants] if is_one else list(variants)  # type: ignore[list-item, arg-type]
    return [
        (str(each).strip() if isinstance(each, str | os.PathLike) else "", each) for each in listing
    ]


def distinct_names(names: Iterable[str]) -> list[str]:
    """A name that has been used gets a number after it."""
    taken: dict[str, None] = {}
    for name in names:
        number, free = 1, name
        while free in taken:
            number += 1
            free = f"{name} ({number})"
        taken[free] = None
    return list(taken)


def variant_text(base: RuleSet, rules: RuleSet) -> str:
    """What `--variant` must say to give `rules` anywhere, without any file they were read from."""
    if preset := preset_of(rules):
        return preset
    if rules.code and rules.code != base.code:
        return rules.code.path
    # As `rule_flags` gives the base: an automatic option then follows the others.
    typed_base = base.rulebook.resolve(None, base.differences(), players=base.players)
    options = base.rulebook.options
    changed = [name for name in options if rules[name] != base[name]] or list(rules.differences())
    pairs = {name: rules.text(name) for name in changed}
    with suppress(InputError):
        if typed_base.changed(pairs).values == rules.values:
            return _joined(pairs)
    return _joined(pairs | {name: rules.text(name) for name in options if options[name].automatic})


def _joined(pairs: Mapping[str, str]) -> str:
    return " ".join(f"{name}={text}" for name, text in pairs.items())


@takes(StudyKeywords)
def compare(
    game: str,
    strategies: Sequence[StrategyLike] = (),
    *,
    variants: Variants = (),
    each_rule: bool = False,
    learn: bool = False,
    players: int | None = None,
    aim: str | None = None,
    games: Amount | None = None,
    precision: Amount | None = None,
    fixed_seats: bool = False,
    **shared: Unpack[StudyKeywords],
) -> ComparisonResult:
    """Play variants of the rules on the same deals, and measure how each differs from the base.

    The keywords that are not described here are those of `simulate`.

    Args:
        game: "vandtia" or "vandatta".
        strategies: One for each seat. By default two tables play: "casual" against itself with
            `mistakes=0.25`, and "skilled" against itself with `mistakes=0.15`.
        variants: A list, or a mapping from names of your own. A preset or a file replaces the
            base rules; "NAME=VALUE" pairs, or a mapping of options, change them; a .py file is
            rule code to play them with.
        each_rule: Also change one option at a time, through its usual values, and rank by effect.
        learn: First train the skilled table's player for each set of rules, equally long.
        games: Under each set of rules. By default 200,000, or fewer if that would take long.
            The skilled table plays fewer.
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
    run = read_settings(shared)
    resumed, has_levels = resumed_identity(run), SKILLED in built_in(chosen.name)
    pair = levels.stronger_and_weaker(CASUAL if has_levels else chosen.reference, CASUAL)
    usual = built_in_labels(resumed) or pair
    named = _with_names(chosen.rulebook, variants)
    if players is None and not (isinstance(strategies, list | tuple) and len(strategies) > 1):
        players = table_size_in(chosen.rulebook, shared["rules"], named)
    base, seated = seat_table(
        chosen, strategies, players, shared, usual=lambda *_: usual, debug=run.debug
    )
    goal = choose_aim(base, aim, resumed)
    seated = goal.given_to(seated)
    skilled = None
    if has_levels and not strategies:
        usual_skilled = {"strategies": levels.stronger_and_weaker(SKILLED, SKILLED)}
        skilled = resumed.get("settings", {}).get(SKILLED, usual_skilled)
    if learn and not skilled:
        cause = "name no strategies" if strategies else "this comparison has none"
        raise InputError(f"--learn trains the player of the skilled table: {cause}.")
    given = read_variants(base, named, run.debug)
    tried = [*given, *(single_changes(base) if each_rule else ())]
    if not tried:
        raise InputError(
            "There is nothing to compare. Add --variant with a preset, a file or NAME=VALUE, "
            "or add --each-rule."
        )
    # Rules that are named twice, the base's too, are played once.
    rule_sets = list(dict.fromkeys([base, *(each for _, each in tried)]))
    _, *names = distinct_names([BASE, *(name for name, _ in tried)])
    switches = {"each_rule": each_rule, "fixed_seats": fixed_seats}
    described = [
        {"name": name, "rules": each.to_json(), "table": rule_sets.index(each)}
        for name, (_, each) in zip(names, tried, strict=True)
    ]
    task = comparison.Comparison(rule_sets, seated, run.seed, fixed_seats, aim=goal.name)
    # Pairs would keep the base's rule code, which a rule file drops.
    typed = [
        os.path.abspath(name)  # noqa: PTH100
        if base.code and not each.code and os.path.isfile(name)  # noqa: PTH113
        else variant_text(base, each)
        for name, each in given
    ]
    table = flags({"players": len(seated)}) if skilled else [each.label for each in seated]
    options = {"variant": typed, "learn": learn} | switches | size._asdict()
    settings = switches | {"variants": described, "aim": goal.name}

    def play(runner: Runner) -> StudyOutput:
        strong = (
            goal.given_to(line_up(chosen, skilled["strategies"], base.players)) if skilled else []
        )
        if strong:
            runner.expect(levels.with_line_ups(task, [strong]))
        casual = comparison.run(runner, task, games=size.games, precision=size.precision)
        if not strong or runner.interrupted:
            return StudyOutput({"games": casual})
        played, line_ups, learnt_from = casual.deals * task.base.games_per_deal, [strong], 0
        if learn:
            line_ups, learnt_from = levels.trained_line_ups(
                runner,
                run,
                loader_for(chosen),
                rule_sets,
                strong,
                played,
                None if goal.is_implied else goal.name,
            )
        if runner.interrupted:
            return StudyOutput({"games": casual})
        line_ups = [goal.given_to(each) for each in line_ups]
        found = levels.play_skilled(
            runner, task, line_ups, played, was_asked_for=any(size), training_games=learnt_from
        )
        return StudyOutput({"games": casual} | found.counts, found.findings)

    return perform(
        run,
        ComparisonResult,
        play,
        rules=base,
        strategies=seated,
        settings=settings | {SKILLED: skilled and skilled | {"learn": learn}},
        arguments=[chosen.name, *table, *rule_flags(base), *goal.flags, *flags(options)],
    )
