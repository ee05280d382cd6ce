"""The PettingZoo environment that `vandsim.env` makes."""

from typing import Any

import numpy as np
from gymnasium import logger, spaces
from pettingzoo import AECEnv

from vandsim.api._env_tables import EnvTables
from vandsim.sim.engine.match import Match
from vandsim.sim.text.errors import InputError
from vandsim.sim.text.spelling import shown

Observation = dict[str, np.ndarray[Any, Any]]


class CardGameEnv(AECEnv):  # type: ignore[misc]
    """One game at a time. The agent "player_0" has seat 0, and so on.

    Attributes:
        columns: Where each of an observation's fields lies in its array, by name.
    """

    def __init__(self, match: Match, render_mode: str | None) -> None:
        super().__init__()
        seats = len(match.players)
        self.metadata = {
            "name": f"{match.rules.game}_v0",
            "render_modes": ["ansi", "human"],
            "is_parallelizable": False,
        }
        self.render_mode, self._games = render_mode, EnvTables(match, 1, range(seats))
        self.possible_agents = [f"player_{seat}" for seat in range(seats)]
        encoding = self._games.encoder.encoding
        self.columns = encoding.columns(seats)
        self.action_spaces = {
            agent: spaces.Discrete(encoding.actions) for agent in self.possible_agents
        }
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, encoding.highs(seats), dtype=np.int16),
                action_mask=spaces.Box(0, 1, (encoding.actions,), np.int8),
            )
            for agent in self.possible_agents
        }

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Deal game 0 of `seed`, or without one the next game. There are no `options`."""
        if seed is not None:
            self._games.reseed(seed)
        self._games.deal(self._games.every)
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._skip_agent_selection = None
        self._follow_game()

    def step(self, action: Any) -> None:
        """Take the selected agent's action, which must be None once the game is over.

        Raises:
            InputError: The mask does not allow it. The game is as it was.
        """
        self._games.check_dealt()
        if not self.agents:
            raise InputError("The game is over. Call reset for the next.")
        if self._games.tables.over[0]:
            self._was_dead_step(action)
        else:
            every = self._games.every
            self._games.make(self._games.moves([action], every), every)
            self._follow_game()

    def _follow_game(self) -> None:
        games = self._games
        self.agent_selection = self.possible_agents[games.tables.column("seat")[0]]
        for seat, agent in enumerate(self.agents if games.tables.over[0] else ()):
            [reward], [is_finished] = games.results(games.every, seat)
            self.rewards[agent] = self._cumulative_rewards[agent] = float(reward)
            self.terminations[agent], self.truncations[agent] = bool(is_finished), not is_finished
        if self.render_mode == "human":
            self.render()

    def observe(self, agent: str) -> Observation:
        """What the agent knows. Its mask is all zeros unless it is to act."""
        games = self._games
        games.check_dealt()
        if agent not in self.possible_agents:
            raise InputError(f"There is no agent called {shown(agent)}.")
        if agent == self.agent_selection and not games.tables.over[0]:
            [observation], [mask] = games.observe(games.every)
        else:
            [observation] = games.observe_idle(games.every, self.possible_agents.index(agent))
            mask = np.zeros(games.encoder.encoding.actions, np.bool_)
        return {"observation": observation, "action_mask": mask.view(np.int8)}

    def legal_actions(self) -> dict[int, str]:
        """The actions that the selected agent's mask allows, each with its words."""
        self._games.check_dealt()
        tables = self._games.tables
        return {} if tables.over[0] else self._games.encoder.legal_actions(tables.view(0))

    def render(self) -> str | None:
        """What the selected agent sees, and what it may do."""
        if self.render_mode is None:
            logger.warn('Nothing is rendered unless the environment has a render_mode: try "ansi".')
            return None
        text = "\n".join(self._lines())
        if self.render_mode == "ansi":
            return text
        print(text)
        return None

    def _lines(self) -> list[str]:
        actions, games = self.legal_actions(), self._games
        table, mechanics = games.tables.table(0), games.tables.cache.mechanics
        if actions:
            asked = f"{self.agent_selection} to {mechanics.decision(table.phase).name}"
            position = mechanics.describe_view(games.tables.view(0))
            return [f"{asked}: {position}", *(f"{n:6} {words}" for n, words in actions.items())]
        if not table.finished:
            return [f"The game was stopped at its limit, after {table.turns} turns."]
        agents = enumerate(self.possible_agents)
        rewards = (
            f"{agent} {games.results(games.every, seat)[0][0]:+.2f}" for seat, agent in agents
        )
        return [f"The game is over after {table.turns} turns: {', '.join(rewards)}."]

    def close(self) -> None:
        """There is nothing to release."""
