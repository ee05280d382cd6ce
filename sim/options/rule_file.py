"""Writing rules as a commented TOML file for the user to edit."""

import json
import textwrap
from collections.abc import Sequence
from typing import Any

from vandsim.sim.options.levels import LEVELS, MIXED
from vandsim.sim.options.option import Option
from vandsim.sim.options.rulebook import RuleSet
from vandsim.sim.text.spelling import listed

_COMMENT_WIDTH = 88


def rule_file_text(rules: RuleSet, names: Sequence[str] = ()) -> str:
    """Who sits at the table, and every option as it was set, so that "auto" suits any table size.

    Head starts go with the strategies, so they are only mentioned. `names` say who has them.
    """
    title = rules.rulebook.title
    heading = _comment(f"House rules for {title}. An option that is left out has its default.")
    heading += _comment(f"Read them back with: vandsim rules {rules.game} --rules THIS_FILE")
    heading += "".join(map(_comment, rules.head_start_sentences(names)))
    players = _comment("How many usually play. --players and a line-up override it.")
    players += f"players = {rules.players}\n" if rules.is_seated else "# players = 4\n"
    level = _comment(f"How well they play: {listed(LEVELS, 'or')}. --level overrides it.")
    level += f'level = "{rules.level}"\n' if rules.level else f'# level = "{MIXED}"\n'
    entries = [
        _entry(option, rules.settings[name]) for name, option in rules.rulebook.options.items()
    ]
    return "\n".join([heading, players, level, *entries])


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
