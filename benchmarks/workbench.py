"""Runs tfidf and its peers on named inputs."""

import argparse
import random
import re
from pathlib import Path
from typing import NamedTuple

import results
from derived_inputs import WRITERS, derived_input
from measure import CommandFailed, Measurement, measure_in_turns, quote, summarize, warm_page_cache
from peers import Peers

LARGE_INPUTS = {"tweets1g.txt", "distinct-terms.txt", "one-word-lines.txt"}
REDIRECTED = "{tfidf} < {input} > /dev/null"
NAMED = "{tfidf} {input} > /dev/null"
FROM_PIPE = "cat {input} | {tfidf} > /dev/null"
BETWEEN_PIPES = "cat {input} | {tfidf} | cat > /dev/null"


class Job(NamedTuple):
    options: str
    name: str
    shape: str = REDIRECTED


class Workbench:
    def __init__(self, arguments: argparse.Namespace) -> None:
        self.binary: Path = arguments.binary.resolve()
        self._arguments = arguments
        self._peers = Peers(arguments)
        self._measured: dict[Job, Measurement] = {}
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
        job = Job(options, name, shape)
        if job not in self._measured:
            self.side_by_side(job, runs=runs)
        return self._measured[job]

    def side_by_side(self, *jobs: Job, runs: int = 0) -> list[float]:
        """Each job's seconds, from runs that take turns."""
        scripts = {}
        for job in jobs:
            path = self.path(job.name)
            warm_page_cache(path)
            script = job.shape.format(tfidf=f"{quote(self.binary)} {job.options}",
                                      input=quote(path))
            usual = self._arguments.large_runs if job.name in LARGE_INPUTS else self._arguments.runs
            scripts[script] = runs or usual
        for job, samples in zip(jobs, measure_in_turns(scripts).values()):
            self._measured[job] = summarize(samples)
        return [self._measured[job].seconds for job in jobs]

    def seconds(self, options: str, name: str, shape: str = REDIRECTED) -> float:
        return self.run(options, name, shape).seconds

    def serial_share(self, options: str, name: str) -> float:
        printed = self.run(f"{options} --stats", name, NAMED, runs=1).value("serial share")
        return float(printed.rstrip("%")) / 100

    def model(self, options: str, name: str) -> Path:
        path = self._scratch / f"{name}{options.replace(' ', '')}.model"
        self.run(f"fit {options} -o {quote(path)}", name, runs=1)
        return path

    def term_list(self, count: int, name: str) -> Path:
        """A file of words picked at random from those of five or more letters in the input."""
        with self.path(name).open("rb") as file:
            words = sorted(set(re.findall(rb"[A-Za-z]{5,}", file.read(10_000_000))))
        path = self._scratch / f"{count}-terms.txt"
        path.write_bytes(b"\n".join(random.Random(1).sample(words, min(count, len(words)))))
        return path

    def against(self, peer: str, options: str, name: str) -> tuple[float, float]:
        """Our seconds and the peer's: from the comparison given if it has both, else from now."""
        size = self.path(name).stat().st_size
        ours = [known.seconds for known in self._peer_results
                if (known.tool, known.file, known.size) == (results.OURS, name, size)]
        return min(ours) if ours else self.seconds(options, name), self.peer_seconds(peer, name)

    def peer_seconds(self, peer: str, name: str) -> float:
        path = self.path(name)
        for known in self._peer_results:
            if (known.tool, known.file, known.size) == (peer, name, path.stat().st_size):
                return known.seconds
        if not self._peers.is_installed(peer):
            raise CommandFailed(f"{peer} is not installed (see --python)")
        samples, = measure_in_turns({self._peers.script(peer, path): self._peers.runs}).values()
        self._peer_results.append(self._peers.result(peer, path, samples))
        results.save(self._peer_results, self._saved_peers)
        return self._peer_results[-1].seconds
