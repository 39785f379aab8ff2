"""The Animals pages, and their routes under /api/animals."""

from webui.animals import armies, fairness, matches, pages, set_up

PARTS = (pages, set_up, matches, armies, fairness)
