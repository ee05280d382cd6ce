"""Vändtia's house rules for the deal, the swap and the opening, in the order of the rule sheet."""

from collections.abc import Iterator

from vandsim.sim.games.vandtia.checks import (
    SPECIAL,
    fewest_decks,
    opening_order,
    ranks_with_any,
    strength_order,
)
from vandsim.sim.options.kinds import Number, amount_in_words, ranks_in_words
from vandsim.sim.options.option import ANY_VALUE, Option, choice, flag
from vandsim.sim.options.rulebook import RuleSet
from vandsim.sim.options.sheet import Said, Sections
from vandsim.sim.text.language import N_, _


def has_table_cards(rules: RuleSet) -> bool:
    return bool(rules["table_cards"])


def _weakest_starts(rules: RuleSet) -> bool:
    return bool(rules["opening"] != "dealer_left")


def places(rules: RuleSet) -> dict[str, object]:
    special = [rank for rank in strength_order(rules) if rank in ranks_with_any(rules, *SPECIAL)]
    cards = _(", then ").join(ranks_in_words([rank]) for rank in special)
    return {"cards": cards, "hand_size": rules["hand_size"]}


def head_start(rules: RuleSet, cards: int) -> str:
    hidden = rules["table_cards"] - cards
    if not hidden:
        return _("As a head start, {player} is dealt no hidden cards.")
    sentence = (
        _("As a head start, {player} is dealt only {cards} face down.")
        if cards > 0
        else _("As a handicap, {player} is dealt {cards} face down.")
    )
    return sentence.format(player="{player}", cards=amount_in_words(hidden, "card"))


def _lowest_at_the_start(rules: RuleSet, option: Option) -> Iterator[str]:
    """How the opening departs from the order in which cards are laid."""
    if opening_order(rules) != strength_order(rules):
        yield rules.sentence(option.name)
    elif ranks_with_any(rules, *SPECIAL):
        yield option.sentence("strength", **places(rules))


_DEAL = (
    Option(
        "decks",
        Number(1, 2, "deck", word="auto"),
        "auto",
        "Decks of 52 in the pack; auto is the fewest that cover the deal, jokers not counted.",
        {ANY_VALUE: N_("Shuffle {} of 52 cards.")},
        usual=("2",),
        automatic=fewest_decks,
        title=N_("Decks"),
        question=N_("How many decks do you play with?"),
        labels={"auto": N_("As few decks as will do"), ANY_VALUE: N_("Playing with {}")},
    ),
    Option(
        "jokers",
        Number(0, 4, "joker"),
        "0",
        "Jokers in the pack: rank X, above the ace, transparent unless under reset or burn.",
        {"0": "", ANY_VALUE: N_("Add {} to the pack.")},
        usual=("2",),
        title=N_("Jokers"),
        question=N_("How many jokers are in the pack?"),
        labels={"0": N_("No jokers"), ANY_VALUE: N_("Playing with {}")},
    ),
    Option(
        "table_cards",
        Number(0, 6, "card"),
        "3",
        "Hidden cards dealt to each player, and as many face up. With none there is no swap.",
        {
            "0": N_("No cards are dealt to the table, so there is no swap."),
            ANY_VALUE: N_("Deal each player {} face down (hidden), and as many face up on them."),
        },
        usual=("0", "2", "4"),
        title=N_("Table cards"),
        question=N_("How many hidden cards is each player dealt, with as many face up?"),
        labels={"0": N_("No table cards"), ANY_VALUE: N_("{} face down and as many face up")},
    ),
    Option(
        "hand_size",
        Number(2, 6, "card"),
        "3",
        "Cards dealt to each hand, and the size that it is refilled to.",
        {ANY_VALUE: N_("Deal each player a hand of {}. The rest is the stock, face down.")},
        usual=("2", "4", "5"),
        title=N_("Cards in hand"),
        question=N_("How many cards is each player dealt in hand?"),
        labels={ANY_VALUE: N_("A hand of {}")},
    ),
)

