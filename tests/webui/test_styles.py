"""The style sheets suit the older phones that families hand down."""

import re
from pathlib import Path

STYLES = Path(__file__).parents[2] / "webui" / "static" / "css"


def test_no_media_query_uses_a_range_which_ios_before_16_4_ignores():
    text = "".join(path.read_text("utf-8") for path in STYLES.rglob("*.css"))
    queries = re.findall(r"@media[^{]*", text)
    assert queries
    assert [query for query in queries if re.search("[<>=]", query)] == []
