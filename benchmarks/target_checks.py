"""Every speed and memory target, and how its figure is measured."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from derived_inputs import GZIP_PART_NAMES
from measure import MIB, Measurement, quote
from pipes import worst_live_latency
from workbench import BETWEEN_PIPES, FROM_PIPE, NAMED, Job, Workbench

SKLEARN = "-p sklearn"
SKLEARN_SPEEDUPS = {"logs.txt": 40, "tweets.txt": 42, "news.txt": 40}
CORPORA = list(SKLEARN_SPEEDUPS)
TWEETS, LOGS, NEWS, GIGABYTE = "tweets.txt", "logs.txt", "news.txt", "tweets1g.txt"
DEFAULT_BUDGET_MIB = 1024
DEFAULT_MIB_PER_THREAD = 128


@dataclass(frozen=True)
class Row:
    job: str
    figure: str
    target: str
    met: bool


def time_ratio(numerator: float, denominator: float) -> str:
    return f"{numerator / denominator:.2f}x ({numerator:.3g} s / {denominator:.3g} s)"


def faster(job: str, seconds: float, baseline: float, times: float) -> Row:
    return Row(job, time_ratio(baseline, seconds), f"≥ {times}x", baseline >= seconds * times)


def no_slower(job: str, seconds: float, baseline: float, times: float) -> Row:
    return Row(job, time_ratio(seconds, baseline), f"≤ {times}x", seconds <= baseline * times)


def at_most(bench: Workbench, title: str, job: Job, baseline: Job, times: float) -> Row:
    seconds, baseline_seconds = bench.side_by_side(job, baseline)
    return no_slower(title, seconds, baseline_seconds, times)


def within(job: str, run: Measurement, mebibytes: int) -> Row:
    figure = f"{run.peak_bytes / MIB:.0f} MiB (in {run.seconds:.3g} s)"
    return Row(f"Peak memory, {job}", figure, f"≤ {mebibytes} MiB",
               run.peak_bytes <= mebibytes * MIB)


def under(job: str, seconds: float, milliseconds: int) -> Row:
    return Row(job, f"{seconds * 1e3:.1f} ms", f"< {milliseconds} ms", seconds * 1e3 < milliseconds)


def sklearn(bench: Workbench) -> Iterator[Row]:
    for name, times in SKLEARN_SPEEDUPS.items():
        yield faster(f"Speed against scikit-learn, {name}",
                     *bench.against("sklearn", SKLEARN, name), times)


def duckdb(bench: Workbench) -> Iterator[Row]:
    for name in CORPORA:
        yield faster(f"Speed against DuckDB, {name}", *bench.against("duckdb", SKLEARN, name), 14)


def japanese(bench: Workbench) -> Iterator[Row]:
    yield faster("Speed against MeCab + scikit-learn, japanese.txt",
                 *bench.against("mecab", f"{SKLEARN} -t words", "japanese.txt"), 4)
    jobs = [Job(f"--segmenter {name}", "japanese.txt") for name in ("builtin", "mecab")]
    bench.side_by_side(*jobs)
    builtin, mecab = (bench.run(*job).cpu_seconds for job in jobs)
    yield faster("CPU time of `--segmenter mecab` against `builtin`", builtin, mecab, 6)


def npz(bench: Workbench) -> Iterator[Row]:
    yield faster("Speed of `-O npz` against scikit-learn",
                 bench.seconds(f"{SKLEARN} -O npz", TWEETS), bench.peer_seconds("sklearn", TWEETS),
                 15)


def ngrams(bench: Workbench) -> Iterator[Row]:
    options = "--ngrams 1-2 --min-df 2"
    run = bench.run(f"{SKLEARN} {options}", TWEETS)
    yield faster(f"Speed of `{options}` against scikit-learn", run.seconds,
                 bench.peer_seconds("sklearn-bigrams", TWEETS), 12)
    yield within(f"`{options}`", run, DEFAULT_BUDGET_MIB)


def pipes(bench: Workbench) -> Iterator[Row]:
    for name in CORPORA:
        yield at_most(bench, f"Time between two pipes against a file, {name}",
                      Job(SKLEARN, name, BETWEEN_PIPES), Job(SKLEARN, name), 2)


def tokenizers(bench: Workbench) -> Iterator[Row]:
    limits = [("words", name, 1.25) for name in CORPORA]
    for tokenizer, name, times in [*limits, ("tweets", TWEETS, 2), ("logs", LOGS, 2)]:
        yield at_most(bench, f"Time of `-t {tokenizer}` against `{SKLEARN}`, {name}",
                      Job(f"-t {tokenizer}", name), Job(SKLEARN, name), times)


def term_lists(bench: Workbench) -> Iterator[Row]:
    few, many = (Job(f"--terms-file {quote(bench.term_list(count, NEWS))}", NEWS)
                 for count in (10, 10_000))
    yield at_most(bench, "Time of 10,000 listed terms against 10", many, few, 2)


def formats(bench: Workbench) -> Iterator[Row]:
    for name in ("tweets.jsonl", "tweets.csv"):
        yield at_most(bench, f"Time of {name} against lines", Job(SKLEARN, name, NAMED),
                      Job(SKLEARN, TWEETS), 1.5)


def gzip(bench: Workbench) -> Iterator[Row]:
    yield at_most(bench, "Time of a `.gz` against `zcat` in front",
                  Job(SKLEARN, "tweets.txt.gz", NAMED),
                  Job(SKLEARN, "tweets.txt.gz", f"z{FROM_PIPE}"), 1)
    *others, last = GZIP_PART_NAMES
    files = " ".join(quote(bench.path(name)) for name in others)
    yield at_most(bench, f"Time of {len(GZIP_PART_NAMES)} `.gz` parts against `zcat` in front",
                  Job(f"{SKLEARN} {files}", last, NAMED),
                  Job(SKLEARN, last, f"zcat {files} {{input}} | {{tfidf}} > /dev/null"), 1)


def threads(bench: Workbench) -> Iterator[Row]:
    for name in CORPORA:
        two, one = bench.side_by_side(Job(f"{SKLEARN} -j 2", name), Job(f"{SKLEARN} -j 1", name))
        yield faster(f"Speed of two threads against one, {name}", two, one, 1.8)
    crowded = Job(f"{SKLEARN} -j 32", TWEETS)
    yield at_most(bench, "Time of `-j 32` against the default", crowded, Job(SKLEARN, TWEETS), 2)
    yield within("`-j 32`", bench.run(*crowded), 32 * DEFAULT_MIB_PER_THREAD)


def serial(bench: Workbench) -> Iterator[Row]:
    for output in ("tsv", "npz"):
        for name in CORPORA:
            share = bench.serial_share(f"{SKLEARN} -O {output}", name)
            yield Row(f"Serial share of `-O {output}`, {name}", f"{share:.1%}", "≤ 2%",
                      share <= 0.02)


def startup(bench: Workbench) -> Iterator[Row]:
    yield under("Three lines", bench.seconds("", "three-lines.txt"), 20)


def transform(bench: Workbench) -> Iterator[Row]:
    options = f"transform --model {quote(bench.model(SKLEARN, TWEETS))}"
    for source, shape in (("a file", NAMED), ("a pipe", FROM_PIPE)):
        yield at_most(bench, f"Time of `transform` against the main job, from {source}",
                      Job(options, TWEETS, shape), Job(SKLEARN, TWEETS, shape), 1)


def live(bench: Workbench) -> Iterator[Row]:
    latency = worst_live_latency(bench.binary, bench.model("-t logs", LOGS), bench.path(LOGS))
    yield under("Longest wait for a live row", latency, 100)


def rare(bench: Workbench) -> Iterator[Row]:
    yield at_most(bench, "Time of `rare` against `-t logs`", Job("rare", LOGS),
                  Job("-t logs", LOGS), 1.5)


def groups(bench: Workbench) -> Iterator[Row]:
    for field in ("user", "day"):
        yield at_most(bench, f"Time of `--group-by {field}` against no grouping",
                      Job(f"--group-by {field}", "grouped.jsonl", NAMED),
                      Job("", "grouped.jsonl", NAMED), 2)


def gigabyte(bench: Workbench) -> Iterator[Row]:
    yield at_most(bench, "Time of 1 GB against 100 MB", Job(SKLEARN, GIGABYTE),
                  Job(SKLEARN, TWEETS), 15)
    yield within("1 GB", bench.run(SKLEARN, GIGABYTE), DEFAULT_BUDGET_MIB)


def budget(bench: Workbench) -> Iterator[Row]:
    tight, roomy = (Job(f"-S {size}", GIGABYTE, FROM_PIPE) for size in ("128M", "8G"))
    yield at_most(bench, "Time of `-S 128M` against `-S 8G`", tight, roomy, 2)
    yield within("`-S 128M`, 1 GB from a pipe", bench.run(*tight), 128)
    summed = {
        options: bench.run(options, GIGABYTE, "cat {input} | {tfidf} | cksum", runs=1)
        for options in ("-S 8G", "-S 128M", "-S 128M -j 64")
    }
    same = len({run.printed for run in summed.values()}) == 1
    yield Row("Bytes of `-S 128M` and `-S 8G`", "same" if same else "different", "same", same)
    yield within("`-S 128M -j 64`", summed["-S 128M -j 64"], 128)


def extremes(bench: Workbench) -> Iterator[Row]:
    for job, name in (("50 million distinct terms", "distinct-terms.txt"),
                      ("100 million one-word lines", "one-word-lines.txt")):
        yield within(f"`-S 128M`, {job}", bench.run("-S 128M", name, FROM_PIPE, runs=1), 128)


CHECKS: dict[str, Callable[[Workbench], Iterator[Row]]] = {
    check.__name__: check for check in (
        sklearn, duckdb, japanese, npz, ngrams, pipes, tokenizers, term_lists, formats, gzip,
        threads, serial, startup, transform, live, rare, groups, gigabyte, budget, extremes,
    )
}
