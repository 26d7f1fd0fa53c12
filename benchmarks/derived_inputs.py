"""Inputs made from the tweets, or from nothing, and kept in a scratch folder."""

import csv
import json
import random
import subprocess
from collections.abc import Callable, Iterator
from pathlib import Path

from measure import quote

DISTINCT_TERMS = 50_000_000
ONE_WORD_LINES = 100_000_000
GZIP_PARTS = 4


def numbered_lines(path: Path) -> Iterator[tuple[int, str]]:
    with path.open(encoding="utf-8", errors="replace", newline="\n") as lines:
        yield from enumerate((line.rstrip("\n") for line in lines), 1)


def write_json(tweets: Path, path: Path) -> None:
    with path.open("w", encoding="utf-8") as file:
        for number, line in numbered_lines(tweets):
            file.write(f'{{"id":{number},"text":{json.dumps(line, ensure_ascii=False)}}}\n')


def write_grouped_json(tweets: Path, path: Path) -> None:
    """Unsorted keys of both kinds: many uneven groups, and a few large ones."""
    rng = random.Random(1)
    with path.open("w", encoding="utf-8") as file:
        for _, line in numbered_lines(tweets):
            keys = f'"user":"u{int(100_000 ** rng.random())}","day":"d{rng.randrange(365)}"'
            file.write(f'{{{keys},"text":{json.dumps(line, ensure_ascii=False)}}}\n')


def write_csv(tweets: Path, path: Path) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        table = csv.writer(file)
        table.writerow(["id", "text"])
        table.writerows(numbered_lines(tweets))


def write_one_word_lines(_: Path, path: Path) -> None:
    rng = random.Random(1)
    block_lines = 1_000_000
    block = "".join(f"w{int(100_000 ** rng.random()):x}\n" for _ in range(block_lines)).encode()
    with path.open("wb") as file:
        file.writelines([block] * (ONE_WORD_LINES // block_lines))


def from_shell(script: str) -> Callable[[Path, Path], None]:
    def write(tweets: Path, path: Path) -> None:
        subprocess.run(f"{script.format(quote(tweets))} > {quote(path)}", shell=True, check=True)

    return write


GZIP_PART_NAMES = [f"part{part}.txt.gz" for part in range(1, GZIP_PARTS + 1)]
WRITERS: dict[str, Callable[[Path, Path], None]] = {
    "tweets.jsonl": write_json,
    "grouped.jsonl": write_grouped_json,
    "tweets.csv": write_csv,
    "tweets.txt.gz": from_shell("gzip < {}"),
    **{
        name: from_shell(f"split -n l/{part}/{GZIP_PARTS} {{}} | gzip")
        for part, name in enumerate(GZIP_PART_NAMES, 1)
    },
    "three-lines.txt": from_shell("head -n 3 {}"),
    "distinct-terms.txt": from_shell(f"seq {DISTINCT_TERMS} | paste -d ' '" + " -" * 10),
    "one-word-lines.txt": write_one_word_lines,
}


def derived_input(name: str, tweets: Path, scratch: Path) -> Path:
    path = scratch / name
    if not path.exists() or path.stat().st_mtime < tweets.stat().st_mtime:
        unfinished = scratch / f"{name}.unfinished"
        WRITERS[name](tweets, unfinished)
        unfinished.rename(path)
    return path
