"""vandsim report"""

import click

import vandsim
from vandsim.cli import _options
from vandsim.cli._terminal import show, show_saved
from vandsim.sim.text.files import read_folder

EXAMPLES = """\b
Examples:
  vandsim report results/run1
  vandsim report results/run1 --out copy --lang sv
"""


@click.command(epilog=EXAMPLES)
@click.argument("folder", metavar="DIR", type=click.Path(readable=False))
@click.option(
    "--out", metavar="DIR", type=click.Path(readable=False), help="Write to this folder instead."
)
@_options.force
@_options.lang
@_options.as_json
def command(folder: str, out: str | None, force: bool, lang: str | None, as_json: bool) -> None:
    """Print a saved run, and make its report again, in any language.

    No game is played, and no strategy's code is run.
    """
    result = vandsim.load(folder, lang=lang)
    target = read_folder(out) if out is not None else result.folder or folder
    show(result, as_json=as_json)
    show_saved(result, result.save(target, force=force), as_json=as_json)
