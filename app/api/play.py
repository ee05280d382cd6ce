"""A person's game against strategies: what they are told and asked, at a terminal or a browser."""

import itertools
import secrets
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple, Self, Unpack

from vandsim.api._advice import judge_for
from vandsim.api._inputs import read_rules, read_seed
from vandsim.api._keywords import RuleKeywords, takes
from vandsim.api._run import FRESH_SEEDS, current_listener
from vandsim.api.game import under_watchdog
from vandsim.api.lineup import line_up
from vandsim.api.saved_game import SavedGame, SavedMove, read_saved_game
from vandsim.reports.layout.names import player_name
from vandsim.reports.layout.wording import printable
from vandsim.reports.play.ending import Ending, ending_of
from vandsim.reports.play.replay import sentences
from vandsim.reports.play.review import CoachWarning, Hint, ToldReview, hint, told, warning
from vandsim.sim.engine.match import Match
from vandsim.sim.engine.stepping import Tables
from vandsim.sim.games.dialogue import Dialogue, dialogue_for
from vandsim.sim.games.narrator import Deed, calling_seats, narrator_for
from vandsim.sim.games.registry import find_game
from vandsim.sim.options.aims import aim_for
from vandsim.sim.options.levels import CASUAL, read_level, strategies_of
from vandsim.sim.options.naming import rules_title
from vandsim.sim.running.compiling import compiling_together
from vandsim.sim.studies.review import MoveMade, Rating, Review
from vandsim.sim.studies.saved_rows import game_rows
from vandsim.sim.text.errors import InputError, refusal
from vandsim.sim.text.language import N_, _

NAMES = (
    *(N_("Fox"), N_("Owl"), N_("Elk"), N_("Hare"), N_("Bear")),
    *(N_("Otter"), N_("Wolf"), N_("Crane"), N_("Lynx")),
)
"""Of the opponents, from the person's left."""


class News(NamedTuple):
    """One turn, or something that was done between turns."""

    turn: int | None
    text: str


