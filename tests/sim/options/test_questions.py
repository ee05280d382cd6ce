import pytest

from vandsim.sim.games.registry import all_games
from vandsim.sim.games.vandatta.options import RULEBOOK as VANDATTA
from vandsim.sim.games.vandtia.options import RULEBOOK as VANDTIA
from vandsim.sim.options.naming import change_labels, variant_title
from vandsim.sim.options.questions import Interview
from vandsim.sim.text.language import in_language

BOOKS = pytest.mark.parametrize("book", [g.rulebook for g in all_games()], ids=lambda b: b.game)


class Family:
    """Gives the listed answers to each option's question, or to the `offer`, and else Enter."""

    def __init__(self, book, players=3, preset=None, **answers):
        self.asked, self.heard, self._answers = [], [], answers
        self._questions = {option.question: name for name, option in book.options.items()}
        self._questions["Some tables have house rules about these too:"] = "offer"
        self._questions["How many of you usually play?"] = "size"
        self._questions["How well do you play?"] = "level"
        *_, rules = Interview(book.resolve(preset, players=players), self._hear, self._answer).run()
        self.rules, self.table = rules.differences(), (rules.players, rules.level)

    def _hear(self, line):
        self.heard.append(line)
        if line in self._questions:
            self.asked.append(self._questions[line])

    def _answer(self, prompt):
        answers = self._answers.get(self.asked[-1])
        answer = answers.pop(0) if answers else ""
        return answer(self.heard) if callable(answer) else answer


@BOOKS
def test_every_option_has_its_words_at_the_table(book):
    for field in ("title", "question"):
        assert len({getattr(each, field) for each in book.options.values()} - {""}) == len(
            book.options
        )
    for option in book.options.values():
        assert option.question.endswith("?")
        labels = {option.label(option.read(value)) for value in option.usual}
        assert len(labels) == len(option.usual), option.name
        assert not any(set(label) & set("_={}") or len(label) > 200 for label in labels)
        assert not any(label.lower().endswith(("false", "true", ": ", "auto")) for label in labels)


@BOOKS
def test_the_commonest_come_first_and_enter_changes_nothing(book):
    family = Family(book)
    assert (family.asked, family.rules) == (["size", "level", *book.commonest, "offer"], {})
    assert 9 <= len(book.commonest) <= 12


@BOOKS
def test_enter_keeps_a_preset_through_all_the_questions(book):
    for preset in book.presets:
        family = Family(book, preset=preset, offer=["alla"])
        assert family.rules == book.resolve(preset, players=3).differences()
        assert len(set(family.asked)) == len(family.asked) > len(book.commonest) + 5


def test_answers_may_be_numbers_words_or_swedish():
    family = Family(
        VANDTIA,
        chance_card=["2"],
        voluntary_pickup=["Ja!"],
        goal=["last left"],
        skip=["åttan"],
        lower=["nej"],
        no_finish=["tvåan, tian och ess"],
    )
    assert family.rules == {
        "chance_card": "when_stuck",
        "voluntary_pickup": "true",
        "goal": "last_left",
        "skip": "8",
        "no_finish": "2,10,A",
    }
    answers = {"points": ["8:25 kung:10"], "max_draws": ["obegränsat"], "wild": ["tvåan"]}
    rules = Family(VANDATTA, offer=["ja"], **answers).rules
    assert rules == {"points": "8:25,K:10,other:1", "max_draws": "unlimited", "wild": "2"}


def test_the_table_is_asked_about_first_and_decides_what_else_is_asked():
    family = Family(VANDTIA, size=["1", "4.000", "2"], level=["5", "2"])
    assert family.table == (2, "casual")
    assert "goal" not in family.asked


def test_a_slip_is_asked_again():
    family = Family(
        VANDTIA, chance_card=["4", "0", "yes", "3"], skip=["11", "J-K", "J"], offer=["99", ""]
    )
    assert family.rules == {"chance_card": "any_time", "skip": "J"}
    assert sum("Try again" in line for line in family.heard) == 6


def test_a_contradiction_is_asked_again_and_its_fix_can_be_typed():
    family = Family(VANDTIA, lower=["10", "burn=none", "10"])
    assert any("Clear that with burn=none" in line for line in family.heard)
    assert family.rules == {"burn": "none", "lower": "10"}


def test_a_question_is_asked_only_if_it_could_matter():
    assert "lower_blocks_burn" not in Family(VANDTIA, offer=["all"]).asked
    assert "lower_blocks_burn" in Family(VANDTIA, offer=["all"], lower=["7"]).asked
    assert {"goal", "reverse"}.isdisjoint(Family(VANDTIA, players=2, offer=["all"]).asked)


def test_the_other_rules_are_picked_from_a_list():
    def number_of_jokers(heard):
        title = VANDTIA.options["jokers"].title
        return next(line for line in heard if line.endswith(f". {title}")).split(".")[0]

    family = Family(VANDTIA, offer=[number_of_jokers], jokers=["2"])
    assert (family.asked[-3:], family.rules) == (["offer", "jokers", "offer"], {"jokers": "2"})


@pytest.mark.parametrize(
    ("base", "variant", "title"),
    [
        ("standard", "chance_card=when_stuck", "Chancing a card when stuck"),
        ("swedish", "chance_card=off", "No chancing"),
        ("swedish", "no_finish=2,10,A", "No going out on a 2, 10 or ace"),
        ("standard", "swedish", "Swedish rules"),
        ("swedish", "swedish", "The same rules"),
    ],
)
def test_a_variant_is_named_by_what_it_changes_in_its_base(base, variant, title):
    rules = VANDTIA.resolve(base, players=3)
    assert variant_title(rules.variant(variant), rules) == title


def test_a_long_list_of_changes_is_cut_short_and_leaves_out_what_merely_follows():
    base = VANDTIA.resolve(players=5)
    rules = base.changed("hand_size=5 jokers=2 skip=8 reverse=9")
    assert (rules["decks"], len(change_labels(rules, base))) == (2, 4)
    assert variant_title(rules, base).endswith(" + 2 more changes")


def test_a_sheet_marks_what_differs_from_a_given_base():
    base = VANDTIA.resolve("swedish", players=3)
    rules = base.changed("skip=8")
    marked = [line.text for line in rules.sheet(base) if line.differs]
    assert marked[0].startswith("An 8 makes the next player miss a turn")
    assert not any("chance" in text for text in marked)
    with in_language("sv"):
        assert sum(line.differs for line in rules.sheet(base)) == len(marked)
