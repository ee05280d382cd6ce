"""Saved runs of `keep`, and the race that they share with those of `advise`.

In format 1 every run had one table of named strategies. Its counts were those of "all" the options,
and then of later stages with fewer. If an option was "chosen", that was done on other deals.
The stretches of its checkpoint need no change.
"""

import math
from typing import Any

Json = dict[str, Any]


def identity_from_1(identity: Json) -> None:
    identity["settings"]["level"] = None


def record_from_1(record: Json) -> None:
    findings, counts, aim = record["findings"], record["counts"], record["settings"]["aim"]
    totals = counts["all"]["sums"][aim]
    options, chosen = list(range(len(totals))), findings.pop("chosen")
    stages = {"all": options, "final": findings.pop("finalists"), **findings.pop("stages", {})}
    played = [name for name in stages if name in counts and counts[name]["deals"]]
    best = totals.index(max(totals)) if chosen is None else chosen
    record["counts"] = {str(place): counts[name] for place, name in enumerate(played)}
    findings["race"] = {
        "aim": aim,
        "heats": [["named", stages[name]] for name in played],
        "final": [],
        "best": best,
        "comparisons": math.comb(len(options), 2) if chosen is None else len(options) - 1,
        "certain": {},
        "stop": None,
    }
    others = [option for option in options if option != best]
    findings["reasons"] = [
        [[] for _ in options],
        best,
        max(others, key=totals.__getitem__, default=None),
    ]
