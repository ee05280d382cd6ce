"""Who plays the games out in the studies that advise one player, and to what end."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from itertools import cycle, islice
from typing import Any, NamedTuple

from vandsim.api._inputs import Size, read_rules
from vandsim.api._keywords import RuleKeywords
from vandsim.api._run import resumed_identity
from vandsim.api.lineup import StrategyLike, line_up, load_players
from vandsim.reports.runs.record import Record
from vandsim.sim.engine.match import Match
from vandsim.sim.games.registry import Game, find_game
from vandsim.sim.options.aims import aim_for
from vandsim.sim.options.levels import MIXED, SKILLED, read_level, strategies_of
from vandsim.sim.options.naming import rule_flags
from vandsim.sim.options.rulebook import RuleSet
from vandsim.sim.players.batched import is_batched
from vandsim.sim.players.player import Player
from vandsim.sim.running.runner import Runner
from vandsim.sim.running.settings import RunSettings
from vandsim.sim.studies import StudyOutput
from vandsim.sim.studies.review import Judge
from vandsim.sim.text.commands import flags
from vandsim.sim.text.errors import InputError
from vandsim.strategies import built_in

NAMED = "named"
"""The table at which the opponents were named, in place of a level."""
Strategies = Sequence[StrategyLike] | StrategyLike
Study = Callable[[Runner], StudyOutput | None]


class Company(NamedTuple):
    """What a user may say about who plays, and for what."""

    aim: str | None
    level: str | None
    play_as: StrategyLike | None
    against: Strategies

    @property
    def names_strategies(self) -> bool:
        return bool(self.play_as) or self.opponents > 0

    @property
    def opponents(self) -> int:
        """How many are named."""
        return len(self.against) if isinstance(self.against, list | tuple) else bool(self.against)

    def resuming(self, run: RunSettings) -> "Company":
        """With whatever was left out taken from the run that is resumed, as its seed is."""
        stored = resumed_identity(run)
        if "level" not in stored.get("settings", {}):
            return self
        level, labels = stored["settings"]["level"], [s["label"] for s in stored["strategies"]]
        filled = self._replace(aim=self.aim or stored["settings"]["aim"])
        if level or self.level or not labels:
            return filled._replace(level=self.level or level)
        return filled._replace(
            play_as=self.play_as or labels[0], against=self.against or labels[1:]
        )

    def read_rules(
        self, game: Game, players: int | None, shared: RuleKeywords, *, described: int
    ) -> RuleSet:
        """Without `players`, the table seats all who are named, or else what the rule file says.

        It is never smaller than the `described` number of players.
        """
        if players is None and self.opponents > 1:
            players = max(described, self.opponents + 1)
        rules = read_rules(game, players, shared, usual_players=described)
        return (
            rules if players or rules.players >= described else rules.changed((), players=described)
        )

    def seat(self, rules: RuleSet, aim: str, *, debug: bool) -> dict[str, tuple[Player, ...]]:
        return seat_tables(
            rules,
            aim=aim,
            level=self.level,
            play_as=self.play_as,
            against=self.against,
            debug=debug,
        )


def seat_tables(
    rules: RuleSet,
    *,
    aim: str,
    level: str | None = None,
    play_as: StrategyLike | None = None,
    against: Strategies = (),
    debug: bool = False,
) -> dict[str, tuple[Player, ...]]:
    """The line-up of each table that plays the options out, with the advised player first.

    The tables are named after their levels. Opponents who are named make one table, `NAMED`, at
    which the advised player is of the level, or skilled if that is mixed.
    """
    game, levels = find_game(rules.game), strategies_of(level_for(rules, level))
    tables: dict[str, tuple[str, Strategies]] = {each: (each, each) for each in levels}
    if against:
        tables = {NAMED: (levels[-1], against)}

    def line_up_of(own: StrategyLike, others: Strategies) -> tuple[Player, ...]:
        given = load_players(game, [own], debug=debug) + load_players(game, others, debug=debug)
        line_up(game, given, rules.players)
        first, *rest = (each.for_aim(aim) for each in given)
        return first, *islice(cycle(rest), rules.players - 1)

    return {name: line_up_of(play_as or own, others) for name, (own, others) in tables.items()}


def level_for(rules: RuleSet, level: str | None) -> str:
    """The level that was asked for, or else the rule file's, or else `MIXED`."""
    return (rules.level or MIXED) if level is None else read_level(level)


def level_of(tables: Mapping[str, Sequence[Player]]) -> str | None:
    """The level that `seat_tables` seated, if any."""
    return MIXED if len(tables) > 1 else next((name for name in tables if name != NAMED), None)


def question_flags(rules: RuleSet, tables: Mapping[str, Sequence[Player]], aim: str) -> list[str]:
    """The flags that seat these `tables` again, for this aim. With no table, nobody is named."""
    options: dict[str, object] = {"players": rules.players, "aim": aim, "level": level_of(tables)}
    for name, line in list(tables.items())[:1]:
        own, *others = (player.label for player in line)
        options["as"] = None if own == name else own
        if name == NAMED:
            options["against"] = others if len(set(others)) > 1 else others[0]
    return [*rule_flags(rules), *flags(options)]


def unless_finished(
    run: RunSettings, settings: Mapping[str, Any], size: Size, study: Study
) -> Study:
    """A finished race that is resumed at the size that it had keeps the answer that it gave."""
    with suppress(InputError):  # resuming also mends a record that is missing or damaged
        if run.folder and resumed_identity(run):
            saved = Record.read(run.folder)
            words = saved.command
            sized = [
                w for at, w in enumerate(words) if {w, words[at - 1]} & {"--games", "--precision"}
            ]
            asked = (flags(size._asdict()), settings, run.seed)
            if saved.counts and not saved.partial and (sized, saved.settings, saved.seed) == asked:
                return lambda _runner: StudyOutput(saved.counts, saved.findings)
    return study


def judge_for(match: Match, aim: str | None = None) -> Judge:
    """The judge of a game of `match`, in which `skilled` plays on for whoever is judged.

    It also stands in for an opponent who is too slow to play thousands of games.
    """
    game, aim = find_game(match.rules.game), aim_for(match.rules, aim)
    (skilled,) = load_players(game, SKILLED if SKILLED in built_in(game.name) else game.reference)
    stand_ins = {
        start: (skilled.with_parameters({"head_start": start}) if start else skilled).for_aim(aim)
        for start in {player.head_start for player in match.players}
    }
    seated = [
        stand_ins[each.head_start] if each.searches or each.debug or is_batched(each) else each
        for each in match.players
    ]
    return Judge(match.rules, seated, [stand_ins[each.head_start] for each in seated], aim)
