"""One compressed file on two threads, beside the same file on one.

bzip2 and xz have blocks that decode in parallel. gzip and zstd do not, and show what the second
thread gains without that. `-j1` still decodes on a thread of its own, so it uses more than one
core. A second comparison keeps it to one.
"""

import os
import shutil
import subprocess
from collections.abc import Iterator
from dataclasses import replace

from jobs import Bench, Comparison, same_bytes

# `xz -T` cuts its input into blocks of three times the dictionary: 3 MiB at -1 and 24 MiB at -6.
COMPRESSORS = (["bzip2"], ["xz", "-1", "-T2"], ["xz", "-6", "-T2"], ["gzip"], ["zstd", "-q"])


def comparisons(bench: Bench) -> Iterator[Comparison]:
    corpus = bench.corpus("tweets")
    for command in COMPRESSORS:
        if not shutil.which(command[0]):
            continue
        packed = bench.scratch / f"{corpus.name}.{''.join(command)}"
        with corpus.open("rb") as text, packed.open("wb") as into:
            subprocess.run(command, stdin=text, stdout=into, check=True)
        one_core = bench.program("taskset", "--cpu-list", min(os.sched_getaffinity(0)),
                                 bench.binary, "-j1", packed)
        for other in (bench.tfidf("-j1", packed, title="1 thread"),
                      replace(one_core, title="1 core")):
            yield Comparison(f"{' '.join(command)}, {corpus.name}",
                             bench.tfidf("-j2", packed, title="2 threads"), other, same_bytes)
