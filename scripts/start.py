"""Sets vandsim up if need be, then runs it: python3 scripts/start.py simulate vandtia ..."""

import os
import signal
import subprocess
import sys

from environment import PROGRAMS, set_up

if __name__ == "__main__":
    set_up()
    command = [str(PROGRAMS / "vandsim"), *sys.argv[1:]]
    if os.name != "nt":
        os.execv(command[0], command)  # so that signals reach vandsim itself
    with subprocess.Popen(command) as vandsim:
        signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for vandsim to answer
        sys.exit(vandsim.wait())
