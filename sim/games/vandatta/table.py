"""The state of a game of Vändåtta, and its options in the form that the rules read."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from vandsim.sim.compiler.primitives import count_bits, shift_down
from vandsim.sim.compiler.structs import Deck, Layout, PerSeat, Struct, Value
from vandsim.sim.engine.lane import FIRST_DECISION, FIRST_SCALAR_PHASE, Lane
from vandsim.sim.engine.mechanics import HEAD_START
from vandsim.sim.engine.seating import everybody, ring
from vandsim.sim.games.vandatta.cards import (
    ACES,
    RANKS,
    Cards,
    cards_in,
    mask_of_ranks,
    rank_mask,
)
from vandsim.sim.options.kinds import Choice
from vandsim.sim.options.rulebook import RuleSet
from vandsim.sim.text.cards import ACE

CALL, CALL_RANK, ACE_STACK = range(FIRST_DECISION, FIRST_DECISION + 3)
DRAWING, LAID, ROUND_OVER, RULE_CODE = range(FIRST_SCALAR_PHASE, FIRST_SCALAR_PHASE + 4)

ORDINARY, AFTER_ACE, AFTER_DEBT = range(3)
"""Kinds of turn: the fresh turn that an ace gives, and what is left of one after drawing a debt."""


class Table(Lane):
    """A set of cards takes two fields; see `hand_of` and `pile_of`. `score` holds the totals."""

    cards_drawn: int
    """By rule 4, in the whole game."""
    reshuffles: int
    hand: PerSeat
    hand_twice: PerSeat
    pile: int
    pile_twice: int
    top: int
    fits: int
    """The mask of the cards that fit on the pile, before any rule code is asked."""
    playable: int
    """The mask of the cards that the seat to move may lay alone. Each may also open a stack."""
    draws: int
    """Cards drawn in this turn."""
    drawn: int
    """The last of them."""
    last_lay: int
    passes: int
    """Turns in a row that ended with neither a draw nor a play."""
    round_start: int
    """How many turns the game had lasted when this round was dealt."""
    called: int
    called_rank: int
    """The suit to follow when a wild card is on top, and the rank if one was called."""

    stock: Deck
    """In no order: a draw picks from it at random, which is the same as shuffling it first."""
    stock_size: int
    rng_state: int
    """The stream for this round's draws."""
    round: int
    """Rounds completed."""
    lead: int
    dropped: int
    """The set of seats that have reached `out_at`."""

    # Each of these is kept only under the options that need it.
    debt: int
    anticlockwise: int
    turn_kind: int
    ace_openers: int
    """The mask of the aces that may open a stack, even if they may not be laid alone."""
    out_before: int
    """A listing, for each seat that is out of this round, of how many went out before it."""

    recycled: int
    recycled_twice: int
    """The cards that were shuffled to make the present stock."""
    lacks: PerSeat
    """A mask of the cards that fitted when the player last drew or passed."""
    fresh: PerSeat
    """How many of the player's cards may have been taken since."""
    hand_size: PerSeat
    """Kept only while the unseen cards are being dealt again."""


@dataclass(frozen=True, slots=True)
class PublicTable(Value):
    """What everybody at the table sees, which is all that rule code is told."""

    top: int
    """The card on top of the pile."""
    suit: int
    """The suit to follow: the top card's, or on a wild card the called one."""
    called_rank: int
    """The rank that was called on the top card; 0 if none."""
    pile: Cards
    """With the top card."""
    stock_size: int
    debt: int
    """How many cards the player to move owes."""
    rules: "Rules"


class Rules(Struct):
    """A field that is named `option` or `option_choice` is filled in from that option.

    Yes and no are 1 and 0, and a list of ranks is the mask of their cards.
    """

    READ_ONLY = True
    VARIABLE = ("rounds", "target", "turn_limit", "low_points", "middle_points", "high_points")

    decks: int
    lowest_rank: int
    wild: int
    hand_size: int
    starter_redraw_special: int
    starter_stands: int
    max_draws: int
    voluntary_draw: int
    after_draw_pass: int
    eight_calls_card: int
    ace_draws: int
    ace_plays_again: int
    ace_follow_required: int
    ace_follow_draw_one: int
    ace_then_out: int
    skip: int
    reverse: int
    draw_two: int
    after_debt_play: int
    missed_call_penalty: int
    goal_last_left: int
    scoring_collect: int
    rounds: int
    out_at: int
    target: int
    turn_limit: int

    pack: int
    wilds: int
    regulars: int
    """Masks: every card in the game, those of the wild rank, and those that are not special."""
    stackable: int
    """The mask of the cards that may be stacked."""
    on_ace: int
    on_eight: int
    """Masks of the special cards that may go on each. On a wild card, an ace must follow suit."""
    no_finish: int
    """The mask of the cards with which a hand may not be emptied."""
    any_card_after_draw: int
    limits_aces: int
    """Whether an ace that fits may be forbidden by what it would leave in the hand."""
    special_goes_out: int
    reshuffle: int
    low_points: int
    middle_points: int
    high_points: int
    """Twelve bits for each of five ranks; see `points_of`."""
    forget: PerSeat
    head_start: PerSeat
    """Both go by player of the line-up."""
    forgetful: int
    has_head_starts: int
    clockwise: int
    unshuffled: Deck
    has_fits: int
    """Whether rule code has replaced `fits`."""

    @staticmethod
    def fits(table: PublicTable, card: int, usual: bool) -> bool:
        """Whether `card` may open a play. `usual` is the answer of the options."""
        return usual


