"""Vändtia's house rules from the first turn on, in the order of the rule sheet."""

from vandsim.sim.games.vandtia import power_options
from vandsim.sim.games.vandtia.checks import ranks_with
from vandsim.sim.games.vandtia.set_up_options import has_table_cards
from vandsim.sim.options.kinds import FlagOr, Number, RanksOr
from vandsim.sim.options.option import ANY_VALUE, Option, choice, flag, ranks
from vandsim.sim.options.sheet import Said, Sections, if_it_is_set
from vandsim.sim.text.language import N_

_TURN = (
    N_(
        "Lay one or more cards of one rank, equal to or higher than the top of the pile. "
        "The ace is highest, and suits do not matter. Anything goes on an empty pile."
    ),
    Option(
        "lay_singly",
        RanksOr("all"),
        "none",
        "Ranks of which a play is one card. It overrules opening=lowest_all.",
        {
            "none": "",
            "all": N_("Even equal cards must be laid one at a time."),
            ANY_VALUE: N_("{} is laid alone, one card at a time."),
        },
        usual=("all", "2,10"),
        title=N_("Laying one card at a time"),
        question=N_("Which cards may only be laid one at a time?"),
        labels={
            "none": N_("Laying several of any rank"),
            "all": N_("One card at a time"),
            ANY_VALUE: N_("{} is laid alone"),
        },
    ),
    choice(
        "after_pickup",
        "Who leads after a pick-up: the next player, or the same.",
        next=N_("A player who cannot lay picks up the pile, and the next player leads."),
        same=N_("A player who cannot lay picks up the pile. Whoever picks up leads again."),
        title=N_("Who leads after a pick-up"),
        question=N_("Who leads after someone has picked up the pile?"),
        labels={
            "next": N_("The next player leads after a pick-up"),
            "same": N_("Whoever picks up leads"),
        },
    ),
    choice(
        "chance_card",
        "When a player may turn the top stock card, blind, instead of laying or picking up.",
        off="",
        when_stuck=N_(
            "A player who cannot lay may instead take a chance on the top card of the stock. If "
            "it fits, it is laid with its full effect; if not, it goes to the hand with the pile."
        ),
        any_time=N_(
            "A player who is to lay or pick up may instead take a chance on the top card of the "
            "stock. If it fits, it is laid with its full effect; if not, it goes to the hand with "
            "the pile."
        ),
        title=N_("Chancing a card"),
        question=N_("May a player chance the top card of the stock?"),
        labels={
            "off": N_("No chancing"),
            "when_stuck": N_("Chancing a card when stuck"),
            "any_time": N_("Chancing a card at any time"),
        },
    ),
    Said(
        N_("No chance may be taken instead of the opening lead."),
        when=lambda rules: (
            rules["chance_card"] == "any_time" and rules["opening"] in ("lowest_card", "lowest_all")
        ),
    ),
    flag(
        "chance_on_empty",
        True,
        "Whether the chance card may be turned while the pile is empty.",
        true="",
        false=N_("No chance may be taken while the pile is empty."),
        title=N_("Chancing on an empty pile"),
        question=N_("May a player chance a card when the pile is empty?"),
        labels={"false": N_("No chancing on an empty pile")},
    ),
    flag(
        "voluntary_pickup",
        False,
        "Whether a player who could lay may pick up the pile instead.",
        true=N_("A player who can lay may pick up the pile instead, unless it is empty."),
        false=N_("A player who can lay may not pick up the pile."),
        title=N_("Picking up by choice"),
        question=N_("May a player who could lay pick up the pile instead?"),
        labels={"false": N_("No picking up by choice")},
    ),
    choice(
        "refill",
        "When the hand is refilled: straight after laying, or when the turn passes.",
        at_once=N_("After laying, refill the hand to {hand_size} cards while the stock lasts."),
        turn_end=N_(
            "When the turn passes, refill the hand to {hand_size} cards while the stock lasts. A "
            "player who has another turn refills before it only if the hand is empty."
        ),
        title=N_("When to refill"),
        question=N_("When does a player refill their hand?"),
        labels={
            "at_once": N_("Refilling straight after laying"),
            "turn_end": N_("Refilling when the turn passes"),
        },
    ),
    flag(
        "refill_follows",
        False,
        "Whether refill cards of the rank just laid may be added. Refused with refill=turn_end.",
        true=N_(
            "If the refill brings the rank just laid from the hand, those cards may be added at "
            "once, with a new refill, until the pile burns. It all counts as one play."
        ),
        false="",
        title=N_("Adding cards just drawn"),
        question=N_("May a player who draws the rank that they just laid add it at once?"),
        labels={"false": N_("No adding cards just drawn")},
    ),
)

