"""The few tips that gain a player most, and the situations in which `master` would play better.

1. Tips are chosen one at a time, each for what it adds to those before it.
2. They are measured on fresh deals. Any that is not confirmed is dropped, and the rest are
   measured again.
3. Each situation is handed over to `master`, on the same deals as the player's own play.

All options of a stage play the same deals at every table, and the tables count alike.
"""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from vandsim.sim.compiler.structs import snapshot
from vandsim.sim.engine.counts import Counts
from vandsim.sim.engine.job import Control
from vandsim.sim.engine.kernels import OnCompile
from vandsim.sim.engine.lane import PLAY, READY
from vandsim.sim.engine.match import Match
from vandsim.sim.engine.outcomes import SHARE
from vandsim.sim.engine.streams import deal_key
from vandsim.sim.games.registry import find_game
from vandsim.sim.players.batched import BatchedSource
from vandsim.sim.players.coaching import TIPS, Tip, catalogue_of
from vandsim.sim.players.parameters import join_label, split_label
from vandsim.sim.players.player import Player
from vandsim.sim.running.runner import Runner
from vandsim.sim.running.task import Chunk
from vandsim.sim.studies import StudyOutput
from vandsim.sim.studies.measures import aim_shares

Floats = NDArray[np.float64]

MOST_TIPS = 5
CHOOSING, CONFIRMING, SITUATIONS = 0.7, 0.3, 0.5
"""Shares of the games. The situations come on top of the tips."""
HEATS = ((0.5, 8), (0.3, 3), (0.2, 1))
"""In choosing one tip: each heat's share of the games, and how many candidates go on from it."""
CONVINCING, CONFIRMED, HARMFUL = 2.5, 1.96, -3.0
"""Standard errors of gain: to be chosen, to stand on fresh deals, and to be tried no more."""
SMALLEST_GAIN = 0.002
"""A tip that gains less than one game in 500 is not worth remembering."""
SLOW, VERY_SLOW = 20, 400
TURNS = {1: 600_000_000, SLOW: 90_000_000, VERY_SLOW: 2_000_000}
"""What a table plays by default, by its `slowness`. A slow one is given more time."""
PILOT_DEALS, FEWEST_DEALS = 16, 8
EXAMPLE_DEALS, EXAMPLES_TRIED = 400, 6


class Gain(NamedTuple):
    value: float
    error: float


@dataclass(frozen=True)
class SameDeals:
    """A task that plays each deal with each of some `options` in the first place of the line-up.

    An unfinished game has no loser. If `is_strict` it counts as lost all the same, so that no tip
    is chosen for dragging games out.
    """

    match: Match
    options: Sequence[Player]
    aim: str
    is_strict: bool = False

    @property
    def games_per_deal(self) -> int:
        return len(self.options) * self.match.games_per_deal

    def identity(self) -> dict[str, Any]:
        own = {"options": list(self.options), "aim": self.aim, "strict": self.is_strict}
        return self.match.identity() | own

    def prepare(self, on_compile: OnCompile) -> None:
        for option in self.options:
            played_by(self.match, option).prepare(on_compile)

    def play(self, deals: range, control: Control) -> Chunk:
        counts, columns = Counts(len(deals)), []
        for option in self.options:
            outcomes = played_by(self.match, option).play(deals, control)
            finished = outcomes.column("finished")
            results = aim_shares(outcomes, self.aim) * (finished if self.is_strict else 1)
            columns.append(outcomes.by_deal(results).sum(axis=1))
            counts.add_sum("games", len(finished))
            counts.add_sum("unfinished", len(finished) - finished.sum())
            counts.add_sum("turns", outcomes.column("turns").sum())
        values = np.stack(columns, axis=1)
        counts.add_sum("results", values.sum(axis=0))
        counts.add_sum("products", np.einsum("di,dj->ij", values, values))
        return Chunk(counts)


def played_by(match: Match, player: Player) -> Match:
    return replace(match, players=[player, *match.players[1:]])


def weighed(tables: Sequence[Counts], weights: Floats) -> Gain:
    """A weighted sum of the options' rates, as the mean over some tables' `SameDeals`."""
    values, variances = [], []
    for counts in tables:
        deals, scale = counts.deals, SHARE * counts.sums["games"][0] / counts.deals / len(weights)
        mean = weights @ counts.sums["results"].astype(float) / (scale * deals)
        square = weights @ counts.sums["products"].astype(float) @ weights / (scale**2 * deals)
        values.append(mean)
        # One deal that differs wholly is added, which keeps a rare difference from seeming sure.
        variances.append((max(square - mean**2, 0) + 1 / deals) / deals)
    return Gain(float(np.mean(values)), math.sqrt(sum(variances)) / len(tables))


def gain_weights(options: int, option: int, other: int = 0) -> Floats:
    weights = np.zeros(options)
    weights[option] += 1
    weights[other] -= 1
    return weights


