"""Finds the peers that are installed, and times them."""

import argparse
import shutil
import statistics
import sys
from pathlib import Path

from measure import CommandFailed, Measurement, measure_once, quote
from results import Result

TITLES = {
    "sklearn": "scikit-learn",
    "duckdb": "DuckDB",
    "polars": "Polars",
    "gensim": "gensim",
    "mecab": "MeCab + scikit-learn",
    "sklearn-bigrams": "scikit-learn, bigrams",
}


def add_peer_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--peer-runs", type=int, metavar="N", help="default: as --runs")
    parser.add_argument("--python", action="append", default=[], metavar="NAME=PATH",
                        help="the interpreter of a peer that lives in another environment")


class Peers:
    def __init__(self, arguments: argparse.Namespace) -> None:
        self.runs: int = arguments.peer_runs or arguments.runs
        self.interpreters: dict[str, str] = {}
        for setting in arguments.python:
            name, _, path = setting.partition("=")
            if name not in TITLES or not shutil.which(path):
                sys.exit(f"--python {setting}: expected a peer's name, '=' and an interpreter")
            self.interpreters[name] = path

    def is_installed(self, name: str) -> bool:
        try:
            measure_once(self._script(name))
        except CommandFailed:
            return False
        return name != "mecab" or shutil.which("mecab") is not None

    def script(self, name: str, path: Path) -> str:
        return f"{self._script(name)} {quote(path)}"

    def result(self, name: str, path: Path, samples: list[Measurement]) -> Result:
        return Result(
            file=path.name,
            size=path.stat().st_size,
            tool=name,
            title=f"{TITLES[name]} {samples[0].value('version')}",
            runs=len(samples),
            seconds=statistics.median(float(sample.value("seconds")) for sample in samples),
            peak_bytes=max(sample.peak_bytes for sample in samples),
            weights=int(samples[0].value("weights")),
        )

    def _script(self, name: str) -> str:
        python = self.interpreters.get(name, sys.executable)
        return f"{quote(python)} {quote(Path(__file__).with_name('peer_jobs.py'))} {name}"
