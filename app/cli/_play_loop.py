"""The conversation of `vandsim play`: showing the table, and reading moves and commands."""

import importlib
import io
import sys
from collections.abc import Sequence
from contextlib import suppress

import click
from rich.text import Text

from vandsim.api._inputs import read_folder
from vandsim.api.play import HumanGame
from vandsim.api.saved_game import EXAMPLE, GameFile
from vandsim.cli._terminal import console
from vandsim.reports.layout.wording import printable
from vandsim.reports.play.ending import ending_lines
from vandsim.sim.games.narrator import agreeing
from vandsim.sim.text.answers import Answer, read_answer, read_yes_or_no
from vandsim.sim.text.commands import command_line
from vandsim.sim.text.errors import InputError, RunError
from vandsim.sim.text.files import check_new_file
from vandsim.sim.text.language import N_, _
from vandsim.sim.text.spelling import bare

MOST_LISTED = 20
"""A longer list of moves is shown only on request."""
COMMAND_WORDS = {
    "hint": "hint tip tips rad",
    "why": "why why? varfor varfor?",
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
    N_("hint: the best moves. why: the reasons for the last hint or warning."),
    N_("moves: every move. table: the cards again. rules: the rules."),
    N_("The game is saved after every move. save NAME: keep it in another file. quit: leave."),
)


class PlayLoop:
    """Plays a game with the person at the terminal, and saves it in `file` after every move."""

    def __init__(self, game: HumanGame, file: GameFile) -> None:
        self._game, self._file, self._console = game, file, console()
        self._seats = [game.names.get(seat, _("you")) for seat in range(game.rules.players)]
        self._why: list[str] = []
        """The reasons for the last hint or warning."""
        self._last_saving = ""
        """What the person was last told of the file."""

    def run(self) -> None:
        """Until the game is over and reviewed, or the person leaves."""
        _prepare_input()
        with self._game.by_name():
            self._play()

    def _play(self) -> None:
        game = self._game
        self._say(game.title(), style="bold")
        self._say(*map(agreeing, game.rules.head_start_sentences(self._seats)))
        self._say(_("Type hint for advice, and help for all that you can say."))
        try:
            self._tell_news()
            while not game.is_over:
                game.apply(self._choose_move())
                self._save_quietly()
                self._tell_news()
        except (EOFError, KeyboardInterrupt, RunError) as stop:
            click.echo()
            if self._file.is_written and isinstance(stop, RunError):
                self._file.write(game.saved(after_failure=True))
            if self._file.is_written:
                self._tell_how_to_go_on()
            if not isinstance(stop, EOFError):
                raise
            return
        ending = game.ending()
        self._say("", ending.headline, style="bold")
        self._say(*ending_lines(ending, game.opponents))
        self._say("", _("Review of your play"), style="bold")
        with self._console.status(_("Playing out your decisions")):
            lines = game.review().lines()
        self._say(*lines)
        if self._file.is_written:
            click.echo(_("To see this review again: {command}").format(command=self._command()))

    def _choose_move(self) -> int:
        game, warned = self._game, set[int]()
        answers = game.dialogue().answers()
        self._show_table(answers)
        while True:
            move = self._read_move(answers).move
            if move in warned or not (warning := game.warning(move)):
                return move
            warned.add(move)
            self._why = warning.why()
            self._say(*warning.lines(), style="yellow")
            if not self._takes_back():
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
                    return read_answer(typed, answers, self._game.dialogue().why_not)
            except InputError as slip:
                self._say(printable(slip), style="red")

    def _obey(self, command: str, answers: Sequence[Answer]) -> None:
        if command == "hint":
            hint = self._game.hint()
            self._why = hint.why
            self._say(*hint.lines())
        elif command == "why":
            self._say(*self._why or [_("There is nothing to explain yet. Type hint for advice.")])
        elif command == "moves":
            self._list(answers)
        elif command == "table":
            self._show_table(answers)
        elif command == "rules":
            self._say(*(agreeing(line.text) for line in self._game.rules.sheet(names=self._seats)))
        else:
            self._say(*map(_, HELP))

    def _takes_back(self) -> bool:
        """Enter is yes."""
        while True:
            typed = _read_line(_("Take it back? [Y/n/why]"))
            if COMMANDS.get(bare(typed)) == "why":
                self._say(*self._why)
            elif (agrees := read_yes_or_no(typed or "yes")) is not None:
                return agrees
            else:
                self._say(_("Type yes, no or why."), style="red")

    def _tell_news(self) -> None:
        for turn, text in self._game.news():
            self._say(f"{turn or '':>4}  {text}")

    def _show_table(self, answers: Sequence[Answer]) -> None:
        *others, own = self._game.dialogue().table_lines(self._game.opponents)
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
        if name and (path := read_folder(name)) != self._file.path:
            check_new_file(path, example=EXAMPLE, force=False)
            self._file = GameFile(path, replacing=False)
        if name or self._game.moves_made or not then_quit:
            self._file.write(self._game.saved())
            self._tell_how_to_go_on()
        if then_quit:
            raise click.exceptions.Exit

    def _tell_how_to_go_on(self) -> None:
        click.echo(
            _("The game is saved. To go on with it: {command}").format(command=self._command())
        )

    def _save_quietly(self) -> None:
        """Play goes on even if the game cannot be saved. The person is told only what is new."""
        try:
            self._file.write(self._game.saved())
            words = _("The game is saved in {file} after every move.").format(file=self._file.path)
        except InputError as error:
            words = _("The game is not saved. {cause} Type save and the name of another file.")
            words = words.format(cause=error)
        if words != self._last_saving:
            self._say(printable(words), style="yellow")
        self._last_saving = words

    def _command(self) -> str:
        return command_line(["vandsim", "play", self._file.path])

    def _say(self, *lines: str, style: str = "") -> None:
        for line in lines:
            self._console.print(Text(line, style))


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