_SWAP = (
    flag(
        "swap",
        True,
        "Whether players may exchange hand and face-up cards before play.",
        true=N_("In turn, each player may exchange any hand cards for their own face-up cards."),
        false=N_("Nobody may exchange hand cards for face-up cards."),
        title=N_("Swapping before play"),
        question=N_("May players swap hand cards for their face-up cards before play?"),
        labels={"false": N_("No swapping")},
    ),
    choice(
        "swap_stacking",
        "Whether hand cards may be stacked on face-up cards of their rank before play, and whose.",
        off="",
        own=N_(
            "Then, once round the table, each player may lay a hand card on their own face-up "
            "card of the same rank, refill, and repeat. At least one card must stay in hand."
        ),
        any=N_(
            "Then, once round the table, each player may lay a hand card on anyone's face-up "
            "card of the same rank, refill, and repeat. At least one card must stay in hand."
        ),
        title=N_("Stacking before play"),
        question=N_("May hand cards be stacked on face-up cards of their rank before play?"),
        labels={
            "off": N_("No stacking before play"),
            "own": N_("Stacking on your own face-up cards"),
            "any": N_("Stacking on anyone's face-up cards"),
        },
    ),
    flag(
        "swap_again",
        False,
        "Whether a player may also exchange cards while stacking. Needs swap_stacking.",
        true=N_(
            "While stacking, a player may also exchange a hand card for one of their own face-up "
            "places, and takes all the cards that lie there. A card is stacked on the tallest "
            "place of its rank."
        ),
        false="",
        title=N_("Swapping while stacking"),
        question=N_("May a player go on swapping cards while stacking?"),
        labels={"false": N_("No swapping while stacking")},
    ),
)

_OPENING = (
    choice(
        "opening",
        "Who starts, and whether they must lead their weakest rank: one card or more, or all.",
        lowest_card=N_("Whoever holds the lowest hand card starts, and must lead that rank."),
        lowest_holder=N_("Whoever holds the lowest hand card starts, and may lead any rank."),
        dealer_left=N_("The player at the dealer's left starts, and may lead any rank."),
        lowest_all=N_(
            "Whoever holds the lowest hand card starts, and must lead every hand card of that rank."
        ),
        title=N_("Who starts"),
        question=N_("Who starts, and with what?"),
        labels={
            "lowest_card": N_("The lowest card starts, and must be led"),
            "lowest_holder": N_("The lowest card starts, with any lead"),
            "dealer_left": N_("The dealer's left starts"),
            "lowest_all": N_("The lowest card starts, and all of that rank must be led"),
        },
    ),
    Said(
        choice(
            "opening_order",
            "What is weakest for the opening: by strength, 2 3 … A X, or 3 4 … A 2 X.",
            strength=N_("For this, special cards count as the highest: {cards}."),
            two_low=N_("For this, every card counts by its number, so a 2 is the lowest."),
            two_high=N_("For this, a 2 counts above an ace, and other cards by their numbers."),
            title=N_("The lowest card at the start"),
            question=N_("Which card counts as the lowest when you see who starts?"),
            labels={
                "strength": N_("Special cards count as high at the start"),
                "two_low": N_("A 2 counts as the lowest at the start"),
                "two_high": N_("Only a 2 or a joker counts above an ace at the start"),
            },
        ),
        when=_weakest_starts,
        by=_lowest_at_the_start,
    ),
    Said(
        choice(
            "opening_tie",
            "Who starts if several hold the weakest card: by seat, by next card, or at random.",
            seat=N_("On a tie, the first of those players from the dealer's left starts."),
            next_card=N_(
                "On a tie, compare those hands card by card, lowest first: the lower hand "
                "starts, and not one that runs out. Between equal hands, the first from the "
                "dealer's left starts."
            ),
            random=N_("On a tie, one of those cards is picked at random, and its holder starts."),
            title=N_("A tie for the start"),
            question=N_("Who starts if several players hold the lowest card?"),
            labels={
                "seat": N_("The first from the dealer's left wins a tie"),
                "next_card": N_("The next lowest card settles a tie"),
                "random": N_("Suits or lots settle a tie"),
            },
        ),
        when=_weakest_starts,
    ),
    flag(
        "starter_card",
        False,
        "Whether the top stock card starts the pile. Refused with a forced lead.",
        true=N_(
            "Before the first turn, the top card of the stock starts the pile. It decides what "
            "fits and begins a run, but has no other power. If its rank burns, it leaves the "
            "game and the pile starts empty."
        ),
        false="",
        title=N_("Turning up a starting card"),
        question=N_("Is the top card of the stock turned up to start the pile?"),
        labels={"false": N_("No starting card")},
    ),
    N_("Play goes clockwise."),
)

SECTIONS: Sections = {
    N_("Deal"): _DEAL,
    N_("Swap"): [Said(option, when=has_table_cards) for option in _SWAP],
    N_("Opening"): _OPENING,
}