class HumanGame:
    """A game in which a person has one seat, and is shown only what that seat can see.

    Args:
        game: The game's name.
        opponents: From the person's left. They repeat to fill a table of `players`.
        players: By default as many as several `opponents` need, or as the rule file says, or two.
        level: Of the opponents, if none is named. By default the rule file's, or else casual.
        aim: What the opponents and the coach play for. By default what the rules imply.
        seat: The person's.
        head_start: The person's.
        coach: Whether the person wants to be warned of costly moves.
    """

    @takes(RuleKeywords)
    def __init__(
        self,
        game: str,
        opponents: Sequence[str] = (),
        *,
        players: int | None = None,
        level: str | None = None,
        aim: str | None = None,
        seat: int = 0,
        head_start: int = 0,
        coach: bool = False,
        seed: int | None = None,
        debug: bool = False,
        **shared: Unpack[RuleKeywords],
    ) -> None:
        chosen = find_game(game)
        if opponents and level:
            raise InputError("Name the opponents or give --level, not both.")
        seats = len(opponents) + 1 if players is None and len(opponents) > 1 else players
        rules = read_rules(chosen, seats, shared, debug=debug)
        self.aim, self.seat, self.coach = aim_for(rules, aim), seat, coach
        self.seed: int = secrets.randbelow(FRESH_SEEDS) if seed is None else read_seed(seed)
        named = opponents or strategies_of(read_level(level or rules.level or CASUAL))
        if len(opponents) >= rules.players:
            raise InputError(
                f"You and {len(opponents)} strategies cannot sit at a table of {rules.players}."
            )
        seated = line_up(chosen, _by_seat(named, rules.players, seat, head_start), debug=debug)
        from_left = [(seat + offset) % rules.players for offset in range(1, rules.players)]
        self._opponents = {each: seated[each] for each in from_left}
        match = Match(rules, [each.for_aim(self.aim) for each in seated], self.seed, True)
        self.rules, self._head_start = match.rules, head_start
        self._judge = judge_for(match, self.aim)
        with compiling_together([match]):
            self._tables = Tables(match, 1, [seat], current_listener().compiling)
            self._judge.prepare(current_listener().compiling)
        self._narrator = narrator_for(rules.game, self._tables.rules, seat)
        self._made: list[MoveMade] = []
        self._rating: Rating | None = None
        self._advance(self._tables.deal, 0)

    @property
    def moves_made(self) -> int:
        """By the person."""
        return len(self._made)

    @property
    def is_over(self) -> bool:
        return bool(self._tables.over[0])

    @property
    def opponents(self) -> dict[int, str]:
        """What kind of player has each other seat, from the person's left: "casual player"."""
        return {seat: printable(player_name(p.label).kind) for seat, p in self._opponents.items()}

    @property
    def names(self) -> dict[int, str]:
        """What the person calls those in the other seats."""
        return dict(zip(self._opponents, map(_, NAMES), strict=False))

    def by_name(self) -> AbstractContextManager[None]:
        """Within the block, all that is said has "you" and `names` in place of numbered seats."""
        return calling_seats(self.names)

    def apply(self, move: int) -> None:
        """Make a move, and play on until the person must decide again or the game is over.

        Raises:
            InputError: The move is not legal.
            RunError: An opponent or the rule code failed. The game can be saved as it was.
        """
        made = MoveMade(self._table, move)
        if self.is_over or move not in self.dialogue().view.legal_moves():
            raise refusal(_("That is not a move that you can make now."))
        self._advance(self._tables.apply, move)
        self._made.append(made)

    def dialogue(self, table: Any = None) -> Dialogue:
        """The words for the decision at hand, or for the one at the `table` of a mistake."""
        return dialogue_for(self.rules.game, table or self._table, self._tables.rules)

    def position(self, table: Any = None) -> dict[str, Any]:
        """What the person can see now, or could see at the `table` of a mistake, as JSON."""
        return self._narrator.position(table or self._table)

    def title(self) -> str:
        """It gives the seed away, and with that the cards."""
        return _("{game}: {rules}. The seed is {seed}.").format(
            game=find_game(self.rules.game).title,
            rules=rules_title(self.rules),
            seed=self.seed,
        )

    def news(self) -> Iterator[News]:
        """The person's last move and all that has happened since."""
        narrator, tables = self._narrator, self._since_last_move
        if not self._made:
            yield News(None, sentences(list(narrator.opening(tables[0]))))
        steps = itertools.pairwise(tables)
        for turn, pairs in itertools.groupby(steps, key=lambda pair: narrator.turn(pair[0])):
            deeds = [deed for pair in pairs for deed in narrator.between(*pair)]
            for part in _by_doer(deeds) if turn is None else filter(None, [deeds]):
                yield News(turn, sentences(part))

    def rating(self) -> Rating:
        """Of the decision at hand. It is worked out once, for the hint and the coach alike."""
        self._rating = self._rating or self._judge.rate(self._table)
        return self._rating

    def hint(self) -> Hint:
        return hint(self.rating())

    def warning(self, move: int) -> CoachWarning | None:
        """What the coach says of `move`, if there is a coach and the move is clearly costly."""
        moves = self.dialogue().view.legal_moves()
        is_judged = self.coach and move in moves and len(moves) > 1
        return warning(self.rating(), move) if is_judged else None

    def ending(self) -> Ending:
        """The game must be over."""
        rows = game_rows(self.rules.game, self._tables.outcomes)
        return ending_of(self.rules, {name: int(column[0]) for name, column in rows.items()})

    def review(self) -> ToldReview:
        """The game must be over."""
        return told(self._review)

    @cached_property
    def _review(self) -> Review:
        return self._judge.review(self.seat, self._made, self._tables.outcomes)

    def saved(self, *, after_failure: bool = False) -> SavedGame:
        """`after_failure` it has no fingerprints, so that the code at fault may be mended."""
        return SavedGame(
            game=self.rules.game,
            rules=self.rules.to_json(),
            rule_code=self.rules.code.path if self.rules.code else None,
            seed=self.seed,
            seat=self.seat,
            head_start=self._head_start,
            aim=self.aim,
            opponents=[each.portable_label for each in self._opponents.values()],
            fingerprints={} if after_failure else self._fingerprints(),
            coach=self.coach,
            moves=[SavedMove(made.table.turns + 1, made.move) for made in self._made],
            position=self.position(),
        )

    @classmethod
    def load(cls, path: Path, *, debug: bool = False) -> Self:
        """The game that is saved in `path`, where it was left."""
        saved = read_saved_game(path)
        game = cls(
            saved.game,
            saved.opponents,
            aim=saved.aim,
            seat=saved.seat,
            head_start=saved.head_start,
            coach=saved.coach,
            rules=saved.rules,
            rule_code=saved.rule_code,
            seed=saved.seed,
            debug=debug,
        )
        for label, fingerprint in game._fingerprints().items():
            if saved.fingerprints.get(label, fingerprint) != fingerprint:
                raise InputError(f"{label} has changed since {path} was saved.")
        if not game._repeats(saved):
            raise InputError(
                f"A move in {path} does not fit the game. "
                "Either the file or an opponent has been changed."
            )
        return game

    def _repeats(self, saved: SavedGame) -> bool:
        """Make the saved moves, and return whether they lead to the saved position."""
        for each in saved.moves:
            if each.turn != self._table.turns + 1:
                return False
            try:
                self.apply(each.move)
            except InputError:
                return False
        return saved.position in (None, self.position())

    def _advance(self, step: Callable[..., object], word: int) -> None:
        """Deal or apply, and keep the table as it was before each move or scalar phase."""
        seen: list[Any] = []
        under_watchdog(self._tables, lambda: step([word], observer=seen.append))
        self._table = self._tables.table(0)
        self._rating = None
        self._since_last_move = seen if self.is_over else [*seen, self._table]

    def _fingerprints(self) -> dict[str, str]:
        """Of the user's own code. A built-in strategy plays alike in every release."""
        own = (each for each in self._opponents.values() if not each.source.is_built_in)
        found = {each.portable_label: each.fingerprint for each in own}
        return found | ({code.path: code.fingerprint} if (code := self.rules.code) else {})


def _by_seat(opponents: Sequence[str], seats: int, seat: int, head_start: int) -> list[str]:
    """A strategy for each seat. The one in the person's only carries their head start."""
    if not 0 <= seat < seats:
        raise InputError(f"At a table of {seats}, your seat is from 0 to {seats - 1}, not {seat}.")
    own = f"{CASUAL}:head_start={head_start}" if head_start else CASUAL
    from_own_seat = [own, *itertools.islice(itertools.cycle(opponents), seats - 1)]
    return from_own_seat[-seat:] + from_own_seat[:-seat]


def _by_doer(deeds: list[Deed]) -> list[list[Deed]]:
    return [list(own) for _seat, own in itertools.groupby(deeds, key=lambda deed: deed.seat)]
