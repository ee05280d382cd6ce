"""Positions as people give them, what is assumed of the rest, and what is refused."""

from pathlib import Path

import pytest

from tests.reports.legibility import plainly_refused
from tests.sim.positions.plain_positions import settled
from vandsim.sim.games.registry import all_games, find_game
from vandsim.sim.positions.fields import fields_of
from vandsim.sim.positions.reading import read_position
from vandsim.sim.text.errors import InputError

FILES = Path(__file__).parent / "files"


def read(game, source=None, **flags):
    return read_position(find_game(game), source, flags)


def test_a_file_with_a_table_for_each_opponent():
    said = read("vandtia", FILES / "vandtia.toml")
    assert said.players == 3
    assert said.typed() == {
        "hand": "4 9 9 10",
        "face_up": "K A 2",
        "pile": "3 5 8",
        "gone": "10 6 6 7",
        "stock": "0",
        "opponent_hand_size": "2 0",
        "opponent_face_up": ["Q Q A", "none"],
        "opponent_known": ["5", "?"],
        "opponent_hidden": "? 2",
    }


@pytest.mark.parametrize("game", ["vandtia", "vandatta"])
def test_the_flags_that_stand_for_a_file_say_the_same(game):
    said = read(game, FILES / f"{game}.toml")
    assert read(game, **said.typed()) == said


def test_flags_go_on_top_of_the_file():
    said = read("vandatta", FILES / "vandatta.toml", called="ruter", scores="1, 2; 3", led_by="me")
    assert (said["called"], said["scores"], said["led_by"], said["stock"]) == (1, (1, 2, 3), 0, 20)


def test_a_loosely_typed_file(tmp_path):
    path = tmp_path / "position.toml"
    text = "[Vändtia]\r\nHand: kn, dam, ess\r\nFace up = 2♥ tia K\r\nopponent-hand-size = 4, 5\r\n"
    path.write_bytes(text.encode("utf-16"))
    typed = {"hand": "J Q A", "face_up": "2 10 K", "opponent_hand_size": "4 5"}
    assert read("vandtia", path).typed() == typed


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("# to do", "says nothing"),
        ('hnad = "4"', "Did you mean hand?"),
        ('hand = "4 11"', "hand: '11' is not a card"),
        ('hand = "4"\nHand = "5"', "hand is given twice"),
        ('game = "vandatta"', "from Vändåtta, not Vändtia"),
        ('called = "spades"', "belongs to a Vändåtta position"),
        ('rules = "swedish"', "--rules"),
        ('opponent_face_up = ["K", "A", "2"]', "one opponent or 3"),
        ("opponent = 3", "[[opponent]]"),
        ("[[opponent]]\nstock = 3", "Move it above"),
        ("[[opponent]]\nhand = 3", "Write hand_size"),
        ('[[opponent]]\nhand_size = "3 4"', "hand_size of opponent 1"),
        ("stock = -1", "0 to 108"),
        ("stock = 2.5", "0 to 108"),
        ("[hand]\na = 1", "is a table"),
    ],
)
def test_a_faulty_file_is_named_with_the_cause(tmp_path, text, words):
    path = tmp_path / "position.toml"
    path.write_text(text)
    with pytest.raises(InputError) as refusal:
        read("vandtia", path)
    assert str(refusal.value).startswith(str(path))
    assert words in str(refusal.value)


def test_games_that_share_a_flag_agree_on_its_shape():
    shapes = {}
    for game in all_games():
        for name, field in fields_of(game.name).items():
            shape = (field.whose, field.form.metavar, field.help)
            assert shapes.setdefault(name, shape) == shape


def test_what_is_assumed_in_vandtia():
    position, _ = settled("vandtia", hand="4 9 10", top="8", opponent_face_up=["?", "Q Q A"])
    assert position.assumptions == [
        "You and opponent 1 each have 3 face-up cards, the strongest of 6 random cards.",
        "Each opponent has 3 cards in hand.",
        "Nothing lies under the 8 (see --pile-size).",
        "The stock has all the other 24 cards, and no more are burnt.",
    ]


