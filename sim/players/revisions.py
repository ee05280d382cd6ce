"""The revision of each built-in strategy, by which saved runs know it.

Raise a revision whenever that strategy's play changes for any seed, rules or parameters: runs that
used the earlier one are then refused, instead of replaying as other games. A test pins the play of
each revision. Edits that leave the play alone need nothing here.
"""

from collections.abc import Iterable

REVISIONS: dict[str, int] = {}
"""Those past revision 1, as in `{"vandtia.expert": 2}`."""


def revision_digest(module: str) -> dict[str, str]:
    """What identifies the built-in strategy in this module."""
    name = module.removeprefix("vandsim.strategies.")
    return {f"built-in:{name.rpartition('.')[2]}": str(REVISIONS.get(name, 1))}


def later_revisions(modules: Iterable[str]) -> dict[str, str]:
    """The same, for those of some modules that hold a built-in strategy past revision 1."""
    found = (revision_digest(module) for module in modules)
    return {key: value for each in found for key, value in each.items() if value != "1"}
