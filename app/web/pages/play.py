"""Play: a game against the levels. A page holds only what the player's seat can see."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

from flask import Blueprint, abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from vandsim.api.play import NAMES, HumanGame
from vandsim.sim.games.dialogue import Dialogue
from vandsim.sim.games.narrator import seat_name
from vandsim.sim.options.levels import BEGINNER, CASUAL, SKILLED, strategies_of
from vandsim.sim.text.answers import Answer
from vandsim.sim.text.cards import Card, card_name, read_cards
from vandsim.sim.text.errors import InputError
from vandsim.sim.text.language import _
from vandsim.web.games import Sitting
from vandsim.web.guards import remember
from vandsim.web.site import site

pages = Blueprint("play", __name__, url_prefix="/play")

GAME_COOKIE = "vandsim-game"
PLAYED_LEVELS = (BEGINNER, CASUAL, SKILLED)
HEAD_STARTS = range(4)


class Seat(NamedTuple):
    name: str
    kind: str | None
    """None for the player's own."""
    cards: dict[str, Any]
    """As `Narrator.position` gives them."""
    known: list[Card]
    words: str


class Felt(NamedTuple):
    """All that is drawn of one position."""

    others: list[Seat]
    own: Seat
    middle: dict[str, Any]
    middle_words: str
    called: int | None
    """The suit to follow, if a wild card has called one."""


@pages.get("")
def show() -> ResponseReturnValue:
    if not site().games.find(request.cookies.get(GAME_COOKIE)):
        return set_up()
    with _own_game() as sitting:
        game = sitting.game
        if game.is_over:
            ending, names = game.ending(), _names(game)
            return render_template("ending.html", game=game, ending=ending, names=names)
        dialogue = game.dialogue()
        answers = dialogue.answers()
        felt = _felt(game)
        held = read_cards(felt.own.cards["hand"] + felt.own.cards.get("face_up", []))
        return render_template(
            "play.html",
            game=game,
            sitting=sitting,
            felt=felt,
            dialogue=dialogue,
            answers=answers,
            held=held,
            refusals=_refusals(dialogue, held, answers),
            warning=None if sitting.doubt is None else sitting.warning(sitting.doubt),
            hint=game.hint() if sitting.wants_hint else None,
        )


@pages.get("/new")
def set_up(fault: InputError | None = None) -> str:
    rules = site().table.rules
    usual = strategies_of(rules.level or CASUAL)
    sitting = request.cookies.get(GAME_COOKIE) and _last_game()
    return render_template(
        "new_game.html",
        opponents={_(NAMES[n]): usual[n % len(usual)] for n in range(rules.players - 1)},
        levels=PLAYED_LEVELS,
        head_starts=HEAD_STARTS,
        is_playing=bool(sitting and not sitting.game.is_over),
        fault=fault,
    )


@pages.post("/new")
def begin() -> ResponseReturnValue:
    rules, opponents = site().table.rules, request.form.getlist("opponent")
    head_start = request.form.get("head_start", 0, type=int)
    if not {*opponents} <= {*PLAYED_LEVELS} or head_start not in HEAD_STARTS:
        abort(400)
    try:
        site().table.check_seats(len(opponents) + 1)
        with site().coaching.taken():
            game = HumanGame(
                rules.game,
                opponents,
                rules=rules,
                players=rules.players,
                seat=secrets.randbelow(rules.players),
                head_start=head_start,
                coach="coach" in request.form,
            )
    except InputError as error:
        return set_up(error), 400
    remember(GAME_COOKIE, site().games.begin(game, request.cookies.get(GAME_COOKIE)))
    return redirect(url_for(".show"), 303)


@pages.post("/move")
def act() -> ResponseReturnValue:
    """Make a move, ask for a hint, or take back the move that the coach has stopped."""
    with _own_game() as sitting:
        if request.form.get("turn") == sitting.turn_token:
            _act(sitting, request.form.get("move", type=int))
    return redirect(url_for(".show"), 303)


@pages.post("/think")
def think() -> ResponseReturnValue:
    """The coach thinks while the player does, so that a move need not wait for it."""
    with site().coaching.taken(), _own_game() as sitting:
        if not sitting.game.is_over:
            sitting.game.rating()
    return "", 204


@pages.get("/review")
def review() -> str:
    with site().coaching.taken(), _own_game() as sitting:
        game = sitting.game
        if not game.is_over:
            abort(404)
        told = game.review()
        felts = [_felt(game, mistake.table) for mistake in told.mistakes]
        return render_template("review.html", review=told, felts=felts)


@contextmanager
def _own_game() -> Iterator[Sitting]:
    """The game of the browser that asks, for it alone, with the opponents called by name."""
    sitting = site().games.find(request.cookies.get(GAME_COOKIE))
    if not sitting:
        abort(404, _("You have no game going."))
    with sitting.lock, sitting.game.by_name():
        yield sitting


def _last_game() -> Sitting | None:
    """A game that cannot be opened must not stand in the way of a new one."""
    try:
        return site().games.find(request.cookies.get(GAME_COOKIE))
    except InputError:
        return None


def _act(sitting: Sitting, move: int | None) -> None:
    game, doubt, sitting.doubt = sitting.game, sitting.doubt, None
    if "hint" in request.form:
        with site().coaching.taken():
            game.rating()
        sitting.wants_hint = True
    elif move is not None:
        if game.coach and doubt != move:
            with site().coaching.taken():
                sitting.doubt = move if sitting.warning(move) else None
        if sitting.doubt is None:
            sitting.move(move)


def _names(game: HumanGame) -> list[str]:
    return [seat_name(seat, subject=True) for seat in range(game.rules.players)]


def _felt(game: HumanGame, table: Any = None) -> Felt:
    seen, dialogue, names = game.position(table), game.dialogue(table), _names(game)

    def seat(number: int) -> Seat:
        kind, known = game.opponents.get(number), list(dialogue.known(number))
        return Seat(names[number], kind, seen["seats"][number], known, dialogue.holding(number))

    others = [seat(number) for number in game.opponents]
    return Felt(others, seat(game.seat), seen, dialogue.middle(), dialogue.called_suit())


def _refusals(dialogue: Dialogue, held: list[Card], answers: list[Answer]) -> dict[str, str]:
    """For each of the player's cards that is in no move, by its name: why."""
    usable = {card for answer in answers for card in answer.cards}
    unusable = (card for card in held if card not in usable)
    return {card_name(*card): dialogue.why_not(Answer(0, "", cards=[card])) for card in unusable}
