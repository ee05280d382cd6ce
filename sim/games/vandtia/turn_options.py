"""Vändtia's house rules from the first turn on, in the order of the rule sheet."""

from collections.abc import Iterator

from vandsim.sim.games.vandtia.checks import (
    SPECIAL,
    TURN_EFFECTS,
    can_burn,
    ranks_with,
    ranks_with_any,
    runs_burn,
)
from vandsim.sim.games.vandtia.set_up_options import has_table_cards
from vandsim.sim.games.vandtia.sheet import Said, Sections
from vandsim.sim.options.kinds import FlagOr, Number, RanksOr, ranks_in_words
from vandsim.sim.options.option import ANY_VALUE, Option, choice, flag, ranks
from vandsim.sim.options.rulebook import RuleSet
from vandsim.sim.text.language import N_, _

_FITS_BY_NUMBER = {
    "reset": N_("{} is laid as usual, and anything goes on it."),
    "burn": N_("{} is laid as usual, and burns the pile."),
    "transparent": N_("{} is laid as usual, but is transparent: the card below it still rules."),
}


def _power(rules: RuleSet, option: Option) -> Iterator[str]:
    """A rank with a power goes on anything, unless `on_anything` leaves it out."""
    with_power, anywhere = ranks_with(rules, option.name), ranks_with(rules, "on_anything")
    yield option.sentence(tuple(sorted(with_power & anywhere)))
    if others := sorted(with_power - anywhere):
        yield _capitalised(_(_FITS_BY_NUMBER[option.name]).format(ranks_in_words(others)))


def _capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def _others_on_anything(rules: RuleSet, option: Option) -> Iterator[str]:
    special = ranks_with_any(rules, *SPECIAL)
    yield option.sentence(tuple(sorted(ranks_with(rules, option.name) - special)))


def _unless_burning(rules: RuleSet, option: Option) -> Iterator[str]:
    yield option.sentence(tuple(sorted(_acting(rules, option.name))))


def _acting(rules: RuleSet, *names: str) -> set[int]:
    """The ranks of these options, less the burn ranks, which do nothing else."""
    return ranks_with_any(rules, *names) - ranks_with(rules, "burn")


_TURN = (
    N_(
        "Lay one or more cards of one rank, equal to or higher than the top of the pile. "
        "Anything goes on an empty pile."
    ),
    Option(
        "lay_singly",
        RanksOr("all"),
        "none",
        "Ranks of which a play is one card. It overrules opening=lowest_all.",
        {
            "none": "",
            "all": N_("But every play is one card only."),
            ANY_VALUE: N_("{} is laid alone, one card at a time."),
        },
        usual=("all", "2,10"),
    ),
    choice(
        "after_pickup",
        "Who leads after a pick-up: the next player, or the same.",
        next=N_("A player who cannot lay picks up the pile, and the next player leads."),
        same=N_("A player who cannot lay picks up the pile. Whoever picks up leads again."),
    ),
    flag(
        "voluntary_pickup",
        False,
        "Whether a player who could lay may pick up the pile instead.",
        true=N_("A player who can lay may pick up the pile instead, unless it is empty."),
        false=N_("A player who can lay may not pick up the pile."),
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
    ),
    choice(
        "refill",
        "When the hand is refilled: straight after laying, or when the turn passes.",
        at_once=N_("After laying, refill the hand to {hand_size} cards while the stock lasts."),
        turn_end=N_(
            "When the turn passes, refill the hand to {hand_size} cards while the stock lasts. A "
            "player who has another turn refills before it only if the hand is empty."
        ),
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
    ),
)

_SPECIAL_CARDS = (
    Said(
        ranks(
            "reset",
            "2",
            "Ranks that go on anything, and that anything goes on.",
            N_("{} goes on anything, and anything goes on it."),
            "none",
            "2,5",
        ),
        by=_power,
    ),
    Said(N_("No card resets the pile."), when=lambda rules: not ranks_with(rules, "reset")),
    Said(
        ranks(
            "transparent",
            "none",
            "Ranks that go on anything while the card below still rules.",
            N_("{} goes on anything and is transparent: the card below it still rules."),
            "3",
            "8",
        ),
        by=_power,
    ),
    ranks(
        "lower",
        "none",
        "Ranks after which the next card must be equal or lower.",
        N_(
            "{} is laid as usual, but calls for an equal or lower card next. Cards that go on "
            "anything still go on it."
        ),
        "7",
    ),
    Said(
        Option(
            "on_anything",
            RanksOr("auto"),
            "auto",
            "Ranks that fit on any pile; auto is the reset, burn and transparent ranks. Any other "
            "fits by its number, and keeps its power.",
            {"none": "", "auto": "", ANY_VALUE: N_("{} goes on anything.")},
            usual=("2",),
        ),
        by=_others_on_anything,
    ),
    Said(
        ranks(
            "skip",
            "none",
            "Ranks that make the next player miss a turn.",
            N_("{} makes the next player miss a turn."),
            "8",
        ),
        by=_unless_burning,
    ),
    Said(
        ranks(
            "reverse",
            "none",
            "Ranks that turn the direction of play, before any skip.",
            N_("{} turns the direction of play."),
            "9",
        ),
        by=_unless_burning,
    ),
    Said(
        choice(
            "effects_per",
            "Whether a skip or a reverse acts once for a play, or once for each card.",
            play=N_("A play skips or turns the direction once, however many cards it has."),
            card=N_(
                "Each card of a play skips one more player, or turns the direction again. The "
                "count goes on round the table, and includes the player who laid."
            ),
        ),
        when=lambda rules: _acting(rules, "skip", "reverse"),
    ),
    Said(
        ranks(
            "play_again",
            "none",
            "Ranks that give the same player another turn.",
            N_("{} gives the same player another turn."),
            "2",
        ),
        by=_unless_burning,
    ),
    Said(
        ranks(
            "cover",
            "none",
            "Ranks that the same player must cover at once, with any card.",
            N_(
                "{} must be covered: the same player lays again at once, and any card fits. They "
                "may neither pick up nor take a chance instead."
            ),
            "2",
        ),
        by=_unless_burning,
    ),
    Said(
        N_("When a card both turns the direction and skips, the direction turns first."),
        when=lambda rules: _acting(rules, "skip") & _acting(rules, "reverse"),
    ),
    Said(
        N_("When a player has another turn, nobody is skipped."),
        when=lambda rules: _acting(rules, "skip") & _acting(rules, "play_again", "cover"),
    ),
)

