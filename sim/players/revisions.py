"""The revision of each built-in strategy, by which saved runs know it.

Raise a revision whenever that strategy's play changes for any seed, rules or parameters. A test
pins the play of each revision. Edits that leave the play alone need nothing here.

Stored runs and games must still replay, so the strategy's module then needs a function `earlier`,
which gives for a revision the settings and weights that make it play as it did.
"""

from collections.abc import Iterable

REVISION = "revision"
"""The setting that asks for an earlier one, as in `master:revision=1`."""
REVISIONS = {
    "vandatta.grandmaster": 2,
    "vandatta.master": 2,
    "vandtia.grandmaster": 2,
    "vandtia.master": 2,
}
"""Those past revision 1."""


def latest_revision(module: str) -> int:
    return REVISIONS.get(module.removeprefix("vandsim.strategies."), 1)


def revision_digest(module: str, revision: int | None = None) -> dict[str, str]:
    """What identifies the built-in strategy in this module: by default, its latest revision."""
    return {f"built-in:{module.rpartition('.')[2]}": str(revision or latest_revision(module))}


def later_revisions(modules: Iterable[str]) -> dict[str, str]:
    """The same, for those of some modules that hold a built-in strategy past revision 1."""
    found = (revision_digest(module) for module in modules)
    return {key: value for each in found for key, value in each.items() if value != "1"}
