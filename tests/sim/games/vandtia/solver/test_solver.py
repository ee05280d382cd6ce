import json
import random
from fractions import Fraction
from pathlib import Path

import pytest

import vandsim
from tests.sim.games.vandtia.solver import plain_solver
from tests.sim.positions import plain_positions as plain
from vandsim.sim.compiler.structs import Layout, address_of
from vandsim.sim.games.registry import find_game
from vandsim.sim.games.vandtia.cards import copies
from vandsim.sim.games.vandtia.solver import lines, states
from vandsim.sim.games.vandtia.solver.asking import solve_endgame
from vandsim.sim.games.vandtia.solver.endgame import Solver, TooLargeError
from vandsim.sim.games.vandtia.table import Table, encode
from vandsim.strategies.vandtia import lowest

ENDGAMES = [*map(json.loads, Path(__file__).with_name("endgames.jsonl").read_text().splitlines())]
BARE = {
    "face_up": "none",
    "hidden": 0,
    "stock": 0,
    "opponent_face_up": "none",
    "opponent_hidden": 0,
}


def solved(hero=0, rule=(), **details):
    position, rules = plain.settled("vandtia", rule=rule, **details)
    solver, table = Solver(rules, hero, 1 - hero), position.facts.table()
    return {move.text: solver.chance(table, move.play, move.then) for move in position.moves}


def test_the_forty_reference_endgames():
    assert len(ENDGAMES) == 40
    for endgame in ENDGAMES:
        details = dict(endgame["position"])
        details |= {f"opponent_{name}": each for name, each in details.pop("opponent")[0].items()}
        expected = {f"lay {cards}": value for cards, value in endgame["values"].items()}
        assert solved(**details) == pytest.approx(expected, abs=0.00005)


@pytest.mark.parametrize(
    "rule",
    [
        "no_finish=2,10 lower=7 skip=8 jokers=2",
        "voluntary_pickup=true pickup_takes_face_up=true goal=last_left transparent=8",
        "cut_in=true pair_burns=2,7,8 burn_plays_again=false no_finish_burn=true",
        "cover=2,8 after_pickup=same hand_with_face_up=true lay_singly=7",
        "pickup_takes_face_up=optional play_again=7 skip=8 effects_per=card on_anything=2",
    ],
)
def test_it_agrees_with_listing_every_state_of_the_plain_rules(rule):
    rule = f"table_cards=1 {rule}"
    rules, rng = find_game("vandtia").rulebook.resolve(None, rule, players=2), random.Random(rule)
    values = []
    while len(values) < 30:
        game, hero = plain_solver.endgame(rules, rng, rng.randint(5, 7)), rng.randrange(2)
        if expected := plain_solver.chances(game, hero, most_states=400):
            details = plain.vandtia_details(game) | {"opponent_known": [plain.ranks(game.hands[1])]}
            table = plain.settled("vandtia", rule=rule, **details)[0].facts.table()
            solver = Solver(rules, hero, 1 - hero)
            found = [solver.chance(table, move) for move in lines.choices(solver, table)]
            assert sorted(found) == sorted(expected.values())
            values += found
    assert len(set(values)) > 1


def test_endless_play_is_nobodys_win():
    stuck = BARE | {"hand": "2", "opponent_known": "10", "opponent_hand_size": 1}
    for hero in range(2):
        assert solved(hero, "no_finish=2,10", **stuck) == {"lay 2": 0}


def test_a_hidden_card_may_be_any_that_nobody_named():
    details = BARE | {"hand": "K K", "top": "3", "opponent_hand_size": 0, "opponent_hidden": 1}
    fitting = 2 + 4 + 4 + 4  # the other kings, and every ace, 2 and 10
    assert solved(**details)["lay K"] == 1 - Fraction(fitting, 49)


def test_every_field_of_the_table_tells_states_apart_unless_it_is_listed():
    class Extended(Table):
        new_field: int

    layout = Layout(Extended, 2)
    hashes, table = states.hasher(layout), layout.new()
    assert layout.fields.keys() > states.NOT_IN_KEY
    blank = hashes(address_of(table))
    table.burns = 1
    assert hashes(address_of(table)) == blank
    table.new_field = 1
    assert hashes(address_of(table)) != blank


def test_it_gives_up_at_its_limit():
    details = {"hand": "3 4 5 6 7 8 9", "opponent_known": "3 4 5 6 7 8 9", "face_up": "Q K A"}
    position, rules = plain.settled("vandtia", stock=0, opponent_face_up="Q K A", **details)
    solver = Solver(rules, 0, 1, most_visits=5000)
    with pytest.raises(TooLargeError):
        solver.chance(position.facts.table())
    assert 5000 <= solver.visits < 5010


def test_the_line_of_a_forced_win_is_the_quickest_against_the_longest_defence():
    details = {"hand": "2 5 6 10", "top": "5", "opponent_known": "4 9", "opponent_hand_size": 2}
    position, rules = plain.settled("vandtia", **BARE, **details)
    solver, table = Solver(rules, 0, 1), position.facts.table()
    assert solver.chance(table) == 1  # which must not be taken for a quick win
    line = lines.forced_line(solver, table)
    assert [(each.seat, each.action, each.ranks, each.result) for each in line] == [
        (0, "lay", [5], ""),
        (1, "lay", [9], ""),
        (0, "lay", [10], "burn"),
        (0, "lay", [6], ""),
        (1, "pick_up", [6], ""),
        (0, "lay", [2], ""),
    ]
    assert not solver.wins_within(table, len(line) - 1)


def test_a_state_is_made_from_what_the_mover_knows_alone():
    def state(lacks, **secrets):
        details = {"you": "2 6 / - / 1", "opponent": "6 +1 / - / 1", "opponent_lacks": lacks}
        position, rules = plain.settled("vandtia", **details)
        table = position.facts.table()
        for name, word in secrets.items():
            getattr(table, name)[1] = word
        return states.reveal(table, encode(rules, {})) and (table.hand[1], table.hidden[1])

    assert not state("2..8")
    known = state("2..8 10..A")
    assert known[0] == copies(6) + copies(9)
    assert state("2..8 10..A", hand=copies(6) + copies(13), hidden=10) == known


def solving(view):
    """Plays the best move that it can solve."""
    moves = view.legal_moves()
    chances = solve_endgame(view, moves, 300)
    return moves[chances.argmax()] if chances.max() > 0 else lowest.play(view)


def test_a_strategy_that_asks_the_solver_finds_the_win_that_lowest_misses():
    def wins(strategy):
        position = {"you": "2 5 6 10 / - / 0", "top": 5, "opponent": "4 9 / - / 0"}
        advice = vandsim.advise("vandtia", **position, play_as=strategy, against="lowest", games=4)
        return advice.options.set_index("move")["win_rate"]["lay 5"]

    assert (wins(solving), wins("lowest")) == (1, 0)


def test_it_plays_by_a_tables_own_rule_code(tmp_path, monkeypatch):
    """The usual win is to lay the 6 and go out on the 2s, which the code keeps off any card."""
    monkeypatch.setenv("NUMBA_DISABLE_JIT", "1")
    code = tmp_path / "rule.py"
    code.write_text(
        "def fits(table, rank, usual):\n    return usual and (rank != 2 or not table.top)"
    )
    position = {"you": "2 2 6 / - / 0", "opponent": "6 9 / - / 0"}
    advice = vandsim.advise("vandtia", **position, rule_code=code)
    assert (advice.exact, advice.options["win_rate"].max()) == (True, 0)
