"""Tips that any strategy can follow, and situations that it can hand over to another.

A game lists both in the `CATALOGUE` of its `tips.py`. They are switched on by the bits of one
parameter, so a strategy is compiled once for all the choices among them.
"""

import functools
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from vandsim.sim.compiler.primitives import Address, address_of_array, lowest_bit, whole_number
from vandsim.sim.games.registry import find_game, has_part, part_of
from vandsim.sim.learning.network import Network
from vandsim.sim.options.rulebook import RuleSet
from vandsim.sim.text.cards import RANK_NAMES, Card
from vandsim.sim.text.errors import InputError, suggestion
from vandsim.sim.text.language import N_, _, listed
from vandsim.sim.text.spelling import shown

if TYPE_CHECKING:
    from vandsim.sim.players.player import Decider

TIPS, PLAY = "tips", "play"
"""The setting that names a strategy's tips, as in `casual:tips=low_together+make_four`."""

Habit = Callable[[Any, int], int]
"""Takes the view and the move that the player had in mind, and returns the move to make."""
Condition = Callable[[Any], bool]
Example = list[tuple[str, list[Card]]]
"""Rows of cards, each with a label that is not yet translated."""

_ONE_CARD = (
    *(N_("a 2"), N_("a 3"), N_("a 4"), N_("a 5"), N_("a 6"), N_("a 7"), N_("an 8"), N_("a 9")),
    *(N_("a 10"), N_("a jack"), N_("a queen"), N_("a king"), N_("an ace"), N_("a joker")),
)


def always(view: Any) -> bool:
    return True


def never(view: Any) -> bool:
    return False


def is_duel(view: Any) -> bool:
    """Whether only two players have cards, at a table of any size."""
    is_next_after_next: bool = view.after(view.next_seat) == view.seat
    return is_next_after_next


def is_final_duel(view: Any) -> bool:
    """Whether two players are left of a larger table."""
    return view.seats > 2 and is_duel(view)


def worded(text: str, cards: Mapping[str, Sequence[int]]) -> str:
    """`text` in the reader's language, with the ranks in `cards` spelt out in its places."""
    names = dict(zip(RANK_NAMES, map(_, _ONE_CARD), strict=True))
    return _(text).format_map(
        {k: listed(map(names.__getitem__, v), "or") for k, v in cards.items()}
    )


@dataclass(frozen=True)
class Tip:
    """A condition and an action that a child can apply, with its words.

    Attributes:
        text: It names cards by what they do, in places such as {burn} that the rules fill.
        topic: Tips on one topic are alternatives, of which a player is given one at most.
        is_sound: Says where it is good advice at most tables, and so may be quoted unmeasured.
    """

    game: str
    name: str
    decision: str
    habit: Habit
    text: str
    reason: str
    topic: str
    is_sound: Condition

    def words(self, rules: RuleSet) -> tuple[str, str]:
        """Its text and its reason, in the reader's language."""
        cards = catalogue_of(self.game).cards_under(rules)
        return worded(self.text, cards), worded(self.reason, cards)

    def can_be_said(self, cards: Mapping[str, Sequence[int]]) -> bool:
        return all(cards[place] for place in re.findall(r"{(\w+)}", self.text + self.reason))


@dataclass(frozen=True)
class Situation:
    """A kind of decision, or the plays for which a `condition` holds."""

    name: str
    text: str
    condition: Condition | None = None


@dataclass(eq=False)
class Catalogue:
    """A game's tips and situations. Of the tips that are followed, the last has the last word.

    Attributes:
        revision: Goes up whenever a tip or a situation comes to mean other moves.
        named_ranks: Takes the encoded rules, and gives the ranks for each place in a tip's text.
        show_position: Takes a view, and gives the cards that an example of a tip needs.
        show_move: Takes a view and a move, and gives its verb, not yet translated, and its cards.
        switch_network: The engine's, with which a lender consults a network of its own.
    """

    game: str
    revision: int
    named_ranks: Callable[[Any], dict[str, list[int]]]
    show_position: Callable[[Any], Example]
    show_move: Callable[[Any, int], tuple[str, list[Card]]]
    situations: Sequence[Situation]
    switch_network: Callable[[Any, Address], Address]
    tips: dict[str, Tip] = field(default_factory=dict)

    def tip(
        self, text: str, reason: str, *, on: str = PLAY, topic: str = "", sound: Condition = never
    ) -> Callable[[Habit], Habit]:
        """Declare a habit as a tip for the decision `on`. It takes its function's name."""

        def declare(habit: Habit) -> Habit:
            name = habit.__name__
            self.tips[name] = Tip(self.game, name, on, habit, text, reason, topic or name, sound)
            return habit

        return declare

    def cards_under(self, rules: RuleSet) -> dict[str, list[int]]:
        return self.named_ranks(find_game(self.game).mechanics.encode(rules, {}))

    def candidates(self, rules: RuleSet) -> list[Tip]:
        """The tips whose decisions and cards exist under these rules."""
        cards, arising = self.cards_under(rules), _decisions_under(rules)
        return [t for t in self.tips.values() if t.decision in arising and t.can_be_said(cards)]

    def situations_under(self, rules: RuleSet) -> list[Situation]:
        arising = _decisions_under(rules)
        return [each for each in self.situations if each.condition or each.name in arising]

    def explaining(self, view: Any, move: int, other: int) -> Tip | None:
        """A sound tip that would have a player make `move` here, and not `other`."""
        decision = find_game(self.game).mechanics.decision(view._game.phase).name
        cards = self.named_ranks(view.rules)
        for tip in self.tips.values():
            is_apt = tip.decision == decision and tip.can_be_said(cards) and tip.is_sound(view)
            if is_apt and tip.habit(view, other) == move != other:
                return tip
        return None

    def read_tips(self, text: str) -> frozenset[str]:
        """Names with a plus between them."""
        names = [name.strip() for name in text.split("+")]
        for name in names:
            if name not in self.tips:
                hint = suggestion(name, self.tips)
                raise InputError(f"There is no tip called {shown(name)}. {hint}")
        return frozenset(names)


