"""The state of a game of Vändåtta, and its options in the form that the rules read."""

from collections.abc import Mapping, Sequence

from vandsim.sim.compiler.primitives import shift_down
from vandsim.sim.compiler.structs import Deck, Layout, PerSeat, Struct
from vandsim.sim.engine.lane import FIRST_DECISION, FIRST_SCALAR_PHASE, Lane
from vandsim.sim.engine.seating import everybody, ring
from vandsim.sim.games.vandatta.cards import (
    ACES,
    ANY_CARD,
    EIGHTS,
    RANKS,
    REGULARS,
    SPECIALS,
    Cards,
    card,
)
from vandsim.sim.options.rulebook import RuleSet
from vandsim.sim.text.cards import SUITS

CALL = FIRST_DECISION
DRAWING, LAID, ROUND_OVER = range(FIRST_SCALAR_PHASE, FIRST_SCALAR_PHASE + 3)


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
    """The mask of the cards that may open a play."""
    playable: int
    """The mask of the cards with which the seat to move may open."""
    draws: int
    """Cards drawn in this turn."""
    drawn: int
    """The last of them."""
    last_lay: int
    passes: int
    """Turns in a row that ended with neither a draw nor a play."""
    turn_limit: int
    """The number of turns, from the start of the game, at which this round is given up."""
    called: int
    """The suit to follow when an 8 is on top."""

    stock: Deck
    """In no order: a draw picks from it at random, which is the same as shuffling it first."""
    stock_size: int
    rng_state: int
    """The stream for this round's draws."""
    round: int
    """Rounds completed."""
    lead: int

    recycled: int
    recycled_twice: int
    """The cards that were shuffled to make the present stock."""
    lacks: PerSeat
    """A mask of the cards that fitted when the player last drew or passed."""
    fresh: PerSeat
    """How many of the player's cards may have been taken since."""
    hand_size: PerSeat
    """Kept only while the unseen cards are being dealt again."""


class Rules(Struct):
    """Each yes-or-no option is 1 or 0."""

    READ_ONLY = True
    VARIABLE = ("rounds", "turn_limit", "low_points", "middle_points", "high_points")

    decks: int
    hand_size: int
    max_draws: int
    voluntary_draw: int
    any_card_after_draw: int
    stackable: int
    """The mask of the cards that may be stacked."""
    ace_draws: int
    ace_plays_again: int
    on_ace: int
    on_eight: int
    """Masks of the special cards that may go on each. On an 8, an ace must follow suit."""
    no_finish: int
    """The mask of the cards with which a hand may not be emptied."""
    special_goes_out: int
    missed_call_penalty: int
    reshuffle: int
    rounds: int
    out_at: int
    turn_limit: int
    low_points: int
    middle_points: int
    high_points: int
    """Twelve bits for each of five ranks; see `points_of`."""
    forget: PerSeat
    """By player of the line-up."""
    forgetful: int
    clockwise: int
    unshuffled: Deck


AS_GIVEN = (
    "decks",
    "hand_size",
    "voluntary_draw",
    "ace_draws",
    "ace_plays_again",
    "missed_call_penalty",
    "rounds",
    "out_at",
    "turn_limit",
)
UNLIMITED = 1 << 30


def encode(options: RuleSet, error_rates: Mapping[str, Sequence[int]]) -> Rules:
    seats, forget = options.players, error_rates.get("forget", ())
    points = [0, 0, 0]
    for rank in RANKS:
        points[rank // 5] |= options["points"][rank] << 12 * (rank % 5)
    rules = Layout(Rules, seats).new(
        **{name: int(options[name]) for name in AS_GIVEN},
        max_draws=UNLIMITED if options["max_draws"] == "unlimited" else options["max_draws"],
        any_card_after_draw=options["after_draw"] == "any_card",
        stackable={"all": ANY_CARD, "regular": REGULARS, "off": 0}[options["stacking"]],
        on_ace=ACES * options["ace_on_ace"] | EIGHTS * options["eight_on_ace"],
        on_eight=ACES * options["ace_on_eight"] | EIGHTS * options["eight_on_eight"],
        no_finish=SPECIALS if options["last_special"] == "forbidden" else 0,
        special_goes_out=options["last_special"] == "allowed",
        reshuffle=options["empty_stock"] == "reshuffle",
        low_points=points[0],
        middle_points=points[1],
        high_points=points[2],
        forgetful=any(forget),
        clockwise=ring(everybody(seats), seats, True),
    )
    for player, chance in enumerate(forget):
        rules.forget[player] = chance
    pack = [card(rank, suit) for rank in RANKS for suit in SUITS] * options["decks"]
    for place, each in enumerate(pack):
        rules.unshuffled[place] = each
    return rules


def points_of(rules: Rules, rank: int) -> int:
    low, middle, high = rules.low_points, rules.middle_points, rules.high_points
    word, first = (low, 0) if rank < 5 else (middle, 5) if rank < 10 else (high, 10)
    return shift_down(word, 12 * (rank - first)) & 0xFFF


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
