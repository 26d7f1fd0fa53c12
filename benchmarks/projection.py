"""Amdahl's law for more cores than this machine has. It ignores memory bandwidth and disks."""

import statistics

from markdown_table import markdown_table
from pipes import pipe_bytes_per_second
from target_checks import CORPORA, SKLEARN, TWEETS
from workbench import Workbench

CORES = (8, 16, 32)


def projection(bench: Workbench) -> str:
    pipe_rate = statistics.median(pipe_bytes_per_second(bench.path(TWEETS)) for _ in range(5))
    rows = []
    for name in CORPORA:
        size = bench.path(name).stat().st_size
        written = int(bench.run(SKLEARN, name, "{tfidf} < {input} | wc -c", runs=1).printed)
        one_thread = bench.seconds(f"{SKLEARN} -j 1", name)
        share = bench.serial_share(f"{SKLEARN} -O tsv", name)
        # No row leaves before the last document has arrived, so the two pipes take turns.
        for source, floor in (("files", 0.0), ("pipes", (size + written) / pipe_rate)):
            times = [max(floor, one_thread * (share + (1 - share) / cores)) for cores in CORES]
            rates = [f"{size / seconds / 1e6:,.0f}" for seconds in times]
            rows.append([name, source, f"{share:.1%}", *rates])
    header = ["Corpus", "Through", "Serial share", *(f"{cores} cores" for cores in CORES)]
    return (
        f"Projected MB/s of input, not measured. A pipe carried {pipe_rate / 1e6:,.0f} MB/s.\n\n"
        + markdown_table(header, rows, text_columns=2)
    )
