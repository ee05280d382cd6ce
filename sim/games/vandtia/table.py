"""The state of a game of Vändtia, and its options in the form that the rules read."""

from collections.abc import Mapping, Sequence

from vandsim.sim.compiler.structs import Deck, Layout, PerSeat, Struct
from vandsim.sim.engine.lane import FIRST_DECISION, FIRST_SCALAR_PHASE, Lane
from vandsim.sim.engine.seating import everybody, ring
from vandsim.sim.games.vandtia.cards import (
    ANY_RANK,
    at_least,
    copies,
    highest_rank,
    lowest_rank,
    only,
)
from vandsim.sim.games.vandtia.checks import ranks_with
from vandsim.sim.options.rulebook import RuleSet
from vandsim.sim.text.cards import JOKER

SWAP, STACK, STUCK, TAKE = range(FIRST_DECISION, FIRST_DECISION + 4)
JUST_DEALT, WENT_OUT = range(FIRST_SCALAR_PHASE, FIRST_SCALAR_PHASE + 2)


class Table(Lane):
    pick_ups: int
    burns: int
    hand: PerSeat
    face_up: PerSeat
    hidden: PerSeat
    """A stack, not a set."""
    deck: Deck
    dealt: int
    """How many cards have left the deck. The rest of it is the stock."""
    pile: int
    top: int
    run: int
    """How many cards of the top rank lie in an unbroken run."""
    accepts: int
    """The mask of the ranks that may go on the pile."""
    burnt: int
    playable: int
    """The cards that the seat to move may lay."""
    preceding: int
    """What `following` becomes when the direction turns."""

    known: PerSeat
    """The hand cards that everybody has seen."""
    lacks: PerSeat
    """A mask of ranks that the other hand cards cannot have, except the `fresh` ones."""
    fresh: PerSeat
    """How many of the unseen hand cards may have been drawn since `lacks` was learnt."""


class Rules(Struct):
    """Each rank power is a mask, and each yes-or-no option is 1 or 0."""

    READ_ONLY = True
    VARIABLE = ("turn_limit",)

    hand_size: int
    table_cards: int
    pack: int
    """The set of all the cards in the game."""
    pack_size: int
    swap: int
    stack_on_own: int
    stack_on_any: int
    weakest_starts: int
    forced_lead: int
    reset: int
    burn: int
    transparent: int
    special: int
    """The reset, burn and transparent ranks together. The rest are `ordinary`."""
    ordinary: int
    lower: int
    lower_blocks_burn: int
    skip: int
    reverse: int
    play_again: int
    no_finish: int
    quads_burn: int
    burn_plays_again: int
    chance_when_stuck: int
    chance_any_time: int
    voluntary_pickup: int
    pickup_takes_face_up: int
    last_left: int
    turn_limit: int
    clockwise: int
    anticlockwise: int
    """Who follows whom at a full table."""
    unshuffled: Deck


POWERS = ("reset", "burn", "transparent", "lower", "skip", "reverse", "play_again", "no_finish")
AS_GIVEN = (
    "hand_size",
    "table_cards",
    "swap",
    "lower_blocks_burn",
    "quads_burn",
    "burn_plays_again",
    "voluntary_pickup",
    "pickup_takes_face_up",
    "turn_limit",
)


def encode(options: RuleSet, error_rates: Mapping[str, Sequence[int]]) -> Rules:
    seats = options.players
    pack = [*range(2, JOKER)] * 4 * options["decks"] + [JOKER] * options["jokers"]
    masks = {power: sum(map(only, ranks_with(options, power))) for power in POWERS}
    special = masks["reset"] | masks["burn"] | masks["transparent"]
    rules = Layout(Rules, seats).new(
        **masks,
        **{name: int(options[name]) for name in AS_GIVEN},
        special=special,
        ordinary=ANY_RANK & ~special,
        pack=sum(map(copies, pack)),
        pack_size=len(pack),
        stack_on_own=options["swap_stacking"] != "off",
        stack_on_any=options["swap_stacking"] == "any",
        weakest_starts=options["opening"] != "dealer_left",
        forced_lead=options["opening"] == "lowest_card",
        chance_when_stuck=options["chance_card"] != "off",
        chance_any_time=options["chance_card"] == "any_time",
        last_left=options["goal"] == "last_left",
        clockwise=ring(everybody(seats), seats, True),
        anticlockwise=ring(everybody(seats), seats, False),
    )
    for place, rank in enumerate(pack):
        rules.unshuffled[place] = rank
    return rules


def weakest(cards: int, rules: Rules) -> int:
    ordinary, transparent = cards & rules.ordinary, cards & rules.transparent
    return lowest_rank(ordinary or transparent or cards & rules.reset or cards)


def strongest(cards: int, rules: Rules) -> int:
    burn, reset = cards & rules.burn, cards & rules.reset
    return highest_rank(burn or reset or cards & rules.transparent or cards)


def weaker_than(rank: int, rules: Rules) -> int:
    """The mask of the ranks that are weaker than `rank`."""
    weaker = 0
    for kind in (rules.ordinary, rules.transparent, rules.reset, rules.burn):
        if only(rank) & kind:
            return weaker | kind & ~at_least(rank)
        weaker |= kind
    return ANY_RANK
