"""Plays the games behind the README's charts, and draws them in docs/images."""

from pathlib import Path

import vandsim
from vandsim.reports.charts import drawn, picture

FOLDER = Path(__file__).resolve().parents[1] / "docs" / "images"
SEED = 1


def results() -> dict[str, vandsim.Result]:
    """What the README's commands give, by the name of the picture."""
    variants = ["chance_card=when_stuck", "no_finish=2,10", "swap=false"]
    field = ["master", "expert", "attacker", "lowest", "random"]
    return {
        "keep": vandsim.keep("4 4 5 6 7 A", seed=SEED),
        "compare": vandsim.compare("vandtia", variants=variants, seed=SEED),
        "tournament": vandsim.tournament("vandtia", field, seed=SEED),
    }


if __name__ == "__main__":
    for name, result in results().items():
        at_phone_size = drawn(result.describe_charts()[0])
        (FOLDER / f"{name}.png").write_bytes(picture(at_phone_size, "png"))
        print(f"{result.command}\n{result.headline}\n")