def test_a_short_hand_means_that_the_stock_is_empty():
    position, _ = settled("vandtia", hand="4", face_up="K A 2", pile="3", gone="10")
    assert "The stock is empty." in position.assumptions
    assert dict(position.summary)["Burnt"] == "10 and 34 unknown cards"


def test_what_is_assumed_in_vandatta():
    position, _ = settled("vandatta", hand="8h Ks 4s", top="4h", scores="3 0 9")
    assert position.assumptions == [
        "Each opponent has 3 cards (see --opponent-hand-size).",
        "The pile has only what you named, and the stock the other 42 cards (see --stock).",
        "This is round 2 of 3 (see --round).",
        "You led this round, so the player on your left leads the next (see --led-by).",
    ]


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"hand": None}, "Say what you hold"),
        ({"hand": "none", "hidden": 0}, "you are out"),
        ({"face_up": "9 9 9", "gone": "9"}, "5 cards of rank 9"),
        ({"opponent_known": "10 10", "gone": "10 10"}, "5 cards of rank 10"),
        ({"hand": "4 9 X"}, "the pack has none"),
        ({"stock": 40}, "18 with the players, 3 in the pile and 40 in the stock make 61"),
        ({"opponent_hand_size": 45}, "do not add up"),
        ({"stock": 5, "rule": "burn=none quads_burn=false"}, "no card leaves the game"),
        ({"hand": "4 9", "stock": 1}, "refilled to 3 while the stock lasts"),
        ({"opponent_hand_size": 2, "stock": 9}, "Your opponent has 2 cards in hand"),
        ({"face_up": "K", "stock": 9}, "no table card is played while the stock lasts"),
        ({"face_up": "K", "hidden": 2}, "No hidden card is turned until"),
        ({"face_up": "K K A 2"}, "only 3 places"),
        ({"face_up": "K Q A 2", "rules": "swedish"}, "only 3 places"),
        ({"opponent_hidden": 4}, "only 3 are dealt"),
        ({"pile": "3 10 5"}, "the 10 would have burnt it"),
        ({"pile": "3 5 5 5 5"}, "four 5s in a run would have burnt it"),
        ({"pile": "8 5 3"}, "the 5 does not go on 8"),
        ({"top": "5"}, "ends with 8"),
        ({"pile_size": 2}, "you name 3 in it"),
        ({"pile": None, "pile_size": 4}, "Name the top card"),
        ({"pile": "3", "pile_size": 4, "rules": "backpacker"}, "not transparent"),
        ({"pile_size": 20, "rule": "burn=4,6,7,9,10,J,Q,K,A"}, "too few are left"),
        ({"opponent_hand_size": 1, "opponent_known": "5 6"}, "you name 2 in it"),
        ({"opponent_hand_size": 0, "opponent_hidden": 0}, "the game is over"),
        ({"direction": "anticlockwise"}, "no rank reverses"),
        ({"first_turn": True}, "the pile is empty"),
        ({"first_turn": True, "pile": None, "opponent_known": "3"}, "weaker card than your 4"),
        ({"first_turn": True, "pile": None, "hand": "10 10 10"}, "weaker card than your 10"),
    ],
)
def test_impossible_vandtia_positions(changes, words):
    said = {"hand": "4 9 10", "pile": "3 5 8"} | changes
    assert words in plainly_refused(lambda: settled("vandtia", **said))


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"hand": "none"}, "Say what you hold"),
        ({"top": None}, "Name the top card"),
        ({"hand": "8h K"}, "the K needs its suit"),
        ({"hand": "8h X"}, "joker"),
        ({"gone": "Ks"}, "K♠ is given 2 times"),
        ({"top": "8c"}, "which suit was called"),
        ({"called": "clubs"}, "only on an 8"),
        ({"top": "8c", "called": "red"}, "not a suit"),
        ({"stock": 46}, "6 in the hands, 1 in the pile and 46 in the stock make 53"),
        ({"stock": 10, "pile_size": 10}, "make 26"),
        ({"opponent_hand_size": 0}, "the round is over"),
        ({"drawn": "5d"}, "your hand too. Give that with --hand"),
        ({"draws": 1}, "with --drawn"),
        ({"draws": 0, "drawn": "4s"}, "drew 0 cards. Check --draws"),
        ({"draws": 4, "drawn": "4s"}, "a turn allows 3"),
        ({"draws": 3, "drawn": "4s"}, "at least one before"),
        ({"drawn": "Ks", "rules": "swedish"}, "you held 4♠"),
        ({"scores": "5"}, "1 number for 2 players"),
        ({"scores": "5 0", "round": 1}, "in round 1"),
        ({"scores": "5 0", "rules": "crazy-eights"}, "Nobody can have points yet"),
        ({"round": 3}, "There is no round 3"),
        ({"scores": "100 0", "rules": "swedish"}, "drops out at 100"),
        ({"scores": "0 100", "rules": "swedish"}, "the game is over"),
        ({"scores": "0 100 5", "rules": "swedish", "led_by": 1}, "no opponent 1 in this round"),
        ({"led_by": 2}, "no opponent 2"),
    ],
)
def test_impossible_vandatta_positions(changes, words):
    said = {"hand": "8h Ks 4s", "top": "4h"} | changes
    assert words in plainly_refused(lambda: settled("vandatta", **said))


