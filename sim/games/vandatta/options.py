"""Vändåtta's house rules and presets."""

from collections.abc import Mapping
from typing import Any

from vandsim.sim.games.vandatta.checks import check, fewest_decks, idle
from vandsim.sim.games.vandatta.sheet import sheet
from vandsim.sim.options.kinds import Number, Points
from vandsim.sim.options.option import ANY_VALUE, Option, choice, flag
from vandsim.sim.options.rulebook import Preset, Rulebook

_SWEDISH_POINTS = "8:25,A:15,10:10,J:10,Q:10,K:10,other:5"
_PIP_POINTS = "8:50,A:1,2:2,3:3,4:4,5:5,6:6,7:7,9:9,other:10"
_STACK = (
    "any others of its rank may follow in the same turn, in any order. The last is the top card."
)


def _round_per_player(options: Mapping[str, Any], players: int) -> int:
    return players


def _room_for_a_round(options: Mapping[str, Any], players: int) -> int:
    """At a large table every ace hands out so many cards that rounds are very long."""
    return 20_000 if players >= 8 else 1_000


OPTIONS = (
    Option(
        "decks",
        Number(1, 2, "deck", word="auto"),
        "auto",
        "Decks of 52 in the pack; auto is the fewest that leave more cards after the deal than "
        "there are 8s.",
        {ANY_VALUE: "Shuffle {} of 52 cards. Aces and 8s are special, and the rest are regular."},
        usual=("2",),
        automatic=fewest_decks,
    ),
    Option(
        "hand_size",
        Number(2, 10, "card"),
        "7",
        "Cards dealt to each player.",
        {ANY_VALUE: "Deal each player {}. The rest is the stock, face down."},
        usual=("5",),
    ),
    Option(
        "max_draws",
        Number(1, 1_000, "card", word="unlimited"),
        "3",
        "The most cards that a player draws in one turn.",
        {
            "1": "A player draws only 1 card in a turn. If nothing is laid then, the turn ends.",
            "unlimited": "Drawing goes on until a card is laid or there is nothing left to draw.",
            ANY_VALUE: "A player who does not lay draws again, up to {} in all. If nothing is "
            "laid then, the turn ends.",
        },
        usual=("1", "unlimited"),
    ),
    flag(
        "voluntary_draw",
        True,
        "Whether a player who could lay may draw instead.",
        true="A player who cannot or will not lay draws a card.",
        false="A player who cannot lay draws a card. Whoever can lay must, even after a draw.",
    ),
    choice(
        "after_draw",
        "Which cards may be laid after a draw.",
        drawn_card="After a draw, only the card just drawn may open a play, if it fits.",
        any_card="After a draw, any card in the hand that fits may open a play.",
    ),
    choice(
        "stacking",
        "Which ranks may be laid several at a time.",
        all=f"After a card that fits, {_STACK}",
        regular=f"After a regular card that fits, {_STACK} Aces and 8s go one at a time.",
        off="Only one card is laid in a turn.",
    ),
    Option(
        "ace_draws",
        Number(0, 4, "card"),
        "1",
        "Cards that every other player draws for each ace laid, the starting ace too.",
        {
            "0": "An ace makes nobody draw.",
            ANY_VALUE: "For each ace laid, every other player, clockwise, draws {}.",
        },
        usual=("0", "2"),
    ),
    flag(
        "ace_plays_again",
        True,
        "Whether the player who lays an ace has a fresh turn.",
        true="The player who laid an ace then has a fresh turn.",
        false="After an ace, the turn passes as usual.",
    ),
    flag(
        "ace_on_ace",
        True,
        "Whether an ace may open a play on an ace.",
        true="Any ace fits on an ace.",
        false="No ace fits on an ace.",
    ),
    flag(
        "eight_on_ace",
        False,
        "Whether an 8 may open a play on an ace.",
        true="Any 8 fits on an ace.",
        false="No 8 fits on an ace.",
    ),
    flag(
        "eight_on_eight",
        False,
        "Whether an 8 may open a play on an 8.",
        true="Any 8 fits on an 8.",
        false="No 8 fits on an 8.",
    ),
    flag(
        "ace_on_eight",
        False,
        "Whether the ace of the called suit may open a play on an 8.",
        true="An ace of the called suit fits on an 8.",
        false="No ace fits on an 8.",
    ),
    choice(
        "last_special",
        "What happens to a play that empties the hand with an ace or an 8.",
        draw_one="A player who empties their hand with an ace or an 8 is not out, but draws one "
        "card before anyone else draws. If there is none to draw, they are out.",
        forbidden="Nobody may empty their hand with an ace or an 8.",
        allowed="A player may go out on any card, even an ace or an 8.",
    ),
    Option(
        "missed_call_penalty",
        Number(0, 10, "card"),
        "3",
        "Cards drawn for not declaring the last turn; it touches only strategies that forget.",
        {
            "0": "There is no penalty for forgetting.",
            ANY_VALUE: "A player who forgets draws {} at once, and is out only if the hand is "
            "still empty.",
        },
        usual=("0",),
    ),
    choice(
        "empty_stock",
        "Whether the pile is shuffled into a new stock when the stock runs out.",
        reshuffle="When a card is needed from an empty stock, shuffle the pile except its top "
        "card into a new one.",
        **{"pass": "An empty stock is never refilled."},
    ),
    Option(
        "points",
        Points(most=1_000, other=1),
        "8:10,A:5,other:1",
        "Points for each card left in hand; other is 1 unless given.",
        {ANY_VALUE: "After a round, score the cards left in hand: {}."},
        usual=("other:1", _SWEDISH_POINTS, _PIP_POINTS),
    ),
    Option(
        "rounds",
        Number(1, 999, "round", word="players"),
        "players",
        "Rounds in a game; players means one for each player.",
        {"1": "A game is one round.", ANY_VALUE: "A game is {}, with the deal passing left."},
        usual=("1", "10"),
        automatic=_round_per_player,
    ),
    Option(
        "out_at",
        Number(0, 1_000_000, "point"),
        "0",
        "The total at which a player drops out, which overrides rounds; 0 is off.",
        {
            "0": "",
            ANY_VALUE: "A player with {} or more after a round drops out. Rounds go on until at "
            "most one player is left. The lead passes to the next player still in, and the one "
            "before them deals.",
        },
        usual=("100",),
    ),
    Option(
        "turn_limit",
        Number(1, 1_000_000, "turn", word="auto"),
        "auto",
        "Turns in one round after which the game counts as unfinished; auto is 1,000, or 20,000 "
        "with 8 or more players.",
        {ANY_VALUE: "If a round reaches {}, the game is unfinished: nobody wins or comes last."},
        automatic=_room_for_a_round,
    ),
)

PRESETS = {
    "standard": Preset("The defaults", ""),
    "swedish": Preset(
        "Heavier scoring, out at 100, and no drawing by choice",
        f"points={_SWEDISH_POINTS} out_at=100 ace_on_ace=false last_special=forbidden "
        "voluntary_draw=false",
    ),
    "crazy-eights": Preset(
        "One round of Crazy Eights: plain aces and no stacking",
        "hand_size=5 stacking=off ace_draws=0 ace_plays_again=false eight_on_ace=true "
        "eight_on_eight=true ace_on_eight=true last_special=allowed after_draw=any_card rounds=1 "
        f"points={_PIP_POINTS}",
    ),
}

RULEBOOK = Rulebook(
    "vandatta",
    {option.name: option for option in OPTIONS},
    PRESETS,
    check,
    idle,
    sheet,
    title="Vändåtta",
)
