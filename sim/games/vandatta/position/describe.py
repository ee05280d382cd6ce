"""A Vändåtta position for `advise`: its moves, and what it is and assumes in card-table words."""

from collections.abc import Iterator

from vandsim.sim.games.vandatta.cards import (
    EIGHT,
    cards_in,
    lowest_card,
    rank_of,
    single,
    suit_of,
)
from vandsim.sim.games.vandatta.moves import DRAW, cards_laid, top_laid
from vandsim.sim.games.vandatta.position.dealer import dealer
from vandsim.sim.games.vandatta.position.facts import Facts, settle
from vandsim.sim.games.vandatta.table import encode
from vandsim.sim.games.vandatta.view import View
from vandsim.sim.options.rulebook import RuleSet
from vandsim.sim.positions.position import Move, Position, assumed_of, partly_known, who
from vandsim.sim.positions.reading import Said
from vandsim.sim.text.cards import SUIT_NAMES, SUITS, Card, card_name
from vandsim.sim.text.spelling import counted


def make_position(said: Said, options: RuleSet) -> Position:
    facts = settle(said, options)
    assumptions = [*_assumed_cards(said, facts), *_assumed_game(said, facts)]
    return Position(facts, dealer, list(_moves(facts)), list(_summary(facts)), assumptions)


def _moves(facts: Facts) -> Iterator[Move]:
    view = View(facts.table(), encode(facts.options, {}))
    for play in view.legal_moves() or [DRAW]:
        if play != DRAW:
            yield from _lays(view, play)
        else:
            yield Move(["draw a card" if view.may_draw else "pass"], play)


def _lays(view: View, play: int) -> Iterator[Move]:
    """An 8 comes with each call, unless it ends the round. The order of several 8s is no choice,
    since the called suit counts, not the top one's."""
    cards, top = cards_laid(play), top_laid(play)
    under = [_face(each) for each in cards_in(cards - single(top))]
    if rank_of(top) != EIGHT:
        stack = [*under, "with", _face(top), "on top"] if under else [_face(top)]
        yield Move(["lay", *stack], play)
    elif top == lowest_card(cards):
        phrase: list[str | Card] = ["lay", _face(top), *under]
        must_draw = not view.rules.special_goes_out and (view.stock_size or view.rules.reshuffle)
        if view.hand - cards or must_draw:
            for suit in SUITS:
                yield Move([*phrase, f"and call {SUIT_NAMES[suit]}"], play, then=suit)
        else:
            yield Move(phrase, play)


def _face(card: int) -> Card:
    return Card(rank_of(card), suit_of(card))


def _summary(facts: Facts) -> Iterator[tuple[str, str]]:
    seats = len(facts.hands)
    for seat, (hand, size) in enumerate(zip(facts.hands, facts.hand_sizes, strict=True)):
        cards = f"in hand: {partly_known(hand, size)}" if size else "out"
        yield who(seat, seats).capitalize(), f"{cards}; points so far: {facts.scores[seat]}"
    if facts.draws:
        last = f", ending with {card_name(*facts.drawn)}" if facts.drawn else ""
        yield "Drawn this turn", counted(facts.draws, "card") + last
    called = "" if facts.called is None else f", with {SUIT_NAMES[facts.called]} called"
    yield "Top card", card_name(*facts.pile[-1]) + called
    yield "Under it", partly_known(facts.pile[:-1], facts.pile_size - 1)
    yield "Stock", counted(facts.stock, "card")
    rounds = "" if facts.options["out_at"] else f" of {facts.options['rounds']}"
    yield "Round", f"{facts.round}{rounds}, led by {who(facts.lead, seats)}"


def _assumed_cards(said: Said, facts: Facts) -> Iterator[str]:
    unsaid = (
        (seat, f"{counted(size, 'card')} (see --opponent-hand-size)")
        for seat, size in enumerate(facts.hand_sizes)
        if seat and size and said.of("hand_size", seat) is None
    )
    yield from assumed_of(said.players, unsaid)
    if said["stock"] is None and said["pile_size"] is None:
        yield (
            f"The pile has only what you named, and the stock the other "
            f"{counted(facts.stock, 'card')} (see --stock)."
        )
    elif facts.pile_size > len(facts.pile):
        yield "The rest of the pile is dealt at random."


def _assumed_game(said: Said, facts: Facts) -> Iterator[str]:
    options = facts.options
    if said["round"] is None and not options["out_at"] and options["rounds"] > 1:
        yield f"This is round {facts.round} of {options['rounds']} (see --round)."
    may_have_points = said["round"] != 1 and (options["out_at"] or options["rounds"] > 1)
    if may_have_points and None in (said["scores"] or [None]):
        yield "A score that was not given is 0 (see --scores)."
    if said["led_by"] is None and (options["out_at"] or facts.round < options["rounds"]):
        yield "You led this round, so the player on your left leads the next (see --led-by)."
