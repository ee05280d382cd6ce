"""Saved comparisons. See `saved_runs` for the formats."""

import math
from typing import Any

Json = dict[str, Any]


def identity_from_1(identity: Json) -> None:
    settings = identity["settings"]
    settings["aim"] = "win"
    if settings.setdefault("skilled", None):
        settings["skilled"]["strategies"] = ["master:revision=1", "master:revision=1,mistakes=0.1"]


def record_from_1(record: Json) -> None:
    for counts in record["counts"].values():
        _pair_last_places(counts)


def stretch_from_1(stretch: Json) -> None:
    _pair_last_places(stretch["counts"])


def _pair_last_places(counts: Json) -> None:
    """Format 1 counted last places under each set of rules, but not how they changed on each deal.

    The sum of the changes follows from the totals. The sum of their squares is known at two seats,
    where one player's last place is the other's win, and where no game differed. Elsewhere it gets
    the most that it can be, so that its interval is too wide rather than too narrow.
    """
    sums, deals = counts["sums"], counts["deals"]

    def spread(prefix: str, player: int) -> float:
        total, squares = (sums[f"{prefix}/{name}"][player] for name in ("lasts", "lasts_squared"))
        return math.sqrt((deals * squares - total**2) / deals)

    for prefix in [name.split("/")[0] for name in sums if name.endswith("/change_in_wins")]:
        pairs = zip(sums["0/lasts"], sums[f"{prefix}/lasts"], strict=True)
        changes = [after - before for before, after in pairs]
        squares = sums[f"{prefix}/change_in_wins_squared"][::-1]
        if len(changes) > 2 and any(
            [*squares, *changes, *sums[f"{prefix}/change_in_turns_squared"]]
        ):
            squares = [
                math.ceil((spread("0", player) + spread(prefix, player)) ** 2 + change**2 / deals)
                + 1
                for player, change in enumerate(changes)
            ]
        sums |= {f"{prefix}/change_in_lasts": changes, f"{prefix}/change_in_lasts_squared": squares}
