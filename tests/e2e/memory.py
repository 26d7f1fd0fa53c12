"""Checks that a run keeps to its --memory budget."""

import subprocess

from command import run

MIB = 1 << 20
BUDGETS_MIB = (64, 128)


def stats_of(*args, **options):
    """The figures of --stats, such as "peak memory" and "spill", for a run that must succeed.

    The peak is the kernel's record for the process alone. The one that `wait` reports would start
    at the size of pytest.
    """
    done = run(*args, "--stats", stdout=subprocess.DEVNULL, **options)
    assert done.returncode == 0, done.stderr
    lines = (line.split(": ") for line in done.stderr.splitlines())
    return {name: float(value.split()[0].rstrip("%")) for name, value, *_ in lines
            if name != "tfidf"}


def within_budget(mebibytes, *args, **options):
    """Runs with this --memory, asserts that the peak stays within it, and returns the figures.

    Give it an input that the budget cannot hold, and assert as much from the figures.
    """
    stats = stats_of(*args, "--memory", f"{mebibytes}M", **options)
    assert 1 < stats["peak memory"] / MIB <= mebibytes
    return stats
