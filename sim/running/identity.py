"""Whether a checkpoint is this run's, although another version of vandsim may have written it.

Later versions have more options and parameters, and may fingerprint a strategy differently. So
rules and strategies are compared by what they mean, and a resumed run goes on naming them to its
checkpoint as the run that began it did.
"""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from vandsim.sim.games.registry import find_game
from vandsim.sim.options import code
from vandsim.sim.options.rulebook import RuleSet
from vandsim.sim.players.fingerprints import changed_keys, describe_keys
from vandsim.sim.players.player import Player
from vandsim.sim.players.saved import changes_since, warn_if_unconfirmed
from vandsim.sim.running.checkpoint import fingerprint

MAX_NAMED = 4
MAX_SHOWN_CHARACTERS = 60
FOLDERS = r"(^|=)(?:[A-Za-z]:)?[^:=]*[\\/](?=[^:=,\\/])"
"""Those of each path in a strategy's label, which change with the working folder."""


class RunIdentity:
    """What must not change on resuming.

    Args:
        data: It as JSON. Rule sets are under the key "rules", at any depth.
        players: Those that are described in its "strategies".
    """

    def __init__(self, data: dict[str, Any], players: Sequence[Player] = ()) -> None:
        self.data, self._players = data, players
        self._stored_rules: dict[RuleSet, Mapping[str, Any]] = {}
        self._stored_players: list[tuple[Mapping[str, Any], Player]] = []

    def changes_since(self, stored: dict[str, Any]) -> str:
        """How this run differs from a stored one, such as "seed was 1, now 2". Empty if not."""
        if not self._players or stored.get("game") != self.data["game"]:
            return describe_changes(stored, self.data)
        if changes := describe_changes(_comparable(stored), _comparable(self.data)):
            return changes
        found = [
            f"{record['label']} has changed: {change}"
            for record, player in zip(stored["strategies"], self._players, strict=True)
            for change in changes_since(record, player)
        ]
        for (_, before), (_, now) in zip(_rule_sets(stored), _rule_sets(self.data), strict=True):
            if before.code and now.code and before.code != now.code:
                keys = changed_keys(before.code.to_json()["digests"], now.code.to_json()["digests"])
                found.append(f"there is a change in {describe_keys(keys, before.code.name)}")
        return _joined(found)

    def adopt(self, stored: dict[str, Any]) -> None:
        """Become the stored run, from which `changes_since` has found no change."""
        if self._players:
            self._stored_rules = {rules: holder["rules"] for holder, rules in _rule_sets(stored)}
            self._stored_players = list(zip(stored["strategies"], self._players, strict=True))
        for record, player in self._stored_players:
            warn_if_unconfirmed(record, player)
        self.data = stored

    def task_key(self, task_identity: Mapping[str, Any]) -> str:
        """The name of a task's stretches in the checkpoint."""
        return fingerprint(json.loads(json.dumps(task_identity, default=self._as_stored)))

    def _as_stored(self, thing: RuleSet | Player) -> object:
        if isinstance(thing, RuleSet):
            options = self._stored_rules.get(thing) or thing.to_json()
            return {**options, code.KEY: thing.code.fingerprint} if thing.code else options
        for record, player in self._stored_players:
            if player.fingerprint == thing.fingerprint:
                return record["fingerprint"]
        return thing.fingerprint


def _rule_sets(identity: dict[str, Any]) -> list[tuple[dict[str, Any], RuleSet]]:
    """Each part of the identity that has rules, and those rules. New options get their defaults."""
    rulebook, found = find_game(identity["game"]).rulebook, []
    parts: list[tuple[Any, int]] = [(identity, identity["players"])]
    for part, players in parts:  # grows as it goes
        if isinstance(part, dict) and isinstance(part.get("rules"), dict):
            players = part.get("players") or len(part.get("strategies", ())) or players
            found.append((part, rulebook.resolve(part["rules"], players=players)))
        inner = part.values() if isinstance(part, dict) else part
        parts += [(each, players) for each in inner if isinstance(each, dict | list)]
    return found


def _comparable(identity: dict[str, Any]) -> dict[str, Any]:
    """A copy with today's options, and with only the names of strategies and rule code."""
    copy = json.loads(json.dumps(identity))
    copy["strategies"] = [each["label"] for each in copy["strategies"]]
    for holder, rules in _rule_sets(copy):
        labels = holder.get("strategies", ())
        holder["strategies"] = [{"label": re.sub(FOLDERS, r"\1", label)} for label in labels]
        holder["rules"] = rules.to_json() | {code.KEY: rules.code and "given"}
    return dict(copy)


def describe_changes(old: dict[str, Any], new: dict[str, Any]) -> str:
    """What differs between two pieces of JSON, or an empty text."""
    return _joined(list(_changes("", old, json.loads(json.dumps(new)))))


def _joined(changes: list[str]) -> str:
    changes = list(dict.fromkeys(changes))
    if len(changes) > MAX_NAMED:
        changes[MAX_NAMED:] = [f"and {len(changes) - MAX_NAMED} more"]
    return "; ".join(changes)


def _changes(name: str, old: Any, new: Any) -> Iterator[str]:
    if old == new:
        return
    if isinstance(old, dict) and isinstance(new, dict):
        for key in _telling_keys(old, new):
            yield from _changes(f"{name}.{key}" if name else key, old.get(key), new.get(key))
    elif _is_records(old) and _is_records(new) and len(old) == len(new):
        for number, (before, after) in enumerate(zip(old, new, strict=True)):
            yield from _changes(f"{name}[{number}]", before, after)
    else:
        yield f"{name} was {_shown(old)}, now {_shown(new)}"


def _telling_keys(old: dict[str, Any], new: dict[str, Any]) -> list[str]:
    """The keys that differ, less those whose difference only follows from another's."""
    keys = [key for key in old | new if old.get(key) != new.get(key)]
    for cause in ("kind", "game", "label"):
        if cause in keys:
            return [cause]
    return keys


def _is_records(value: Any) -> bool:
    return isinstance(value, list) and all(isinstance(item, dict | list) for item in value)


def _shown(value: Any) -> str:
    if value is None:
        return "not set"
    if isinstance(value, dict) and (title := value.get("label", value.get("name"))):
        return _shown(title)
    if isinstance(value, list):
        text = f"[{', '.join(_shown(item) for item in value)}]"
    elif isinstance(value, str) and value.isprintable():
        text = value
    else:
        text = json.dumps(value, ensure_ascii=False)
    return text if len(text) <= MAX_SHOWN_CHARACTERS else f"{text[:MAX_SHOWN_CHARACTERS]}..."
