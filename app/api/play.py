"""A person's game against strategies: what they are told and asked, and the file that keeps it."""

import itertools
import json
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from vandsim.api._advice import default_strategy
from vandsim.api._run import current_listener
from vandsim.api.game import GameState
from vandsim.api.lineup import load_players
from vandsim.reports.layout.wording import printable
from vandsim.reports.play.replay import sentences
from vandsim.reports.play.review import hint_lines, review_lines, warning
from vandsim.sim.games.dialogue import Dialogue, dialogue_for
from vandsim.sim.games.narrator import Deed, narrator_for
from vandsim.sim.games.registry import find_game
from vandsim.sim.options.naming import rules_title
from vandsim.sim.options.rulebook import RuleSet
from vandsim.sim.studies.review import COACH_THRESHOLD, Judge, MoveMade
from vandsim.sim.text.cards import MAX_SEATS, MIN_SEATS
from vandsim.sim.text.errors import InputError
from vandsim.sim.text.files import read_text, write_new_file
from vandsim.sim.text.language import _, listed, ngettext

FORMAT = 1
"""Of a saved game."""


def judge_for(rules: RuleSet) -> Judge:
    """Its play-outs are played by the default player of `advise`."""
    game = find_game(rules.game)
    return Judge(rules, load_players(game, default_strategy(game))[0])


class HumanGame(GameState):
    """A game in which a person has one seat, and is shown only what that seat can see.

    Args:
        game: The game's name.
        opponents: From the person's left. They repeat to fill a table of `players`.
        seat: The person's.
        coach: Whether the person wants to be warned of costly moves.
        options: As for `GameState`.
    """

    def __init__(
        self,
        game: str,
        opponents: Sequence[str] = (),
        *,
        players: int | None = None,
        seat: int = 0,
        coach: bool = False,
        **options: Any,
    ) -> None:
        self.own_seat, self.coach = seat, coach
        self._made: list[MoveMade] = []
        self._untold: list[Any] = []
        """The table before each move or scalar phase since the person last moved."""
        self._observer = self._untold.append
        named = list(opponents) or [default_strategy(find_game(game))]
        from_own_seat: list[str | None] = [None, *_opponents(named, players, seat)]
        super().__init__(game, from_own_seat[-seat:] + from_own_seat[:-seat], **options)
        self.rules = self._tables.match.rules
        self._narrator = narrator_for(self.rules.game, self._tables.rules, seat)
        self._judge = judge_for(self.rules)
        self._judge.prepare(current_listener().compiling)

    @property
    def has_begun(self) -> bool:
        """Whether the person has made a move."""
        return bool(self._made)

    def apply(self, move: int) -> None:
        made = MoveMade(self._tables.table(0), move)
        self._untold.clear()
        super().apply(move)
        self._made.append(made)

    def dialogue(self) -> Dialogue:
        return dialogue_for(self.rules.game, self._tables.table(0), self._tables.rules)

    def title(self) -> str:
        return _("{game}: {rules}. The seed is {seed}, and you have seat {seat}.").format(
            game=find_game(self.rules.game).title,
            rules=rules_title(self.rules),
            seed=self.seed,
            seat=self.own_seat,
        )

    def news(self) -> Iterator[tuple[int | None, str]]:
        """The person's last move and all that has happened since, each with its turn if any."""
        narrator, tables = self._narrator, [*self._untold]
        tables += [] if self.seat is None else [self._tables.table(0)]
        if not self._made:
            yield None, sentences(list(narrator.opening(tables[0])))
        steps = itertools.pairwise(tables)
        for turn, pairs in itertools.groupby(steps, key=lambda pair: narrator.turn(pair[0])):
            deeds = [deed for pair in pairs for deed in narrator.between(*pair)]
            for part in _by_seat(deeds) if turn is None else filter(None, [deeds]):
                yield turn, sentences(part)

    def table_lines(self) -> Iterator[str]:
        """The others from the person's left, the middle of the table, and the person's cards."""
        dialogue, seats = self.dialogue(), self.rules.players
        for offset in range(1, seats):
            seat = (self.own_seat + offset) % seats
            yield f"{self._name(seat)}: {dialogue.holding(seat)}"
        yield dialogue.middle()
        if (following := dialogue.view.next_seat) != (self.own_seat + 1) % seats:
            yield _("Seat {seat} plays after you.").format(seat=following)
        yield f"{self._name(self.own_seat)}: {dialogue.holding(self.own_seat)}"

    def hint(self) -> list[str]:
        rated = self._judge.hint(self._tables.table(0))
        return list(hint_lines(self._judge, self.dialogue(), rated))

    def warning(self, move: int) -> str | None:
        """What the coach would say of `move`, if it clearly costs more than a few points."""
        verdict = self._judge.verdict(MoveMade(self._tables.table(0), move))
        return warning(self.dialogue(), verdict) if verdict.is_mistake(COACH_THRESHOLD) else None

    def ending(self) -> str:
        """Who won. The game must be over."""
        result = self.result()
        assert result is not None
        winners = [seat for seat, share in enumerate(result.wins) if share]
        if not winners:
            words = _("Unfinished after {turns} turns: nobody wins.")
        elif winners == [self.own_seat]:
            words = _("You win after {turns} turns.")
        else:
            words = ngettext(
                "{names} wins after {turns} turns.",
                "{names} share the win after {turns} turns.",
                len(winners),
            )
        return words.format(names=listed(map(self._name, winners)), turns=result.turns)

    def review(self) -> list[str]:
        review = self._judge.review(self.own_seat, self._made, self._tables.outcomes)
        return list(review_lines(review))

    def save(self, path: Path, *, force: bool) -> None:
        """Write what is needed to deal the game again and repeat the person's moves."""
        players, seat = list(self._tables.match.players), self.own_seat
        content = {
            "format": FORMAT,
            "game": self.rules.game,
            "rules": self.rules.to_json(),
            "rule_code": self.rules.code and self.rules.code.path,
            "seed": self.seed,
            "seat": seat,
            "opponents": [each.portable_label for each in players[seat + 1 :] + players[:seat]],
            "fingerprints": self._fingerprints(),
            "coach": self.coach,
            "moves": [{"turn": table.turns + 1, "move": move} for table, move in self._made],
        }
        write_new_file(path, json.dumps(content, indent=1) + "\n", example="game.json", force=force)

    @classmethod
    def load(cls, path: Path, *, debug: bool = False) -> "HumanGame":
        """The game that `save` wrote, where it was left."""
        saved = _read_saved_game(path)
        game = cls(
            saved["game"],
            saved["opponents"],
            seat=saved["seat"],
            coach=saved["coach"],
            rules=saved["rules"],
            rule_code=saved["rule_code"],
            seed=saved["seed"],
            debug=debug,
        )
        for label, fingerprint in game._fingerprints().items():
            if saved["fingerprints"].get(label) != fingerprint:
                raise InputError(f"{label} has changed since {path} was saved.")
        for each in saved["moves"]:
            if each["move"] not in game.legal_moves() or each["turn"] != game.view().turns + 1:
                raise InputError(
                    f"The move for turn {each['turn']} in {path} does not fit the game. "
                    "Either the file or an opponent has been changed."
                )
            game.apply(each["move"])
        return game

    def _fingerprints(self) -> dict[str, str]:
        """Of the user's own code. A built-in strategy plays alike in every release."""
        own = (each for each in self._tables.match.players if not each.source.is_built_in)
        found = {each.portable_label: each.fingerprint for each in own}
        return found | ({code.path: code.fingerprint} if (code := self.rules.code) else {})

    def _name(self, seat: int) -> str:
        if seat == self.own_seat:
            return _("Seat {seat} (you)").format(seat=seat)
        label = printable(self._tables.match.players[seat].label)
        return _("Seat {seat} ({strategy})").format(seat=seat, strategy=label)


