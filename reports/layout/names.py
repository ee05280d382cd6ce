"""What people at a table call the players and the seats.

A strategy's label, such as `lowest:mistakes=0.2`, is for commands and data. Sentences, tables and
charts use the names here, and the method of a report says which label each name stands for.
"""

import re
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from vandsim.reports.layout.wording import ordinal
from vandsim.sim.options.levels import table_title
from vandsim.sim.players.parameters import join_label, split_label
from vandsim.sim.text.errors import InputError
from vandsim.sim.text.language import N_, _, format_percent, listed
from vandsim.sim.text.spelling import capitalised

_BUILT_IN = {
    "beginner": (N_("beginner"), N_("the beginner")),
    "casual": (N_("casual player"), N_("the casual player")),
    "skilled": (N_("skilled player"), N_("the skilled player")),
    "attacker": (N_("attacker"), N_("the attacker")),
    "collector": (N_("collector"), N_("the collector")),
    "distracted": (N_("distracted player"), N_("the distracted player")),
    "dumper": (N_("points dumper"), N_("the points dumper")),
    "expert": (N_("expert player"), N_("the expert player")),
    "grandmaster": (N_("grandmaster player"), N_("the grandmaster player")),
    "greedy": (N_("greedy player"), N_("the greedy player")),
    "hoarder": (N_("hoarder"), N_("the hoarder")),
    "learner": (N_("trained player"), N_("the trained player")),
    "lowest": (N_("lowest-card player"), N_("the lowest-card player")),
    "master": (N_("master player"), N_("the master player")),
    "mimic": (N_("mimic"), N_("the mimic")),
    "random": (N_("random player"), N_("the random player")),
    "search": (N_("searching player"), N_("the searching player")),
    "spender": (N_("spender"), N_("the spender")),
}
"""Each name alone, and in a sentence. Swedish changes both of its words for the second."""


class Name(NamedTuple):
    title: str
    """For a row of a table or a chart: "Casual player 2"."""
    phrase: str
    """For the middle of a sentence: "the casual player", or "casual player 2"."""
    kind: str
    """For use after "each": "casual player"."""

    @property
    def opening(self) -> str:
        """For the start of a sentence: "The casual player"."""
        return self.phrase if self.title == self.kind else capitalised(self.phrase)


def player_name(label: str) -> Name:
    """The everyday name of a strategy. A user's own strategy keeps the name that it was given."""
    base, settings = label, dict[str, str]()
    with suppress(InputError):
        base, settings = split_label(label)
    traits = _traits(settings)
    if base not in _BUILT_IN:
        is_file = base.lower().endswith((".py", ".toml", ".npz"))
        own = join_label(re.split(r"[/\\]", base)[-1] if is_file else base, settings)
        return Name(*[_with(own, traits)] * 3)
    traits += [_("other settings")] * bool(settings)
    kind, phrase = (_with(_(form), traits) for form in _BUILT_IN[base])
    return Name(capitalised(kind), phrase, kind)


def player_names(labels: Sequence[str]) -> list[Name]:
    """A name for each label. Names that would be the same are numbered from 1."""
    names = [player_name(label) for label in labels]
    times, seen = Counter(names), Counter[Name]()
    for index, name in enumerate(names):
        if times[name] > 1:
            seen[name] += 1
            template = "{} ({})" if re.search(r"\d", name.kind) else "{} {}"
            title, phrase = (template.format(each, seen[name]) for each in (name.title, name.kind))
            names[index] = Name(title, phrase, name.kind)
    return names


def strategy_names(labels: Sequence[str]) -> dict[str, Name]:
    """A name for each different label, for when the players of one strategy are taken together."""
    distinct = list(dict.fromkeys(labels))
    return dict(zip(distinct, player_names(distinct), strict=True))


def without_head_start(label: str) -> str:
    with suppress(InputError):
        name, settings = split_label(label)
        if settings.pop("head_start", None):
            return join_label(name, settings)
    return label


def head_start_names(labels: Sequence[str]) -> list[str]:
    """Who each player is in a sentence on head starts. Those with one label share the sentence."""
    plain = [without_head_start(label) for label in labels]
    each = _("each {player}")
    return [
        each.format(player=name.kind)
        if 1 < labels.count(label) == plain.count(bare)
        else name.phrase
        for label, bare, name in zip(labels, plain, player_names(plain), strict=True)
    ]


def seat_name(seat: int, players: int) -> str:
    """Where a seat is, as seen from the dealer, who has the last one: "the dealer's left"."""
    if seat == players - 1:
        return _("the dealer")
    if seat == 0:
        return _("the dealer's left")
    if seat == players - 2:
        return _("the dealer's right")
    if 2 * (seat + 1) == players:
        return _("the seat opposite the dealer")
    return _("the {nth} seat after the dealer").format(nth=ordinal(seat + 1))


def level_name(level: str) -> str:
    """The people of a table where everybody plays at this level: "casual players"."""
    return table_title(level).lower()


def _traits(settings: dict[str, str]) -> list[str]:
    """Takes the settings that every strategy has out of `settings`, and says them in words."""
    traits = []
    with suppress(ValueError):
        if slips := float(settings.pop("mistakes", 0)):
            share = format_percent(slips, 0 if slips >= 0.01 else 1)
            traits.append(_("{share} slips").format(share=share))
        if cards := round(float(settings.pop("head_start", 0))):
            text = _("a head start of {cards}") if cards > 0 else _("a burden of {cards}")
            traits.append(text.format(cards=abs(cards)))
    for unseen in ("aim", "revision"):
        settings.pop(unseen, None)
    return traits


def _with(name: str, traits: Sequence[str]) -> str:
    return (
        _("{player} with {traits}").format(player=name, traits=listed(traits)) if traits else name
    )
