"""vandsim report"""

import click

import vandsim
from vandsim.cli import _options
from vandsim.cli._terminal import show

EXAMPLES = """\b
Examples:
  vandsim report results/run1
  vandsim report results/run1 --out copy
"""


@click.command(epilog=EXAMPLES)
@click.argument("folder", metavar="DIR", type=click.Path(readable=False))
@click.option(
    "--out", metavar="DIR", type=click.Path(readable=False), help="Write to this folder instead."
)
@_options.force
@_options.as_json
def command(folder: str, out: str | None, force: bool, as_json: bool) -> None:
    """Print a saved run, and make its report again.

    No game is played, and no strategy's code is run.
    """
    from vandsim.api._inputs import read_folder

    result = vandsim.load(folder)
    target = read_folder(out) if out is not None else result.folder or folder
    show(result, as_json=as_json)
    click.echo(f"Report: {result.save(target, force=force)}", err=as_json)
