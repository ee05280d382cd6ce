"""The TOML file that makes a tuning's result a strategy."""

from pathlib import Path

from vandsim.reports.result import Result
from vandsim.reports.wording import printable
from vandsim.sim.players.tuned import Tuned, paths_in, seen_from, tuned_text

TUNED_FILE = "tuned.toml"


def tuned_file(result: Result, folder: Path) -> str:
    """Its text, if it is to lie in `folder`. It pins the parameters that were not tuned as well."""
    findings, start = result.record.findings, result.record.strategies[0]["parameters"]
    kept = {name: value for name, value in start.items() if name not in findings["idle"]}
    tuned = Tuned(_strategy(result, folder), kept | findings["parameters"])
    purpose = "A tuned strategy: give this file wherever vandsim takes a strategy."
    remarks = map(printable, (purpose, f"{result.setting}.", result.headline, *result.warnings))
    notes = {name: f"was {str(start[name]).lower()}" for name in findings["parameters"]}
    return tuned_text(result.record.game, tuned, remarks, notes, printable(result.command))


def _strategy(result: Result, folder: Path) -> str:
    """If its files are no longer where they were, they have probably moved with the run."""
    findings = result.record.findings
    has_moved = not all(Path(name).exists() for name in paths_in(findings["strategy"]))
    if has_moved and findings["strategy_from_folder"]:
        return str(findings["strategy_from_folder"])
    return seen_from(folder, findings["strategy"])
