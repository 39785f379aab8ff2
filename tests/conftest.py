import os

import pytest


@pytest.fixture(scope="session", autouse=True)
def private_home(tmp_path_factory):
    """One home for the whole run: each table is built once, and the user's files are left alone."""
    with pytest.MonkeyPatch.context() as patch:
        home = os.environ.get("PEGSIGHT_HOME") or tmp_path_factory.mktemp("home")
        patch.setenv("PEGSIGHT_HOME", str(home))
        yield
