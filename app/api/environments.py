"""The games as reinforcement-learning environments. Only making one needs the extra `rl`."""

import importlib.util
from collections.abc import Sequence
from numbers import Integral
from typing import TYPE_CHECKING, Unpack

from vandsim.api._inputs import read_rules
from vandsim.api._keywords import RuleKeywords, takes
from vandsim.api._seating import usual_strategies
from vandsim.api.lineup import StrategyLike, line_up, load_players
from vandsim.sim.engine.encoding import encoding_of
from vandsim.sim.engine.match import Match
from vandsim.sim.games.registry import find_game
from vandsim.sim.options.reading import read_table_size
from vandsim.sim.text.cards import MIN_SEATS
from vandsim.sim.text.errors import InputError
from vandsim.sim.text.spelling import shown

if TYPE_CHECKING:
    from vandsim.api._aec_env import CardGameEnv
    from vandsim.api._vector_env import CardGameVectorEnv

RENDER_MODES = ("ansi", "human")
MOST_ENVS = 100_000


@takes(RuleKeywords)
def env(
    game: str,
    *,
    players: int | None = None,
    render_mode: str | None = None,
    **shared: Unpack[RuleKeywords],
) -> "CardGameEnv":
    """A PettingZoo AEC environment, in which you play every seat.

    Args:
        game: "vandtia" or "vandatta".
        players: The table size. By default the rule file's, or else 2.
        render_mode: "ansi" for `render` to return text, or "human" to print it at every step.

    Raises:
        InputError: Something given cannot be used.
        ImportError: The extra `rl` is not installed.
    """
    _require("pettingzoo", "env")
    from vandsim.api._aec_env import CardGameEnv

    if render_mode not in (None, *RENDER_MODES):
        raise InputError(f'render_mode must be "ansi", "human" or None, not {shown(render_mode)}.')
    chosen = find_game(game)
    rules = read_rules(chosen, players, shared)
    seated = line_up(chosen, [chosen.reference], rules.players)
    return CardGameEnv(Match(rules, seated, 0, fixed_seats=True), render_mode)


@takes(RuleKeywords)
def vector_env(
    game: str,
    opponents: Sequence[StrategyLike] = (),
    *,
    num_envs: int = 1024,
    players: int | None = None,
    fixed_seats: bool = False,
    autoreset_mode: object = "SameStep",
    **shared: Unpack[RuleKeywords],
) -> "CardGameVectorEnv":
    """A Gymnasium vector environment, in which you play one seat of many games at once.

    Args:
        game: "vandtia" or "vandatta".
        opponents: The other seats' strategies. By default as in `simulate`.
        num_envs: How many games are in play at once.
        players: The table size, with you. The opponents are repeated to fill it. By default there
            is a seat for each of several opponents, or else the rule file says how many play.
        fixed_seats: Always sit in seat 0, instead of playing each deal from every seat.
        autoreset_mode: When a game that has ended is replaced: one of Gymnasium's `AutoresetMode`,
            or its name. Its observation wrappers need "NextStep".

    Raises:
        InputError: Something given cannot be used.
        ImportError: The extra `rl` is not installed.
    """
    _require("gymnasium", "vector_env")
    from gymnasium.vector import AutoresetMode

    from vandsim.api._vector_env import CardGameVectorEnv

    chosen = find_game(game)
    if not isinstance(num_envs, Integral) or not 1 <= num_envs <= MOST_ENVS:
        raise InputError(f"num_envs must be from 1 to {MOST_ENVS:,}, not {shown(num_envs)}.")
    modes = {mode.value.lower(): mode for mode in AutoresetMode}
    name = str(getattr(autoreset_mode, "value", autoreset_mode))
    if not (mode := modes.get(name.lower().replace("_", ""))):
        choices = '"SameStep", "NextStep" or "Disabled"'
        raise InputError(f"autoreset_mode must be {choices}, not {shown(autoreset_mode)}.")
    [you], others = load_players(chosen, chosen.reference), load_players(chosen, opponents)
    if players is None and len(others) > 1:
        players = len(others) + 1
    rules = read_rules(chosen, players, shared)
    others = others or load_players(chosen, usual_strategies(chosen, rules)[: rules.players - 1])
    if len(others) >= rules.players:
        raise InputError(f"You and {len(others)} opponents cannot sit at a table of {players}.")
    seated = [you, *(others[place % len(others)] for place in range(rules.players - 1))]
    return CardGameVectorEnv(Match(rules, seated, 0, fixed_seats), num_envs, mode)


def observation_columns(game: str, players: int = MIN_SEATS) -> list[str]:
    """A name for each column of an observation, as `decide` gets it and `--save-moves` saves it.

    A field of several columns is named as in "hand[0]", "hand[1]" and so on.

    Raises:
        InputError: Something given cannot be used.
    """
    fields = encoding_of(find_game(game).name).table_fields(read_table_size(players))
    return [
        f"{field.name}[{place}]" if field.size > 1 else field.name
        for field in fields
        for place in range(field.size)
    ]


def _require(module: str, function: str) -> None:
    if not importlib.util.find_spec(module):
        raise ImportError(
            f"vandsim.{function} needs {module}, from the extra rl. In vandsim's folder, run: "
            'python -m pip install ".[rl]"'
        )
