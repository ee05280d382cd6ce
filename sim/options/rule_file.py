"""Writing rules as a commented TOML file for the user to edit."""

import json
import textwrap
from typing import Any

from vandsim.sim.options.option import Option
from vandsim.sim.options.rulebook import RuleSet

_COMMENT_WIDTH = 88


def rule_file_text(rules: RuleSet) -> str:
    """Every option as it was set, so that automatic values still suit any table size."""
    title = rules.rulebook.title
    heading = _comment(f"House rules for {title}. An option that is left out has its default.")
    heading += _comment(f"Read them back with: vandsim rules {rules.game} --rules THIS_FILE")
    entries = [
        _entry(option, rules.settings[name]) for name, option in rules.rulebook.options.items()
    ]
    return "\n".join([heading, *entries])


def _entry(option: Option, value: Any) -> str:
    data = option.kind.to_json(value)
    # Numbers, flags, strings and lists of them are spelt the same in JSON and TOML.
    spelling = json.dumps(option.kind.text(value) if isinstance(data, dict) else data)
    return (
        _comment(option.explanation)
        + _comment(f"Values: {option.kind.allowed()}. Default: {option.default}.")
        + f"{option.name} = {spelling}\n"
    )


def _comment(text: str) -> str:
    return textwrap.fill(text, _COMMENT_WIDTH, initial_indent="# ", subsequent_indent="# ") + "\n"
