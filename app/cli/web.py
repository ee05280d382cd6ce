"""vandsim web"""

import signal
import sys
import threading
import warnings
from pathlib import Path

import click

from vandsim.api._keywords import RuleKeywords
from vandsim.cli import _options
from vandsim.cli._terminal import complain
from vandsim.sim.text.errors import RuleWarning
from vandsim.sim.text.files import expanded
from vandsim.sim.text.language import _, in_language, read_language

PORT = 8108
EXAMPLES = """\b
Examples:
  vandsim web
  vandsim web --rules family.toml --players 4 --lan
  vandsim web --port 8123 --no-browser
"""


@click.command(epilog=EXAMPLES)
@click.option(
    "--lan", is_flag=True, help="Also let in phones on this network that scan the QR code."
)
@_options.shared(RuleKeywords, "rules")
@_options.players
@_options.lang
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=PORT,
    metavar="N",
    help=f"The port to listen on, or 0 for any free one.  [default: {PORT}]",
)
@click.option("--no-browser", is_flag=True, help="Do not open the browser.")
@click.option(
    "--data",
    metavar="DIR",
    type=click.Path(readable=False, path_type=Path),
    help="Where the table, the games and the reports are kept. By default with your other data.",
)
def command(
    lan: bool,
    rules: str | None,
    players: int | None,
    lang: str | None,
    port: int,
    no_browser: bool,
    data: Path | None,
) -> None:
    """Serve advice, tips, house rules and games as pages for a phone.

    The table is remembered from last time, unless --rules or --players says otherwise. Without
    --lang, each browser gets its own language. Ctrl-C stops the server, and no game is lost.
    """
    import webbrowser

    import platformdirs

    from vandsim.web.server import Server
    from vandsim.web.site import Site

    language = lang and read_language(lang)
    folder = expanded(data) if data else platformdirs.user_data_path("vandsim", False) / "web"
    site = Site(folder.absolute(), rules, players)
    for warning in site.table.rules.warnings:
        complain("Warning", warning)
    warnings.simplefilter("ignore", RuleWarning)  # or every answer would repeat them
    server = Server(site, port, lan=lan, language=language)
    with in_language(language):
        click.echo(_("The table is open at {address}").format(address=server.address))
        if lan:
            _invite(server.lan_address)
        click.echo(_("Ctrl-C closes it. The games are kept in {folder}.").format(folder=folder))
    if not no_browser:
        threading.Thread(target=webbrowser.open, args=[server.address], daemon=True).start()
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    server.run()
    raise KeyboardInterrupt


def _invite(address: str | None) -> None:
    import segno

    if address is None:
        click.echo(_("No network was found, so no phone can join. Connect, and start again."))
        return
    click.echo(
        _("Phones on this network can scan the code, or open {address}").format(address=address)
    )
    code = segno.make(address)
    try:
        "▀▄█".encode(sys.stdout.encoding)
    except UnicodeEncodeError:
        code.terminal()
    else:
        code.terminal(compact=True)
