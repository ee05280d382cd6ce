"""Saved charts.

In format 1 a chart had one table of named strategies, and kept the counts of every hand, from which
its figures were worked out when it was opened. Here they are worked out once, in the same way. Its
rules of thumb and card values are kept as they were reported, under "earlier". Format 1 played
other games than today's plan does, so the stretches of its checkpoint are left as they are.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator
from statistics import NormalDist
from typing import Any

from vandsim.sim.text.cards import RANK_NAMES

Json = dict[str, Any]
Interval = list[float]
"""A value, and the two ends of its interval."""

SHARE, ADDED_DEALS, CRITICAL = 2520, 4, NormalDist().inv_cdf(0.975)
CHART, TIP, POINTS, FIRST_RULE = range(4)
"""The options of the trial."""
SETS = {2: "A pair", 3: "Three of a kind"}
PLACES = {"face_up": "face up", "hand": "in hand"}


def identity_from_1(identity: Json) -> None:
    identity["settings"].setdefault("players", [identity["players"]])
    identity["settings"]["level"] = None


def record_from_1(record: Json) -> None:
    counts, findings = record["counts"], record["findings"]
    if "played" in counts:  # it has one table size
        counts = {f"{record['players']}/{name}": each for name, each in counts.items()}
        findings = {str(record["players"]): findings | {"rules": record["rules"]}}
    record["counts"] = {name: each for name, each in counts.items() if name.endswith("/played")}
    record["findings"] = {
        size: _chart(old, counts[f"{size}/trial"], counts.get(f"{size}/hands"), record["settings"])
        for size, old in findings.items()
        if f"{size}/trial" in counts
    }
    for size, chart in record["findings"].items():
        old = findings[size]
        enough = 500_000 if "rate_groups" in old else 100 * _swaps(old["rules"])
        chart["is_rough"] = counts[f"{size}/played"]["deals"] < enough


def _swaps(rules: Json) -> int:
    """How many ways there are to hold some cards in hand and some face up."""
    ways = Counter({(0, 0): 1})
    for supply in [4 * rules["decks"]] * 13 + [rules["jokers"]]:
        before, ways = ways, Counter()
        for (up, held), number in before.items():
            for more_up in range(min(supply, rules["table_cards"] - up) + 1):
                for more_held in range(min(supply - more_up, rules["hand_size"] - held) + 1):
                    ways[up + more_up, held + more_held] += number
    return ways[rules["table_cards"], rules["hand_size"]]


def _chart(old: Json, trial: Json, hands: Json | None, settings: Json) -> Json:
    def gain(name: str, option: int, other: int) -> Interval:
        if own := old.get("gains", {}).get(name):
            whole = _difference(own["deals"], own["total"], own["squares"]) if own["share"] else []
            return [own["share"] * each for each in whole] or [0.0] * 3
        sums, products = (trial["sums"][settings["aim"] + end] for end in ("", "_products"))
        squares = products[option][option] - 2 * products[option][other] + products[other][other]
        return _difference(trial["deals"], sums[option] - sums[other], squares)

    rules_of_thumb = []
    for number, rule in enumerate(old["rules_of_thumb"]):
        option = FIRST_RULE + number
        value, *ci = gain(f"rule {number + 1}", option, option - 1 if number else TIP)
        if ci[0] <= 0:
            break
        held = {"rule": _worded(rule, old), "share": rule["share"]}
        rules_of_thumb.append(held | {"gain": {"value": value, "ci": ci}})
    value, *ci = gain("points", POINTS, TIP)
    points = {
        "ranks": {RANK_NAMES[rank]: worth for rank, worth in old["worth"]["ranks"]},
        "sets": {f"{SETS[size]} {PLACES[place]}": x for place, size, x in old["worth"]["sets"]},
        "gain": {"value": value, "ci": ci},
    }
    unfinished = trial["sums"].get("unfinished", [0])
    return {
        "rules": old["rules"],
        "gain_over_tip": gain("chart", CHART, TIP),
        "unfinished": sum(unfinished) / max(trial["deals"] * len(unfinished), 1),
        "earlier": {"rules_of_thumb": rules_of_thumb, "points": points},
    } | (_hands(old, hands["sums"]) if hands else {})


def _hands(old: Json, sums: Json) -> Json:
    best, deals = old["best"], sums["deals"]
    groups = old.get("gain_groups", range(len(best)))
    pooled = _pooled(groups, deals, sums["gain"], sums["gain_squared"])
    alike = Counter[int](groups)
    gains = {g: _difference(*pooled[g]) for g, way in zip(groups, best, strict=True) if way}
    hands = list(zip(groups, best, strict=True))
    return {name: old[name] for name in ("best", "ties", "tip_worst")} | {
        "gains": _columns([gains[group] if way else [0.0] * 3 for group, way in hands]),
        "rates": _columns(list(_rates(old, sums))),
        "are_own_figures": "rate_groups" not in old and all(alike[g] == 1 for g in gains),
        "columns": {"deals": deals, "alike": [alike[group] if way else 1 for group, way in hands]},
    }


def _rates(old: Json, sums: Json) -> Iterator[Interval]:
    """A swap that was withdrawn has the usual tip's results, whose squares were not kept."""
    totals, squares = list(sums["rate"]), list(sums["rate_squared"])
    for hand, way in enumerate(old["best"]):
        if not way and sums["gain_squared"][hand]:
            totals[hand] -= sums["gain"][hand]
            squares[hand] = totals[hand] * SHARE
    groups = old.get("rate_groups", range(len(totals)))
    pooled = _pooled(groups, sums["deals"], totals, squares)
    for group in groups:
        deals, total, square = pooled[group]
        if "rate_groups" in old:  # the luck was taken off, so whole wins stand in for the squares
            total = min(max(total, 0), deals * SHARE)
            square = total * SHARE
        yield _wilson(deals, total, square)


