"""The errors that users meet. Each message is complete: it names the cause and, if known, a fix."""

import difflib
import re
from collections.abc import Iterable


class InputError(ValueError):
    """Something that the user gave cannot be used. The command line exits with status 2."""

    plain: str | None = None
    """The cause alone, in everyday words and the reader's language, if it came from `refusal`."""


def refusal(cause: str, fix: str = "") -> InputError:
    """An error that anybody may meet, also on a web page, which shows only the `cause`.

    So the cause names no flag or option. The `fix` does, for those who type them.
    """
    error = InputError(f"{cause} {fix}".strip())
    error.plain = cause
    return error


class RunError(RuntimeError):
    """A run could not be finished. The command line exits with status 1."""


class StrategyError(RunError):
    """A strategy raised an exception, made an illegal move or never answered."""

    command: str | None = None
    """A command line that makes it happen again."""

    def reproduced_by(self, command: str) -> "StrategyError":
        """Add `command` to the message, unless it has one. That then gets the same `--lang`."""
        if self.command is None:
            self.command, self.args = command, (f"{self}\nTo see it again: {command}",)
        elif (flag := re.search(r" --lang \w+$", command)) and " --lang " not in self.command:
            self.args = (str(self).replace(self.command, self.command + flag[0]),)
            self.command += flag[0]
        return self


class RuleWarning(UserWarning):
    """An option was set that has no effect."""


def suggestion(word: str, choices: Iterable[str]) -> str:
    """A sentence to follow a complaint about `word`: the nearest choice, or else all of them."""
    known = list(choices)
    if near := difflib.get_close_matches(word.lower(), known, n=1):
        return f"Did you mean {near[0]}?"
    return f"Choose from {', '.join(known)}." if known else "There are none to choose from."