def share_weights(tips: int, place: int) -> Floats:
    """One tip's share of the gain, from the options of `_confirm`.

    It is the mean of what the tip adds when the tips are learnt in order, and when they are learnt
    backwards. So the shares add up to the whole, and no tip is favoured by its place.
    """

    def from_the_end(first: int) -> int:
        return tips if first == 0 else (tips + first) % (2 * tips)

    forwards = gain_weights(2 * tips, place + 1, place)
    return (forwards + gain_weights(2 * tips, from_the_end(place), from_the_end(place + 1))) / 2


def with_tips(player: Player, tips: Sequence[Tip]) -> Player:
    names = player.tips | {tip.name for tip in tips}
    return replace(player, tips=names, label=tipped_label(player.label, sorted(names)))


def tipped_label(label: str, names: Sequence[str]) -> str:
    name, settings = split_label(label)
    return join_label(name, settings | {TIPS: "+".join(names)}) if names else label


def run(
    runner: Runner,
    tables: Mapping[str, Match],
    aim: str,
    games: int | None,
    master: Player | None = None,
) -> StudyOutput | None:
    """Find tips for the first player of `tables`, and with `master` weigh its situations too.

    Returns:
        None if it was interrupted before the tips were confirmed. The counts are "tips/TABLE"
        and "situations/TABLE". The findings have the "tips" and the "situations", with examples.
    """
    study = _Study(runner, tables, aim)
    try:
        return study.run(games, master)
    except _InterruptedError:
        return study.output if study.output.counts else None


class _InterruptedError(Exception):
    pass


class _Study:
    def __init__(self, runner: Runner, tables: Mapping[str, Match], aim: str) -> None:
        self.runner, self.tables, self.aim = runner, tables, aim
        self.match = next(iter(tables.values()))
        self.player, self.catalogue = self.match.players[0], catalogue_of(self.match.rules.game)
        self.output = StudyOutput({}, {"tips": [], "situations": [], "games": 0})
        self._stages = 0

    def run(self, games: int | None, master: Player | None) -> StudyOutput:
        tipped = with_tips(self.player, self.catalogue.candidates(self.match.rules))
        options = [self.player, tipped]
        self.runner.expect(*(SameDeals(each, options, self.aim) for each in self.tables.values()))
        budget = self._budget(games and round(games / (1 + SITUATIONS * bool(master))))
        self._confirm(self._choose(budget), budget)
        if master:
            usual = self._budget(None, master)
            self._hand_over(master, budget if games else usual)
        return self.output

    def _budget(self, games: int | None, *helpers: Player) -> dict[str, float]:
        """The games for each table. If they are given, they are shared out as the default's are."""
        pilots = self._play([self.player], dict.fromkeys(self.tables, PILOT_DEALS), "Timing")
        usual = {
            name: TURNS[slowness([*match.players, *helpers])]
            * (pilot.sums["games"][0] / max(pilot.sums["turns"][0], 1))
            for (name, match), pilot in zip(self.tables.items(), pilots, strict=True)
        }
        scale = games / sum(usual.values()) if games else 1
        return {name: scale * each for name, each in usual.items()}

    def _choose(self, budget: Mapping[str, float]) -> list[Tip]:
        chosen: list[Tip] = []
        known = {self.catalogue.tips[name].topic for name in self.player.tips}
        left = [
            tip for tip in self.catalogue.candidates(self.match.rules) if tip.topic not in known
        ]
        while left and len(chosen) < MOST_TIPS:
            gains = self._race(chosen, left, budget)
            best = next(iter(gains))
            if gains[best].value < max(CONVINCING * gains[best].error, SMALLEST_GAIN):
                break
            chosen.append(best)
            hopeful = (tip for tip in left if gains[tip].value > HARMFUL * gains[tip].error)
            left = [tip for tip in hopeful if tip.topic != best.topic and gains[tip].value]
        return chosen

    def _race(
        self, chosen: list[Tip], candidates: list[Tip], budget: Mapping[str, float]
    ) -> dict[Tip, Gain]:
        """What each candidate adds to those `chosen`, with the winner first."""
        gains: dict[Tip, Gain] = {}
        for share, survivors in HEATS:
            options = [with_tips(self.player, [*chosen, tip]) for tip in candidates]
            options.insert(0, with_tips(self.player, chosen))
            deals = self._deals(budget, share * CHOOSING / MOST_TIPS, options)
            counts = self._play(options, deals, f"Choosing tip {len(chosen) + 1}", is_strict=True)
            for place, tip in enumerate(candidates, 1):
                gain = weighed(counts, gain_weights(len(options), place))
                gains[tip] = _pooled(gains[tip], gain) if tip in gains else gain
            candidates = sorted(candidates, key=lambda tip: -gains[tip].value)[:survivors]
        return {candidates[0]: gains[candidates[0]]} | gains

    def _confirm(self, tips: list[Tip], budget: Mapping[str, float]) -> None:
        """The options are the first 0, 1, … of the tips, and then all but the first 1, 2, …"""
        while True:
            parts = [tips[:end] for end in range(len(tips) + 1)]
            parts += [tips[start:] for start in range(1, len(tips))]
            options = [with_tips(self.player, part) for part in parts]
            deals = self._deals(budget, CONFIRMING if tips else CONFIRMING / 10, options)
            counts = self._play(options, deals, "Confirming the tips")
            shares = [weighed(counts, share_weights(len(tips), n)) for n in range(len(tips))]
            held = [t for t, g in zip(tips, shares, strict=True) if g.value > CONFIRMED * g.error]
            if held == tips:
                break
            tips = held
        ranks = self.catalogue.cards_under(self.match.rules)
        self.output.findings["ranks"] = ranks
        self.output.findings[TIPS] = [
            {"name": tip.name, "decision": tip.decision, "text": tip.text, "reason": tip.reason}
            | {"example": self._example(with_tips(self.player, [tip]), deals, must_win=False)}
            for tip in tips
        ]
        self._keep(TIPS, counts)

    def _hand_over(self, master: Player, budget: Mapping[str, float]) -> None:
        situations = self.catalogue.situations_under(self.match.rules)
        helped = [
            replace(self.player, borrowed={**self.player.borrowed, each.name: master})
            for each in situations
        ]
        options = [self.player, *(each.for_aim(self.aim) for each in helped)]
        deals = self._deals(budget, SITUATIONS, options)
        counts = self._play(options, deals, "Handing situations over")
        self.output.findings["situations"] = [
            {"name": each.name, "text": each.text}
            | {"example": self._example(option, deals, must_win=True)}
            for each, option in zip(situations, options[1:], strict=True)
        ]
        self._keep("situations", counts)

    def _keep(self, stage: str, counts: Sequence[Counts]) -> None:
        for name, each in zip(self.tables, counts, strict=True):
            self.output.counts[f"{stage}/{name}"] = each

    def _deals(
        self, budget: Mapping[str, float], share: float, options: Sequence[Player]
    ) -> dict[str, int]:
        per_deal = len(options) * self.match.games_per_deal
        return {name: max(round(x * share / per_deal), FEWEST_DEALS) for name, x in budget.items()}

    def _play(
        self,
        options: Sequence[Player],
        deals: Mapping[str, int],
        label: str,
        *,
        is_strict: bool = False,
    ) -> list[Counts]:
        """Each table's counts, on deals that no other stage or table has."""
        found = []
        for name, match in self.tables.items():
            self._stages += 1
            fresh = replace(match, seed=deal_key(match.seed, self._stages))
            task = SameDeals(fresh, options, self.aim, is_strict)
            found.append(self.runner.sweep(task, range(deals[name]), label))
            if self.runner.interrupted:
                raise _InterruptedError
            self.output.findings["games"] += deals[name] * task.games_per_deal
        return found

    def _example(
        self, changed: Player, deals: Mapping[str, int], *, must_win: bool
    ) -> dict[str, Any] | None:
        """A simple position from the first table, in which `changed` departs from the player.

        Games in which that turned the result come first. They have fixed seats and the run's seed.
        """
        own = replace(self.match, fixed_seats=True)
        other, games = played_by(own, changed), range(min(EXAMPLE_DEALS, *deals.values()))
        before, after = own.play(games), other.play(games)
        turned = aim_shares(after, self.aim) > aim_shares(before, self.aim)
        turned &= (before.column("finished") & after.column("finished")) == 1
        differing = (before.column("turns") != after.column("turns")) & (not must_win)
        numbers = np.flatnonzero(turned if turned.any() else differing)[:EXAMPLES_TRIED]
        examples = [_first_departure(own, other, number) for number in numbers.tolist()]
        return min(filter(None, examples), key=_cards_shown, default=None)


