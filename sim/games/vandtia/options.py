"""Vändtia's rulebook: its house rules and presets.

A house rule is its declaration in `set_up_options`, `turn_options` or `power_options`, at its place
on the rule sheet, a field of `table.Rules`, and the rule that reads that field.
"""

from vandsim.sim.games.vandtia import set_up_options, turn_options
from vandsim.sim.games.vandtia.checks import check, idle
from vandsim.sim.options.rulebook import Preset, Rulebook, RuleSet
from vandsim.sim.options.sheet import options_in, sheet_of
from vandsim.sim.text.language import N_

SECTIONS = {**set_up_options.SECTIONS, **turn_options.SECTIONS}

_SHITHEAD = "goal=last_left voluntary_pickup=true pickup_takes_face_up=true"

PRESETS = {
    "standard": Preset(N_("The defaults"), ""),
    "swedish": Preset(
        N_("Chance cards, stacking at set-up, and no going out on a 2 or 10"),
        "chance_card=when_stuck swap_stacking=own no_finish=2,10",
    ),
    "shithead": Preset(N_("Played until one loser is left"), _SHITHEAD),
    "backpacker": Preset(
        N_("Shithead with powers for 3, 7 and 8"),
        f"{_SHITHEAD} transparent=3 lower=7 skip=8 lower_blocks_burn=true",
    ),
    "palace": Preset(
        N_("Six cards in each place, and a 9 calls for a lower card; for up to five"),
        "goal=last_left lower=9 voluntary_pickup=true hand_size=6 table_cards=6 opening_tie=random",
    ),
}


def sheet(rules: RuleSet) -> dict[str, list[str]]:
    return sheet_of(SECTIONS, rules)


RULEBOOK = Rulebook(
    "vandtia",
    options_in(SECTIONS),
    PRESETS,
    check,
    idle,
    sheet,
    title="Vändtia",
    places=set_up_options.places,
    head_start=set_up_options.head_start,
    commonest=(
        *("chance_card", "voluntary_pickup", "goal", "opening", "opening_tie", "transparent"),
        *("lower", "play_again", "skip", "swap_stacking", "no_finish"),
    ),
)
