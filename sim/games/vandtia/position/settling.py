"""Settling a Vändtia position: defaults for what was left out, and refusal of the impossible."""

from collections.abc import Iterator, Sequence

from vandsim.sim.games.vandtia.cards import size
from vandsim.sim.games.vandtia.checks import can_burn, pack_size, ranks_with
from vandsim.sim.games.vandtia.memory import unseen_cards
from vandsim.sim.games.vandtia.position.facts import Facts, Holding
from vandsim.sim.games.vandtia.table import CUT_IN, encode
from vandsim.sim.options.rulebook import RuleSet
from vandsim.sim.positions.fields import check, leave_out, name_with, needs
from vandsim.sim.positions.position import (
    cards_label,
    check_fits_in,
    check_is_seated,
    check_lacks,
    counts_refusal,
    hand_size_of,
    has,
    known_pile,
    no_reversing,
    not_in_hand,
    so_many_cards,
)
from vandsim.sim.positions.reading import Said
from vandsim.sim.text.cards import Card, check_supply
from vandsim.sim.text.errors import refusal
from vandsim.sim.text.language import _


def settle(said: Said, options: RuleSet) -> Facts:
    pile, burnt = known_pile(said) or (), said["gone"] or ()
    named = [*said.cards("hand", "face_up", "known", "gone"), *pile]
    check_supply(named, options["decks"], options["jokers"], suits_matter=False)
    holdings = tuple(_holding(said, options, seat) for seat in range(said.players))
    _check_somebody_is_left(holdings, options)
    pile_size = len(pile) if said["pile_size"] is None else said["pile_size"]
    check_fits_in(pile, pile_size, _("The pile"))
    due_seat = said["cut_in_before"] or 0
    unrefilled = due_seat if options["refill"] == "turn_end" else None
    if said["stock"] and (shortage := next(_shortages(holdings, options, unrefilled), None)):
        text = _("{shortage}, and it still has {cards}.")
        raise refusal(text.format(shortage=shortage, cards=so_many_cards(said["stock"])))

    held = sum(each.size for each in holdings)
    left = pack_size(options) - held - pile_size - len(burnt)
    stock = said["stock"]
    if stock is None:
        stock = 0 if any(_shortages(holdings, options)) else max(left, 0)
    parts = {_("with the players"): held, _("in the pile"): pile_size, _("gone"): len(burnt)}
    parts[_("in the stock")] = stock
    if stock > left:
        fix = _("A player of whom nothing is said has as many cards as were dealt.")
        raise counts_refusal(parts, pack_size(options), fix)
    if (burnt or stock < left) and not can_burn(options):
        raise counts_refusal(
            parts | {_("gone"): 0},
            pack_size(options),
            _("Under these rules no card leaves the game."),
        )
    facts = Facts(
        options,
        holdings,
        pile,
        pile_size,
        burnt,
        burnt_size=len(burnt) + left - stock,
        stock=stock,
        clockwise=said["direction"] != "anticlockwise",
        is_first_turn=bool(said["first_turn"]),
        is_cover_due=_is_cover_due(said, options, pile),
        follow_with=said["follow_with"] or (),
        laid=said["laid"] or 1,
        due_seat=due_seat,
    )
    _check_turn(facts)
    if facts.follow_with or said["laid"]:
        _check_follow(facts)
    if due_seat:
        _check_cut_in(facts)
    _check_pile(facts)
    _check_lacks(facts)
    return facts


def _check_lacks(facts: Facts) -> None:
    game = facts.table()
    unseen, seats = unseen_cards(game, encode(facts.options, {})), range(game.seats)
    unknown = [each.hand_size - len(each.hand) for each in facts.holdings]
    check_lacks([game.lacks[seat] for seat in seats], unknown, lambda mask: size(unseen & ~mask))


def _is_cover_due(said: Said, options: RuleSet, pile: Sequence[Card]) -> bool:
    """A cover rank on top is waiting for its cover, unless the user says otherwise."""
    may_be = bool(pile) and pile[-1].rank in ranks_with(options, "cover")
    may_be = may_be and not (said["first_turn"] or said["follow_with"])
    if said["cover_due"] and not may_be:
        raise refusal(
            _("A cover is due only just after a card that must be covered under these rules."),
            needs("--cover-due", _("a card of {rule} in --top").format(rule=options.pair("cover"))),
        )
    return may_be and said["cover_due"] is not False


def _holding(said: Said, options: RuleSet, seat: int) -> Holding:
    dealt, subject = options["table_cards"], has(seat, said.players)
    face_up, hidden = said.of("face_up", seat), said.of("hidden", seat)
    if seat:
        hand = said.of("known", seat) or ()
        hand_size = hand_size_of(said, seat, options["hand_size"])
    else:
        hand = said["hand"] or ()
        hand_size = len(hand)
        if not hand and face_up is None and hidden is None:
            raise refusal(_("Say what you hold: your hand, or else your face-up or hidden cards."))
        face_up = face_up if hand else face_up or ()
    hidden = dealt if hidden is None else hidden
    if hidden > dealt:
        text = _("{who_has} {hidden} hidden cards, but only {dealt} are dealt.")
        raise refusal(text.format(who_has=subject, hidden=hidden, dealt=dealt))
    if face_up and hidden < dealt:
        text = _(
            "{who_has} face-up cards but only {hidden} of {dealt} hidden cards. "
            "No hidden card is turned until all the face-up cards are played."
        )
        raise refusal(text.format(who_has=subject, hidden=hidden, dealt=dealt))
    places = len(face_up or () if options["swap_stacking"] == "off" else set(face_up or ()))
    if places > dealt:
        text = _("{who_has} {cards} face up, but there are only {dealt} places for them.")
        raise refusal(text.format(who_has=subject, cards=cards_label(face_up), dealt=dealt))
    face_up_size = dealt * (hidden == dealt) if face_up is None else len(face_up)
    return Holding(
        hand, hand_size, face_up or (), face_up_size, hidden, said.of("lacks", seat) or ()
    )


