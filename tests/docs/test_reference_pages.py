import pytest

from scripts.reference_pages import FOLDER, PAGES


@pytest.mark.parametrize("name", PAGES)
def test_a_page_that_is_made_from_the_code_is_current(name):
    assert (FOLDER / name).read_text("utf-8") == PAGES[name](), "Run scripts/reference_pages.py"
