"""A Vändåtta position for `advise`: its moves, and what it is and assumes in card-table words."""

from collections.abc import Iterator

from vandsim.sim.engine.lane import NO_MOVE
from vandsim.sim.games.vandatta.cards import Cards, cards_in, rank_of, single, suit_of
from vandsim.sim.games.vandatta.moves import DRAW, cards_laid, top_laid
from vandsim.sim.games.vandatta.position.dealer import dealer
from vandsim.sim.games.vandatta.position.facts import Facts, has_set_rounds, settle
from vandsim.sim.games.vandatta.table import AFTER_ACE, AFTER_DEBT, encode
from vandsim.sim.games.vandatta.view import View
from vandsim.sim.options.kinds import ranks_in_words
from vandsim.sim.options.rulebook import RuleSet
from vandsim.sim.positions.position import (
    Move,
    Phrase,
    Position,
    assumed_of,
    hand_phrase,
    lacking_row,
    partly_known,
    player_label,
    side_by_side,
    so_many_cards,
)
from vandsim.sim.positions.reading import Said
from vandsim.sim.text.cards import ACE, SUIT_NAMES, SUITS, Card, card_label, suit_label
from vandsim.sim.text.language import N_, _, listed

CALLS = (
    N_("and call clubs"),
    N_("and call diamonds"),
    N_("and call hearts"),
    N_("and call spades"),
)


def make_position(said: Said, options: RuleSet) -> Position:
    facts = settle(said, options)
    assumptions = [
        *_assumed_cards(said, facts),
        *_assumed_turn(said, facts),
        *_assumed_game(said, facts),
    ]
    summary = [*_players(facts), *_lacking(said), *_turn(facts), *_table(facts)]
    moves, cards = list(_moves(facts)), list(_cards(facts))
    return Position(facts, dealer, moves, cards, summary, assumptions, _may_win(facts))


def _may_win(facts: Facts) -> bool:
    """Not if the game ends with this round, and somebody who is out cannot be caught."""
    if not has_set_rounds(facts.options) or facts.round < facts.options["rounds"]:
        return True
    best = facts.scores[0] + len(facts.gone_out)
    return all(best <= facts.scores[seat] + place for place, seat in enumerate(facts.gone_out))


def _moves(facts: Facts) -> Iterator[Move]:
    """The order of several wild cards is no choice, unless rule code looks at the top one."""
    view = View(facts.table(), encode(facts.options, {}))
    plays, wilds_laid = view.legal_moves(), set()
    for play in plays or [DRAW]:
        cards, top = cards_laid(play), top_laid(play)
        if play == DRAW:
            is_asked_again = not view.playable and len(plays) > 1  # about a stack of aces
            yield Move([_declining(view)], play, then=DRAW if is_asked_again else NO_MOVE)
        elif rank_of(top) != view.wild or view.rules.has_fits:
            yield from _with_calls(view, _stack(cards, top), play)
        elif cards not in wilds_laid:
            wilds_laid.add(cards)
            yield from _with_calls(view, [N_("lay"), *map(_face, cards_in(cards))], play)


def _declining(view: View) -> str:
    if view.debt:
        return N_("draw the debt")
    return N_("draw a card") if view.may_draw else N_("pass")


def _stack(cards: Cards, top: int) -> list[str | Card]:
    if under := cards_in(cards - single(top)):
        return [N_("lay"), *map(_face, under), N_("with"), _face(top), N_("on top")]
    return [N_("lay"), _face(top)]


def _with_calls(view: View, phrase: list[str | Card], play: int) -> Iterator[Move]:
    """A wild card comes with each call, unless it ends the round."""
    if rank_of(top_laid(play)) != view.wild or _ends_round(view, play):
        yield Move(phrase, play)
    elif view.rules.eight_calls_card:
        for call in cards_in(Cards(view.rules.regulars, 0)):
            yield Move([*phrase, N_("and call"), _face(call)], play, then=call)
    else:
        for suit in SUITS:
            yield Move([*phrase, CALLS[suit]], play, then=suit)


def _ends_round(view: View, play: int) -> bool:
    rules = view.rules
    must_draw = not rules.special_goes_out and (view.stock_size or rules.reshuffle)
    others_go_on = rules.goal_last_left and sum(map(view.is_in, range(view.seats))) > 2
    return not (view.hand - cards_laid(play) or must_draw or others_go_on)


def _face(card: int) -> Card:
    return Card(rank_of(card), suit_of(card))


def _cards(facts: Facts) -> Iterator[tuple[int | str, Phrase]]:
    for seat, (hand, size) in enumerate(zip(facts.hands, facts.hand_sizes, strict=True)):
        points = [N_("points:"), str(facts.scores[seat])] * any(facts.scores)
        yield seat, side_by_side(hand_phrase(hand, size) or [N_("out")], points)
    called = [] if facts.turn.called is None else [N_("called:"), SUIT_NAMES[facts.turn.called]]
    yield N_("Pile"), side_by_side(facts.pile[-1:], called, [N_("stock:"), str(facts.stock)])


