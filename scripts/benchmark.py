"""Sets vandsim up if need be, then measures it beside its last release. See --help."""

import subprocess
import sys

from environment import ALL_EXTRAS, PYTHON, ROOT, set_up

if __name__ == "__main__":
    set_up(ALL_EXTRAS)
    command = [PYTHON, "-m", "benchmarking", *sys.argv[1:]]
    try:
        sys.exit(subprocess.call(command, cwd=ROOT / "scripts"))
    except KeyboardInterrupt:
        sys.exit(130)