_BURNING = (
    Said(
        ranks(
            "burn",
            "10",
            "Ranks that go on anything and burn the pile.",
            N_("{} goes on anything and burns the pile."),
            "none",
        ),
        by=_power,
    ),
    Said(
        N_("No card burns the pile by its rank."), when=lambda rules: not ranks_with(rules, "burn")
    ),
    flag(
        "lower_blocks_burn",
        False,
        "Whether a burn rank is barred from going on a lower rank.",
        true=N_("The exception: it may not go on a card that calls for a lower one."),
        false="",
    ),
    flag(
        "quads_burn",
        True,
        "Whether four or more cards of one rank in an unbroken run burn the pile.",
        true=N_(
            "Four or more of one rank in an unbroken run on top burn the pile, whoever laid them."
        ),
        false=N_("Four of one rank do not burn the pile."),
    ),
    Said(
        ranks(
            "pair_burns",
            "none",
            "Ranks of which two or more in an unbroken run burn the pile.",
            N_("{} burns the pile when it lies on another of its rank."),
            "A",
        ),
        by=_unless_burning,
    ),
    Said(
        N_("A transparent card breaks a run of another rank, but makes a run of its own."),
        when=lambda rules: runs_burn(rules) and ranks_with(rules, "transparent"),
    ),
    flag(
        "cut_in",
        False,
        "Instick: whether a player may lay out of turn to burn the pile by a run.",
        true=N_(
            "Before each turn, any other player may cut in by laying all their cards of the top "
            "rank, if that burns the pile by a run and is no forbidden finish. Play goes on from "
            "their seat."
        ),
        false="",
    ),
    Said(
        flag(
            "burn_plays_again",
            True,
            "Whether the player who burns the pile has another turn.",
            true=N_("A burnt pile leaves the game, and the player who burnt it has another turn."),
            false=N_("A burnt pile leaves the game, and the next player leads."),
        ),
        when=can_burn,
    ),
    Said(
        N_("A play that burns the pile has no other effect on whose turn it is."),
        when=lambda rules: runs_burn(rules) and _acting(rules, *TURN_EFFECTS),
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
    ),
    flag(
        "face_up_singly",
        False,
        "Whether face-up cards are laid one at a time.",
        true=N_("A play may have only one face-up card."),
        false="",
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
    ),
    ranks(
        "no_finish",
        "none",
        "Ranks that a player may not go out on.",
        N_(
            "Nobody may go out on {}. Such a play has no effect: the player picks it up with the "
            "pile."
        ),
        "2,10",
        "2,10,A",
    ),
    flag(
        "no_finish_burn",
        False,
        "Whether a player may not go out on a play that would burn the pile.",
        true=N_(
            "Nobody may go out by burning the pile. Such a play has no effect: the player picks "
            "it up with the pile."
        ),
        false="",
    ),
    Said(
        N_("If the pile was empty, the turn then passes all the same."),
        when=lambda rules: (
            rules["after_pickup"] == "same"
            and (ranks_with(rules, "no_finish") or rules["no_finish_burn"])
        ),
    ),
    Option(
        "turn_limit",
        Number(1, 1_000_000, "turn"),
        "1000",
        "Turns after which a game counts as unfinished.",
        {ANY_VALUE: N_("A game that reaches {} is unfinished: nobody wins or comes last.")},
    ),
)

SECTIONS: Sections = {
    N_("A turn"): _TURN,
    N_("Special cards"): _SPECIAL_CARDS,
    N_("Burning"): _BURNING,
    N_("Table cards"): [Said(entry, when=has_table_cards) for entry in _TABLE_CARDS],
    N_("Winning"): _WINNING,
}
