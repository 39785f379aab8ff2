import sys

import pytest

from engine.errors import PegsightError
from engine.files import atomic_write


def test_a_failed_write_leaves_the_old_file(tmp_path):
    path = tmp_path / "new" / "file"
    with atomic_write(path) as file:
        file.write(b"old")
    with pytest.raises(PegsightError, match="No space"), atomic_write(path) as file:
        file.write(b"new")
        raise OSError(28, "No space left on device")
    assert [each.read_bytes() for each in path.parent.iterdir()] == [b"old"]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such modes")
def test_a_private_file(tmp_path):
    with atomic_write(tmp_path / "key", private=True) as file:
        file.write(b"secret")
    assert (tmp_path / "key").stat().st_mode & 0o077 == 0
