"""In small endgames, every way that the unseen cards can lie is played out by the plain rules."""

import copy
import math
import statistics
from collections import Counter
from fractions import Fraction
from itertools import permutations

import pytest

import vandsim
from tests.plain.players import greedy, lowest, play_out
from tests.plain.table import ScriptedChance, SeededChance, without
from tests.plain.vandatta import Vandatta
from tests.plain.vandtia import Vandtia
from tests.sim.positions import plain_positions as plain
from vandsim.sim.games.registry import find_game
from vandsim.sim.text.cards import read_cards

GAMES = 40_000


def ranks(text):
    return [card.rank for card in read_cards(text)]


def cards(text):
    return [tuple(card) for card in read_cards(text)]


class Endgame:
    """`unseen` cards are dealt to `places`, (list, seat, number), and the rest are the stock."""

    def __init__(self, name, game, rules, unseen, places):
        self.name, self.game, self.rules = name, game, rules
        self.unseen, self.places = unseen, places
        self.strategy, self.moves, self.details = {
            "vandtia": (lowest, plain.vandtia_moves, plain.vandtia_details),
            "vandatta": (greedy, plain.vandatta_moves, plain.vandatta_details),
        }[name]

    def dealt(self, order):
        game, left = copy.copy(self.game), list(order)
        for name, value in vars(game).items():
            if isinstance(value, list):
                setattr(game, name, [copy.copy(each) for each in value])
        for name, seat, number in self.places:
            place = getattr(game, name) if seat is None else getattr(game, name)[seat]
            place[:0], left = left[:number], left[number:]
        game.stock, game.chance = list(left), ScriptedChance(left)
        return game

    def exact(self):
        """For each move, the chances of winning and of coming last."""
        orders = set(permutations(self.unseen))
        wins, lasts = Counter(), Counter()
        moves = self.moves(self.dealt(self.unseen))
        for order in orders:
            for text, steps in moves.items():
                game = self.dealt(order)
                for step in steps:
                    game.apply(step)
                places = play_out(game, [self.strategy] * game.players, None).places
                if game.finished:
                    share = Fraction(1, places.count(places[0]) * len(orders))
                    wins[text] += share * (places[0] == 1)
                    lasts[text] += share * (places[0] == max(places))
        return {text: (float(wins[text]), float(lasts[text])) for text in moves}

    def advise(self, changes=None, **options):
        details = self.details(self.dealt(self.unseen)) | (changes or {})
        name = self.strategy.__name__
        return vandsim.advise(
            self.name, rules=self.rules, play_as=name, against=name, threads=1, **details, **options
        )


def vandtia(rule, hands, face_up, pile, unseen, places, **state):
    rules = find_game("vandtia").rulebook.resolve(None, f"turn_limit=40 {rule}", players=len(hands))
    game = Vandtia(len(hands), dict(rules.values), SeededChance(0))
    game.hands, game.face_up = list(map(ranks, hands)), list(map(ranks, face_up))
    game.hidden, game.pile = [[] for _ in hands], ranks(pile)
    game.seat, game.decision, game.turns, game.must_lead = 0, "play", 1, None
    pack = [*range(2, 15)] * 4 * rules["decks"]
    game.burnt = without(pack, ranks([*hands, *face_up, pile, unseen]))
    vars(game).update(state)
    return Endgame("vandtia", game, rules, ranks(unseen), places)


def vandatta(rule, hands, top, unseen, places, **state):
    rule = f"empty_stock=pass {rule}"
    rules = find_game("vandatta").rulebook.resolve(None, rule, players=len(hands))
    game = Vandatta(len(hands), dict(rules.values), SeededChance(0))
    pack = [(rank, suit) for rank in range(2, 15) for suit in range(4)] * rules["decks"]
    game.hands, game.round = list(map(cards, hands)), rules["rounds"] - 1
    game.pile = without(pack, cards([*hands, top, unseen])) + cards(top)
    vars(game).update(state)
    return Endgame("vandatta", game, rules, cards(unseen), places)


def last_cards():
    places = [("hands", 1, 2), ("hidden", 0, 1), ("hidden", 1, 1)]
    return vandtia("", ["6 9 9 K", ""], ["", ""], "3 5", "4 7 J A", places)


