"""Vändtia's house rules and presets."""

from vandsim.sim.games.vandtia.checks import check, fewest_decks, idle
from vandsim.sim.games.vandtia.sheet import sheet
from vandsim.sim.options.kinds import Number
from vandsim.sim.options.option import ANY_VALUE, Option, choice, flag, ranks
from vandsim.sim.options.rulebook import Preset, Rulebook

_STACKING = (
    "Then, once round the table, each player may lay a hand card on {whose} face-up card of the "
    "same rank, refill, and repeat. At least one card must stay in hand."
)
_CHANCE = (
    "may instead take a chance on the top card of the stock. If it fits, it is laid with its "
    "full effect; if not, it goes to the hand with the pile."
)

OPTIONS = (
    Option(
        "decks",
        Number(1, 2, "deck", word="auto"),
        "auto",
        "Decks of 52 in the pack; auto is the fewest that cover the deal, jokers not counted.",
        {ANY_VALUE: "Shuffle {} of 52 cards. Suits do not matter, and ranks run from 2 up to ace."},
        usual=("2",),
        automatic=fewest_decks,
    ),
    Option(
        "jokers",
        Number(0, 4, "joker"),
        "0",
        "Jokers in the pack: rank X, above the ace, transparent unless under reset or burn.",
        {"0": "", ANY_VALUE: "Add {} to the pack."},
        usual=("2",),
    ),
    Option(
        "hand_size",
        Number(2, 5, "card"),
        "3",
        "Cards dealt to each hand, and the size that it is refilled to.",
        {ANY_VALUE: "Deal each player a hand of {}. The rest is the stock, face down."},
        usual=("2", "4", "5"),
    ),
    Option(
        "table_cards",
        Number(2, 4, "card"),
        "3",
        "Hidden cards dealt to each player, and as many face up.",
        {ANY_VALUE: "Deal each player {} face down (hidden), and as many face up on them."},
        usual=("2", "4"),
    ),
    flag(
        "swap",
        True,
        "Whether players may exchange hand and face-up cards before play.",
        true="In turn, each player may exchange any hand cards for their own face-up cards.",
        false="Nobody may exchange hand cards for face-up cards.",
    ),
    choice(
        "swap_stacking",
        "Whether hand cards may be stacked on face-up cards of their rank before play, and whose.",
        off="",
        own=_STACKING.format(whose="their own"),
        any=_STACKING.format(whose="anyone's"),
    ),
    choice(
        "opening",
        "Who starts, and whether they must lead their weakest rank.",
        lowest_card="Whoever holds the weakest hand card starts, and must lead that rank.",
        lowest_holder="Whoever holds the weakest hand card starts, and may lead any rank.",
        dealer_left="The player at the dealer's left starts, and may lead any rank.",
    ),
    ranks(
        "reset",
        "2",
        "Ranks that go on anything, and that anything goes on.",
        "{} goes on anything, and anything goes on it.",
        "none",
        "2,5",
    ),
    ranks(
        "burn",
        "10",
        "Ranks that go on anything and burn the pile.",
        "{} goes on anything and burns the pile.",
        "none",
    ),
    ranks(
        "transparent",
        "none",
        "Ranks that go on anything while the card below still rules.",
        "{} goes on anything and is transparent: the card below it still rules.",
        "3",
        "8",
    ),
    ranks(
        "lower",
        "none",
        "Ranks after which the next card must be equal or lower.",
        "{} is laid as usual, but calls for an equal or lower card next. Cards that go on "
        "anything still go on it.",
        "7",
    ),
    flag(
        "lower_blocks_burn",
        False,
        "Whether a burn rank is barred from going on a lower rank.",
        true="The exception: it may not go on a card that calls for a lower one.",
        false="",
    ),
    ranks(
        "skip",
        "none",
        "Ranks that make the next player miss a turn.",
        "{} makes the next player miss a turn, once however many are laid.",
        "8",
    ),
    ranks(
        "reverse",
        "none",
        "Ranks that turn the direction of play, before any skip.",
        "{} turns the direction of play, once however many are laid.",
        "9",
    ),
    ranks(
        "play_again",
        "none",
        "Ranks that give the same player another turn.",
        "{} gives the same player another turn.",
        "2",
    ),
    flag(
        "quads_burn",
        True,
        "Whether four or more cards of one rank in an unbroken run burn the pile.",
        true="Four or more of one rank in an unbroken run on top burn the pile, whoever laid them.",
        false="Four of one rank do not burn the pile.",
    ),
    flag(
        "burn_plays_again",
        True,
        "Whether the player who burns the pile has another turn.",
        true="A burnt pile leaves the game, and the player who burnt it has another turn.",
        false="A burnt pile leaves the game, and the next player leads.",
    ),
    choice(
        "chance_card",
        "When a player may turn the top stock card, blind, instead of laying or picking up.",
        off="",
        when_stuck=f"A player who cannot lay {_CHANCE}",
        any_time=f"A player who is to lay or pick up {_CHANCE}",
    ),
    flag(
        "voluntary_pickup",
        False,
        "Whether a player who could lay may pick up the pile instead.",
        true="A player who can lay may pick up the pile instead, unless it is empty.",
        false="A player who can lay may not pick up the pile.",
    ),
    flag(
        "pickup_takes_face_up",
        False,
        "Whether picking up while on face-up cards also takes one of them.",
        true="A player who picks up while on face-up cards also takes one of them, by choice.",
        false="",
    ),
    ranks(
        "no_finish",
        "none",
        "Ranks that a player may not go out on.",
        "Nobody may go out on {}. Such a play has no effect: the player picks it up with the "
        "pile, and the turn passes.",
        "2,10",
        "2,10,A",
    ),
    choice(
        "goal",
        "Whether the game ends when one player is out, or when only one is left.",
        first_out="The first player with no cards wins, and the game ends. Whoever has most cards "
        "left comes last.",
        last_left="The first player with no cards wins, and play goes on until only one has cards "
        "and comes last. A player who goes out gets no extra turn.",
    ),
    Option(
        "turn_limit",
        Number(1, 1_000_000, "turn"),
        "1000",
        "Turns after which a game counts as unfinished.",
        {ANY_VALUE: "A game that reaches {} is unfinished: nobody wins or comes last."},
    ),
)

_SHITHEAD = "goal=last_left voluntary_pickup=true pickup_takes_face_up=true"

PRESETS = {
    "standard": Preset("The defaults", ""),
    "swedish": Preset(
        "Chance cards, stacking at set-up, and no going out on a 2 or 10",
        "chance_card=when_stuck swap_stacking=own no_finish=2,10",
    ),
    "shithead": Preset("Played until one loser is left", _SHITHEAD),
    "backpacker": Preset(
        "Shithead with powers for 3, 7 and 8",
        f"{_SHITHEAD} transparent=3 lower=7 skip=8 lower_blocks_burn=true",
    ),
}

RULEBOOK = Rulebook(
    "vandtia",
    {option.name: option for option in OPTIONS},
    PRESETS,
    check,
    idle,
    sheet,
    title="Vändtia",
)
