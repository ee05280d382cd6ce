"""A reason must be true: what it says of a move is checked against what the move then does."""

import pytest

from tests.sim.engine.matches import match_of
from tests.sim.positions.plain_positions import settled
from vandsim.reports.advice.reasons import reason_for
from vandsim.sim.engine.lane import OVER, PLAY
from vandsim.sim.engine.outcomes import SHARE
from vandsim.sim.engine.stepping import ASK, Tables
from vandsim.sim.games.vandtia.cards import count, ranks_of, size
from vandsim.sim.games.vandtia.turns import cards_left
from vandsim.sim.positions.decision import Decision
from vandsim.sim.positions.reasons import DECISIVE

FAMILY = "chance_card=when_stuck goal=last_left no_finish=2,10"


def every_move(game, rules, players, games):
    """Each point of each legal play in some games, with the tables before and just after it."""
    match = match_of(game, "beginner", rules, players=players, fixed_seats=True)
    tables = Tables(match, 1, range(players))
    for number in range(games):
        tables.deal([number])
        while not tables.over[0]:
            decision = Decision.of(match.rules, tables.table(0), "win")
            for option, (move, _) in enumerate(decision.moves * (decision.game.phase == PLAY)):
                twin, states = tables.copy(), []
                twin.apply([move], observer=states.append)
                states.append(twin.table(0))
                after = next((s for s in states if s.turns > decision.game.turns), states[-1])
                yield from ((p, decision, after, twin) for p in decision.points(option))
            tables.apply([ASK])


def held(table, seat, card):
    return count(table.hand[seat] + table.face_up[seat], card.rank)


CLAIMS = {
    "burns the pile": lambda old, new, cards: new.burns > old.burns,
    "play again": lambda old, new, cards: new.seat == old.seat,
    "nothing that fits": lambda old, new, cards: new.seat != old.seat and not new.playable,
    "to lay but": lambda old, new, cards: set(ranks_of(new.playable)) == {cards[0].rank},
    "shown not to have": lambda old, new, cards: not new.playable,
    "go out with": lambda old, new, cards: size(new.playable) == cards_left(new, new.seat),
    "takes you out at once": lambda old, new, cards: not cards_left(new, old.seat),
    "keeps your": lambda old, new, cards: (
        held(new, old.seat, *cards) >= held(old, old.seat, *cards)
    ),
    "will go on it": lambda old, new, cards: set(ranks_of(new.playable)) <= {c.rank for c in cards},
}
"""By some words of a point: a test of the tables before and after the move, and its cards."""


@pytest.mark.parametrize(("rules", "players"), [("", 2), (FAMILY, 4), ("shithead", 4)])
def test_what_is_said_of_a_vandtia_move_comes_true(rules, players):
    checked = set()
    for point, decision, after, _twin in every_move("vandtia", rules, players, 10 // players):
        for words in filter(point.text.__contains__, CLAIMS):
            assert CLAIMS[words](decision.game, after, point.cards), point
            checked.add(words)
    assert len(checked) >= 6


def test_a_vandatta_way_out_that_is_called_certain_wins():
    certain = 0
    for point, decision, _after, twin in every_move("vandatta", "", 2, 4):
        if point.weight >= DECISIVE and "at once" in point.text and decision.certain:
            assert twin.table(0).phase == OVER
            assert twin.outcomes.wins(decision.game.seat)[0] == SHARE
            certain += 1
    assert certain


@pytest.mark.parametrize(
    ("rule", "scores", "aims"),
    [
        ("rounds=2", "1 0 0", {"win", "not-last"}),
        ("rounds=2", "2 0 9", {"not-last"}),
        ("rounds=3", "0 9 9", set()),
        ("scoring=collect rounds=2", "0 3 0", {"win", "not-last"}),
        ("scoring=collect rounds=2", "0 4 4", set()),
        ("target=60", "0 58 0", {"win", "not-last"}),
        ("target=60", "0 57 0", set()),
        ("out_at=60", "0 58 58", {"win", "not-last"}),
        ("out_at=60", "0 58 57", set()),
        ("goal=last_left rounds=2", "0 0 0", {"win", "not-last"}),
        ("goal=last_left rounds=2", "1 0 2", {"not-last"}),
    ],
)
def test_going_out_is_certain_only_if_the_cheapest_unseen_cards_settle_the_game(rule, scores, aims):
    """Each opponent holds two cards, which are worth at least 1 point each."""
    details = {"you": "4s", "top": "4h", "opponent": ["+2", "+2"], "scores": scores, "round": 2}
    position, rules = settled("vandatta", rule=rule.split(), **details)
    assert set(Decision.of(rules, position.facts.as_seen(), "not-last").certain) == aims


def reasons(game, best, rival, **details):
    position, rules = settled(game, **details)
    texts = [move.text for move in position.moves]
    moves = [(move.play, move.then) for move in position.moves]
    decision = Decision(rules, position.facts.as_seen(), moves, "win")
    grounds = decision.grounds(texts.index(best), texts.index(rival))
    return [reason_for(texts.index(m), grounds, texts.__getitem__, rules) for m in (best, rival)]


def test_a_reason_names_what_a_move_forces_and_what_its_rival_allows():
    best, rival = reasons("vandtia", "lay A", "lay 4", you="4 A", top=3, opponent="9 +0 / - / 0")
    assert best.startswith("It leaves the next player nothing that fits among 9.")
    assert rival.endswith("It lets the next player go out with 9.")


def test_a_ten_is_said_to_burn_the_pile_also_where_it_is_better_kept():
    best, rival = reasons("vandtia", "lay 9", "lay 10", you="4 9 10", pile="3 5 8")
    assert best.startswith("It keeps your 10, which goes on anything.")
    assert rival.startswith("It burns the pile, and you play again. It spends your 10")


def test_nothing_is_claimed_of_face_up_cards_that_were_not_named():
    said = reasons("vandtia", "lay A", "lay 4", you="4 A", top=3, opponent="-", stock=0)
    assert "next player" not in " ".join(said)


def test_a_vandatta_reason_names_the_suit_that_an_opponent_lacks():
    position = {"you": "Ks Kh 3d", "top": "Kc", "opponent": 3, "opponent_lacks": "spades"}
    best, _ = reasons("vandatta", "lay K♥ with K♠ on top", "lay K♠ with K♥ on top", **position)
    assert best.startswith("It asks for spades, which the next player has seemed to be without.")


def test_where_nothing_tells_two_moves_apart_it_says_so():
    best, _ = reasons("vandtia", "lay 6", "lay 5", you="4 5 6", top=3, rule="hand_size=3")
    assert "only measured" in best
