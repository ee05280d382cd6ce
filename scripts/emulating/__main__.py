"""The command line of scripts/other_machines.py."""

import platform
import shutil
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path

import click
import platformdirs

from emulating import computers, journey
from emulating.programs import CheckError

EMULATED = {"windows": computers.windows, "arm": computers.arm}
MACHINES = [*EMULATED, "macos"]


@click.command()
@click.argument("machines", nargs=-1, type=click.Choice(MACHINES))
@click.option(
    "--folder",
    type=click.Path(file_okay=False, resolve_path=True, path_type=Path),
    default=platformdirs.user_cache_path("vandsim-other-machines"),
    show_default=True,
    help="Where to keep the downloads and the runs.",
)
def main(machines: tuple[str, ...], folder: Path) -> None:
    """Try vandsim on Windows Python under Wine and on ARM Linux under qemu, and check its object
    files for macOS. Name some of the three to try only those.

    Each machine starts with no machine code, and must give the same counts and rows as this one. A
    run is killed, resumed and moved between the machines, `master` plays both games, and the hot
    loops must be vectorised. This needs micromamba and Debian's wine, wine64 and qemu-user, and
    takes about half an hour on one slow core.
    """
    if (platform.system(), platform.machine()) != ("Linux", "x86_64"):
        raise click.ClickException("This needs Linux on x86-64.")
    failed = []
    for name in dict.fromkeys(machines or MACHINES):
        began = time.monotonic()
        try:
            for done in _check(name, folder / name):
                click.echo(f"{name} {time.monotonic() - began:4.0f} s  {done}")
        except (CheckError, OSError, subprocess.TimeoutExpired) as error:
            click.echo(f"{name} FAILED: {error}", err=True)
            failed.append(name)
    if failed:
        sys.exit(f"Failed: {', '.join(failed)}")


def _check(name: str, folder: Path) -> Iterator[str]:
    if name not in EMULATED:
        from emulating import mach_o

        yield from mach_o.check()
        return
    work = folder / "vandsim-runs"
    shutil.rmtree(work, ignore_errors=True)
    with EMULATED[name](folder, work / "cache") as other:
        yield from journey.check(other, computers.native(work / "native-cache"), work)


if __name__ == "__main__":
    main(prog_name="other_machines.py")
