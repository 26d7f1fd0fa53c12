"""What a job's benchmark is written with. Each other file here is one job; rare.py shows how."""

import contextlib
import filecmp
import shlex
import shutil
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from sample_corpus import SAMPLE_SIZE, write_sample_corpus, write_sample_log

SAMPLE_WRITERS = {
    "logs": write_sample_log,
    "tweets": write_sample_corpus,
    "news": write_sample_corpus,
}


@dataclass(frozen=True)
class Side:
    """A line of bash that writes its result to stdout."""

    title: str
    script: str
    missing: str = ""  # what must be installed before it can run


class Disagreement(Exception):
    pass


@dataclass(frozen=True)
class Comparison:
    """`check` gets the files that hold our stdout and the other side's. It says in a few words
    what agrees, or raises Disagreement."""

    title: str
    ours: Side
    other: Side
    check: Callable[[Path, Path], str]


def same_bytes(ours: Path, other: Path) -> str:
    if not filecmp.cmp(ours, other, shallow=False):
        raise Disagreement("the outputs differ")
    return "every byte"


@contextlib.contextmanager
def timed() -> Iterator[None]:
    """In a function given to `Bench.python`, marks the part whose time counts. Without it, the
    whole process counts, imports and all."""
    start = time.perf_counter()
    yield
    print(f"\ntimed seconds: {time.perf_counter() - start}", file=sys.stderr)


def command_line(*words: object) -> str:
    return shlex.join(map(str, words))


@dataclass(frozen=True)
class Bench:
    binary: Path
    scratch: Path  # for any file that a job makes; it is removed after the run
    files: dict[str, Path]
    interpreters: dict[str, str]

    def corpus(self, kind: str) -> Path:
        """A file of "logs", "tweets" or "news" with one document per line: given, or generated."""
        if kind not in self.files:
            self.files[kind] = self.scratch / f"generated-{kind}.txt"
            SAMPLE_WRITERS[kind](self.files[kind], SAMPLE_SIZE)
        return self.files[kind]

    def tfidf(self, *arguments: object, title: str = "tfidf") -> Side:
        return Side(title, command_line(self.binary, *arguments))

    def program(self, name: str, *arguments: object) -> Side:
        return Side(name, command_line(name, *arguments), "" if shutil.which(name) else name)

    def python(self, module: str, function: Callable[..., None], *arguments: object) -> Side:
        """Calls a top-level function of the job's file in a new process, with the arguments as
        strings. The function imports `module` itself, so that the file loads without it."""
        python = self.interpreters.get(module, sys.executable)
        probe = subprocess.run([python, "-c", f"import {module}"], capture_output=True)
        call = (f"import sys; sys.path.append({str(Path(__file__).parents[1])!r}); "
                f"from {function.__module__} import {function.__name__} as call; "
                "call(*sys.argv[1:])")
        missing = f"{module} (see --python)" if probe.returncode != 0 else ""
        return Side(module, command_line(python, "-B", "-c", call, *arguments), missing)
