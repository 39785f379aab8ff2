"""The manual lists every route."""

import re
from pathlib import Path

DOCS = Path(__file__).parents[2] / "docs"
PAGES_FOR_PEOPLE = {
    "/",
    "/games/*",
    "/puzzles",
    "/print",
    "/live",
    "/animals",
    "/animals/toys",
    "/animals/puzzles",
    "/animals/*",
    "/static/*",
}


def documented(page):
    """Each table row that begins like "| `GET`, `DELETE /games/ID`"."""
    text = (DOCS / page).read_text("utf-8")
    rows = re.findall(r"^\| `((?:[A-Z]+`, `)*[A-Z]+) (/[^`?]*)", text, re.MULTILINE)
    return {
        (method, re.sub("[A-Z]+", "*", path))
        for methods, path in rows
        for method in methods.split("`, `")
    }


def test_the_routes_in_the_manual_are_those_served(app):
    served = {
        (method, path)
        for rule in app.url_map.iter_rules()
        for method in rule.methods - {"HEAD", "OPTIONS"}
        if (path := re.sub("<[^>]+>", "*", rule.rule)) not in PAGES_FOR_PEOPLE
    }
    assert documented("api.md") == served
