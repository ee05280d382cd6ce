"""Saved runs of `advise`.

In format 1 the reasons were counts of what followed each move in its first games, the "sequels".
The earliest runs have none, and were never solved exactly.
"""

from vandsim.sim.migrations import keep
from vandsim.sim.migrations.keep import Json
from vandsim.sim.text.language import N_

SETBACKS = {
    "next_setback": (
        1,
        N_("{it} made the next player pick up or draw in {number} of 100 games."),
    ),
    "own_setback": (
        -1,
        N_("{it} made you pick up or draw on your next turn in {number} of 100 games."),
    ),
}
"""Whether each speaks for a move or against it, and its sentence."""
SAVED = N_("{it} left your {cards} to go last in {number} of 100 games.")


def identity_from_1(identity: Json) -> None:
    keep.identity_from_1(identity)
    identity["settings"].pop("reasons", None)


def record_from_1(record: Json) -> None:
    findings = record["findings"]
    cards = findings.get("cards", [])
    findings |= {"cards": [], "way_out": None, "not_exact": findings.get("not_exact")}
    if "solution" in findings:
        findings["aim"] = record["settings"]["aim"]
        findings["reasons"] = [[], findings["solution"]["moves"][0]["option"], None]
        return
    keep.record_from_1(record)
    sequels = findings.pop("sequels", None)
    if sequels and sequels["deals"]:
        for name, (sign, text) in SETBACKS.items():
            for points, games in zip(findings["reasons"][0], sequels["sums"][name], strict=True):
                share = round(100 * games / sequels["deals"])
                points.append([name, sign * share / 20, text, [], share])
        for points, saved in zip(findings["reasons"][0], sequels["sums"]["saved"], strict=True):
            for card, games in zip(cards, saved, strict=True):
                share = round(100 * games / sequels["deals"])
                points.append([f"saved {card}", share / 100, SAVED, [card], share])