def _opponents(named: Sequence[str], players: int | None, seat: int) -> list[str]:
    seats = len(named) + 1 if players is None else players
    if not MIN_SEATS <= seats <= MAX_SEATS:
        raise InputError(f"A table seats {MIN_SEATS} to {MAX_SEATS} players, not {seats}.")
    if len(named) >= seats:
        raise InputError(f"You and {len(named)} strategies cannot sit at a table of {seats}.")
    if not 0 <= seat < seats:
        raise InputError(f"At a table of {seats}, your seat is from 0 to {seats - 1}, not {seat}.")
    return [named[index % len(named)] for index in range(seats - 1)]


def _by_seat(deeds: list[Deed]) -> list[list[Deed]]:
    return [list(own) for _seat, own in itertools.groupby(deeds, key=lambda deed: deed.seat)]


def _read_saved_game(path: Path) -> dict[str, Any]:
    text = read_text(path)
    saved: Any = None
    with suppress(ValueError, RecursionError):
        saved = json.loads(text)
    match saved:
        case {"format": int(version), "moves": list()} if version > FORMAT:
            raise InputError(f"{path} was saved by a newer vandsim. Upgrade to play on.")
        case {
            "format": int(),
            "game": str(),
            "rules": dict(),
            "rule_code": str() | None,
            "seed": int(),
            "seat": int(),
            "opponents": [_, *_] as opponents,
            "fingerprints": dict(),
            "coach": bool(),
            "moves": list(moves),
        } if all(isinstance(each, str) for each in opponents) and all(map(_is_move, moves)):
            return dict(saved)
    raise InputError(f"{path} is not a game saved by vandsim play, or it is damaged.")


def _is_move(entry: object) -> bool:
    return isinstance(entry, dict) and all(type(entry.get(key)) is int for key in ("turn", "move"))
