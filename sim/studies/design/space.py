"""The designs that a table may be offered."""

import itertools
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from typing import NamedTuple

from vandsim.sim.options.rulebook import RuleSet
from vandsim.sim.players.player import MISTAKES, Player
from vandsim.sim.studies.compare.variants import single_changes
from vandsim.sim.studies.measures import teams
from vandsim.sim.text.errors import InputError

ENDING = ("goal", "rounds", "out_at", "target")
"""The options that say how a game ends. They stay as they are, unless the user frees them."""
NO_RULE = "turn_limit"
"""No table plays by this: it only stops the computer."""
LARGEST_HEAD_START = 4
MOST_TEAMS_TO_PAIR = 5
WEAKER_BY = 0.2
"""Where all play alike, skill is measured against copies that slip so much more often."""


class Design(NamedTuple):
    changes: tuple[str, ...]
    """NAME=VALUE pairs, in the order of the rule sheet."""
    head_starts: tuple[int, ...]
    """For each team. Empty for the line-up that measures skill, if that is not the table's own."""

    @property
    def options(self) -> frozenset[str]:
        return frozenset(map(option_of, self.changes))


def option_of(change: str) -> str:
    return change.partition("=")[0]


class Space:
    """The usual values of the options that are not `kept`, and head starts if they are wanted.

    Players with the same label form a team, which shares one head start.
    """

    def __init__(
        self,
        base: RuleSet,
        players: Sequence[Player],
        kept: Collection[str],
        most_changes: int,
        *,
        with_head_starts: bool,
    ) -> None:
        self.base, self.players, self.most_changes = base, players, most_changes
        self.teams = list(teams([each.label for each in players]).values())
        self.now = Design((), tuple(players[team[0]].head_start for team in self.teams))
        singles = single_changes(base) if most_changes else ()
        self.changes = [each for each, _ in singles if option_of(each) not in (*kept, NO_RULE)]
        self._rules: dict[Design, RuleSet | None] = {}
        self._line_ups: dict[tuple[int, ...], list[Player]] = {}
        sizes = range(-LARGEST_HEAD_START, LARGEST_HEAD_START + 1)
        is_possible = with_head_starts and len(self.teams) > 1 and base.rulebook.head_start
        self.sizes = [size for size in sizes if is_possible and self._can_be_dealt(size)]
        """The head starts that a team may be given."""

    def rules(self, design: Design) -> RuleSet | None:
        """None if they cannot be played, or if they make an option idle."""
        if design not in self._rules:
            self._rules[design] = None
            with suppress(InputError):
                rules = self.base.with_head_starts(()).changed(design.changes)
                if set(rules.warnings) <= set(self.base.warnings):
                    head_starts = (each.head_start for each in self.line_up(design))
                    self._rules[design] = rules.with_head_starts(head_starts)
        return self._rules[design]

    def line_up(self, design: Design) -> list[Player]:
        if not design.head_starts:
            return self._unequal_line_up
        if design.head_starts not in self._line_ups:
            seated = self._line_ups[design.head_starts] = list(self.players)
            for team, size in zip(self.teams, design.head_starts, strict=True):
                player = self.players[team[0]].with_parameters({"head_start": size})
                for place in team:
                    seated[place] = player
        return self._line_ups[design.head_starts]

    def for_skill(self, design: Design) -> Design:
        """The same rules with no head starts, played by a line-up whose players differ in skill."""
        return Design(design.changes, () if self._all_play_alike else (0,) * len(self.teams))

    def tables_for(self, designs: Iterable[Design]) -> list[Design]:
        """What must be played to judge `designs`: each of them, and its `for_skill`."""
        return list(dict.fromkeys(t for each in designs for t in (each, self.for_skill(each))))

    def nearby_changes(self, changes: tuple[str, ...]) -> list[tuple[str, ...]]:
        """`changes` themselves, and with one of them dropped, added or replaced."""
        kept = [changes, *itertools.combinations(changes, max(len(changes) - 1, 0))]
        found = dict.fromkeys(kept)
        for rest, added in itertools.product(kept, self.changes):
            if len(rest) < self.most_changes and option_of(added) not in map(option_of, rest):
                found[tuple(sorted((*rest, added), key=self.changes.index))] = None
        return list(found)

    def nearby_head_starts(self, head_starts: tuple[int, ...], moved: int) -> list[tuple[int, ...]]:
        """`head_starts` themselves, and with those of up to `moved` teams changed.

        They never all go one way, since that would be a change of the rules in disguise.
        """
        moved = min(moved, 1) if len(self.teams) > MOST_TEAMS_TO_PAIR else moved
        changed = (each for each in self._moved(head_starts, moved) if min(each) <= 0 <= max(each))
        return list(dict.fromkeys([head_starts, *changed]))

    def _moved(self, head_starts: tuple[int, ...], moved: int) -> Iterator[tuple[int, ...]]:
        for places in itertools.combinations(range(len(self.teams)), moved):
            for sizes in itertools.product(self.sizes, repeat=moved):
                chosen = dict(zip(places, sizes, strict=True))
                yield tuple(chosen.get(team, size) for team, size in enumerate(head_starts))

    def _can_be_dealt(self, size: int) -> bool:
        try:
            self.base.with_head_starts([size, *[0] * (self.base.players - 1)])
        except InputError:
            return False
        return True

    @cached_property
    def _all_play_alike(self) -> bool:
        plain = self.line_up(Design((), (0,) * len(self.teams)))
        return len({each.fingerprint for each in plain}) == 1

    @cached_property
    def _unequal_line_up(self) -> list[Player]:
        usual = self.players[0].with_parameters({"head_start": 0})
        weaker = usual.with_parameters({MISTAKES: min(usual.parameters[MISTAKES] + WEAKER_BY, 1)})
        return [weaker if place % 2 else usual for place in range(len(self.players))]
