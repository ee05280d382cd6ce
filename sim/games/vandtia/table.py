"""The state of a game of Vändtia, and its options in the form that the rules read."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from vandsim.sim.compiler.structs import Deck, Layout, PerSeat, Struct, Value
from vandsim.sim.engine.lane import FIRST_DECISION, FIRST_SCALAR_PHASE, Lane
from vandsim.sim.engine.mechanics import HEAD_START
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
from vandsim.sim.options.kinds import Ranks
from vandsim.sim.options.rulebook import RuleSet
from vandsim.sim.text.cards import JOKER

SWAP, STACK, STUCK, TAKE, SWAP_AGAIN, FOLLOW, CUT_IN = range(FIRST_DECISION, FIRST_DECISION + 7)
JUST_DEALT, WENT_OUT, BEFORE_TURN, PASSING = range(FIRST_SCALAR_PHASE, FIRST_SCALAR_PHASE + 4)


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

    covering: int
    """Whether the turn that is due must cover the top card."""
    due_seat: int
    """Whose turn is due, while the others are asked whether they cut in."""
    so_far: int
    """The cards laid in a play that may be followed. At set-up, the player's actions."""
    stacks: PerSeat
    """At set-up: the face-up cards that do not lie alone. Those of one rank share one place."""

    known: PerSeat
    """The hand cards that everybody has seen."""
    lacks: PerSeat
    """A mask of ranks that the other hand cards cannot have, except the `fresh` ones."""
    fresh: PerSeat
    """How many of the unseen hand cards may have been drawn since `lacks` was learnt."""
    passed_over: PerSeat
    """A mask of ordinary ranks that a player would probably have laid, had they held one."""
    tricks: int
    """A listing of how often each seat has passed over a card that it was known to hold."""


@dataclass(frozen=True, slots=True)
class PublicTable(Value):
    """What everybody sees, as rule code is given it."""

    top: int
    """The rank on top of the pile; 0 if it is empty."""
    run: int
    """How many cards of that rank lie on top in an unbroken run."""
    pile: int
    burnt: int
    stock_size: int
    is_covering: bool
    """Whether the card to come is a cover."""
    rules: "Rules"


class Rules(Struct):
    """Each list of ranks is a mask, and each yes or no is 1 or 0.

    `encode` fills a field that has an option's name from that option, and others by `TRUE_WHEN`.
    """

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
    swap_again: int
    weakest_starts: int
    forced_lead: int
    lead_all: int
    opening_two_low: int
    opening_two_high: int
    tie_by_next_card: int
    tie_at_random: int
    starter_card: int
    reset: int
    burn: int
    transparent: int
    special: int
    """The reset, burn and transparent ranks together. The rest are `ordinary`."""
    ordinary: int
    on_anything: int
    lower: int
    lower_blocks_burn: int
    skip: int
    reverse: int
    play_again: int
    cover: int
    effects_per_card: int
    no_finish: int
    no_finish_burn: int
    lay_singly: int
    face_up_singly: int
    hand_with_face_up: int
    refill_at_turn_end: int
    refill_follows: int
    cut_in: int
    pair_burns: int
    quads_burn: int
    burn_plays_again: int
    chance_when_stuck: int
    chance_any_time: int
    voluntary_pickup: int
    chance_on_empty: int
    leads_after_pickup: int
    pickup_takes_face_up: int
    take_is_optional: int
    take_several: int
    last_left: int
    turn_limit: int
    clockwise: int
    anticlockwise: int
    """Who follows whom at a full table."""
    has_fits: int
    has_burns: int
    """Whether rule code replaces `fits`, and `burns`."""
    head_start: PerSeat
    """By player of the line-up."""
    has_head_starts: int
    unshuffled: Deck

    @staticmethod
    def fits(table: PublicTable, rank: int, usual: bool) -> bool:
        """Whether `rank` may be laid. `usual` is what the options say."""
        return usual

    @staticmethod
    def burns(table: PublicTable, rank: int, usual: bool) -> bool:
        """Whether the play of `rank`, which `table` already holds, burns the pile."""
        return usual


