"""The command vandsim, as it would be with the two folders beside this file copied into it.

Try: python examples/new_game/run.py simulate pig careful random
"""

from pathlib import Path

import vandsim.sim.games
import vandsim.strategies
from vandsim.cli import main

if __name__ == "__main__":
    vandsim.sim.games.__path__.append(str(Path(__file__).parent / "games"))
    vandsim.strategies.__path__.append(str(Path(__file__).parent / "strategies"))
    main()
