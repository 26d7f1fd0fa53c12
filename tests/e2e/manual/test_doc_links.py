"""Checks that the links within the manual lead somewhere, and that the README lists every page."""

import re

import pytest

from command import REPOSITORY

README = REPOSITORY / "README.md"
PAGES = [REPOSITORY / "CHANGELOG.md", *sorted((REPOSITORY / "docs").glob("*.md"))]


def prose(page):
    return re.sub(r"(?ms)^```.*?^```$", "", page.read_text(encoding="utf-8"))


def links(page):
    """The file and the anchor of each link that is not to a web site."""
    without_code = re.sub(r"`[^`\n]*`", "", prose(page))
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", without_code):
        yield (page.parent / path).resolve() if path else page, anchor


def anchors(page):
    """The names that GitHub gives to the page's headings."""
    headings = re.findall(r"(?m)^#+ (.*)", prose(page))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", [README, *PAGES], ids=lambda page: page.name)
def test_links_lead_to_a_file_and_a_heading(page):
    broken = [f"{path.name}#{anchor}" for path, anchor in links(page)
              if not path.exists() or (anchor and anchor not in anchors(path))]
    assert broken == []


def test_the_readme_links_to_every_page():
    linked = {path for path, _ in links(README)}
    assert [page.name for page in PAGES if page.resolve() not in linked] == []