def _pooled(groups: Any, *columns: list[int]) -> dict[int, list[int]]:
    pooled: dict[int, list[int]] = defaultdict(lambda: [0] * len(columns))
    for group, *values in zip(groups, *columns, strict=True):
        pooled[group] = [a + b for a, b in zip(pooled[group], values, strict=True)]
    return pooled


def _columns(intervals: list[Interval]) -> list[list[float]]:
    return [list(column) for column in zip(*intervals, strict=True)]


def _difference(deals: int, total: int, squares: int) -> Interval:
    from scipy.special import stdtrit

    value, spread = total / (deals * SHARE), deals * squares - total**2
    most = max(1, abs(value))
    if not spread:
        unseen = -math.expm1(math.log(0.025) / deals)
        return [value, value - unseen * (most + value), value + unseen * (most - value)]
    error = math.sqrt(spread / (deals - 1) / SHARE**2 + ADDED_DEALS) / deals
    margin = error * (CRITICAL if deals > 1001 else float(stdtrit(deals - 1, 0.975)))
    return [value, max(value - margin, -most), min(value + margin, most)]


def _wilson(deals: int, total: int, squares: int) -> Interval:
    share, spread = total / (deals * SHARE), deals * squares - total**2
    relative = spread / (total * (deals * SHARE - total)) if spread else 1
    slack = CRITICAL**2 * (deals * relative + ADDED_DEALS) / (deals * (deals + ADDED_DEALS))
    centre = (share + slack / 2) / (1 + slack)
    margin = math.sqrt(slack * share * (1 - share) + slack**2 / 4) / (1 + slack)
    return [share, min(max(centre - margin, 0.0), share), max(min(centre + margin, 1.0), share)]


def _worded(rule: Json, old: Json) -> str:
    weakest = old["worth"]["ranks"][0][0]
    floor = RANK_NAMES[rule["floor"]] if rule.get("floor", weakest) != weakest else ""
    if rule["kind"] == "hold":
        card = RANK_NAMES[rule["rank"]]
        text = f"Put only one {card} face up" if rule["most"] else f"Keep every {card} in hand"
        return text + f", as long as every face-up card is {floor} or better" * bool(floor) + "."
    if rule["kind"] != "set":
        steps = f"{rule['steps']} step{'s' * (rule['steps'] != 1)}"
        text = f"Pair up face-up cards if that costs at most {steps} down the order."
    else:
        cards, its = (
            ("a pair", "its") if rule["size"] == 2 else (f"{rule['size']} of a kind", "their")
        )
        text = f"Put {cards} face up" + f" if {its} rank is {floor} or better" * bool(floor) + "."
    powers = [name for power in ("reset", "burn", "transparent") for name in old["rules"][power]]
    powers += ["X"] * bool(old["rules"]["jokers"])
    special = [name for name in RANK_NAMES.values() if name in powers]
    spared = " or ".join(filter(None, [", ".join(special[:-1]), *special[-1:]]))
    return text + f" Do not take down any {spared} for it." * bool(spared and rule["spares"])
