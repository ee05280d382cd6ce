"""A Vändtia position for `advise`: its moves, and what it is and assumes in card-table words."""

from collections.abc import Iterator

from vandsim.sim.games.vandtia.checks import ranks_with
from vandsim.sim.games.vandtia.moves import (
    PASS,
    PICK_UP,
    STOP,
    TURN_CARD,
    number_laid,
    number_taken,
    rank_laid,
)
from vandsim.sim.games.vandtia.position.dealer import dealer
from vandsim.sim.games.vandtia.position.exact import endgame_of
from vandsim.sim.games.vandtia.position.facts import Facts, Holding
from vandsim.sim.games.vandtia.position.settling import settle
from vandsim.sim.games.vandtia.table import TAKE, encode
from vandsim.sim.games.vandtia.turns import takes_face_up
from vandsim.sim.games.vandtia.view import View
from vandsim.sim.options.rulebook import RuleSet
from vandsim.sim.positions.position import (
    Move,
    Phrase,
    Position,
    assumed_of,
    cards_label,
    hand_phrase,
    known_pile,
    lacking_row,
    partly_known,
    player_label,
    side_by_side,
    so_many_cards,
)
from vandsim.sim.positions.reading import Said
from vandsim.sim.text.cards import Card, card_label
from vandsim.sim.text.language import N_, _, ngettext

PILE_CARDS_SHOWN = 4


def make_position(said: Said, options: RuleSet) -> Position:
    facts = settle(said, options)
    moves = list(_moves(facts))
    return Position(
        facts,
        dealer,
        moves,
        list(_cards(facts)),
        list(_summary(facts)),
        [*assumed_of(said.players, _assumed_cards(said, facts)), *_assumed_table(said, facts)],
        may_win=all(each.size for each in facts.holdings),
        endgame=endgame_of(facts, moves),
    )


def _moves(facts: Facts) -> Iterator[Move]:
    table = facts.table()
    view = View(table, encode(facts.options, {}))
    laying, declining = N_("lay"), ""
    if facts.due_seat:
        laying, declining = N_("cut in with"), N_("let the turn go ahead")
    elif facts.follow_with:
        laying, declining = N_("follow with"), N_("add nothing")
    turning = N_("take a chance card") if view.hand else N_("turn a hidden card")
    named = {TURN_CARD: turning, STOP: declining, PASS: N_("pass")}
    for play in view.legal_moves():
        if play in named:
            yield Move([named[play]], play)
        elif play == PICK_UP:
            yield from _pick_ups(facts)
        else:
            yield Move([laying, *[Card(rank_laid(play))] * number_laid(play)], play)


def _pick_ups(facts: Facts) -> Iterator[Move]:
    """One move for each choice of the face-up cards that go with the pile."""
    table, rules = facts.table(), encode(facts.options, {})
    table.move, table.phase = PICK_UP, TAKE
    if not takes_face_up(table, rules):
        yield Move([N_("pick up the pile")], PICK_UP)
        return
    for take in View(table, rules).legal_moves():
        cards = [] if take == STOP else [Card(rank_laid(take))] * number_taken(take)
        words = N_("pick up the pile with your") if cards else N_("pick up the pile")
        yield Move([words, *cards], PICK_UP, then=take)


def _cards(facts: Facts) -> Iterator[tuple[int | str, Phrase]]:
    for seat, each in enumerate(facts.holdings):
        face_up = [N_("face up:"), *(each.face_up or [str(each.face_up_size)])]
        row = side_by_side(
            hand_phrase(each.hand, each.hand_size),
            face_up if each.face_up_size else [],
            [N_("hidden:"), str(each.hidden)] if each.hidden else [],
        )
        yield seat, row or [N_("out")]
    top = facts.pile[-PILE_CARDS_SHOWN:]
    under = [f"{facts.pile_size - len(top)} +"] * (facts.pile_size > len(top))
    stock = [N_("stock:"), str(facts.stock)]
    yield N_("Pile"), side_by_side([*under, *(top or [N_("empty")])], stock)