COMMON_RULES = """
    table_cards pack pack_size swap stack_on_own stack_on_any weakest_starts forced_lead no_finish
    quads_burn burn_plays_again chance_when_stuck chance_any_time voluntary_pickup
    pickup_takes_face_up last_left has_head_starts
"""
LESS_COMMON_RULES = """
    hand_size reset burn transparent special ordinary on_anything lower lower_blocks_burn skip
    reverse play_again no_finish_burn chance_on_empty take_is_optional take_several starter_card
    opening_two_low opening_two_high tie_by_next_card tie_at_random
"""
RULE_TIERS = (COMMON_RULES.split(), LESS_COMMON_RULES.split())
TRUE_WHEN: dict[str, tuple[str, set[object]]] = {
    "stack_on_own": ("swap_stacking", {"own", "any"}),
    "stack_on_any": ("swap_stacking", {"any"}),
    "weakest_starts": ("opening", {"lowest_card", "lowest_all", "lowest_holder"}),
    "forced_lead": ("opening", {"lowest_card", "lowest_all"}),
    "lead_all": ("opening", {"lowest_all"}),
    "opening_two_low": ("opening_order", {"two_low"}),
    "opening_two_high": ("opening_order", {"two_high"}),
    "tie_by_next_card": ("opening_tie", {"next_card"}),
    "tie_at_random": ("opening_tie", {"random"}),
    "effects_per_card": ("effects_per", {"card"}),
    "refill_at_turn_end": ("refill", {"turn_end"}),
    "chance_when_stuck": ("chance_card", {"when_stuck", "any_time"}),
    "chance_any_time": ("chance_card", {"any_time"}),
    "leads_after_pickup": ("after_pickup", {"same"}),
    "pickup_takes_face_up": ("pickup_takes_face_up", {True, "optional", "rank"}),
    "take_is_optional": ("pickup_takes_face_up", {"optional"}),
    "take_several": ("pickup_takes_face_up", {"rank"}),
    "last_left": ("goal", {"last_left"}),
}
"""The fields of `Rules` that say whether an option has one of some values."""


def encode(options: RuleSet, by_player: Mapping[str, Sequence[int]]) -> Rules:
    seats, words = options.players, _option_words(options)
    head_starts = by_player.get(HEAD_START, ())
    pack = [*range(2, JOKER)] * 4 * options["decks"] + [JOKER] * options["jokers"]
    special = words["reset"] | words["burn"] | words["transparent"]
    if not options["table_cards"]:
        words |= {"swap": 0, "stack_on_own": 0, "stack_on_any": 0}
    words["swap_again"] &= words["stack_on_own"]
    rules = Layout(Rules, seats, functions=options.functions).new(
        **words,
        special=special,
        ordinary=ANY_RANK & ~special,
        pack=sum(map(copies, pack)),
        pack_size=len(pack),
        clockwise=ring(everybody(seats), seats, True),
        anticlockwise=ring(everybody(seats), seats, False),
        has_fits="fits" in options.functions,
        has_burns="burns" in options.functions,
        has_head_starts=any(head_starts),
    )
    for player, cards in enumerate(head_starts):
        rules.head_start[player] = cards
    for place, rank in enumerate(pack):
        rules.unshuffled[place] = rank
    return rules


def _option_words(options: RuleSet) -> dict[str, int]:
    words = {field: int(options[name] in values) for field, (name, values) in TRUE_WHEN.items()}
    for name, option in options.rulebook.options.items():
        if isinstance(option.kind, Ranks):
            words[name] = sum(map(only, ranks_with(options, name)))
        elif name in Rules.__annotations__ and name not in TRUE_WHEN:
            words[name] = int(options[name])
    return words


def weakest(cards: int, rules: Rules) -> int:
    """By strength: ordinary ranks, then transparent, reset and burn ranks, each ascending."""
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