def catalogue_of(game: str) -> Catalogue:
    catalogue: Catalogue = part_of(game, "tips", needed_by=TIPS).CATALOGUE
    return catalogue


def is_situation(game: str, name: str) -> bool:
    return has_part(game, "tips") and any(s.name == name for s in catalogue_of(game).situations)


def _decisions_under(rules: RuleSet) -> set[str]:
    mechanics = find_game(rules.game).mechanics
    encoded = mechanics.encode(rules, {})
    return {each.name for each in mechanics.decisions if each.arises(encoded)}


def following(game: str, tips: frozenset[str], decision: str, own: "Decider") -> "Decider":
    """The decision as a player makes it who thinks of its `own` move, and then of these tips."""
    relevant = [tip for tip in catalogue_of(game).tips.values() if tip.decision == decision]
    switches = sum(1 << place for place, tip in enumerate(relevant) if tip.name in tips)
    if not switches:
        return own
    function = _amended(own.function, own.arguments, tuple(tip.habit for tip in relevant))
    return replace(own, function=function, arguments=(switches,))


def handing_over(game: str, situation: str, own: "Decider", lender: "Decider") -> "Decider":
    """`play` as the lender makes it in one situation, and as the player does elsewhere."""
    from vandsim.sim.players.batched import prepared_move  # which imports the player

    if lender.function is prepared_move:
        raise InputError(f"A strategy with a decide function cannot be lent {situation}.")
    catalogue = catalogue_of(game)
    conditions = {each.name: each.condition for each in catalogue.situations if each.condition}
    calls = own.function, own.arguments, lender.function, lender.arguments
    network = address_of_array(_word_for(lender.network)) if lender.network else 0
    return replace(
        own,
        function=_shared(*calls, tuple(conditions.values()), catalogue.switch_network),
        arguments=(list(conditions).index(situation), network),
        is_interpreted=own.is_interpreted or lender.is_interpreted,
        network=own.network or lender.network,
    )


@functools.cache
def _word_for(network: Network) -> NDArray[np.int64]:
    return np.array([network.address], np.int64)


# The functions that are made below are compiled.


@functools.lru_cache(maxsize=256)
def _amended(choose: Any, arguments: tuple[Any, ...], habits: tuple[Habit, ...]) -> Any:
    """The loop keeps the compiler from working out every habit, as it would to vectorise."""
    apply = _numbered(habits)

    def with_tips(view: Any, switches: int) -> int:
        move = whole_number(choose(view, *arguments))
        while switches:
            move = apply(lowest_bit(switches), view, move)
            switches &= switches - 1
        return move

    return with_tips


@functools.lru_cache(maxsize=256)
def _shared(
    own: Any,
    own_arguments: tuple[Any, ...],
    other: Any,
    other_arguments: tuple[Any, ...],
    conditions: tuple[Condition, ...],
    switch_network: Callable[[Any, Address], Address],
) -> Any:
    holds = _numbered(tuple(map(_as_habit, conditions)))

    def with_help(view: Any, situation: int, network: Address) -> int:
        if not holds(situation, view, 0):
            return whole_number(own(view, *own_arguments))
        usual = switch_network(view, network) if network else network
        move: int = other(view, *other_arguments)
        if network:
            switch_network(view, usual)
        return move

    return with_help


@functools.cache
def _numbered(habits: tuple[Habit, ...]) -> Callable[[int, Any, int], int]:
    """One function that applies any of these by its number. Compiled code cannot list them."""
    habit, half = habits[0], len(habits) // 2

    def only(number: int, view: Any, move: int) -> int:
        return habit(view, move)

    if not half:
        return only
    first, second = _numbered(habits[:half]), _numbered(habits[half:])

    def either(number: int, view: Any, move: int) -> int:
        return first(number, view, move) if number < half else second(number - half, view, move)

    return either


@functools.cache
def _as_habit(condition: Condition) -> Habit:
    def holds(view: Any, move: int) -> int:
        return int(condition(view))

    return holds