def _summary(facts: Facts) -> Iterator[tuple[str, str]]:
    seats = len(facts.holdings)
    for seat, each in enumerate(facts.holdings):
        yield player_label(seat, seats).capitalize(), _holding_text(each, facts.options)
    for seat, each in enumerate(facts.holdings):
        if each.lacks:
            yield lacking_row(seat, seats, [card_label(rank) for rank in each.lacks])
    yield _("Pile"), _pile_text(facts)
    yield _("Stock"), so_many_cards(facts.stock)
    yield _("Burnt"), partly_known(facts.burnt, facts.burnt_size)
    if _direction_matters(facts):
        yield _("Direction"), _("clockwise") if facts.clockwise else _("anticlockwise")
    if facts.due_seat:
        yield _("To move"), player_label(facts.due_seat, seats)
    if facts.is_cover_due:
        yield _("Cover"), _("the top card must be covered")


def _pile_text(facts: Facts) -> str:
    under = facts.pile_size - len(facts.pile)
    words = _("{cards} (top last)") if facts.pile else _("empty")
    if under:
        words = ngettext(
            "{number} unknown card, then {cards} (top last)",
            "{number} unknown cards, then {cards} (top last)",
            under,
        )
    return words.format(number=under, cards=cards_label(facts.pile))


def _holding_text(each: Holding, options: RuleSet) -> str:
    if not each.size:
        return _("out")
    words = _("in hand: {hand}; face up: {face_up}; hidden: {hidden}")
    return (words if options["table_cards"] else _("in hand: {hand}")).format(
        hand=partly_known(each.hand, each.hand_size),
        face_up=partly_known(each.face_up, each.face_up_size),
        hidden=each.hidden,
    )


def _direction_matters(facts: Facts) -> bool:
    return len(facts.holdings) > 2 and bool(ranks_with(facts.options, "reverse"))


def _assumed_cards(said: Said, facts: Facts) -> Iterator[tuple[int, str]]:
    """What each seat is taken to have."""
    for seat, each in enumerate(facts.holdings):
        if said.of("hand_size" if seat else "hand", seat) is None:
            words = ngettext("{number} card in hand", "{number} cards in hand", each.hand_size)
            yield seat, words.format(number=each.hand_size)
        if not facts.options["table_cards"]:
            continue
        if said.of("face_up", seat) is None and each.face_up_size:
            yield seat, _assumed_face_up(each.face_up_size, facts.options)
        elif said.of("face_up", seat) is None and each.hidden == facts.options["table_cards"]:
            yield seat, _("no face-up cards")
        if said.of("hidden", seat) is None and not each.face_up_size:
            words = ngettext("{number} hidden card", "{number} hidden cards", each.hidden)
            yield seat, words.format(number=each.hidden)


def _assumed_face_up(number: int, options: RuleSet) -> str:
    words = ngettext(
        "{number} face-up card, dealt at random", "{number} face-up cards, dealt at random", number
    )
    if options["swap"]:
        words = ngettext(
            "{number} face-up card, the strongest of {offered} random cards",
            "{number} face-up cards, the strongest of {offered} random cards",
            number,
        )
    return words.format(number=number, offered=options["hand_size"] + number)


def _assumed_table(said: Said, facts: Facts) -> Iterator[str]:
    in_pile, burnt = facts.unknown()[:2]
    if known_pile(said) is None and not facts.is_first_turn:
        yield _("The pile is empty.")
    elif said["pile"] is None and said["pile_size"] is None and facts.pile:
        yield _("Nothing lies under the {cards} (see --pile-size).").format(
            cards=cards_label(facts.pile)
        )
    if in_pile:
        yield _("The rest of the pile is dealt at random, from the ranks that do not burn it.")
    if said["stock"] is None and facts.stock:
        words = _("The stock has all the other {cards}, and no more are burnt.")
        yield words.format(cards=so_many_cards(facts.stock))
    elif said["stock"] is None:
        yield _("The stock is empty.")
    if burnt:
        words = _("What is not accounted for, {cards}, is burnt (see --gone).")
        yield words.format(cards=so_many_cards(burnt))
    yield from _assumed_turn(said, facts)


def _assumed_turn(said: Said, facts: Facts) -> Iterator[str]:
    options = facts.options
    if said["direction"] is None and _direction_matters(facts):
        yield _("Play goes clockwise.")
    could_be_first = not (facts.pile or facts.burnt_size or facts.is_first_turn)
    if could_be_first and options["opening"] in ("lowest_card", "lowest_all"):
        yield _("This is not the opening lead, which must be your weakest rank (see --first-turn).")
    if facts.is_cover_due and said["cover_due"] is None:
        yield _("The top card is still to be covered (see --cover-due).")
    if facts.follow_with and said["laid"] is None and options["effects_per"] == "card":
        yield _("Your play has one card so far (see --laid).")
