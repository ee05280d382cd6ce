import re

import pytest

from tests.docs.manual import PAGES, ROOT, prose
from vandsim.cli import group


def links(page):
    """Each relative link as its file and its anchor."""
    targets = re.findall(r'(?:\]\(|src=")(?!\w+:)([^)"#\s]*)#?([^)"\s]*)[)"]', prose(page))
    return [((page.parent / file).resolve() if file else page, anchor) for file, anchor in targets]


def anchors(page):
    headings = re.findall(r"^#+ (.+)", prose(page), re.MULTILINE)
    return [re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings]


@pytest.mark.parametrize("page", [*PAGES, ROOT / "README.sv.md"], ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for file, anchor in links(page):
        assert file.exists(), file
        assert not anchor or anchor in anchors(file), file.name


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_scripts_and_tests_that_are_named_exist(page):
    named = re.findall(r"\b(?:scripts|tests)/[\w/]+\.py", page.read_text("utf-8"))
    assert [name for name in named if not (ROOT / name).exists()] == []


def test_the_readme_and_the_contents_lead_to_every_page_and_picture():
    readme, *pages = PAGES
    linked = {file for file, _ in [*links(readme), *links(ROOT / "docs" / "README.md")]}
    assert {*pages, *(ROOT / "docs" / "images").iterdir()} <= linked


@pytest.mark.parametrize("name", group.list_commands(None))
def test_every_command_and_flag_is_in_the_manual(name):
    manual = "".join(page.read_text("utf-8") for page in PAGES)
    flags = {flag for option in group.get_command(None, name).params for flag in option.opts}
    assert f"$ vandsim {name} " in manual
    assert {flag for flag in flags if flag.startswith("--")} <= set(re.findall(r"--[\w-]+", manual))
