"""The three strategies that stand for people, and the aim that `master` plays for."""

import pytest

from tests.sim.engine.matches import match_of
from tests.sim.engine.test_way_out import vandatta_ending, vandtia_ending
from vandsim.sim.engine.lane import READY
from vandsim.sim.engine.match import Match, replay_command
from vandsim.sim.engine.outcomes import SHARE
from vandsim.sim.games.registry import game_names
from vandsim.sim.text.errors import InputError
from vandsim.strategies import vandatta, vandtia
from vandsim.strategies.vandatta import card
from vandsim.strategies.vandatta import casual as vandatta_casual
from vandsim.strategies.vandtia import casual as vandtia_casual

FAMILY = "goal=last_left chance_card=when_stuck no_finish=2,10"


@pytest.mark.parametrize("game", game_names())
def test_each_level_beats_the_one_below(game):
    for better, worse in (("skilled", "casual"), ("casual", "beginner")):
        wins = match_of(game, f"{better} {worse}").play(range(1000)).wins(0)
        assert wins.mean() / SHARE > 0.54


@pytest.mark.parametrize(("rules", "rank"), [("", 9), ("no_finish=2,10", 2)])
def test_casual_spends_a_two_that_it_may_not_go_out_on(rules, rank):
    assert vandtia_casual.play(vandtia_ending(rules, [2, 9], top=5).view) == vandtia.lay(rank)


@pytest.mark.parametrize(("rules", "rank"), [("", 8), ("last_special=allowed", 4)])
def test_casual_spends_a_wild_card_that_it_may_not_go_out_on(rules, rank):
    game = vandatta_ending(rules, [card(4, 0), card(8, 0)], card(9, 0))
    assert vandatta_casual.play(game.view) == vandatta.lay(card(rank, 0))


@pytest.mark.parametrize(("name", "hoards"), [("skilled", False), ("master", True)])
def test_skilled_never_draws_on_purpose(name, hoards):
    draws = []

    def see(table, rules):
        if table.phase == READY:
            draws.append(table.move == vandatta.DRAW)

    match_of("vandatta", name, players=2).watch(range(2), see)
    assert len(draws) > 50
    assert any(draws) == hoards


@pytest.mark.parametrize(("rules", "players"), [("", 2), (FAMILY, 4)])
def test_skilled_players_do_not_circle_in_a_duel(rules, players):
    turns = match_of("vandtia", "skilled", rules, players=players).play(range(400)).column("turns")
    assert (turns > 350).mean() < 0.01


def test_master_plays_for_the_aim_of_the_rules_unless_it_is_told_another():
    def games(master):
        match = match_of("vandtia", f"{master} casual casual casual", FAMILY)
        return match.play(range(6000))

    usual, careful, keen = map(games, ("master", "master:aim=not-last", "master:aim=win"))
    assert (usual.rows == careful.rows).all()
    assert careful.lasts(0).mean() < keen.lasts(0).mean() < 0.11 * SHARE


def test_a_replay_command_names_an_aim_that_the_rules_do_not_imply():
    match = match_of("vandtia", "master casual casual casual", FAMILY)
    for aim, words in (("win", "master:aim=win casual"), ("not-last", "master casual")):
        seated = [each.for_aim(aim) for each in match.players]
        assert words in replay_command(Match(match.rules, seated, 1), 0)


@pytest.mark.parametrize(
    ("label", "complaint"),
    [
        ("master:aim=lose", "no aim called 'lose'"),
        ("lowest:aim=win", "no parameter called 'aim'"),
        ("master:revision=9", "no revision '9'. Its latest is 2"),
    ],
)
def test_a_bad_aim_or_revision_is_refused(label, complaint):
    with pytest.raises(InputError, match=complaint):
        match_of("vandtia", f"{label} lowest")
