"""Measure what a keep chart loses against long `keep` runs, on a fresh sample of hands.

    python scripts/check_chart.py results/chart [--hands 200] [--precision 0.15] [--evenly]

For each hand, `keep` races the swaps with the chart's rules and strategies. Where it chooses
another swap than the chart, the two are compared on deals that chose neither. The script also
counts how often the chart's interval for a hand's gain holds the long run's value.
Exits 1 if the mean loss is not under `LIMIT`.
"""

import argparse
import statistics
import sys
from collections.abc import Iterator
from typing import Any, NamedTuple

import vandsim
from vandsim.reports.keep_chart import KeepChartResult

LIMIT = 0.3
"""In percentage points."""


class Checked(NamedTuple):
    loss: float
    covered: bool | None
    """None where the chart follows the usual tip, and so claims no gain."""


def check_hands(
    chart: KeepChartResult, hands: int, precision: float, *, evenly: bool, seed: int
) -> Iterator[Checked]:
    own, *others = (strategy["label"] for strategy in chart.record.strategies)
    table = chart.hands
    sample = table.sample(
        hands, replace=True, weights=None if evenly else "chance", random_state=seed
    )
    for number, row in enumerate(sample.to_dict("records")):
        result = vandsim.keep(
            row["cards"],
            rules=chart.record.rules,
            aim=chart.record.settings["aim"],
            play_as=own,
            against=others,
            precision=precision,
            seed=seed * hands + number,
        )
        yield _compared(row, result)


def _compared(row: Any, result: Any) -> Checked:
    places = zip(result.options["face_up"], result.ranking.options, strict=True)
    index = {face_up: option.index for face_up, option in places}
    charted, tip = index[row["face_up"]], index[row["usual_tip"]]
    loss = result.ranking.gain_over({charted: 1}).value
    if charted == tip:
        return Checked(100 * loss, None)
    gain = result.ranking.difference(charted, tip).value
    return Checked(100 * loss, row["gain_low"] <= gain <= row["gain_high"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder")
    parser.add_argument("--hands", type=int, default=200)
    parser.add_argument("--precision", type=float, default=0.15, help="of each `keep` run")
    parser.add_argument("--evenly", action="store_true", help="sample rare hands as often as any")
    parser.add_argument("--seed", type=int, default=1)
    given = parser.parse_args()
    chart = vandsim.load(given.folder)
    if not isinstance(chart, KeepChartResult) or given.hands < 2:
        parser.error("name a folder written by `vandsim keep-chart`, and at least two hands")
    checked = list(
        check_hands(chart, given.hands, given.precision, evenly=given.evenly, seed=given.seed)
    )
    losses = [each.loss for each in checked]
    loss, error = statistics.fmean(losses), statistics.stdev(losses) / len(losses) ** 0.5
    covered = [each.covered for each in checked if each.covered is not None]
    print(f"Mean loss over {len(losses)} hands: {loss:.3f} ± {1.96 * error:.3f} points")
    print(f"Largest loss: {max(losses):.2f} points")
    print(f"Intervals that hold the long run's gain: {sum(covered)} of {len(covered)}")
    sys.exit(loss >= LIMIT)


if __name__ == "__main__":
    main()