_TABLE_CARDS = (
    flag(
        "hand_with_face_up",
        False,
        "Whether face-up cards may go in the same play as the last hand cards of their rank.",
        true=N_(
            "With hand and stock empty, play the face-up cards by the same rules. They may also "
            "go together with the last hand cards, if all are of one rank and the stock is empty. "
            "After a pick-up, the hand must be emptied again first."
        ),
        false=N_(
            "With hand and stock empty, play the face-up cards by the same rules, never together "
            "with hand cards. After a pick-up, the hand must be emptied again first."
        ),
        title=N_("Hand and face-up cards together"),
        question=N_("May face-up cards be laid with the last hand cards of their rank?"),
        labels={"false": N_("Hand and face-up cards apart")},
    ),
    flag(
        "face_up_singly",
        False,
        "Whether face-up cards are laid one at a time.",
        true=N_("A play may have only one face-up card."),
        false="",
        title=N_("Face-up cards one at a time"),
        question=N_("Must face-up cards be laid one at a time?"),
        labels={"false": N_("Several face-up cards at a time")},
    ),
    Option(
        "pickup_takes_face_up",
        FlagOr(("optional", "rank")),
        "false",
        "Whether picking up while on face-up cards also takes one of them; optional is one or "
        "none, and rank is one or more of a rank.",
        {
            "false": "",
            "true": N_(
                "A player who picks up while on face-up cards also takes one of them, by choice."
            ),
            "optional": N_(
                "A player who picks up while on face-up cards may also take one of them."
            ),
            "rank": N_(
                "A player who picks up while on face-up cards also takes one or more of them, "
                "all of one rank."
            ),
        },
        usual=("true", "optional", "rank"),
        title=N_("Picking up a face-up card"),
        question=N_("Does a player who picks up while on face-up cards take one of those too?"),
        labels={
            "false": N_("Face-up cards stay at a pick-up"),
            "true": N_("A pick-up takes one face-up card"),
            "optional": N_("A pick-up may take one face-up card"),
            "rank": N_("A pick-up takes face-up cards of one rank"),
        },
    ),
    N_(
        "Hidden cards come last, one a turn, blind. One that fits is laid with its full effect; "
        "one that does not goes to the hand with the pile."
    ),
)

_WINNING = (
    choice(
        "goal",
        "Whether the game ends when one player is out, or when only one is left.",
        first_out=N_(
            "The first player with no cards wins, and the game ends. Whoever has most cards left "
            "comes last."
        ),
        last_left=N_(
            "The first player with no cards wins, and play goes on until only one has cards and "
            "comes last. A player who goes out gets no extra turn."
        ),
        title=N_("The end of the game"),
        question=N_("Does the game end with the first player out, or go on until one is left?"),
        labels={
            "first_out": N_("First out ends the game"),
            "last_left": N_("Playing until one is left"),
        },
    ),
    ranks(
        "no_finish",
        "none",
        "Ranks that a player may not go out on.",
        N_("Nobody may go out on {}. Whoever lays that last picks it up again, with the pile."),
        "2,10",
        "2,10,A",
        title=N_("Cards that you cannot go out on"),
        question=N_("Which cards may a player not go out on?"),
        labels={"none": N_("Going out on any card"), ANY_VALUE: N_("No going out on {}")},
    ),
    flag(
        "no_finish_burn",
        False,
        "Whether a player may not go out on a play that would burn the pile.",
        true=N_(
            "Nobody may go out by burning the pile. Whoever tries picks the cards up again, with "
            "the pile."
        ),
        false="",
        title=N_("No going out by burning"),
        question=N_("Is it forbidden to go out by burning the pile?"),
        labels={"false": N_("Going out by burning")},
    ),
    Said(
        N_("If the pile was empty, the turn then passes all the same."),
        when=lambda rules: (
            rules["after_pickup"] == "same"
            and (ranks_with(rules, "no_finish") or rules["no_finish_burn"])
        ),
    ),
    if_it_is_set(
        Option(
            "turn_limit",
            Number(1, 1_000_000, "turn"),
            "1000",
            "Turns after which a game counts as unfinished.",
            {ANY_VALUE: N_("A game that reaches {} is unfinished: nobody wins or comes last.")},
            title=N_("Turn limit"),
            question=N_("After how many turns is a game given up?"),
            labels={ANY_VALUE: N_("Giving up a game after {}")},
        )
    ),
)

SECTIONS: Sections = {
    N_("A turn"): _TURN,
    **power_options.SECTIONS,
    N_("Table cards"): [Said(entry, when=has_table_cards) for entry in _TABLE_CARDS],
    N_("Winning"): _WINNING,
}
