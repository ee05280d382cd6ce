"""How each revision of each built-in strategy plays: its wins and the turns taken, for a seed.

`python -m tests.sim.players.pinned_play GAME NAME REVISION` pins a new strategy or revision.
Those of the first release were pinned with that release.
"""

import json
import sys
from pathlib import Path

import vandsim

FILE = Path(__file__).with_suffix(".json")
PRESETS = ("standard", "swedish")


def play(game, name, revision):
    games = {"search": 6, "grandmaster": 4, "master": 200, "skilled": 200}.get(name, 1000)
    name = f"{name}:revision={revision}"
    figures = {}
    for preset in PRESETS:
        result = vandsim.simulate(game, [name, "random"], rules=preset, games=games, seed=1)
        data = result.to_json()
        figures[preset] = [
            round(data["players"][0]["win_rate"] * games),
            round(data["mean_turns"] * games),
        ]
    return figures


if __name__ == "__main__":
    game, name, revision = sys.argv[1:]
    pinned = json.loads(FILE.read_text("utf-8"))
    if f"{game} {name} {revision}" in pinned:
        sys.exit("That revision is pinned already. Raise it in sim/players/revisions.py.")
    pinned[f"{game} {name} {revision}"] = play(game, name, revision)
    lines = [f"  {json.dumps(key)}: {json.dumps(pinned[key])}" for key in sorted(pinned)]
    FILE.write_text("{\n" + ",\n".join(lines) + "\n}\n", "utf-8")
