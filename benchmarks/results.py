"""What a comparison found, and its JSON file."""

import json
import os
import platform
import re
from dataclasses import asdict, dataclass
from pathlib import Path

OURS = "tfidf"
OUTPUT_FOLDER = Path(__file__).resolve().parents[1] / "build" / "bench"


@dataclass(frozen=True)
class Result:
    file: str
    size: int
    tool: str
    title: str
    runs: int
    seconds: float
    peak_bytes: int
    weights: int

    @property
    def megabytes_per_second(self) -> float:
        return self.size / 1e6 / self.seconds


def by_file(results: list[Result]) -> list[list[Result]]:
    groups: dict[tuple[str, int], list[Result]] = {}
    for result in results:
        groups.setdefault((result.file, result.size), []).append(result)
    return list(groups.values())


def core_count() -> int:
    return len(os.sched_getaffinity(0))


def describe_machine() -> str:
    model = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    return f"{model[1] if model else platform.machine()}, {core_count()} cores"


def save(results: list[Result], path: Path) -> None:
    report = {"machine": describe_machine(), "results": [asdict(result) for result in results]}
    path.write_text(json.dumps(report, indent=2) + "\n")


def load(path: Path) -> list[Result]:
    return [Result(**fields) for fields in json.loads(path.read_text())["results"]]
