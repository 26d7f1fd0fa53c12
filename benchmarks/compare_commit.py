"""Compares the working tree's tfidf with that of a commit, first by output and then by speed.

Every case must give the same stdout, stderr, files and status, or else the exit status is 1.
A time ratio above 1 means that the working tree is slower; it never changes the exit status.
"""

import argparse
import hashlib
import shutil
import statistics
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

from commit_cases import CHECKED, FIT_MODELS, TIMED, write_inputs
from markdown_table import markdown_table
from measure import MIB, CommandFailed, measure_in_turns, measure_once, quote, summarize
from results import describe_machine
from sample_corpus import SAMPLE_SIZE, write_sample_corpus

REPOSITORY = Path(__file__).resolve().parents[1]


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="./dev compare", description=__doc__)
    parser.add_argument("commit", metavar="COMMIT", help="it is built under build/commits")
    parser.add_argument("files", nargs="*", type=Path, metavar="FILE",
                        help="one document per line, plain or .gz, .xz or .bz2; "
                             "default: 30 MB of generated text")
    parser.add_argument("--binary", required=True, type=Path, help="the working tree's tfidf")
    parser.add_argument("--built", action="store_true",
                        help="COMMIT is the path of a tfidf that is already built")
    parser.add_argument("--only", choices=["bytes", "time"], help="default: both")
    parser.add_argument("--max-bytes", type=int, metavar="N",
                        help="take at most this much text from each file")
    parser.add_argument("--match", default="", metavar="TEXT",
                        help="only the cases whose command line contains TEXT")
    parser.add_argument("--runs", type=int, default=5, metavar="N", help="take the median of N")
    arguments = parser.parse_intermixed_args()
    binaries = [arguments.binary, *([Path(arguments.commit)] if arguments.built else [])]
    for path in binaries + arguments.files:
        if not path.is_file():
            parser.error(f"{path} is not a file")
    if arguments.runs < 1 or (arguments.max_bytes is not None and arguments.max_bytes < 1):
        parser.error("--runs and --max-bytes must be at least 1")
    if not any(arguments.match in case
               for case in (TIMED if arguments.only == "time" else CHECKED)):
        parser.error(f"no case contains {arguments.match!r}; see benchmarks/commit_cases.py")
    return arguments


def build_commit(name: str) -> Path:
    """The commit's release binary, which is kept for the next comparison."""
    git = ["git", "-C", str(REPOSITORY)]
    found = subprocess.run([*git, "rev-parse", "--quiet", "--verify", f"{name}^{{commit}}"],
                           stdout=subprocess.PIPE, text=True)
    if found.returncode != 0:
        sys.exit(f"{name} is not a commit; to compare with a binary, add --built")
    commit = found.stdout.strip()
    source = REPOSITORY / "build" / "commits" / commit[:12]
    binary = source / "build" / "release" / "tfidf"
    if not binary.exists():
        print(f"building {name} in {source}", file=sys.stderr)
        source.mkdir(parents=True, exist_ok=True)
        archive = subprocess.check_output([*git, "archive", commit])
        subprocess.run(["tar", "-x"], input=archive, cwd=source, check=True)
        for step in (["--preset", "release", "--log-level=WARNING", "-DBUILD_TESTING=OFF"],
                     ["--build", "build/release", "--target", "tfidf"]):
            subprocess.run(["cmake", *step], cwd=source, stdout=sys.stderr, check=True)
    return binary


@dataclass(frozen=True)
class Build:
    binary: Path
    folder: Path  # where its cases run

    def script(self, case: str) -> str:
        return f'cd {quote(self.folder)}; tfidf() {{ {quote(self.binary)} "$@"; }}; {case}'

    def outcome(self, case: str) -> dict[str, str]:
        """The status, stderr, and a digest of stdout and of each file that the case wrote."""
        shutil.rmtree(self.folder)
        self.folder.mkdir()
        with (self.folder / "stdout").open("wb") as stdout:
            done = subprocess.run(["bash", "-o", "pipefail", "-c", self.script(case)],
                                  stdin=subprocess.DEVNULL, stdout=stdout, stderr=subprocess.PIPE)
        files = {path.name: describe_file(path) for path in self.folder.iterdir()}
        return {"status": str(done.returncode),
                "stderr": repr(done.stderr.decode(errors="surrogateescape")), **files}


