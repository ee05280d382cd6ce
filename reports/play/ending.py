"""How a game ended: who won, who came last, and everybody's place."""

from collections.abc import Mapping
from typing import NamedTuple

from vandsim.reports.layout.wording import COUNT, ordinal, score_name, sentences
from vandsim.reports.simulate.notable import limit_reached
from vandsim.sim.games.narrator import seat_does, seat_name
from vandsim.sim.options.rulebook import RuleSet
from vandsim.sim.text.language import _, ngettext


class Standing(NamedTuple):
    place: str
    """As in "1st"."""
    seat: int
    score: str
    """As in "cards left: 4"."""


class Ending(NamedTuple):
    headline: str
    standings: list[Standing]
    """The best first. An unfinished game has none."""


def ending_of(rules: RuleSet, row: Mapping[str, int]) -> Ending:
    """`row` is the game's, as `--save-games` writes it."""
    turns = ngettext("{turns} turn", "{turns} turns", row["turns"])
    turns = turns.format(turns=COUNT(row["turns"]))
    if not row["finished"]:
        text = _("Unfinished after {turns}: nobody wins.").format(turns=turns)
        return Ending(sentences(text, limit_reached(rules, row["turns"])), [])
    places = {seat: row[f"place_{seat}"] for seat in range(rules.players)}
    first = [seat for seat, place in places.items() if place == 1]
    last = [seat for seat, place in places.items() if place == max(places.values()) > 1]
    wins = _("wins after {turns}") if len(first) == 1 else _("shares the win after {turns}")
    loses = _("comes last") if len(last) == 1 else _("shares the last place")
    headline = sentences(
        *(seat_does(seat, [wins.format(turns=turns)]) for seat in first),
        *(seat_does(seat, [loses]) for seat in last),
    )
    unit = score_name(rules).lower()
    return Ending(
        headline,
        [
            Standing(ordinal(places[seat]), seat, f"{unit}: {COUNT(row[f'score_{seat}'])}")
            for seat in sorted(places, key=places.__getitem__)
        ],
    )


def ending_lines(ending: Ending, notes: Mapping[int, str]) -> list[str]:
    """A line for each place. `notes` say more of who sat in some of the seats."""

    def who(seat: int) -> str:
        return ", ".join(filter(None, [seat_name(seat, subject=True), notes.get(seat)]))

    return [f"{place:>5}  {who(seat)} ({score})" for place, seat, score in ending.standings]
