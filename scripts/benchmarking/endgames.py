"""The exact solver: the reference endgames, and how far beyond them it reaches."""

import json
import random
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from typing import Any

from benchmarking import processes
from benchmarking.contest import SEED
from benchmarking.sampling import Scale
from benchmarking.table import Row, at_most
from vandsim.sim.engine.kernels import quietly
from vandsim.sim.games.registry import find_game
from vandsim.sim.options.aims import WIN
from vandsim.sim.positions.position import position_from
from vandsim.sim.positions.reading import read_position
from vandsim.sim.studies.advise import try_to_solve
from vandsim.sim.text.cards import ACE, card_name
from vandsim.sim.text.commands import flags

REFERENCE = Path(__file__).parents[2] / "tests/sim/games/vandtia/solver/endgames.jsonl"
PACK = [card_name(rank) for rank in range(2, ACE + 1)] * 4
CARDS_IN_PLAY, POSITIONS = (10, 12, 14, 16, 20), 20


def solver(scale: Scale) -> Iterator[Row]:
    endgames = [json.loads(line) for line in REFERENCE.read_text("utf-8").splitlines()]
    largest = max(endgames, key=lambda each: each["states"])["position"]
    _attempt(largest)  # compiles
    slowest = max(_attempt(each["position"])[1] for each in endgames)
    yield Row("Solver: the slowest of 40 reference endgames", f"{slowest:.2f} s")
    arguments = _arguments(largest)
    whole = median(processes.run(arguments).seconds for _ in range(scale.rounds))
    yield Row("Solver: the largest, whole process", f"{whole:.2f} s", at_most(whole, 2, " s"))
    peak = processes.peak_megabytes(arguments)
    yield Row("Solver: its peak memory", f"{peak:.0f} MB", at_most(peak, 1000, " MB"))
    rng, positions = random.Random(SEED), max(round(POSITIONS * scale.share), 1)
    for cards in CARDS_IN_PLAY:
        attempts = [_attempt(random_endgame(rng, cards)) for _ in range(positions)]
        solved, seconds = zip(*attempts, strict=True)
        result = f"{sum(solved)} of {positions} ({median(seconds):.2f} s, {max(seconds):.1f} s)"
        yield Row(f"Solver: random endgames of {cards} cards solved (median, slowest)", result)


def random_endgame(rng: random.Random, cards: int) -> dict[str, Any]:
    """Each player has up to three hidden cards, and with three, up to three face up. The other
    cards in play are in the two hands, and every burnt card is named."""
    pack = rng.sample(PACK, len(PACK))
    gone, left, players = pack[cards:], pack[:cards], []
    hands = [[left.pop()], [left.pop()]]
    for _ in hands:
        hidden = rng.randint(0, min(3, len(left)))
        face_up = rng.randint(0, min(3, len(left) - 3)) if hidden == 3 else 0
        players.append(f"{' '.join(left[:face_up]) or 'none'} / {hidden}")
        left = left[face_up + hidden :]
    share = rng.random()
    for card in left:
        hands[rng.random() < share].append(card)
    you, opponent = (" ".join(hand) for hand in hands)
    position = {"you": f"{you} / {players[0]}", "opponent": f"{opponent} +0 / {players[1]}"}
    return position | {"stock": 0, "gone": " ".join(gone)}


def _attempt(details: dict[str, Any]) -> tuple[bool, float]:
    """Whether the position was solved, and the processor time that solving or giving up took."""
    game = find_game("vandtia")
    said = read_position(game, details, {}).at_table_of(2)
    position, began = position_from(said, game.rulebook.resolve(players=2)), time.process_time()
    attempt = try_to_solve(position, WIN, quietly, strategies_named=False)
    return attempt.solution is not None, time.process_time() - began


def _arguments(details: dict[str, Any]) -> list[str]:
    return ["advise", "vandtia", *flags(read_position(find_game("vandtia"), details, {}).typed())]
