"""The conversation of `vandsim play`: showing the table, and reading moves and commands."""

import importlib
import io
import itertools
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import click
from rich.text import Text

from vandsim.api._inputs import read_folder
from vandsim.api.play import HumanGame
from vandsim.cli._terminal import console
from vandsim.reports.layout.wording import printable
from vandsim.sim.text.answers import Answer, read_answer, read_yes_or_no
from vandsim.sim.text.commands import command_line
from vandsim.sim.text.errors import InputError
from vandsim.sim.text.language import N_, _, language_flags
from vandsim.sim.text.spelling import bare

MOST_LISTED = 20
"""A longer list of moves is shown only on request."""
COMMAND_WORDS = {
    "hint": "hint tip tips rad",
    "moves": "moves list drag lista",
    "table": "table show bord bordet visa",
    "rules": "rules regler",
    "save": "save spara",
    "quit": "quit exit sluta avsluta",
    "help": "help ? hjalp",
}
"""In English and Swedish, without accents."""
COMMANDS = {word: command for command, words in COMMAND_WORDS.items() for word in words.split()}
HELP = (
    N_("Type the cards, as in 5 5, K or 10h. Where the order matters, the top card comes last."),
    N_("Or type a move as it is listed, a word of it such as draw or no, or its number, as in #2."),
    N_("If there is only one move, Enter makes it. Moves that are forced on you are made for you."),
    N_("hint: the best moves. moves: all of them. table: the cards again. rules: the rules."),
    N_("save: keep the game in a file, which you may name after it. quit: save it and leave."),
)


class PlayLoop:
    """Plays a game with the person at the terminal.

    Args:
        game: Where it stands.
        file: Where to save it, even over what is there. By default a new file in this folder.
    """

    def __init__(self, game: HumanGame, file: Path | None) -> None:
        self._game, self._file, self._console = game, file, console()

    def run(self) -> None:
        """Until the game is over and reviewed, or the person leaves."""
        game = self._game
        _prepare_input()
        self._say(game.title(), style="bold")
        self._say(_("Type hint for advice, and help for all that you can say."))
        try:
            self._tell_news()
            while game.result() is None:
                game.apply(self._choose_move())
                self._tell_news()
        except (EOFError, KeyboardInterrupt) as stop:
            click.echo()
            if game.has_begun:
                self._save()
            if isinstance(stop, KeyboardInterrupt):
                raise
            return
        self._say("", game.ending(), "", _("Review of your play"), style="bold")
        with self._console.status(_("Playing out your decisions")):
            lines = game.review()
        self._say(*lines)

    def _choose_move(self) -> int:
        game, warned = self._game, set[int]()
        answers = game.dialogue().answers()
        self._show_table(answers)
        while True:
            move = self._read_move(answers).move
            is_judged = game.coach and len(answers) > 1 and move not in warned
            if not (warning := game.warning(move) if is_judged else None):
                return move
            warned.add(move)
            self._say(warning, style="yellow")
            if not self._agrees(_("Take it back? [Y/n]")):
                return move
            self._show_table(answers)

    def _read_move(self, answers: Sequence[Answer]) -> Answer:
        while True:
            typed = _read_line(">")
            first, _space, rest = typed.partition(" ")
            command = COMMANDS.get(bare(first))
            try:
                if command in ("save", "quit"):
                    self._keep(rest.strip(" \"'"), then_quit=command == "quit")
                elif command:
                    self._obey(command, answers)
                else:
                    return read_answer(typed, answers)
            except InputError as slip:
                self._say(printable(slip), style="red")

    def _obey(self, command: str, answers: Sequence[Answer]) -> None:
        if command == "hint":
            self._say(*self._game.hint())
        elif command == "moves":
            self._list(answers)
        elif command == "table":
            self._show_table(answers)
        elif command == "rules":
            self._say(*(line.text for line in self._game.rules.sheet()))
        else:
            self._say(*map(_, HELP))

    def _agrees(self, question: str) -> bool:
        """Enter is yes."""
        while (agrees := read_yes_or_no(_read_line(question) or "yes")) is None:
            self._say(_("Type yes or no."), style="red")
        return agrees

    def _tell_news(self) -> None:
        for turn, text in self._game.news():
            self._say(f"{turn or '':>4}  {text}")

    def _show_table(self, answers: Sequence[Answer]) -> None:
        *others, own = self._game.table_lines()
        self._say("", *others, style="cyan")
        self._say(own, style="bold cyan")
        self._say(self._game.dialogue().question(), style="bold")
        if len(answers) <= MOST_LISTED:
            self._list(answers)
        else:
            self._say(_("Type moves to list all {number}.").format(number=len(answers)))

    def _list(self, answers: Sequence[Answer]) -> None:
        items = [f"  #{number} {each.words} " for number, each in enumerate(answers, 1)]
        width = max(map(len, items))
        columns = max(self._console.width // width, 1)
        for first in range(0, len(items), columns):
            self._say("".join(item.ljust(width) for item in items[first:][:columns]).rstrip())

    def _keep(self, name: str, *, then_quit: bool) -> None:
        """If the game cannot be saved, the person stays in it, and can name another file."""
        if name or self._game.has_begun or not then_quit:
            self._save(read_folder(name) if name else None)
        if then_quit:
            raise click.exceptions.Exit

    def _save(self, file: Path | None = None) -> None:
        game = self._game
        file = file or self._file or _free_name(f"{game.rules.game}-{game.seed}")
        game.save(file, force=file == self._file)
        self._file = file
        command = command_line(["vandsim", "play", file, *language_flags()])
        click.echo(_("The game is saved. To go on with it: {command}").format(command=command))

    def _say(self, *lines: str, style: str = "") -> None:
        for line in lines:
            self._console.print(Text(line, style))


def _free_name(stem: str) -> Path:
    names = (Path(f"{stem}-{n}.json" if n > 1 else f"{stem}.json") for n in itertools.count(1))
    return next(name for name in names if not name.exists())


def _prepare_input() -> None:
    """Bytes that are no text become a slip like any other. The arrow keys work where they can."""
    if isinstance(sys.stdin, io.TextIOWrapper):
        with suppress(io.UnsupportedOperation):  # something has been read already
            sys.stdin.reconfigure(errors="replace")
    if sys.stdin.isatty():
        with suppress(ImportError):
            importlib.import_module("readline")


def _read_line(prompt: str) -> str:
    """What comes from a pipe is shown, as a terminal would have shown it."""
    line = input(f"{prompt} ")
    if not sys.stdin.isatty():
        click.echo(printable(line))
    return line.strip()
