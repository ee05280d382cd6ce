"""`vandsim rules`: the rules in force, as a sheet to hand round the table."""

import sys
import textwrap
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import groupby
from pathlib import Path
from typing import Any

import click

from vandsim.cli import _options
from vandsim.cli._terminal import complain, console, print_json
from vandsim.sim.games.registry import find_game
from vandsim.sim.options.levels import read_level
from vandsim.sim.options.naming import change_labels, rules_title
from vandsim.sim.options.questions import Interview
from vandsim.sim.options.rule_file import rule_file_text
from vandsim.sim.options.rulebook import RuleSet
from vandsim.sim.text.commands import command_line
from vandsim.sim.text.errors import InputError
from vandsim.sim.text.files import check_new_file, expanded, unused_name, write_new_file
from vandsim.sim.text.language import _

WIDEST = 88
USUAL_TABLE = 4
MARK = "*"
EXAMPLE_FILE = "rules.toml"
SHEET_ENDINGS = (".html", ".pdf")


@click.command()
@_options.game
@_options.rules
@_options.players
@click.option(
    "--level", metavar="beginner|casual|skilled|mixed", help="How well you play, for the rule file."
)
@click.option("--ask", is_flag=True, help="Answer plain questions, and get a rule file.")
@click.option("--options", "list_options", is_flag=True, help="List every option and its values.")
@click.option(
    "--write",
    metavar="FILE",
    type=click.Path(readable=False, path_type=Path),
    help="Save these rules as a commented TOML file to edit.",
)
@click.option(
    "--out",
    metavar="DIR",
    type=click.Path(readable=False, path_type=Path),
    help="Save a one-page sheet to print, as rules.html and rules.pdf.",
)
@click.option("--force", is_flag=True, help="Let --write and --out replace files.")
@_options.translated
@_options.as_json
def command(
    game: str,
    rules: str | None,
    rule: tuple[str, ...],
    rule_code: str | None,
    players: int | None,
    level: str | None,
    ask: bool,
    list_options: bool,
    write: Path | None,
    out: Path | None,
    force: bool,
    as_json: bool,
) -> None:
    """Print the rules in plain words, or save your own.

    The sheet is for two players, unless --players or the rule file says otherwise.

    \b
    Examples:
      vandsim rules vandtia
      vandsim rules vandtia --ask
      vandsim rules vandatta --rules swedish --players 4 --out sheet
      vandsim rules vandtia --options
      vandsim rules vandtia --rule no_finish=2,10,A --write grandma.toml
    """
    in_force = find_game(game).rulebook.resolve(rules, rule, players=players)
    if level is not None:
        in_force = replace(in_force, level=read_level(level))
    if rule_code is not None:
        from vandsim.api._inputs import with_code

        in_force = with_code(in_force, rule_code)
    usual_file = unused_name(Path(f"our-{in_force.game}.toml")) if ask else None
    rule_file = expanded(write) if write else usual_file
    sheets = _sheet_files(expanded(out)) if out else []
    # Nothing is asked or written until it is known that all of it can be.
    for path in filter(None, [rule_file, *(each for each in sheets if each.parent.exists())]):
        check_new_file(path, example=EXAMPLE_FILE, force=force)
    if ask and rule_file:
        in_force = _ask(_at_any_table(in_force), rule_file, force=force, err=as_json)
    warnings = tuple(each for each in in_force.warnings if each in _at_any_table(in_force).warnings)
    if rule_file and rule_code:
        warnings += (f"A rule file cannot name code: go on giving {rule_code} with --rule-code.",)
    for warning in warnings:
        complain("Warning", warning)
    if rule_file and not ask:
        write_new_file(rule_file, rule_file_text(in_force), example=EXAMPLE_FILE, force=force)
        wrote = _("Wrote {file}. Edit it, and pass it to any command's --rules.")
        click.echo(wrote.format(file=write), err=as_json)
    if sheets:
        _write_sheets(in_force, sheets, force=force, err=as_json)
    if as_json:
        print_json(_as_json(in_force, warnings))
    elif list_options:
        _show(_option_list(in_force))
    elif not rule_file and not sheets:
        _show(_sheet(in_force))


def _at_any_table(rules: RuleSet) -> RuleSet:
    """If nobody said how many play, more may: some options are idle only between two."""
    with suppress(InputError):
        return rules if rules.is_seated else rules.changed(players=USUAL_TABLE)
    return rules


