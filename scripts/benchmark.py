"""Sets vandsim up if need be, then measures it against its speed targets. See --help."""

import subprocess
import sys

from environment import PYTHON, ROOT, set_up

if __name__ == "__main__":
    set_up("[dev,cluster]")
    command = [PYTHON, "-m", "benchmarking", *sys.argv[1:]]
    try:
        sys.exit(subprocess.call(command, cwd=ROOT / "scripts"))
    except KeyboardInterrupt:
        sys.exit(130)
