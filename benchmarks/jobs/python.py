"""The Python package beside scikit-learn, from a list of strings that is already in memory."""

import dataclasses
import importlib
import json
import shlex
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from jobs import Bench, Comparison, Disagreement, Side, timed

MODULES = {"tfidf": "tfidf", "sklearn": "sklearn.feature_extraction.text"}
SINGLE_DOCUMENTS = 2000

# Each side builds its vectorizer from this text.
VECTORIZERS = (
    "TfidfVectorizer()",
    "TfidfVectorizer(ngram_range=(1, 2), min_df=2)",
    "TfidfVectorizer(analyzer='char_wb', ngram_range=(2, 5))",
    "TfidfVectorizer(strip_accents='ascii')",
    "TfidfVectorizer(preprocessor=str.lower)",
    "HashingVectorizer()",
)


def comparisons(bench: Bench) -> Iterator[Comparison]:
    tweets = bench.corpus("tweets")
    for name in VECTORIZERS:
        yield Comparison(f"{name}.fit_transform, {tweets.name}",
                         *sides(bench, fit_transform, name, tweets), same_matrix)
    yield Comparison(f"transform of one document, {SINGLE_DOCUMENTS} times",
                     *sides(bench, transform_singly, VECTORIZERS[0], tweets), same_matrix)


def sides(bench: Bench, function: Callable[..., None], name: str, path: Path) -> tuple[Side, Side]:
    """Ours is the package that was built beside the command."""
    ours, theirs = (bench.python("sklearn", function, module, name, path) for module in MODULES)
    folder = bench.binary.parent / "python"
    built = any(folder.glob("tfidf/_native*.so"))
    return dataclasses.replace(
        ours, title="tfidf", script=f"PYTHONPATH={shlex.quote(str(folder))} {ours.script}",
        missing=ours.missing or ("" if built else "the package (./dev build tfidf_python)")), theirs


def prepared(module: str, name: str, path: str) -> tuple[Any, list[str]]:
    with open(path, encoding="utf-8", errors="replace", newline="\n") as lines:
        documents = [line.rstrip("\n") for line in lines]
    return eval(f"module.{name}", {"module": importlib.import_module(MODULES[module])}), documents


def mebibytes(field: str) -> float:
    status = Path("/proc/self/status").read_text()
    return int(status.partition(f"{field}:")[2].split()[0]) / 1024


def report(matrices: list[Any], **figures: float) -> None:
    checksum = sum(float(matrix.data @ (matrix.indices % 97 + 1)) for matrix in matrices)
    print(json.dumps({"shape": matrices[0].shape, "cells": sum(matrix.nnz for matrix in matrices),
                      "checksum": checksum, **figures}))


def fit_transform(module: str, name: str, path: str) -> None:
    vectorizer, documents = prepared(module, name, path)
    before = mebibytes("VmRSS")
    with timed():
        matrix = vectorizer.fit_transform(documents)
    report([matrix], added=mebibytes("VmHWM") - before)


def transform_singly(module: str, name: str, path: str) -> None:
    # The vocabulary is kept small, because some releases of scikit-learn take time in proportion
    # to it on every call.
    vectorizer, documents = prepared(module, name, path)
    vectorizer.fit(documents[:SINGLE_DOCUMENTS]).transform(documents[:1])
    with timed():
        rows = [vectorizer.transform([text]) for text in documents[:SINGLE_DOCUMENTS]]
    report(rows)


def same_matrix(our_report: Path, their_report: Path) -> str:
    ours, theirs = json.loads(our_report.read_text()), json.loads(their_report.read_text())
    if (ours["shape"], ours["cells"]) != (theirs["shape"], theirs["cells"]) or (
            abs(ours["checksum"] - theirs["checksum"]) > 1e-9 * ours["cells"]):
        raise Disagreement(f"{ours} is not {theirs}")
    agreed = f"checksum of {ours['cells']} cells"
    if "added" not in ours:
        return agreed
    return f"{agreed}; added {ours['added']:.0f} MiB against {theirs['added']:.0f}"
