"""Which cards to keep on the table in Vändtia."""

from collections.abc import Sequence
from numbers import Number
from typing import Unpack

from vandsim.api._advice import Company, level_of, question_flags, unless_finished
from vandsim.api._inputs import Amount, read_size
from vandsim.api._keywords import StudyKeywords, takes
from vandsim.api._run import perform, read_settings
from vandsim.api.lineup import StrategyLike, load_players
from vandsim.reports.advice.keep import KeepResult
from vandsim.sim.engine.match import Match
from vandsim.sim.games.registry import find_game
from vandsim.sim.games.vandtia.swaps import GAME_NAME, check_swap
from vandsim.sim.options.aims import aim_for
from vandsim.sim.options.rulebook import RuleSet
from vandsim.sim.running.runner import Runner
from vandsim.sim.studies import StudyOutput
from vandsim.sim.studies import keep as study
from vandsim.sim.text.cards import (
    MAX_SEATS,
    MIN_SEATS,
    Card,
    CardsLike,
    card_label,
    card_name,
    check_supply,
    read_cards,
)
from vandsim.sim.text.commands import flags
from vandsim.sim.text.errors import InputError, refusal
from vandsim.sim.text.language import _
from vandsim.sim.text.spelling import counted

NEVER_SWAPS = "random"
UNKNOWN = "?"


@takes(StudyKeywords)
def keep(
    cards: CardsLike,
    *,
    players: int | None = None,
    opponents: Sequence[CardsLike | None] = (),
    aim: str | None = None,
    level: str | None = None,
    play_as: StrategyLike | None = None,
    against: Sequence[StrategyLike] | StrategyLike = (),
    games: Amount | None = None,
    precision: Amount | None = None,
    **shared: Unpack[StudyKeywords],
) -> KeepResult:
    """Find which of your visible cards to put face up in Vändtia, by playing every swap out.

    Args:
        cards: Your hand and face-up cards together, such as "3 5 9 K A 10".
        players: The table size. By default the rule file's or two, or as many as are described.
        opponents: The face-up cards of each opponent, from your left. None stands for unknown.
        aim: "win" or "not-last". By default "not-last" where three or more play until one is left.
        level: How well the table plays: "beginner", "casual", "skilled", or "mixed" for the mean of
            the last two. By default what the rule file says, or else "mixed".
        play_as: A strategy to play your cards out, in place of the level.
        against: Strategies for the opponents, in place of the level. They repeat to fill the table.
        games: Play this many with every option at each table, and drop none early.
        precision: The margin of the best option's chance, in percentage points. By default the
            games stop when the choice is settled, or when about a second's work is spent.

    The other arguments, and the exceptions, are those of `simulate`.
    """
    size, run = read_size(games, precision), read_settings(shared)
    company = Company(aim, level, play_as, against).resuming(run)
    game, own, others = find_game(GAME_NAME), read_cards(cards), _read_opponents(opponents)
    described = min(max(len(others) + 1, MIN_SEATS), MAX_SEATS)
    rules = company.read_rules(game, players, shared, described=described)
    check_swap(rules)
    _check_cards(own, others, rules)
    ranks, aim = sorted(card.rank for card in own), aim_for(rules, company.aim)
    shown = [sorted(card.rank for card in each) for each in others]
    known = shown + [[]] * (rules.players - 1 - len(shown))
    tables, (idle,) = company.seat(rules, aim, debug=run.debug), load_players(game, NEVER_SWAPS)
    rules = rules.with_head_starts(player.head_start for player in next(iter(tables.values())))
    matches = {
        name: Match(rules, study.leaving_face_up(line_up, known, idle), run.seed)
        for name, line_up in tables.items()
    }

    def play(runner: Runner) -> StudyOutput | None:
        return study.run(runner, rules, matches, ranks, known, aim, **size._asdict())

    settings = {"cards": ranks, "opponents": known, "aim": aim, "level": level_of(tables)}
    options = {"opponent": [" ".join(map(card_name, each)) or UNKNOWN for each in shown]}
    return perform(
        run,
        KeepResult,
        unless_finished(run, settings, size, play),
        rules=rules,
        strategies=[player for line_up in tables.values() for player in line_up],
        settings=settings,
        arguments=[
            *map(card_name, ranks),
            *question_flags(rules, tables, aim),
            *flags(options | size._asdict()),
        ],
    )


def _read_opponents(opponents: Sequence[CardsLike | None]) -> list[list[Card]]:
    given = [opponents] if isinstance(opponents, str | Number | Card) else opponents
    return [
        [] if each is None or str(each).strip() == UNKNOWN else read_cards(each) for each in given
    ]


def _check_cards(own: list[Card], others: list[list[Card]], rules: RuleSet) -> None:
    in_hand, face_up = rules["hand_size"], rules["table_cards"]
    if len(own) != in_hand + face_up:
        amount = _("Too few cards") if len(own) < in_hand + face_up else _("Too many cards")
        text = _("give the {all} that you can see, {hand} in hand and {up} face up, not {given}.")
        given = f"{len(own)}{_in_brackets(own)}"
        text = text.format(all=in_hand + face_up, hand=in_hand, up=face_up, given=given)
        raise refusal(f"{amount}: {text}")
    if len(others) >= rules.players:
        raise InputError(
            f"A table of {rules.players} has {counted(rules.players - 1, 'opponent')}, but "
            f"face-up cards are given for {len(others)}. Try --players {len(others) + 1}."
        )
    for cards in others:
        if cards and len(cards) != face_up:
            text = _(
                "An opponent has {up} face-up cards, not {given}. Give each opponent's together, "
                "or leave them all unknown (?)."
            )
            raise refusal(text.format(up=face_up, given=f"{len(cards)}{_in_brackets(cards)}"))
    every_card = [card for cards in (own, *others) for card in cards]
    check_supply(every_card, rules["decks"], rules["jokers"], suits_matter=False)


def _in_brackets(cards: list[Card]) -> str:
    return f" ({' '.join(card_label(card.rank) for card in cards[:20])})" if cards else ""
