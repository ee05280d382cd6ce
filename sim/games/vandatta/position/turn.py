"""What a Vändåtta position says of the turn under way: the call, a debt, and any draws."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from vandsim.sim.games.vandatta.cards import Cards, card, single
from vandsim.sim.games.vandatta.table import AFTER_ACE, AFTER_DEBT, ORDINARY
from vandsim.sim.options.rulebook import RuleSet
from vandsim.sim.positions.fields import check, leave_out, name_with, needs
from vandsim.sim.positions.position import cards_label, not_in_hand, so_many_cards
from vandsim.sim.positions.reading import Said
from vandsim.sim.text.cards import ACE, Card, any_card_of, card_label
from vandsim.sim.text.errors import refusal
from vandsim.sim.text.language import _


def numbered(given: Card) -> int:
    return card(given.rank, given.suit or 0)


def as_set(cards: Sequence[Card]) -> Cards:
    return sum((single(numbered(each)) for each in cards), Cards(0, 0))


@dataclass(frozen=True)
class Turn:
    called: int | None
    called_rank: int
    """0 if there is none."""
    kind: int
    """As `Table.turn_kind`."""
    debt: int
    draws: int
    drawn: Card | None


def settle_turn(said: Said, options: RuleSet, top: Card) -> Turn:
    kind = _kind(said, options, top)
    draws, drawn = _drawing(said, options, kind)
    debt = _debt(said, options, top, has_drawn=draws > 0 or kind == AFTER_DEBT)
    return Turn(
        _called(said, options, top), _called_rank(said, options, top), kind, debt, draws, drawn
    )


def _called(said: Said, options: RuleSet, top: Card) -> int | None:
    called: int | None = said["called"]
    if top.rank == options["wild"] and called is None:
        words = _("The {card} is on top, so say which suit was called.")
        raise refusal(words.format(card=card_label(*top)), name_with("--called"))
    if top.rank != options["wild"] and called is not None:
        words = _("A suit is called only on {wild}, but the top card is the {card}.")
        cause = words.format(wild=any_card_of(options["wild"]), card=card_label(*top))
        raise refusal(cause, leave_out("--called"))
    return called


def _called_rank(said: Said, options: RuleSet, top: Card) -> int:
    """A wild card that stands as the starting card has no rank called."""
    rank: int | None = said["called_rank"]
    is_called = options["eight_calls"] == "card" and top.rank == options["wild"]
    if rank is None:
        if is_called and not (options["starter"] == "stands" and said["called"] == top.suit):
            words = _("Under these rules a rank is called with the suit, so say which.")
            raise refusal(words, _("For example: {flag}.").format(flag="--called-rank K"))
        return 0
    if not is_called:
        raise refusal(
            _("A rank is called only on a wild card, and only if the rules say so."),
            needs("--called-rank", "eight_calls=card"),
        )
    if rank == options["wild"] or not options["lowest_rank"] <= rank < ACE:
        words = _("The called rank must be a regular rank of the pack, not {card}.")
        raise refusal(words.format(card=card_label(rank)), check("--called-rank"))
    return rank


def _kind(said: Said, options: RuleSet, top: Card) -> int:
    if said["after_ace"] and not (top.rank == ACE and options["ace_plays_again"]):
        raise refusal(
            _("An ace gives you this turn only if it is on top, and the rules say so."),
            needs("--after-ace", "ace_plays_again=true"),
        )
    if said["after_debt"] and not (
        top.rank in options["draw_two"] and options["after_debt"] == "play"
    ):
        raise refusal(
            _("You lay after a debt only if a draw-two card is on top, and the rules say so."),
            needs("--after-debt", "draw_two", "after_debt=play"),
        )
    return AFTER_ACE if said["after_ace"] else AFTER_DEBT if said["after_debt"] else ORDINARY


def _debt(said: Said, options: RuleSet, top: Card, *, has_drawn: bool) -> int:
    debt: int | None = said["debt"]
    if debt and top.rank not in options["draw_two"]:
        words = _("There is no debt on the {card}, which is not a draw-two card under these rules.")
        raise refusal(
            words.format(card=card_label(*top)), check("--debt", options.pair("draw_two"))
        )
    if debt and has_drawn:
        raise refusal(_("You have drawn this turn, so you owe nothing."), leave_out("--debt"))
    if debt and debt % 2:
        words = _("Each card adds two to a debt, so you cannot owe {number}.")
        raise refusal(words.format(number=debt), check("--debt"))
    if debt is None:
        return 2 if top.rank in options["draw_two"] and not has_drawn else 0
    return debt


def _drawing(said: Said, options: RuleSet, kind: int) -> tuple[int, Card | None]:
    hand, drawn, most = said["hand"], said["drawn"] or (), options["max_draws"]
    draws = len(drawn) if said["draws"] is None else said["draws"]
    if len(drawn) > draws:
        words = _("You name {cards} as drawn, but say that you drew {number}.")
        cause = words.format(cards=cards_label(drawn), number=so_many_cards(draws))
        raise refusal(cause, check("--draws", "--drawn"))
    if missing := Counter(drawn) - Counter(hand):
        raise not_in_hand(list(missing.elements()))
    if draws and kind == AFTER_DEBT:
        words = _("After a debt you draw no more, so list its cards only in your hand.")
        raise refusal(words, check("--after-debt", "--draws", "--drawn"))
    if draws and options["after_draw"] == "pass":
        words = _("Under these rules your draw has ended your turn.")
        raise refusal(words, check("--draws", options.pair("after_draw")))
    if draws and kind == AFTER_ACE and options["ace_follow"] != "free":
        words = _("Under these rules you cannot draw and then follow an ace.")
        raise refusal(words, check("--draws", options.pair("ace_follow")))
    if most != "unlimited" and draws > most:
        words = _("You cannot have drawn {draws} cards: a turn allows {most}.")
        raise refusal(words.format(draws=draws, most=most))
    if draws >= len(hand):
        words = _(
            "You cannot have drawn {draws} of your {cards} this turn: you held at least one before."
        )
        raise refusal(words.format(draws=draws, cards=so_many_cards(len(hand))))
    if draws and not drawn and options["after_draw"] == "drawn_card":
        words = _("Only the card just drawn may open a play, so name it.")
        raise refusal(words, name_with("--drawn"))
    return draws, drawn[-1] if drawn else None
