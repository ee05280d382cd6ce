"""Running the simulations of a batch file."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any, Unpack

from vandsim.api._batch_file import Entry, read_batch
from vandsim.api._inputs import Amount, read_size
from vandsim.api._keywords import RunKeywords, takes
from vandsim.api._run import perform, read_settings, resumed_identity
from vandsim.api._seating import choose_aim
from vandsim.api.compare import distinct_names
from vandsim.reports.simulate.batch import BatchResult
from vandsim.sim.running.runner import Runner
from vandsim.sim.running.settings import check_games
from vandsim.sim.studies import StudyOutput
from vandsim.sim.studies.simulate import BatchStep, Simulation, run_batch
from vandsim.sim.text.commands import flags
from vandsim.sim.text.errors import InputError
from vandsim.sim.text.spelling import shown


@takes(RunKeywords)
def run(
    file: str | os.PathLike[str],
    *,
    aim: str | None = None,
    games: Amount | None = None,
    precision: Amount | None = None,
    **shared: Unpack[RunKeywords],
) -> BatchResult:
    """Run the list or grid of simulations in a TOML file, and save them with one report.

    The keywords are those of `simulate`. `aim`, `games`, `precision`, `seed` and `out` replace the
    file's. If neither names a folder, "study.toml" is saved in "study-results" beside it.

    Raises:
        InputError: Something in the file cannot be used. No simulation has been started.
        RunError: The run failed; a `StrategyError` if a strategy was at fault.
        Interrupted: Ctrl-C was pressed. Its `result` holds the games that were finished.
    """
    if not os.fspath(file).strip():
        raise InputError(f"{shown(file)} is not the name of a batch file.")
    size = read_size(games, precision)
    batch = read_batch(Path(file), debug=shared["debug"])
    entries = [each._replace(size=size) if any(size) else each for each in batch.entries]
    check_games(sum(each.size.games or 0 for each in entries))
    seed = batch.seed if shared["seed"] is None else shared["seed"]
    out = batch.out if shared["out"] is None else shared["out"]
    settings = read_settings(shared | {"seed": seed, "out": out})
    names = _names(entries)
    stored = resumed_identity(settings).get("settings", {}).get("simulations", ())
    resumed = {each["name"]: {"settings": each} for each in stored}
    steps = []
    for name, entry in zip(names, entries, strict=True):
        goal = choose_aim(entry.rules, entry.aim if aim is None else aim, resumed.get(name, {}))
        players = goal.given_to(entry.players)
        task = Simulation(entry.rules, players, settings.seed, entry.fixed_seats, aim=goal.name)
        steps.append(BatchStep(name, task, *entry.size))
    aims = [step.simulation.aim for step in steps]

    def play(runner: Runner) -> StudyOutput:
        return StudyOutput(
            {str(index): each for index, each in enumerate(run_batch(runner, steps))}
        )

    # Every batch has a folder, so a command that is to run again must resume there.
    again = {"out": settings.folder and settings.folder.absolute(), "resume": True}
    return perform(
        settings,
        BatchResult,
        play,
        rules=entries[0].rules,
        strategies=list({p.label: p for each in entries for p in each.players}.values()),
        settings={"simulations": list(map(_described, names, entries, aims))},
        arguments=[
            str(Path(file).expanduser().absolute()),
            *flags({"aim": aim} | size._asdict() | again),
        ],
    )


def _names(entries: Sequence[Entry]) -> list[str]:
    """Each is named by its title, and by whatever sets it apart from others of that title."""

    def parts(entry: Entry) -> tuple[str, ...]:
        seats = "fixed seats" if entry.fixed_seats else ""
        return entry.rules_label, f"{entry.rules.players} players", entry.line_up, seats

    names = []
    for entry in entries:
        alike = [parts(each) for each in entries if each.title == entry.title]
        telling = [
            part for i, part in enumerate(parts(entry)) if any(row[i] != part for row in alike)
        ]
        names.append(", ".join(filter(None, [entry.title, *telling])) or entry.rules_label)
    return distinct_names(names)


def _described(name: str, entry: Entry, aim: str) -> dict[str, Any]:
    return {
        "name": name,
        "rules_label": entry.rules_label,
        "line_up": entry.line_up,
        "rules": entry.rules.to_json(),
        "strategies": [player.label for player in entry.players],
        "fixed_seats": entry.fixed_seats,
        "aim": aim,
    }
