"""The house rules for a turn of Vändåtta, as its part of the rule sheet: see `options`."""

from collections.abc import Iterator

from vandsim.sim.options.kinds import Number
from vandsim.sim.options.option import ANY_VALUE, Option, choice, flag, ranks
from vandsim.sim.options.rulebook import RuleSet
from vandsim.sim.options.sheet import Said, if_it_matters
from vandsim.sim.text.language import N_, _


def _on_an_ace(rules: RuleSet, option: Option) -> Iterator[str]:
    usual = _("On an ace, lay a regular card of its suit.")
    yield " ".join([usual, rules.sentence("ace_on_ace"), rules.sentence("eight_on_ace")])


def _on_a_wild_card(rules: RuleSet, option: Option) -> Iterator[str]:
    usual = _("On {wild}, lay a regular card of the called suit.").format(
        **rules.rulebook.places(rules)
    )
    yield " ".join([usual, rules.sentence("eight_on_eight"), rules.sentence("ace_on_eight")])


def _said_above(rules: RuleSet) -> bool:
    return False


WHAT_FITS = (
    N_("On a regular card, lay a card of its suit (the ace too), one of its rank, or {wild}."),
    Said(
        flag(
            "ace_on_ace",
            True,
            "Whether an ace may open a play on an ace.",
            true=N_("Any ace fits on an ace."),
            false=N_("No ace fits on an ace."),
            title=N_("Ace on ace"),
            question=N_("May an ace be laid on an ace?"),
            labels={"false": N_("No ace on an ace")},
        ),
        by=_on_an_ace,
    ),
    Said(
        flag(
            "eight_on_ace",
            False,
            "Whether a wild card may open a play on an ace.",
            true=N_("{wild} fits on an ace."),
            false=N_("{wild} does not fit on an ace."),
            title=N_("Wild card on ace"),
            question=N_("May an 8, or whichever card is wild, be laid on an ace?"),
            labels={"false": N_("No wild card on an ace")},
        ),
        when=_said_above,
    ),
    Said(
        flag(
            "eight_on_eight",
            False,
            "Whether a wild card may open a play on a wild card.",
            true=N_("{wild} fits on {wild}."),
            false=N_("{wild} does not fit on {wild}."),
            title=N_("Wild card on wild card"),
            question=N_("May an 8, or whichever card is wild, be laid on another?"),
            labels={"false": N_("No wild card on a wild card")},
        ),
        by=_on_a_wild_card,
    ),
    Said(
        flag(
            "ace_on_eight",
            False,
            "Whether the ace of the called suit may open a play on a wild card.",
            true=N_("An ace of the called suit fits on {wild}."),
            false=N_("No ace fits on {wild}."),
            title=N_("Ace on wild card"),
            question=N_("When a suit has been called, may its ace be laid?"),
            labels={"false": N_("No ace on a wild card")},
        ),
        when=_said_above,
    ),
)

STACKING = (
    choice(
        "stacking",
        "Which ranks may be laid several at a time.",
        all=N_(
            "After a card that fits, any others of its rank may follow in the same turn, in any "
            "order. The last is the top card. Special cards may be stacked too."
        ),
        regular=N_(
            "After a regular card that fits, any others of its rank may follow in the same turn, "
            "in any order. The last is the top card. Special cards go one at a time."
        ),
        off=N_("Only one card is laid in a turn."),
        title=N_("Laying several cards"),
        question=N_("May several cards of one rank be laid at once?"),
        labels={
            "all": N_("Stacking any rank"),
            "regular": N_("Stacking only regular cards"),
            "off": N_("One card at a time"),
        },
    ),
)

DRAWING = (
    flag(
        "voluntary_draw",
        True,
        "Whether a player who could lay may draw instead.",
        true=N_("A player who cannot or will not lay draws a card."),
        false=N_("A player who cannot lay draws a card. Whoever can lay must."),
        title=N_("Drawing by choice"),
        question=N_("May a player who could lay draw instead?"),
        labels={"false": N_("No drawing by choice")},
    ),
    choice(
        "after_draw",
        "Which cards may be laid after a draw; pass means none, and one draw ends the turn.",
        drawn_card=N_("After a draw, only the card just drawn may open a play, if it fits."),
        any_card=N_("After a draw, any card in the hand that fits may open a play."),
        **{"pass": N_("One draw ends the turn, even if the card fits.")},
        title=N_("Laying after a draw"),
        question=N_("What may a player lay after drawing?"),
        labels={
            "drawn_card": N_("Only the drawn card after a draw"),
            "any_card": N_("Any card after a draw"),
            "pass": N_("A draw ends the turn"),
        },
    ),
    if_it_matters(
        Option(
            "max_draws",
            Number(1, 1_000, "card", word="unlimited"),
            "3",
            "The most cards that a player draws in one turn.",
            {
                "1": N_(
                    "A player draws only 1 card in a turn. If nothing is laid then, the turn ends."
                ),
                "unlimited": N_(
                    "Drawing goes on until a card is laid or there is nothing left to draw."
                ),
                ANY_VALUE: N_(
                    "A player who does not lay draws again, up to {} in all. If nothing is laid "
                    "then, the turn ends."
                ),
            },
            usual=("1", "unlimited"),
            title=N_("Draws in a turn"),
            question=N_("How many cards may a player draw in one turn?"),
            labels={"unlimited": N_("Drawing without limit"), ANY_VALUE: N_("Drawing at most {}")},
        )
    ),
)

