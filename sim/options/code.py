"""A table's own rules as code, as far as they are data: what a rule set and a saved run hold."""

from collections.abc import Callable, Mapping
from pathlib import PureWindowsPath
from typing import Any, NoReturn

from vandsim.sim.text.errors import InputError
from vandsim.sim.text.language import N_, _

KEY = "rule_code"
"""Under which it stands among the options, in JSON."""
HEADING = N_("Rules of our own")
_SENTENCES = {
    "fits": N_("The code in {file} has the last word on which cards may be laid."),
    "burns": N_("The code in {file} has the last word on what burns the pile."),
}


class Code:
    """Rule code that is described, but cannot be run. Two are equal when their code is.

    Args:
        record: Its `name` as given, absolute `path`, `sources`, `digests` and `fingerprint`, and
            `summaries`: the start of each rule function's docstring, by name.
    """

    debug = False
    """Whether it runs as plain Python."""
    warnings: tuple[str, ...] = ()

    def __init__(self, record: Mapping[str, Any]) -> None:
        self._record = dict(record)
        self.name, self.path = str(record["name"]), str(record["path"])
        self.fingerprint, self._summaries = str(record["fingerprint"]), dict(record["summaries"])

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Code) and self.fingerprint == other.fingerprint

    def __hash__(self) -> int:
        return hash(self.fingerprint)

    @property
    def file_name(self) -> str:
        """Without its folders, on whichever system they were typed."""
        return PureWindowsPath(self.name).name

    @property
    def functions(self) -> Mapping[str, Callable[..., Any]]:
        """The rules that it replaces, such as `fits`, by name."""
        return dict.fromkeys(self._summaries, self.refuse)

    def refuse(self, *arguments: object) -> NoReturn:
        raise InputError(
            f"These rules are those of a saved run, whose rule code {self.name} is never run "
            "unasked. Name that file with --rule-code, or rule_code= in Python."
        )

    def to_json(self) -> dict[str, Any]:
        return dict(self._record)

    def sentences(self) -> list[str]:
        """For a rule sheet: what each function decides, followed by its author's own words."""
        file, lines = self.file_name, []
        for name, summary in self._summaries.items():
            lines += [_(_SENTENCES[name]).format(file=file)] if name in _SENTENCES else []
            lines += [str(summary)] if summary else []
        return lines
