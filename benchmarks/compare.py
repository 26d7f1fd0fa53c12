"""Times tfidf beside each installed peer, on files with one document per line.

tfidf is timed as a whole process that writes TSV to /dev/null. The peers are timed without their
imports and write nothing. Japanese files are compared with MeCab followed by scikit-learn.
"""

import argparse
import re
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from chart import draw_chart
from markdown_table import markdown_table
from measure import MIB, CommandFailed, measure_in_turns, measure_once, quote, summarize
from peers import Peers, add_peer_options
from results import OURS, OUTPUT_FOLDER, Result, by_file, core_count, describe_machine, save
from sample_corpus import SAMPLE_SIZE, write_sample_corpus

PEER_NAMES = ["sklearn", "duckdb", "polars", "gensim", "mecab"]


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*", type=Path, metavar="FILE",
                        help="default: 30 MB of generated text")
    parser.add_argument("--binary", required=True, type=Path)
    parser.add_argument("--runs", type=int, default=5, metavar="N", help="take the median of N")
    parser.add_argument("--threads", metavar="N,N", help="default: 1, 2, 4, ... and all cores")
    parser.add_argument("--peers", default=",".join(PEER_NAMES), metavar="NAME,NAME",
                        help="default: %(default)s")
    add_peer_options(parser)
    parser.add_argument("--json", type=Path, default=OUTPUT_FOLDER / "comparison.json")
    parser.add_argument("--svg", type=Path, default=OUTPUT_FOLDER / "comparison.svg")
    arguments = parser.parse_args()
    arguments.peers = [name for name in arguments.peers.split(",") if name]
    for name in set(arguments.peers) - set(PEER_NAMES):
        parser.error(f"unknown peer {name}; choose from {', '.join(PEER_NAMES)}")
    for path in arguments.files:
        if not path.is_file():
            parser.error(f"{path} is not a file")
    return arguments


def thread_counts(listed: str | None) -> list[int]:
    if listed:
        return [int(count) for count in listed.split(",")]
    return sorted({core_count(), *(1 << power for power in range(core_count().bit_length()))})


def is_japanese(path: Path) -> bool:
    with path.open(encoding="utf-8", errors="replace") as file:
        opening = file.read(100_000)
    return len(re.findall("[ぁ-ヿ]", opening)) > len(opening) / 5


def our_script(binary: Path, path: Path, threads: int) -> str:
    tokenizer = "words" if is_japanese(path) else "sklearn"
    return f"{quote(binary)} -p sklearn -t {tokenizer} -j {threads} < {quote(path)} > /dev/null"


def compare_on(path: Path, arguments: argparse.Namespace, peers: Peers,
               names: list[str]) -> Iterator[Result]:
    ours = {threads: our_script(arguments.binary.resolve(), path, threads)
            for threads in thread_counts(arguments.threads)}
    theirs = {name: peers.script(name, path) for name in names}
    # These untimed runs also bring the file into the page cache.
    weights = {threads: int(measure_once(f"{script} --stats").value("weights"))
               for threads, script in ours.items()}
    samples = measure_in_turns(dict.fromkeys(ours.values(), arguments.runs)
                               | dict.fromkeys(theirs.values(), peers.runs))
    for threads, script in ours.items():
        timed = summarize(samples[script])
        title = f"{OURS}, {threads} thread{'s' if threads > 1 else ''}"
        yield Result(path.name, path.stat().st_size, OURS, title, arguments.runs, timed.seconds,
                     timed.peak_bytes, weights[threads])
    for name, script in theirs.items():
        yield peers.result(name, path, samples[script])


def compare(arguments: argparse.Namespace, files: list[Path]) -> Iterator[Result]:
    peers = Peers(arguments)
    installed = [name for name in arguments.peers if peers.is_installed(name)]
    if missing := [name for name in arguments.peers if name not in installed]:
        print(f"not installed (see --python): {', '.join(missing)}", file=sys.stderr)
    for path in files:
        suited = [name for name in installed if (name == "mecab") == is_japanese(path)]
        yield from compare_on(path, arguments, peers, suited)


def agreement(result: Result, ours: Result) -> str:
    if result.weights == ours.weights:
        return "yes"
    if result.tool == "mecab":
        return "other segmenter"
    return f"no, {result.weights - ours.weights:+,}"


def format_table(results: list[Result]) -> str:
    rows = []
    for group in by_file(results):
        best = min((each for each in group if each.tool == OURS), key=lambda each: each.seconds)
        rows += [[
            result.file, result.title, f"{result.seconds:.3f}",
            f"{result.megabytes_per_second:.1f}", f"{result.peak_bytes / MIB:,.0f}",
            f"{result.seconds / best.seconds:.1f}x", f"{result.weights:,}", agreement(result, best),
        ] for result in group]
    header = ["File", "Tool", "Seconds", "MB/s", "Peak MiB", "Time ratio", "Weights", "Agree"]
    return markdown_table(header, rows, text_columns=2)


def main() -> None:
    arguments = parse_arguments()
    for path in (arguments.json, arguments.svg):
        path.parent.mkdir(parents=True, exist_ok=True)
    results = []
    with tempfile.TemporaryDirectory() as scratch:
        sample = Path(scratch, "generated.txt")
        if not arguments.files:
            write_sample_corpus(sample, SAMPLE_SIZE)
        for result in compare(arguments, arguments.files or [sample]):
            print(f"{result.file}: {result.title}: {result.seconds:.3f} s", file=sys.stderr)
            results.append(result)
            save(results, arguments.json)
    arguments.svg.write_text(draw_chart(results, describe_machine()))
    print(f"{describe_machine()}\n\n{format_table(results)}")
    print(f"wrote {arguments.json} and {arguments.svg}", file=sys.stderr)


if __name__ == "__main__":
    try:
        main()
    except CommandFailed as error:
        sys.exit(f"{error}\nTo leave a peer out, use --peers.")
