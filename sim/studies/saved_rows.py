"""The columns of `--save-games` and `--save-moves`."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from vandsim.sim.engine.encoding import dealt_cards, encoding_of
from vandsim.sim.engine.kernels import OnCompile, quietly
from vandsim.sim.engine.match import Match
from vandsim.sim.engine.move_log import MoveLog
from vandsim.sim.engine.outcomes import SHARE, Outcomes
from vandsim.sim.games.registry import find_game, has_part
from vandsim.sim.running.task import Rows


def game_rows(game: str, outcomes: Outcomes) -> Rows:
    """A row for each game, with the columns of each player gathered by seat."""
    numbers = np.arange(len(outcomes.rows)) + outcomes.deals.start * outcomes.copies
    finished, (first_event, second_event) = outcomes.column("finished"), find_game(game).events
    columns = {
        "game": numbers,
        "deal": numbers // outcomes.copies,
        "turns": outcomes.column("turns").astype(np.int32),
        "finished": finished.astype(bool),
        first_event: outcomes.column("first_counter").copy(),
        second_event: outcomes.column("second_counter").copy(),
    }
    for seat in range(outcomes.layout.seats):
        players = outcomes.players_in(seat)
        columns[f"player_{seat}"] = players.astype(np.int8)
        places = (outcomes.column_of("ahead", players) + 1) * finished
        columns[f"place_{seat}"] = places.astype(np.int8)
        columns[f"score_{seat}"] = outcomes.column_of("score", players).astype(np.int32)
    return columns | {"starter": outcomes.column("starter").astype(np.int8)}


def card_rows(match: Match, deals: range, on_compile: OnCompile = quietly) -> Rows:
    """More columns for `game_rows`: what each seat was dealt, as text such as "3 5 K"."""
    if not has_part(match.rules.game, "observation"):
        return {}
    import pyarrow as pa
    import pyarrow.compute as pc

    encoding = encoding_of(match.rules.game)
    names = pa.array([encoding.card_names.get(n) for n in range(max(encoding.card_names) + 1)])
    cards = dealt_cards(
        match.lineup(on_compile), match.seed, deals, on_compile, match.games_per_deal
    )
    games = len(deals) * match.games_per_deal
    entry_of_game, columns = np.arange(games) * len(cards) // max(games, 1), {}
    for seat, part in np.ndindex(cards.shape[1:3]):
        is_card = (lists := cards[:, seat, part]) != 0
        ends = np.append(0, is_card.sum(axis=1).cumsum()).astype(np.int32)
        texts = pc.binary_join(pa.ListArray.from_arrays(ends, names.take(lists[is_card])), " ")
        columns[f"{encoding.dealt_parts[part]}_{seat}"] = texts.take(entry_of_game)
    return columns


def move_rows(game: str, outcomes: Outcomes, log: MoveLog) -> Rows | None:
    """A row for each decision, with how the game ended for the player who made it."""
    if not (moves := log.columns()):
        return None
    places, players = moves["game"] - outcomes.deals.start * outcomes.copies, moves["player"]
    ended = Outcomes(outcomes.layout, outcomes.rows[places], outcomes.deals, outcomes.copies)
    wins = np.choose(players, [ended.wins(player) for player in range(ended.layout.seats)])
    masks = np.unpackbits(moves["mask"], axis=1, count=encoding_of(game).actions)
    return {
        "game": moves["game"],
        "seat": moves["seat"].astype(np.int8),
        "player": players.astype(np.int8),
        "observation": _lists(moves["observation"]),
        "mask": _lists(masks.view(np.bool_)),
        "action": moves["action"].astype(np.int16),
        "finished": ended.column("finished").astype(bool),
        "win": (wins / SHARE).astype(np.float32),
        "place": ((ended.column_of("ahead", players) + 1) * ended.column("finished")).astype(
            np.int8
        ),
        "score": ended.column_of("score", players).astype(np.int32),
    }


def _lists(matrix: NDArray[Any]) -> Any:
    import pyarrow as pa

    return pa.FixedSizeListArray.from_arrays(pa.array(matrix.ravel()), matrix.shape[1])