SPECIAL_CARDS = (
    choice(
        "eight_calls",
        "What the player of a wild card calls: a suit, or a suit and a regular rank.",
        suit=N_("A player who lays {wild} calls a suit."),
        card=N_(
            "A player who lays {wild} calls a suit and a regular rank. "
            "A regular card of either fits."
        ),
        title=N_("Calling"),
        question=N_("What does the player of an 8, or whichever card is wild, call?"),
        labels={"suit": N_("Calling only a suit"), "card": N_("Calling a suit and a rank")},
    ),
    Option(
        "ace_draws",
        Number(0, 4, "card"),
        "1",
        "Cards that every other player draws for each ace laid, the starting ace too.",
        {
            "0": N_("An ace makes nobody draw."),
            ANY_VALUE: N_("For each ace laid, every other player, clockwise, draws {}."),
        },
        usual=("0", "2"),
        title=N_("Drawing for an ace"),
        question=N_("How many cards do the others draw for an ace?"),
        labels={"0": N_("No drawing for an ace"), ANY_VALUE: N_("Drawing {} for an ace")},
    ),
    flag(
        "ace_plays_again",
        True,
        "Whether the player who lays an ace has a fresh turn.",
        true=N_("The player who laid an ace then has a fresh turn."),
        false=N_("After an ace, the turn passes as usual."),
        title=N_("Another turn after an ace"),
        question=N_("Does the player who lays an ace have another turn?"),
        labels={"false": N_("No extra turn after an ace")},
    ),
    choice(
        "ace_follow",
        "Whether the fresh turn after an ace is ordinary, must lay, or ends with one draw.",
        free="",
        required=N_(
            "Aces may be laid only if the hand then holds a regular card of the top ace's suit. "
            "In the fresh turn the player must lay, and any card that fits will do."
        ),
        draw_one=N_(
            "In the fresh turn, a player who does not lay at once draws one card, and the turn "
            "ends."
        ),
        title=N_("Following an ace"),
        question=N_("Must a player follow their own ace with another card?"),
        labels={
            "free": N_("An ordinary turn after an ace"),
            "required": N_("An ace must be followed"),
            "draw_one": N_("Follow an ace or draw one"),
        },
    ),
    flag(
        "ace_then_out",
        True,
        "Whether aces may be laid when they leave exactly one card in hand.",
        true="",
        false=N_("Aces may not be laid if they would leave exactly one card in hand."),
        title=N_("An ace just before the last card"),
        question=N_("May a player lay an ace that leaves them just one card?"),
        labels={"false": N_("No ace just before the last card")},
    ),
)

POWERS = (
    ranks(
        "skip",
        "none",
        "Regular ranks that make the next player miss a turn.",
        N_("After {}, the next player misses a turn, however many were laid."),
        "J",
        title=N_("Skipping a player"),
        question=N_("Which cards make the next player miss a turn?"),
        labels={"none": N_("No skipping"), ANY_VALUE: N_("{} skips a player")},
    ),
    ranks(
        "reverse",
        "none",
        "Regular ranks that turn the direction of play, before any skip.",
        N_(
            "After {}, play changes direction, however many were laid, and before any skip. "
            "Each round starts clockwise."
        ),
        "Q",
        title=N_("Changing direction"),
        question=N_("Which cards turn the direction of play?"),
        labels={"none": N_("No change of direction"), ANY_VALUE: N_("{} turns the direction")},
    ),
    ranks(
        "draw_two",
        "none",
        "Regular ranks that add two cards each to a debt, for the next player to draw or pass on.",
        N_(
            "Laying {} adds two cards to a debt. The next player either lays the same rank, which "
            "adds to the debt and passes it on, or draws it all."
        ),
        "2",
        title=N_("Draw two"),
        question=N_("Which cards make the next player draw two?"),
        labels={"none": N_("No draw-two cards"), ANY_VALUE: N_("Drawing two for {}")},
    ),
    if_it_matters(
        choice(
            "after_debt",
            "Whether drawing a debt ends the turn, or the player may then lay.",
            **{"pass": N_("Drawing the debt is the whole turn.")},
            play=N_(
                "After drawing the debt, the player may lay any card that fits, but draws no more."
            ),
            title=N_("Laying after drawing two"),
            question=N_("May a player lay after drawing for a draw-two card?"),
            labels={
                "pass": N_("Drawing two ends the turn"),
                "play": N_("Laying after drawing two"),
            },
        )
    ),
)

LAST_TURN = (
    N_("A play that takes a hand from two or more cards to one or none must be declared."),
    Option(
        "missed_call_penalty",
        Number(0, 10, "card"),
        "3",
        "Cards drawn for not declaring the last turn; it touches only strategies that forget.",
        {
            "0": N_("There is no penalty for forgetting."),
            ANY_VALUE: N_(
                "A player who forgets draws {} at once, and is out only if the hand is still empty."
            ),
        },
        usual=("0",),
        title=N_("Forgetting to declare"),
        question=N_("How many cards does a player draw for forgetting to declare their last card?"),
        labels={"0": N_("No penalty for forgetting"), ANY_VALUE: N_("Drawing {} for forgetting")},
    ),
)
