"""A table's own `fits` and `burns`, and strategies that were written before the further rules."""

import random
import re
from dataclasses import replace
from pathlib import Path

import pytest

from tests.sim.engine.matches import match_of, plain_python, rules_of
from tests.sim.engine.signatures import results
from tests.sim.games.by_hand import ByHand
from tests.sim.games.referee import Referee
from tests.sim.games.vandtia.bridge import BRIDGE
from tests.strategies.test_every_strategy import random_rules
from vandsim.api.lineup import line_up
from vandsim.sim.engine.match import Match
from vandsim.sim.games.vandtia.game import GAME
from vandsim.sim.games.vandtia.table import encode
from vandsim.sim.players.rule_code import RuleCode
from vandsim.sim.positions.position import position_from
from vandsim.sim.positions.reading import read_position
from vandsim.strategies import built_in
from vandsim.strategies.vandtia import View, only

PASKAHOUSU = Path(__file__).parents[4] / "examples" / "paskahousu.py"
ITS_OPTIONS = " ".join(re.findall(r"\w+=\S+", PASKAHOUSU.read_text("utf-8").split('"""')[1]))
SIMPLE_BUILT_INS = [name for name in built_in("vandtia") if not name.endswith("master")]
"""A network takes too long as plain Python."""
RESTATED = """
def fits(table, rank, usual):
    return usual and not (rank == 10 and table.top == 7)

def burns(table, rank, usual):
    return usual or (rank == 14 and table.run >= 2)
"""
FICKLE = """
from vandsim.strategies.vandtia import count, size

def fits(table, rank, usual):
    return usual != ((rank + size(table.pile) + table.stock_size + table.is_covering) % 3 == 0)

def burns(table, rank, usual):
    return usual != ((count(table.pile, rank) + table.stock_size + size(table.burnt)) % 5 == 0)
"""
RELEASED_STRATEGY = """
from vandsim.strategies.vandtia import PICK_UP, count, lay, ranks_of, stack_on

def play(view):
    rank = view.weakest(view.playable)
    return lay(rank, 1 if view.turns == 0 else count(view.hand or view.face_up, rank))

def stack(view):
    for seat in range(view.seats):
        if view.stackable(seat):
            return stack_on(seat, ranks_of(view.stackable(seat))[0])
    raise ValueError("there was always something to stack")

def stuck(view):
    return PICK_UP

def take(view):
    return view.strongest(view.face_up)
"""


@pytest.fixture
def uncompiled():
    with plain_python():
        yield


@pytest.fixture
def saved(tmp_path):
    def save(text, name="house.py"):
        (tmp_path / name).write_text(text, "utf-8")
        return tmp_path / name

    return save


def with_code(rules, file):
    return replace(rules, code=RuleCode.read(GAME, file))


def test_code_that_restates_options_gives_their_games(saved):
    shared = "lower=7 cut_in=true refill_follows=true chance_card=any_time no_finish_burn=true"
    plain = match_of("vandtia", "lowest lowest:mistakes=0.3", shared)
    options = replace(plain, rules=plain.rules.changed("lower_blocks_burn=true pair_burns=A"))
    code = replace(plain, rules=with_code(plain.rules, saved(RESTATED)))
    expected = results(options.play(range(2000)))
    assert results(code.play(range(2000))) == expected != results(plain.play(range(2000)))


@pytest.mark.usefixtures("uncompiled")
def test_any_code_plays_as_the_plain_rules_do_under_any_options(saved):
    rng, file, kinds = random.Random(1), saved(FICKLE), set()
    for seed in range(12):
        match = match_of("vandtia", "lowest random lowest", seed=seed, fixed_seats=True)
        rules = random_rules("vandtia", 3, rng).changed("turn_limit=120")
        kinds |= set(Referee(replace(match, rules=with_code(rules, file))).follow(range(1)).kinds)
    assert kinds >= {"pass", "cover", "cut_in", "turn hidden"}


@pytest.mark.usefixtures("uncompiled")
@pytest.mark.parametrize("name", [*SIMPLE_BUILT_INS, "released"])
def test_every_strategy_plays_legally_under_rule_code(name, saved):
    """The engine checks every move, and raises at an illegal one."""
    rng, file, rounds = random.Random(name), saved(FICKLE), 3
    if name == "released":
        name, rounds = str(saved(RELEASED_STRATEGY, "old.py")), 20
    players = line_up(GAME, [name, "lowest"])
    if "playouts" in players[0].parameters:
        players, rounds = [players[0].with_parameters({"playouts": 1}), players[1]], 1
    for seed in range(rounds):
        rules = random_rules("vandtia", 2, rng).changed("turn_limit=60")
        match = Match(with_code(rules, file), players, seed, fixed_seats=True)
        assert match.play(range(1)).column("turns").min() > 0


def test_what_is_learnt_by_watching_stays_true_under_any_options_and_code(saved):
    rng, file, inferences = random.Random(2), saved(FICKLE), 0
    for key in range(60):
        rules = random_rules("vandtia", 3, rng).changed("turn_limit=40")
        game = ByHand("vandtia", rules.to_json(), 3, key)
        game.rules = encode(with_code(rules, file) if key % 3 == 0 else rules, {})
        game.view = View(game.play().table, game.rules)
        while game.result is None:
            game.play(rng.choice(sorted(game.legal)))
            cards = BRIDGE.cards(game.table, game.rules)
            assert not list(BRIDGE.false_claims(game.view, cards))
            inferences += any(map(game.view.lacks, game.seats))
    assert inferences > 500


def position(file, rule, **details):
    said = read_position(GAME, None, details).at_table_of(2)
    return position_from(said, with_code(rules_of("vandtia", rule, 2), file))


@pytest.mark.parametrize(
    ("details", "moves"),
    [
        ({"hand": "2 2 5 K A", "top": "2"}, ["lay 2", "take a chance card", "pick up the pile"]),
        ({"hand": "5 J Q K A"}, ["lay 5", "lay A", "take a chance card"]),
        ({"hand": "J J Q Q K"}, ["take a chance card", "pass"]),
        ({"hand": "J J", "stock": 0}, ["lay J", "lay J J"]),
    ],
)
def test_paskahousu(details, moves):
    assert [move.text for move in position(PASKAHOUSU, ITS_OPTIONS, **details).moves] == moves


def test_the_view_goes_by_the_code():
    facts = position(PASKAHOUSU, ITS_OPTIONS, hand="2 5 9 K A").facts
    view = View(facts.table(), encode(facts.options, {}))
    assert view.accepts_after(2) == only(2)
    assert [rank for rank in range(2, 15) if not view.accepts & only(rank)] == [11, 12, 13]
    assert (view.burns(14, 1), view.burns(13, 1)) == (True, False)


@pytest.mark.usefixtures("uncompiled")
def test_paskahousu_is_played_to_the_end():
    match = match_of("vandtia", "lowest lowest lowest", ITS_OPTIONS, fixed_seats=True)
    referee = Referee(replace(match, rules=with_code(match.rules, PASKAHOUSU))).follow(range(1))
    assert all(oracle.finished for _, oracle in referee.endings)
