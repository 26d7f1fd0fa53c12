"""How long a live row takes, measured by holding both ends of the pipe."""

import itertools
import select
import subprocess
import time
from pathlib import Path

from measure import CommandFailed

LIVE_LINES = 30


def worst_live_latency(binary: Path, model: Path, log: Path) -> float:
    """The longest wait for a line's row. The first line, which waits for the model, is left out."""
    waits = []
    command = [str(binary), "transform", "--model", str(model), "-O", "jsonl"]
    with log.open("rb") as lines, subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as process:
        assert process.stdin and process.stdout
        for line in itertools.islice(lines, LIVE_LINES + 1):
            start = time.perf_counter()
            process.stdin.write(line)
            process.stdin.flush()
            if not select.select([process.stdout], [], [], 10)[0] or not process.stdout.readline():
                process.kill()
                raise CommandFailed("transform wrote no row while its input was open")
            waits.append(time.perf_counter() - start)
            time.sleep(0.02)
    return max(waits[1:])