def check(endgame, changes=None, **options):
    exact = endgame.exact()
    options = endgame.advise(changes, games=GAMES, seed=1, **options).to_json()["options"]
    assert {option["move"] for option in options} == exact.keys()
    assert any(0 < value < 1 for values in exact.values() for value in values)
    assert len(set(exact.values())) > 1
    for option in options:
        for key, value in zip(("win_rate", "last_rate"), exact[option["move"]], strict=True):
            margin = 4.5 * math.sqrt(value * (1 - value) / GAMES) + 1e-9
            assert option[key] == pytest.approx(value, abs=margin), (option["move"], key)


def test_vandtia_last_cards():
    check(last_cards())


def test_vandtia_forgotten_pile_and_burnt_cards_and_a_known_card():
    places = [("pile", None, 1), ("burnt", None, 1), ("hands", 1, 1), ("hidden", 0, 1)]
    endgame = vandtia("", ["7 Q 2", "J"], ["", ""], "6", "3 4 5 6", places)
    gone = plain.ranks(endgame.game.burnt)
    check(endgame, {"pile": None, "top": "6", "pile_size": 2, "gone": gone, "opponent_known": "J"})


def test_vandtia_chance_card_and_unknown_face_up_cards():
    places = [("face_up", 1, 2), ("hidden", 0, 2), ("hidden", 1, 2)]
    rule = "hand_size=2 table_cards=2 chance_card=any_time swap=false"
    endgame = vandtia(rule, ["9 K", "5 Q"], ["A 6", ""], "8", "3 3 7 J J J 10", places)
    check(endgame, {"opponent_face_up": None, "opponent_known": "5 Q"})


def test_vandtia_which_face_up_card_to_take_when_one_player_is_out():
    rule = "goal=last_left voluntary_pickup=true pickup_takes_face_up=true table_cards=2 reverse=9"
    places = [("hidden", 0, 2), ("hands", 1, 2), ("hidden", 3, 1)]
    hands, face_up = ["", "", "", "K"], ["4 Q", "", "", ""]
    endgame = vandtia(rule, hands, face_up, "9", "3 6 J A 2", places, direction=-1, gone_out=[2])
    endgame.game.scores = [0] * 4
    check(endgame, {"opponent_known": [None, None, "K"]}, aim="not-last")


def test_vandatta_which_suit_to_call():
    places = [("hands", 1, 2)]
    check(vandatta("", ["8h Ks 4s 4d", ""], "4h", "2s 9d Qc Kh Ad", places, totals=[12, 11]))


def test_vandatta_after_a_draw_on_a_called_suit_with_two_decks():
    places = [("hands", 1, 1), ("hands", 2, 1), ("pile", None, 1)]
    state = {"totals": [3, 4, 2], "called": 3, "drawn": cards("3d 5s"), "lead": 2}
    hands = ["3d 5s 5s 5h", "", "9h"]
    endgame = vandatta("decks=2", hands, "8c", "7s 7h 3h 8d As", places, **state)
    pile = plain.suited(endgame.game.pile)
    check(endgame, {"pile": pile, "opponent_known": ["?", "9h"]})


def test_the_best_move_is_measured_without_bias_and_its_interval_covers():
    """Several moves are equally good here, which is when choosing the highest flatters it most."""
    unseen, places = "2s 2d 2c 3h 4h", [("hands", 1, 2)]
    endgame = vandatta("voluntary_draw=false", ["9h Ks Kd Kc", ""], "Kh", unseen, places)
    exact, errors, covered = endgame.exact(), [], 0
    best, *others = sorted((win for win, _ in exact.values()), reverse=True)
    assert best == others[0] < 1
    for seed in range(100):
        option = endgame.advise(precision=6, seed=seed).to_json()["options"][0]
        truth, (low, high) = exact[option["move"]][0], option["win_rate_ci"]
        errors.append(option["win_rate"] - truth)
        covered += low <= truth <= high
    assert covered >= 89
    assert abs(statistics.mean(errors)) < 3 * statistics.stdev(errors) / math.sqrt(len(errors))
