"""The PettingZoo and Gymnasium environments."""

import copy
import pickle
import subprocess
import sys

import numpy as np
import pytest

import vandsim
from tests.sim.engine.matches import match_of

pettingzoo_tests = pytest.importorskip("pettingzoo.test")
each_game = pytest.mark.parametrize(
    ("game", "other"), [("vandtia", "lowest"), ("vandatta", "greedy")]
)


def first_legal(game, other, deals, tmp_path, **options):
    """The outcomes of a run whose first player always takes the first legal action."""
    bot = tmp_path / "first.py"
    bot.write_text("def decide(observations, masks):\n    return masks.argmax(axis=1)\n")
    return match_of(game, f"{bot} {other or bot}", seed=5, **options).play(range(deals))


@pytest.mark.filterwarnings("ignore::UserWarning:pettingzoo")  # it frowns on any dict with a mask
@pytest.mark.parametrize("game", ["vandtia", "vandatta"])
@pytest.mark.parametrize(
    "options", [{}, {"players": 3, "rules": "swedish", "rule": "turn_limit=9"}]
)
def test_pettingzoos_own_tests(game, options):
    pettingzoo_tests.api_test(vandsim.env(game, **options), num_cycles=200)
    pettingzoo_tests.seed_test(lambda: vandsim.env(game, **options), num_cycles=100)
    pettingzoo_tests.render_test(lambda render_mode: vandsim.env(game, render_mode=render_mode))


def play(env):
    """Returns each agent's reward, termination and truncation."""
    ends = {}
    for agent in env.agent_iter():
        seen, *end, _ = env.last()
        ends[agent] = tuple(end)
        env.step(None if any(end[1:]) else seen["action_mask"].argmax())
    return [ends[agent] for agent in env.possible_agents]


@each_game
def test_the_games_are_those_of_a_run(game, other, tmp_path):
    env, outcomes = vandsim.env(game), first_legal(game, None, 5, tmp_path, fixed_seats=True)
    for number in range(5):
        env.reset(seed=None if number else 5)
        finished, wins = outcomes.column("finished")[number], outcomes.wins(0)[number] / 2520
        reward = (2 * wins - 1) * finished
        assert play(env) == [(sign * reward, finished, not finished) for sign in (1, -1)]


def test_a_game_at_its_turn_limit_is_truncated_and_not_lost():
    env = vandsim.env("vandtia", players=3, rule="turn_limit=5", render_mode="ansi")
    env.reset(seed=1)
    assert env.render().startswith("player_0 to swap: hand ")
    assert play(env) == [(0, False, True)] * 3
    assert "stopped at its limit" in env.render()
    envs = vandsim.vector_env("vandtia", num_envs=4, players=3, rule="turn_limit=5")
    envs.reset(seed=1)
    steps = np.array([envs.step(envs.action_masks().argmax(1))[1:4] for _ in range(9)])
    assert steps.any(axis=(0, 2)).tolist() == [False, False, True]


def test_a_waiting_agent_sees_its_own_cards_and_may_do_nothing():
    env, state = vandsim.env("vandtia"), vandsim.GameState("vandtia", seed=3)
    env.reset(seed=3)
    seen = env.observe("player_1")
    state.apply(next(iter(state.legal_moves())))
    hand = [state.view().hand >> 4 * index & 15 for index in range(14)]
    assert seen["observation"][env.columns["hand"]].tolist() == hand
    assert not seen["action_mask"].any()


@each_game
def test_batched_games_are_those_of_a_run(game, other, tmp_path):
    envs, rewards = vandsim.vector_env(game, [other], num_envs=40), {}
    observations, info = envs.reset(seed=5)
    while not rewards.keys() >= set(range(100)):
        assert observations in envs.observation_space
        games = info["game"]
        observations, reward, won_or_lost, cut_off, info = envs.step(info["action_mask"].argmax(1))
        is_over = won_or_lost | cut_off
        assert np.array_equal(is_over, games != info["game"])
        assert not reward[~won_or_lost].any()
        for index in np.flatnonzero(is_over):
            rewards[games[index]], last = reward[index], info["final_obs"][index]
            assert last in envs.single_observation_space
            assert last[envs.columns["seat"]] == games[index] % 2
            if game == "vandtia" and won_or_lost[index]:
                assert last[envs.columns["hand"]].any() <= (reward[index] < 0)
    outcomes = first_legal(game, other, 50, tmp_path)
    expected = (outcomes.wins(0) / 1260 - 1) * outcomes.column("finished")
    assert [rewards[number] for number in range(100)] == expected.tolist()


def test_gymnasiums_wrappers_fit():
    from gymnasium.wrappers import vector

    envs = vandsim.vector_env("vandtia", num_envs=8)
    wrapped = vector.DictInfoToList(vector.RecordEpisodeStatistics(envs))
    wrapped.reset(seed=1)
    infos = [info for _ in range(80) for info in wrapped.step(envs.action_masks().argmax(1))[4]]
    assert {info["episode"]["r"] for info in infos if "episode" in info} == {-1, 1}


def test_observation_wrappers_fit_with_the_reset_in_the_next_step():
    from gymnasium.wrappers import vector

    envs = vandsim.vector_env("vandtia", num_envs=8, autoreset_mode="NextStep")
    wrapped = vector.NormalizeObservation(vector.RecordEpisodeStatistics(envs))
    wrapped.reset(seed=1)
    steps, lengths = np.zeros(8, int), []
    for _ in range(120):
        *_, won_or_lost, cut_off, info = wrapped.step(envs.action_masks().argmax(1))
        steps += 1
        for index in np.flatnonzero(won_or_lost | cut_off):
            lengths.append((info["episode"]["l"][index], steps[index]))
            steps[index] = -1  # the step that deals is part of no game
    assert lengths
    assert all(recorded == counted for recorded, counted in lengths)


