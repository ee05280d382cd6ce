"""Has moved to `move_log`."""

from vandsim.sim.engine.move_log import MoveLog as MoveLog
