"""vandsim play"""

from pathlib import Path
from typing import Any

import click

from vandsim.cli import _options
from vandsim.cli._terminal import call_with_progress
from vandsim.sim.games.registry import game_names
from vandsim.sim.text.commands import flags
from vandsim.sim.text.errors import InputError, suggestion
from vandsim.sim.text.files import check_new_file, expanded
from vandsim.sim.text.spelling import bare, shown

EXAMPLES = """\b
Examples:
  vandsim play vandtia
  vandsim play vandtia --players 4 --level beginner --coach
  vandsim play vandatta skilled casual --rules swedish --head-start 1
"""


@click.command(epilog=EXAMPLES)
@click.argument("game", metavar="GAME|FILE", shell_complete=_options.complete_game)
@_options.strategies
@_options.players
@click.option(
    "--level",
    metavar="beginner|casual|skilled|mixed",
    help="How well the opponents play. By default what the rule file says, or else casual.",
)
@_options.aim
@click.option("--head-start", type=int, metavar="N", help="You are dealt N fewer cards.")
@click.option("--seat", type=int, metavar="K", help="Your seat, from 0.  [default: 0]")
@_options.rules
@click.option("--seed", metavar="S", help="Deals the same cards again.  [default: a fresh one]")
@click.option("--coach", is_flag=True, help="Warn of a costly move, and offer to take it back.")
@click.option(
    "--out",
    metavar="FILE",
    type=click.Path(readable=False, path_type=Path),
    help="Where the game is saved, after every move.  [default: GAME-SEED.json]",
)
@click.option("--force", is_flag=True, help="Use that file even if it exists.")
@_options.debug
@_options.translated
def command(game: str, coach: bool, out: Path | None, force: bool, **options: Any) -> None:
    """Play a game yourself, with hints, a coach and a review.

    Each STRATEGY is an opponent, from your left. By default they are casual players, and the table
    is as large as the rule file says, or has two seats. Type help during the game to see what you
    can say. To go on with a saved game, or review it again, name its FILE instead of the GAME.
    """
    from vandsim.api.play import HumanGame
    from vandsim.api.saved_game import EXAMPLE, GameFile
    from vandsim.cli._play_loop import PlayLoop

    out = out and expanded(out)
    saved, debug = _saved_game(game), options.pop("debug")
    given = {name: value for name, value in options.items() if value not in (None, ())}
    if out and out != saved:
        check_new_file(out, example=EXAMPLE, force=force)
    if saved and given:
        what = "A STRATEGY" if "strategies" in given else flags(dict.fromkeys(given, True))[0]
        raise InputError(f"{what} cannot be given: the saved game has its own.")
    if saved:
        played = call_with_progress(HumanGame.load, {"path": saved, "debug": debug}, as_json=False)
    else:
        given |= {"game": game, "opponents": given.pop("strategies", ()), "debug": debug}
        played = call_with_progress(HumanGame, given, as_json=False)
    played.coach |= coach
    named = out or saved
    path = named or Path(f"{played.rules.game}-{played.seed}.json")
    file = GameFile(path, replacing=bool(named) and (force or named == saved))
    if out:
        file.write(played.saved())  # at once, so that no other game takes the name
    PlayLoop(played, file).run()


def _saved_game(name: str) -> Path | None:
    """None if `name` is a game's."""
    if bare(name) in game_names():
        return None
    if "." in name or Path(name).exists():
        return expanded(name)
    hint = suggestion(bare(name), game_names())
    raise InputError(f"There is no game or file called {shown(name)}. {hint}")
