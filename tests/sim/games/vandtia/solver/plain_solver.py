"""Endgames solved the slow way on the plain rules: every state is listed, and values iterated."""

import copy
from collections import Counter
from fractions import Fraction

from tests.plain.table import SeededChance, without
from tests.plain.vandtia import Vandtia

STATE = ("hands", "face_up", "pile", "seat", "to_move", "decision", "covering", "gone_out")


def endgame(rules, rng, cards, **rule_code):
    """A random position with so many cards, in which seat 0 is to play."""
    game = Vandtia(2, dict(rules.values), SeededChance(0), **rule_code)
    pack = [*range(2, 15)] * 4 + [15] * rules["jokers"]
    few_ranks = rng.sample(sorted(set(pack)), 3) + rng.sample([2, 7, 8, 10], 2)
    dealt = rng.sample([card for card in pack if card in few_ranks], cards)
    game.burnt, game.stock, game.pile = without(pack, dealt), [], []
    game.hands, game.face_up, game.hidden = [[], []], [[], []], [[], []]
    for seat in range(2):
        game.hidden[seat] = [dealt.pop() for _ in range(rng.randint(0, rules["table_cards"]))]
        if len(game.hidden[seat]) == rules["table_cards"]:
            game.face_up[seat] = [dealt.pop() for _ in range(rng.randint(0, 1))]
    for index, card in enumerate(dealt):
        game.hands[index if index < 2 else rng.randrange(2)].append(card)
    game.seat, game.to_move, game.decision, game.turns, game.must_lead = 0, 0, "play", 1, None
    return game


def after(game, move, hidden=None):
    game = copy.copy(game)
    for name, value in vars(game).items():
        if isinstance(value, list):
            setattr(game, name, [copy.copy(each) for each in value])
    if hidden:
        rest = without(game.hidden[0] + game.hidden[1], [hidden])
        others = len(game.hidden[1 - game.seat])
        game.hidden[1 - game.seat], game.hidden[game.seat] = rest[:others], [*rest[others:], hidden]
    game.apply(move)
    game.turns = 1
    return game


def outcomes(game, move):
    """Each game that the move may lead to, with its chance."""
    if move != ("turn",):
        return [(after(game, move), 1)]
    pool = Counter(game.hidden[0] + game.hidden[1])
    return [(after(game, move, rank), Fraction(n, pool.total())) for rank, n in pool.items()]


def key(game):
    cards = [sorted(each) for each in (*game.hands, *game.face_up, game.hidden[0] + game.hidden[1])]
    return repr([cards, [*map(len, game.hidden)], *(getattr(game, name) for name in STATE[2:])])


def chances(game, hero, most_states):
    """For each legal move, the chance that `hero` wins. None if there are too many states."""
    games, edges = {key(game): game}, {}
    queue = [*games]
    for name in queue:
        if len(queue) > most_states:
            return None
        edges[name] = {}
        for move in () if games[name].over else games[name].legal_moves():
            edges[name][move] = []
            for child, chance in outcomes(games[name], move):
                edges[name][move].append((child_name := key(child), chance))
                if games.setdefault(child_name, child) is child:
                    queue.append(child_name)
    values = {name: int(each.gone_out[:1] == [hero]) for name, each in games.items()}

    def worth(name):
        return {m: sum(values[to] * p for to, p in ways) for m, ways in edges[name].items()}

    before = None
    while values != before:
        before = dict(values)
        for name in filter(edges.get, reversed(queue)):
            values[name] = (max if games[name].seat == hero else min)(worth(name).values())
    return worth(queue[0])
