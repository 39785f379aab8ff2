"""The manual's examples and links."""

import doctest
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from companion.languages.catalogue import languages
from companion.languages.extraction import templates

ROOT = Path(__file__).parents[1]
README = (ROOT / "README.md").read_text("utf-8")
PAGES = [*sorted(ROOT.glob("README*.md")), *sorted(ROOT.glob("docs/*.md"))]
COMMANDS = re.findall(r"^\$ (pegsight .*)\n((?:[^$`].*\n)*)", README, re.MULTILINE)


@pytest.fixture
def beside_samples(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "samples", tmp_path / "samples", ignore=shutil.ignore_patterns("*.py*"))
    monkeypatch.chdir(tmp_path)


def test_every_example_command_was_found():
    assert len(COMMANDS) == README.count("\n$ ") > 0


@pytest.mark.parametrize(("command", "shown"), COMMANDS, ids=[command for command, _ in COMMANDS])
def test_a_command_prints_what_the_readme_shows(beside_samples, command, shown):
    arguments = [sys.executable, "-X", "utf8", "-P", "-m", *shlex.split(command)]
    printed = subprocess.check_output(arguments, encoding="utf-8")
    assert re.fullmatch(".*".join(map(re.escape, re.split(r"\n?\.\.\.\n", shown))), printed, re.S)


def test_the_python_example_runs(beside_samples):
    results = doctest.testfile(str(ROOT / "README.md"), module_relative=False, encoding="utf-8")
    assert results.attempted > 0
    assert results.failed == 0


@pytest.mark.parametrize(
    ("page", "code"), [("README.ru.md", "ru"), ("docs/camera.md", "en"), ("docs/pi.md", "en")]
)
def test_what_parents_are_told_to_tap_is_on_the_page(page, code):
    language = languages()[code]
    labels = {language.name, *(language.form(template, 1) for template in templates())}
    bold = (ROOT / page).read_text("utf-8").split("**")[1::2]
    assert bold
    assert {" ".join(label.split()) for label in bold if label[0].isalpha()} <= labels


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    links = re.findall(r'(?:\]\(|src=")(?!http)([^)"#]*)#?([^)"]*)', page.read_text("utf-8"))
    for name, anchor in links:
        target = page.parent / name if name else page
        assert target.exists(), name
        assert not anchor or anchor in anchors(target), anchor
