"""`filelock`, which the engine takes before it builds a table. Workers share no files to lock."""

from contextlib import AbstractContextManager, nullcontext


def FileLock(path: object, timeout: float) -> AbstractContextManager[None]:  # noqa: N802
    return nullcontext()
