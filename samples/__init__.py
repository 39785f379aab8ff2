"""Rendered sample photos, with their true positions."""

import json
from dataclasses import dataclass
from pathlib import Path

FOLDER = Path(__file__).parent


@dataclass(frozen=True)
class Sample:
    name: str
    title: str
    rows: tuple[str, ...]

    @property
    def path(self) -> Path:
        return FOLDER / f"{self.name}.jpg"


SAMPLES = tuple(
    Sample(label["name"], label["title"], tuple(label["rows"]))
    for label in map(json.loads, (FOLDER / "labels.jsonl").read_text("utf-8").splitlines())
)