COMMON_RULES = """
    hand_size max_draws voluntary_draw any_card_after_draw stackable ace_draws ace_plays_again
    on_ace on_eight no_finish special_goes_out missed_call_penalty reshuffle out_at forgetful
    goal_last_left scoring_collect has_head_starts
"""
LESS_COMMON_RULES = """
    decks lowest_rank pack wild wilds regulars skip reverse draw_two after_draw_pass after_debt_play
    starter_redraw_special starter_stands
"""
RULE_TIERS = (COMMON_RULES.split(), LESS_COMMON_RULES.split())
UNLIMITED = 1 << 30


def encode(options: RuleSet, by_player: Mapping[str, Sequence[int]]) -> Rules:
    seats = options.players
    forget, head_starts = by_player.get("forget", ()), by_player.get(HEAD_START, ())
    layout = Layout(Rules, seats, functions=options.functions)
    fields = {name: word for name, word in _as_declared(options) if name in layout.fields}
    fields |= _card_masks(options) | _packed_points(options["points"])
    if not options["ace_plays_again"]:
        fields |= {"ace_follow_required": 0, "ace_follow_draw_one": 0}
    rules = layout.new(
        **fields,
        any_card_after_draw=options["after_draw"] == "any_card",
        limits_aces=fields["ace_follow_required"] if options["ace_then_out"] else 1,
        special_goes_out=options["last_special"] == "allowed",
        reshuffle=options["empty_stock"] == "reshuffle",
        forgetful=any(forget),
        has_head_starts=any(head_starts),
        clockwise=ring(everybody(seats), seats, True),
        has_fits="fits" in options.functions,
    )
    for player, chance in enumerate(forget):
        rules.forget[player] = chance
    for player, cards in enumerate(head_starts):
        rules.head_start[player] = cards
    for place, each in enumerate(cards_in(Cards(rules.pack, 0)) * rules.decks):
        rules.unshuffled[place] = each
    return rules


def _as_declared(options: RuleSet) -> Iterator[tuple[str, int]]:
    """Each option as a word, under the name that its field would have."""
    for name, value in options.values.items():
        kind = options.rulebook.options[name].kind
        if isinstance(kind, Choice):
            yield from ((f"{name}_{choice}", value == choice) for choice in kind.choices)
        elif isinstance(value, tuple):
            yield name, mask_of_ranks(value)
        elif not isinstance(value, Mapping):
            yield name, UNLIMITED if value == "unlimited" else value


def _card_masks(options: RuleSet) -> dict[str, int]:
    pack, wilds = mask_of_ranks(range(options["lowest_rank"], ACE + 1)), rank_mask(options["wild"])
    regulars = pack & ~(wilds | ACES)
    return {
        "pack": pack,
        "wilds": wilds,
        "regulars": regulars,
        "stackable": {"all": pack, "regular": regulars, "off": 0}[options["stacking"]],
        "on_ace": ACES * options["ace_on_ace"] | wilds * options["eight_on_ace"],
        "on_eight": ACES * options["ace_on_eight"] | wilds * options["eight_on_eight"],
        "no_finish": wilds | ACES if options["last_special"] == "forbidden" else 0,
    }


def _packed_points(points: Mapping[int, int]) -> dict[str, int]:
    words = [0, 0, 0]
    for rank in RANKS:
        words[rank // 5] |= points[rank] << 12 * (rank % 5)
    return dict(zip(("low_points", "middle_points", "high_points"), words, strict=True))


def points_of(rules: Rules, rank: int) -> int:
    low, middle, high = rules.low_points, rules.middle_points, rules.high_points
    word, first = (low, 0) if rank < 5 else (middle, 5) if rank < 10 else (high, 10)
    return shift_down(word, 12 * (rank - first)) & 0xFFF


def pack_size(rules: Rules) -> int:
    return count_bits(rules.pack) * rules.decks


def in_pack(rules: Rules, once: int, twice: int) -> Cards:
    """Two masks as a set. With one deck, this lets the compiler drop all work on the second."""
    return Cards(once, twice if rules.decks == 2 else 0)


def hand_of(game: Table, rules: Rules, seat: int) -> Cards:
    return in_pack(rules, game.hand[seat], game.hand_twice[seat])


def set_hand(game: Table, rules: Rules, seat: int, hand: Cards) -> None:
    game.hand[seat] = hand.once
    if rules.decks == 2:
        game.hand_twice[seat] = hand.twice


def pile_of(game: Table, rules: Rules) -> Cards:
    return in_pack(rules, game.pile, game.pile_twice)


def set_pile(game: Table, rules: Rules, pile: Cards) -> None:
    game.pile = pile.once
    if rules.decks == 2:
        game.pile_twice = pile.twice
