"""A saved run to send signals to. It prints a line once it has a checkpoint, and one at the end."""

import sys

from tests.sim.running.fakes import Dice, runner_with
from vandsim.sim.running import checkpoint
from vandsim.sim.running.folder import RunFolder
from vandsim.sim.running.settings import ProgressListener


class Herald(ProgressListener):
    told = False

    def advanced(self, games_done):
        if not self.told and len(list(folder.path.glob("games/*.parquet"))) >= 2:
            self.told = True
            print("saved", flush=True)


if __name__ == "__main__":
    checkpoint.SAVE_SECONDS, checkpoint.MAX_SAVING_SHARE = 0.02, 1
    with (
        RunFolder(sys.argv[1], {"seed": 1}, resume=True) as folder,
        runner_with(threads=2, folder=folder, progress=Herald()) as runner,
    ):
        counts = runner.sweep(Dice(save_games=True, deal_seconds=0.001), range(100_000))
    print(runner.interrupted, counts.deals)
