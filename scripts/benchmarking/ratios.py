"""vandsim against itself: other rules, strategies, threads and sizes."""

from collections.abc import Iterator
from statistics import median

from benchmarking import hardware, plug_in, rule_code
from benchmarking.contest import TABLE_SIZES, Simulate, compared, tables
from benchmarking.elsewhere import process_with
from benchmarking.sampling import Scale, games_lasting, interleaved, rate
from benchmarking.table import Row, at_least, at_most
from vandsim.sim.engine.kernels import MIDDLING_RUN
from vandsim.sim.games.registry import all_games

PRESETS_WITH_TARGET = ("swedish", "shithead", "backpacker", "crazy-eights")


def vectorising_off(scale: Scale) -> Iterator[Row]:
    with process_with({"NUMBA_LOOP_VECTORIZE": "0"}) as place:
        for game, players, name in tables():
            usual = Simulate(game.name, players)
            off, on = interleaved(scale, place(usual), usual)
            yield compared(f"{name}: vectorising off against on", off, on)


def presets(scale: Scale) -> Iterator[Row]:
    """In runs that are just long enough to have their rules built in, and in one just too short."""
    for game, players, name in tables():
        others = [preset for preset in game.rulebook.presets if preset != "standard"]
        runs = [Simulate(game.name, players, rules=rules) for rules in ("standard", *others)]
        games = round(MIDDLING_RUN * scale.share) // players
        standard, *speeds = interleaved(scale, *runs, games=games)
        for preset, speed in zip(others, speeds, strict=True):
            least = 0.9 if preset in PRESETS_WITH_TARGET else None
            yield compared(
                f"{name}: `{preset}` against `standard`", speed, standard, least, unit="turns"
            )
        standard, short = interleaved(scale, *runs[:2], games=games - players)
        yield compared(f"{name}: `{others[0]}` in a short run", short, standard, unit="turns")


def with_rule_code(scale: Scale) -> Iterator[Row]:
    for players in TABLE_SIZES:
        runs = [Simulate("vandtia", players, rule_code=file) for file in (rule_code.__file__, None)]
        own, standard = interleaved(scale, *runs)
        measure = f"Vändtia, {players} players: rule code against `standard`"
        yield compared(measure, own, standard, 0.4, unit="turns")


def threads(scale: Scale) -> Iterator[Row]:
    hardware.require_two_cores()
    for game, players, name in tables():
        runs = Simulate(game.name, players, threads=2), Simulate(game.name, players)
        two, one = interleaved(scale, *runs, longer=2)
        yield compared(f"{name}: two threads against one", two, one, 1.8)


def growth(scale: Scale) -> Iterator[Row]:
    for game, players, name in tables():
        run = Simulate(game.name, players)
        games = games_lasting(scale.seconds / 2, run)
        rounds = [10 * run(games).games / run(10 * games).games for _ in range(scale.rounds)]
        measure, times = f"{name}: time for ten times the games", median(rounds)
        yield Row(measure, f"{times:.2f}×", at_most(times, 10.5, "×"), rounds=rounds)


def strategies(scale: Scale) -> Iterator[Row]:
    runs = Simulate("vandtia", 2, (plug_in.__file__,)), Simulate("vandtia", 2)
    own, lowest = interleaved(scale, *runs)
    yield compared("Vändtia, 2 players: a simple plug-in against `lowest`", own, lowest, 0.5)
    for game in all_games():
        name, usual = f"{game.title}, 2 players", game.reference
        line_ups = [("expert",), (usual,), ("search", usual), ("search", "search")]
        runs_of_game = [Simulate(game.name, 2, line_up) for line_up in line_ups]
        expert, reference, one_searches, both_search = interleaved(scale, *runs_of_game)
        measure = f"{name}: `expert` against `{usual}`"
        yield compared(measure, expert, reference, 0.25)
        yield compared(f"{measure}, per turn", expert, reference, unit="turns")
        for seats, speeds in (("one seat", one_searches), ("both seats", both_search)):
            speed = rate(speeds)
            target = at_least(speed, 100, " games/s")
            yield Row(f"{name}: `search` in {seats}", f"{speed:,.0f} games/s", target)
