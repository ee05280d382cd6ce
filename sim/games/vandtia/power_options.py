"""Vändtia's house rules on special cards and burning, in the order of the rule sheet."""

from collections.abc import Iterator

from vandsim.sim.games.vandtia.checks import (
    SPECIAL,
    TURN_EFFECTS,
    can_burn,
    ranks_with,
    ranks_with_any,
    runs_burn,
)
from vandsim.sim.options.kinds import RanksOr, ranks_in_words
from vandsim.sim.options.option import ANY_VALUE, Option, choice, flag, ranks
from vandsim.sim.options.rulebook import RuleSet
from vandsim.sim.options.sheet import Said, Sections
from vandsim.sim.text.language import N_, _
from vandsim.sim.text.spelling import capitalised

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
        yield capitalised(_(_FITS_BY_NUMBER[option.name]).format(ranks_in_words(others)))


def _others_on_anything(rules: RuleSet, option: Option) -> Iterator[str]:
    special = ranks_with_any(rules, *SPECIAL)
    yield option.sentence(tuple(sorted(ranks_with(rules, option.name) - special)))


def _unless_burning(rules: RuleSet, option: Option) -> Iterator[str]:
    yield option.sentence(tuple(sorted(_acting(rules, option.name))))


def _acting(rules: RuleSet, *names: str) -> set[int]:
    """The ranks of these options, less the burn ranks, which do nothing else."""
    return ranks_with_any(rules, *names) - ranks_with(rules, "burn")


_SPECIAL_CARDS = (
    Said(
        ranks(
            "reset",
            "2",
            "Ranks that go on anything, and that anything goes on.",
            N_("{} goes on anything, and anything goes on it."),
            "none",
            "2,5",
            title=N_("Cards that anything goes on, like the 2"),
            question=N_("Which cards go on anything, and let anything be laid on them?"),
            labels={"none": N_("No card resets the pile"), ANY_VALUE: N_("{} resets the pile")},
        ),
        by=_power,
    ),
    Said(N_("No card resets the pile."), when=lambda rules: not ranks_with(rules, "reset")),
    Said(
        ranks(
            "burn",
            "10",
            "Ranks that go on anything and burn the pile.",
            N_("{} goes on anything and burns the pile."),
            "none",
            title=N_("Cards that burn the pile"),
            question=N_("Which cards burn the pile?"),
            labels={"none": N_("No rank burns the pile"), ANY_VALUE: N_("{} burns the pile")},
        ),
        by=_power,
    ),
    Said(
        N_("No card burns the pile by its rank."), when=lambda rules: not ranks_with(rules, "burn")
    ),
    Said(
        ranks(
            "transparent",
            "none",
            "Ranks that go on anything while the card below still rules.",
            N_("{} goes on anything and is transparent: the card below it still rules."),
            "3",
            "8",
            title=N_("Transparent cards"),
            question=N_("Which cards are transparent, so that the card below still rules?"),
            labels={"none": N_("No transparent cards"), ANY_VALUE: N_("{} is transparent")},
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
        title=N_("Cards that call for lower"),
        question=N_("After which cards must the next card be equal or lower?"),
        labels={"none": N_("No card calls for lower"), ANY_VALUE: N_("{} calls for lower")},
    ),
    flag(
        "lower_blocks_burn",
        False,
        "Whether a burn rank is barred from going on a lower rank.",
        true=N_("Not even a card that burns may go on one that calls for a lower card."),
        false="",
        title=N_("No burning on a call for lower"),
        question=N_("Is a burning card barred from going on a card that calls for lower?"),
        labels={"false": N_("Burning on a call for lower")},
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
            title=N_("Exceptions to which cards go on anything"),
            question=N_("Which cards may be laid on any pile?"),
            labels={
                "auto": N_("Special cards go on anything"),
                "none": N_("No card goes on anything"),
                ANY_VALUE: N_("Only {} goes on anything"),
            },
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
            title=N_("Skipping a player"),
            question=N_("Which cards make the next player miss a turn?"),
            labels={"none": N_("No skipping"), ANY_VALUE: N_("{} skips a player")},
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
            title=N_("Changing direction"),
            question=N_("Which cards turn the direction of play?"),
            labels={"none": N_("No change of direction"), ANY_VALUE: N_("{} turns the direction")},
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
            title=N_("Several skips or reverses"),
            question=N_("If several cards that skip or reverse are laid at once, does each count?"),
            labels={
                "play": N_("One skip or reverse for a play"),
                "card": N_("A skip or reverse for each card"),
            },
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
            title=N_("Cards that give another turn"),
            question=N_("Which cards give the same player another turn, without burning the pile?"),
            labels={
                "none": N_("No card gives another turn"),
                ANY_VALUE: N_("{} gives another turn"),
            },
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
            title=N_("Covering a card"),
            question=N_("Which cards must a player cover at once with another card?"),
            labels={"none": N_("No covering"), ANY_VALUE: N_("{} must be covered")},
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
    flag(
        "quads_burn",
        True,
        "Whether four or more cards of one rank in an unbroken run burn the pile.",
        true=N_(
            "Four or more of one rank in an unbroken run on top burn the pile, whoever laid them."
        ),
        false=N_("Four of one rank do not burn the pile."),
        title=N_("Four of a kind burn"),
        question=N_("Do four cards of one rank in a row burn the pile?"),
        labels={"false": N_("Four of a kind do not burn")},
    ),
    Said(
        ranks(
            "pair_burns",
            "none",
            "Ranks of which two or more in an unbroken run burn the pile.",
            N_("{} burns the pile when it lies on another of its rank."),
            "A",
            title=N_("Pairs that burn"),
            question=N_("Which cards burn the pile when two of them lie in a row?"),
            labels={"none": N_("No pair burns"), ANY_VALUE: N_("{} burns in pairs")},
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
        title=N_("Cutting in (instick)"),
        question=N_("May a player lay out of turn to complete four of a kind?"),
        labels={"false": N_("No cutting in")},
    ),
    Said(
        flag(
            "burn_plays_again",
            True,
            "Whether the player who burns the pile has another turn.",
            true=N_("A burnt pile leaves the game, and the player who burnt it has another turn."),
            false=N_("A burnt pile leaves the game, and the next player leads."),
            title=N_("Another turn after burning"),
            question=N_("Does the player who burns the pile have another turn?"),
            labels={"false": N_("No extra turn after burning")},
        ),
        when=can_burn,
    ),
    Said(
        N_("A play that burns the pile has no other effect on whose turn it is."),
        when=lambda rules: runs_burn(rules) and _acting(rules, *TURN_EFFECTS),
    ),
)

SECTIONS: Sections = {N_("Special cards"): _SPECIAL_CARDS, N_("Burning"): _BURNING}
