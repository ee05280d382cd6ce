"""Every decision of every game can be answered in words."""

import random

import pytest

from tests.sim.engine.matches import match_of, plain_python
from tests.sim.engine.test_way_out import vandtia_ending
from vandsim.sim.engine.stepping import Tables
from vandsim.sim.games.dialogue import dialogue_for
from vandsim.sim.games.narrator import calling_seats, seat_does, seat_name
from vandsim.sim.games.registry import find_game
from vandsim.sim.games.vandtia import pile
from vandsim.sim.text.answers import Answer, read_answer
from vandsim.sim.text.cards import SUITS, Card, card_label
from vandsim.sim.text.language import LANGUAGES, in_language

EVERY_DECISION = {
    "vandtia": "swap_stacking=any swap_again=true chance_card=any_time refill_follows=true "
    "cut_in=true pair_burns=3,4,5 pickup_takes_face_up=optional hand_size=2 turn_limit=150",
    "vandatta": "eight_calls=card ace_plays_again=true ace_then_out=false draw_two=9 "
    "hand_size=2 lowest_rank=7 decks=2 rounds=2 turn_limit=8",
}


def spellings(answer):
    yield answer.words.upper()
    if answer.cards and answer.seat is None:
        yield " ".join(card_label(*card) for card in answer.cards)


def illegal_cards(game, answers):
    """Each single card that is no move, as a person might mean it."""
    legal = [list(answer.cards) for answer in answers]
    suits = SUITS if game == "vandatta" else [None]
    cards = ([Card(rank, suit)] for rank in range(2, 15) for suit in suits)
    return [Answer(0, "", cards=each) for each in cards if each not in legal]


def test_the_run_on_top_of_the_pile_is_told_apart_from_the_cards_below():
    game = vandtia_ending("", [9], top=3)

    def middle_after(rank, number):
        pile.put_on_pile(game.table, game.rules, rank, number)
        return dialogue_for("vandtia", game.table, game.rules).middle()

    assert middle_after(3, 1).startswith("The pile has 3 3, and")
    assert middle_after(2, 2).startswith("The pile has 2 2 on top and also 3 3, and")


def test_the_reader_is_spoken_to_and_the_others_are_called_by_name():
    deeds = ["picks up 3 cards", "passes", "goes out", "may not go out on it"]
    assert seat_does(1, deeds[:1]) == "Seat 1 picks up 3 cards."
    with calling_seats({1: "Fox"}):
        assert seat_does(1, [f"skips {seat_name(0)}"]) == "Fox skips you."
        assert seat_does(0, deeds) == "You pick up 3 cards, pass, go out and may not go out on it."


@pytest.mark.parametrize("game", EVERY_DECISION)
def test_each_move_is_found_by_its_words_and_by_its_cards(game):
    mechanics, choose = find_game(game).mechanics, random.Random(1).choice
    unasked = {decision.phase for decision in mechanics.decisions}
    with plain_python():
        tables = Tables(match_of(game, "random random random", EVERY_DECISION[game]), 1, range(3))
        for number in range(200):
            tables.deal([number])
            while unasked and not tables.over[0]:
                table = tables.table(0)
                unasked.discard(table.phase)
                with in_language(choose(LANGUAGES)):
                    dialogue = dialogue_for(game, table, tables.rules)
                    answers = dialogue.answers()
                    assert all([dialogue.question(), dialogue.middle(), dialogue.holding(1)])
                    for answer in answers:
                        assert answer.verbs
                        assert {read_answer(t, answers).move for t in spellings(answer)} == {
                            answer.move
                        }
                    assert all(map(dialogue.why_not, illegal_cards(game, answers)))
                tables.apply([choose(answers).move])
            if not unasked:
                break
    assert not unasked