def describe_file(path: Path) -> str:
    with path.open("rb") as file:
        digest = hashlib.file_digest(file, "sha1").hexdigest()
    return f"{path.stat().st_size} bytes, SHA-1 {digest}"


def count_differences(name: str, cases: list[str], baseline: Build, tree: Build) -> int:
    different = 0
    for case in cases:
        before, after = baseline.outcome(case), tree.outcome(case)
        if before != after:
            different += 1
            print(f"{name}: DIFFERENT: {case}")
            for part in sorted(before.keys() | after.keys()):
                if before.get(part) != after.get(part):
                    print(f"  {part}, baseline:     {before.get(part, 'missing')}\n"
                          f"  {part}, working tree: {after.get(part, 'missing')}", flush=True)
        elif after["status"] != "0":
            print(f"{name}: both fail alike: {case}\n  {after['stderr']}")
    print(f"{name}: {len(cases) - different} of {len(cases)} cases give the same bytes", flush=True)
    return different


def print_times(name: str, cases: list[str], baseline: Build, tree: Build, runs: int) -> None:
    rows, ratios = [], []
    for case in cases:
        scripts = [build.script(f"{case} > /dev/null") for build in (baseline, tree)]
        before, after = map(summarize, measure_in_turns(dict.fromkeys(scripts, runs)).values())
        ratios.append((after.seconds / before.seconds, after.cpu_seconds / before.cpu_seconds))
        rows.append([
            case.replace("../", "").replace("|", r"\|"), f"{before.seconds:.3f}",
            f"{after.seconds:.3f}", *(f"{ratio:.2f}x" for ratio in ratios[-1]),
            f"{before.peak_bytes / MIB:.0f}", f"{after.peak_bytes / MIB:.0f}",
        ])
    means = (f"{statistics.geometric_mean(column):.2f}x" for column in zip(*ratios))
    rows.append(["Geometric mean", "", "", *means, "", ""])
    header = [name, "Baseline s", "Tree s", "Time ratio", "CPU ratio", "Baseline MiB", "Tree MiB"]
    print(f"\n{markdown_table(header, rows, text_columns=1)}\n", flush=True)


def compare_on(path: Path, baseline_binary: Path, arguments: argparse.Namespace) -> int:
    """Returns the number of cases that differ."""
    checked, timed = ([case for case in cases if arguments.match in case]
                      for cases in (CHECKED, TIMED))
    different = 0
    with tempfile.TemporaryDirectory() as scratch:
        baseline = Build(baseline_binary.resolve(), Path(scratch, "baseline"))
        tree = Build(arguments.binary.resolve(), Path(scratch, "tree"))
        for build in (baseline, tree):
            build.folder.mkdir()
        write_inputs(path, arguments.max_bytes, Path(scratch))
        measure_once(baseline.script(FIT_MODELS))
        if arguments.only != "time":
            different = count_differences(path.name, checked, baseline, tree)
        if arguments.only != "bytes" and timed:
            print_times(path.name, timed, baseline, tree, arguments.runs)
    return different


def main() -> int:
    arguments = parse_arguments()
    baseline = Path(arguments.commit) if arguments.built else build_commit(arguments.commit)
    print(f"The working tree against {arguments.commit}, on {describe_machine()}", flush=True)
    with tempfile.TemporaryDirectory() as scratch:
        sample = Path(scratch, "generated.txt")
        if not arguments.files:
            write_sample_corpus(sample, min(SAMPLE_SIZE, arguments.max_bytes or SAMPLE_SIZE))
        different = sum(compare_on(path, baseline, arguments)
                        for path in arguments.files or [sample])
    return 1 if different else 0


if __name__ == "__main__":
    try:
        sys.exit(main())
    except (CommandFailed, subprocess.CalledProcessError) as error:
        sys.exit(str(error))