def _check_somebody_is_left(holdings: Sequence[Holding], options: RuleSet) -> None:
    out = [seat for seat, each in enumerate(holdings) if not each.size]
    if 0 in out:
        raise refusal(_("You have no cards, so you are out and have no move to make."))
    if out and (options["goal"] == "first_out" or len(out) == len(holdings) - 1):
        text = _("{who_has} no cards, so the game is over.")
        raise refusal(text.format(who_has=has(out[0], len(holdings))))


def _shortages(
    holdings: Sequence[Holding], options: RuleSet, unrefilled: int | None = None
) -> Iterator[str]:
    """Signs that the stock has run out. The seat `unrefilled` may be due another turn."""
    for seat, each in enumerate(holdings):
        subject = has(seat, len(holdings))
        if each.hand_size < (1 if seat == unrefilled else options["hand_size"]):
            yield _(
                "{who_has} {cards} in hand, but a hand is refilled to {size} while the stock lasts"
            ).format(
                who_has=subject, cards=so_many_cards(each.hand_size), size=options["hand_size"]
            )
        if each.face_up_size < options["table_cards"]:
            yield _(
                "{who_has} {cards} face up, but no table card is played while the stock lasts"
            ).format(who_has=subject, cards=so_many_cards(each.face_up_size))


def _check_pile(facts: Facts) -> None:
    """`_build_pile` checks the cards that are known. This is about those under them."""
    game, rules = facts.table(), encode(facts.options, {})
    unknown = facts.pile_size - len(facts.pile)
    if game.phase == CUT_IN and not game.playable:
        raise refusal(
            _(
                "You cannot cut in here: that takes enough cards of the top rank to burn the pile "
                "by a run, and must not be a forbidden finish. Name the whole run on the pile."
            ),
            name_with("--top"),
        )
    if unknown and not game.pile & ~rules.transparent:
        raise refusal(
            _("Name the top of the pile, down to a card that is not transparent.")
            if facts.pile
            else _("Name the top card of the pile.")
        )
    if unknown > size(unseen_cards(game, rules) & ~rules.burn):
        text = _(
            "The pile cannot have {size} cards: too few are left that would not have burnt it."
        )
        raise refusal(text.format(size=facts.pile_size))


def _check_turn(facts: Facts) -> None:
    options, played = facts.options, facts.pile_size + facts.burnt_size
    is_oversize = any(each.hand_size > options["hand_size"] for each in facts.holdings)
    has_picked_up = is_oversize and not options["swap_again"]
    if facts.is_first_turn and (played > options["starter_card"] or has_picked_up):
        text = _("On the first turn the pile is empty, no card is gone and nobody has picked up.")
        if options["starter_card"]:
            text = _(
                "On the first turn only the starter card is in the pile or gone, and nobody has "
                "picked up."
            )
        raise refusal(text, leave_out("--first-turn"))
    if facts.is_first_turn + bool(facts.follow_with) + bool(facts.due_seat) > 1:
        raise refusal(
            _(
                "The first move, adding cards just drawn and cutting in are different decisions. "
                "Ask about one."
            ),
            check("--first-turn", "--follow-with", "--cut-in-before"),
        )
    if not facts.clockwise and not ranks_with(facts.options, "reverse"):
        raise no_reversing(options)


def _check_follow(facts: Facts) -> None:
    cards, options = facts.follow_with, facts.options
    if not cards:
        raise refusal(
            _("What you have laid this turn counts only if you may add cards that you just drew."),
            needs("--laid", "--follow-with"),
        )
    if not options["refill_follows"]:
        raise refusal(
            _("Under these rules nobody may add cards just drawn."),
            needs("--follow-with", "refill_follows=true"),
        )
    if cards[0].rank in ranks_with(options, "lay_singly"):
        text = _("Under these rules the {card} is laid alone, so none may follow it.")
        raise refusal(
            text.format(card=cards_label(cards[:1])),
            check("--follow-with", options.pair("lay_singly")),
        )
    if {*cards, *facts.pile[-facts.laid :]} != {cards[0]} or len(facts.pile) < facts.laid:
        text = _(
            "You can add {cards} only to the same rank. Name the {laid} that you laid on top of "
            "the pile."
        )
        cause = text.format(cards=cards_label(cards), laid=so_many_cards(facts.laid))
        raise refusal(cause, check("--follow-with", "--top"))
    if facts.holdings[0].hand.count(cards[0]) < len(cards):
        raise not_in_hand(cards)


def _check_cut_in(facts: Facts) -> None:
    seat, seats = facts.due_seat, len(facts.holdings)
    if not facts.options["cut_in"]:
        raise refusal(
            _("Under these rules nobody may cut in."), needs("--cut-in-before", "cut_in=true")
        )
    check_is_seated(seat, seats, "--cut-in-before")
    if not facts.holdings[seat].size:
        text = _("{who_has} no cards, so no turn of theirs is due.")
        raise refusal(text.format(who_has=has(seat, seats)), check("--cut-in-before"))
    if not facts.pile:
        text = _("Nobody cuts in on an empty pile. Name the run that is on top of it.")
        raise refusal(text, name_with("--top"))
