"""A story is the game that the batch played, its deeds add up, and a seat sees only its own."""

from collections import Counter

import pytest

from vandsim.api.lineup import line_up
from vandsim.sim.compiler.structs import snapshot
from vandsim.sim.engine.lane import PLAY, READY, give_key
from vandsim.sim.engine.match import Match
from vandsim.sim.games.narrator import narrator_for
from vandsim.sim.games.registry import find_game
from vandsim.sim.studies.replay import tell
from vandsim.sim.studies.saved_rows import game_rows

SHORT = "turn_limit=150"
OUT_OF_TURN = (
    "cut_in=true refill_follows=true cover=2 swap_again=true hand_with_face_up=true skip=8 "
    "effects_per=card opening=lowest_all pickup_takes_face_up=rank swap=false"
)
LATE_REFILL = (
    "refill=turn_end cut_in=true pair_burns=9,A chance_card=when_stuck after_pickup=same "
    "play_again=2,5 opening=dealer_left starter_card=true"
)
TABLES = {
    "vandtia": ("vandtia", "lowest random", None, [SHORT]),
    "swedish": ("vandtia", "lowest lowest:mistakes=0.2 lowest", "swedish", [SHORT]),
    "backpacker": ("vandtia", "lowest lowest random", "backpacker", [SHORT, "reverse=9"]),
    "instick": ("vandtia", "lowest lowest lowest", "swedish", [SHORT, *OUT_OF_TURN.split()]),
    "late refill": ("vandtia", "lowest random lowest", None, [SHORT, *LATE_REFILL.split()]),
    "vandatta": ("vandatta", "greedy:forget=0.5 random", None, [SHORT]),
    "dropping out": ("vandatta", "greedy random greedy", "swedish", [SHORT, "out_at=40"]),
    "powers": (
        "vandatta",
        "greedy random greedy",
        "mau-mau",
        [SHORT, "reverse=9", "eight_calls=card", "goal=last_left", "ace_then_out=false"],
    ),
    "short stock": ("vandatta", "random random greedy", None, ["hand_size=10", "rounds=1"]),
}
GAMES = range(12)
EVERY_ACTION = {
    "vandtia": "deal swap stack start lay draw pick_up burn chance hidden take skip reverse out "
    "exchange cut_in starter_card",
    "vandatta": "deal lay call draw pass forget reshuffle out round_over score drop_out "
    "reverse skip owe",
}


def match_at(name):
    title, strategies, preset, changes = TABLES[name]
    game = find_game(title)
    players = line_up(game, strategies.split())
    return Match(game.rulebook.resolve(preset, changes, players=len(players)), players, seed=5)


@pytest.fixture(scope="module")
def stories():
    return {name: [tell(match_at(name), number, None) for number in GAMES] for name in TABLES}


def deeds_of(story):
    return [deed for step in story.steps for deed in step.deeds]


@pytest.mark.parametrize("name", TABLES)
def test_a_story_ends_as_the_batch_counted(name, stories):
    match = match_at(name)
    batch = game_rows(match.rules.game, match.play(range(len(GAMES) // match.games_per_deal)))
    for number, story in enumerate(stories[name]):
        assert story.row.items() >= {(column, values[number]) for column, values in batch.items()}


@pytest.mark.parametrize("name", TABLES)
def test_every_turn_and_counted_event_is_told(name, stories):
    for story in stories[name]:
        turns = {step.turn for step in story.steps} - {None}
        assert turns == set(range(1, story.row["turns"] + 1))
        actions = Counter(deed.action for deed in deeds_of(story))
        for event in {"pick_ups", "burns", "reshuffles"} & story.row.keys():
            assert actions[event.removesuffix("s")] == story.row[event]


@pytest.mark.parametrize("name", TABLES)
def test_the_cards_that_are_told_of_make_up_the_hands(name, stories):
    for story in stories[name]:
        hands = []
        for step in story.steps:
            for deed in step.deeds:
                if deed.action in ("draw", "pick_up", "take"):
                    hands[deed.seat] += Counter(deed.cards)
                elif (
                    deed.action in ("lay", "stack", "exchange")
                    and "from the face-up" not in deed.words
                ):
                    assert not Counter(deed.cards) - hands[deed.seat]
                    hands[deed.seat] -= Counter(deed.cards)
            shown = [Counter(seat["hand"]) for seat in step.position["seats"]]
            hands = shown if step.deeds[-1].action in ("deal", "swap") or not step.turn else hands
            assert hands == shown


@pytest.mark.parametrize("game", EVERY_ACTION)
def test_these_games_have_every_kind_of_deed(game, stories):
    told = [story for name in TABLES if TABLES[name][0] == game for story in stories[name]]
    actions = {deed.action for story in told for deed in deeds_of(story)}
    assert actions >= set(EVERY_ACTION[game].split())


@pytest.mark.parametrize("name", TABLES)
def test_a_seat_is_told_the_same_deeds_without_the_others_draws(name, stories):
    for story in stories[name][:3]:
        seen = deeds_of(tell(story.match, story.number, 1))
        for deed, told in zip(deeds_of(story), seen, strict=True):
            if deed.action == "draw" and deed.seat != 1:
                assert (told.cards, told.unseen) == (None, len(deed.cards))
                assert told.words.startswith(f"draws {told.unseen} card")
                assert "by choice" not in told.words
            else:
                assert told == deed


@pytest.mark.parametrize("name", TABLES)
def test_what_a_seat_sees_does_not_change_when_the_unseen_cards_are_dealt_again(name):
    match, pairs = match_at(name), []
    mechanics = find_game(match.rules.game).mechanics

    def observe(table, rules):
        if table.phase == READY and table.turns % 5 == 0:
            other = snapshot(table)
            other.phase = PLAY
            give_key(other, table.turns)
            mechanics.redeal_unseen(other, rules)
            for watcher in (table.seat, None):
                narrator = narrator_for(match.rules.game, rules, watcher)
                views = [
                    (narrator.position(t), [narrator.holding(t, s) for s in range(t.seats)])
                    for t in (table, other)
                ]
                pairs.append((watcher is None, views[0] == views[1]))

    match.watch(range(1), observe)
    assert all(is_same for sees_all, is_same in pairs if not sees_all)
    assert not all(is_same for sees_all, is_same in pairs if sees_all)