def _players(facts: Facts) -> Iterator[tuple[str, str]]:
    for seat, (hand, size) in enumerate(zip(facts.hands, facts.hand_sizes, strict=True)):
        if size:
            words = _("in hand: {cards}; points so far: {points}")
        elif seat in facts.gone_out:
            words = _("out of this round as number {place}; points so far: {points}")
        else:
            words = _("out; points so far: {points}")
        place = facts.gone_out.index(seat) + 1 if seat in facts.gone_out else 0
        words = words.format(cards=partly_known(hand, size), place=place, points=facts.scores[seat])
        yield player_label(seat, len(facts.hands)).capitalize(), words


def _lacking(said: Said) -> Iterator[tuple[str, str]]:
    for seat in range(1, said.players):
        suits, ranks = said.of("lacks", seat) or ((), ())
        if kinds := [*map(suit_label, suits), *map(card_label, ranks)]:
            yield lacking_row(seat, said.players, kinds)


def _turn(facts: Facts) -> Iterator[tuple[str, str]]:
    turn, cards = facts.turn, so_many_cards(facts.turn.draws)
    if turn.drawn:
        cards = _("{cards}, ending with {last}").format(cards=cards, last=card_label(*turn.drawn))
    if turn.draws:
        yield _("Drawn this turn"), cards
    if turn.debt:
        yield _("You owe"), so_many_cards(turn.debt)
    if turn.kind == AFTER_ACE:
        yield _("This turn"), _("the fresh turn after your ace")
    if turn.kind == AFTER_DEBT:
        yield _("This turn"), _("you have drawn the debt")
    if facts.options["reverse"]:
        yield _("Direction"), _("clockwise") if facts.is_clockwise else _("anticlockwise")


def _table(facts: Facts) -> Iterator[tuple[str, str]]:
    turn, top = facts.turn, card_label(*facts.pile[-1])
    if turn.called is not None:
        rank = [ranks_in_words([turn.called_rank])] if turn.called_rank else []
        called = listed([suit_label(turn.called), *rank], "or")
        top = _("{top}, with {called} called").format(top=top, called=called)
    yield _("Top card"), top
    yield _("Under it"), partly_known(facts.pile[:-1], facts.pile_size - 1)
    yield _("Stock"), so_many_cards(facts.stock)
    is_set = has_set_rounds(facts.options)
    words = _("{round} of {rounds}, led by {player}") if is_set else _("{round}, led by {player}")
    lead = player_label(facts.lead, len(facts.hands))
    yield _("Round"), words.format(round=facts.round, rounds=facts.options["rounds"], player=lead)


def _assumed_cards(said: Said, facts: Facts) -> Iterator[str]:
    unsaid = (
        (seat, _("{cards} (see --opponent-hand-size)").format(cards=so_many_cards(size)))
        for seat, size in enumerate(facts.hand_sizes)
        if seat and size and said.of("hand_size", seat) is None
    )
    yield from assumed_of(said.players, unsaid)
    if said["stock"] is None and said["pile_size"] is None:
        words = _(
            "The pile has only what you named, and the stock the other {cards} (see --stock)."
        )
        yield words.format(cards=so_many_cards(facts.stock))
    elif facts.pile_size > len(facts.pile):
        yield _("The rest of the pile is dealt at random.")


def _assumed_turn(said: Said, facts: Facts) -> Iterator[str]:
    options, turn, top = facts.options, facts.turn, facts.pile[-1].rank
    if said["debt"] is None and turn.debt:
        yield _("You owe 2 cards (see --debt, which is 0 if somebody has drawn them).")
    is_strict = options["ace_plays_again"] and options["ace_follow"] != "free"
    if is_strict and top == ACE and not said["after_ace"] and not turn.draws:
        yield _("You did not lay the ace just now (see --after-ace).")
    if options["eight_calls"] == "card" and top == options["wild"] and not turn.called_rank:
        yield _("The top card started the pile, so no rank is called (see --called-rank).")
    if options["reverse"] and said["direction"] is None and said.players > 2:
        yield _("Play goes clockwise (see --direction).")
    if len(facts.gone_out) > len(said["gone_out"] or ()) + 1:
        yield _("The players who are out went out in the order of their seats (see --gone-out).")


def _assumed_game(said: Said, facts: Facts) -> Iterator[str]:
    is_set, rounds = has_set_rounds(facts.options), facts.options["rounds"]
    if said["round"] is None and is_set and rounds > 1:
        words = _("This is round {round} of {rounds} (see --round).")
        yield words.format(round=facts.round, rounds=rounds)
    may_have_points = said["round"] != 1 and (not is_set or rounds > 1)
    if may_have_points and None in (said["scores"] or [None]):
        yield _("A score that was not given is 0 (see --scores).")
    if said["led_by"] is None and (not is_set or facts.round < rounds):
        yield _("You led this round, so the player on your left leads the next (see --led-by).")
