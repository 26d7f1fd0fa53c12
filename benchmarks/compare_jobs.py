"""Times each job of benchmarks/jobs beside its peer, and checks that their results agree.

Times are the least of several runs. The ratio is the other side's time over ours, so above 1 we are
faster. The CPU cost is our CPU time where the other side's is 1. The exit status is 1 if a side
fails or the results disagree.
"""

import argparse
import importlib
import pkgutil
import shutil
import sys
import tempfile
from pathlib import Path

import jobs
from jobs import SAMPLE_WRITERS, Bench, Comparison, Disagreement
from markdown_table import markdown_table
from measure import MIB, CommandFailed, Measurement, measure_in_turns, measure_once, quote
from results import describe_machine

JOB_NAMES = sorted(module.name for module in pkgutil.iter_modules(jobs.__path__))
HEADER = ["Job", "Other side", "Agree", "Our s", "Other s", "Ratio", "CPU cost", "Our MiB",
          "Other MiB"]


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="./dev bench --jobs", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME",
                        help=f"any of: {', '.join(JOB_NAMES)}; default: all")
    parser.add_argument("--binary", required=True, type=Path)
    for kind in SAMPLE_WRITERS:
        parser.add_argument(f"--{kind}", type=Path, metavar="FILE",
                            help="plain text, one document per line; default: 30 MB, generated")
    parser.add_argument("--runs", type=int, default=5, metavar="N", help="take the least of N")
    parser.add_argument("--peer-runs", type=int, metavar="N", help="default: as --runs")
    parser.add_argument("--python", action="append", default=[], metavar="MODULE=PATH",
                        help="the interpreter of a module that lives in another environment")
    arguments = parser.parse_intermixed_args()
    for name in set(arguments.names) - set(JOB_NAMES):
        parser.error(f"unknown job {name}; choose from {', '.join(JOB_NAMES)}")
    if arguments.runs < 1 or (arguments.peer_runs or 1) < 1:
        parser.error("--runs and --peer-runs must be at least 1")
    arguments.files = {kind: path for kind in SAMPLE_WRITERS if (path := getattr(arguments, kind))}
    for path in arguments.files.values():
        if not path.is_file():
            parser.error(f"{path} is not a file")
    arguments.interpreters = {}
    for setting in arguments.python:
        module, _, path = setting.partition("=")
        if not shutil.which(path):
            parser.error(f"--python {setting}: expected a module's name, '=' and an interpreter")
        arguments.interpreters[module] = path
    return arguments


def times_itself(sample: Measurement) -> bool:
    return "\ntimed seconds:" in sample.printed


def seconds_of(sample: Measurement) -> float:
    """What `jobs.timed` printed, or else the time of the whole process."""
    return float(sample.value("timed seconds")) if times_itself(sample) else sample.seconds


def check_results(comparison: Comparison, scratch: Path) -> str:
    """These untimed runs also bring the input into the page cache."""
    ours, other = scratch / "ours.out", scratch / "other.out"
    for side, path in ((comparison.ours, ours), (comparison.other, other)):
        measure_once(f"{{ {side.script}; }} > {quote(path)}")
    return comparison.check(ours, other)


def figures(comparison: Comparison, runs: int, peer_runs: int) -> list[str]:
    scripts = [f"{{ {side.script}; }} > /dev/null" for side in (comparison.ours, comparison.other)]
    samples = measure_in_turns(dict(zip(scripts, (runs, peer_runs))))
    ours, other = (min(map(seconds_of, samples[script])) for script in scripts)
    our_cpu, other_cpu = (min(run.cpu_seconds for run in samples[script]) for script in scripts)
    # Such a process also does work that does not count.
    has_cost = not any(times_itself(samples[script][0]) for script in scripts)
    peaks = (max(sample.peak_bytes for sample in samples[script]) for script in scripts)
    return [f"{ours:.3g}", f"{other:.3g}", f"{other / ours:.2f}x",
            f"{our_cpu / other_cpu:.2f}" if has_cost else "",
            *(f"{peak / MIB:,.0f}" for peak in peaks)]


def run_comparison(comparison: Comparison, bench: Bench,
                   arguments: argparse.Namespace) -> tuple[list[str], bool]:
    """The cells from "Agree" on, and whether anything went wrong."""
    if missing := comparison.ours.missing or comparison.other.missing:
        return [f"skipped: needs {missing}"], False
    try:
        agreement = check_results(comparison, bench.scratch)
        timings = figures(comparison, arguments.runs, arguments.peer_runs or arguments.runs)
        return [f"yes: {agreement}", *timings], False
    except Disagreement as error:
        return [f"NO: {error}"], True
    except CommandFailed as error:
        print(error, file=sys.stderr)
        return ["FAILED"], True


def main() -> int:
    arguments = parse_arguments()
    rows, any_fault = [], False
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(arguments.binary.resolve(), Path(scratch), arguments.files,
                      arguments.interpreters)
        for name in arguments.names or JOB_NAMES:
            for comparison in importlib.import_module(f"jobs.{name}").comparisons(bench):
                print(f"{comparison.title}, beside {comparison.other.title}", file=sys.stderr)
                cells, fault = run_comparison(comparison, bench, arguments)
                row = [comparison.title, comparison.other.title, *cells]
                rows.append(row + [""] * (len(HEADER) - len(row)))
                any_fault |= fault
    print(f"{describe_machine()}\n\n{markdown_table(HEADER, rows, text_columns=3)}")
    return 1 if any_fault else 0


if __name__ == "__main__":
    sys.exit(main())
