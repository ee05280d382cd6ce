"""What every built-in strategy of every game must do. A new file in a game's folder joins in."""

import random
import sys

import numpy as np
import pytest

from tests.sim.engine.matches import match_of, rules_of
from tests.sim.games.test_hidden_cards import positions
from vandsim.api.lineup import load_players
from vandsim.sim.compiler.structs import copy_struct
from vandsim.sim.engine.buffers import JobBuffers
from vandsim.sim.engine.job import DONE, Control, decider_entry
from vandsim.sim.engine.lane import PLAY
from vandsim.sim.engine.loop import ask
from vandsim.sim.engine.match import Match
from vandsim.sim.engine.outcomes import SHARE
from vandsim.sim.games.registry import all_games, find_game
from vandsim.sim.text.errors import InputError
from vandsim.strategies import built_in

EVERY = [(game.name, name) for game in all_games() for name in built_in(game.name)]
THINKERS = [(game, name) for game, name in EVERY if name != "random"]
LEVEL_WITH_RANDOM = {("dumper", "mau-mau"), ("spender", "mau-mau")}
"""These styles spend their wild cards early, which throws away the main choice in Mau-Mau."""
BUDGETS = ("playouts", "visits")
every_strategy = pytest.mark.parametrize(("game", "name"), EVERY)
every_game = pytest.mark.parametrize("game", [game.name for game in all_games()])


def load(game, name):
    return load_players(find_game(game), name)[0]


def quick(game, name):
    """A strategy that searches gets few play-outs."""
    return f"{name}:playouts=8" if "playouts" in load(game, name).parameters else name


def against(game, name, other=None, rules="", *, players=2, seed=1):
    others = f" {other or find_game(game).reference}" * (players - 1)
    return match_of(game, name + others, rules, seed=seed)


def win_rate(match, games):
    """Player 0's, with its standard error."""
    outcomes = match.play(range(games // match.games_per_deal))
    by_deal = outcomes.by_deal(outcomes.wins(0)).mean(axis=1) / SHARE
    return by_deal.mean(), by_deal.std() / len(by_deal) ** 0.5


def assert_above(share, match, games):
    rate, error = win_rate(match, games)
    assert rate - 2 * error > share


def random_rules(game, players, rng):
    options = find_game(game).rulebook.options
    while True:
        chosen = [name for name in options if name != "turn_limit" and rng.random() < 0.4]
        changes = {name: rng.choice(options[name].usual) for name in chosen}
        try:
            return rules_of(game, changes | {"turn_limit": 300}, players)
        except InputError:  # the options contradict each other
            continue


@every_strategy
def test_it_is_described_and_every_parameter_has_a_range(game, name):
    player = load(game, name)
    first_line = sys.modules[built_in(game)[name]].__doc__.splitlines()[0]
    assert first_line.endswith(".")
    assert set(player.parameters) - {*player.chances, "head_start"} == set(player.ranges)


@every_strategy
def test_it_plays_legally_under_any_options_and_parameters(game, name):
    """The engine checks every move, and raises at an illegal one."""
    rng, player = random.Random(name), load(game, quick(game, name))
    is_slow = "playouts" in player.parameters
    for seed in range(20):
        extremes = {key: rng.choice(ends) for key, ends in player.ranges.items()}
        extreme = player.with_parameters({k: v for k, v in extremes.items() if k not in BUDGETS})
        match = Match(random_rules(game, 2, rng), [player, extreme], seed)
        assert match.play(range(1 if is_slow else 50)).column("turns").min() > 0


@every_strategy
def test_a_seed_gives_the_same_games_however_they_are_split(game, name):
    match = against(game, quick(game, name))
    whole = match.play(range(8)).rows
    assert np.array_equal(whole, np.vstack([match.play(range(at, at + 4)).rows for at in (0, 4)]))
    assert not np.array_equal(whole, against(game, quick(game, name), seed=2).play(range(8)).rows)


@pytest.mark.parametrize(("game", "name"), THINKERS)
def test_it_beats_random_under_every_preset(game, name):
    games = 400 if "playouts" in load(game, name).parameters else 1000
    games //= 5 if "master" in name else 1
    for preset in find_game(game).rulebook.presets:
        if (name, preset) not in LEVEL_WITH_RANDOM:
            assert_above(0.5, against(game, quick(game, name), "random", preset), games)


@every_game
@pytest.mark.parametrize("players", [2, 3, 4])
def test_expert_beats_its_fair_share_under_every_preset(game, players):
    for preset in find_game(game).rulebook.presets:
        assert_above(1 / players, against(game, "expert", None, preset, players=players), 36_000)


@every_game
@pytest.mark.parametrize("players", [2, 3, 4])
def test_experts_finish_their_games(game, players):
    """Under some house rules even the reference strategy leaves a few unfinished."""
    for preset in find_game(game).rulebook.presets:
        outcomes = match_of(game, "expert", preset, players=players).play(range(500))
        assert outcomes.column("finished").mean() >= (1 if preset == "standard" else 0.99), preset


@pytest.mark.parametrize(
    ("game", "name", "other", "games", "target"),
    [
        ("vandtia", "expert", "lowest", 10_000, 0.62),
        ("vandtia", "search", "lowest", 600, 0.75),
        ("vandtia", "search", "expert", 150, 0.5),
        ("vandtia", "master", "lowest", 4000, 0.78),
        ("vandtia", "master", "expert", 4000, 0.72),
        ("vandatta", "master", "collector", 400, 0.55),
        ("vandatta", "expert", "greedy", 10_000, 0.55),
        ("vandatta", "search", "greedy", 200, 0.58),
        ("vandatta", "search", "expert", 200, 0.5),
    ],
)
def test_strength(game, name, other, games, target):
    assert_above(target, against(game, name, other), games)


def compiled_answer(match, position):
    """Player 0's move in a position, from the kernel that a run would use."""
    buffers = JobBuffers(match.lineup(), 1, Control())
    table = buffers.table(0)
    copy_struct(table, position.table)
    table.decider, table.phase = 0, PLAY
    assert ask(buffers.job, buffers.address, decider_entry(0, PLAY), 1) == DONE
    return table.move


@pytest.mark.parametrize(
    ("game", "searcher"),
    [
        ("vandtia", "search:playouts=2"),
        ("vandatta", "search:playouts=2"),
        ("vandtia", "grandmaster:playouts=2,margin=1"),
    ],
)
def test_a_search_does_not_know_where_the_hidden_cards_lie(game, searcher):
    """With two play-outs a move its choice hangs on the deals that it imagines."""
    match, rng = against(game, f"{searcher},trust=0"), random.Random(0)
    moved = swayed = 0
    for position in [each for each in positions(game, 2, "") if each.table.phase == PLAY][::4]:
        answer, reshuffled = compiled_answer(match, position), position.reshuffled(rng)
        assert compiled_answer(match, reshuffled) == answer
        moved += reshuffled.cards != position.cards
        reshuffled.table.stream[position.table.seat] ^= 1
        swayed += compiled_answer(match, reshuffled) != answer
    assert moved > 50
    assert swayed > 0
