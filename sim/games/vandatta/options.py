"""Vändåtta's house rules and presets.

The options are declared where they stand on the rule sheet, among the sentences that no option
changes. Those for a single turn are in `turn_options`. In any sentence, {wild} stands for a card of
the wild rank, such as "an 8".
"""

from collections.abc import Iterator

from vandsim.sim.games.vandatta import turn_options
from vandsim.sim.games.vandatta.checks import check, fewest_decks, idle
from vandsim.sim.options.kinds import Number, Points, Rank, amount_in_words, ranks_in_words
from vandsim.sim.options.option import ANY_VALUE, Option, choice
from vandsim.sim.options.rulebook import Preset, Rulebook, RuleSet
from vandsim.sim.options.sheet import (
    Said,
    Sections,
    if_it_is_set,
    if_it_matters,
    options_in,
    sheet_of,
)
from vandsim.sim.text.cards import ACE, KING
from vandsim.sim.text.language import N_, _, ngettext

_POINTS = Points(most=1_000, other=1, word="auto")
_SWEDISH_POINTS = "8:25,A:15,10:10,J:10,Q:10,K:10,other:5"
_PIP_POINTS = "8:50,A:1,2:2,3:3,4:4,5:5,6:6,7:7,9:9,other:10"


def _round_per_player(rules: RuleSet) -> int:
    return rules.players


def _room_for_a_round(rules: RuleSet) -> int:
    """At a large table every ace hands out so many cards that rounds are very long."""
    return 20_000 if rules.players >= 8 else 1_000


def _points_by_wild_rank(rules: RuleSet) -> dict[int, int]:
    return dict.fromkeys(range(2, ACE), 1) | {rules["wild"]: 10, ACE: 5}


def _as_written(points: str) -> str:
    return _POINTS.text(_POINTS.read(points))


def _starting_ace(rules: RuleSet) -> Iterator[str]:
    if (cards := rules["ace_draws"]) and rules["starter"] != "redraw_special":
        yield ngettext(
            "If it is an ace, everyone but the dealer draws {number} card.",
            "If it is an ace, everyone but the dealer draws {number} cards.",
            cards,
        ).format(number=cards)


DEAL = (
    Option(
        "decks",
        Number(1, 2, "deck", word="auto"),
        "auto",
        "Decks of 52 in the pack; auto is the fewest that leave more cards after the deal than "
        "there are wild cards, with the aces under starter=redraw_special.",
        {ANY_VALUE: N_("Shuffle {} of 52 cards.")},
        usual=("2",),
        automatic=fewest_decks,
        title=N_("Decks"),
        question=N_("How many decks do you play with?"),
        labels={"auto": N_("As few decks as will do"), ANY_VALUE: N_("Playing with {}")},
    ),
    Option(
        "lowest_rank",
        Rank(highest=7),
        "2",
        "The lowest rank in the pack; 7 gives 32 cards a deck.",
        {"2": "", ANY_VALUE: N_("Leave out every card that is lower than {}.")},
        usual=("7",),
        title=N_("A short pack"),
        question=N_("Which is the lowest card in your pack?"),
        labels={"2": N_("A full pack"), ANY_VALUE: N_("No card lower than {}")},
    ),
    Option(
        "wild",
        Rank(highest=KING),
        "8",
        "The rank that calls a suit. It takes the 8's place in every rule and option.",
        {ANY_VALUE: N_("A card is special if it is an ace or {}. The rest are regular.")},
        usual=("J",),
        title=N_("The wild card"),
        question=N_("Which card lets a player call a suit?"),
        labels={ANY_VALUE: N_("{} is wild")},
    ),
    Option(
        "hand_size",
        Number(2, 10, "card"),
        "7",
        "Cards dealt to each player.",
        {ANY_VALUE: N_("Deal each player {}. The rest is the stock, face down.")},
        usual=("5",),
        title=N_("Cards in hand"),
        question=N_("How many cards is each player dealt?"),
        labels={ANY_VALUE: N_("Dealing {} each")},
    ),
    choice(
        "starter",
        "Which cards are shuffled back if they are turned up to start the pile.",
        redraw_eight=N_(
            "Turn one card up to start the pile. If it is {wild}, shuffle it back and turn another."
        ),
        redraw_special=N_(
            "Turn one card up to start the pile. If it is an ace or {wild}, shuffle it back and "
            "turn another."
        ),
        stands=N_(
            "Turn one card up to start the pile. If it is {wild}, its own suit counts as called."
        ),
        title=N_("The starting card"),
        question=N_("What happens if a special card is turned up to start the pile?"),
        labels={
            "redraw_eight": N_("No starting on a wild card"),
            "redraw_special": N_("No starting on a special card"),
            "stands": N_("Starting on any card"),
        },
    ),
    _starting_ace,
    Said(
        N_("The starting card never skips, reverses or makes a debt."),
        when=lambda rules: rules["skip"] or rules["reverse"] or rules["draw_two"],
    ),
    N_("The player at the dealer's left starts, and play goes clockwise."),
)

