"""Runs tfidf and its peers on named inputs, and never measures one thing twice."""

import argparse
from pathlib import Path

import results
from derived_inputs import WRITERS, derived_input
from measure import CommandFailed, Measurement, measure, quote, warm_page_cache
from peers import Peers

LARGE_INPUTS = {"tweets1g.txt", "distinct-terms.txt", "one-word-lines.txt"}
REDIRECTED = "{tfidf} < {input} > /dev/null"
NAMED = "{tfidf} {input} > /dev/null"
FROM_PIPE = "cat {input} | {tfidf} > /dev/null"
BETWEEN_PIPES = "cat {input} | {tfidf} | cat > /dev/null"


class Workbench:
    def __init__(self, arguments: argparse.Namespace) -> None:
        self.binary: Path = arguments.binary.resolve()
        self._arguments = arguments
        self._peers = Peers(arguments)
        self._measured: dict[str, Measurement] = {}
        self._scratch: Path = arguments.scratch
        self._scratch.mkdir(parents=True, exist_ok=True)
        self._saved_peers = self._scratch / "peers.json"
        self._peer_results = results.load(arguments.results) if arguments.results else []
        if self._saved_peers.exists():
            self._peer_results += results.load(self._saved_peers)

    def path(self, name: str) -> Path:
        folder: Path = self._arguments.folder
        if name in WRITERS:
            return derived_input(name, folder / "tweets.txt", self._scratch)
        return folder / name

    def run(self, options: str, name: str, shape: str = REDIRECTED, runs: int = 0) -> Measurement:
        script = shape.format(tfidf=f"{quote(self.binary)} {options}", input=quote(self.path(name)))
        if script not in self._measured:
            warm_page_cache(self.path(name))
            usual = self._arguments.large_runs if name in LARGE_INPUTS else self._arguments.runs
            self._measured[script] = measure(script, runs or usual)
        return self._measured[script]

    def seconds(self, options: str, name: str, shape: str = REDIRECTED) -> float:
        return self.run(options, name, shape).seconds

    def serial_share(self, options: str, name: str) -> float:
        printed = self.run(f"{options} --stats", name, NAMED, runs=1).value("serial share")
        return float(printed.rstrip("%")) / 100

    def model(self, options: str, name: str) -> Path:
        path = self._scratch / f"{name}{options.replace(' ', '')}.model"
        self.run(f"fit {options} -o {quote(path)}", name, runs=1)
        return path

    def peer_seconds(self, peer: str, name: str) -> float:
        path = self.path(name)
        for known in self._peer_results:
            if (known.tool, known.file, known.size) == (peer, name, path.stat().st_size):
                return known.seconds
        if not self._peers.is_installed(peer):
            raise CommandFailed(f"{peer} is not installed (see --python)")
        self._peer_results.append(self._peers.time(peer, path))
        results.save(self._peer_results, self._saved_peers)
        return self._peer_results[-1].seconds
