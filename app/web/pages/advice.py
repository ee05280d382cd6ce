"""Advice: the best move in a position, which the address holds."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any, NamedTuple

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from vandsim.sim.games.registry import find_game
from vandsim.sim.options.rulebook import RuleSet
from vandsim.sim.positions.fields import RANKS, SUIT, SUITED, YES_OR_NO, Field, Whose, fields_of
from vandsim.sim.text.cards import SUIT_NAMES, SUITS, suit_label
from vandsim.sim.text.errors import InputError, refusal
from vandsim.sim.text.language import N_, _
from vandsim.web.faults import in_field
from vandsim.web.picker import Slot, keypad_for, opponent_names
from vandsim.web.site import site

pages = Blueprint("advice", __name__)

USUAL = {
    "hand": N_("Your hand"),
    "top": N_("On top of the pile"),
    "called": N_("Called suit"),
    "stock": N_("Cards in the stock"),
    "face_up": N_("Your face-up cards"),
    "hidden": N_("Your hidden cards"),
}
OPPONENT = {
    "opponent_face_up": N_("Face-up cards"),
    "opponent_hand_size": N_("Cards in hand"),
    "opponent_hidden": N_("Hidden cards"),
    "opponent_known": N_("Known to be in their hand"),
    "opponent_lacks": N_("Shown not to hold"),
}
OTHER = {
    "pile": N_("The whole pile, from the bottom up"),
    "pile_size": N_("Cards in the pile"),
    "gone": N_("Other cards that have been played"),
    "direction": N_("Direction of play"),
    "first_turn": N_("You make the first move of the game"),
    "cover_due": N_("The top card must still be covered"),
    "follow_with": N_("Cards that you just drew and may add"),
    "laid": N_("Cards that you have laid so far this turn"),
    "cut_in_before": N_("You may cut in before this player, counted from your left"),
    "called_rank": N_("Called rank"),
    "debt": N_("Cards that you owe"),
    "after_ace": N_("Your own ace gave you this turn"),
    "after_debt": N_("You have just drawn a debt"),
    "draws": N_("Cards drawn this turn"),
    "drawn": N_("The last card that you drew"),
    "scores": N_("Everybody's points, yours first"),
    "round": N_("Round"),
    "led_by": N_("Who led this round: 0 is you, and 1 is on your left"),
    "gone_out": N_("Who is out of this round, counted from your left"),
}
"""The label of each of the games' fields, by the part of the page that it stands in."""
ONE_CARD = ("top", "drawn")
CHOICE_WORDS = {
    "clockwise": N_("clockwise"),
    "anticlockwise": N_("anticlockwise"),
    "yes": N_("yes"),
    "no": N_("no"),
}


class Entry(NamedTuple):
    """One field of the form."""

    slot: Slot
    kind: str
    """One of "cards", "number", "tick", "choice" and "text"."""
    choices: dict[str, str]


@pages.get("/advice")
def show() -> ResponseReturnValue:
    rules = site().table.rules
    if (game := find_game(request.args.get("game", rules.game))).name != rules.game:
        return render_template("other_game.html", game=game)
    fields, result, fault = fields_of(rules.game), None, None
    try:
        if "game" in request.args:
            result = site().ask("advise", game=rules.game, position=_position(fields, rules))
    except InputError as error:
        fault = error
    page = render_template(
        "advice.html",
        result=result,
        fault=fault,
        usual=list(_entries(fields, USUAL)),
        opponents={
            name: list(_entries(fields, OPPONENT, f".{number}"))
            for number, name in opponent_names(rules.players).items()
        },
        other=list(_entries(fields, OTHER)),
        keypad=keypad_for(rules, has_suits=fields["hand"].form is SUITED),
    )
    return page, 400 if fault else 200


def _position(fields: dict[str, Field], rules: RuleSet) -> dict[str, Any]:
    """What the address says, with the keys of a position file. All else in it is passed over."""
    players = request.args.get("players", rules.players, type=int)
    if players != rules.players:
        words = _("This position is for {asked} players, and our table has {players}.")
        raise refusal(words.format(asked=players, players=rules.players))

    def said(labels: dict[str, str], ending: str = "", whose: str = "") -> dict[str, str]:
        """Each field is read here first, so that a slip is named by its label."""
        found = {}
        for name in filter(fields.__contains__, labels):
            if text := request.args.get(name + ending, "").strip():
                field = replace(fields[name], whose=Whose.ONE) if whose else fields[name]
                with in_field(whose, _(labels[name])):
                    field.read(text)
                found[name.removeprefix("opponent_")] = text
        return found

    own = said(USUAL | OTHER)
    names = opponent_names(players)
    return own | {"opponent": [said(OPPONENT, f".{n}", name) for n, name in names.items()]}


def _entries(fields: dict[str, Field], labels: dict[str, str], ending: str = "") -> Iterator[Entry]:
    for name, label in labels.items():
        if field := fields.get(name):
            slot = Slot(name + ending, _(label), 1 if name in ONE_CARD else None)
            yield Entry(slot, _kind(field), _choices(field))


def _kind(field: Field) -> str:
    if field.form in (RANKS, SUITED):
        return "cards"
    if field.form is YES_OR_NO:
        return "tick"
    if field.form.is_number and field.whose is not Whose.EVERYBODY:
        return "number"
    return "choice" if _choices(field) else "text"


def _choices(field: Field) -> dict[str, str]:
    if field.form is SUIT:
        return {SUIT_NAMES[suit]: suit_label(suit) for suit in SUITS}
    words = (field.form.metavar or "").split("|")
    return {word: _(CHOICE_WORDS.get(word, word)) for word in words if len(words) > 1}
