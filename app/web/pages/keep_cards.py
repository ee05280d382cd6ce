"""Keep: which cards to put face up."""

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from vandsim.sim.games.vandtia.swaps import GAME_NAME
from vandsim.sim.options.rulebook import RuleSet
from vandsim.sim.text.errors import InputError
from vandsim.sim.text.language import _
from vandsim.web.picker import Slot, keypad_for, opponent_names
from vandsim.web.site import site

pages = Blueprint("keep", __name__)


@pages.get("/keep")
def show() -> ResponseReturnValue:
    rules = site().table.rules
    if not has_swap(rules):
        return render_template("no_swap.html", other_game=rules.game != GAME_NAME and GAME_NAME)
    visible = rules["hand_size"] + rules["table_cards"]
    own = Slot("cards", _("The {number} cards that you can see").format(number=visible), visible)
    others = [
        Slot(f"opponent.{number}", name, rules["table_cards"])
        for number, name in opponent_names(rules.players).items()
    ]
    result, fault = None, None
    try:
        if "cards" in request.args:
            result = site().ask("keep", cards=own.text, opponents=[o.text or None for o in others])
    except InputError as error:
        fault = error
    shown = {"own": own, "others": others, "keypad": keypad_for(rules, has_suits=False)}
    return render_template("keep.html", result=result, fault=fault, **shown), 400 if fault else 200


def has_swap(rules: RuleSet) -> bool:
    return rules.game == GAME_NAME and bool(rules["swap"] and rules["table_cards"])
