"""The games of a run that stand out: the longest, and those that a limit stopped."""

import math
from collections.abc import Mapping

from vandsim.reports.layout.wording import COUNT, PERCENT, sentences
from vandsim.reports.runs.result import GameAt
from vandsim.reports.statistics.tally import TOO_MANY_UNFINISHED, Tally
from vandsim.sim.games.vandatta.rounds import MOST_ROUNDS
from vandsim.sim.options.rulebook import RuleSet
from vandsim.sim.text.language import _, listed, ngettext

MOST_NAMED = 3
MOST_TURNS = 100_000
FEW_UNFINISHED = 0.002
"""Too few to be worth a word."""


def notable_games(turns: int, longest: GameAt, unfinished: GameAt | None) -> dict[str, GameAt]:
    """Games to replay, each under what is notable about it. `turns` are those of `longest`."""
    if unfinished == longest:
        text = _("The longest game ({turns} turns), which is also the first unfinished one")
        return {text.format(turns=COUNT(turns)): longest}
    games = {_("The longest game ({turns} turns)").format(turns=COUNT(turns)): longest}
    return games | ({_("The first unfinished game"): unfinished} if unfinished else {})


def notable_among(tallies: Mapping[str, Tally]) -> dict[str, GameAt]:
    """The longest game of all, and the first unfinished one at the table that has most of them."""
    table = max(tallies, key=lambda name: tallies[name].longest.turns)
    turns, number = tallies[table].longest
    worst = max(tallies, key=lambda name: tallies[name].unfinished_share)
    first = tallies[worst].first_unfinished
    return notable_games(
        turns, GameAt(table, number), None if first is None else GameAt(worst, first)
    )


def limit_reached(rules: RuleSet, longest: float = math.inf) -> str:
    """Which limit stopped games under `rules`, if none took more than `longest` turns.

    The counts do not say, so where either of two limits can have done it, both are named.
    """
    if "turn_limit" not in rules.values:
        return ""
    limits = {"turns": COUNT(rules["turn_limit"]), "rounds": COUNT(MOST_ROUNDS)}
    if "rounds" not in rules.values:
        return _("A game is stopped at the limit of {turns} turns.").format(**limits)
    target = rules["out_at"] or rules["target"]
    points = list(rules["points"].values())
    least, most = min(points), 4 * rules["decks"] * sum(points)  # that a round gives out
    if rules["goal"] == "last_left":
        least, most = 1, rules.players
    if not target or target * rules.players <= MOST_ROUNDS * least or longest < MOST_ROUNDS:
        text = _("A game is stopped when a round reaches the limit of {turns} turns.")
    elif target > MOST_ROUNDS * most or longest < rules["turn_limit"]:
        text = _(
            "A game is stopped at the cap of {rounds} rounds, too few to reach {target} points."
        )
    else:
        text = _(
            "A game is stopped at the cap of {rounds} rounds, which may be too few to reach "
            "{target} points, or when a round reaches {turns} turns."
        )
    return text.format(target=COUNT(target), **limits)


def unfinished_warnings(share: float, rules: RuleSet, longest: float = math.inf) -> list[str]:
    """A warning if `share` of the games is too many to leave unfinished."""
    if share <= TOO_MANY_UNFINISHED:
        return []
    text = _("{share} of the games were stopped unfinished, and nobody wins or loses those.")
    return [sentences(text.format(share=PERCENT.size(share)), limit_reached(rules, longest))]


def more_turns(rules: RuleSet, share: float) -> str:
    """For the method: the option that may finish the `share` of games that were stopped."""
    if share < FEW_UNFINISHED or "turn_limit" not in rules.values:
        return ""
    text = _("To give the unfinished games longer, add {option} to the command.")
    return text.format(option=f"--rule turn_limit={min(10 * rules['turn_limit'], MOST_TURNS)}")


def unfinished_warnings_among(tables: Mapping[str, tuple[RuleSet, Tally]]) -> list[str]:
    """A warning for each limit, which names the tables where it stopped most, by their titles."""
    by_limit: dict[str, list[str]] = {}
    for title in sorted(tables, key=lambda title: -tables[title][1].unfinished_share):
        rules, tally = tables[title]
        if tally.unfinished_share > TOO_MANY_UNFINISHED:
            share = PERCENT.size(tally.unfinished_share)
            where = _("{share} under “{title}”").format(share=share, title=title)
            by_limit.setdefault(limit_reached(rules, tally.longest.turns), []).append(where)
    text = _("Games were stopped unfinished, and nobody wins or loses those: {where}.")
    return [
        sentences(text.format(where=_first_few(where)), limit) for limit, where in by_limit.items()
    ]


def _first_few(places: list[str]) -> str:
    if (rest := len(places) - MOST_NAMED) <= 0:
        return listed(places)
    more = ngettext("over 1% under {number} other", "over 1% under {number} others", rest)
    return listed([*places[:MOST_NAMED], more.format(number=rest)])