def test_what_is_said_of_another_table_or_game_is_refused():
    with pytest.raises(InputError, match="describes 2 opponents"):
        settled("vandtia", hand="4 9 10", opponent_hand_size="3 3", players=2)
    with pytest.raises(InputError, match="belongs to a Vändtia position"):
        read("vandatta", face_up="K")


def test_a_player_may_be_described_in_one_text(tmp_path):
    others = ["5 +1 / Q Q A", "0/-/2", "?", "4 9"]
    said = read("vandtia", you="4 9 10/K A 2/3", opponent=others, opponent_hidden="3")
    assert said.players == 5
    assert said.typed() == {
        "hand": "4 9 10",
        "face_up": "K A 2",
        "hidden": "3",
        "opponent_hand_size": "2 0 ? 2",
        "opponent_known": ["5", "?", "?", "4 9"],
        "opponent_face_up": ["Q Q A", "none", "?", "?"],
        "opponent_hidden": "3 2 ? ?",
    }
    path = tmp_path / "position.toml"
    path.write_text(f'you = "4 9 10 / K A 2 / 3"\nopponent = {others}\nopponent_hidden = 3')
    assert read("vandtia", path) == said
    assert read("vandatta", opponent=["5", "Ks +2"]).typed() == {
        "opponent_hand_size": "5 3",
        "opponent_known": ["?", "K♠"],
    }


@pytest.mark.parametrize(
    ("game", "flags", "words"),
    [
        ("vandtia", {"opponent": "2 / Q A"}, r'Write \+2 for 2 unknown cards, or "2 \+0"'),
        ("vandtia", {"opponent": "4+9"}, "number of unknown cards last"),
        ("vandtia", {"opponent": "4 ? ?"}, "number of unknown cards last"),
        ("vandtia", {"opponent": "+2 / 11"}, "--opponent: '11' is not a card"),
        ("vandtia", {"you": "4 / 5 / 3 / 2"}, '"hand / face up / hidden"'),
        ("vandatta", {"you": "4h / 5h"}, 'Write them as "hand"'),
        ("vandtia", {"you": "4 9", "hand": "4"}, "hand is given twice"),
        ("vandtia", {"opponent": "+2", "opponent_hand_size": 3}, "given twice"),
    ],
)
def test_a_brief_text_that_could_be_misread_is_refused(game, flags, words):
    with pytest.raises(InputError, match=words):
        read(game, **flags)
