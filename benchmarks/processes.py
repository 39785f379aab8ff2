"""Running Python in a process of its own, and what that took. Unix only."""

import os
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Mapping
from dataclasses import dataclass


@dataclass(frozen=True, order=True)
class Ended:
    cpu: float  # seconds
    wall: float
    megabytes: float
    status: int
    output: str  # standard output and standard error together

    def __str__(self) -> str:
        return f"{self.cpu:.2f} s ({self.wall:.2f}), {self.megabytes:.0f} MB"


def run_python(arguments: list[str], home: str, caps: Mapping[int, int] | None = None) -> Ended:
    """`home` takes Pegsight's files and the compiled modules; `caps` are `resource` limits."""
    env = os.environ | {"PEGSIGHT_HOME": home, "OPENBLAS_NUM_THREADS": "1"}
    env |= {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": home}  # compiled, as if installed

    def apply_caps() -> None:
        for kind, cap in (caps or {}).items():
            resource.setrlimit(kind, (cap, cap))

    with tempfile.TemporaryFile("w+") as output:
        command, started = [sys.executable, *arguments], time.perf_counter()
        with subprocess.Popen(
            command, env=env, stdout=output, stderr=output, preexec_fn=apply_caps
        ) as process:
            _, status, usage = os.wait4(process.pid, 0)
        wall = time.perf_counter() - started
        output.seek(0)
        return Ended(
            usage.ru_utime + usage.ru_stime,
            wall,
            usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6,
            os.waitstatus_to_exitcode(status),
            output.read(),
        )
