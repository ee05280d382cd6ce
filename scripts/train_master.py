"""Trains the `master` that vandsim ships: python scripts/train_master.py vandtia --games 10M

It plays a mix of table sizes, house rules, aims and opponents, and writes
strategies/GAME/master.npz. Run it again with the same arguments to carry on after a stop. New
weights change the play of `master`, `grandmaster` and `skilled`: see sim/players/revisions.py.

Most games are at tables of three to six, and about half are played until one is left. These take
about an hour and half an hour on one core, and give players like the shipped ones:

    python scripts/train_master.py vandtia --start strategies/vandtia/master-1.npz \\
        --games 7M --rate 0.001
    python scripts/train_master.py vandatta --start strategies/vandatta/master-1.npz \\
        --games 1M --rate 0.001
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
from vandsim.sim.options.aims import NOT_LAST, WIN, aim_for
from vandsim.sim.options.levels import SKILLED
from vandsim.sim.options.rulebook import RuleSet
from vandsim.sim.players.trained import ENDING, MASTER, read_network
from vandsim.sim.studies.train.trainer import (
    EARLIER,
    ITSELF,
    JOBS,
    Trainer,
    TrainingTable,
    untrained,
)
from vandsim.sim.text.errors import InputError
from vandsim.sim.text.files import write_atomically

ROOT = Path(__file__).resolve().parent.parent
SEATS = {
    "vandtia": {2: 0.3, 3: 0.12, 4: 0.48, 5: 0.07, 6: 0.03},
    "vandatta": {2: 0.1, 3: 0.18, 4: 0.6, 5: 0.08, 6: 0.04},
}
"""Shares of all the games. The network treats larger tables as it does six."""
USUAL, REAL, RANDOM = 0.6, 0.25, 0.15
"""The shares of the usual rules, of the rule sets in the manual, and of random house rules."""
USUAL_RULES = {
    "vandtia": {
        "standard": 0.38,
        "swedish": 0.06,
        "shithead": 0.24,
        "backpacker": 0.04,
        "goal=last_left": 0.04,
        "goal=last_left chance_card=when_stuck no_finish=2,10": 0.24,
    },
    "vandatta": {"standard": 0.5, "swedish": 0.07, "crazy-eights": 0.03, "goal=last_left": 0.4},
}
STANDARD_DUELS = 0.6
"""The share of the two-player games that is set aside for the standard rules."""
RANDOM_RULE_SETS = 30
"""At each table size."""
OTHER_AIM = 0.08
"""The share of the games that are played for the aim which the rules do not imply."""
FORMER = f"{MASTER}:revision=1"
FIELDS = {
    "vandtia": {"lowest": 0.25, "casual": 0.18, "expert": 0.17, FORMER: 0.12, ITSELF: 0.28},
    "vandatta": {"casual": 0.15, "expert": 0.4, "collector": 0.07, EARLIER: 0.05, ITSELF: 0.33},
}
LEARNERS = {"vandtia": {MASTER: 1.0}, "vandatta": {MASTER: 0.7, SKILLED: 0.3}}
JOB_GAMES = 48
STEP_GAMES = JOBS * JOB_GAMES
SECONDS_BETWEEN_SAVES = 30


def real_rules(game: Game, seats: int) -> Iterator[RuleSet]:
    """Those in the manual's table of rule sets that people play."""
    for line in (ROOT / "docs" / "reference" / "rule-sets.md").read_text("utf-8").splitlines():
        if line.startswith(f"| {game.title} "):
            preset, options = (cell.strip(" `") for cell in line.split("|")[3:5])
            with suppress(InputError):  # too few cards for this table
                yield game.rulebook.resolve(preset or None, options, players=seats)


def random_rules(game: Game, seats: int, random: np.random.Generator) -> RuleSet:
    """The standard rules, with some options at another of their usual values."""
    options = [each for each in game.rulebook.options.values() if len(each.usual) > 1]
    while True:
        chance = random.uniform(0.05, 0.3)
        changed = [each for each in options if random.random() < chance]
        with suppress(InputError):  # the options contradict each other
            changes = {each.name: str(random.choice(each.usual[1:])) for each in changed}
            changes["goal"] = str(random.choice(["first_out", "last_left"]))
            return game.rulebook.resolve(None, changes, players=seats)


def rule_sets(game: Game, seats: int, seed: int) -> Iterator[tuple[RuleSet, float]]:
    """Each with its share of the games at this table size."""
    rest = 1 - STANDARD_DUELS * (seats == 2)
    if rest < 1:
        yield game.rulebook.resolve(players=seats), 1 - rest
    for name, share in USUAL_RULES[game.name].items():
        yield game.rulebook.resolve(name, players=seats), rest * USUAL * share
    real, random = list(real_rules(game, seats)), np.random.default_rng([seed, seats])
    yield from ((rules, rest * REAL / len(real)) for rules in real)
    for _ in range(RANDOM_RULE_SETS):
        yield random_rules(game, seats, random), rest * RANDOM / RANDOM_RULE_SETS


def with_short_games(rules: RuleSet) -> dict[RuleSet, float]:
    """A long series of rounds teaches little more than a short one, so most are cut short."""
    if rules.values.get("rounds", 1) <= 2:
        return {rules: 1.0}
    return {rules: 0.3, rules.changed("rounds=2"): 0.4, rules.changed("rounds=1"): 0.3}


def tables(game: Game, seed: int) -> Iterator[TrainingTable]:
    loader, field = loader_for(game), FIELDS[game.name]
    opponents = {name: name if name in (ITSELF, EARLIER) else loader.load(name) for name in field}
    kinds = [
        (rules, seat_share * share * part)
        for seats, seat_share in SEATS[game.name].items()
        for full, share in rule_sets(game, seats, seed)
        for rules, part in with_short_games(full).items()
    ]
    for rules, share in kinds:
        other_aim = WIN if aim_for(rules) == NOT_LAST else NOT_LAST
        for name, part in field.items():
            seated = [opponents[name]] * (rules.players - 1)
            for learner, learner_part in LEARNERS[game.name].items():
                for aim, aim_part in ((None, 1 - OTHER_AIM), (other_aim, OTHER_AIM)):
                    whole = share * part * learner_part * aim_part
                    yield TrainingTable(rules, seated, whole, aim, learner)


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
    checkpoint, steps, due = out.with_suffix(".checkpoint"), given.games // STEP_GAMES, 0.0
    start = untrained(game.name, features_of(game.mechanics).size, given.seed)
    trainer = Trainer(
        read_network(given.start, game) if given.start else start,
        loader_for(game),
        list(tables(game, given.seed)),
        given.seed,
        given.rate,
        ramp_steps=0 if given.start else steps // 4,
        job_games=JOB_GAMES,
    )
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
