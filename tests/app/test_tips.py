import re

import numpy as np
import pytest

import vandsim
from tests.reports.legibility import assert_legible, page_faults
from vandsim.api.lineup import load_players
from vandsim.sim.engine.match import Match
from vandsim.sim.games.registry import find_game
from vandsim.sim.players.coaching import Catalogue, catalogue_of
from vandsim.sim.studies.tips import share_weights, with_tips
from vandsim.sim.text.language import in_language

FAMILY = {"chance_card": "when_stuck", "goal": "last_left", "no_finish": [2, 10]}
WEAK_BOT = """
from vandsim.strategies.vandtia import copies, lay, master

stack = exchange = stuck = take = follow = cut_in = master.choose


def swap(view, flaw=0):
    face_up = 0
    for _ in range(3):
        face_up += copies(view.weakest(view.hand + view.face_up - face_up))
    return face_up if flaw == 0 else master.choose(view)


def play(view, flaw=0):
    if (flaw == 1 and view.stock_size > 0) or (flaw == 2 and view.pile == 0):
        return lay(view.strongest(view.playable))
    return master.play(view)
"""


def decide(observations, masks):
    """The last legal action, which lays the highest cards."""
    return masks.shape[1] - 1 - np.argmax(masks[:, ::-1], axis=1)


@pytest.fixture(scope="module")
def family(tmp_path_factory):
    out = tmp_path_factory.mktemp("tips")
    return vandsim.tips("vandtia", rules=FAMILY, players=4, games="400k", seed=1, out=out)


def test_the_tips_gain_in_simulate_what_they_promise(family):
    found = family.to_json()
    assert (found["aim"], found["baseline"], found["situations"]) == ("not-last", "casual", [])
    line_up = [found["strategy"], *["casual"] * 3]
    played = vandsim.simulate("vandtia", line_up, rules=FAMILY, games="40k", seed=2)
    gain = 0.25 - played.players["last_rate"][0]
    assert gain == pytest.approx(found["together"]["value"], abs=0.012)
    assert gain > 0.04
    assert re.fullmatch(
        r"With these tips you come last in \d+ games of 100 instead of 2\d.", family.headline
    )


def test_each_tip_is_confirmed_and_their_worths_add_up(family):
    tips, shown = family.tips, family.card().tips
    assert 2 <= len(tips) <= 5
    assert (tips["gain_low"] > 0).all()
    assert tips["gain"].is_monotonic_decreasing
    assert tips["gain"].sum() == pytest.approx(family.together.value)
    worths = [float(re.search(r"\d+\.\d", tip.worth)[0]) for tip in shown]
    assert sum(worths) == pytest.approx(round(100 * family.together.value, 1))
    topics = [catalogue_of("vandtia").tips[name].topic for name in tips["name"]]
    assert len(set(topics)) == len(topics)
    for tip in shown:
        *_, (_, better), (_, worse) = tip.example
        held = [card for label, cards in tip.example if label.startswith("Your") for card in cards]
        assert better != worse
        assert set(better + worse) <= set(held)
    assert vandsim.load(family.folder).to_json() == family.to_json()


@pytest.mark.parametrize("tips", [1, 2, 5])
def test_the_shares_of_any_number_of_tips_make_the_whole(tips):
    whole = sum(share_weights(tips, place) for place in range(tips))
    assert whole.tolist() == [-1, *[0] * (tips - 1), 1, *[0] * (tips - 1)]


@pytest.mark.parametrize(("lang", "words"), [("en", "you come last"), ("sv", "kommer du sist")])
def test_the_phone_page_and_the_card(family, open_page, tmp_path, lang, words):
    result = vandsim.load(family.folder, lang=lang)
    (tmp_path / "tips.html").write_text(result.page(), "utf-8")
    page = open_page(tmp_path / "tips.html")
    assert words in page.inner_text("h1")
    assert all(tip.text in page.inner_text("main") for tip in result.card().tips)
    assert page_faults(page) == []
    assert len(re.findall(rb"/Type /Page\b", (family.folder / "tips.pdf").read_bytes())) == 1


