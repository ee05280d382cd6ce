"""The Gymnasium vector environment that `vandsim.vector_env` makes."""

from typing import Any

import numpy as np
from gymnasium import spaces
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from vandsim.api._env_tables import EnvTables
from vandsim.sim.engine.encoding import Masks, Observations
from vandsim.sim.engine.match import Match
from vandsim.sim.engine.outcomes import Column
from vandsim.sim.text.errors import InputError

Info = dict[str, Any]
YOU = 0
"""The learner's place in the line-up."""
MOST_EMPTY_GAMES = 1000
"""In a row at one table."""


class CardGameVectorEnv(VectorEnv[Observations, ArrayLike, NDArray[Any]]):
    """Many games, in each of which you are to move. One that ends is replaced in the same step.

    Attributes:
        columns: Where each of an observation's fields lies in its row, by name.
    """

    def __init__(self, match: Match, num_envs: int) -> None:
        self.metadata = {"autoreset_mode": AutoresetMode.SAME_STEP, "render_modes": []}
        self.num_envs, self._games = num_envs, EnvTables(match, num_envs, [YOU])
        encoding, seats = self._games.encoder.encoding, len(match.players)
        self.columns = encoding.columns(seats)
        self.single_observation_space = spaces.Box(0, encoding.highs(seats), dtype=np.int16)
        self.single_action_space = spaces.Discrete(encoding.actions)
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)

    def reset(
        self, *, seed: int | None = None, options: Info | None = None
    ) -> tuple[Observations, Info]:
        """Deal at every table: games 0, 1, 2 and on of `seed`, or without one the next games."""
        if options:
            raise InputError("reset takes no options: it deals at every table.")
        self._games.reset(seed)
        super().reset(seed=None if seed is None else self._games.tables.match.seed)
        self._replace(np.flatnonzero(self._games.tables.over))
        return self._observe({})

    def step(
        self, actions: ArrayLike
    ) -> tuple[Observations, NDArray[np.float64], Masks, Masks, Info]:
        """Take an action in each game, and let the opponents play until you are to move again.

        Raises:
            InputError: A mask does not allow its action. No game has changed.
        """
        games, rewards = self._games, np.zeros(self.num_envs)
        games.act(actions)
        is_over, terminations = games.tables.over, np.zeros(self.num_envs, np.bool_)
        info = {}
        if (ended := np.flatnonzero(is_over)).size:
            rewards[ended], terminations[ended] = games.results(ended, YOU)
            info = self._last_sights(ended, is_over)
            self._replace(ended)
        observations, info = self._observe(info)
        return observations, rewards, terminations, is_over & ~terminations, info

    def action_masks(self) -> Masks:
        """The latest `info["action_mask"]`, under the name that masking libraries look for."""
        self._games.check_dealt()
        return self._masks

    def _observe(self, info: Info) -> tuple[Observations, Info]:
        observations, self._masks = self._games.observe(self._games.every)
        always = {"action_mask": self._masks, "game": self._games.tables.numbers.copy()}
        has_it = {f"_{key}": np.ones(self.num_envs, np.bool_) for key in always}
        return observations, info | always | has_it

    def _last_sights(self, ended: Column, is_over: Masks) -> Info:
        listings = self._games.tables.column("players")[ended, None]
        seats = (
            listings >> 4 * np.arange(len(self._games.tables.match.players)) & 15 == YOU
        ).argmax(1)
        final = np.full(self.num_envs, None)
        final[ended] = np.fromiter(self._games.observe_idle(ended, seats), object)
        return {"final_obs": final, "_final_obs": is_over, "final_info": {}, "_final_info": is_over}

    def _replace(self, ended: Column) -> None:
        """A game that is over before your first decision has no step to show, so it is left out."""
        for _ in range(MOST_EMPTY_GAMES):
            if not ended.size:
                return
            self._games.deal(ended)
            ended = ended[self._games.tables.over[ended]]
        raise InputError("Under these rules, games end before you have any decision to make.")