def endings(mode, rule):
    """The reward, truncation and last observation of the first games, by their numbers."""
    envs, found = vandsim.vector_env("vandtia", num_envs=6, rule=rule, autoreset_mode=mode), {}
    _, info = envs.reset(seed=2)
    while not found.keys() >= set(range(20)):
        games = info["game"]
        seen, rewards, won_or_lost, cut_off, info = envs.step(info["action_mask"].argmax(1))
        assert info["action_mask"].any(axis=1).all()
        for index in np.flatnonzero(is_over := won_or_lost | cut_off):
            last = info.get("final_obs", seen)[index].tolist()
            found[games[index]] = rewards[index], cut_off[index], last
        if mode == "disabled" and is_over.any():
            with pytest.raises(vandsim.InputError, match="reset_mask"):
                envs.step(info["action_mask"].argmax(1))
            _, info = envs.reset(options={"reset_mask": is_over})
    return [found[number] for number in range(20)]


def test_every_reset_mode_plays_the_same_games():
    from gymnasium.vector import AutoresetMode

    expected = endings(AutoresetMode.SAME_STEP, "turn_limit=80")
    assert {cut_off for _, cut_off, _ in expected} == {False, True}
    assert endings("NEXT_STEP", "turn_limit=80") == endings("disabled", "turn_limit=80") == expected


@each_game
def test_a_truncated_game_ends_on_the_decision_that_would_have_come_next(game, other):
    short, long = (vandsim.vector_env(game, num_envs=8, rule=f"turn_limit={n}") for n in (5, 99))
    short.reset(seed=3)
    long.reset(seed=3)
    is_running = np.ones(8, bool)
    while is_running.any():
        *_, cut_off, info = short.step(short.action_masks().argmax(1))
        expected = long.step(long.action_masks().argmax(1))[0]
        for index in np.flatnonzero(cut_off & is_running):
            assert np.array_equal(info["final_obs"][index], expected[index])
        is_running &= ~cut_off


def test_the_spaces_sample_from_the_masks_as_they_are():
    envs = vandsim.vector_env("vandtia", num_envs=50)
    envs.action_space.seed(1)
    masks = envs.reset(seed=1)[1]["action_mask"]
    assert masks[0, envs.single_action_space.sample(masks[0])]
    actions = envs.action_space.sample(masks)
    assert masks[np.arange(50), actions].all()
    assert len(set(actions)) > 10


@pytest.mark.parametrize("copied", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_a_copy_plays_the_same_games_by_itself(copied):
    def seen_in(envs):
        return [envs.step(envs.action_masks().argmax(1))[0].tolist() for _ in range(70)]

    envs = vandsim.vector_env("vandtia", ["random"], num_envs=3, rule="turn_limit=60")
    envs.reset(seed=1)
    seen_in(envs)
    twin, reseeded = copied(envs), copied(envs)
    reseeded.reset(seed=2)
    assert seen_in(twin) == seen_in(envs) != seen_in(reseeded)

    env = vandsim.env("vandatta")
    env.reset(seed=1)
    twin, legal = copied(env), env.legal_actions()
    ending = play(twin)
    assert env.legal_actions() == legal
    assert play(env) == ending


def test_the_columns_have_names():
    envs, names = vandsim.vector_env("vandtia", num_envs=1), vandsim.observation_columns("vandtia")
    assert len(names) == len(set(names)) == envs.single_observation_space.shape[0]
    assert names[envs.columns["hand"]][::13] == ["hand[0]", "hand[13]"]
    assert names[envs.columns["hidden_size_1"]] == ["hidden_size_1"]


def test_a_bad_action_changes_nothing():
    envs = vandsim.vector_env("vandtia", num_envs=3)
    with pytest.raises(vandsim.InputError, match="Call reset first"):
        envs.step([0, 0, 0])
    good = envs.reset(seed=1)[1]["action_mask"].argmax(axis=1)
    for actions, cause in [
        ([*good[:2], 5], r"environment 2, you chose action 5, which .*\nLegal: 116 \(put "),
        (good[:2], r"shape \(2,\), where 3 "),
        (good / 1, "whole numbers"),
        (None, "given None"),
    ]:
        with pytest.raises(vandsim.InputError, match=cause):
            envs.step(actions)
    after = envs.step(good)[0]
    envs.reset(seed=1)
    assert np.array_equal(envs.step(good)[0], after)


@pytest.mark.parametrize(
    ("make", "options", "cause"),
    [
        (vandsim.env, {"players": 11}, "2 to 10 players"),
        (vandsim.env, {"render_mode": "rgb_array"}, "render_mode must be"),
        (vandsim.vector_env, {"autoreset_mode": "never"}, "autoreset_mode must be"),
        (vandsim.vector_env, {"num_envs": 0}, "num_envs must be"),
        (vandsim.vector_env, {"opponents": ["lowest", "random"], "players": 2}, "cannot sit"),
        (vandsim.vector_env, {"opponents": "lowset"}, "Did you mean lowest"),
    ],
)
def test_bad_arguments(make, options, cause):
    with pytest.raises(vandsim.InputError, match=cause):
        make("vandtia", **options)


def test_without_the_extra_both_say_how_to_install_it():
    program = """
import sys
sys.modules["gymnasium"] = sys.modules["pettingzoo"] = None
from vandsim import *
for make in (env, vector_env):
    try:
        make("vandtia")
    except ImportError as error:
        print(error)
print(observation_columns("vandatta", 3)[-1])
"""
    ended = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert ended.stdout.count('pip install ".[rl]"') == 2, ended.stderr
    assert ended.stdout.endswith("is_next_2\n")
