"""Measures every figure in docs/findings.md, and prints them as its tables."""

import argparse
import math
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from types import ModuleType
from typing import Any, NamedTuple

from tips import vandatta_tips, vandtia_tips

import vandsim
from vandsim.api.lineup import line_up
from vandsim.sim.engine.lane import PLAY, READY, player_to_move
from vandsim.sim.engine.match import Match
from vandsim.sim.games.registry import find_game

SEED = 2027
"""The tips were chosen on seed 1."""
HANDS = ["4 7 Q K A 2", "4 4 5 6 7 A", "5 5 9 J K A", "4 6 9 K 10 10"]


class Table(NamedTuple):
    """Who sits in all the other seats, and how many games are played there for each tip."""

    opponent: str
    players: int
    games: int


@dataclass(frozen=True)
class Advice:
    """A game's tips, which are parameters of `player`. Without any, it plays as `usual` does."""

    game: str
    usual: str
    player: ModuleType
    tips: list[str]
    bad_ideas: list[str]
    tables: list[Table]
    watched_deals: int
    master_games: int


class Estimate(NamedTuple):
    """Percentage points, with half the width of the 95% interval."""

    value: float
    margin: float

    def minus(self, other: "Estimate") -> "Estimate":
        """As if independent. Sharing deals makes the true margin somewhat smaller."""
        return Estimate(self.value - other.value, math.hypot(self.margin, other.margin))

    def __format__(self, sign: str) -> str:
        margin = f" ± {max(self.margin, 0.1):.1f}" if self.margin else ""
        return f"{self.value:{sign}.1f}{margin}"


def estimate(value: float, low: float, high: float) -> Estimate:
    return Estimate(100 * value, 50 * (high - low))


VANDTIA = Advice(
    "vandtia",
    "lowest",
    vandtia_tips,
    ["hold_two", "pair_up", "split_high", "two_first", "attack_late", "specials_together"],
    ["attack_always", "split_low", "burn_early"],
    [Table("lowest", 2, 400_000), Table("master", 2, 30_000), Table("lowest", 4, 400_000)],
    watched_deals=400,
    master_games=20_000,
)
VANDATTA = Advice(
    "vandatta",
    "greedy",
    vandatta_tips,
    ["singles_first", "scarce_suit", "clear_eights", "late_eight"],
    ["early_eight", "hold_aces", "draw_early"],
    [Table("greedy", 2, 100_000), Table("expert", 2, 100_000), Table("greedy", 4, 40_000)],
    watched_deals=100,
    master_games=2_000,
)


def wins(game: str, strategy: str, table: Table, threads: int | None) -> Estimate:
    seated = [strategy, *[table.opponent] * (table.players - 1)]
    result = vandsim.simulate(game, seated, games=table.games, seed=SEED, threads=threads)
    return estimate(*result.players.iloc[0][["win_rate", "win_rate_low", "win_rate_high"]])


def agreement(advice: Advice) -> dict[str, str]:
    """How often `master` sides with each tip, in its two-player games against the usual player.

    A turn counts if the tip changes the usual move, and `master` makes one of the two.
    """
    game, play = find_game(advice.game), advice.player.play
    tips = [tip for tip in advice.tips + advice.bad_ideas if tip in play.__annotations__]
    counted: Counter[str] = Counter()
    followed: Counter[str] = Counter()

    def see(table: Any, rules: Any) -> None:
        if table.phase != READY or player_to_move(table) != 0:
            return
        view, table.phase = advice.player.View(table, rules), PLAY
        if view.playable:
            usual = play(view)
            for tip in tips:
                move = play(view, **{tip: True})
                if move != usual and table.move in (move, usual):
                    counted[tip] += 1
                    followed[tip] += move == table.move
        table.phase = READY

    seated = line_up(game, ["master", advice.usual])
    Match(game.rulebook.resolve(players=2), seated, SEED).watch(range(advice.watched_deals), see)
    return {tip: f"{followed[tip] / times:.0%} of {times:,}" for tip, times in counted.items()}


def print_row(*cells: str) -> None:
    print("| " + " | ".join(cells) + " |", flush=True)


def print_tips(advice: Advice, threads: int | None) -> None:
    def wins_with(tips: Iterable[str]) -> list[Estimate]:
        switches = ",".join(f"{tip}=true" for tip in tips)
        strategy = f"{advice.player.__file__}:{switches}".removesuffix(":")
        return [wins(advice.game, strategy, table, threads) for table in advice.tables]

    usual, agreed = wins_with([]), agreement(advice)
    for place, table in enumerate(advice.tables):
        if table.opponent == advice.usual:  # equals who take turns in each seat share exactly
            usual[place] = usual[place]._replace(margin=0)
    headings = [f"{table.players} players, against {table.opponent}" for table in advice.tables]
    print_row(advice.game, *headings, "master agrees")
    print_row("Wins with no tip", *map(format, usual), "")
    for tip in advice.tips + advice.bad_ideas:
        gains = map(Estimate.minus, wins_with([tip]), usual)
        print_row(tip, *(f"{gain:+}" for gain in gains), agreed.get(tip, ""))
    print_row("Wins with every tip", *map(format, wins_with(advice.tips)), "")
    tables = [table._replace(games=advice.master_games) for table in advice.tables]
    by_master = [wins(advice.game, "master", table, threads) for table in tables]
    print_row("Wins of master", *map(format, by_master), "")


def print_hands(threads: int | None) -> None:
    print_row("Cards", "2 players", "4 players")
    for cards in HANDS:
        cells = []
        for players in (2, 4):
            kept = vandsim.keep(cards, players=players, precision=1, seed=SEED, threads=threads)
            gain = kept.gain_over_tip
            cells.append(f"{' '.join(kept.face_up)}, {estimate(gain.value, gain.low, gain.high):+}")
        print_row(cards, *cells)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=["vandtia", "hands", "vandatta"], help="one table")
    parser.add_argument("--threads", type=int, help="by default, one for each core")
    asked = parser.parse_args()
    for advice in (VANDTIA, VANDATTA):
        if asked.only in (None, advice.game):
            print_tips(advice, asked.threads)
    if asked.only in (None, "hands"):
        print_hands(asked.threads)


if __name__ == "__main__":
    main()