def _ask(rules: RuleSet, path: Path, *, force: bool, err: bool) -> RuleSet:
    """The rules that the answers give. They are saved after each one, so that none is lost."""

    def say(text: str) -> None:
        _show(iter([("", text, "")]), err=err)

    def ask(prompt: str) -> str:
        click.echo(prompt, nl=False, err=err)
        answer = input()
        if not sys.stdin.isatty():
            click.echo(answer, err=err)
        return answer

    def show_command(purpose: str, *words: object) -> None:
        say(purpose)
        click.echo(f"  {command_line(['vandsim', *words])}", err=err)

    say(_("How do you play {game}?").format(game=rules.rulebook.title))
    say(_("Enter keeps the answer in brackets. Ctrl-C stops, and keeps your answers."))
    is_saved = is_finished = False
    try:
        for answered in Interview(rules, say, ask).run():
            rules = answered
            write_new_file(path, rule_file_text(rules), example=EXAMPLE_FILE, force=force)
            is_saved = force = True
        is_finished = True
    except EOFError:
        pass
    finally:
        say("")
        saved = [rules.game, "--rules", path]
        if not is_saved:
            say(_("Nothing was answered, so nothing was saved."))
        else:
            say(_("Your rules are saved in {file}.").format(file=path))
            standard = rules.rulebook.resolve(players=rules.players)
            for label in change_labels(replace(rules, code=None), standard):  # No file names code.
                say(f"  {MARK} {label}")
        if is_saved and not is_finished:
            again = ["--ask", "--write", path, "--force"]
            show_command(_("To go on with the questions:"), "rules", *saved, *again)
        if is_saved:
            show_command(_("To read them:"), "rules", *saved)
            show_command(_("To see what they change:"), "compare", rules.game, "--variant", path)
    return rules


def _sheet_files(out: Path) -> list[Path]:
    """`out` is a folder for both kinds of sheet, unless it is named as one of them."""
    if out.suffix.lower() in SHEET_ENDINGS and not out.is_dir():
        return [out]
    if out.exists() and not out.is_dir():
        raise InputError(f"{out} is a file. Give --out a folder, or a name that ends in .pdf.")
    return [out / f"rules{ending}" for ending in SHEET_ENDINGS]


def _write_sheets(rules: RuleSet, paths: list[Path], *, force: bool, err: bool) -> None:
    from vandsim.reports.rule_sheet import RuleSheet

    sheet = RuleSheet(rules)
    for path in paths:
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise InputError(f"Cannot make the folder {path.parent}: {error.strerror}.") from None
        content = sheet.pdf() if path.suffix.lower() == ".pdf" else sheet.html()
        write_new_file(path, content, example=path.name, force=force)
        click.echo(_("A sheet to print: {file}").format(file=path), err=err)


Paragraph = tuple[str, str, str]
"""What stands in the margin, the text, and its style."""


def _heading(text: str) -> Iterator[Paragraph]:
    yield "", "", ""
    yield "", text, "bold"


def _item(text: str, differs: bool = False) -> Paragraph:
    return (f"  {MARK} ", text, "yellow") if differs else ("  - ", text, "")


def _sheet(rules: RuleSet) -> Iterator[Paragraph]:
    lines = rules.sheet()
    title = _("{game} for {players} players")
    yield "", title.format(game=rules.rulebook.title, players=rules.players), "bold"
    yield "", rules_title(rules), ""
    if any(line.differs for line in lines):
        yield "", _("{mark} marks what differs from the standard rules.").format(mark=MARK), ""
    for heading, section in groupby(lines, key=lambda line: line.heading):
        yield from _heading(_(heading))
        yield from (_item(line.text, line.differs) for line in section)
    yield from _heading(_("Presets (--rules NAME)"))
    for name, preset in rules.rulebook.presets.items():
        yield f"  {name:<14}", _(preset.summary), ""
    yield from _heading(_("To enter your own rules, or to list every option:"))
    yield "  ", command_line(["vandsim", "rules", rules.game, "--ask"]), ""
    yield "  ", command_line(["vandsim", "rules", rules.game, "--options"]), ""


def _option_list(rules: RuleSet) -> Iterator[Paragraph]:
    yield "", f"{rules.rulebook.title}'s options (--rule NAME=VALUE)", "bold"
    differences = rules.differences()
    for name, option in rules.rulebook.options.items():
        setting = f"{name}={option.kind.text(rules.settings[name])}"
        yield from _heading(f"{setting} {MARK}" if name in differences else setting)
        yield "  ", option.explanation, ""
        yield "  ", f"Values: {option.kind.allowed()}. Default: {option.default}.", ""
    yield from _heading("Presets (--rules NAME)")
    for name, preset in rules.rulebook.presets.items():
        yield f"  {name:<14}", preset.changes or preset.summary, ""


def _show(paragraphs: Iterator[Paragraph], *, err: bool = False) -> None:
    out = console(stderr=err)
    for margin, text, style in paragraphs:
        wrapped = textwrap.fill(
            text,
            min(out.width, WIDEST),
            initial_indent=margin,
            subsequent_indent=" " * len(margin),
            break_long_words=False,
            break_on_hyphens=False,
        )
        out.print(wrapped, style=style, soft_wrap=True)


def _as_json(rules: RuleSet, warnings: tuple[str, ...]) -> dict[str, Any]:
    book = rules.rulebook
    return {
        "game": rules.game,
        "players": rules.players,
        "level": rules.level,
        "rules": rules.to_json(),
        "differences": rules.differences(),
        "warnings": warnings,
        "sheet": [line._asdict() for line in rules.sheet()],
        "options": {
            name: {
                "explanation": option.explanation,
                "values": option.kind.allowed(),
                "default": option.default,
                "usual": option.usual,
            }
            for name, option in book.options.items()
        },
        "presets": {name: preset._asdict() for name, preset in book.presets.items()},
    }
