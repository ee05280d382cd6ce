"""Trains the `master` that vandsim ships: python scripts/train_master.py vandtia --games 10M

It starts from nothing, on a mix of table sizes, house rules and opponents, and writes
strategies/GAME/master.npz. Run it again with the same arguments to carry on after a stop. New
weights change master's play, so raise its revision in sim/players/revisions.py.
"""

import argparse
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import numpy as np

from vandsim.api._inputs import read_games
from vandsim.api.lineup import loader_for
from vandsim.sim.engine.consulting import features_of
from vandsim.sim.engine.job import Control
from vandsim.sim.games.registry import Game, find_game
from vandsim.sim.options.rulebook import RuleSet
from vandsim.sim.players.trained import ENDING, MASTER, read_network
from vandsim.sim.studies.train.trainer import (
    EARLIER,
    ITSELF,
    STEP_GAMES,
    Trainer,
    TrainingTable,
    untrained,
)
from vandsim.sim.text.errors import InputError
from vandsim.sim.text.files import write_atomically

ROOT = Path(__file__).resolve().parent.parent
STANDARD_SHARES = {2: 0.48, 3: 0.04, 4: 0.14, 6: 0.03}
HOUSE_SHARES = {2: 0.24, 4: 0.07}
"""Of all the games, by table size. The network treats larger tables as it does six."""
HOUSE_RULE_SETS = 50
"""At each table size. They are drawn at random, and are not those of any real table."""
FIELDS = {
    "vandtia": {"lowest": 0.25, "expert": 0.15, EARLIER: 0.1, ITSELF: 0.5},
    "vandatta": {"greedy": 0.08, "expert": 0.12, "collector": 0.3, EARLIER: 0.1, ITSELF: 0.4},
}
SECONDS_BETWEEN_SAVES = 30


def house_rules(game: Game, seats: int, random: np.random.Generator) -> RuleSet:
    """The standard rules, with some options at another of their usual values."""
    options = [each for each in game.rulebook.options.values() if len(each.usual) > 1]
    while True:
        chance = random.uniform(0.05, 0.35)
        changed = [each for each in options if random.random() < chance]
        with suppress(InputError):  # the options contradict each other
            changes = {each.name: str(random.choice(each.usual[1:])) for each in changed}
            rules = game.rulebook.resolve(None, changes, players=seats)
            return rules.changed(_short_game(rules))


def _short_game(rules: RuleSet) -> dict[str, int]:
    """A long series of rounds teaches no more than a short one."""
    return {"rounds": min(rules["rounds"], 2)} if "rounds" in rules.values else {}


def tables(game: Game, seed: int) -> Iterator[TrainingTable]:
    loader, random, field = loader_for(game), np.random.default_rng(seed), FIELDS[game.name]
    opponents = {name: name if name in (ITSELF, EARLIER) else loader.load(name) for name in field}
    for seats, share in STANDARD_SHARES.items():
        rules = game.rulebook.resolve(players=seats)
        for name, part in field.items():
            for each in (rules, rules.changed(_short_game(rules))):
                yield TrainingTable(each, [opponents[name]] * (seats - 1), share * part / 2)
    for seats, share in HOUSE_SHARES.items():
        for _ in range(HOUSE_RULE_SETS):
            rules = house_rules(game, seats, random)
            for name in (ITSELF, "expert", game.reference):
                part = 0.4 if name != game.reference else 0.2
                yield TrainingTable(
                    rules, [opponents[name]] * (seats - 1), share * part / HOUSE_RULE_SETS
                )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", type=find_game)
    parser.add_argument("--games", type=read_games, required=True)
    parser.add_argument("--seed", type=int, default=1000)
    parser.add_argument("--rate", type=float, default=0.002)
    parser.add_argument("--threads", type=int, default=2)
    parser.add_argument("--start", type=Path, help="a trained file, instead of nothing")
    parser.add_argument("--out", type=Path)
    given = parser.parse_args()
    game: Game = given.game
    out: Path = given.out or ROOT / "strategies" / game.name / f"{MASTER}{ENDING}"
    start = untrained(game.name, features_of(game.mechanics).size, given.seed)
    trainer = Trainer(
        read_network(given.start, game) if given.start else start,
        lambda network: loader_for(game).from_network(MASTER, network),
        list(tables(game, given.seed)),
        given.seed,
        given.rate,
        0 if given.start else given.games // STEP_GAMES // 4,
    )
    checkpoint, steps, due = out.with_suffix(".checkpoint"), given.games // STEP_GAMES, 0.0
    if checkpoint.exists():
        trainer.restore(checkpoint.read_bytes())
    with ThreadPoolExecutor(given.threads) as threads:
        while trainer.steps < steps:
            trainer.step(
                trainer.steps / steps, lambda jobs: [*threads.map(lambda job: job(Control()), jobs)]
            )
            if time.monotonic() > due or trainer.steps == steps:
                about = {"games": trainer.steps * STEP_GAMES, "seed": given.seed}
                write_atomically(checkpoint, trainer.state())
                write_atomically(out, replace(trainer.network, about=about).to_bytes())
                print(f"{trainer.steps * STEP_GAMES:,} games", flush=True)
                due = time.monotonic() + SECONDS_BETWEEN_SAVES
    checkpoint.unlink(missing_ok=True)


if __name__ == "__main__":
    main()
