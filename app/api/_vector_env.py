"""The Gymnasium vector environment that `vandsim.vector_env` makes."""

from dataclasses import replace
from typing import Any

import numpy as np
from gymnasium import spaces
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from vandsim.api._env_tables import EnvTables
from vandsim.api.game import under_watchdog
from vandsim.sim.engine.encoding import Masks, Observations
from vandsim.sim.engine.lane import OVER
from vandsim.sim.engine.match import Match
from vandsim.sim.engine.outcomes import Column
from vandsim.sim.engine.stepping import Tables
from vandsim.sim.text.errors import InputError

Info = dict[str, Any]
YOU = 0
"""The learner's place in the line-up."""
MOST_EMPTY_GAMES = 1000
"""In a row at one table."""
OVERTIME = 200
"""Turns that a truncated game is given in which to come to the learner once more."""


class Action(spaces.Discrete):
    """Gymnasium's `Discrete`, whose `sample` also takes a mask of `bool`."""

    def sample(self, mask: Any = None, probability: Any = None) -> Any:
        return super().sample(None if mask is None else np.asarray(mask, np.int8), probability)


class Actions(spaces.MultiDiscrete):
    """Gymnasium's `MultiDiscrete`, whose `sample` also takes all the masks as one array."""

    def sample(self, mask: Any = None, probability: Any = None) -> Any:
        if not isinstance(mask, np.ndarray):
            return super().sample(mask, probability)
        games, actions = np.nonzero(mask)
        choices = np.bincount(games, minlength=len(mask))
        if mask.shape != (len(self.nvec), self.nvec[0]) or not choices.all():
            raise InputError('sample needs a mask like info["action_mask"], with no empty row.')
        return actions[choices.cumsum() - 1 - self.np_random.integers(choices)]


class CardGameVectorEnv(VectorEnv[Observations, ArrayLike, NDArray[Any]]):
    """Many games, in each of which you are to move.

    Attributes:
        columns: Where each of an observation's fields lies in its row, by name.
    """

    def __init__(self, match: Match, num_envs: int, autoreset_mode: AutoresetMode) -> None:
        self.metadata = {"autoreset_mode": autoreset_mode, "render_modes": []}
        self.autoreset_mode = autoreset_mode
        self.num_envs, self._games = num_envs, EnvTables(match, num_envs, [YOU])
        encoding, seats = self._games.encoder.encoding, len(match.players)
        self.columns = encoding.columns(seats)
        self.single_observation_space = spaces.Box(0, encoding.highs(seats), dtype=np.int16)
        self.single_action_space = Action(encoding.actions)
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = Actions(np.full(num_envs, encoding.actions))
        self._before = self._games.tables.rows.copy()
        self._is_over = np.zeros(num_envs, np.bool_)
        self._overtime: Tables | None = None
        self._last_sights = np.zeros(self.observation_space.shape or (), np.int16)

    def reset(
        self, *, seed: int | None = None, options: Info | None = None
    ) -> tuple[Observations, Info]:
        """Deal games 0, 1, 2 and on of `seed`, or without one the next games.

        That is done at every table, or at those where `options["reset_mask"]` is true.
        """
        games, options = self._games, dict(options or {})
        is_dealt = np.asarray(options.pop("reset_mask", np.ones(self.num_envs, np.bool_)))
        if options or is_dealt.shape != (self.num_envs,) or is_dealt.dtype != np.bool_:
            raise InputError(f"The only option of reset is reset_mask, of {self.num_envs} bools.")
        if not is_dealt.all():
            games.check_dealt()
        if seed is not None:
            games.reseed(seed)
            super().reset(seed=games.tables.match.seed)
        self._replace(np.flatnonzero(is_dealt))
        return self._observe({})

    def step(
        self, actions: ArrayLike
    ) -> tuple[Observations, NDArray[np.float64], Masks, Masks, Info]:
        """Take an action in each game, and let the opponents play until you are to move again.

        Raises:
            InputError: A mask does not allow its action. No game has changed.
        """
        games, was_over = self._games, self._is_over
        if self.autoreset_mode == AutoresetMode.DISABLED and was_over.any():
            raise InputError(
                f"The game in environment {was_over.argmax()} is over. First call "
                'reset(options={"reset_mask": terminations | truncations}).'
            )
        playing = np.flatnonzero(~was_over)
        moves = games.moves(actions, playing)
        self._before[:] = games.tables.rows
        games.make(moves, playing)
        rewards, terminations = np.zeros(self.num_envs), np.zeros(self.num_envs, np.bool_)
        is_over = games.tables.over & ~was_over
        info: Info = {}
        if (ended := np.flatnonzero(is_over)).size:
            rewards[ended], terminations[ended] = games.results(ended, YOU)
            self._last_sights[ended] = games.observe_idle(ended, YOU)
        if (truncations := is_over & ~terminations).any():
            sights = self._next_decisions(self._before[truncations], moves[truncations[playing]])
            self._last_sights[truncations] = sights
        if self.autoreset_mode == AutoresetMode.NEXT_STEP:
            self._replace(np.flatnonzero(was_over))
        elif self.autoreset_mode == AutoresetMode.SAME_STEP and ended.size:
            final = np.empty(self.num_envs, object)
            final[ended] = np.fromiter(self._last_sights[ended], object, ended.size)
            info = {"final_obs": final, "_final_obs": is_over}
            info |= {"final_info": {}, "_final_info": is_over}
            self._replace(ended)
        observations, info = self._observe(info)
        return observations, rewards, terminations, truncations, info

    def action_masks(self) -> Masks:
        """The latest `info["action_mask"]`, under the name that masking libraries look for."""
        self._games.check_dealt()
        return self._masks

    def _observe(self, info: Info) -> tuple[Observations, Info]:
        games = self._games
        observations, self._masks = games.observe(games.every)
        if self.autoreset_mode != AutoresetMode.SAME_STEP:
            self._is_over = games.tables.over
            over = np.flatnonzero(self._is_over)
            observations[over] = self._last_sights[over]
            self._masks[over, 0] = True  # any action is ignored there, but a policy needs one
        info["action_mask"], info["game"] = self._masks, games.tables.numbers.copy()
        info["_action_mask"], info["_game"] = np.ones((2, self.num_envs), np.bool_)
        return observations, info

    def _next_decisions(self, rows: Column, moves: Column) -> Observations:
        """What you would see next after these moves, were the turn limit higher.

        Where you would not be asked again, it is what you saw when you made the move.
        """
        if self._overtime is None:
            match = self._games.tables.match
            limit = {"turn_limit": match.rules["turn_limit"] + OVERTIME}
            rules = replace(match.rules, values={**match.rules.values, **limit})
            self._overtime = Tables(replace(match, rules=rules), self.num_envs, [YOU])
        longer, which = self._overtime, self._games.every[: len(rows)]
        longer.rows[which] = rows
        under_watchdog(longer, lambda: longer.advance(which, moves))
        seen = np.where(longer.over[which, None], rows, longer.rows[which])
        return self._games.encoder.observe(seen, which)[0]

    def _replace(self, ended: Column) -> None:
        """A game that is over before your first decision has no step to show, so it is left out."""
        for _ in range(MOST_EMPTY_GAMES):
            if not ended.size:
                return
            self._games.deal(ended)
            ended = ended[self._games.tables.column("phase")[ended] == OVER]
        raise InputError("Under these rules, games end before you have any decision to make.")
