"""`vandsim.GameState`, the public way to step through one game."""

import copy
import pickle
import threading

import pytest

import vandsim
from vandsim.strategies.vandtia import lay


def first_move(game):
    return next(iter(game.legal_moves()))


@pytest.mark.parametrize("name", ["vandtia", "vandatta"])
def test_a_game_is_that_of_replay(name):
    table = {"seed": 4, "players": 3, "fixed_seats": False}
    result = vandsim.GameState(name, ["random"], number=7, **table).result()
    row = vandsim.replay(name, ["random"], game=7, **table).row
    assert (result.turns, result.scores) == (row["turns"], [row[f"score_{n}"] for n in range(3)])
    assert result.wins[result.scores.index(min(result.scores))] == 1


def test_it_waits_only_for_your_seats_and_a_copy_goes_its_own_way():
    game = vandsim.GameState("vandtia", ["lowest", None], seed=1)
    start = game.copy()
    while game.result() is None:
        assert game.seat == game.view().seat == 1
        game.apply(first_move(game))
    assert (game.seat, game.decision, game.legal_moves()) == (None, None, {})
    assert sum(game.result().wins) == 1
    assert (start.decision, start.view().turns) == ("swap", 0)
    assert all(words.endswith("face up") for words in start.legal_moves().values())


def played_out(game):
    while game.result() is None:
        game.apply(first_move(game))
    return game.result()


@pytest.mark.parametrize(
    "copied", [copy.copy, copy.deepcopy, lambda game: pickle.loads(pickle.dumps(game))]
)
def test_every_kind_of_copy_plays_the_same_game_by_itself(copied):
    game = vandsim.GameState("vandatta", [None, "random"], seed=2)
    game.apply(first_move(game))
    twin, moves = copied(game), game.legal_moves()
    ending = played_out(twin)
    assert game.legal_moves() == moves
    assert played_out(game) == ending


def test_a_head_start_goes_to_your_seat_or_to_a_strategy():
    line_up = [None, "lowest:head_start=-1"]
    view = vandsim.GameState("vandtia", line_up, head_starts=[2, 0], seed=1).view()
    assert [view.hidden_size(0), view.hidden_size(1), view.stock_size] == [1, 4, 35]
    with pytest.raises(vandsim.InputError, match="head start for each of the 2"):
        vandsim.GameState("vandtia", line_up, head_starts=[2])


def test_places_follow_the_order_of_dropping_out():
    rule, by_totals_differs = "out_at=12 hand_size=3", 0
    for number in range(12):
        game = vandsim.GameState("vandatta", players=4, rule=rule, seed=1, number=number)
        assert game.places() is None
        first_out = []
        while not first_out:
            game.apply(first_move(game))
            first_out = [n for n in range(4) if game.seat is None or not game.view().is_in(n)]
        scores = played_out(game).scores
        assert game.places().index(max(game.places())) in first_out
        by_totals_differs += scores.index(max(scores)) not in first_out
    assert by_totals_differs


@pytest.mark.parametrize("move", [-2, 5, 2**70, "lay 5", None])
def test_an_illegal_move_is_refused_with_the_legal_ones(move):
    game = vandsim.GameState("vandtia", seed=1)
    legal = game.legal_moves()
    with pytest.raises(vandsim.InputError, match=r"is not a legal move\. Legal: .*face up"):
        game.apply(move)
    assert game.legal_moves() == legal


def test_a_view_outside_a_strategy_makes_no_play_outs():
    game = vandsim.GameState("vandtia", seed=1)
    with pytest.raises(ValueError, match="only by a strategy"):
        game.view().play_out([first_move(game)], 1)


def test_an_opponents_fault_names_the_game():
    def play(view):
        return lay(2, 9)

    def play_on(game):
        while True:
            game.apply(first_move(game))

    game = vandsim.GameState("vandtia", [None, play], seed=1, number=5, debug=True)
    with pytest.raises(vandsim.StrategyError, match=r"(?s)illegal move.*game 5 of seed 1"):
        play_on(game)


def test_an_opponent_that_never_answers_is_given_up(monkeypatch):
    monkeypatch.setattr("vandsim.api.game.patience", lambda: 0.2)
    released = threading.Event()

    def decide(observations, masks):
        released.wait(60)
        return masks.argmax(axis=1)

    with pytest.raises(vandsim.StrategyError, match="never answered"):
        vandsim.GameState("vandtia", [decide, None], seed=1)
    released.set()
