"""Amdahl's law for more cores than this machine has. It ignores memory bandwidth and disks."""

from markdown_table import markdown_table
from target_checks import CORPORA, SKLEARN
from workbench import Job, Workbench

CORES = (8, 16, 32)


def added_work(bench: Workbench, name: str, threads: int) -> float:
    """The CPU time of so many threads, where one takes 1. They can run on fewer cores."""
    jobs = [Job(f"{SKLEARN} -j {count}", name) for count in (threads, 1)]
    bench.side_by_side(*jobs)
    many, one = (bench.run(*job).cpu_seconds for job in jobs)
    return max(1, many / one)


def projection(bench: Workbench) -> str:
    rows = []
    for name in CORPORA:
        size = bench.path(name).stat().st_size
        one_thread = bench.seconds(f"{SKLEARN} -j 1", name)
        share = bench.serial_share(f"{SKLEARN} -O tsv", name)
        times = [one_thread * added_work(bench, name, cores) * (share + (1 - share) / cores)
                 for cores in CORES]
        rows.append([name, f"{share:.1%}", *(f"{size / seconds / 1e6:,.0f}" for seconds in times)])
    header = ["Corpus", "Serial share", *(f"{cores} cores" for cores in CORES)]
    return ("Projected MB/s from a file, not measured.\n\n"
            + markdown_table(header, rows, text_columns=1))
