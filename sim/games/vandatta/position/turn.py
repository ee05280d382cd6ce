"""What a Vändåtta position says of the turn under way: the call, a debt, and any draws."""

from collections.abc import Sequence
from dataclasses import dataclass

from vandsim.sim.games.vandatta.cards import Cards, card, single, text
from vandsim.sim.games.vandatta.table import AFTER_ACE, AFTER_DEBT, ORDINARY
from vandsim.sim.options.rulebook import RuleSet
from vandsim.sim.positions.fields import cards_text
from vandsim.sim.positions.reading import Said
from vandsim.sim.text.cards import ACE, Card, card_label, card_name
from vandsim.sim.text.errors import InputError
from vandsim.sim.text.language import _
from vandsim.sim.text.spelling import counted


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
        raise InputError(words.format(card=card_label(*top)))
    if top.rank != options["wild"] and called is not None:
        wild = options.text("wild")
        raise InputError(
            f"A suit is called only on {'an' if wild == '8' else 'a'} {wild}, but the top card is "
            f"the {card_name(*top)}. Leave out --called."
        )
    return called


def _called_rank(said: Said, options: RuleSet, top: Card) -> int:
    """A wild card that stands as the starting card has no rank called."""
    rank: int | None = said["called_rank"]
    is_called = options["eight_calls"] == "card" and top.rank == options["wild"]
    if rank is None:
        if is_called and not (options["starter"] == "stands" and said["called"] == top.suit):
            raise InputError("Under eight_calls=card, say the rank too, as in --called-rank K.")
        return 0
    if not is_called:
        raise InputError(
            "A rank is called only on a wild card, under eight_calls=card. Leave out --called-rank."
        )
    if rank == options["wild"] or not options["lowest_rank"] <= rank < ACE:
        raise InputError(
            f"--called-rank must be a regular rank of the pack, not {card_name(rank)}."
        )
    return rank


def _kind(said: Said, options: RuleSet, top: Card) -> int:
    if said["after_ace"] and not (top.rank == ACE and options["ace_plays_again"]):
        raise InputError("--after-ace needs an ace on top, and ace_plays_again=true.")
    if said["after_debt"] and not (
        top.rank in options["draw_two"] and options["after_debt"] == "play"
    ):
        raise InputError("--after-debt needs a draw_two card on top, and after_debt=play.")
    return AFTER_ACE if said["after_ace"] else AFTER_DEBT if said["after_debt"] else ORDINARY


def _debt(said: Said, options: RuleSet, top: Card, *, has_drawn: bool) -> int:
    debt: int | None = said["debt"]
    if debt and top.rank not in options["draw_two"]:
        raise InputError(
            f"There is no debt on the {card_name(*top)}, since "
            f"draw_two={options.text('draw_two')}. Leave out --debt."
        )
    if debt and has_drawn:
        raise InputError("You have drawn this turn, so you owe nothing. Leave out --debt.")
    if debt and debt % 2:
        raise InputError(f"Each card adds two to a debt, so --debt cannot be {debt}.")
    if debt is None:
        return 2 if top.rank in options["draw_two"] and not has_drawn else 0
    return debt


def _drawing(said: Said, options: RuleSet, kind: int) -> tuple[int, Card | None]:
    hand, drawn, most = said["hand"], said["drawn"] or (), options["max_draws"]
    draws = len(drawn) if said["draws"] is None else said["draws"]
    if len(drawn) > draws:
        raise InputError(f"--draws is {draws}, but --drawn names {cards_text(drawn)}.")
    if missing := as_set(drawn) - as_set(hand):
        raise InputError(f"You drew {text(missing)}, so list it in --hand too.")
    if draws and kind == AFTER_DEBT:
        raise InputError("After a debt you draw no more, so list its cards only in --hand.")
    if draws and options["after_draw"] == "pass":
        raise InputError("Under after_draw=pass, your draw has ended your turn.")
    if draws and kind == AFTER_ACE and options["ace_follow"] != "free":
        raise InputError(
            f"Under ace_follow={options['ace_follow']}, you cannot draw and then follow an ace."
        )
    if most != "unlimited" and draws > most:
        raise InputError(f"You cannot have drawn {draws} cards: a turn allows {most}.")
    if draws >= len(hand):
        raise InputError(
            f"You cannot have drawn {draws} of your {counted(len(hand), 'card')} this turn: "
            "you held at least one before."
        )
    if draws and not drawn and options["after_draw"] == "drawn_card":
        raise InputError("Only the card just drawn may open a play, so name it with --drawn.")
    return draws, drawn[-1] if drawn else None
