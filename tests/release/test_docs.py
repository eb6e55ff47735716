import doctest
import re

import pytest

from terminal import ROOT, run
from transcripts import PAGES, refreshed

each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)", page.read_text("utf-8"))
    return {re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings}


def links(page):
    """Each local link's file and anchor."""
    prose = re.sub(r"(?s)```.*?```|`[^`]*`", "", page.read_text("utf-8"))
    found = re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", prose)
    return [((page.parent / path if path else page).resolve(), anchor) for path, anchor in found]


@each_page
def test_the_examples_print_what_they_show(page):
    assert refreshed(page) == page.read_text("utf-8"), "make docs brings them up to date"


@pytest.mark.parametrize("page", [*PAGES, ROOT / "CHANGELOG.md"], ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    for target, anchor in links(page):
        assert target.exists(), target
        assert not anchor or anchor in anchors(target), anchor


def test_the_readme_leads_to_the_ways_in_and_they_lead_to_every_page():
    def reached(pages):
        return {target for page in pages for target, _ in links(page)}

    ways_in = {page.resolve() for page in PAGES if page.name.startswith("for-")}
    assert len(ways_in) == 3 and ways_in <= reached([ROOT / "README.md"])
    near = {page for page in reached(ways_in) if page.parent.name == "docs"}
    assert {page.resolve() for page in PAGES} <= ways_in | reached(ways_in | near)


def test_the_readmes_python_runs():
    readme = ROOT / "README.md"
    failed, tried = doctest.testfile(str(readme), module_relative=False, encoding="utf-8")
    assert tried and not failed


def test_the_demonstration_plays_to_its_end(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    ran = run(["play", ROOT / "examples/demo.txt"])
    assert (ran.status, ran.err) == (0, "")
