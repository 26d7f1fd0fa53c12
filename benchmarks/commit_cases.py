"""The command lines on which two builds are compared, and the inputs that they read.

Each case is a line of bash. It runs in an empty folder, and finds its inputs in the parent folder.
"""

import bz2
import gzip
import lzma
from collections.abc import Callable
from pathlib import Path
from typing import Any

from derived_inputs import from_shell, write_csv, write_grouped_json, write_json

OPENERS: dict[str, Callable[..., Any]] = {".gz": gzip.open, ".xz": lzma.open, ".bz2": bz2.open}
REWRITERS = {
    "text.csv": write_csv,
    "text.jsonl": write_json,
    "grouped.jsonl": write_grouped_json,
    "text.txt.gz": from_shell("gzip -1 < {}"),
    "head.txt": from_shell("split -n l/1/2 {}"),
    "tail.txt": from_shell("split -n l/2/2 {}"),
}
# The baseline writes these, so the cases also show that the working tree reads its models.
FIT_MODELS = "tfidf fit ../head.txt -o ../head.model && tfidf fit ../tail.txt -o ../tail.model"

TIMED = [
    "tfidf ../text.txt",
    "tfidf -p sklearn < ../text.txt",
    "tfidf -p sklearn -j 1 ../text.txt",
    "tfidf -p sklearn -O npz ../text.txt",
    "tfidf -p bm25 -k 5 -O jsonl ../text.txt",
    "tfidf -t tweets ../text.txt",
    "tfidf -t logs ../text.txt",
    "tfidf --ngrams 1-2 --min-df 2 ../text.txt",
    "cat ../text.txt | tfidf -S 64M",
    "tfidf ../text.csv",
    "tfidf ../text.jsonl",
    "tfidf ../text.txt.gz",
    "tfidf --group-by user ../grouped.jsonl",
    "tfidf fit ../text.txt -o -",
    "tfidf merge ../head.model ../tail.model -o -",
    "tfidf transform --model ../head.model ../text.txt",
    "tfidf vocab --model ../head.model",
    "tfidf rare ../text.txt",
]

CHECKED = [
    *TIMED,
    # Output formats, and the files that go with a matrix.
    *(f"tfidf -O {name} ../text.txt" for name in ("csv", "jsonl", "mtx", "svmlight")),
    "tfidf -O table -k 3 ../text.txt",
    "tfidf -O dense --max-features 50 ../text.txt",
    "tfidf -k 3 -o rows.mtx ../text.txt",
    "tfidf --float32 -o rows.npz --vocabulary-out terms.tsv --ids-out ids.txt ../text.txt",
    "tfidf --id user --label day -O svmlight --labels-out labels.txt ../grouped.jsonl",
    # Weights, to the last bit.
    *(f"tfidf -p {name} --precision full ../text.txt"
      for name in ("textbook", "sklearn", "gensim", "spark", "bm25")),
    "tfidf --tf log --idf probabilistic --norm l1 --min-df 3 --max-df 20% ../text.txt",
    "tfidf --tf augmented --max-features 1000 ../text.txt",
    # Terms.
    "tfidf -t whitespace ../text.txt",
    "tfidf --stop-words english --stem english ../text.txt",
    "tfidf --char-ngrams 3 -k 5 ../text.txt",
    r"tfidf --token-pattern '\w{4,}' --ignore-pattern '\d+' --keep-case ../text.txt",
    "tfidf --terms the,error,ing,の -O dense ../text.txt",
    # Input.
    "tfidf --id id ../text.csv ../text.csv",
    "tfidf -f twitter ../text.jsonl",
    "tfidf -f files ../head.txt ../tail.txt",
    "tfidf --record-start '^[A-M]' --first-id 100 ../text.txt",
    # Groups.
    "tfidf --group-by day -k 10 ../grouped.jsonl",
    "tfidf --group-pattern '^.{3}' -O npz ../text.txt",
    # Models.
    "tfidf fit -p sklearn --min-df 2 --prune ../text.txt -o pruned.model",
    "cat ../tail.txt | tfidf transform --model ../head.model --keep-unseen -k 3",
    "tfidf transform --model ../head.model -p sklearn -o rows.npz --vocabulary-out terms.tsv "
    "../tail.txt",
    *(f"tfidf vocab --model ../head.model --min-df 2 -O {name}"
      for name in ("csv", "jsonl", "table")),
    # Rare documents.
    *(f"tfidf rare -k 100 -O {name} ../head.txt ../tail.txt" for name in ("csv", "jsonl", "table")),
    "tfidf rare --model ../head.model ../tail.txt",
    # The other analyses.
    "tfidf keywords --group-by day --stem english ../grouped.jsonl",
    "tfidf search 'error market love' -k 50 ../text.txt",
    "tfidf cluster ../text.txt",
    "tfidf similar ../head.txt",
    "tfidf dedupe -O tsv ../text.txt",
    "tfidf patterns ../text.txt",
    "tfidf diff ../head.txt ../tail.txt",
    # A budget that makes the jobs spill.
    "tfidf -S 64M -j 16 --ngrams 1-2 -O npz ../text.txt",
    "tfidf fit -S 64M --ngrams 1-3 ../text.txt -o big.model && "
    "tfidf transform -S 64M --model big.model -k 3 ../head.txt",
    "tfidf -S 64M --group-by user -k 5 ../grouped.jsonl",
    "tfidf rare -S 64M -t words ../text.txt",
    "tfidf dedupe -O tsv -S 64M ../text.txt",
    # Refusals. `echo` keeps their status apart from that of a case that fails by mistake.
    "tfidf --field missing ../text.csv; echo $?",
    "tfidf transform --model ../text.txt ../text.txt; echo $?",
    "tfidf transform --model ../head.model -t logs ../text.txt; echo $?",
]


def write_inputs(source: Path, max_bytes: int | None, folder: Path) -> None:
    """Writes the whole lines within the first `max_bytes` of `source`, in every layout."""
    text = folder / "text.txt"
    with OPENERS.get(source.suffix, open)(source, "rb") as lines, text.open("wb") as copy:
        size = 0
        for line in lines:
            size += len(line)
            if max_bytes is not None and size > max_bytes:
                break
            copy.write(line)
    for name, rewrite in REWRITERS.items():
        rewrite(text, folder / name)