GOING_OUT = (
    choice(
        "goal",
        "Whether a round ends when one player is out, or when only one is left; last_left scores "
        "the order of going out, in place of points.",
        first_out=N_("The round ends as soon as a player is out of cards."),
        last_left=N_(
            "A round goes on until only one player has cards. The play that takes a player out has "
            "its full effect, but gives no fresh turn. Each player scores the number who went out "
            "before them."
        ),
        title=N_("The end of a round"),
        question=N_("Does a round end with the first player out, or go on until one is left?"),
        labels={
            "first_out": N_("First out ends the round"),
            "last_left": N_("Playing until one is left"),
        },
    ),
    choice(
        "last_special",
        "What happens to a play that empties the hand with an ace or a wild card.",
        draw_one=N_(
            "A player who empties their hand with an ace or {wild} is not out, but draws one card "
            "before anyone else draws. If there is none to draw, they are out."
        ),
        forbidden=N_("Nobody may empty their hand with an ace or {wild}."),
        allowed=N_("A player may go out on any card, even an ace or {wild}."),
        title=N_("Going out on a special card"),
        question=N_("May a player go out on an ace or an 8, or whichever card is wild?"),
        labels={
            "draw_one": N_("Drawing one after a last special card"),
            "forbidden": N_("No going out on a special card"),
            "allowed": N_("Going out on any card"),
        },
    ),
)

EMPTY_STOCK = (
    choice(
        "empty_stock",
        "Whether the pile is shuffled into a new stock when the stock runs out.",
        reshuffle=N_(
            "When a card is needed from an empty stock, shuffle the pile except its top card into "
            "a new one."
        ),
        **{"pass": N_("An empty stock is never refilled.")},
        title=N_("An empty stock"),
        question=N_("Is the pile shuffled into a new stock when the stock runs out?"),
        labels={"reshuffle": N_("Reshuffling the pile"), "pass": N_("No reshuffling")},
    ),
    N_(
        "With nothing to draw, owed cards lapse, and a player who has not drawn this turn must lay "
        "if they can. When everyone in a row passes without drawing, the round ends."
    ),
)

WINNING = (
    if_it_matters(
        Option(
            "points",
            _POINTS,
            "auto",
            "Points for each card left in hand; other is 1 unless given. auto is 10 for the wild "
            "rank, 5 for an ace and 1 for any other.",
            {ANY_VALUE: N_("After a round, score the cards left in hand: {}.")},
            usual=("other:1", _SWEDISH_POINTS, _PIP_POINTS),
            automatic=_points_by_wild_rank,
            title=N_("Points for the cards"),
            question=N_("What does each card left in hand score?"),
            labels={
                "auto": N_("10 for a wild card, 5 for an ace and 1 for the rest"),
                "other:1": N_("One point for every card"),
                _as_written(_SWEDISH_POINTS): N_("Swedish scoring: 25 for an 8, 15 for an ace"),
                _as_written(_PIP_POINTS): N_("Scoring by face value, and 50 for an 8"),
            },
        )
    ),
    if_it_matters(
        Option(
            "rounds",
            Number(1, 999, "round", word="players"),
            "players",
            "Rounds in a game; players means one for each player.",
            {
                "1": N_("A game is one round."),
                ANY_VALUE: N_("A game is {}, with the deal passing left."),
            },
            usual=("1", "10"),
            automatic=_round_per_player,
            title=N_("Rounds"),
            question=N_("How many rounds make a game?"),
            labels={"players": N_("One round for each player"), ANY_VALUE: N_("A game of {}")},
        )
    ),
    Option(
        "out_at",
        Number(0, 1_000_000, "point"),
        "0",
        "The total at which a player drops out, which overrides rounds; 0 is off.",
        {
            "0": "",
            ANY_VALUE: N_(
                "A player with {} or more after a round drops out. Rounds go on until at most one "
                "player is left. The lead passes to the next player still in, and the one before "
                "them deals."
            ),
        },
        usual=("100",),
        title=N_("Dropping out"),
        question=N_("At what total does a player drop out of the game?"),
        labels={"0": N_("No dropping out"), ANY_VALUE: N_("Dropping out at {}")},
    ),
    Option(
        "target",
        Number(0, 1_000_000, "point"),
        "0",
        "The total that ends the game, which overrides rounds; 0 is off.",
        {
            "0": "",
            ANY_VALUE: N_(
                "The deal passes left, and the game ends after the round in which somebody has {} "
                "or more."
            ),
        },
        usual=("50",),
        title=N_("Playing to a total"),
        question=N_("At what total does the game end?"),
        labels={"0": N_("No total to play to"), ANY_VALUE: N_("Playing to {}")},
    ),
    Said(
        choice(
            "scoring",
            "Whether cards count against their holder, or for the player who went out.",
            penalty=N_("The lowest total wins and the highest comes last. Ties are shared."),
            collect=N_(
                "Whoever goes out gains the points in all the other hands, and nobody else scores. "
                "The highest total wins and the lowest comes last. Ties are shared."
            ),
            title=N_("Who gets the points"),
            question=N_("Do the cards left in hand count against their holder, or for the winner?"),
            labels={
                "penalty": N_("Points count against their holder"),
                "collect": N_("The winner collects the points"),
            },
        ),
        when=lambda rules: not rules["out_at"],
    ),
    Said(
        N_(
            "The last player left wins, and the first to drop out comes last. Of those who drop "
            "out together, the lower total is placed higher."
        ),
        when=lambda rules: rules["out_at"],
    ),
    if_it_is_set(
        Option(
            "turn_limit",
            Number(1, 1_000_000, "turn", word="auto"),
            "auto",
            "Turns in one round after which the game counts as unfinished; auto is 1,000, or "
            "20,000 with 8 or more players.",
            {
                ANY_VALUE: N_(
                    "If a round reaches {}, the game is unfinished: nobody wins or comes last."
                )
            },
            automatic=_room_for_a_round,
            title=N_("Turn limit"),
            question=N_("After how many turns is a round given up?"),
            labels={
                "auto": N_("The usual turn limit"),
                ANY_VALUE: N_("Giving up a round after {}"),
            },
        )
    ),
)

