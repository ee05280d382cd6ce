"""The game, the rules and the people that every page answers for. All browsers share them."""

import threading
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

import msgspec

import vandsim
from vandsim.api.play import HumanGame
from vandsim.sim.games.registry import all_games, find_game
from vandsim.sim.options.levels import SKILLED
from vandsim.sim.options.rulebook import RuleSet
from vandsim.sim.text.errors import InputError, RunError, refusal
from vandsim.sim.text.files import read_text, write_atomically
from vandsim.sim.text.language import _

FIRST_GAME = "vandtia"


class Remembered(msgspec.Struct):
    game: str = FIRST_GAME
    rules: dict[str, dict[str, Any]] = {}
    """Each game's, as `as_mapping` gives them."""


class OurTable:
    """It is kept in `file`, and its machine code is compiled in the background.

    `rules` and `players` are those of the command line. They replace what is remembered only when
    somebody saves the table.

    Attributes:
        rules: Those in force, with the number of players and their level.
    """

    def __init__(self, file: Path, rules: str | None = None, players: int | None = None) -> None:
        self._file, self._remembered = file, _read(file)
        self.rules = self._remembered_rules(self._remembered.game)
        if rules is not None:
            self.rules = _for_any_game(rules, players, self.rules)
        self.rules = self.rules.changed(players=players)
        self._changed = threading.Condition()
        self._compiled: RuleSet | None = None
        self._is_open = True

    @property
    def is_ready(self) -> bool:
        """Whether answers and moves can come without waiting for the compiler."""
        return self._compiled == self.rules

    def change(self, rules: RuleSet) -> None:
        with self._changed:
            remembered = Remembered(
                rules.game, self._remembered.rules | {rules.game: as_mapping(rules)}
            )
            write_atomically(self._file, msgspec.json.format(msgspec.json.encode(remembered)))
            self._remembered, self.rules = remembered, rules
            self._changed.notify()

    def change_game(self, game: str) -> None:
        """The same people play the other game, by the rules that they last used for it."""
        if game != self.rules.game:
            rules = replace(self._remembered_rules(game), level=self.rules.level)
            with suppress(InputError):  # Its pack may be too small for them.
                rules = rules.changed(players=self.rules.players)
            self.change(rules)

    def check_seats(self, players: int) -> None:
        """Refuse a form that was filled in for a larger table."""
        if players > self.rules.players:
            words = _("Our table now has {players} players. Look over the answers, and try again.")
            raise refusal(words.format(players=self.rules.players))

    def start_compiling(self) -> None:
        # The command line knows not to wait for a thread of this name.
        threading.Thread(target=self._keep_compiled, name="vandsim", daemon=True).start()

    def close(self) -> None:
        with self._changed:
            self._is_open = False
            self._changed.notify()

    def _keep_compiled(self) -> None:
        while True:
            with self._changed:
                self._changed.wait_for(lambda: not (self._is_open and self.is_ready))
                rules = self.rules
            if not self._is_open:
                return
            _compile(rules)
            self._compiled = rules

    def _remembered_rules(self, game: str) -> RuleSet:
        chosen = find_game(game)
        return chosen.rulebook.resolve(self._remembered.rules.get(chosen.name), players=None)


def as_mapping(rules: RuleSet) -> dict[str, Any]:
    """The table as plain data, which any function takes as its `rules`."""
    level = {"level": rules.level} if rules.level else {}
    return {**rules.differences(), "players": rules.players, **level}


def _read(file: Path) -> Remembered:
    try:
        remembered = Remembered()
        if file.exists():
            remembered = msgspec.json.decode(read_text(file), type=Remembered)
        for game, rules in remembered.rules.items():
            find_game(game).rulebook.resolve(rules, players=None)
    except (msgspec.DecodeError, InputError) as error:
        raise InputError(f"{file} is damaged ({error}). Delete it to start afresh.") from None
    return remembered


def _for_any_game(rules: str, players: int | None, usual: RuleSet) -> RuleSet:
    """A preset or a rule file, for the game that was played last unless it is another's."""
    faults = []
    for game in sorted(all_games(), key=lambda game: game.name != usual.game):
        try:
            found = game.rulebook.resolve(rules, players=players, usual_players=usual.players)
        except InputError as fault:
            faults.append(f"For {game.title}: {fault}")
        else:
            return replace(found, level=found.level or usual.level)
    raise InputError(" ".join(faults))


def _compile(rules: RuleSet) -> None:
    """Ask the smallest question of each kind. A fault is left for a real question to report."""
    with suppress(InputError, RunError):
        HumanGame(rules.game, rules=rules, players=rules.players, level=SKILLED)
        game = HumanGame(rules.game, rules=rules, players=rules.players, seed=0)
        seen = game.position()
        own = seen["seats"][game.seat]
        shared: dict[str, Any] = {"rules": rules, "players": rules.players, "games": 1}
        with suppress(InputError):
            vandsim.keep(own["hand"] + own.get("face_up", []), **shared)
        vandsim.advise(rules.game, {"hand": own["hand"], "top": seen["top"]}, **shared)
