"""A Vändtia position for `advise`: its moves, and what it is and assumes in card-table words."""

from collections.abc import Iterator

from vandsim.sim.games.vandtia.checks import ranks_with
from vandsim.sim.games.vandtia.moves import PICK_UP, TURN_CARD, number_laid, rank_laid
from vandsim.sim.games.vandtia.position.dealer import dealer
from vandsim.sim.games.vandtia.position.facts import Facts, Holding, settle
from vandsim.sim.games.vandtia.table import encode
from vandsim.sim.games.vandtia.view import View
from vandsim.sim.options.rulebook import RuleSet
from vandsim.sim.positions.fields import cards_text
from vandsim.sim.positions.position import (
    Move,
    Position,
    assumed_of,
    known_pile,
    partly_known,
    who,
)
from vandsim.sim.positions.reading import Said
from vandsim.sim.text.cards import Card
from vandsim.sim.text.spelling import counted


def make_position(said: Said, options: RuleSet) -> Position:
    facts = settle(said, options)
    return Position(
        facts,
        dealer,
        list(_moves(facts)),
        list(_summary(facts)),
        [*assumed_of(said.players, _assumed_cards(said, facts)), *_assumed_table(said, facts)],
        may_win=all(each.size for each in facts.holdings),
    )


def _moves(facts: Facts) -> Iterator[Move]:
    mine = facts.holdings[0]
    for play in View(facts.table(), encode(facts.options, {})).legal_moves():
        if play == TURN_CARD:
            yield Move(["take a chance card" if mine.hand else "turn a hidden card"], play)
        elif play != PICK_UP:
            yield Move(["lay", *[Card(rank_laid(play))] * number_laid(play)], play)
        elif facts.options["pickup_takes_face_up"] and mine.face_up and not mine.hand:
            for card in sorted(set(mine.face_up)):
                yield Move(["pick up the pile with your", card], play, then=card.rank)
        else:
            yield Move(["pick up the pile"], play)


def _summary(facts: Facts) -> Iterator[tuple[str, str]]:
    for seat, each in enumerate(facts.holdings):
        yield who(seat, len(facts.holdings)).capitalize(), _holding_text(each)
    under = facts.pile_size - len(facts.pile)
    beneath = f"{counted(under, 'unknown card')}, then " if under else ""
    yield "Pile", f"{beneath}{cards_text(facts.pile)} (top last)" if facts.pile else "empty"
    yield "Stock", counted(facts.stock, "card")
    yield "Burnt", partly_known(facts.burnt, facts.burnt_size)
    if _direction_matters(facts):
        yield "Direction", "clockwise" if facts.clockwise else "anticlockwise"


def _holding_text(each: Holding) -> str:
    if not each.size:
        return "out"
    hand = partly_known(each.hand, each.hand_size)
    face_up = partly_known(each.face_up, each.face_up_size)
    return f"in hand: {hand}; face up: {face_up}; hidden: {each.hidden}"


def _direction_matters(facts: Facts) -> bool:
    return len(facts.holdings) > 2 and bool(ranks_with(facts.options, "reverse"))


def _assumed_cards(said: Said, facts: Facts) -> Iterator[tuple[int, str]]:
    options = facts.options
    offered = options["hand_size"] + options["table_cards"]
    how = f"the strongest of {offered} random cards" if options["swap"] else "dealt at random"
    for seat, each in enumerate(facts.holdings):
        if said.of("hand_size" if seat else "hand", seat) is None:
            yield seat, f"{counted(each.hand_size, 'card')} in hand"
        if said.of("face_up", seat) is None and each.face_up_size:
            yield seat, f"{each.face_up_size} face-up cards, {how}"
        elif said.of("face_up", seat) is None and each.hidden == options["table_cards"]:
            yield seat, "no face-up cards"
        if said.of("hidden", seat) is None and not each.face_up_size:
            yield seat, counted(each.hidden, "hidden card")


def _assumed_table(said: Said, facts: Facts) -> Iterator[str]:
    in_pile, burnt, *_ = facts.unknown()
    if known_pile(said) is None and not facts.is_first_turn:
        yield "The pile is empty."
    elif said["pile"] is None and said["pile_size"] is None and facts.pile:
        yield f"Nothing lies under the {cards_text(facts.pile)} (see --pile-size)."
    if in_pile:
        yield "The rest of the pile is dealt at random, from the ranks that do not burn it."
    if said["stock"] is None and facts.stock:
        yield f"The stock has all the other {counted(facts.stock, 'card')}, and no more are burnt."
    elif said["stock"] is None:
        yield "The stock is empty."
    if burnt:
        yield f"What is not accounted for, {counted(burnt, 'card')}, is burnt (see --gone)."
    if said["direction"] is None and _direction_matters(facts):
        yield "Play goes clockwise."
    could_be_first = not (facts.pile or facts.burnt_size or facts.is_first_turn)
    if could_be_first and facts.options["opening"] == "lowest_card":
        yield "This is not the opening lead, which must be your weakest rank (see --first-turn)."
