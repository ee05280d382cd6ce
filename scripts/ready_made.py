"""Make the pages that come with the manual: docs/findings.md, and the charts in docs/charts.

    python -m scripts.ready_made findings
    python -m scripts.ready_made standard last-left

Each takes some minutes. The runs are kept under results/ and resumed from there, so delete them
after a change to the players.
"""

import argparse
from pathlib import Path
from typing import Any, NamedTuple

import vandsim
from vandsim.reports.keep_chart import KeepChartResult
from vandsim.reports.layout.aims import FIGURES
from vandsim.reports.runs.record import Record
from vandsim.reports.tips.card import GAMES_IN_100, as_text
from vandsim.sim.text.language import LANGUAGES

ROOT = Path(__file__).parents[1]
RUNS = ROOT / "results"
SEED, CHECKING_SEED, CHECKING_GAMES = 1, 2027, 40_000
CHARTS = {"standard": [], "last-left": ["goal=last_left"]}


class Finding(NamedTuple):
    heading: str
    game: str
    players: int
    rule: tuple[str, ...] = ()
    remark: str = ""


FINDINGS = (
    Finding(
        "Vändtia until one loser is left",
        "vandtia",
        4,
        ("goal=last_left", "chance_card=when_stuck", "no_finish=2,10"),
        "Four play, with a chance card when stuck and no going out on a 2 or a 10.",
    ),
    Finding("Vändtia with two players", "vandtia", 2),
    Finding("Vändtia with four players, until the first is out", "vandtia", 4),
    Finding("Vändåtta with four players", "vandatta", 4),
)
OPENING = """\
# Findings: how to win, and how not to lose

These are the tips that [`vandsim tips`](how-to/tips.md) finds for a casual player among casual
players, at four common tables. What helps at one table can hurt at another, so run it with your own
rules. Unless a section says otherwise, the rules are the standard ones.
"""
METHOD = f"""\
## How it was measured

`python -m scripts.ready_made findings` writes this page. Each list is that of `vandsim tips` with
`--seed {SEED}`, and a tip's worth is its share of what the list gains. The games in 100 under each
heading are from `simulate`, with {CHECKING_GAMES:,} games of seed {CHECKING_SEED} for each player.
That leaves them uncertain by about half a game. The players are models of people, and are fitted
to no real games.
"""


def section(finding: Finding) -> str:
    table: dict[str, Any] = {"rule": finding.rule, "lang": "en"}
    run = RUNS / "-".join(["tips", finding.game, str(finding.players), *finding.rule[:1]])
    saved: dict[str, Any] = {"players": finding.players, "out": run, "resume": run.exists()}
    found = vandsim.tips(finding.game, seed=SEED, **saved, **table)
    figure = FIGURES[found.to_json()["aim"]]

    def rate(strategy: str) -> float:
        line_up = [strategy, *[found.baseline] * (finding.players - 1)]
        played = vandsim.simulate(
            finding.game, line_up, games=CHECKING_GAMES, seed=CHECKING_SEED, **table
        )
        return float(played.players[figure.key][0])

    casual, tipped, master = map(rate, (found.baseline, found.strategy, "master"))
    verb = "wins" if figure.sign > 0 else "comes last in"
    summary = (
        f"A casual player {verb} {GAMES_IN_100(casual)} games of 100. With the tips it is "
        f"{GAMES_IN_100(tipped)}, and for `master` it is {GAMES_IN_100(master)}, so they close "
        f"{(tipped - casual) / (master - casual):.0%} of the gap."
    )
    tips = [
        f"{number}. **{tip.text}**\n   {tip.reason} {tip.worth}  \n   *{as_text(tip.example)}*"
        for number, tip in enumerate(found.card().tips, 1)
    ]
    return (
        "\n\n".join([f"## {finding.heading}", f"{finding.remark} {summary}".strip(), *tips]) + "\n"
    )


def make_chart(name: str) -> None:
    run = RUNS / name
    if not (run / "run.json").exists() or Record.read(run).partial:
        rule = CHARTS[name]
        vandsim.keep_chart(players="2-6", rule=rule, seed=SEED, out=run, resume=run.exists())
    chart = KeepChartResult(Record.read(run))
    for lang in LANGUAGES:
        chart.lang = lang
        stem = ROOT / "docs" / "charts" / (name if lang == "en" else f"{name}-{lang}")
        stem.with_suffix(".html").write_text(chart.page(), "utf-8")
        stem.with_suffix(".pdf").write_bytes(chart.sheets())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pages", nargs="+", choices=["findings", *CHARTS])
    for name in parser.parse_args().pages:
        if name in CHARTS:
            make_chart(name)
        else:
            page = "\n".join([OPENING, *map(section, FINDINGS), METHOD])
            (ROOT / "docs" / "findings.md").write_text(page, "utf-8")


if __name__ == "__main__":
    main()
