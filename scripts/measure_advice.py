"""Measure what the default answers of `keep` and `advise` lose to the best option.

    python scripts/measure_advice.py [--questions 15] [--seed 1] [--skilled-games 4000]

The questions are drawn at random from games between casual players. Each gets its default answer,
and every option is then played out on other deals, at a casual table and at a skilled one. A loss
is the games in 100 by which the answer falls short of the option that did best there. Chance makes
the best of several options look better than it is, so the losses are a little overstated.
"""

import argparse
import random
from collections.abc import Callable, Iterator
from functools import partial
from itertools import count, islice
from statistics import fmean
from typing import Any, NamedTuple

import vandsim
from vandsim.api.lineup import line_up
from vandsim.reports.advice.race import RaceResult
from vandsim.sim.engine.lane import PLAY
from vandsim.sim.engine.match import Match
from vandsim.sim.engine.stepping import ASK, Tables
from vandsim.sim.games.registry import find_game
from vandsim.sim.games.vandatta.cards import Cards, card_text, cards_in, rank_of, single
from vandsim.sim.games.vandtia.cards import text
from vandsim.sim.games.vandtia.table import SWAP
from vandsim.sim.options.levels import CASUAL, SKILLED
from vandsim.sim.options.rulebook import RuleSet
from vandsim.sim.text.cards import RANK_NAMES, SUIT_NAMES

FAMILY = {"chance_card": "when_stuck", "goal": "last_left", "no_finish": [2, 10]}
CASUAL_GAMES = 20_000
Question = Callable[..., RaceResult]


class Kind(NamedTuple):
    title: str
    game: str
    players: int
    rules: dict[str, Any]
    phase: int


KINDS = (
    Kind("Vändtia move, two players", "vandtia", 2, {}, PLAY),
    Kind("Vändtia move, family rules", "vandtia", 4, FAMILY, PLAY),
    Kind("Vändtia swap, two players", "vandtia", 2, {}, SWAP),
    Kind("Vändtia swap, family rules", "vandtia", 4, FAMILY, SWAP),
    Kind("Vändåtta move, two players", "vandatta", 2, {}, PLAY),
)


def questions(kind: Kind, seed: int) -> Iterator[Question]:
    """One decision with a choice from each game. A player who has drawn is not asked about."""
    game = find_game(kind.game)
    rules = game.rulebook.resolve(kind.rules, players=kind.players)
    match = Match(rules, line_up(game, CASUAL, kind.players), seed, fixed_seats=True)
    tables, chooser = Tables(match, 1, range(kind.players)), random.Random(seed)
    for number in count():
        tables.deal([number])
        views = []
        while not tables.over[0]:
            view = tables.view(0)
            is_ordinary = kind.phase == SWAP or (view.turns and not getattr(view, "draws", 0))
            if tables.table(0).phase == kind.phase and is_ordinary and len(view.legal_moves()) > 1:
                views.append(view)
            tables.apply([ASK])
        if views:
            yield question_about(chooser.choice(views), kind, rules)


def question_about(view: Any, kind: Kind, rules: RuleSet) -> Question:
    if kind.phase == SWAP:
        return partial(vandsim.keep, text(view.hand + view.face_up), rules=rules)
    others = [(view.seat + offset) % view.seats for offset in range(1, view.seats)]
    position = (vandtia_position if kind.game == "vandtia" else vandatta_position)(view, others)
    sizes = [view.hand_size(seat) for seat in others]
    counts = {"stock": view.stock_size, "opponent_hand_size": sizes}
    return partial(vandsim.advise, kind.game, position, rules=rules, **counts)


def vandtia_position(view: Any, others: list[int]) -> dict[str, Any]:
    return {
        "hand": text(view.hand),
        "face_up": text(view.face_up),
        "hidden": view.hidden_size(view.seat),
        "pile": " ".join([RANK_NAMES[view.top]] * view.run) if view.pile else "none",
        "pile_size": len(text(view.pile).split()) if view.pile else 0,
        "gone": text(view.burnt),
        "opponent": [
            {"known": text(view.known(s)), "face_up": text(view.face_up_of(s))}
            | {"hidden": view.hidden_size(s)}
            for s in others
        ],
    }


def vandatta_position(view: Any, others: list[int]) -> dict[str, Any]:
    def spelt(cards: Cards) -> str:
        return " ".join(map(card_text, cards_in(cards))) or "none"

    return {
        "hand": spelt(view.hand),
        "top": card_text(view.top),
        "called": SUIT_NAMES[view.suit] if rank_of(view.top) == view.wild else None,
        "gone": spelt(view.pile - single(view.top)),
        "round": view.round + 1,
        "scores": [view.total(seat) for seat in (view.seat, *others)],
    }


def losses(ask: Question, seed: int, skilled_games: int) -> tuple[float, float, float]:
    """At the casual table, at the skilled one, and on their mean."""
    answer = ask(seed=seed).ranking
    at_each = []
    for level, games in ((CASUAL, CASUAL_GAMES), (SKILLED, skilled_games)):
        played = ask(play_as=level, against=level, games=games, seed=seed + 1).ranking
        at_each.append([100 * played.rate(i, answer.aim).value for i in range(len(played.options))])
    columns = (*at_each, [fmean(both) for both in zip(*at_each, strict=True)])
    casual, skilled, mean = (max(rates) - rates[answer.best.index] for rates in columns)
    return casual, skilled, mean


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure the answers of keep and advise.")
    parser.add_argument("--questions", type=int, default=15, help="of each kind")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--skilled-games", type=int, default=4000, help="for each option")
    options = parser.parse_args()
    print("| Questions | Casual table | Skilled table | Their mean | Worst on the mean |")
    print("|---|---|---|---|---|")
    for kind in KINDS:
        asked = enumerate(islice(questions(kind, options.seed), options.questions), 1)
        found = [
            losses(ask, 1000 * options.seed + 2 * n, options.skilled_games) for n, ask in asked
        ]
        figures = [*map(fmean, zip(*found, strict=True)), max(mean for *_, mean in found)]
        print(f"| {kind.title} | {' | '.join(f'{each:.2f}' for each in figures)} |", flush=True)


if __name__ == "__main__":
    main()
