"""The search for designs.

Every single change and head start is played first. Then, round by round, the best designs so far
are played some more, and so are those of their neighbours that promise most. The promise comes
from a regression in which the effects of changes add up. It only chooses what to play: a design is
judged by its own games, so no slope is assumed.
"""

from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from vandsim.sim.studies.design.evidence import Evidence
from vandsim.sim.studies.design.space import Design
from vandsim.sim.studies.design.wishes import Array, Figures

MOST_DESIGNS = 3
ROUNDS, PARENTS, CHILDREN = 6, 6, 3
FINAL_ROUNDS = ((10, 2), (6, 3), (4, 5))
"""The designs in each, and how many times as long it is as the other rounds."""
ENOUGH_FOR_SKILL = 6
"""Unless skill is wished for, it is measured for no more than so many rounds' games."""
MOST_TRIES = 400
"""Among the neighbours of one design, many may be impossible or have been played."""

MISSING_COST, RULE_COST, HEAD_START_COST, ROOM_WORTH = 0.5, 0.1, 0.005, 0.02
"""What `Search._cost` adds to a miss. Among designs that meet the wishes, fewer rules come first,
and then more room to spare."""
EXPLORING_ERRORS, CHOOSING_ERRORS = 1, 2.5
"""A design is taken to be so many standard errors worse than it seems."""
SHARE_FLOOR = 0.02
"""Keeps the logarithm of a small share from swinging."""
RIDGE = 0.05