@pytest.mark.parametrize(("flaw", "name"), [(0, "swap"), (1, "with_stock"), (2, "on_empty_pile")])
def test_a_planted_weakness_comes_first(tmp_path, monkeypatch, flaw, name):
    monkeypatch.setattr(Catalogue, "candidates", lambda *_: [])
    (tmp_path / "weak.py").write_text(WEAK_BOT)
    bot = f"{tmp_path / 'weak.py'}:flaw={flaw}"
    result = vandsim.tips("vandtia", play_as=bot, against="expert", games="30k", seed=1)
    worst = result.situations.iloc[0]
    assert (worst["name"], worst["gain_low"] > 0) == (name, True)
    assert f"--game {worst['game']:.0f}" in str(result)

    def wins(label):
        game = {"game": int(worst["game"]), "seed": 1, "fixed_seats": True}
        return vandsim.replay("vandtia", [label, "expert"], **game).row["score_0"] == 0

    assert (wins(bot), wins(f"{bot},{name}=master")) == (False, True)
    assert_legible(result.plot_situations())


def test_a_lender_consults_its_own_network():
    def turns(label):
        line_up = load_players(find_game("vandtia"), [label, "lowest"])
        rules = find_game("vandtia").rulebook.resolve(None, ["swap=false"], players=2)
        return Match(rules, line_up, 1).play(range(20)).column("turns").tolist()

    everywhere = "with_stock={0},on_last_hand={0},on_face_up={0}".format("master:revision=1")
    assert (
        turns(f"master:{everywhere}") == turns(f"casual:mistakes=0,{everywhere}") != turns("master")
    )


def test_a_strategy_in_ordinary_python_gets_tips_and_situations():
    result = vandsim.tips("vandtia", play_as=decide, against="random", games="12k", seed=1)
    assert "lowest_first" in set(result.tips["name"])
    assert result.situations["gain_low"][0] > 0


@pytest.mark.parametrize(
    ("player", "is_a_model"), [("casual:mistakes=0.1", True), ("lowest", False)]
)
def test_only_a_level_is_called_a_model_of_people(player, is_a_model):
    found = vandsim.tips("vandtia", play_as=player, games="60k", seed=1)
    assert found.together.value > 0
    assert ("models of people" in found.describe_doubt()) == is_a_model


def test_vandatta_has_tips_too():
    result = vandsim.tips("vandatta", players=4, games="100k", seed=1)
    assert result.together.low > 0.03
    assert "an 8" in result.tips["text"].str.cat()


@pytest.mark.parametrize(
    ("game", "tables"),
    [
        (
            "vandtia",
            [
                "chance_card=any_time voluntary_pickup=true pickup_takes_face_up=rank cut_in=true",
                "swap_stacking=any refill_follows=true lay_singly=K,A skip=8 goal=last_left",
                "table_cards=1 jokers=2 reset=none opening=lowest_all cover=5 lower=7",
            ],
        ),
        (
            "vandatta",
            [
                "decks=2 wild=J skip=8 draw_two=7 last_special=forbidden eight_calls=card",
                "stacking=off voluntary_draw=false ace_follow=required goal=last_left",
                "stacking=regular ace_then_out=false after_draw=any_card eight_on_eight=true",
            ],
        ),
    ],
)
def test_every_tip_keeps_to_the_rules_and_changes_some_game(game, tables):
    """The engine refuses an illegal move."""
    found, catalogue = find_game(game), catalogue_of(game)
    (player,), changing = load_players(found, "random"), set()
    for options in tables:
        rules = found.rulebook.resolve(None, options.split(), players=4)

        def turns(*tips, rules=rules):
            match = Match(rules, [with_tips(player, tips)] * 4, 1, fixed_seats=True)
            return match.play(range(150)).column("turns").tolist()

        candidates, plain = catalogue.candidates(rules), turns()
        turns(*candidates)
        changing |= {tip.name for tip in candidates if turns(tip) != plain}
    assert len(changing) > 0.7 * len(catalogue.tips)


def test_a_tip_names_the_cards_by_what_they_do():
    rulebook, tips = find_game("vandtia").rulebook, catalogue_of("vandtia")
    rules = rulebook.resolve(None, ["reset=5", "burn=A"], players=2)
    assert tips.tips["reset_first"].words(rules)[0] == "Spend a 5 before a king."
    with in_language("sv"):
        assert tips.tips["reset_first"].words(rules)[0] == "Lägg hellre en femma än en kung."
    without = tips.candidates(rulebook.resolve(None, ["reset=none", "swap=false"], players=2))
    assert not any("reset" in tip.name or tip.decision == "swap" for tip in without)


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["simulate", "vandtia", "casual:tips=make_for", "casual"], "Did you mean make_four?"),
        (["tips", "vandtia", "--level", "expert"], "no level called"),
        (["tips", "vandtia", "--games", "0"], "at least 1"),
    ],
)
def test_bad_input_is_named(cli, words, message):
    assert message in cli(*words).refusal
