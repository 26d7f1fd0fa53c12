"""`transform` with a model that is too large for its budget, beside a budget that holds it."""

import subprocess
from collections.abc import Iterator

from jobs import Bench, Comparison, same_bytes


def comparisons(bench: Bench) -> Iterator[Comparison]:
    corpus = bench.corpus("tweets")
    for ngrams, budgets in (("1", ["64M"]), ("1-2", ["128M", "64M"])):
        model = bench.scratch / f"ngrams-{ngrams}.model"
        subprocess.run([bench.binary, "fit", "--ngrams", ngrams, corpus, "-o", model], check=True)
        command = ("transform", "--model", model, corpus, "-S")
        for budget in budgets:
            yield Comparison(f"transform -S {budget}, --ngrams {ngrams}, {corpus.name}",
                             bench.tfidf(*command, budget),
                             bench.tfidf(*command, "4G", title="-S 4G"), same_bytes)