SECTIONS: Sections = {
    N_("Deal"): DEAL,
    N_("What fits"): turn_options.WHAT_FITS,
    N_("Stacking"): turn_options.STACKING,
    N_("Drawing"): turn_options.DRAWING,
    N_("Special cards"): turn_options.SPECIAL_CARDS,
    N_("Other powers"): turn_options.POWERS,
    N_("Last turn"): turn_options.LAST_TURN,
    N_("Going out"): GOING_OUT,
    N_("Empty stock"): EMPTY_STOCK,
    N_("Winning"): WINNING,
}


def places(rules: RuleSet) -> dict[str, str]:
    return {"wild": ranks_in_words([rules["wild"]])}


def head_start(rules: RuleSet, cards: int) -> str:
    sentence = (
        _("As a head start, {player} is dealt only {cards} in every round.")
        if cards > 0
        else _("As a handicap, {player} is dealt {cards} in every round.")
    )
    dealt = amount_in_words(rules["hand_size"] - cards, "card")
    return sentence.format(player="{player}", cards=dealt)


def sheet(rules: RuleSet) -> dict[str, list[str]]:
    return sheet_of(SECTIONS, rules)


PRESETS = {
    "standard": Preset(N_("The defaults"), ""),
    "swedish": Preset(
        N_("Heavier scoring, out at 100, and no drawing by choice"),
        f"points={_SWEDISH_POINTS} out_at=100 ace_on_ace=false last_special=forbidden "
        "voluntary_draw=false",
    ),
    "crazy-eights": Preset(
        N_("One round of Crazy Eights: plain aces and no stacking"),
        "hand_size=5 stacking=off ace_draws=0 ace_plays_again=false eight_on_ace=true "
        "eight_on_eight=true ace_on_eight=true last_special=allowed after_draw=any_card rounds=1 "
        f"points={_PIP_POINTS}",
    ),
    "mau-mau": Preset(
        N_("One round of Mau-Mau: 32 cards, wild jacks, an 8 skips and a 7 draws two"),
        "hand_size=5 lowest_rank=7 wild=J skip=8 draw_two=7 after_debt=play after_draw=pass "
        "stacking=off ace_draws=0 ace_plays_again=false eight_on_ace=true ace_on_eight=true "
        "last_special=allowed missed_call_penalty=0 rounds=1 "
        "points=7:1,8:2,9:3,10:4,Q:5,K:6,A:11,J:20",
    ),
}

RULEBOOK = Rulebook(
    "vandatta",
    options_in(SECTIONS),
    PRESETS,
    check,
    idle,
    sheet,
    title="Vändåtta",
    places=places,
    head_start=head_start,
    commonest=(
        *("hand_size", "stacking", "last_special", "after_draw", "ace_draws", "eight_on_ace"),
        *("ace_on_eight", "missed_call_penalty", "points", "rounds"),
    ),
)
