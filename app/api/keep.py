"""Which cards to keep on the table in Vändtia."""

from collections.abc import Sequence
from dataclasses import replace
from numbers import Number
from typing import Unpack

from vandsim.api._advice import seat, table_flags
from vandsim.api._inputs import Amount, read_rules, read_size
from vandsim.api._keywords import RuleKeywords, StudyKeywords, takes
from vandsim.api._run import perform, read_settings
from vandsim.api.lineup import StrategyLike, load_players
from vandsim.reports.advice.keep import KeepResult
from vandsim.sim.engine.match import Match
from vandsim.sim.games.registry import find_game
from vandsim.sim.games.vandtia.swaps import GAME_NAME, check_swap
from vandsim.sim.options.aims import WIN, read_aim
from vandsim.sim.options.rulebook import RuleSet
from vandsim.sim.players.player import Player
from vandsim.sim.studies import keep as study
from vandsim.sim.text.cards import Card, CardsLike, card_name, check_supply, read_cards
from vandsim.sim.text.commands import flags
from vandsim.sim.text.errors import InputError
from vandsim.sim.text.spelling import counted

NEVER_SWAPS = "random"
UNKNOWN = "?"


@takes(StudyKeywords)
def keep(
    cards: CardsLike,
    *,
    players: int | None = None,
    opponents: Sequence[CardsLike | None] = (),
    aim: str = WIN,
    play_as: StrategyLike | None = None,
    against: Sequence[StrategyLike] | StrategyLike = (),
    games: Amount | None = None,
    precision: Amount | None = None,
    **shared: Unpack[StudyKeywords],
) -> KeepResult:
    """Find which of your visible cards to put face up in Vändtia, by playing every swap out.

    Args:
        cards: Your hand and face-up cards together, such as "3 5 9 K A 10".
        players: The table size. By default two, or as many as `opponents` and `against` need.
        opponents: The face-up cards of each opponent, from your left. None stands for unknown.
        aim: "win" to go out first, or "not-last".
        play_as: The strategy that plays your cards after the swap. By default "master".
        against: The opponents' strategies, repeated to fill the table. By default "master".
        games: Play this many with every option, instead of spending them where the race is close.
        precision: The best option's margin in percentage points. By default 0.5, or 0.3
            if nobody at the table has a network.

    The other arguments, and the exceptions, are those of `simulate`.
    """
    size, aim = read_size(games, precision), read_aim(aim)
    run = read_settings(shared)
    game, own, others = find_game(GAME_NAME), read_cards(cards), _read_opponents(opponents)
    seated = seat(game, play_as, against, players, fewest=len(others) + 1, run=run)
    rule_set = read_swap_rules(len(seated), shared)
    _check_cards(own, others, rule_set)
    ranks = sorted(card.rank for card in own)
    shown = [sorted(card.rank for card in each) for each in others]
    known = shown + [[]] * (len(seated) - 1 - len(shown))
    match = Match(rule_set, _leaving_face_up(seated, known), run.seed)

    options = {"opponent": [" ".join(map(card_name, each)) or UNKNOWN for each in shown]}
    return perform(
        run,
        KeepResult,
        lambda runner: study.run(runner, match, ranks, known, aim, **size._asdict()),
        rules=rule_set,
        strategies=seated,
        settings={"cards": ranks, "opponents": known, "aim": aim},
        arguments=[
            *map(card_name, ranks),
            *table_flags(rule_set, seated, aim),
            *flags(options | size._asdict()),
        ],
    )


def read_swap_rules(players: int, shared: RuleKeywords) -> RuleSet:
    rule_set = read_rules(find_game(GAME_NAME), players, shared)
    check_swap(rule_set)
    return rule_set


def _read_opponents(opponents: Sequence[CardsLike | None]) -> list[list[Card]]:
    given = [opponents] if isinstance(opponents, str | Number | Card) else opponents
    return [
        [] if each is None or str(each).strip() == UNKNOWN else read_cards(each) for each in given
    ]


def _check_cards(own: list[Card], others: list[list[Card]], rules: RuleSet) -> None:
    in_hand, face_up = rules["hand_size"], rules["table_cards"]
    if len(own) != in_hand + face_up:
        raise InputError(
            f"Too {'few' if len(own) < in_hand + face_up else 'many'} cards: give the "
            f"{in_hand + face_up} that you can see, {in_hand} in hand and {face_up} face up, not "
            f"{len(own)}{_in_brackets(own)}."
        )
    if len(others) >= rules.players:
        raise InputError(
            f"A table of {rules.players} has {counted(rules.players - 1, 'opponent')}, but "
            f"face-up cards are given for {len(others)}. Try --players {len(others) + 1}."
        )
    for cards in others:
        if cards and len(cards) != face_up:
            raise InputError(
                f"An opponent has {face_up} face-up cards, not {len(cards)}{_in_brackets(cards)}. "
                f"Give each opponent's together, in quotes, or {UNKNOWN} if you cannot see them."
            )
    every_card = [card for cards in (own, *others) for card in cards]
    check_supply(every_card, rules["decks"], rules["jokers"], suits_matter=False)


def _in_brackets(cards: list[Card]) -> str:
    return f" ({' '.join(card_name(card.rank) for card in cards[:20])})" if cards else ""


def _leaving_face_up(seated: list[Player], known: list[list[int]]) -> list[Player]:
    """The same players, except that those whose face-up cards are known leave them there."""
    (idle,) = load_players(find_game(GAME_NAME), NEVER_SWAPS)
    return [
        replace(player, borrowed={**player.borrowed, "swap": idle}) if cards else player
        for player, cards in zip(seated, [[], *known], strict=True)
    ]