class Search:
    """`games` are those of one design in one round."""

    def __init__(self, evidence: Evidence, games: int) -> None:
        self._evidence, self._space, self._games = evidence, evidence.space, games
        self.tried: dict[Design, None] = {}

    def screen(self) -> list[Design]:
        """Play every single step, drop the changes that are of no use, and return the others."""
        space, now = self._space, self._space.now
        singles = [now._replace(changes=(each,)) for each in space.changes]
        singles = [each for each in singles if space.rules(each)]
        handicaps = [Design((), each) for each in space.nearby_head_starts(now.head_starts, 1)]
        designs = [now, *singles, *filter(space.rules, handicaps)]
        tables = space.tables_for(designs)
        counts = self._evidence.play(tables, self._games, "Trying each change")
        self.tried = dict.fromkeys(designs)

        def has_an_effect(design: Design) -> bool:
            names = (
                f"{tables.index(design)}/change_in_{each}_squared" for each in ("turns", "wins")
            )
            return any(any(counts.sums[name]) for name in names)

        useful = [each for each in singles if has_an_effect(each) and self._evidence.finishes(each)]
        space.changes = [each.changes[0] for each in useful]
        for each in set(singles) - set(useful):
            del self.tried[each]
        return useful

    def best(self) -> list[Design]:
        """After `screen`: the best few designs that really differ."""
        labels = iter(range(1, ROUNDS + len(FINAL_ROUNDS) + 1))

        def play(designs: Sequence[Design], times: int) -> None:
            label = f"Searching, round {next(labels)} of {ROUNDS + len(FINAL_ROUNDS)}"
            evidence, enough = self._evidence, ENOUGH_FOR_SKILL * self._games
            tables = [
                each
                for each in self._space.tables_for([self._space.now, *designs])
                if each in designs or evidence.wishes.skill or evidence.games(each) < enough
            ]
            evidence.play(tables, times * self._games, label)
            self.tried |= dict.fromkeys(designs)

        for _ in range(ROUNDS):
            hopeful, effects = self._leaders(PARENTS, errors=0), self._effects()
            children: dict[Design, None] = {}
            for parent in self._leaders(PARENTS, EXPLORING_ERRORS):
                children |= dict.fromkeys(self._children(parent, effects, children))
            play([*hopeful, *children], 1)
        for number, times in FINAL_ROUNDS:
            # A change that adds nothing shows when the design does as well without it.
            finalists = self._leaders(number, EXPLORING_ERRORS)
            simpler = (each for design in self._chosen() for each in self._simpler(design))
            play([*finalists, *self._chosen(), *simpler], times)
        return self._chosen()

    def _chosen(self) -> list[Design]:
        return different(self._ranked(CHOOSING_ERRORS), MOST_DESIGNS)

    def _leaders(self, number: int, errors: float) -> list[Design]:
        """Half are the best that differ, to keep the search wide, and the rest simply the best."""
        ranked = self._ranked(errors)
        varied = different(ranked, number // 2, allow_larger=True)
        return list(dict.fromkeys([*varied, *ranked]))[:number]

    def _ranked(self, errors: float) -> list[Design]:
        evidence, skill_now = self._evidence, self._evidence.skill_now

        def cost(design: Design) -> float:
            doubt = errors / np.sqrt(evidence.games(design))
            sizes = len(design.changes), sum(map(bool, design.head_starts))
            return float(self._cost(evidence.figures(design), skill_now, doubt, *sizes))

        return sorted(filter(evidence.finishes, self.tried), key=cost)

    def _cost(
        self,
        figures: Figures,
        skill_now: float,
        doubt: float,
        rules: Array | int,
        helped: Array | int,
    ) -> Array:
        miss = self._evidence.wishes.miss(figures, skill_now, self._space.base.players, doubt)
        room = np.tanh(miss / 4) * 4 * ROOM_WORTH  # never worth a whole rule
        return (
            np.where(miss > 0, miss + MISSING_COST, room)
            + RULE_COST * rules
            + HEAD_START_COST * helped
        )

    def _simpler(self, design: Design) -> Iterator[Design]:
        for dropped in design.changes:
            rest = design._replace(changes=tuple(c for c in design.changes if c != dropped))
            yield from [rest] if self._space.rules(rest) else []

    def _effects(self) -> dict[object, Array]:
        """What each change, and each (team, head start), adds to the figures of a design."""
        designs = list(self.tried)
        parts = [{"constant", *each.changes, *enumerate(each.head_starts)} for each in designs]
        names = sorted(set().union(*parts), key=str)
        weights = np.sqrt([min(self._evidence.games(each) / self._games, 4) for each in designs])
        inputs = np.array([[name in each for name in names] for each in parts]) * weights[:, None]
        outputs = np.array([_additive(self._evidence.figures(each)) for each in designs])
        outputs = (outputs - outputs[0]) * weights[:, None]
        fitted = np.linalg.solve(inputs.T @ inputs + RIDGE * np.eye(len(names)), inputs.T @ outputs)
        return dict(zip(names, fitted, strict=True))

    def _children(
        self, parent: Design, effects: dict[object, Array], taken: Iterable[Design]
    ) -> list[Design]:
        """The new neighbours of `parent` that promise most, each with changes of its own."""
        space, start = self._space, _additive(self._evidence.figures(parent))

        def shifts(variants: Sequence[Iterable[object]]) -> Array:
            sums = [sum((effects.get(part, 0) for part in each), 0 * start) for each in variants]
            from_first: Array = np.array(sums) - sums[0]
            return from_first

        changes = space.nearby_changes(parent.changes)
        head_starts = space.nearby_head_starts(parent.head_starts, 2)
        by_head_start = shifts([list(enumerate(each)) for each in head_starts])
        by_head_start[:, SKILL_COLUMN] = 0
        promised = _from_additive(start + shifts(changes)[:, None] + by_head_start)
        sizes = np.array([[len(each)] for each in changes]), np.count_nonzero(head_starts, axis=1)
        doubt = 1 / np.sqrt(self._games)
        costs = self._cost(promised, self._evidence.skill_now, doubt, *sizes)
        found: dict[object, Design] = {}
        for place in np.argsort(costs, axis=None, kind="stable")[:MOST_TRIES]:
            row, column = divmod(int(place), len(head_starts))
            child = Design(changes[row], head_starts[column])
            if child not in self.tried and child not in taken and space.rules(child):
                found.setdefault(row or child, child)
            if len(found) == CHILDREN:
                break
        return list(found.values())


SKILL_COLUMN = 2


def _additive(figures: Figures) -> Array:
    """The figures on scales where effects roughly add up."""
    shares = np.log(figures.shares + SHARE_FLOOR)
    return np.array([np.log(figures.turns), figures.dragging, figures.skill, *shares])


def _from_additive(columns: Array) -> Figures:
    turns, dragging, skill = (columns[..., index] for index in range(SKILL_COLUMN + 1))
    shares = np.exp(columns[..., SKILL_COLUMN + 1 :]) - SHARE_FLOOR
    return Figures(np.exp(turns), dragging, skill, shares)


def different(ranked: Iterable[Design], number: int, *, allow_larger: bool = False) -> list[Design]:
    """The first designs of which no two share half of the options that they change between them.

    One that only adds to an earlier design is left out too, unless `allow_larger`.
    """
    found: list[Design] = []
    for design in ranked:
        own = design.options
        if len(found) < number and not any(
            2 * len(own & other.options) >= len(own | other.options)
            or (own >= other.options and not allow_larger)
            for other in found
        ):
            found.append(design)
    return found
