"""A count of a log's errors by hour, beside lnav's SQL."""

import csv
import datetime
import random
from collections.abc import Iterator
from pathlib import Path

from jobs import Bench, Comparison, Disagreement

RECORDS = 500_000
QUERY = (";SELECT strftime('%Y-%m-%dT%H', log_time) AS hour, count(*) AS errors FROM all_logs "
         "WHERE log_level = 'error' GROUP BY hour")


def comparisons(bench: Bench) -> Iterator[Comparison]:
    log = bench.scratch / "errors-by-hour.log"
    write_log(log)
    ours = bench.tfidf("keywords", "--every", "1h", "--where", "level=error", "-k", "1",
                       "-O", "csv", log)
    lnav = bench.program("lnav", "-n", "-c", QUERY, "-c", ":write-csv-to -", log)
    yield Comparison("errors by hour", ours, lnav, same_counts)


def write_log(path: Path) -> None:
    choose = random.Random(1)
    start = datetime.datetime(2026, 3, 2)
    with path.open("w") as log:
        for number in range(RECORDS):
            time = start + datetime.timedelta(seconds=number / 4)
            level = choose.choices(["INFO", "WARN", "ERROR"], [90, 6, 4])[0]
            print(f"{time:%Y-%m-%d %H:%M:%S},{time.microsecond // 1000:03} [worker-{number % 8}] "
                  f"{level} org.example.Shop - order {choose.randrange(10**6)} for "
                  f"depot_{chr(ord('a') + time.hour)} took {choose.randrange(900)} ms", file=log)


def same_counts(ours: Path, lnav: Path) -> str:
    with ours.open() as our_rows, lnav.open() as lnav_rows:
        counts = {row["group"][:13]: row["size"] for row in csv.DictReader(our_rows)}
        expected = {row["hour"]: row["errors"] for row in csv.DictReader(lnav_rows)}
    if not counts or counts != expected:
        raise Disagreement("the counts differ")
    return f"the counts of {len(counts)} hours"
