"""Finding out a family's rules by asking plain questions, the commonest first."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from vandsim.sim.options.kinds import Flag, Number, Rank, Ranks
from vandsim.sim.options.levels import LEVELS, MIXED, table_title
from vandsim.sim.options.option import Option
from vandsim.sim.options.rulebook import Changes, RuleSet
from vandsim.sim.text.cards import MAX_SEATS, MIN_SEATS, card_label
from vandsim.sim.text.errors import InputError, refusal
from vandsim.sim.text.language import N_, _, format_number, listed
from vandsim.sim.text.numbers import read_whole_number
from vandsim.sim.text.spelling import bare, match, tidy

# The words that stand for a value: how each is shown, and then Swedish that is always understood.
_WORDS = {
    "all": (N_("all"), "alla", "allt"),
    "auto": (N_("automatic"), "automatiskt"),
    "none": (N_("none"), "inga"),
    "players": (N_("one for each player"), "en per spelare"),
    "unlimited": (N_("unlimited"), "obegränsat", "obegränsad", "fritt"),
}


@dataclass(frozen=True)
class Question:
    """What to ask about one option, given the rules so far. All its text is for the reader."""

    rules: RuleSet
    option: Option

    @property
    def text(self) -> str:
        return _(self.option.question) or self.option.explanation

    @property
    def title(self) -> str:
        return _(self.option.title) or self.option.name

    @property
    def choices(self) -> dict[str, str]:
        """The usual values and the present one, as they are typed after NAME=, with their names."""
        option = self.option
        values = [*map(option.read, option.usual), self.rules.settings[option.name]]
        return {option.kind.text(value): option.label(value) for value in values}

    @property
    def menu(self) -> list[str]:
        """The lines to choose from by number; none if the answer is a number, cards, yes or no."""
        return [self.option.label(value) for value in _menu(self.option)]

    @property
    def hint(self) -> str:
        """What kind of answer can be typed."""
        return _hint(self.option)

    @property
    def present_answer(self) -> str:
        """What to type to leave the rules as they are."""
        return _as_answer(self.option, self.rules.settings[self.option.name])

    def read(self, answer: str) -> str:
        """The value that a typed answer gives, as it is typed after NAME=."""
        answer = tidy(answer)
        try:
            return _read(self.option, answer, self.rules.settings[self.option.name])
        except InputError:
            raise refusal(_why_not(self.option, answer)) from None


def questions(rules: RuleSet, names: Iterable[str] | None = None) -> list[Question]:
    """Those about `names` that could make a difference. By default all, the commonest first."""
    book = rules.rulebook
    asked = dict.fromkeys([*book.commonest, *book.options] if names is None else names)
    return [Question(rules, book.options[name]) for name in asked if not _is_idle(rules, name)]


class Interview:
    """The questions about a table and its rules, asked one at a time.

    `rules` are those to start from: an empty answer keeps what they say. `say` shows a line, and
    `ask` shows a prompt and returns what was typed.
    """

    def __init__(
        self, rules: RuleSet, say: Callable[[str], None], ask: Callable[[str], str]
    ) -> None:
        self._rules, self._say, self._ask = rules, say, ask
        self._answered: set[str] = set()

    def run(self) -> Iterator[RuleSet]:
        """Ask the questions, and yield the rules after each answer."""
        book = self._rules.rulebook
        yield self._ask_table_size()
        yield self._ask_level()
        yield from self._ask_about(book.commonest)
        while rest := [each.option.name for each in self._open(book.options)]:
            if not (wanted := self._offer(rest)):
                return
            # To ask about all is to ask also about those that the answers bring into play.
            yield from self._ask_about(book.options if wanted == rest else wanted)

    def _ask_table_size(self) -> RuleSet:
        self._say("")
        self._say(_("How many of you usually play?"))
        hint = _("{low} to {high}").format(low=MIN_SEATS, high=MAX_SEATS)
        while True:
            answer = tidy(self._ask(f"{hint} [{self._rules.players}]: ")) or self._rules.players
            if not (players := _table_size(answer)):
                self._say(_not_an_answer(answer))
            elif self._try((), players):
                return self._rules

    def _ask_level(self) -> RuleSet:
        self._show(_("How well do you play?"), [table_title(level) for level in LEVELS])
        numbered = {str(number): level for number, level in enumerate(LEVELS, 1)}
        present = str(LEVELS.index(self._rules.level or MIXED) + 1)
        while True:
            answer = tidy(self._ask(f"{_('A number from the list')} [{present}]: ")) or present
            if level := numbered.get(answer.rstrip(".")) or match(answer, LEVELS):
                self._rules = replace(self._rules, level=level)
                return self._rules
            self._say(_("Type the number of the line that says how you play. Try again."))

    def _open(self, names: Iterable[str]) -> list[Question]:
        return questions(self._rules, (name for name in names if name not in self._answered))

    def _ask_about(self, names: Iterable[str]) -> Iterator[RuleSet]:
        while left := self._open(names):
            self._show(left[0].text, left[0].menu)
            while left[0].option.name not in self._answered:
                if self._take_answer(Question(self._rules, left[0].option)):
                    yield self._rules

    def _show(self, question: str, menu: list[str]) -> None:
        self._say("")
        self._say(question)
        for number, line in enumerate(menu, 1):
            self._say(f"  {number}. {line}")

    def _take_answer(self, question: Question) -> bool:
        """Ask once, and return whether the answer could be used."""
        name = question.option.name
        answer = tidy(self._ask(f"{question.hint} [{question.present_answer}]: "))
        # A contradiction's message offers a fix such as burn=none, so that can be typed here.
        fixed = "=" in answer and match(answer.split("=")[0], self._rules.rulebook.options)
        try:
            is_taken = self._try(answer if fixed else {name: question.read(answer)})
        except InputError as error:
            self._say(str(error))
            return False
        if is_taken and (not fixed or fixed == name):
            self._answered.add(name)
        return is_taken

    def _try(self, changes: Changes, players: int | None = None) -> bool:
        """Change the rules, unless they could then not be played."""
        try:
            self._rules = self._rules.changed(changes, players=players)
        except InputError as error:
            self._say(_("That does not go with the other rules. Try again."))
            self._say(str(error))
            return False
        return True

    def _offer(self, names: list[str]) -> list[str]:
        """Which of these options the family wants to be asked about."""
        self._say("")
        self._say(_("Some tables have house rules about these too:"))
        options = self._rules.rulebook.options
        for number, name in enumerate(names, 1):
            self._say(f"{number:>4}. {_(options[name].title) or name}")
        by_number = {str(number): name for number, name in enumerate(names, 1)}
        while True:
            answer = tidy(self._ask(_("Type the numbers of yours, or all. Enter finishes: ")))
            numbers = [
                n for n in re.split(r"[\s,;.]+", bare(answer)) if n not in ("", "and", "och")
            ]
            if all(number in by_number for number in numbers):
                return list(dict.fromkeys(by_number[number] for number in numbers))
            with suppress(InputError):
                return names if _in_english(answer) == "all" or Flag().read(answer) else []
            self._say(_not_an_answer(answer))


def _table_size(answer: object) -> int | None:
    with suppress(InputError):
        return read_whole_number(answer, MIN_SEATS, MAX_SEATS)
    return None


def _not_an_answer(answer: object) -> str:
    return _("{answer} is not an answer to this. Try again.").format(answer=answer)


def _why_not(option: Option, answer: str) -> str:
    if _menu(option):
        return _("Type the number of the line that says how you play. Try again.")
    if isinstance(option.kind, Ranks) and "-" in answer:
        return _("Put spaces between cards, and two dots in a range: 7..10. Try again.")
    return _not_an_answer(answer)


def _is_idle(rules: RuleSet, name: str) -> bool:
    """Whether the other rules leave no usual value of this option any effect."""
    option = rules.rulebook.options[name]
    for value in option.usual[1:] or option.usual:
        try:
            tried = rules.changed({name: value})
        except InputError:
            return False
        if all(idle.option != name for idle in rules.rulebook.idle(tried)):
            return False
    return True


def _menu(option: Option) -> list[Any]:
    """The values to choose from by number; none if the answer is a number, cards, yes or no."""
    is_typed = type(option.kind) is Flag or isinstance(option.kind, Number | Rank | Ranks)
    return [] if is_typed else [option.read(value) for value in option.usual]


def _hint(option: Option) -> str:
    kind = option.kind
    words = [_(_WORDS[word][0]) for word in _WORDS if word in re.findall(r"\w+", kind.allowed())]
    if type(kind) is Flag:
        return _("Yes or no")
    if isinstance(kind, Number):
        span = _("{low} to {high}").format(low=kind.low, high=format_number(kind.high))
        return listed([span, *words], "or")
    if isinstance(kind, Rank):
        return _("A card from 2 to {highest}").format(highest=card_label(kind.highest))
    if isinstance(kind, Ranks):
        example = " ".join(map(card_label, (2, 10, 14)))
        return listed([_("Cards (such as {example})").format(example=example), *words], "or")
    if any(isinstance(value, dict) for value in _menu(option)):
        return _("A number from the list, or points such as {example}").format(example="8:25 K:10")
    return _("A number from the list")


def _as_answer(option: Option, value: Any) -> str:
    """What to type for `value`."""
    if value in (menu := _menu(option)):
        return str(menu.index(value) + 1)
    if isinstance(value, bool):
        return _("yes") if value else _("no")
    if isinstance(option.kind, Rank):
        return card_label(value)
    if isinstance(value, tuple) and value:
        return " ".join(map(card_label, value))
    text = option.kind.text(value)
    return _(_WORDS[text][0]) if text in _WORDS else text


def _read(option: Option, answer: str, current: Any) -> str:
    """The value that an answer gives, as it is typed after NAME=."""
    menu = {str(number): value for number, value in enumerate(_menu(option), 1)}
    labels = {option.label(value): value for value in menu.values()}
    if not answer:
        value = current
    elif answer.rstrip(".") in menu:
        value = menu[answer.rstrip(".")]
    elif label := match(answer, labels):
        value = labels[label]
    elif menu and answer.isdecimal():
        raise InputError(f"{answer} is not in the list.")
    else:
        value = option.read(_in_english(answer.rstrip(".!")))
    return option.kind.text(value)


def _in_english(answer: str) -> str:
    words = (word for word, ways in _WORDS.items() if match(answer, [word, _(ways[0]), *ways]))
    return next(words, answer)
