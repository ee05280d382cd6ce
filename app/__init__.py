"""A Monte Carlo strategy simulator for Vändtia and Vändåtta.

>>> import vandsim
>>> result = vandsim.simulate("vandtia", ["lowest", "random"], games="1M")
>>> result.players
"""

import importlib
from typing import TYPE_CHECKING, Any

# Each public name stands twice: here for editors and type checkers, and in `_HOMES`, from where it
# is imported on first use, since `vandsim --help` should not wait for numba.
if TYPE_CHECKING:
    from vandsim.api._run import Interrupted as Interrupted
    from vandsim.api._run import load as load
    from vandsim.api.advise import advise as advise
    from vandsim.api.batch import run as run
    from vandsim.api.compare import compare as compare
    from vandsim.api.design import design as design
    from vandsim.api.environments import env as env
    from vandsim.api.environments import observation_columns as observation_columns
    from vandsim.api.environments import vector_env as vector_env
    from vandsim.api.game import GameState as GameState
    from vandsim.api.keep import keep as keep
    from vandsim.api.keep_chart import keep_chart as keep_chart
    from vandsim.api.replay import replay as replay
    from vandsim.api.simulate import simulate as simulate
    from vandsim.api.tips import tips as tips
    from vandsim.api.tournament import tournament as tournament
    from vandsim.api.train import train as train
    from vandsim.api.tune import tune as tune
    from vandsim.reports.runs.result import Result as Result
    from vandsim.sim.text.errors import InputError as InputError
    from vandsim.sim.text.errors import RuleWarning as RuleWarning
    from vandsim.sim.text.errors import RunError as RunError
    from vandsim.sim.text.errors import StrategyError as StrategyError

_HOMES = {
    "GameState": "api.game",
    "InputError": "sim.text.errors",
    "Interrupted": "api._run",
    "Result": "reports.runs.result",
    "RuleWarning": "sim.text.errors",
    "RunError": "sim.text.errors",
    "StrategyError": "sim.text.errors",
    "advise": "api.advise",
    "keep": "api.keep",
    "keep_chart": "api.keep_chart",
    "compare": "api.compare",
    "design": "api.design",
    "env": "api.environments",
    "load": "api._run",
    "observation_columns": "api.environments",
    "run": "api.batch",
    "replay": "api.replay",
    "simulate": "api.simulate",
    "tips": "api.tips",
    "tournament": "api.tournament",
    "train": "api.train",
    "tune": "api.tune",
    "vector_env": "api.environments",
}

__version__: str

if not TYPE_CHECKING:
    __all__ = sorted(_HOMES)

    def __getattr__(name: str) -> Any:
        if name == "__version__":
            return importlib.import_module("importlib.metadata").version(__name__)
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(importlib.import_module(f"{__name__}.{_HOMES[name]}"), name)

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
