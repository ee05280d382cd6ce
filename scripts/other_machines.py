"""Sets vandsim up if need be, then tries it on Windows Python, ARM Linux and Mach-O. See --help."""

import os
import subprocess
import sys

from environment import PYTHON, ROOT, set_up

if __name__ == "__main__":
    set_up()
    command = [PYTHON, "-m", "emulating", *sys.argv[1:]]
    try:
        sys.exit(subprocess.call(command, env=os.environ | {"PYTHONPATH": str(ROOT / "scripts")}))
    except KeyboardInterrupt:
        sys.exit(130)
