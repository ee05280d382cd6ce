"""Finding out a family's rules by asking plain questions, the commonest first."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from typing import Any

from vandsim.sim.options.kinds import Flag, Number, Rank, Ranks
from vandsim.sim.options.option import Option
from vandsim.sim.options.rulebook import RuleSet
from vandsim.sim.text.cards import card_label
from vandsim.sim.text.errors import InputError
from vandsim.sim.text.language import N_, _, format_number, listed
from vandsim.sim.text.spelling import bare, match, tidy

# The words that stand for a value: how each is shown, and then Swedish that is always understood.
_WORDS = {
    "all": (N_("all"), "alla", "allt"),
    "auto": (N_("automatic"), "automatiskt"),
    "none": (N_("none"), "inga"),
    "players": (N_("one for each player"), "en per spelare"),
    "unlimited": (N_("unlimited"), "obegränsat", "obegränsad", "fritt"),
}


class Interview:
    """The questions about one game's rules.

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
        yield from self._ask_about(book.commonest)
        while rest := self._open(book.options):
            if not (wanted := self._offer(rest)):
                return
            # To ask about all is to ask also about those that the answers bring into play.
            yield from self._ask_about(book.options if wanted == rest else wanted)

    def _open(self, names: Iterable[str]) -> list[str]:
        """Those that have no answer yet, and that could make a difference."""
        return [n for n in names if n not in self._answered and not _is_idle(self._rules, n)]

    def _ask_about(self, names: Iterable[str]) -> Iterator[RuleSet]:
        while left := self._open(names):
            option = self._rules.rulebook.options[left[0]]
            self._show_question(option)
            while option.name not in self._answered:
                if self._take_answer(option):
                    yield self._rules

    def _show_question(self, option: Option) -> None:
        self._say("")
        self._say(_(option.question) or option.explanation)
        for number, value in enumerate(_menu(option), 1):
            self._say(f"  {number}. {option.label(value)}")

    def _take_answer(self, option: Option) -> bool:
        """Ask once, and return whether the answer could be used."""
        current = self._rules.settings[option.name]
        answer = tidy(self._ask(f"{_hint(option)} [{_as_answer(option, current)}]: "))
        # A contradiction's message offers a fix such as burn=none, so that can be typed here.
        is_fix = "=" in answer and match(answer.split("=")[0], self._rules.rulebook.options)
        try:
            change = answer if is_fix else {option.name: _read(option, answer, current)}
        except InputError:
            self._say(_why_not(option, answer))
            return False
        try:
            self._rules = self._rules.changed(change)
        except InputError as error:
            self._say(_("That does not go with the other rules. Try again."))
            self._say(str(error))
            return False
        if not is_fix or is_fix == option.name:
            self._answered.add(option.name)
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
            self._say(_("{answer} is not an answer to this. Try again.").format(answer=answer))


def _why_not(option: Option, answer: str) -> str:
    if _menu(option):
        return _("Type the number of the line that says how you play. Try again.")
    if isinstance(option.kind, Ranks) and "-" in answer:
        return _("Put spaces between cards, and two dots in a range: 7..10. Try again.")
    return _("{answer} is not an answer to this. Try again.").format(answer=answer)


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
        answer = _in_english(answer.rstrip(".!"))
        value = option.read(answer)
        if doubts := option.kind.doubts(answer):
            raise InputError(doubts[0])
    return option.kind.text(value)


def _in_english(answer: str) -> str:
    words = (word for word, ways in _WORDS.items() if match(answer, [word, _(ways[0]), *ways]))
    return next(words, answer)