def slowness(players: Sequence[Player]) -> int:
    """Roughly how many times as long their turns take as those of simple compiled strategies."""
    if any(each.searches or (each.debug and not each.source.is_trusted) for each in players):
        return VERY_SLOW
    is_slow = any(each.has_network or isinstance(each.source, BatchedSource) for each in players)
    return SLOW if is_slow else 1


def _pooled(one: Gain, other: Gain) -> Gain:
    weights = one.error**-2, other.error**-2
    value = (weights[0] * one.value + weights[1] * other.value) / sum(weights)
    return Gain(value, sum(weights) ** -0.5)


def _first_departure(own: Match, other: Match, number: int) -> dict[str, Any] | None:
    """Where the first players of two matches part ways in one game."""
    game, moves = find_game(own.rules.game), list[int]()
    own.watch(range(number, number + 1), lambda table, rules: moves.append(table.move))
    catalogue, expected, found = catalogue_of(game.name), iter(moves), list[dict[str, Any]]()

    def compare(table: Any, rules: Any) -> None:
        if found or (instead := next(expected, table.move)) == table.move:
            return
        before = snapshot(table)
        before.phase = PLAY if table.phase == READY else table.phase
        view = game.mechanics.view(before, rules)
        shown = {
            "position": catalogue.show_position(view),
            "move": catalogue.show_move(view, table.move),
            "instead": catalogue.show_move(view, instead),
        }
        found.append({"game": number, "turn": table.turns + 1, **shown})

    other.watch(range(number, number + 1), compare)
    return found[0] if found else None


def _cards_shown(example: Mapping[str, Any]) -> int:
    return sum(len(cards) for _, cards in example["position"])
