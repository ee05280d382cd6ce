"""A keep chart as a strategy's swap. The folder is read as data, and never run."""

import functools
import hashlib
import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from vandsim.sim.games.vandtia.cards import ONE_OF_EACH, copies, size, without
from vandsim.sim.games.vandtia.view import View
from vandsim.sim.options.rulebook import RuleSet
from vandsim.sim.players.sources import Source
from vandsim.sim.text.cards import JOKER, MAX_SEATS, MIN_SEATS, RANK_NAMES, card_name
from vandsim.sim.text.errors import InputError

FILE_NAME, FORMAT = "swaps.json", 1
DEAL = ("hand_size", "table_cards", "decks", "jokers")
"""The options that decide which hands there are."""
REMAKE = "`vandsim report` on that folder writes it again."
Swaps = Iterable[tuple[Sequence[int], Sequence[int]]]
"""The ranks of each hand's visible cards, and of those to put face up."""
_ONE_SEAT = 1 << 56
"""Above every set of cards. A hand at a certain table size has this added for each seat."""
_ONE_CARD = {name: copies(rank, 1) for rank, name in RANK_NAMES.items()}


def file_text(rules: RuleSet, swaps: Mapping[int, Swaps]) -> str:
    """`swaps` go by table size. The last, made for `rules`, serve for any other size too."""
    *others, (_, last) = (
        (
            seats,
            {" ".join(map(card_name, cards)): " ".join(map(card_name, up)) for cards, up in each},
        )
        for seats, each in swaps.items()
    )
    content = {"format": FORMAT, "deal": {name: rules[name] for name in DEAL}, "swaps": last}
    return json.dumps(content | ({"by_players": dict(others)} if others else {}), indent=0) + "\n"


@dataclass(frozen=True, repr=False)
class StoredChart(Source):
    deal: tuple[int, ...]
    table: bytes
    """Two rows of words: the hands in rising order, and their swaps."""
    is_trusted = True

    def namespace(self) -> Mapping[str, Any]:
        return _functions(self)

    def digests(self) -> dict[str, str]:
        swaps = hashlib.sha256(self.table).hexdigest()
        return {"value:its deal": repr(self.deal), "value:its swaps": swaps}


def read(folder: Path) -> StoredChart:
    path = folder / FILE_NAME
    try:
        return _chart(json.loads(path.read_bytes()), path)
    except FileNotFoundError:
        raise InputError(
            f"{folder} is a folder with no {FILE_NAME}, so it is not a strategy. Name one that "
            "`vandsim keep-chart --out` has finished."
        ) from None
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from None
    except InputError:
        raise
    except (AttributeError, LookupError, OverflowError, RecursionError, TypeError, ValueError):
        raise InputError(f"{path} is damaged. {REMAKE}") from None


def _chart(data: Any, path: Path) -> StoredChart:
    if data["format"] > FORMAT:
        raise InputError(f"{path} is from a newer vandsim. Upgrade vandsim to use it.")
    deal, rows = tuple(int(data["deal"][name]) for name in DEAL), []
    sizes = {int(seats): swaps for seats, swaps in data.get("by_players", {}).items()}
    if not all(MIN_SEATS <= seats <= MAX_SEATS for seats in sizes):
        raise ValueError
    for seats, swaps in ({0: data["swaps"]} | sizes).items():
        for entry in swaps.items():
            cards, face_up = (sum(_ONE_CARD[name] for name in text.split()) for text in entry)
            if without(face_up, cards) or size(face_up) != deal[1] or cards >= _ONE_SEAT:
                raise InputError(f"{path} has a swap that cannot be made: {entry!r}. {REMAKE}")
            rows.append((cards + seats * _ONE_SEAT, face_up))
    if not rows or not all(0 <= number < 16 for number in deal):
        raise ValueError
    return StoredChart(deal, np.array(sorted(rows), "<i8").T.tobytes())


@functools.cache
def _functions(chart: StoredChart) -> dict[str, Any]:
    hands, swaps = (
        row.astype(np.int64) for row in np.frombuffer(chart.table, "<i8").reshape(2, -1)
    )
    hand_size, table_cards, decks, jokers = chart.deal
    pack = 4 * decks * (ONE_OF_EACH - copies(JOKER, 1)) + copies(JOKER, jokers)
    made_for = " ".join(f"{name}={value}" for name, value in zip(DEAL, chart.deal, strict=True))
    uncovered = (
        f"The keep chart was made for {made_for}, and lacks hands that these rules deal. "
        "Make one for these rules and this table size with `vandsim keep-chart`."
    )
    lacking = f"The keep chart lacks one of its hands. {REMAKE}"
    sizes = sum(1 << seats for seats in set((hands // _ONE_SEAT).tolist()))

    def swap(view: View) -> int:
        rules, cards = view.rules, view.hand + view.face_up
        fits = rules.hand_size == hand_size and rules.table_cards == table_cards
        if not fits or without(rules.pack, pack):
            raise InputError(uncovered)
        cards += _ONE_SEAT * view.seats * (sizes >> view.seats & 1)
        low, span = 0, len(hands)
        while span > 1:
            half = span // 2
            low, span = low + half * (hands[low + half] <= cards), span - half
        if hands[low] != cards:
            raise InputError(lacking)
        return int(swaps[low])

    return {"swap": swap}
