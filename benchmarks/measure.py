"""Times a shell command and finds the peak memory of its largest process.

Linux starts a child's peak memory at its parent's, which for Python is more than a small run
needs. So a shell forks the command and exits, and we adopt the orphan and wait for that.
"""

import ctypes
import os
import shlex
import signal
import statistics
import subprocess
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

PR_SET_CHILD_SUBREAPER = 36
MIB = 1 << 20


@dataclass(frozen=True)
class Measurement:
    seconds: float
    peak_bytes: int
    printed: str  # stdout and stderr together
    cpu_seconds: float

    def value(self, name: str) -> str:
        """The first word after `name:` on a printed line."""
        for line in self.printed.splitlines():
            label, _, rest = line.partition(":")
            if label.strip() == name:
                return rest.split()[0]
        raise CommandFailed(f"no {name!r} in:\n{self.printed}")


class CommandFailed(Exception):
    pass


def quote(path: Path | str) -> str:
    return shlex.quote(str(path))


def measure_once(script: str) -> Measurement:
    ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
    # The orphan holds back until our end of its stdin closes, which starts the clock.
    launcher = f"set -o pipefail; {{ read -r; {script}; }} <&0 >&2 & echo $!"
    with tempfile.TemporaryFile() as log, subprocess.Popen(
        ["bash", "-c", launcher],
        stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=log, start_new_session=True,
    ) as shell:
        assert shell.stdin and shell.stdout
        orphan = int(shell.stdout.readline())
        shell.wait()
        start = time.perf_counter()
        shell.stdin.close()
        try:
            _, status, usage = os.wait4(orphan, 0)
        except KeyboardInterrupt:
            os.killpg(shell.pid, signal.SIGTERM)
            raise
        seconds = time.perf_counter() - start
        log.seek(0)
        printed = log.read().decode(errors="replace")
    if status != 0:
        raise CommandFailed(f"{script} failed:\n{printed}")
    return Measurement(seconds, usage.ru_maxrss * 1024, printed, usage.ru_utime + usage.ru_stime)


def summarize(samples: list[Measurement]) -> Measurement:
    """The median times and the highest peak."""
    return Measurement(
        statistics.median(sample.seconds for sample in samples),
        max(sample.peak_bytes for sample in samples),
        samples[-1].printed,
        statistics.median(sample.cpu_seconds for sample in samples),
    )


def measure_in_turns(runs_by_script: dict[str, int]) -> dict[str, list[Measurement]]:
    """The scripts take turns, so that a machine whose speed drifts treats them alike."""
    samples: dict[str, list[Measurement]] = {script: [] for script in runs_by_script}
    for turn in range(max(runs_by_script.values())):
        for script, runs in runs_by_script.items():
            if turn < runs:
                samples[script].append(measure_once(script))
    return samples


def warm_page_cache(path: Path) -> None:
    with path.open("rb", buffering=0) as file:
        while file.read(MIB):
            pass
