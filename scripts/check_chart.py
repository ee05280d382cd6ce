"""Measure what a keep chart loses against long `keep` runs, on hands as they are dealt.

    python scripts/check_chart.py results/chart [--hands 200] [--precision 0.3] [--players 4]

For each hand, `keep` races the swaps at the chart's table. The loss is the gap that it finds from
its best swap to the chart's. Its best owes a little to luck, so the loss is somewhat overstated.
The script also counts how often the chart's margin for a hand holds the rate that `keep` gives.
It exits with 1 if the mean loss is over `LIMIT`.
"""

import argparse
import statistics
import sys
from collections.abc import Iterator
from typing import NamedTuple

import vandsim
from vandsim.reports.keep_chart import KeepChartResult

LIMIT, LARGE = 0.3, 2
"""In games of 100."""


class Checked(NamedTuple):
    loss: float
    is_covered: bool


def check_hands(
    chart: KeepChartResult, hands: int, precision: float, seed: int, players: int | None = None
) -> Iterator[Checked]:
    settings, table = chart.record.settings, chart.hands
    size, aim = players or chart.record.players, settings["aim"]
    table = table[table["players"] == size] if "players" in table else table
    own, *others = chart.labels[: chart.record.players]
    seating = {"level": settings["level"]} if settings["level"] else {"against": others}
    seating |= {} if settings["level"] == "mixed" and own == "casual" else {"play_as": own}
    sample = table.sample(hands, replace=True, weights="chance", random_state=seed)
    key = "win_rate" if aim == "win" else "not_last_rate"
    for number, row in enumerate(sample.to_dict("records")):
        options = vandsim.keep(
            row["cards"],
            rules=chart.record.findings[str(size)]["rules"],
            players=size,
            aim=aim,
            precision=precision,
            seed=seed * hands + number,
            **seating,
        ).to_json()["options"]
        charted = next(x for x in options if sorted(x["face_up"]) == sorted(row["face_up"].split()))
        rate = options[0]["win_rate"] if aim == "win" else 1 - options[0]["last_rate"]
        is_covered = row[f"{key}_low"] <= rate <= row[f"{key}_high"]
        yield Checked(-100 * charted["gap_to_best"]["value"], is_covered)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder")
    parser.add_argument("--hands", type=int, default=200)
    parser.add_argument("--precision", type=float, default=0.3, help="of each `keep` run")
    parser.add_argument("--players", type=int, help="by default the chart's smallest table")
    parser.add_argument("--seed", type=int, default=1)
    given = parser.parse_args()
    chart = vandsim.load(given.folder)
    if not isinstance(chart, KeepChartResult) or given.hands < 2:
        parser.error("name a folder written by `vandsim keep-chart`, and at least two hands")
    checked = list(check_hands(chart, given.hands, given.precision, given.seed, given.players))
    losses = [each.loss for each in checked]
    loss, error = statistics.fmean(losses), statistics.stdev(losses) / len(losses) ** 0.5
    print(f"Mean loss over {len(losses)} hands: {loss:.2f} ± {1.96 * error:.2f} games in 100")
    print(f"Losses over {LARGE}: {sum(x > LARGE for x in losses)}. The largest: {max(losses):.1f}")
    print(f"Margins that hold keep's rate: {sum(each.is_covered for each in checked)}")
    sys.exit(loss > LIMIT)


if __name__ == "__main__":
    main()
